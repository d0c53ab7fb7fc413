"""Check a JSON Schema, and check values against it."""

import json
import re
from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import lru_cache, partial
from typing import Any

from folkmoot.errors import InputError

DEEPEST = 30


def fault_of(value: object, schema: str) -> str:
    """One place where the value breaks the schema, in words; or nothing."""
    errors = _validator(schema).iter_errors(value) if _depth_within(value, DEEPEST) else ()
    return next((f"At {error.json_path}: {error.message[:200]}." for error in errors), "")


def fits(value: object, schema: str) -> bool:
    return value is not None and _depth_within(value, DEEPEST) and bool(_validator(schema).is_valid(value))


def check_schema(schema: str) -> None:
    _validator(schema)


@lru_cache(maxsize=16)
def _validator(schema: str) -> Any:
    import jsonschema
    import referencing
    import referencing.exceptions
    import referencing.jsonschema

    try:
        parsed = json.loads(schema)
        if not isinstance(parsed, dict) or parsed.get("type", "object") not in ("object", "array"):
            raise InputError('the schema must be a JSON Schema whose "type" is "object" or "array"')
        kind = jsonschema.validators.validator_for(parsed, jsonschema.Draft202012Validator)
        kind.check_schema(parsed)
        if not parsed.keys() & {"type", "properties", "items", "$ref", "anyOf", "oneOf", "allOf"}:
            raise InputError('the schema has no "type" or "properties"; give a JSON Schema, not an example')
        # An empty registry: nothing is fetched.
        registry: referencing.Registry[Any] = referencing.Registry()
        resolver = registry.resolver_with_root(referencing.jsonschema.DRAFT202012.create_resource(parsed))
        for reference in re.findall(r'"\$ref": ("(?:[^"\\]|\\.)*")', json.dumps(parsed)):
            resolver.lookup(json.loads(reference))
    except InputError:
        raise
    except referencing.exceptions.Unresolvable as error:
        raise InputError(f'the schema refers to "{error.ref}", which is not in it') from None
    except (ValueError, RecursionError, jsonschema.SchemaError) as error:
        raise InputError(f"the schema is not valid: {getattr(error, 'message', error)}") from None
    return kind(parsed, registry=registry, format_checker=_formats())


def _depth_within(value: object, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth >= 0 and all(_depth_within(each, depth - 1) for each in inner)


def _formats() -> Any:
    """The library's checks, and our own where it would need another package or demand a time zone."""
    import jsonschema
    from pydantic import AnyUrl, TypeAdapter

    checker = jsonschema.FormatChecker(["date", "ipv4", "ipv6", "uuid", "regex"])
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
