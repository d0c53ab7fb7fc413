"""Fitted teams on recorded answers: whole pools, a hundred labels, and trios.

python -m bench.pools FOLDER whole | hundred | trios | time

FOLDER holds mmlu-pro, math-l5 and gsm8k as .jsonl.gz tables with `answer` and `replies`.
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from folkmoot.evaluation.outcomes import majority_outcome, member_outcome, replayed_outcome
from folkmoot.fitting.fitter import FitGoal, Fitter
from folkmoot.fitting.member_answers import BlindPoll, score_members
from folkmoot.jobs.examples import read_examples, recorded_members
from folkmoot.jobs.options import Options
from folkmoot.render.plots import COLOURS, GREY, INK, WIDE, Axis, Series, plot
from folkmoot.stats.calibration import calibration_error
from folkmoot.stats.intervals import Z, compare
from folkmoot.types.config import TeamConfig
from folkmoot.types.fit import AppliedFit

POOLS = {
    "mmlu-pro": ("mmlu-pro", None),
    "mmlu-pro without gemini-1.5-pro-002": ("mmlu-pro", "gemini-1.5-pro-002"),
    "math-l5": ("math-l5", None),
    "math-l5 without the o1 models": ("math-l5", "o1-"),
    "gsm8k": ("gsm8k", None),
}
TARGETS = {"mmlu-pro": 0.85, "math-l5": 0.9, "gsm8k": 0.97}
MOST_SCORED = 1000
PLOTTED = "mmlu-pro"


def pools(folder):
    """Each pool's name, its file's, its members, and every member's marked answer to every question."""

    async def marked(examples, members):
        poll = BlindPoll(members, 0)
        return [await score_members(None, poll, example, {}) for example in examples]

    loaded = None
    for name, (file, left_out) in POOLS.items():
        if file != loaded:
            examples = read_examples(folder / f"{file}.jsonl.gz", Options(), [])
            members = recorded_members(examples)
            loaded, scored_examples = file, asyncio.run(marked(examples, members))
        yield name, file, [m for m in members if not (left_out and m.name.startswith(left_out))], scored_examples


def hits(scored_examples, answers):
    return np.array(
        [answer == each.example.truth for each, answer in zip(scored_examples, answers, strict=True)], float
    )


def alone(member, scored_examples):
    """On a pair, a judge that changes its answer with the order gives its first, as in `eval`."""
    turns = (each.blind_turns[member.name] for each in scored_examples)
    return hits(scored_examples, [member_outcome(turn).answer if turn.orders else turn.answer for turn in turns])


def scored(members, fitted_on, scored_examples, target=None):
    team = Fitter(TeamConfig(members), fitted_on, FitGoal(target_accuracy=target)).team
    return [
        replayed_outcome(team, AppliedFit(team.fit.weighing(s.example.question.topic), None), s.blind_turns)
        for s in scored_examples
    ]


def picked(members, fitted_on, scored_examples):
    """The accuracy of the model that the labels would pick; of several, their mean."""
    seen = [alone(member, fitted_on).sum() for member in members]
    return np.mean(
        [alone(member, scored_examples).mean() for member, n in zip(members, seen, strict=True) if n == max(seen)]
    )


def mean_points(gains):
    mean, half = 100 * np.mean(gains), 100 * Z * np.std(gains, ddof=1) / len(gains) ** 0.5
    return f"{mean:+.1f} ({mean - half:+.1f} to {mean + half:+.1f})"


