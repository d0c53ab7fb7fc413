"""A probability, however it is written, and whether a thing came to pass."""

import re

from folkmoot.answers.quantities import SCALES, decimal
from folkmoot.errors import InputError

NUMBER = r"\d{0,9}[.,]?\d{1,30}(?:e-\d{1,2})?"
PERCENT = r"[ ]?(?:%|per[ ]?cent)"
CHANCE = re.compile(
    rf"""
    (?:(?:about|around|roughly|approximately|an?|between)[ ]|[~≈])?
    (?: (?P<low>{NUMBER}) (?:(?:{PERCENT})? [ ]?(?:-|to|and)[ ]? (?P<high>{NUMBER}))? (?P<percent>{PERCENT})?
      | (?P<part>\d{{1,9}}) (?P<over>[ ]?/[ ]? | [ ](?:in|out[ ]of)[ ])
        (?P<whole>[\d,]{{1,15}}|a) (?:[ ](?P<scale>\w+))? )
    (?:[ ](?:chance|probability|likely))? \.?
    """,
    re.I | re.X,
)
HAPPENED = {"1": ("1", "1.0", "yes", "y", "true"), "0": ("0", "0.0", "no", "n", "false")}


def read_chance(claim: str, *, stated: bool = True) -> str | None:
    """A claim that is nothing but a probability, as a decimal. A bare number over 1 is a percentage, if `stated`."""
    if not (found := CHANCE.fullmatch(claim.strip())):
        return None
    if found["part"]:
        part, scale = int(found["part"]), SCALES.get(found["scale"], 0) if found["scale"] else 1
        size = float(decimal(found["whole"].replace("a", "1")) or 0) * scale
        is_split = "/" in found["over"] and part + size == 100  # as in 50/50
        return chance_text(part / (100 if is_split else size)) if 0 < size >= part else None
    ends = [float(each.replace(",", ".")) for each in (found["low"], found["high"]) if each]
    if ends != sorted(ends) or ends[-1] > 100 or not (stated or found["percent"] or 0 < ends[-1] < 1):
        return None
    return chance_text(sum(ends) / len(ends) / (100 if found["percent"] or ends[-1] > 1 else 1))


def chance_text(chance: float) -> str:
    return f"{chance:.9f}".rstrip("0").rstrip(".")


def percent(chance: float) -> str:
    """For a person. It never rounds a doubt away."""
    return f"{100 * chance:.0f}%" if 0.01 <= chance <= 0.99 else f"{100 * chance:.6g}%"


def read_outcome(text: str) -> str | None:
    """ "1" if it happened, and "0" if not."""
    return next((value for value, words in HAPPENED.items() if text.strip().casefold() in words), None)


def probability_in(cell: str, what: str) -> float | None:
    """`None` if it is blank."""
    # In a column of cents, a bare 1 would be read as certainty.
    if (chance := read_chance(cell, stated=bool(read_outcome(cell)))) is None and cell:
        raise InputError(f'{what} "{cell[:80]}" is no probability; write it like 0.62 or 62%')
    return None if chance is None else float(chance)
