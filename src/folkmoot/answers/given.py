"""Answers that a table gives: the right one, or one that a model gave earlier."""

import re
from collections.abc import Sequence

from folkmoot.answers.chances import read_chance
from folkmoot.answers.choices import named_choice, paired_choice
from folkmoot.answers.form import Form, label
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
        return _choice(text, form)
    if form.kind == "code":
        return read(text, form) or text
    if form.kind == "json" or WHOLE_REPLY.search(text):
        return read(text, form)
    if form.kind == "probability":
        return read_chance(text)
    return (read_quantity(text) or text) if form.kind == "number" else text


def _choice(text: str, form: Form) -> str | None:
    """Whoever recorded it may have shown letters where we would not. One means its position, if it names nothing."""
    letter, own = by_letter(text, form.choices), _spelt(text, form.choices)
    if form.is_lettered:
        return letter or own or read(text, form)
    paired = letter and paired_choice(text.strip("()."), form.choices)
    if named := own or (paired if paired and paired in form.question else letter):
        return named
    if choice := read(text, form):
        return choice
    said = read(text, Form("choice", tuple(map(label, range(min(26, len(form.choices))))), form.question))
    return said and _choice(said, form)


def by_letter(text: str, choices: Sequence[str]) -> str | None:
    letter = LETTER.fullmatch(text)
    return next((c for at, c in enumerate(choices) if label(at) == letter[1].upper()), None) if letter else None


def by_text(text: str, choices: Sequence[str]) -> str | None:
    """The choice with this name, which may be cut to its letter: "B", among "Response A" and "Response B"."""
    return _spelt(text, choices) or (paired_choice(text, choices) if len(text) == 1 else None)


def _spelt(text: str, choices: Sequence[str]) -> str | None:
    if LETTER.fullmatch(text) and text not in choices:  # the common case, and much quicker
        return next((choice for choice in choices if choice.casefold() == text.casefold()), None)
    return named_choice(text, choices)
