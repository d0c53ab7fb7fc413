"""The template that makes a question from a row's cells."""

import re
from collections.abc import Mapping
from functools import lru_cache

# Braces round JSON are the template's own text, and a cell's text is never read as a template.
PLACEHOLDER = re.compile(r'\{\{|\}\}|\{([^{}"\n]+)\}')


def columns_in(template: str) -> list[str]:
    """The names in its braces, each once."""
    return list(dict.fromkeys(filter(None, PLACEHOLDER.findall(template))))


def filled(template: str, cells: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: cells[found[1]] if found[1] else found[0][0], template)


@lru_cache(maxsize=16)
def wording(template: str) -> tuple[str, ...]:
    """Its own text, before, between and after the cells. Having no template is the same as having "{question}"."""
    return tuple(
        filled(template or "{question}", dict.fromkeys(columns_in(template or "{question}"), "\0")).split("\0")
    )


def cells_in(text: str, template: str) -> list[str] | None:
    """What was put into the template to make the text, or `None` if the text does not follow it."""
    if template and not columns_in(template):
        return [] if text == filled(template, {}) else None
    first, *between, last = wording(template)
    if not (text.startswith(first) and text[len(first) :].endswith(last)):
        return None
    rest, cells = text[len(first) : len(text) - len(last)], []
    for words in filter(None, between):
        cell, found, rest = rest.partition(words)
        if not found:
            return None
        cells.append(cell)
    return [*cells, rest]
