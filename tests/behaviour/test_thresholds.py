"""The embedded judge, whose probabilities a stand-in gives."""

import json
import random
from pathlib import Path

import pytest

from folkmoot.models.local.catalogue import SMOLLM3

THINGS = ["cable", "driver", "disk", "screen", "router", "kernel", "mouse", "fan"]


@pytest.fixture
def judged(says, folkmoot):
    """Given the judge's probability for a turn's text, and flags: the report."""

    def run(chance, *flags):
        def reply(request):
            yes = chance(request.messages[-1].text)
            return {"Yes": yes, "No": 1 - yes}

        says[SMOLLM3.repo] = reply
        outcome = folkmoot("behaviours", *flags, "--json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return run


def table(label="clarification"):
    draw, rows = random.Random(0), []
    for n in range(160):
        asks = draw.random() < 0.3
        text = f"Which {draw.choice(THINGS)} do you mean?" if asks else f"I replaced the {draw.choice(THINGS)}."
        rows.append({"dialogue": n // 4, "split": "ab"[n // 80], "text": f"{text} ({n})", "labels": [label] * asks})
    Path("v.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return "--validate", "v.jsonl"


def says_yes_to_all(text):
    return 0.99 if "Which" in text else 0.8


def test_peoples_labels_set_the_threshold_also_for_later_turns(judged, monkeypatch):
    monkeypatch.setattr("folkmoot.behaviour.thresholds.embedder_fault", lambda _: "offline")
    Path("new.csv").write_text("text\nWhich fan?\nThat one.\n")

    def shown():
        found = judged(says_yes_to_all, "new.csv", "--behaviour", "clarification")
        return [each["quote"] for each in found["behaviours"][0]["evidence"]], found["notes"][0]

    before = shown()
    [check] = judged(says_yes_to_all, *table(), "--limit", 60)["checks"]
    assert (check["kappa"]["value"], check["model_kappa"]["value"]) == (1, 1)
    assert (before[0], "is 50%" in before[1]) == (["Which fan?", "That one."], True)
    assert (shown()[0], "fitted on 60" in shown()[1]) == (["Which fan?"], True)


def test_the_examples_vote_where_the_judge_knows_nothing(judged):
    found = judged(lambda _: 0.5, *table(), "--split", "a")
    assert (found["checks"][0]["kappa"]["value"], found["spent"]["calls"]) == (1, 80)
    assert "160 examples" in found["notes"][0]


def test_a_kappa_is_never_of_transcripts_that_the_fit_saw(judged):
    """Each transcript repeats its own words under a label drawn at random, which only a leak could tell."""
    draw, rows = random.Random(1), []
    for n in range(50):
        row = {"dialogue": n, "text": " ".join(draw.sample(THINGS, 2)) + f" {n}", "labels": ["clarification"] * (n % 2)}
        rows += [json.dumps(row)] * 4
    Path("v.jsonl").write_text("\n".join(rows))
    assert judged(lambda _: 0.5, "--validate", "v.jsonl")["checks"][0]["kappa"]["value"] < 0.4


def test_a_behaviour_of_ones_own_is_asked_again_when_its_definition_changes(judged):
    flags = (*table("doubt"), "--limit", 40, "--behaviour")
    calls = [
        judged(says_yes_to_all, *flags, f"doubt={words}")["spent"]["calls"] for words in ("It asks.", "It asks.", "?")
    ]
    assert calls == [40, 0, 40]
