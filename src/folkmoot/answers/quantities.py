"""Pick out the one number that a claim puts forward."""

import re

from folkmoot.answers.clauses import main_clause
from folkmoot.answers.doubt import ALTERNATIVES
from folkmoot.answers.markup import BOLD, plain
from folkmoot.answers.numerals import Numeral, decimal, numerals, respelt

RESULT_SIGN = re.compile(r"(?<![<>!])=|≈|\\approx")
COPULA = re.compile(r"\b(?:is|are|was|were|be|equals?|gives(?: us)?|get|total of|comes to)\b|:(?= )", re.I)
WHICH_IS = re.compile(r", which (?:is|equals|gives(?: us)?|comes to) ")
RULED_OUT = re.compile(r"(?:\bnot|n't|\bbetween|\b(?:more|less|fewer|greater) than|[<>≤≥]) ?$", re.I)
CIRCUMSTANCE = re.compile(
    r"\b(?:after|in|for|per|over|on|of|from|at|with|all|each|every|the|these|those|by|step|among) $", re.I
)
OPERATOR_BEFORE = re.compile(r"(?:[-+*/×÷^_{√]|\\[a-z]++|sqrt\(?|\d:|\d to|\d,|\d x) ?$")
OPERATOR_AFTER = re.compile(
    r" ?(?:[+*×÷^√π}]|[-/] ?[\d(\\]|\\[a-z]|(?:pi|sqrt)\b|(?:to|x) \d)"
    r"|[:.]\d|\.\\[a-z]|, ?\d|[xyzi]{1,3}\b|(?:st|nd|rd|th) of"
)
DETERMINER = re.compile(r"\b(?:no|which|any|this|that|(?:an?|the)(?: (?!is\b)\w+)?) $", re.I)
SECOND_UNIT = re.compile(r" ?[a-z]*+,? (?:and )?")
HEDGE = re.compile(r"^(?:about|approximately|approx\.|around|roughly|exactly|nearly|[~≈]) ?", re.I)
UNIT = re.compile(
    r" ?(?:%|°[CF]?|[€£¥]|(?![AP]M|BC|AD)[A-Z]{1,3}|[kMG]?(?:Hz|Pa|Wh|[WJB])"
    r"|(?!(?:st|nd|rd|th|s|[ap]m)\b)[a-zµ/²³]++)?"
    r"(?: (?!and|or)(?:[a-z/²³]++|Celsius|Fahrenheit|Kelvin|Dollars|Euros)){0,3}"
)


def read_number(claim: str, question: str = "") -> str | None:
    """The number that the claim gives as its result, or None if it gives none or several."""
    text = respelt(_numeric_clause(plain(claim)))
    result = RESULT_SIGN.split(text)[-1]
    if ALTERNATIVES.search(result):
        either = {read_number(side) for side in ALTERNATIVES.split(result) if side.strip()}
        if len(either - {None}) > 1:
            return None
    found = _standing(result)
    if len(found) > 1 and len(bold := BOLD.findall(claim)) == 1 and (stressed := read_quantity(bold[0])):
        return stressed
    if len(found) > 1:
        found = _likeliest(found, result, question)
    values = {each.value for each in found}
    return values.pop() if len(values) == 1 else None


def read_quantity(phrase: str) -> str | None:
    """The number, if the phrase is only a number and perhaps its unit."""
    text = HEDGE.sub("", respelt(plain(phrase))).rstrip(".")
    first = next(numerals(text), None)
    if not first or first.start or OPERATOR_AFTER.match(text, first.end):
        return None
    return decimal(text[: first.end]) if UNIT.fullmatch(text, first.end) else None


def _numeric_clause(claim: str) -> str:
    """The main clause, with "which is ..." kept when it is there that the result comes."""
    clause = main_clause(claim)
    whole = main_clause(WHICH_IS.sub(" is ", claim))
    settled = read_quantity(COPULA.split(RESULT_SIGN.split(clause)[-1])[-1].strip())
    return whole if not settled or (RESULT_SIGN.search(whole, len(clause)) and COPULA.search(clause)) else clause


def _standing(text: str) -> list[Numeral]:
    """The numbers that are neither denied nor part of an expression, a range or a list."""
    every = list(numerals(text))
    return [
        each
        for each in [each for each in every if not each.spelt] or every
        if not OPERATOR_AFTER.match(text, each.end)
        and not (each.spelt and _is_pronoun(text, each))
        and not OPERATOR_BEFORE.search(before := text[: each.start].removeprefix("- ")[-20:])
        and not RULED_OUT.search(before)
        and not ("between" in text[: each.start] and before.endswith(" and ") and len(every) == 2)
    ]


def _is_pronoun(text: str, numeral: Numeral) -> bool:
    """Whether it is the "one" of "no one", "a hard one" or "one of them"."""
    before, after = text[: numeral.start], text[numeral.end :]
    return numeral.value == "1" and bool(DETERMINER.search(before[-30:]) or after.startswith(" of "))


def _likeliest(found: list[Numeral], text: str, question: str) -> list[Numeral]:
    # "3 hours 20 minutes" and "4 and 9" are not one number, and neither half may stand for the whole.
    if len(found) == 2 and SECOND_UNIT.fullmatch(text, found[0].end, found[1].start) and not found[0].start:
        return found
    verbs = [verb.end() for verb in COPULA.finditer(text, 0, found[-1].start)]
    given = {each.value for each in numerals(question[:5000])}
    for narrowed in (
        [each for each in found if verbs and each.start >= verbs[-1]],
        [each for each in found if each.value not in given],
        [each for each in found if not CIRCUMSTANCE.search(text[: each.start][-10:])],
    ):
        found = [each for each in found if each in narrowed] or found
    return found[:1] if not text[: found[0].start].strip() else found
