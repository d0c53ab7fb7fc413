"""Answers that a table gives: the right one, or one that a model gave earlier."""

import re
from collections.abc import Sequence

from folkmoot.answers.chances import read_chance
from folkmoot.answers.choices import exact_choice
from folkmoot.answers.form import Form, label
from folkmoot.answers.numerals import decimal
from folkmoot.answers.quantities import read_quantity
from folkmoot.answers.reading import read

LETTER = re.compile(r"\(?([A-Za-z]{1,3})[.)]?")
WHOLE_REPLY = re.compile(r"\n|\banswer(?:\W{0,3}:| is\b)|\\boxed", re.I)


def read_given(text: str | None, form: Form) -> str | None:
    """The answer as it is counted. It is taken as it stands, unless it is plainly a whole reply."""
    text = (text or "").strip()
    if not text:
        return None
    if form.kind == "choice":
        letter, own = by_letter(text, form.choices), by_text(text, form.choices)
        return (own or letter if all_letters(form.choices) else letter or own) or read(text, form)
    if form.kind == "code":
        return read(text, form) or text
    if form.kind == "json" or WHOLE_REPLY.search(text):
        return read(text, form)
    if form.kind == "probability":
        return read_chance(text)
    return (decimal(text) or read_quantity(text) or text) if form.kind == "number" else text


def by_letter(text: str, choices: Sequence[str]) -> str | None:
    letter = LETTER.fullmatch(text)
    return next((c for at, c in enumerate(choices) if label(at) == letter[1].upper()), None) if letter else None


def by_text(text: str, choices: Sequence[str]) -> str | None:
    if text in choices:
        return text
    if LETTER.fullmatch(text):  # the common case, and much quicker
        return next((choice for choice in choices if choice.casefold() == text.casefold()), None)
    same_number = [choice for choice in choices if decimal(choice) == decimal(text) is not None]
    return exact_choice(text, choices) or (same_number[0] if len(same_number) == 1 else None)


def all_letters(choices: Sequence[str]) -> bool:
    """Whether the choices are themselves letters, such as grades or blood groups. A letter then means itself."""
    return all(len(choice) <= 2 and choice[0].isalpha() and choice == choice.upper() for choice in choices)
