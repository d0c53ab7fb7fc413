from folkmoot import Limits
from tests.model_server import Refuse


def test_each_layer_reads_only_the_one_before_and_the_chair_writes_the_result(server):
    scripts = {
        name: [f"Draft {layer} by model {n}." for layer in (1, 2, 3, 4)] for n, name in enumerate(("ada", "bob"))
    }
    team = server.team({"protocol": "mixture", "limits": Limits(rounds=3), "chair": "bob"}, **scripts)
    verdict = team.ask("How should we welcome new colleagues?")
    assert (verdict.answer, verdict.usage.calls) == ("Draft 4 by model 1.", 7)
    for layer, seen in enumerate(server.asked("bob")):
        assert [seen.prompt.count(f"Draft {n} by") for n in (1, 2, 3)] == [2 * (n == layer) for n in (1, 2, 3)]


def test_a_writer_that_goes_against_the_layer_is_reported(server):
    team = server.team({"protocol": "mixture"}, ada=["Answer: 4", "Answer: 4", "Answer: 5"], bob="Answer: 4")
    verdict = team.ask("What is 2 + 2?")
    assert (verdict.answer, verdict.agreement, verdict.dissent[0].members) == ("5", 0, ("ada", "bob"))
    assert 'favoured "4"' in verdict.warnings[0]


def test_with_no_writer_the_last_layer_is_counted(server):
    script = ["Answer: 3", "Answer: 4", Refuse(401)]
    assert server.team({"protocol": "mixture"}, ada=script, bob=script).ask("What is 2 + 2?").answer == "4"
