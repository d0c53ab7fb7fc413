"""The errors that a user can act on. Each message names what is wrong, where, and what to do."""

from collections.abc import Iterable
from contextvars import ContextVar
from difflib import get_close_matches

IS_SERVING = ContextVar("is_serving", default=False)  # the work was asked of the server, where there are no flags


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


def by_front(*, command: str, page: str) -> str:
    """Advice in the terms of whoever will read it: the command's flags, or the web app's fields."""
    return page if IS_SERVING.get() else command


def other_column(flag: str, field: str) -> str:
    """How to name another column."""
    return by_front(command=f"{flag} names another", page=f'choose another under "{field}"')


def other_answers() -> str:
    return other_column("--answer-column", "Right answers")
