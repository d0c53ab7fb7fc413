"""Recognising a question that a note was learned from, without keeping its words."""

import re
from functools import lru_cache

from folkmoot.memory.notes import id_from

MOST_WORDS = 200  # the last of a question, by which it is marked
FURTHEST = 2000  # words from the end of a question, within which another is looked for


def _words(question: str) -> list[str]:
    return re.findall(r"\w+|[-+*/^=<>]", question[-20 * FURTHEST :].casefold())[-FURTHEST:]


def mark_of(question: str) -> str:
    """By its words alone, so that other choices or files do not disguise it."""
    words = _words(question)[-MOST_WORDS:]
    return id_from(str(len(words)), *words)


def is_within(mark: str, question: str) -> bool:
    """Whether the marked question is this one, or a part of it, as when a template has added to it."""
    return mark in _stretches(question, int(mark.partition("-")[0]))


@lru_cache(maxsize=2000)
def _stretches(question: str, length: int) -> frozenset[str]:
    words = _words(question)
    return frozenset(id_from(str(length), *words[at : at + length]) for at in range(len(words) - length + 1))
