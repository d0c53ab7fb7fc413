"""Who is seated by default, and how their votes are counted. A stand-in gives each model's probabilities."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from folkmoot import Member, Team, batch, fit, selfplay
from folkmoot.background import wait_for
from folkmoot.fitting.feedback import blind_turns_in
from folkmoot.jobs.options import Options
from folkmoot.models.local import catalogue
from folkmoot.models.local.catalogue import DEFAULT_MODELS, SMOLLM2
from folkmoot.reviewing.refit import Refitter
from folkmoot.reviewing.results import read_results
from folkmoot.team.records import load_record
from folkmoot.team.runner import run_question
from folkmoot.types.events import turns_in
from folkmoot.types.format_5 import digest_5
from folkmoot.types.question import Question

BEST, SECOND, THIRD = (model.repo for model in DEFAULT_MODELS)


def models(team):
    return [member.spec.name for member in team.members]


@pytest.mark.parametrize(
    ("room", "seated"),
    [
        ({"memory": 8}, [BEST, SECOND, THIRD]),
        ({"memory": 6}, [BEST, SECOND]),
        ({"memory": 4}, [BEST]),
        ({"memory": 2}, [THIRD]),
        ({"disk": 4}, [BEST, SECOND]),
        ({"disk": 1.5}, [THIRD]),
    ],
)
def test_a_smaller_machine_seats_fewer_and_says_so(machine, says, room, seated):
    machine(**room)
    says |= dict.fromkeys(seated, "4")
    assert models(Team()) == seated
    notes = [note for note in Team().ask("What is 2 + 2?").warnings if "fewer" in note]
    assert [f"GB of {next(iter(room))}" in note for note in notes] == [True] * (len(seated) < 3)


def test_a_model_that_is_here_needs_no_more_disk(machine):
    machine(disk=3)
    (file := catalogue.cached_path(BEST, BEST, "gguf")).parent.mkdir(parents=True)
    file.touch()
    assert models(Team()) == [BEST, SECOND, THIRD]


def test_the_starter_file_seats_the_default_team(machine, folkmoot):
    folkmoot("init", "team.toml")
    assert Team.load("team.toml").shipped_weights == Team().shipped_weights != {}


def test_the_shipped_weights_are_not_used_beside_another_model_or_for_copies(machine):
    assert Team([*Team().members, Member("far", "ollama:m")]).shipped_weights == {}
    assert Team([Member(name, f"local:{SMOLLM2.repo}") for name in "abc"]).shipped_weights == {}


SURE_AGAINST_TWO = {
    BEST: {"bug": 0.95, "fee": 0.05},
    SECOND: {"fee": 0.6, "bug": 0.4},
    THIRD: {"fee": 0.55, "bug": 0.45},
}


@pytest.mark.parametrize("protocol", ["moot", "vote"])
def test_one_that_is_sure_outweighs_two_that_are_not_with_no_debate(says, protocol):
    says |= SURE_AGAINST_TWO
    verdict = Team(protocol=protocol).ask("It closes.", choices=["fee", "bug"])
    assert (verdict.answer, verdict.agreement, verdict.confidence, verdict.usage.calls) == ("bug", 1 / 3, None, 3)
    assert [vote.distribution for vote in verdict.votes] == list(SURE_AGAINST_TWO.values())
    assert "pooled and not calibrated: bug" in verdict.explanation


def test_a_batch_keeps_the_pooled_answer_and_orders_rows_by_it(says):
    says |= SURE_AGAINST_TWO
    result = batch([{"question": f"Row {n} closes."} for n in range(60)], choices=["fee", "bug"])
    assert {(row["folkmoot_answer"], 0.6 < row["folkmoot_support"] < 0.95) for row in result.rows} == {("bug", True)}
    assert (result.learned, result.overturned) == (None, 0)


@pytest.mark.parametrize(("others", "answer"), [(8, "fee"), (9, "bug")])
def test_among_a_few_choices_the_models_count_alike(says, others, answer):
    says |= {BEST: {"bug": 0.8, "fee": 0.2}, SECOND: {"fee": 0.8, "bug": 0.2}, THIRD: {"fee": 0.7, "bug": 0.3}}
    numbers = [str(number) for number in range(others)]  # on which the labels' names have no vote
    [row] = batch([{"question": "It closes."}], choices=["fee", "bug", *numbers]).rows
    assert (row["folkmoot_answer"], row["folkmoot_support"] > 0.5) == (answer, True)


def test_a_debate_has_reasons_to_read(says):
    says |= SURE_AGAINST_TWO
    verdict = Team(protocol="debate").ask("It closes.", choices=["fee", "bug"])
    assert ({vote.distribution for vote in verdict.votes}, verdict.usage.calls) == ({None}, 6)


@pytest.mark.parametrize(("dissenter", "calls"), [(THIRD, 3), (SECOND, 3), (BEST, 6)])
def test_only_a_dissent_with_weight_is_debated(says, dissenter, calls):
    says |= {BEST: "4", SECOND: "4", THIRD: "4", dissenter: "5"}
    assert Team().ask("What is 2 + 2?").usage.calls == calls


def test_the_best_member_may_mend_its_own_answer_in_a_debate(says):
    says |= {BEST: lambda request: "4" if request.messages[2:] else "3", SECOND: "5", THIRD: "6"}
    assert Team().ask("What is 2 + 2?").answer == "4"


def test_a_fitted_team_is_asked_as_it_was_when_it_was_fitted(says, written):
    says |= SURE_AGAINST_TWO
    rows = [{"question": f"Row {n} closes.", "answer": "fee" if n % 5 == 0 else "bug"} for n in range(20)]
    settings = {"choices": ["fee", "bug"], "examples": False}
    fit(rows, Team(), out="new.toml", **settings)
    with written():
        fit(rows, Team(), out="old.toml", **settings)
    new, old = (Team.load(name).ask("Row 77 closes.") for name in ("new.toml", "old.toml"))
    assert None not in (new.confidence, old.confidence)
    assert (bool(new.votes[0].distribution), old.votes[0].distribution) == (True, None)


@pytest.fixture
def written(monkeypatch):
    """Within it, members are asked as they were before they could vote by their probabilities."""

    @contextmanager
    def written():
        with monkeypatch.context() as earlier:
            earlier.setattr("folkmoot.runtime.choice_prompt.may_vote_at_once", lambda _: False)
            yield

    return written


@pytest.mark.parametrize("labelled", [True, False])
def test_a_fit_for_ratings_is_asked_as_it_was_when_it_was_fitted(says, written, labelled):
    says |= SURE_AGAINST_TWO
    rows = [{"question": f"Row {n} closes.", "answer": ("fee", "bug")[n % 2] * labelled} for n in range(60)]
    fit(rows, Team(), out="new.toml", choices=["fee", "bug"], kind="score")
    with written():
        fit(rows, Team(), out="old.toml", choices=["fee", "bug"], kind="score")
    new, old = (Team.load(name).ask("Row 77 closes.") for name in ("new.toml", "old.toml"))
    assert (bool(new.votes[0].distribution), old.votes[0].distribution) == (True, None)


@pytest.mark.parametrize(("protocol", "by_distribution"), [("moot", True), ("debate", False)])
def test_a_reviews_team_is_asked_as_its_batch_was(says, protocol, by_distribution):
    says |= SURE_AGAINST_TWO
    rows = [{"question": f"Row {n} closes.", "answer": "fee" if n % 5 == 0 else "bug"} for n in range(32)]
    batch(rows, Team(protocol=protocol), out="answers.csv", choices=["fee", "bug"])
    results = read_results(Path("answers.csv"), Options())
    team = Refitter(results).fitting({at: row.given for at, row in enumerate(results.rows)}, (0, 1)).team
    verdict = team.ask("Row 77 closes.")
    assert (bool(verdict.votes[0].distribution), verdict.confidence is None) == (by_distribution, False)


@pytest.mark.parametrize(("protocol", "stand_in"), [("moot", 3), ("debate", 0)])
def test_a_written_reply_with_feedback_does_not_stand_in_for_probabilities(says, protocol, stand_in):
    says |= SURE_AGAINST_TWO
    verdict = Team(protocol=protocol).ask("It closes.", choices=["fee", "bug"])
    assert len(blind_turns_in(load_record(verdict.run_id), Team().members)) == stand_in


SURE = {name: {"bug": 0.9, "fee": 0.1} for name in (BEST, SECOND, THIRD)}


@pytest.mark.parametrize(("said", "kept"), [(SURE, 1), (SURE_AGAINST_TWO | {BEST: {"bug": 0.7, "fee": 0.3}}, 0)])
def test_the_team_teaches_the_label_that_its_pooled_probabilities_are_sure_of(says, said, kept):
    says |= said
    assert selfplay([{"question": "It closes."}], out="data", choices=["fee", "bug"]).kept == kept
    rows = [json.loads(line) for line in Path("data/sft.jsonl").read_text().splitlines()] if kept else []
    assert [("B. bug" in row["prompt"][1]["content"], row["completion"][0]["content"]) for row in rows] == [
        (True, "Answer: bug")
    ] * kept


def test_members_write_their_reasons_once_facts_have_been_shared(says):
    says |= SURE
    guarded, asked = Team(guards=["facts"]), {"question": "It closes.", "choices": ["fee", "bug"]}
    verdicts = [guarded.ask(**asked, private=facts) for facts in ({}, {"ada": "It is new."})]
    assert [verdict.votes[0].distribution is None for verdict in verdicts] == [False, True]


def test_a_vote_that_drew_on_a_private_fact_teaches_nothing(says):
    says |= SURE
    row = {"question": "It closes.", "private_facts": dict.fromkeys(["ada", "bo", "cy"], "It is new.")}
    assert selfplay([row], out="data", choices=["fee", "bug"]).kept == 0


@pytest.mark.parametrize(("dissenter", "kept"), [(THIRD, 1), (SECOND, 0)])
def test_teachers_agreement_is_by_their_weights(says, dissenter, kept):
    says |= {BEST: "4", SECOND: "4", THIRD: "4", dissenter: "5"}
    card = selfplay([{"question": "What is 2 + 2?"}], out="data")
    assert (card.kept, [each for each in card.warnings if "all of them" in each]) == (kept, [])


LABELS = ["lost card", "exchange rate", "pin blocked", "refund", "transfer fee", "top up", "close account", "age limit"]
LABELS += ["cash machine", "passport check", "joint account"]
DOUBTFUL = {"refund": 0.6, "lost card": 0.4}


@pytest.mark.parametrize(("said", "answer"), [(DOUBTFUL, "lost card"), ({"refund": 1.0}, "refund")])
def test_the_names_of_many_labels_vote_but_cannot_overrule_models_that_are_sure(says, said, answer):
    says |= dict.fromkeys((BEST, SECOND, THIRD), said)
    verdict = Team().ask("I have lost my card.", choices=LABELS)
    assert (verdict.answer, verdict.usage.calls) == (answer, 3)
    assert (verdict.votes[-1].member, verdict.votes[-1].answer) == ("label names", "lost card")
    assert [turn.member for turn in turns_in(load_record(verdict.run_id).events())][-1] == "label names"


def test_the_names_have_no_vote_on_few_labels_on_numbers_or_on_a_file(says):
    says |= {name: {"refund": 0.6, "1": 0.4} for name in (BEST, SECOND, THIRD)}
    Path("mail.txt").write_text("I have lost my card.")
    for asked in (
        {"choices": LABELS[:10]},
        {"choices": [*"0123456789", "refund"]},
        {"choices": LABELS, "files": ["mail.txt"]},
    ):
        assert len(Team().ask("Which?", **asked).votes) == 3


def test_without_the_embedder_the_models_decide_and_say_so(says, monkeypatch):
    says |= dict.fromkeys((BEST, SECOND, THIRD), DOUBTFUL)
    monkeypatch.setattr("folkmoot.runtime.example_index.embedder_fault", lambda: "offline")
    verdict = Team().ask("I have lost my card.", choices=LABELS)
    assert (verdict.answer, "embedder" in verdict.warning_codes) == ("refund", True)


def test_a_batch_with_the_names_vote_can_be_reviewed_and_a_fit_with_no_labels_loses_nothing(says):
    says |= dict.fromkeys((BEST, SECOND, THIRD), DOUBTFUL)
    rows = [{"question": f"I have lost my card {n}."} for n in range(60)]
    batch(rows[:3], out="answers.csv", choices=LABELS)
    results = read_results(Path("answers.csv"), Options())
    assert (Refitter(results).knows_team, {row.answer for row in results.rows}) == (True, {"lost card"})
    assert fit(rows, Team(), choices=LABELS).team.ask("I lost my card.").answer == "lost card"


def test_the_team_forecasts_by_its_probabilities_unless_its_pool_was_fitted_on_written_estimates(says, written):
    says |= {name: {"No": 0.75, "Yes": 0.25} for name in (BEST, SECOND, THIRD)}
    verdict = Team().ask("Will it open?", kind="probability")
    assert (verdict.answer, verdict.usage.calls, verdict.votes[0].answer) == ("0.25", 3, "0.25")
    rows = [{"question": f"Will {n}?", "answer": n % 2} for n in range(12)]
    new = fit(rows, kind="probability").team
    assert "did not help" in new.ask("Will it open?").explanation
    says |= dict.fromkeys((BEST, SECOND, THIRD), "30%")
    with written():
        old = fit(rows, kind="probability").team
    verdict = old.ask("Will it open?")
    assert (verdict.votes[0].answer, "fit" in verdict.warning_codes) == ("0.3", False)


def test_a_job_says_that_fewer_are_seated(machine, says):
    machine(memory=6)
    says |= SURE
    rows = [{"question": f"Row {n} closes.", "answer": "fee" if n % 5 == 0 else "bug"} for n in range(20)]
    for result in (batch(rows, choices=["fee", "bug"]), fit(rows, choices=["fee", "bug"], examples=False)):
        assert sum("fewer than its three" in warning for warning in result.warnings) == 1


def test_a_file_that_seats_too_many_for_the_memory_is_warned_of_before_they_load(machine, says, folkmoot):
    says |= SURE
    folkmoot("init", "team.toml")
    machine(memory=4)
    told = []
    wait_for(run_question(Team.load("team.toml"), Question("It closes.", ("fee", "bug")), emit=told.append))
    assert "this machine has 4.0 GB" in told[1].task


def test_either_kind_of_container_limit_is_read(monkeypatch, tmp_path):
    (tmp_path / "v1").write_text("1000\n")
    monkeypatch.setattr(catalogue, "CONTAINER_LIMITS", (tmp_path / "v2", tmp_path / "v1"))
    assert catalogue.total_memory() == 1000


def test_no_reply_or_fit_of_format_5_is_of_a_member_with_reasoning():
    plain, thinking = (Member("ada", "ollama:m", reasoning=each) for each in (None, "high"))
    assert digest_5("member", plain) != digest_5("member", thinking)


def test_a_chat_that_an_earlier_default_team_began_keeps_its_panel(says, monkeypatch):
    says |= SURE
    team = Team([Member(name, f"local:{THIRD}", f"You are {name}.") for name in ("ada", "bo", "cy")], protocol="hive")
    with monkeypatch.context() as earlier:
        earlier.setattr("folkmoot.protocols.hive.wants_personas", lambda _: True)
        begun = team.ask("Should we move?", run_id="old")
    again = team.ask("Should we move?", run_id="old")
    assert (again.status, again.usage.calls, again.waiting_for) == ("waiting", begun.usage.calls, begun.waiting_for)
    assert again.warnings == begun.warnings


def test_a_row_whose_probabilities_are_level_has_no_more_support_than_they_give(says):
    says |= {name: {"bug": 0.5, "fee": 0.5} for name in (BEST, SECOND, THIRD)}
    assert batch([{"question": "It closes."}], choices=["fee", "bug"]).rows[0]["folkmoot_support"] == 0.5


def test_a_team_that_sits_in_another_gives_it_reasons(says):
    says |= SURE_AGAINST_TWO
    verdict = Team([Member("inner", team=Team(protocol="vote"))]).ask("It closes.", choices=["fee", "bug"])
    assert "So." in verdict.explanation
