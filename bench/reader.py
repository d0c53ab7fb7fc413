"""Measure how often the answer reader agrees with the publishers of recorded replies.

Each FOLDER/*.jsonl.gz has rows of `question`, `text`, `extracted` and perhaps `choices`. Even rows
(counted from 0) are for development; odd rows are held out.
"""

import argparse
import gzip
import json
import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from folkmoot.answers import Form, Kind, label, read
from folkmoot.evaluation.statistics import wilson

SPLITS = {"even": (0,), "odd": (1,), "all": (0, 1)}
FIRST_NUMBER = re.compile(r"-?\d[\d,]*(?:\.\d+)?|-?\.\d+")
PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
FRACTION = re.compile(r"(-?\d+)/([1-9]\d*)|\\d?frac\{(-?\d+)\}\{([1-9]\d*)\}")
LAYOUT = re.compile(r"\\[()\[\]!,]|\\left|\\right|[\s$]")


@dataclass(frozen=True)
class Reading:
    row: int
    reply: str
    theirs: str
    ours: str | None
    agrees: bool


def agrees(ours: str | None, theirs: str, form: Form) -> bool:
    """Compare without the reader's own normalisation, so that a fault in it cannot agree with itself."""
    if ours is None:
        return False
    if form.kind == "choice":
        return ours == {label(at): choice for at, choice in enumerate(form.choices)}.get(theirs)
    ours, theirs = LAYOUT.sub("", ours), LAYOUT.sub("", theirs)
    if not PLAIN_NUMBER.fullmatch(ours):
        return ours == theirs
    if fraction := FRACTION.fullmatch(theirs):
        above, below = (Decimal(part) for part in fraction.groups() if part)
        return abs(Decimal(ours) - above / below) < Decimal("1e-9")
    # The publisher of the arithmetic sets scores an answer by its first number.
    first = FIRST_NUMBER.search(theirs)
    return first is not None and Decimal(first[0].replace(",", "")) == Decimal(ours)


def readings(path: Path) -> list[Reading]:
    """Our reading of each reply that the publisher could read."""
    found = []
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for at, row in enumerate(map(json.loads, lines)):
            if row["extracted"] is None:
                continue
            choices = tuple(row.get("choices") or ())
            kind: Kind = "choice" if choices else "math" if path.name.startswith("math") else "number"
            form = Form(kind, choices, row["question"])
            ours, theirs = read(row["text"], form), str(row["extracted"])
            found.append(Reading(at, row["text"], theirs, ours, agrees(ours, theirs, form)))
    return found


def summary(found: list[Reading]) -> str:
    if not found:
        return "n=0"
    hits, n = sum(each.agrees for each in found), len(found)
    low, high = wilson(hits / n, n)
    abstained = sum(each.ours is None for each in found)
    return f"{hits / n:6.1%}  [{low:.1%}, {high:.1%}]  {hits} of n={n}, abstained on {abstained}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--disagreements", choices=SPLITS, help="list the disagreements in these rows")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.jsonl.gz"))
    if not paths:
        parser.error(f"{arguments.folder} holds no .jsonl.gz files")
    for path in paths:
        found = readings(path)
        for split, parities in SPLITS.items():
            rows = [each for each in found if each.row % 2 in parities]
            print(f"{path.name.removesuffix('.jsonl.gz'):10} {split:5} {summary(rows)}")
        for each in found:
            if not each.agrees and each.row % 2 in SPLITS.get(arguments.disagreements, ()):
                print(f"  row {each.row}: theirs {each.theirs!r}, ours {each.ours!r}: {each.reply[-300:]!r}")


if __name__ == "__main__":
    main()
