import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from folkmoot import Document, InputError, Member, Team, feedback, fit, selfplay
from folkmoot.distillation import cases, filters, questions
from folkmoot.team.records import load_record
from folkmoot.types.question import Question
from tests.model_server import Refuse, Say
from tests.support.replies import well_formed
from tests.support.teachers import FIVE, doubling, rows_of, said, table


@pytest.fixture
def five(server):
    return Team([server.member(name, persona="You are Secret.") for name in FIVE])


def test_confident_verdicts_become_rows_that_trace_to_their_runs(server, five):
    # All are right about 1; e is wrong about 2; d and e about 3; and all about 4.
    server.script = doubling(lambda model, n: model in {1: "", 2: "e", 3: "de", 4: "abcde"}[n])
    card = selfplay(table([1, 2, 3, 4], answer=lambda n: 2 * n), five, out="data")
    sft, [pair] = rows_of("sft"), rows_of("preferences")
    assert [(row["kind"], said(row)[-1]) for row in sft] == [
        ("answer", "2"),
        ("answer", "4"),
        ("correction", "4"),
        ("answer", "9"),
    ]
    assert [message["role"] for message in sft[2]["prompt"]] == ["system", "user", "assistant", "user"]
    assert sft[2]["prompt"][2]["content"] == said(pair, "rejected") == "e adds 2 to itself.\nAnswer: 5"
    assert said(pair, "chosen") == said(sft[1])
    for row in sft:
        assert row["labels"] == "model-labelled"
        assert "Secret" not in json.dumps(row)
        assert any(call.attempt.text == said(row) for call in load_record(row["run"]).calls)
    assert +card.dropped_questions == {filters.UNSURE: 1}
    figures = {name: (count, round(each.value, 2)) for name, (count, each) in card.accuracy.items()}
    assert figures == {"Single replies": (4, 0.6), "All verdicts": (4, 0.75), "Kept labels": (3, 0.67)}
    page = Path("data/data-card.md").read_text()
    assert "| Dropped: the verdict was not confident | 1 |" in page
    assert f"| {sft[0]['member']} | compat:{sft[0]['member']} |" in page


def test_a_student_is_trained_on_the_very_prompt_that_it_will_be_sent(server, five):
    server.script = doubling()
    selfplay(table([1]), five, out="data")
    Team([server.member("student")]).ask("What is twice 1?")
    assert rows_of("sft")[0]["prompt"] == server.seen[-1].body["messages"]


@pytest.mark.parametrize("silence", ["I do not know.", Refuse(400)])
def test_those_who_abstain_or_fail_count_against_agreement(server, five, silence):
    server.script = lambda seen: "Answer: 2" if seen.model in "abc" else silence
    assert +selfplay(table([1]), five, out="data").dropped_questions == {filters.UNSURE: 1}


def test_a_cut_reply_is_never_learned(server, five):
    server.script = lambda seen: "Answer: 2" if seen.model == "c" else Say("Answer: 2\nBecause if we", "length")
    card = selfplay(table([1]), five, out="data", replies=5)
    assert ([row["member"] for row in rows_of("sft")], card.dropped_replies[filters.CUT]) == (["c"], 4)


def test_what_drew_on_private_documents_stays_out_unless_asked_for(server):
    server.script = lambda seen: (
        f"{'The vault code is 77.' * ('vault' in seen.prompt)} Answer: {2 + (seen.model == 'e')}"
    )
    held = [Document("memo", "The vault code is 77.")]
    team = Team([server.member(name, documents=held * (name in "abc")) for name in FIVE])
    card = selfplay(table([1]), team, out="data", replies=5)
    assert card.dropped_replies[filters.PRIVATE] == 3
    assert "vault" not in json.dumps(rows_of("sft") + rows_of("preferences"))
    selfplay(table([1]), team, out="data", replies=5, private=True, overwrite=True)
    assert [row for row in rows_of("sft") if "vault" in said(row)]
    assert "vault" not in json.dumps([row["prompt"] for row in rows_of("sft")])


