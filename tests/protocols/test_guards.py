import pytest

from folkmoot import InputError, Team, evaluate

QUESTION = "What is 17 + 25?"
REASONED = "Seven and five make twelve, so one is carried into the tens column.\nAnswer: 42"


def dissenting(server, after, protocol="moot", guards=("dissenter",)):
    def script(seen):
        if "different answer" in seen.prompt:
            return "A carry was dropped.\nAnswer: 42"
        return after if "A carry was dropped." in seen.prompt else "Answer: 32"

    server.script = script
    return Team([server.member(name) for name in ("ada", "bob", "cyd")], protocol=protocol, guards=guards)


@pytest.mark.parametrize("protocol", ["moot", "debate"])
def test_a_dissenter_can_turn_a_team_that_agreed_at_once(server, protocol):
    verdict = dissenting(server, REASONED, protocol).ask(QUESTION)
    assert (verdict.answer, verdict.agreement, verdict.usage.calls, verdict.warnings) == ("42", 0, 7, ())


def test_its_case_is_no_vote(server):
    verdict = dissenting(server, "Answer: 32").ask(QUESTION)
    assert (verdict.answer, verdict.dissent, {vote.answer for vote in verdict.votes}) == ("32", (), {"32"})


def test_no_guard_that_costs_calls_is_on_by_default(server):
    assert dissenting(server, REASONED, guards=()).ask(QUESTION, private={"ada": "Carry one."}).usage.calls == 3


def test_there_is_no_dissenter_where_there_is_dissent(server):
    server.team({"guards": ["dissenter"]}, ada="Answer: 1", bob="Answer: 2").ask(QUESTION)
    assert not [seen for seen in server.seen if "different answer" in seen.prompt]


def test_facts_are_pooled_before_any_opinion_and_without_names_or_answers(server):
    team = server.team({"guards": ["facts"]}, ada=["The bridge is shut.\nAnswer: 9", "Answer: 1"], bob="Answer: 1")
    verdict = team.ask("How many roads are open?", private={"ada": "The bridge is shut. The password is swordfish."})
    [heard] = server.asked("bob")
    assert [text in heard.prompt for text in ("bridge is shut", "swordfish", "Answer: 9", "ada")] == [
        True,
        *[False] * 3,
    ]
    assert (verdict.usage.calls, [vote.round for vote in verdict.votes]) == (3, [1, 1])


@pytest.mark.parametrize(
    ("change", "guards", "status"), [("", [], "split"), ("", ["reasons"], "decided"), (REASONED, ["reasons"], "split")]
)
def test_a_change_of_vote_counts_less_without_a_new_reason(server, change, guards, status):
    moved = change or "I agree with the others.\nAnswer: 42"
    scripts = {"ada": "Answer: 32", "bob": "Answer: 32", "cyd": ["Answer: 32", moved], "dee": "Answer: 42"}
    assert server.team({"protocol": "debate", "guards": guards}, **scripts).ask(QUESTION).status == status


@pytest.mark.parametrize(("change", "warned"), [("You are right.\nAnswer: 42", True), (REASONED, False)])
def test_a_consensus_that_came_from_conformity_has_a_warning(server, change, warned):
    verdict = server.team(ada="Answer: 42", bob="Answer: 42", cyd=["Answer: 32", change]).ask(QUESTION)
    assert ["conformity: cyd" in warning for warning in verdict.warnings] == [True] * warned


def test_framing_is_always_given_and_stubbornness_only_when_facing_peers(server):
    server.plays(ada="Answer: 1", bob="Answer: 2")
    Team([server.member("ada", framing="anxious", stubbornness="high"), server.member("bob")]).ask(QUESTION)
    systems = [seen.texts[0] for seen in server.asked("ada")]
    assert [("You feel anxious." in text, "hold to your own view" in text) for text in systems] == [(1, 0), (1, 1)]


def test_eval_compares_a_guard_on_and_off(server):
    rows = [{"question": QUESTION, "answer": 42}]
    [row] = evaluate(rows, dissenting(server, REASONED, guards=()), guards=["dissenter"]).rows
    assert (row["the team: right"], row["the team + dissenter: right"]) == (0, 1)


def test_eval_gives_each_member_and_its_samples_its_own_facts(server):
    server.script = lambda s: (
        "Facts: It is seven." if "Do not answer yet" in s.prompt else f"Answer: {7 * ('seven' in s.prompt)}"
    )
    rows = [{"question": "Which number?", "answer": 7, "private_facts": '{"ada": ["It is seven."]}'}]
    team = Team([server.member(name) for name in ("ada", "bob", "cyd")], protocol="vote")
    [row] = evaluate(rows, team, guards=["facts"]).rows
    assert [row[f"{name}: right"] for name in ("the team", "the team + facts", "ada", "bob", "ada x 3")] == [
        0,
        1,
        1,
        0,
        1,
    ]


def test_a_guard_that_is_mistyped_or_can_do_nothing_is_reported(server):
    with pytest.raises(InputError, match='did you mean "dissenter"'):
        Team(guards=["disenter"])
    verdict = server.team({"protocol": "vote", "guards": ["dissenter"]}, ada="Answer: 1").ask(QUESTION)
    assert "had no part" in verdict.warnings[0]
