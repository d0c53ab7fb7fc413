"""Decide which answers are the same answer."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from folkmoot.answers.clauses import OPENER
from folkmoot.answers.code import bare
from folkmoot.answers.expressions import spelling
from folkmoot.answers.form import Form
from folkmoot.answers.markup import plain, unstyled, words
from folkmoot.answers.numerals import decimal
from folkmoot.answers.phrases import YES_OR_NO
from folkmoot.answers.quantities import read_quantity
from folkmoot.answers.statements import LONGEST_VALUE
from folkmoot.answers.units import is_code, unit_of

QUALIFIED = re.compile(r"([^,()]++)(?:, |(?<= )\()([^,()]++)\)?\.?")
LIST_WORD = re.compile(r"\b(?:and|or|not)\b", re.I)
INITIALS = re.compile(r"(?<=\b\w)\.(?=\w\b)(?!\d)")

Key = tuple[str, ...]


def group(answers: Sequence[str], form: Form) -> dict[str, str]:
    """Each answer's representative: the shortest in its group, whatever the order given."""
    keys = {answer: _key(answer, form) for answer in sorted(set(answers))}
    if form.kind in {"text", "auto"}:
        keys = _joined_to_bare_names(keys)
    members = defaultdict(list)
    for answer, key in keys.items():
        members[key].append(answer)
    chosen = {key: min(same, key=lambda each: (len(each), each.isupper(), each)) for key, same in members.items()}
    return {answer: chosen[key] for answer, key in keys.items()}


def _key(answer: str, form: Form) -> Key:
    if form.kind == "json":
        with suppress(ValueError, RecursionError):
            return (json.dumps(json.loads(answer), sort_keys=True).casefold(),)
    if form.kind == "code":
        return (bare(answer),)
    if form.kind == "choice" or len(answer) > LONGEST_VALUE:
        return (answer,)
    if form.kind == "math":
        return (spelling(answer),)
    text = OPENER.sub("", unstyled(answer))
    if is_code(text, form.question):
        return (text,)
    if number := decimal(plain(text)):
        return (number,)
    if (unit := unit_of(text)) and (amount := read_quantity(text)):
        return (amount, unit)
    if form.kind != "open" and (said := YES_OR_NO.match(text)):
        return (said[1].lower(),)
    return words(INITIALS.sub("", text)) or (answer,)


def _joined_to_bare_names(keys: dict[str, Key]) -> dict[str, Key]:
    """Count "Paris, France" with "Paris", unless someone else has said "Paris, Texas"; likewise "5 km" with "5"."""
    fuller = defaultdict(set)
    for answer, key in keys.items():
        parts = QUALIFIED.fullmatch(OPENER.sub("", unstyled(answer[:LONGEST_VALUE])))
        # "red, blue" and "2, 3" are lists; a qualifier after a comma is a proper name.
        if parts and not LIST_WORD.search(parts[2]) and (parts[2][0].isupper() or "(" in answer):
            fuller[words(INITIALS.sub("", parts[1]))].add(key)
        elif len(key) == 2 and unit_of(answer) and read_quantity(answer):
            fuller[key[:1]].add(key)
    said = set(keys.values())
    joined = {min(full): bare for bare, full in sorted(fuller.items()) if len(full) == 1 and bare in said}
    return {answer: joined.get(key, key) for answer, key in keys.items()}
