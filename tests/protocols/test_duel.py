import re

from folkmoot import Limits, Team, evaluate
from tests.model_server import Refuse

QUESTION = "What is 17 + 25?"


def judge_for(answer, clear="yes"):
    def rule(seen):
        sides = re.findall(r'Side (\d):\n"""\n.*?Answer: (\d+)', seen.prompt, re.S)
        return f"Reason: It adds up.\nBetter: Side {next(n for n, said in sides if said == answer)}\nClear: {clear}"

    return rule


def duel(server, judge, ada="Answer: 32", bob="You dropped the carry.\nAnswer: 42", **settings):
    team = server.team({"protocol": "duel", **settings}, ada=ada, bob=bob, cyd="")
    sides = server.script
    server.script = lambda seen: judge(seen) if seen.model == "cyd" else sides(seen)
    return team.ask(QUESTION)


def test_a_clear_ruling_ends_it_and_may_overturn_the_proposal(server):
    verdict = duel(server, judge_for("42"), limits=Limits(rounds=5))
    assert (verdict.answer, verdict.stopped_by, verdict.usage.calls) == ("42", "confidence", 3)
    assert [(each.answer, each.members) for each in verdict.dissent] == [("32", ("ada",))]


def test_they_argue_on_while_it_is_not_clear(server):
    verdict = duel(server, judge_for("42", "no"), limits=Limits(rounds=3))
    assert (verdict.answer, verdict.stopped_by, verdict.usage.calls) == ("42", "rounds", 9)
    assert "dropped the carry" in server.asked("ada")[1].texts[-1]


def test_the_judge_sees_the_sides_in_either_order(server):
    assert {duel(server, judge_for("42"), seed=seed).answer for seed in range(8)} == {"42"}
    assert {s.prompt.index("Answer: 32") < s.prompt.index("Answer: 42") for s in server.asked("cyd")} == {True, False}


def test_the_same_answer_is_sent_back_once(server):
    assert duel(server, judge_for("42"), bob=["Answer: 32.0", "Answer: 42"]).answer == "42"
    server.seen.clear()
    verdict = duel(server, judge_for("42"), bob="Answer: 32")
    assert (verdict.answer, verdict.stopped_by, verdict.usage.calls) == ("32", "agreement", 3)


def test_a_side_may_give_in(server):
    verdict = duel(server, judge_for("32", "no"), ada=["Answer: 32", "Answer: 42"])
    assert (verdict.answer, verdict.stopped_by, verdict.usage.calls) == ("42", "agreement", 5)


def test_a_ruling_that_cannot_be_read_is_asked_for_once_more_and_then_it_is_a_split(server):
    verdict = duel(server, lambda _: "Both have merit.")
    assert (verdict.status, len(verdict.dissent), len(server.asked("cyd"))) == ("split", 2, 2)


def test_roles_say_who_does_what(server):
    server.plays(ada="Reason: So.\nBetter: 1\nClear: yes", bob="Answer: 1", cyd="Answer: 2")
    roles = {"ada": "judge", "bob": "challenger", "cyd": "proposer"}
    Team([server.member(name, role=role) for name, role in roles.items()], protocol="duel").ask(QUESTION)
    assert [seen.model for seen in server.seen] == ["cyd", "bob", "ada"]


def test_a_proposal_that_nobody_could_challenge_is_no_agreement(server):
    server.script = lambda seen: Refuse(400) if "different answer" in seen.prompt else "Answer: 32"
    verdict = Team(list(map(server.member, ["ada", "bob"])), protocol="duel").ask(QUESTION)
    assert (verdict.answer, verdict.stopped_by, "never tested" in verdict.warnings[0]) == ("32", "rounds", True)


def test_eval_counts_a_right_proposal_that_the_judge_overturned(server):
    team = server.team({"protocol": "duel"}, ada="", bob="", cyd="")
    server.script = lambda seen: (
        judge_for("32")(seen) if "the judge" in seen.prompt else f"Answer: {32 if 'different' in seen.prompt else 42}"
    )
    scores = evaluate([{"question": QUESTION, "answer": 42}], team).scores
    assert [score.debates.right_to_wrong for score in scores if score.role == "team"] == [1]
