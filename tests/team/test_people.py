import json

import pytest

from folkmoot import InputError, Member, Team, batch, evaluate

QUESTION = "What is 17 + 25?"


@pytest.fixture
def team(server):
    server.plays(ada="Seven and five carry.\nAnswer: 42")
    return Team([server.member("ada"), Member("sam", "human")])


def test_a_run_waits_for_a_person_across_processes_and_keeps_them_blind(server, spawn):
    server.plays(ada="Seven and five carry.\nAnswer: 42")
    first = spawn("ask", QUESTION, *server.flags("ada"), "-m", "human", "--run-id", "sum", "--json")
    out, err = first.communicate()
    assert (first.returncode, json.loads(out)["status"], json.loads(out)["waiting_for"]["member"]) == (
        3,
        "waiting",
        "human",
    )
    assert "five carry" not in out + err
    second = spawn("resume", "sum", "--say", "42", "--json")
    verdict = json.loads(second.communicate()[0])
    assert (second.returncode, verdict["agreement"], verdict["usage"]["calls"], len(server.seen)) == (0, 1, 1, 1)


def test_a_person_debates_like_any_member(team, server, folkmoot):
    run = team.ask(QUESTION).run_id
    waiting = team.resume(run, say="I make it thirty.\nAnswer: 30")
    assert "Seven and five carry." in waiting.waiting_for.prompt
    assert "I make it thirty." in server.seen[-1].prompt
    assert [vote.answer for vote in team.resume(run, say="42").votes] == ["42", "30", "42", "42"]
    assert "I make it thirty." in folkmoot("show", run).out


def test_words_with_no_answer_are_asked_about_and_a_pass_abstains(team):
    run = team.ask(QUESTION).run_id
    assert 'No answer could be read in "hmm"' in team.resume(run, say="hmm").waiting_for.prompt
    assert team.resume(run).status == "waiting"
    team.resume(run, say="pass")
    assert [vote.answer for vote in team.resume(run, say="pass").votes if vote.member == "sam"] == [None, None]


def test_words_that_are_blank_or_unwanted_are_refused(team):
    run = team.ask(QUESTION).run_id
    with pytest.raises(InputError, match="say something"):
        team.resume(run, say=" ")
    assert team.resume(run, say="42").answer == "42"
    with pytest.raises(InputError, match="is not waiting"):
        team.resume(run, say="43")
    assert team.resume(run).answer == "42"


def test_a_person_within_a_team_within_a_team(team):
    outer = Team([Member("desk", team=team)])
    assert outer.resume(outer.ask(QUESTION).run_id, say="42").answer == "42"


@pytest.mark.parametrize(
    ("said", "status", "told"),
    [
        ("Yes.", "decided", "A person approved"),
        ("no, it forgot the tax", "abstained", "(it forgot the tax). It was: 42"),
        ("yes please", "decided", "A person approved"),
        ("No that is wrong", "abstained", "(that is wrong)"),
        ("Yes, if you fix it", "waiting", "waiting for you"),
        ("no idea", "waiting", "waiting for you"),
        ("yesterday", "waiting", "waiting for you"),
    ],
)
def test_a_verdict_stands_only_once_it_is_approved(server, folkmoot, said, status, told):
    server.plays(ada="Answer: 42")
    waiting = json.loads(folkmoot("ask", QUESTION, *server.flags("ada"), "--approve", "--json").out)
    assert (waiting["status"], waiting["answer"], "42" in waiting["waiting_for"]["prompt"]) == ("waiting", None, True)
    verdict = json.loads(folkmoot("resume", waiting["run_id"], "--say", said, "--json").out)
    assert (verdict["status"], told in verdict["explanation"], len(server.seen)) == (status, True, 1)
    assert verdict["answer"] == ("42" if status == "decided" else None)


def test_a_batch_waits_row_by_row(team, folkmoot, tmp_path):
    rows, out = [{"question": QUESTION}, {"question": "What is 6 x 7?"}], tmp_path / "out.json"
    assert batch(rows, team, out=out).statuses == {"waiting": 2}
    assert folkmoot("resume", json.loads(out.read_text())[0]["folkmoot_run"], "--say", "42").status == 0
    assert batch(rows, team, out=out).statuses == {"decided": 1, "waiting": 1}


def test_eval_refuses_a_person_before_any_call(team, server):
    with pytest.raises(InputError, match='"sam" needs a person'):
        evaluate([{"question": QUESTION, "answer": 42}], team)
    assert server.seen == []


def test_a_person_fills_in_a_form_a_line_at_a_time(server):
    server.plays(ada="Answer: 32", bob="Answer: 42")
    team = Team([*map(server.member, ["ada", "bob"]), Member("sam", "human", role="judge")], protocol="duel")
    verdict = team.ask(QUESTION)
    side = (
        "1" if verdict.waiting_for.prompt.index("Answer: 42") < verdict.waiting_for.prompt.index("Answer: 32") else "2"
    )
    for said in ("Reason: The carry.", side):
        verdict = team.resume(verdict.run_id, say=said)
    assert verdict.waiting_for.prompt.endswith('Now give "Clear".')
    assert team.resume(verdict.run_id, say="yes").answer == "42"
