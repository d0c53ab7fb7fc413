"""Clean a mathematical answer, and spell it so that trivial variants compare equal."""

import re

from folkmoot.answers.clauses import CONCLUSION, OPENER, TRAILING_REASON, first_sentence
from folkmoot.answers.markup import plain
from folkmoot.answers.numerals import decimal
from folkmoot.answers.quantities import read_number, read_quantity

SUBJECT = re.compile(r"^.*\b(?:is|are|equals|get|be)\b:? (?:equal to )?", re.I)
ASSIGNMENT = re.compile(r"^[a-zA-Z] ?= ?(?=[^=]*$)")
FUNCTION_OF = re.compile(r"^y ?=.*x")
PROSE_WORD = re.compile(r"(?<![\\\w{])(?!(?:sqrt|sinh|cosh|tanh|arc\w+|infinity|theta|alpha|beta)\b)[a-zA-Z]{4,}\b")
UNIT_WORD = re.compile(r"(?:\d|\}) ?(?:(?!pi\b)[a-z]{2,}(?: [a-z]+)*|%|°|\^\{?\\circ\}?)$")
FRACTION_STYLE = re.compile(r"\\[dtc]frac")
SINGLE_BRACED = re.compile(r"([\^_])\{(\w)\}")
ROOT = re.compile(r"(?:\\?sqrt|√) ?(?:\((\w+)\)|\{(\w+)\}|(\d+))")
SYMBOLS = {"**": "^", "\\cdot": "*", "\\times": "*", "×": "*", "·": "*", "\\pi": "pi", "π": "pi"}
MOST_PROSE_WORDS = 2


def read_expression(claim: str) -> str | None:
    """The expression that the claim gives; a plain number as a plain decimal."""
    sentence = OPENER.sub("", CONCLUSION.sub("", first_sentence(plain(claim))))
    text = SUBJECT.sub("", TRAILING_REASON.split(sentence, maxsplit=1)[0]).strip().rstrip(".,")
    if not FUNCTION_OF.match(text):
        text = ASSIGNMENT.sub("", text)
    if " or " in text and "=" not in text:
        return None
    if number := decimal(text) or (read_quantity(text) if UNIT_WORD.search(text) else None):
        return number
    left, _, right = text.rpartition("=")
    if left and not re.search(r"(?<![\\a-z])[a-z]", left):
        return read_expression(right)
    if len(PROSE_WORD.findall(text)) > MOST_PROSE_WORDS:
        return read_number(claim)
    return FRACTION_STYLE.sub(r"\\frac", text) if any(each.isalnum() or each == "∞" for each in text) else None


def spelling(expression: str) -> str:
    """One spelling for expressions that differ only in layout."""
    text = SINGLE_BRACED.sub(r"\1\2", FRACTION_STYLE.sub(r"\\frac", plain(expression)))
    if number := decimal(text):
        return number
    for symbol, usual in SYMBOLS.items():
        text = text.replace(symbol, usual)
    return ROOT.sub(lambda root: f"sqrt({root[1] or root[2] or root[3]})", text).replace(" ", "")
