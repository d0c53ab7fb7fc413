"""A probability, however it is written, and whether a thing came to pass."""

import re

NUMBER = r"(?<![\w.,/-])(\d{1,9}(?:[.,]\d{1,30})?(?:e-\d{1,2})?|\.\d{1,30})"
PERCENT = r" ?(?:\\?%|per ?cent)"
STATED = re.compile(
    rf"{NUMBER}(?:{PERCENT})? ?(?:-|–|to) ?(\d{{1,3}}(?:\.\d{{1,12}})?)(?P<range>{PERCENT}|(?![\d.]*\w))"
    rf"|{NUMBER}(?: ?/ ?| (?:in|out of) )(\d{{1,9}})(?![\d/])(?P<ratio>)"
    rf"|{NUMBER}(?P<percent>{PERCENT})?(?![\w/]|[.,-]\d)",
    re.I,
)
HAPPENED = {"1": ("1", "1.0", "yes", "y", "true"), "0": ("0", "0.0", "no", "n", "false")}
LONGEST = 500  # characters


def read_chance(claim: str, *, stated: bool = True) -> str | None:
    """As a plain decimal. A bare number over 1 is a percentage, but only where it is `stated` as the answer."""
    found = [each for each in map(_value, STATED.finditer(claim[:LONGEST])) if each]
    marked = [value for value, is_marked in found if is_marked]
    values = set(marked or [value for value, _ in found if stated])
    return chance_text(values.pop()) if len(values) == 1 else None


def _value(found: re.Match[str]) -> tuple[float, bool] | None:
    """With whether it is plainly a probability."""
    numbers = [float(each.replace(",", ".")) for each in found.groups() if each and each[-1].isdigit()]
    is_percent, is_ratio = bool(found["range"] or found["percent"]), found["ratio"] is not None
    if is_ratio:
        value = numbers[0] / numbers[1] if numbers[1] and not 1900 <= numbers[1] <= 2200 else 2.0
    else:
        value = sum(numbers) / len(numbers) / (100 if is_percent or max(numbers) > 1 else 1)
    return (round(value, 9), is_percent or is_ratio or 0 < max(numbers) < 1) if 0 <= value <= 1 else None


def chance_text(chance: float) -> str:
    return f"{chance:.9f}".rstrip("0").rstrip(".")


def percent(chance: float) -> str:
    """For a person. It never rounds a doubt away."""
    return f"{100 * chance:.0f}%" if 0.01 <= chance <= 0.99 else f"{100 * chance:.6g}%"


def read_outcome(text: str) -> str | None:
    """ "1" if it happened, and "0" if not."""
    return next((value for value, words in HAPPENED.items() if text.strip().casefold() in words), None)
