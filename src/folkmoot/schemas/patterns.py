"""Match a user's regular expression in linear time, or else under a time limit. `re` can do neither."""

import re
import warnings
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from pydantic_core import SchemaError, SchemaValidator, core_schema

from folkmoot.schemas.time_limit import seconds_left

LARGEST = 50_000  # parts, with each repeat that it requires written out, as `regex` does in memory
MOST_LINEAR_STEPS = 20_000_000  # parts times characters; the linear matcher cannot be interrupted
# What the linear matcher accepts with another meaning: word edges, set operations, possessives and verbose mode.
READ_OTHERWISE = re.compile(r"\\[<>]|&&|--|~~|\[[^\[\]]*+\[|[*+?}]\+|\(\?[a-wyz]*+x")


def is_pattern(text: object) -> bool:
    """For the format "regex", which says nothing of other types. Raises `ValueError` with the reason if it is none."""
    return not isinstance(text, str) or _size(text) >= 0


def matches(pattern: str, text: str) -> bool:
    """Whether the pattern is found anywhere in the text."""
    left = seconds_left()
    if _size(pattern) * len(text) <= MOST_LINEAR_STEPS and (linear := _linear(pattern)):
        return linear.isinstance_python(text.encode(errors="replace").decode())
    return _backtracking(pattern).search(text, timeout=left) is not None


@lru_cache(maxsize=256)
def _size(pattern: str) -> int:
    """Its parts, with every repeat written out as often as it may occur."""
    try:
        with warnings.catch_warnings(action="ignore"):  # that a set may mean something else in a later Python
            parsed = _parser.parse(pattern)
    except (re.error, OverflowError) as error:
        raise ValueError(str(error)) from None
    if _parts(parsed, optional_too=False) > LARGEST:
        raise ValueError(f"with its repeats written out, a pattern has up to {LARGEST:,} parts")
    return _parts(parsed, optional_too=True)


def _parts(node: object, *, optional_too: bool) -> int:
    match node:
        case (operation, (int(least), int(most), _parser.SubPattern() as inner)) if "REPEAT" in str(operation):
            times = most if optional_too and most != _parser.MAXREPEAT else least + (0 < least < most)
            return max(1, times) * max(1, _parts(inner, optional_too=optional_too))
        case tuple() | list() | _parser.SubPattern():
            return max(1, sum(_parts(each, optional_too=optional_too) for each in node))
    return 0


@lru_cache(maxsize=64)
def _linear(pattern: str) -> SchemaValidator | None:
    """`None` for what it cannot do, such as a lookahead or a backreference."""
    try:
        if not READ_OTHERWISE.search(pattern):
            return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))
    except SchemaError:
        pass
    return None


@lru_cache(maxsize=16)
def _backtracking(pattern: str) -> Any:
    import regex  # type: ignore[import-untyped]

    try:
        return regex.compile(pattern, regex.VERSION0, cache_pattern=False)
    except regex.error as error:
        raise ValueError(str(error)) from None
