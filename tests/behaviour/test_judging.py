import json
import re
from pathlib import Path

import pytest

from folkmoot.behaviour.judging import is_in
from folkmoot.stats.resampling import kappa
from tests.support.game_player import player

pytestmark = pytest.mark.usefixtures("either_database")


def turn_in(seen):
    return re.search(r'The turn:\n"""\n(.*)\n"""', seen.texts[-1], re.S)[1]


def judge(seen):
    """Finds what a word marks; the model "liar" finds everything, with a quote that it makes up."""
    text, word = (
        turn_in(seen),
        "know" if "Theory of mind" in seen.prompt else "?" if "Clarification" in seen.prompt else "\0",
    )
    if seen.model == "liar":
        return "Shown: yes\nQuote: words never said"
    quoted = next((line for line in text.splitlines() if word in line), None)
    return f'**Shown:** Yes\n**Quote:** "{quoted}"' if quoted else "Shown: no\nQuote: none"


@pytest.fixture
def behaviours(server, folkmoot):
    def run(*more, models=("j",), status=0):
        server.script = judge
        outcome = folkmoot("behaviours", *server.flags(*models), "--json", *more)
        assert outcome.status == status, outcome.err
        return json.loads(outcome.out)

    return run


def rates(finding, by):
    return {rate["group"]: rate["per_100_turns"]["value"] for rate in finding["rates"] if rate["by"] == by}


def table(name="t.csv"):
    rows = ["dialogue,speaker,model,won,text"]
    for n in range(12):
        partner, won = "human" if n % 2 else "m2", "yes" if n < 6 else "no"
        rows += [
            f"{n},A,m1,{won},{'Which one <b>do</b> you mean?' if n < 6 else 'Take it.'}",
            f"{n},B,{partner},{won},The left one.",
        ]
    Path(name).write_text("\n".join(rows))
    return name


def test_kappa_is_cohens():
    pairs = [(True, True)] * 20 + [(True, False)] * 5 + [(False, True)] * 10 + [(False, False)] * 15
    found = kappa([("one", *pair) for pair in pairs])
    assert found.value == pytest.approx(0.4)
    assert found.interval == pytest.approx((0.15, 0.65), abs=0.04)
    assert kappa([("one", True, True)] * 9) is None


@pytest.mark.parametrize(
    ("quoted", "is_there"),
    [
        ('"which ONE do you mean"', True),
        ("Which one ... left?", True),
        ("Why?", True),
        ("none", False),
        ("one", False),
        ("", False),
        ("hich one", False),
        ("which box", False),
    ],
)
def test_a_quote_must_be_in_the_turn(quoted, is_there):
    assert is_in(quoted, "Why? Which one do you mean, the left? I have none.") == is_there


def test_an_imported_table_gives_rates_by_model_company_and_outcome(behaviours, server):
    found = behaviours(table(), "--behaviour", "clarification", "--report", "r.html")
    (asked,) = found["behaviours"]
    assert rates(asked, "model") == {"m1": 50, "m2": 0, "person": 0}
    assert rates(asked, "company") == {"agent-agent": 25, "human-agent": 50}
    assert (rates(asked, "outcome"), asked["won_less_lost"]["value"], asked["is_validated"]) == (
        {"won": 50, "lost": 0},
        50,
        False,
    )
    assert asked["rates"][0]["per_1000_words"]["value"] == pytest.approx(1000 * 6 / (6 * 5 + 6 * 2 + 12 * 3))
    assert any("A: Take it." in seen.texts[-1] and turn_in(seen) == "The left one." for seen in server.seen)
    page = Path("r.html").read_text()
    assert (page.count("<svg"), "(not validated)" in page, "b&gt;do" in page) == (16, True, False)


