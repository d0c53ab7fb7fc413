"""The library's validators, with each keyword that could run for ever replaced by one that cannot."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any

from jsonschema import ValidationError, validators

from folkmoot.schemas.patterns import matches
from folkmoot.schemas.time_limit import seconds_left

Schema = dict[str, Any]
Errors = Iterator[ValidationError]
Lookup = Callable[[str], object]


def time_limited(dialect: Any, lookup: Lookup | None = None) -> Any:
    """A validator class like `dialect`, for use within `TimeLimit.checking`.

    A schema that has "patternProperties" needs `lookup`, which gives the part of it that a reference names.
    """
    stock = dialect.VALIDATORS
    own: dict[str, Callable[..., Errors]] = {
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": partial(_additional_properties, stock["additionalProperties"]),
        "uniqueItems": _unique_items,
    }
    if lookup and "unevaluatedProperties" in stock:
        own["unevaluatedProperties"] = partial(_unevaluated_properties, stock["additionalProperties"], lookup)
    limited = validators.extend(dialect, own)
    evolve = limited.evolve

    def enter_subschema(validator: Any, **changes: Any) -> Any:
        seconds_left()
        schema = changes.get("schema", validator.schema)
        if isinstance(schema, dict) and "$schema" in schema:  # on which the library would go back to its own class
            changes["schema"] = {key: value for key, value in schema.items() if key != "$schema"}
        return evolve(validator, **changes)

    limited.evolve = enter_subschema
    return limited


def _pattern(validator: Any, pattern: str, value: object, schema: Schema) -> Errors:
    if isinstance(value, str) and not matches(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _pattern_properties(validator: Any, patterns: Schema, value: object, schema: Schema) -> Errors:
    for pattern, subschema in patterns.items():
        for name, inner in value.items() if isinstance(value, dict) else ():
            if matches(pattern, name):
                yield from validator.descend(inner, subschema, path=name, schema_path=pattern)


def _declared(value: Schema, schema: Schema) -> set[str]:
    """The value's names that "properties" or "patternProperties" speak of."""
    named, patterns = schema.get("properties", {}), schema.get("patternProperties", {})
    return {name for name in value if name in named or any(matches(pattern, name) for pattern in patterns)}


def _additional_properties(
    stock: Callable[..., Errors], validator: Any, rest: object, value: object, schema: Schema
) -> Errors:
    if isinstance(value, dict):
        yield from stock(validator, rest, value, {"properties": _declared(value, schema)})


def _unevaluated_properties(
    additional: Callable[..., Errors], lookup: Lookup, validator: Any, rest: object, value: object, schema: Schema
) -> Errors:
    if not isinstance(value, dict):
        return

    def holds(part: object) -> bool:
        return next(validator.descend(value, part), None) is None

    def evaluated(part: object) -> set[str]:
        seconds_left()
        if not isinstance(part, dict):
            return set()
        if "additionalProperties" in part or (part is not schema and "unevaluatedProperties" in part):
            return set(value)
        applied = [lookup(part[key]) for key in ("$ref", "$dynamicRef", "$recursiveRef") if key in part]
        applied += [each for name, each in part.get("dependentSchemas", {}).items() if name in value]
        applied += [each for key in ("allOf", "anyOf", "oneOf") for each in part.get(key, ()) if holds(each)]
        if "if" in part:
            applied += [part["if"], part.get("then")] if holds(part["if"]) else [part.get("else")]
        return _declared(value, part).union(*map(evaluated, applied))

    yield from additional(validator, rest, value, {"properties": evaluated(schema)})


def _unique_items(validator: Any, is_required: bool, value: object, schema: Schema) -> Errors:
    """By hashing, where the library compares every pair of objects."""
    if is_required and isinstance(value, list) and len(set(map(_hashable, value))) < len(value):
        yield ValidationError(f"{value!r} has non-unique elements")


def _hashable(value: Any) -> Hashable:
    """1 equals 1.0, but not true."""
    if isinstance(value, dict):
        return frozenset((name, _hashable(inner)) for name, inner in value.items())
    return ("list", *map(_hashable, value)) if isinstance(value, list) else (isinstance(value, bool), value)
