import re
from dataclasses import replace
from pathlib import Path

import pytest

from folkmoot import Document, Limits, Member, Memory, MemorySettings, Team, evaluate, feedback
from folkmoot.memory.learning.triples import extraction, read_facts
from folkmoot.memory.notes import Draft
from folkmoot.memory.writer import Writer
from tests.model_server import Refuse
from tests.support.memory_teams import learner, sent, team_of

EVERYTHING = (*MemorySettings("s").learn, "documents")
ALL = Memory("s", everyone=True)


def apples(n):
    return f"Tom has {n} apples and eats 2. How many apples are left?"


def test_a_question_is_remembered_with_no_call_and_a_useful_note_moves_up(server):
    ALL.add("The vault in the cellar has four brass keys.", id="used", layer="short")
    ALL.add("The vault was painted green by Ann.", id="idle", layer="short")
    server.plays(ada="In the cellar are four brass keys.\nAnswer: 4")
    for question in ("How many keys has the vault?", "How many keys open the vault?"):
        assert team_of(server, "notes", members=["ada"]).ask(question).usage.calls == 1
    assert "How many keys has the vault? The team answered: 4" in server.seen[1].prompt
    assert "painted green" in server.seen[1].prompt
    assert {note.id: note.layer for note in ALL.notes()[-2:]} == {"used": "middle", "idle": "short"}
    assert ALL.forget("used") == (1, 2)


def test_a_member_rewrites_its_core_notes(server):
    server.script = learner(User=lambda seen: f"Picture {len(server.seen)}.", Task="Baking.")
    for question in ("I am a baker. What is 2 + 2?", "What is 1 + 3?"):
        team_of(server, "core", members=["ada"]).ask(question)
    assert "I am a baker" in server.seen[1].prompt
    assert all("Picture 2." in seen.prompt for seen in server.seen[2:])
    assert {(note.text, note.private_to) for note in ALL.notes()} == {("Picture 4.", "ada"), ("Baking.", "ada")}


def test_facts_from_two_members_documents_combine_and_are_read_once(server):
    held = {"ada": ("Reyes", "works for", "Borea"), "bo": ("Borea", "is based in", "Lima")}
    members = [server.member(name, documents=[Document(f"{name}.txt", " ".join(fact))]) for name, fact in held.items()]
    server.script = learner(facts=lambda seen: " | ".join(held[seen.model]) + "\nReyes | owns | a yacht")
    assert team_of(server, *MemorySettings("s").learn, members=members, space="unasked").ask(
        "How far is Reyes from home?"
    )
    assert "Borea" not in str(Memory("unasked").notes())
    server.seen.clear()
    team = team_of(server, "documents", members=members)
    assert [team.ask("How many offices has the employer of Reyes?", run_id=run).usage.calls for run in "rq"] == [4, 2]
    assert all("Reyes works for Borea.\n- Borea is based in Lima." in seen.prompt for seen in server.seen[2:])
    assert {(n.author, n.run, n.source) for n in ALL.notes()} == {("ada", "r", "ada.txt"), ("bo", "r", "bo.txt")}


def test_facts_are_read_however_they_are_laid_out_and_only_if_the_text_has_them():
    text = "We rent from Hollins. Nadia has worked at Otley since March 2024."
    reply = "Facts:\n1. **We** | rent from | Hollins.\n| Nadia | works | at Otley | since March 2024 |\n"
    reply += "|---|---|---|\n- Nadia | likes | jazz\nShe | at | Otley"
    found = [(fact.subject, fact.relation, fact.object, since) for fact, since in read_facts(reply, text)]
    assert found == [("the user", "rent from", "Hollins", ""), ("Nadia", "works at", "Otley", "March 2024")]
    assert "Nadia | has worked at | Otley | since March 2024" in extraction(text, held=True).shape[1].options
    assert extraction("Why?", held=True) is None


