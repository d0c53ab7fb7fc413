"""The errors that a user can act on. Each message names what is wrong, where, and what to do."""

from collections.abc import Iterable
from difflib import get_close_matches


class FolkmootError(Exception):
    """Any error whose message is meant for the user."""


class InputError(FolkmootError, ValueError):
    """A question, team, file or setting cannot be used as it is."""


class StorageError(FolkmootError):
    """The journal or a file could not be written. What it already held is intact."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about a mistyped word: the nearest known one, or else all of them."""
    options = sorted(known)
    if near := get_close_matches(word.lower(), options, n=1):
        return f'did you mean "{near[0]}"?'
    return f"use one of: {', '.join(options)}"
