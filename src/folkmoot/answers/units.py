"""Where a number is more than its digits: it has a scale, a unit or a currency, or is a code with its own spelling."""

import re

_UNITS = (
    *("mm millimeter millimetre", "cm centimeter centimetre", "m meter metre", "km kilometer kilometre"),
    *("in inch inche", "ft foot feet", "yd yard", "mi mile", "mph", "km/h kph", "m/s", "° degree", "% percent"),
    *("mg milligram", "g gram", "kg kilogram kilo", "oz ounce", "lb pound", "ton tonne", "unit", "cent"),
    *("ml mL milliliter millilitre", "l L liter litre", "cup", "gallon", "tsp teaspoon", "tbsp tablespoon"),
    *("s sec second", "min minute", "h hr hour", "day", "week", "month", "yr year", "century centurie"),
    *("°C celsius", "°F fahrenheit", "kelvin", "kB KB kilobyte", "MB megabyte", "GB gigabyte", "TB terabyte"),
    *("$ USD US$ dollar", "€ EUR euro", "£ GBP", "¥", "₹ INR Rs Rs. rupee", "CHF", "JPY 円", "CNY 元", "个 個"),
    *("J joule", "W watt", "N newton", "V volt", "Hz", "Pa", "kW", "kWh", "MW", "mol"),
)
UNITS = {spelling: same.split()[0] for same in _UNITS for spelling in same.split()}
CURRENCY = r"US\$|[$€£¥₹]|(?:USD|EUR|GBP|INR|CHF|JPY|CNY)(?![a-z])|Rs\.?"
MEASURES = {unit for unit in UNITS.values() if not re.fullmatch(f"{CURRENCY}|%|unit|个", unit)}
_SCALES = {
    12: "dozen",
    10**2: "hundred",
    10**3: "thousand tausend тыс тысяч",
    10**4: "万 萬",
    10**5: "lakh",
    10**6: "million mn mln mio millionen millón millones milhão milhões milione milioni miljoen млн",
    10**7: "crore",
    10**8: "亿 億",
    10**9: "billion bn mrd milliard milliarde milliarden miliardi miljard млрд",
    10**12: "trillion tn",
}
SCALES = {word: factor for factor, words in _SCALES.items() for word in words.split()}
# Only money is sure to be scaled by a letter: 5m may be metres, and 0.5M a concentration.
MONEY_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "t": 10**12}
# Words that may be a scale in some language, or may give a number its sign.
CHANGES_VALUE = re.compile(
    r"\b(?:mil(?!es?\b)|bil[lihj]|lakh|crore|thou|tri[lh]|tu[sh]|тыс|мил|мл|loss|deficit|debt|below|BC)", re.I
)
ZERO_LED = re.compile(r"0\d+")
ZERO_ENDED = re.compile(r"\d+\.\d*[1-9]0+")
AMOUNTS = re.compile(r"how m|price|cost|total|amount|[$€£%]|^$", re.I)


def unit_named(word: str) -> str | None:
    """The unit under one spelling. Case tells symbols apart, as mW from MW, but not words."""
    long = word.lower() if len(word) > 3 else word
    return UNITS.get(word) or UNITS.get(long) or (UNITS.get(long.removesuffix("s")) if len(word) > 2 else None)


def is_code(text: str, question: str) -> bool:
    """Whether the digits may name something, as 02108 and version 3.10 do, so that their zeros matter."""
    return bool(ZERO_LED.fullmatch(text) or (ZERO_ENDED.fullmatch(text) and not AMOUNTS.search(question[-2000:])))
