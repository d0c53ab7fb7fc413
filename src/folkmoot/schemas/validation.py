"""Check a JSON Schema, and check values against it."""

import json
import re
from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import lru_cache, partial
from typing import Any

from folkmoot.errors import InputError
from folkmoot.schemas.patterns import is_pattern
from folkmoot.schemas.time_limit import TimeLimit

DEEPEST = 30


def fault_of(value: object, schema: str) -> str:
    """One place where the value breaks the schema, in words; or nothing."""
    error = _first_error(value, schema) if _depth_within(value, DEEPEST) else None
    return f"At {error.json_path}: {error.message[:200]}." if error else ""


def fits(value: object, schema: str) -> bool:
    """Raises `InputError` if the schema cannot tell within its time limit."""
    return value is not None and _depth_within(value, DEEPEST) and _first_error(value, schema) is None


def check_schema(schema: str) -> None:
    _validator(schema)


def _first_error(value: object, schema: str) -> Any:
    validator, limit = _validator(schema)
    try:
        with limit.checking(len(json.dumps(value))):
            return next(validator.iter_errors(value), None)
    except InputError:
        raise
    except RecursionError:
        raise InputError("the schema refers to itself without end; remove the circular reference") from None
    except ValueError as error:  # a pattern in a place where the schema's own check does not look
        raise InputError(f"the schema is not valid: {error}") from None


@lru_cache(maxsize=16)
def _validator(schema: str) -> tuple[Any, TimeLimit]:
    import jsonschema
    import referencing
    import referencing.exceptions
    import referencing.jsonschema

    from folkmoot.schemas.keywords import time_limited

    try:
        parsed = json.loads(schema)
        if not isinstance(parsed, dict) or parsed.get("type", "object") not in ("object", "array"):
            raise InputError('the schema must be a JSON Schema whose "type" is "object" or "array"')
        kind = jsonschema.validators.validator_for(parsed, jsonschema.Draft202012Validator)
        with TimeLimit().checking(len(schema)):
            checker = time_limited(kind)(kind.META_SCHEMA, format_checker=_formats_of_schemas())
            for fault in checker.iter_errors(parsed):
                raise ValueError(fault.message + (f": {fault.cause}" if fault.cause else ""))
        if not parsed.keys() & {"type", "properties", "items", "$ref", "anyOf", "oneOf", "allOf"}:
            raise InputError('the schema has no "type" or "properties"; give a JSON Schema, not an example')
        # An empty registry: nothing is fetched.
        registry: referencing.Registry[Any] = referencing.Registry()
        resolver = registry.resolver_with_root(referencing.jsonschema.DRAFT202012.create_resource(parsed))
        written = json.dumps(parsed)
        for reference in re.findall(r'"\$ref": ("(?:[^"\\]|\\.)*")', written):
            resolver.lookup(json.loads(reference))
    except InputError:
        raise
    except referencing.exceptions.Unresolvable as error:
        raise InputError(f'the schema refers to "{error.ref}", which is not in it') from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"the schema is not valid: {error}") from None
    lookup = (lambda reference: resolver.lookup(reference).contents) if "patternProperties" in written else None
    return time_limited(kind, lookup)(parsed, registry=registry, format_checker=_formats()), TimeLimit()


def _depth_within(value: object, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth >= 0 and all(_depth_within(each, depth - 1) for each in inner)


def _formats_of_schemas() -> Any:
    """Those that a schema itself is checked for."""
    import jsonschema

    checker = jsonschema.FormatChecker([])
    checker.checks("regex", (ValueError, RecursionError))(is_pattern)
    return checker


def _formats() -> Any:
    """The library's checks, and our own where it would need another package or demand a time zone."""
    import jsonschema
    from pydantic import AnyUrl, TypeAdapter

    checker = jsonschema.FormatChecker(["date", "ipv4", "ipv6", "uuid"])
    checker.checkers |= _formats_of_schemas().checkers
    checks: dict[str, tuple[str, Callable[[str], object]]] = {
        "date-time": (r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*", datetime.fromisoformat),
        "time": (r"\d\d:\d\d.*", time.fromisoformat),
        "duration": (r"-?P.+", TypeAdapter(timedelta).validate_python),
        "uri": (r"\S+", AnyUrl),
        "email": (r"[^@\s]+@[^@\s]+", str),
        "hostname": (r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.?", str),
    }
    for name, (pattern, parse) in checks.items():
        checker.checks(name, ValueError)(partial(_has_format, pattern, parse))
    return checker


def _has_format(pattern: str, parse: Callable[[str], object], value: object) -> bool:
    return not isinstance(value, str) or (bool(re.fullmatch(pattern, value)) and parse(value) is not None)
