"""A probability, however it is written, and whether a thing came to pass."""

import re

NUMBER = r"(?<![\w.,/-])(?:\d{1,9}(?:[.,]\d{1,30})?(?:e-\d{1,2})?|\.\d{1,30})"
PERCENT = r"[ ]?(?:\\?%|per[ ]?cent)"
SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
STATED = re.compile(
    rf"""
      (?P<low>{NUMBER}) (?:{PERCENT})? [ ]?(?:-|–|to|and)[ ]? (?P<high>\d{{1,3}}(?:\.\d{{1,12}})?){PERCENT}
    | (?P<least>0?\.\d{{1,12}}) [ ]?(?:-|–|to|and)[ ]? (?P<most>0?\.\d{{1,12}})
    | (?<![\w.,/-]) (?P<part>\d{{1,9}}) (?P<over>[ ]?/[ ]? | [ ](?:in|out[ ]of)[ ])
      (?P<whole>\d{{1,3}}(?:,\d{{3}}){{1,4}}|\d{{1,12}}|a|one) (?:[ ](?P<scale>{"|".join(SCALES)}))? (?![\w/]|[.,]\d)
    | (?P<one>{NUMBER}) (?P<percent>{PERCENT})? (?![\w/]|[.,-]\d)
    """,
    re.I | re.X,
)
BARE = re.compile(rf"\W*(?:(?:about|around|roughly) )?({NUMBER})(?: ?(?:-|–|to) ?(\d{{1,3}}))?\W*", re.I)
# The figure in such a claim may be the chance of the opposite, or how sure its writer is.
ASKEW = re.compile(r"\b(?:no|not|never|against|confiden\w+|sure|certain\w*)\b|n't\b", re.I)
HAPPENED = {"1": ("1", "1.0", "yes", "y", "true"), "0": ("0", "0.0", "no", "n", "false")}
LONGEST = 500  # characters


def read_chance(claim: str, *, stated: bool = True) -> str | None:
    """As a plain decimal. A bare number over 1 is a percentage, but only where it is all that is `stated`."""
    if ASKEW.search(claim := claim[:LONGEST]):
        return None
    values = {round(value, 9) for value in map(_value, STATED.finditer(claim)) if value is not None and value <= 1}
    if not values and stated and (bare := BARE.fullmatch(claim)):
        ends = [_number(each) for each in bare.groups() if each]
        if ends == sorted(ends) and ends[-1] <= 100:
            values = {sum(ends) / len(ends) / (100 if ends[-1] > 1 else 1)}
    return chance_text(values.pop()) if len(values) == 1 else None


def _value(found: re.Match[str]) -> float | None:
    """`None` for a number that is not plainly a probability."""
    if found["low"] or found["least"]:
        low, high = _number(found["low"] or found["least"]), _number(found["high"] or found["most"])
        is_range = low < high and (" and " not in found[0] or found.string[: found.start()].endswith("etween "))
        return (low + high) / (200 if found["low"] else 2) if is_range else None
    if found["one"]:
        value = _number(found["one"])
        return value / 100 if found["percent"] else value if 0 < value < 1 else None
    part, whole = int(found["part"]), found["whole"].replace(",", "")
    if not (whole.isdigit() or found["scale"]) or (part != 1 and re.fullmatch(r"(?:19|20)\d\d", found["whole"])):
        return None
    size = (int(whole) if whole.isdigit() else 1) * SCALES.get((found["scale"] or "").lower(), 1)
    is_split = "/" in found["over"] and part + size == 100  # as in 50/50
    return part / (100 if is_split else size) if size else None


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def chance_text(chance: float) -> str:
    return f"{chance:.9f}".rstrip("0").rstrip(".")


def percent(chance: float) -> str:
    """For a person. It never rounds a doubt away."""
    return f"{100 * chance:.0f}%" if 0.01 <= chance <= 0.99 else f"{100 * chance:.6g}%"


def read_outcome(text: str) -> str | None:
    """ "1" if it happened, and "0" if not."""
    return next((value for value, words in HAPPENED.items() if text.strip().casefold() in words), None)
