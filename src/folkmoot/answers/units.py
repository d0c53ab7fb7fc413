"""Where a number is more than its value: a measure has a unit, and a code has its own spelling."""

import re

from folkmoot.answers.markup import plain

_SPELLINGS = (
    *("mm millimeter millimetre", "cm centimeter centimetre", "m meter metre", "km kilometer kilometre"),
    *("inch inche", "ft foot feet", "yd yard", "mi mile", "mph", "km/h kph", "m/s"),
    *("mg milligram", "g gram", "kg kilogram kilo", "oz ounce", "lb pound", "ton tonne"),
    *("ml milliliter millilitre", "l liter litre", "cup", "gallon", "tsp teaspoon", "tbsp tablespoon"),
    *("sec second", "min minute", "h hr hour", "day", "week", "month", "yr year", "century centurie"),
    *("°c celsius", "°f fahrenheit", "kelvin", "kb kilobyte", "mb megabyte", "gb gigabyte", "tb terabyte"),
)
UNITS = {spelling: same.split()[0] for same in _SPELLINGS for spelling in same.split()}
WORD = re.compile(r"[a-z°/]+")
ZERO_LED = re.compile(r"0\d+")
ZERO_ENDED = re.compile(r"\d+\.\d*0")
VERSIONS = re.compile(r"\b(?:version|release|edition|section|chapter|clause)", re.I)


def unit_of(quantity: str) -> str | None:
    """The unit of measure, under one spelling. Things counted, as in "3 pears", have none."""
    found = (UNITS.get(word) or UNITS.get(word.removesuffix("s")) for word in WORD.findall(plain(quantity).lower()))
    return " ".join(filter(None, found)) or None


def is_code(text: str, question: str) -> bool:
    """Whether the digits name something, as 02108 and version 3.10 do, so that their zeros matter."""
    return bool(ZERO_LED.fullmatch(text) or (ZERO_ENDED.fullmatch(text) and VERSIONS.search(question[-2000:])))