def test_open_answers_are_chosen_by_the_members_own_scores(server):
    def script(seen):
        if "Score the response" in seen.prompt:
            assert "Be kind." in seen.prompt
            return f"Answer: {5 if 'Thorough' in seen.prompt else 40 if seen.model == 'c' else 2}"
        if "first sentence" in seen.texts[-1]:
            return {"a": "Thorough advice, with reasons.", "b": "Poor advice.", "c": "Poor advice."}[seen.model]
        return well_formed()(seen)

    server.script = script
    Path("open.csv").write_text("question\nHow should I apologise?\n")
    card = selfplay(
        "open.csv", Team([server.member(name) for name in "abc"]), out="data", kind="open", rubric="Be kind."
    )
    [row], [pair] = rows_of("sft"), rows_of("preferences")
    assert (said(row), row["judged_by"]) == ("Thorough advice, with reasons.", "rubric")
    assert said(pair, "chosen") == said(row) != said(pair, "rejected")
    assert card.dropped_replies == {filters.POOR: 3}


def test_declared_specialists_teach_their_own_topics(server):
    server.script = doubling(lambda model, n: (model in "ab") != (n < 10))
    fields = {"a": "small numbers", "b": "small numbers", "c": "large numbers", "d": "large numbers"}
    team = Team([server.member(name, expertise=field) for name, field in fields.items()])
    selfplay(
        table([1, 20], topic=lambda n: "Small numbers" if n < 10 else "large numbers"), team, out="data", replies=4
    )
    assert sorted((row["topic"], row["member"]) for row in rows_of("sft")) == sorted((f, n) for n, f in fields.items())


def test_a_fit_says_who_is_reliable_on_a_topic_and_how_sure_a_verdict_is(server):
    def wrong(model, n):
        return 0 if (model in "ab") == (n % 2 == 0) or n % 5 == 0 else 1

    server.script, topic = doubling(wrong), lambda n: "odd" if n % 2 else "even"
    labelled = table(range(100, 260), "labelled.jsonl", answer=lambda n: 2 * n, topic=topic)
    team = fit(labelled, Team([server.member(name) for name in "abcd"], protocol="vote"), ask_everyone=True).team
    card = selfplay(table([2, 3, 10, 15], topic=topic), team, out="data", replies=4)
    taught = sorted((row["topic"], row["member"] in "ab") for row in rows_of("sft"))
    assert (taught, card.kept) == ([("even", True)] * 2 + [("odd", False)] * 2, 4)


def test_new_questions_are_no_copies_and_keep_clear_of_the_evaluation_set(server, five):
    held = "How many legs do three spiders have in all?"
    new = iter(
        ["what is twice 7", held.lower(), "How many days are in nine weeks?", "How many days are in 9 weeks?", ""]
    )

    def script(seen):
        if "form asked for" in seen.prompt:
            return "No."
        return f"Question: {next(new)}" if "Write one new" in seen.prompt else "Answer: 1"

    server.script = script
    Path("held.csv").write_text(f"question\nCount: {held}\n{held}\n")
    Path("few.csv").write_text(f"question\nWhat is twice 7?\nWhat is twice 7?\n{held[:-8]}?\n")
    for _ in range(2):
        card = selfplay(
            "few.csv", five, out="data", holdout="held.csv", invent=5, concurrency=1, template="Q: {question}"
        )
        asked = [row["prompt"][1]["content"].partition("\n")[0] for row in rows_of("sft")]
        assert asked == ["Q: What is twice 7?", "Q: How many days are in nine weeks?"]
    assert +card.dropped_questions == {
        questions.COPY: 1,
        questions.HELD_OUT: 2,
        questions.NEAR_COPY: 2,
        questions.UNWRITTEN: 1,
    }
    assert (card.invented, card.spent.new_calls) == (1, 0)
    assert not any("spiders" in seen.prompt for seen in server.seen)


def test_a_new_question_gets_choices_of_its_own(server, five):
    lines = "Question: Which is a fruit?\nChoice A: Pear\nChoice B: Granite"
    server.script = lambda seen: lines if "Write one new" in seen.prompt else "Answer: A"
    selfplay([{"question": "Which planet is largest?", "choices": ["Jupiter", "Mars"]}], five, out="data", invent=1)
    assert "Which is a fruit?\n\nA. Pear\nB. Granite" in rows_of("sft")[1]["prompt"][1]["content"]