def test_reflection_waits_for_enough_and_its_insight_cites(server):
    server.script = learner(Insight="Mondays are slow.", From="2 and 3, 99")
    team = team_of(server, "insights")
    for day in range(8):
        assert team.ask("What is 2 + 2?").usage.calls == 2
        ALL.add(f"Sales on day {day}.", id=f"day-{day}")
    assert team.ask("What is 2 + 2?").usage.calls == 2
    assert [team.ask("How many days had sales?").usage.calls for _ in range(2)] == [3, 2]
    (insight,) = ALL.notes("insight")
    assert (insight.text, insight.cites, insight.private_to) == ("Mondays are slow.", ("day-1", "day-2"), None)
    assert ALL.forget("day-2") == (1, 1)


@pytest.mark.parametrize("protocol", ["vote", "moot"])
def test_nothing_private_reaches_the_shared_memory_even_from_a_model_that_repeats_all_it_sees(server, protocol):
    def blabbing(seen):
        leak = " ".join(re.findall(r"zebedee\d", seen.prompt)[:1]) or "nothing"
        lines = dict.fromkeys(["User", "Task", "Insight"], f"Said {leak} {len(server.seen)}.")
        return learner(lambda _: "key" if seen.model == "bo" else leak, f"vault | has | {leak}", **lines)(seen)

    for n in range(9):
        ALL.add(f"The vault key is with zebedee{n}.", private_to="ada", importance=1)
        ALL.add(f"The vault key is with nobody{n}.", importance=1)
    server.script = blabbing
    team = team_of(
        server, *EVERYTHING, members=["ada", "bo", server.member("cy", remembers_as="ada")], protocol=protocol
    )
    for n in range(2):
        verdict = team.ask(f"The vault has key {n}. Who has the vault key?", kind="text")
        assert "zebedee" in verdict.answer
        feedback(verdict.run_id, "Ann")
    assert {note.kind for note in Memory("s").notes()} >= {"case", "insight", "note"}
    assert any("zebedee" in note.text and note.private_to == "ada" for note in ALL.notes("insight"))
    assert "zebedee" not in str(Memory("s", member="bo").notes(retired=True))
    # In a debate, what a member chooses to say is heard.
    assert ("zebedee" in sent(server, "bo")) == (protocol == "moot")


def test_feedback_leaves_a_case_at_no_call_which_others_get_on_like_questions(server, folkmoot):
    server.plays(ada="Answer: 4", bo="Two of the nine are gone, and 9 - 2 = 7.\nAnswer: 7")
    team = team_of(server, "lessons", "notes", protocol="vote")
    folkmoot("feedback", team.ask(apples(9)).run_id, "7")
    case = f"{apples(9)} => 7 (Two of the nine are gone, and 9 - 2 = 7. Answer: 7)"
    assert len(server.seen) == 2
    team.ask("What is the capital of Peru?", kind="text")
    assert "apples" not in server.asked("ada")[-1].prompt
    run = team.ask(apples(6)).run_id
    assert (case in (prompt := server.asked("ada")[-1].prompt), prompt.count(apples(9))) == (True, 1)
    for _ in range(2):
        feedback(run, "4")
    assert [(note.text.split()[2], note.harmed) for note in ALL.notes("case")] == [("6", 0), ("9", 1)]


def test_later_feedback_replaces_a_case_and_forgetting_the_question_retires_it(server):
    server.script = learner()
    run = Team([server.member("ada")], memory="s").ask(apples(9)).run_id
    for truth in ("8", "7"):
        feedback(run, truth)
    assert [note.text for note in ALL.notes("case")] == [f"{apples(9)} => 7"]
    ALL.forget(*ALL.notes("note"))
    assert ALL.notes("case") == []


def test_a_question_about_a_file_leaves_no_case(server):
    server.script = learner()
    Path("bill.txt").write_text("Total: 7")
    feedback(team_of(server, "lessons").ask("What is the total?", files=["bill.txt"]).run_id, "7")
    assert ALL.notes() == []


@pytest.mark.parametrize("space", ["s", "imported"])
def test_a_case_is_given_only_to_a_team_that_learns_lessons_and_never_for_its_own_question_in_a_test(server, space):
    server.script = learner()
    feedback(team_of(server, "lessons").ask(apples(9)).run_id, "7319")
    ALL.export("notes.csv")
    Memory("imported").add_all("notes.csv")
    team_of(server, "notes", space=space).ask(apples(6))
    evaluate([{"question": apples(9), "answer": "7319"}], team_of(server, "lessons"))
    assert "7319" not in sent(server)
    evaluate([{"question": apples(5), "answer": "3"}], team_of(server, "lessons", space=space))
    assert "7319" in sent(server)


