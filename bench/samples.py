"""Rules for when to stop sampling one model, on recorded samples.

python -m bench.samples FOLDER

Each FOLDER/*-samples.jsonl.gz has 40 samples for each model and question. They are played in 100 shuffled orders,
and in their recorded one. Folkmoot's rule was chosen on the even rows (counted from 0); the odd rows are held out.
"""

import argparse
import gzip
import json
import random
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import betainc

from folkmoot.evaluation.statistics import Z
from folkmoot.tally import commonest, drawn_from

ORDERS = 100


@cache
def beta_rule(first, second):
    """Adaptive-Consistency (arXiv 2305.11860): the leader is the likelier of the top two, with a chance of 0.95."""
    return 1 - betainc(first + 1, second + 1, 0.5) >= 0.95


def until(stops):
    def drawn(samples):
        counts = Counter()
        for count, sample in enumerate(samples, 1):
            counts[sample] += sample is not None
            first, second, *_ = [*sorted(counts.values(), reverse=True), 0]
            if stops(first, second):
                return samples[:count]
        return samples

    return drawn


RULES = {
    "All 40": lambda samples: samples,
    "Beta rule": until(beta_rule),
    "A lead of three": until(lambda first, second: first - second >= 3),
    "Folkmoot": drawn_from,
}


def played(row, dice):
    """Each rule's accuracy and calls on one question, averaged over models, and over orders if there are `dice`."""

    def once(order):
        return [(commonest(used) == row["answer"], len(used)) for used in (rule(order) for rule in RULES.values())]

    results = []
    for recorded in row["replies"].values():
        samples = [sample or None for sample in recorded]
        varied = dice and len(set(samples)) > 1
        orders = [dice.sample(samples, len(samples)) for _ in range(ORDERS)] if varied else [samples]
        results.append(np.mean([once(order) for order in orders], axis=0))
    return np.mean(results, axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for path in sorted(parser.parse_args().folder.glob("*-samples.jsonl.gz")):
        dice = random.Random(0)
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            table = [json.loads(line) for line in lines]
        shuffled, recorded = (np.array([played(row, each) for row in table]) for each in (dice, None))
        for split, rows in (("shuffled", shuffled), ("shuffled, odd rows", shuffled[1::2]), ("as recorded", recorded)):
            print(f"{path.name}, {split}: {len(rows)} questions, {rows[:, 0, 0].mean():.1%} right with all 40")
            for at, rule in list(enumerate(RULES))[1:]:
                gaps = 100 * (rows[:, at, 0] - rows[:, 0, 0])
                half = Z * gaps.std(ddof=1) / len(gaps) ** 0.5
                print(f"  {rule:16} {gaps.mean():+.2f} +- {half:.2f} points, {rows[:, at, 1].mean():.1f} calls")


if __name__ == "__main__":
    main()