def test_a_false_quote_is_dropped_a_team_votes_and_judges_are_compared(behaviours):
    def asked(*models):
        return behaviours(table(), "--behaviour", "clarification", models=models)

    (lied,) = asked("liar")["behaviours"]
    assert (rates(lied, "all"), lied["dropped"]) == ({"all": 0}, 24)
    asked("j")
    team = asked("j", "k", "liar")
    assert rates(team["behaviours"][0], "all") == {"all": 25}
    assert [(each["other"].split()[0], each["kappa"]["value"]) for each in team["agreements"]] == [
        ("j", 1),
        ("liar", 0),
    ]


def test_labels_are_kept_so_a_limit_loses_none(behaviours, server):
    assert "missing" in behaviours(table(), "--max-calls", 50, status=3)["warnings"][0]
    assert behaviours(table())["warnings"] == []
    assert len(server.seen) == 24 * 5


def test_games_and_debates_are_read(behaviours, server, folkmoot):
    server.script = player
    folkmoot("play", *server.flags("a"), "-m", "scripted", "--seeds", 2)
    mind = ("--behaviour", "theory-of-mind")
    assert rates(behaviours(*mind)["behaviours"][0], "model") == {"a": 100, "scripted": 0}
    assert rates(behaviours(*mind, "--spoken-only")["behaviours"][0], "model")["a"] == 0
    run = server.team(ada="You know it.\nAnswer: 4", bo="Answer: 5").ask("What is 2 + 2?").run_id
    assert rates(behaviours(run, *mind)["behaviours"][0], "agent") == {"ada": 100, "bo": 0}


def test_validation_sets_the_judge_beside_the_rule(behaviours, server, folkmoot):
    rows = [("Which?", ["Clarification_question"]), ("Really?", ["Comment"]), ("Fine.", []), ("Good.", ["QAP"])] * 10
    lines = (
        json.dumps({"dialogue": n // 4, "split": split, "context": [["S1", "Before."]], "text": text, "labels": labels})
        for split in ("dev", "test")
        for n, (text, labels) in enumerate(rows)
    )
    Path("v.jsonl").write_text("\n".join(lines))
    (check,) = behaviours("--validate", "v.jsonl", "--split", "test")["checks"]
    assert (check["turns"], check["shown"], check["kappa"]["value"], check["rule_kappa"]["value"]) == (40, 10, 0.5, 0.5)
    assert (len(server.seen), "S1: Before." in server.seen[0].prompt) == (40, True)
    assert (
        "loses to the rule" in folkmoot("behaviours", "--validate", "v.jsonl", "--limit", 30, *server.flags("liar")).out
    )
    assert [each["behaviour"] for each in behaviours(table())["behaviours"] if each["is_validated"]] == [
        "clarification"
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "no turns"),
        (["nope"], "no run"),
        (["gone.csv"], "cannot read"),
        (["t.csv", "--behaviour", "plan"], 'mean "planning"'),
        (["--validate", "t.csv"], 'column "labels"'),
        (["--validate", "t.csv", "--split", "test"], 'column "split"'),
    ],
)
def test_bad_input_is_named(folkmoot, server, flags, message):
    table()
    outcome = folkmoot("behaviours", *server.flags("j"), *flags)
    assert (outcome.status, message in outcome.err, server.seen) == (2, True, [])


def test_a_judge_that_cannot_be_read_is_soon_given_up(server, folkmoot):
    server.script = lambda _: "What a pleasant conversation."
    outcome = folkmoot("behaviours", table(), *server.flags("j"), "--concurrency", 1)
    assert (outcome.status, "120 labels are missing" in outcome.err, "another judge" in outcome.err) == (3, True, True)
    assert len(server.seen) <= 2 * 21  # each is asked for again once


def test_a_spreadsheets_error_is_no_label_to_check_a_judge_on(server, folkmoot, tmp_path):
    server.script = lambda _: "Shown: no\nQuote: none"
    (tmp_path / "t.csv").write_text("text,labels\nWhich one?,clarification\nAnd that?,#N/A\nThat one.,\n")
    done = folkmoot("behaviours", "--validate", "t.csv", *server.flags("a"))
    assert (len(server.seen), "left out: row 3 (#N/A)" in done.err) == (2, True)
