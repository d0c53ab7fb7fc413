"""How much of a question's evidence a search puts in its top 10, with one note for each turn of a conversation.

python -m bench.locomo DATA/memory/locomo.jsonl.gz
"""

import argparse
import gzip
import json
import os
import tempfile
from unittest.mock import patch

import numpy as np
from scipy import stats

from folkmoot import Memory
from folkmoot.memory.ranking import WEIGHTS

CHOSEN_ON = 2  # the first so many conversations
CATEGORIES = {1: "Several turns", 2: "Time", 3: "Inference", 4: "One turn"}
LEFT_OUT = {
    "the embeddings": ["meaning"],
    "neighbours": ["answers a like question", "talk around it"],
    "the speaker": ["author"],
    "dates": ["date", "says when", "says when, if asked"],
}


def recalls(conversations):
    """The category and the recall of each question that has evidence."""
    found = []
    for each in conversations:
        for asked in (asked for asked in each["qa"] if asked["evidence"]):
            top = {note.id for note in Memory(each["id"]).search(asked["question"], limit=10)}
            found.append((asked["category"], np.mean([turn in top for turn in set(asked["evidence"])])))
    return np.array(found)


def row(name, scores):
    margin = stats.t.ppf(0.975, len(scores) - 1) * stats.sem(scores)
    mean = scores.mean()
    print(f"| {name} | {len(scores)} | {mean:.3f} ({mean - margin:.3f} to {mean + margin:.3f}) |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data")
    parser.add_argument("--chosen-on", action="store_true", help="only the conversations that weights may be tried on")
    given = parser.parse_args()
    with gzip.open(given.data, "rt", encoding="utf-8") as lines:
        conversations = [json.loads(line) for line in lines][: CHOSEN_ON if given.chosen_on else None]
    for each in conversations:
        Memory(each["id"]).add_all(each["turns"])
    row("Those that the weights were chosen on", (chosen := recalls(conversations[:CHOSEN_ON]))[:, 1])
    if given.chosen_on:
        return
    row("Held out", (held := recalls(conversations[CHOSEN_ON:]))[:, 1])
    row("All", np.concatenate([chosen, held])[:, 1])
    for category, name in CATEGORIES.items():
        row(f"Held out: {name.lower()}", held[held[:, 0] == category, 1])
    for name, weights in LEFT_OUT.items():
        with patch.dict(WEIGHTS, dict.fromkeys(weights, 0)):
            row(f"Held out, with no weight on {name}", recalls(conversations[CHOSEN_ON:])[:, 1])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOLKMOOT_HOME"] = home
        main()
