"""Voting on JSON values field by field."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

Scored = Sequence[tuple[object, float]]
_ABSENT = object()


@dataclass(frozen=True)
class Merged:
    value: object
    ties: tuple[str, ...]  # the fields in which no value leads


def by_field(candidates: Scored, path: str = "") -> Merged:
    """Objects are voted on key by key, at any depth; anything else as a whole. Leaving a key out is a vote too."""
    shares: dict[object, float] = {}
    for value, score in candidates:
        shares[_key(value)] = shares.get(_key(value), 0.0) + score
    leaders = [key for key, share in shares.items() if share == max(shares.values())]
    ties = [path or "the whole"] if len(leaders) > 1 else []
    winners = [(value, score) for value, score in candidates if _key(value) == leaders[0]]
    objects = [(value, score) for value, score in winners if isinstance(value, dict)]
    if not objects:
        return Merged(winners[0][0], tuple(ties))
    merged = {}
    for name in dict.fromkeys(name for value, _ in objects for name in value):
        field = by_field([(value.get(name, _ABSENT), score) for value, score in objects], f"{path}.{name}".lstrip("."))
        ties += field.ties
        if field.value is not _ABSENT:
            merged[name] = field.value
    return Merged(merged, tuple(ties))


def least_support(merged: object, values: Sequence[object]) -> float:
    """The share of the values that agree with `merged`, in the field where that share is lowest."""
    shares = (sum(_key(_at(value, path)) == _key(leaf) for value in values) for path, leaf in _leaves(merged, ()))
    return min(shares) / len(values) if values else 0.0


def same_value(first: object, second: object) -> bool:
    return least_support(first, [second]) == least_support(second, [first]) == 1


def _leaves(value: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], object]]:
    if isinstance(value, dict) and value:
        for name, inner in value.items():
            yield from _leaves(inner, (*path, name))
    else:
        yield path, value


def _at(value: object, path: Sequence[str]) -> object:
    for name in path:
        value = value.get(name, _ABSENT) if isinstance(value, dict) else _ABSENT
    return value


def _key(value: object) -> object:
    """Equal for values that count as one: all objects, 1 and 1.0, and texts that differ in case or spacing."""
    if isinstance(value, dict):
        return dict
    if isinstance(value, bool | list):
        return type(value), json.dumps(value, sort_keys=True).casefold()
    return " ".join(value.casefold().split()) if isinstance(value, str) else value