def whole(folder, picture):
    print("| Pool | Models | Questions | Best model | Majority | Fitted team | Gain | Calls | Calibration error |")
    for name, _, members, scored_examples in pools(folder):
        even, odd = scored_examples[::2], scored_examples[1::2]
        scored_examples, outcomes = odd + even, scored(members, even, odd) + scored(members, odd, even)
        team = hits(scored_examples, [outcome.answer for outcome in outcomes])
        singles = sorted((alone(member, scored_examples) for member in members), key=np.mean)
        everyone = hits(
            scored_examples,
            [majority_outcome([each.blind_turns[m.name] for m in members]).answer for each in scored_examples],
        ).mean()
        confidence = np.array([outcome.confidence for outcome in outcomes], float)
        error = calibration_error(confidence[~np.isnan(confidence)], team[~np.isnan(confidence)])
        gain, calls = compare(team, singles[-1]), np.mean([outcome.usage.calls for outcome in outcomes])
        figures = [f"{100 * share:.1f}" for share in (singles[-1].mean(), everyone, team.mean())]
        interval = " to ".join(f"{100 * end:+.1f}" for end in gain.interval)
        row = [name, len(members), f"{len(scored_examples):,}", *figures, f"{100 * gain.difference:+.1f} ({interval})"]
        print("", *row, f"{calls:.1f}", f"{error:.3f}", "", sep=" | ", flush=True)
        if picture and name == PLOTTED:
            shown = [
                ("Best model", 1, singles[-1].mean(), INK),
                (f"Majority of all {len(members)}", len(members), everyone, INK),
            ]
            series = [Series([(1, right.mean())], GREY) for right in singles[-12:-1]]
            for label, x, y, colour in [*shown, ("Fitted team", calls, team.mean(), COLOURS[0])]:
                series.append(Series([(x, y)], colour, f"{label}: {y:.1%}"))
            svg = plot(series, Axis("Calls for a question", "{:g}".format, (0,)), Axis("Right on MMLU-Pro"), WIDE)
            picture.write_text(
                svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" width="620" ', 1) + "\n", "utf-8"
            )


def draw(dice, scored_examples, labels):
    shuffled = dice.sample(scored_examples, min(len(scored_examples), labels + MOST_SCORED))
    return shuffled[:labels], shuffled[labels:]


def hundred(folder, draws):
    print("| Pool | Gain | Draws won | Calls |")
    for name, _, members, scored_examples in pools(folder):
        dice, gains, calls = random.Random(0), [], []
        for fitted_on, rest in (draw(dice, scored_examples, 100) for _ in range(draws)):
            outcomes = scored(members, fitted_on, rest)
            gains.append(hits(rest, [o.answer for o in outcomes]).mean() - picked(members, fitted_on, rest))
            calls += [outcome.usage.calls for outcome in outcomes]
        print(
            "",
            name,
            mean_points(gains),
            f"{sum(gain > 0 for gain in gains)}",
            f"{np.mean(calls):.1f}",
            "",
            sep=" | ",
            flush=True,
        )


def trios(folder, draws):
    print("| Pool | Labels | Gain | Target | Promised | Answered | Held |")
    for name, file, members, scored_examples in pools(folder):
        best = sorted(members, key=lambda member: -alone(member, scored_examples).sum())[:10]
        for labels in (100, 500):
            dice, gains, answered, held = random.Random(0), [], [], []
            for fitted_on, rest in (draw(dice, scored_examples, labels) for _ in range(draws)):
                trio = dice.sample(best, 3)
                outcomes = scored(trio, fitted_on, rest, TARGETS[file])
                gains.append(hits(rest, [o.answer for o in outcomes]).mean() - picked(trio, fitted_on, rest))
                outcomes = [replace(o, answer=None) if o.withheld else o for o in outcomes]
                if given := sum(outcome.answer is not None for outcome in outcomes):
                    answered.append(given / len(rest))
                    held.append(hits(rest, [outcome.answer for outcome in outcomes]).sum() / given >= TARGETS[file])
            promise = [f"{np.mean(answered):.0%}", f"{sum(held)} of {len(held)}"] if held else ["", ""]
            print(
                "",
                name,
                labels,
                mean_points(gains),
                f"{TARGETS[file]:.0%}",
                len(held),
                *promise,
                "",
                sep=" | ",
                flush=True,
            )


def timed(folder):
    """In processor time, which other work on the machine hardly changes."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [
            sys.executable,
            "-m",
            "folkmoot",
            "fit",
            folder / "mmlu-pro.jsonl.gz",
            "--out",
            f"{scratch}/team.toml",
        ]
        subprocess.run(command, check=True, capture_output=True, env={"FOLKMOOT_HOME": scratch})
        fitting, started = os.times().children_user + os.times().children_system, time.process_time()
    read_examples(folder / "mmlu-pro.jsonl.gz", Options(), [])
    reading = time.process_time() - started
    print(f"fit on all of mmlu-pro / reading it: {fitting / reading:.1f} ({fitting:.0f} s / {reading:.1f} s)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=["whole", "hundred", "trios", "time"])
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="with whole: draw one pool")
    parser.add_argument("--draws", type=int, default=100, help="with hundred or trios")
    given = parser.parse_args()
    if given.part == "whole":
        whole(given.folder, given.plot)
    elif given.part == "time":
        timed(given.folder)
    else:
        {"hundred": hundred, "trios": trios}[given.part](given.folder, given.draws)


if __name__ == "__main__":
    main()