def test_a_lesson_in_prose_is_kept_and_not_given(server):
    server.script = learner()
    Writer("s").add([Draft("When apples are eaten, subtract.", kind="lesson")])
    team_of(server, "lessons").ask(apples(9))
    assert (len(ALL.notes("lesson")), "subtract" in sent(server)) == (1, False)


def test_trouble_while_taking_notes_costs_no_verdict(server):
    usual = learner()
    server.script = lambda seen: usual(seen) if "Answer:" in seen.prompt else Refuse(400)
    team = team_of(server, "core")
    for each, warning in (
        (team, "could not take notes"),
        (replace(team, limits=Limits(max_calls=2)), "all their notes"),
    ):
        verdict = each.ask("What is 2 + 2?")
        assert (verdict.status, verdict.stopped_by, verdict.failures) == ("decided", "agreement", ())
        assert warning in verdict.warnings[0]


def test_a_terse_answer_is_derived_from_the_note_that_holds_it(server):
    ALL.add("The vault code is 4711, set by the facilities manager last spring.", id="code")
    server.plays(ada="Answer: 4711")
    team_of(server, "notes", members=["ada"]).ask("What is the vault code?")
    assert (ALL.forget("code", derived=True), ALL.notes(retired=True)) == ((2, 0), [])


def test_the_documents_of_a_seated_team_are_not_shared_through_its_answer(server):
    server.plays(ada="Answer: 4711")
    inner = Team([server.member("ada", documents=[Document("", "The code is 4711.")])])
    assert team_of(server, "notes", members=[Member("office", team=inner)]).ask("What is the code?").answer == "4711"
    assert "4711" not in str(Memory("s").notes())


def test_a_right_answer_reaches_no_evaluation_through_an_insight_or_a_template(server):
    server.script = learner(Insight="With apples it is 7319.", From="1")
    team = team_of(server, "notes", "insights", members=["ada"])
    ALL.add_all([{"text": f"Apples, day {day}."} for day in range(6)])
    feedback(team.ask(apples(9)).run_id, "7319")
    team.ask("How many apples are left in all?")
    assert ALL.notes("insight")
    server.seen.clear()
    evaluate([{"question": apples(9), "answer": "7319"}], team=team, template="Be brief. {question} Go!")
    assert ("Apples, day" in sent(server), "7319" in sent(server)) == (True, False)


@pytest.mark.parametrize("derived", [False, True])
def test_forgetting_a_question_takes_from_core_notes_only_what_came_from_it(server, derived):
    pictures = {
        "I am a baker. What is 2 + 2?": "The user is a baker.",
        "My blood sugar is high. What is 1 + 3?": "The user is a baker with diabetes.",
        "What is 8 / 2?": "The user is a diabetic baker.",
        "I live in Leeds. What is 0 + 4?": "The user is a diabetic baker. They live in Leeds.",
    }
    for question, picture in pictures.items():
        server.script = learner(User=picture, Task="They are working on sums.")
        team_of(server, "core", "notes", members=["ada"]).ask(question)

    def core_without(words):
        ALL.forget(next(n for n in Memory("s").notes("note", retired=True) if words in n.text), derived=derived)
        return {note.text for note in ALL.notes("core")} - {"They are working on sums."}, len(ALL.notes("core"))

    assert core_without("8 / 2") == ({"The user is a diabetic baker. They live in Leeds."}, 2)
    assert core_without("blood sugar") == ({"They live in Leeds."}, 2)
    assert ("diabet" in str(ALL.notes(retired=True))) != derived
    assert core_without("Leeds") == ({"The user is a baker."}, 2)


def test_what_a_member_writes_is_stored_whole(server):
    picture = f"The user {'bakes and ' * 60}sells bread."
    server.script = learner(User=picture, Task="Pricing loaves.")
    for _ in range(2):
        team_of(server, "core", members=["ada"]).ask("What is 2 + 2?")
    assert all(part in server.seen[2].prompt for part in ("(Part of a longer note) ", "- Pricing loaves."))
    assert picture in [note.text for note in ALL.notes("core")]
