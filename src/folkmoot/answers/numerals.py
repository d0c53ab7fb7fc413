"""Turn the many spellings of a number into one plain decimal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Context, Decimal, DecimalException, Inexact

SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
COUNTS = {word: at for at, word in enumerate(SMALL)} | {word: 20 + 10 * at for at, word in enumerate(TENS)}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
GLYPHS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅛": "1/8"}
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

# Far beyond any honest answer, and small enough that writing the number out is instant.
MOST_DIGITS = 400
RECURRING_DIGITS = 10

COUNT, SCALE = "|".join(COUNTS), "|".join(SCALES)
DECIMAL = r"(?:[0-9]{1,3}(?>(?:,[0-9]{3})+)(?![0-9])|[0-9]++)(?:\.[0-9]++)?|\.[0-9]++"
NUMERAL = re.compile(
    rf"""
    (?<![\w.]) (?P<sign> (?<![)}}])- | \+ | minus[ ] | negative[ ] )? [€£¥₹]?
    (?:
        (?: (?P<whole>[0-9]++)[ ] (?=[0-9]++/[0-9]) )?
        (?: (?P<spaced>[0-9]{{1,3}}(?>(?:[ ][0-9]{{3}})+)(?:\.[0-9]++)?) (?![0-9])
          | (?P<comma>[0-9]++,[0-9]{{1,2}}) (?![0-9]|,[0-9])
          | (?P<digits>{DECIMAL}) )
        (?: [ ]?/[ ]? (?P<divisor>-?(?:{DECIMAL}))
          | (?: e | [ ]?(?:[x×*·]|\\times|\\cdot)[ ]?10\^ ) [{{(]? (?P<exponent>[-+]?[0-9]++) [}})]? )?
        (?: [ ](?P<scale>{SCALE}) \b | (?P<thousands>(?-i:k))\b )?
      | (?P<spelt> (?:{COUNT}|a(?=[ ](?:{SCALE}|half)))\b
            (?: (?:[ -]|(?<=[dn])[ ]and[ ]) (?:{COUNT}|{SCALE})\b ){{0,20}} )
        (?: [ -] (?P<part>{"|".join(PARTS)})s?\b | (?P<and_half>[ ]and[ ]a[ ]half) )?
    )
    """,
    re.I | re.X,
)
LATEX_FRACTION = re.compile(r"\\[dtc]?frac ?(?:\{(-?[\d.,]+)\}|(\d)) ?(?:\{(-?[\d.,]+)\}|(\d))")
GLYPH = re.compile("|".join(GLYPHS))
POWER = re.compile(r"(?<=\d)[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+")
POWER_OF_TEN = re.compile(r"(?<![\w.×*·])(?<![x×*·] )(?<!times )(?<!cdot )10\^(?=[{(]?-?\d)")
CURRENCY_NAME = re.compile(r"\b(?:Rs\.?|USD|EUR|GBP|US) ?(?=\d)")
HALF_OF_SCALE = re.compile(rf"\bhalf an? (?={SCALE})", re.I)
DOZENS = re.compile(r"(?<![\d.,])(\d{1,6}) dozen\b")
DEGREES = re.compile(r"\^\{?\\circ\}?")
UNIT_POWER = re.compile(r"(?<=m)\^\{?[23]\}?|(?<=ft|in|/s)\^\{?[23]\}?")


@dataclass(frozen=True)
class Numeral:
    """A number in a text. Its `value` is None when it has none, as with 1/0."""

    value: str | None
    start: int
    end: int
    spelt: bool


def respelt(text: str) -> str:
    """The text with fractions, powers and degrees written in the one way that `numerals` reads."""

    def fraction(found: re.Match[str], written: str) -> str:
        return f" {written}" if found.string[found.start() - 1 : found.start()].isdigit() else written

    text = LATEX_FRACTION.sub(lambda found: fraction(found, "/".join(filter(None, found.groups()))), text)
    text = GLYPH.sub(lambda found: fraction(found, GLYPHS[found[0]]), text)
    text = POWER.sub(lambda found: "^" + found[0].translate(SUPERSCRIPTS), text)
    text = HALF_OF_SCALE.sub("0.5 ", DOZENS.sub(lambda found: str(12 * int(found[1])), text))
    text = CURRENCY_NAME.sub("", POWER_OF_TEN.sub("1×10^", text))
    return UNIT_POWER.sub("", DEGREES.sub("°", text))


def numerals(text: str) -> Iterator[Numeral]:
    """Every number in the text, in digits or in words."""
    for found in NUMERAL.finditer(text):
        yield Numeral(_value(found), found.start(), found.end(), bool(found["spelt"]))


def decimal(text: str) -> str | None:
    """The plain decimal for a text that is one number and nothing else."""
    found = NUMERAL.fullmatch(respelt(text).strip())
    return _value(found) if found else None


def _value(found: re.Match[str]) -> str | None:
    exact = Context(prec=MOST_DIGITS, Emax=MOST_DIGITS, Emin=-MOST_DIGITS)
    try:
        number = _magnitude(found, exact)
    except (DecimalException, KeyError):  # KeyError: case-blind matching admits a long s.
        return None
    if exact.flags[Inexact]:
        if not (found["divisor"] or found["part"]):
            return None
        number = Context(prec=RECURRING_DIGITS + max(0, number.adjusted() + 1)).plus(number)
    if found["sign"] and found["sign"] != "+":
        number = number.copy_negate()
    return f"{exact.normalize(number):f}" if number else "0"


def _magnitude(found: re.Match[str], exact: Context) -> Decimal:
    if found["spelt"]:
        number = exact.add(_spelt(found["spelt"]), Decimal("0.5" if found["and_half"] else 0))
        return exact.divide(number, PARTS[found["part"].lower()] if found["part"] else 1)
    digits = (found["comma"] or "").replace(",", ".") or found["spaced"] or found["digits"]
    number = exact.create_decimal(f"{digits.replace(',', '').replace(' ', '')}e{found['exponent'] or 0}")
    number = exact.divide(number, Decimal((found["divisor"] or "1").replace(",", "")))
    scale = SCALES[found["scale"].lower()] if found["scale"] else 1000 if found["thousands"] else 1
    return exact.multiply(exact.add(number, Decimal(found["whole"] or 0)), scale)


def _spelt(text: str) -> int:
    total = current = 0
    for word in text.lower().replace("-", " ").split():
        if word == "hundred":
            current = (current or 1) * 100
        elif word in SCALES:
            total, current = total + (current or 1) * SCALES[word], 0
        elif word != "and":
            current += 1 if word == "a" else COUNTS[word]
    return total + current