def test_past_runs_are_exported_for_nothing_and_feedback_overturns_them(server, five, folkmoot):
    server.script = doubling(lambda model, n: n == 3)
    for number in (1, 2, 3):
        replace(five, seed=number).ask(f"What is twice {number}?", run_id=f"past-{number}")
    five.ask("Is twice 5 a lot?", kind="open")
    feedback("past-3", "6")
    calls, outcome = len(server.seen), folkmoot("selfplay", "--run", "all", "--out", "data")
    assert (outcome.status, len(server.seen)) == (0, calls)
    assert [row["run"] for row in rows_of("sft")] == ["past-1", "past-2"]
    assert re.search(r"feedback overturned it +1", outcome.out)
    assert re.search(r"no team to score it +1", outcome.out)
    card = selfplay(runs=["past-1"], out="other", holdout=table([1], "held.jsonl"))
    assert +card.dropped_questions == {questions.HELD_OUT: 1}


def test_a_held_out_row_that_cannot_be_read_is_not_passed_over(server, five):
    Path("held.jsonl").write_text('{"question": "What is twice 2?"}\n{"question": "What is twice 1?\n')
    with pytest.raises(InputError, match=r"held\.jsonl, line 2"):
        selfplay(table([1]), five, out="data", holdout="held.jsonl")
    assert not server.seen


def test_a_team_within_a_team_teaches_too(server, five):
    server.script = doubling()
    selfplay(table([1]), Team([Member("inner", team=five), server.member("z")]), out="data", replies=9)
    assert sorted(row["member"] for row in rows_of("sft")) == [*FIVE, "z"]


def test_a_limit_stops_it_and_a_resume_pays_for_nothing_twice(server, folkmoot):
    server.script, flags = doubling(), [*server.flags(*FIVE), "--out", "data", "--concurrency", 1]
    stopped = folkmoot("selfplay", table(range(4)), *flags, "--max-calls", 12)
    assert (stopped.status, len(rows_of("sft"))) == (3, 2)
    job = json.loads(folkmoot("runs", "--json").out)[0]["run_id"]
    assert folkmoot("resume", job, "--max-calls", 100).status == 0
    assert (len(rows_of("sft")), len(server.seen)) == (4, 20)


@pytest.mark.parametrize(("size", "warning"), [(1, "always agrees with itself"), (3, "means all of them")])
def test_a_team_too_small_to_filter_is_told_so(server, folkmoot, size, warning):
    server.script = doubling()
    assert warning in folkmoot("selfplay", table([1]), "--out", "data", *server.flags(*FIVE[:size])).err


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"agreement": 80}, "a share from 0 to 1"),
        ({"runs": ["all"]}, "either a table"),
        ({"out": "questions.jsonl"}, "cannot make the folder"),
        ({"holdout": "questions.jsonl"}, "close to a held-out one"),
        ({"invent": 1, "template": "{question} {topic}"}, "names one column"),
    ],
)
def test_bad_input_is_named_before_anything_is_spent(server, five, settings, message):
    with pytest.raises(InputError, match=message):
        selfplay(table([1], topic=str), five, **{"out": "data", **settings})
    assert not server.seen


def test_a_reply_that_was_made_clear_is_kept_with_its_reasons(server):
    server.plays(a=["Twice 2 makes the sum that follows 3.", "4"])
    selfplay(table([2], answer=lambda n: 2 * n), Team([server.member("a")]), out="data")
    assert [said(row) for row in rows_of("sft")] == ["Twice 2 makes the sum that follows 3.\n\nAnswer: 4"]


@pytest.mark.parametrize(
    ("choices", "choice", "taught"),
    [
        (("billing", "bug"), "bug", "bug"),
        (("B", "A"), "A", "A"),
        (("Yes", "x" * 301), "x" * 301, "B"),
        (("one\ntwo", "one"), "one\ntwo", "A"),
    ],
)
def test_a_vote_by_probability_teaches_the_labels_name_where_that_can_be_read(choices, choice, taught):
    assert cases.answer_line(Question("Which?", choices), choice) == f"Answer: {taught}"
