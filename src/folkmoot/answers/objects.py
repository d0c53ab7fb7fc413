"""Read a JSON value that fits a schema. Broken JSON is never repaired."""

import json
import re
from functools import lru_cache
from typing import Any

from folkmoot.errors import InputError

OPENING = re.compile(r"[{\[]")
MOST_STARTS = 200
DEEPEST = 30


def read_object(text: str, schema: str) -> str | None:
    """The last whole object or array in the text, on one line, if it fits the schema."""
    decoder = json.JSONDecoder(parse_constant=_refuse)
    found, at = None, 0
    for _ in range(MOST_STARTS):
        if not (opening := OPENING.search(text, at)):
            break
        try:
            value, at = decoder.raw_decode(text, opening.start())
        except (ValueError, RecursionError) as error:
            # Past the fault, so that a part of a broken object is not taken for the whole.
            at = max(opening.end(), getattr(error, "pos", 0))
        else:
            found = value if fits(value, schema) else found
    try:
        written = json.dumps(found, ensure_ascii=False, allow_nan=False)
    except ValueError:  # 1e999
        return None
    return None if found is None else written.encode(errors="replace").decode()


def fits(value: object, schema: str) -> bool:
    return _depth_within(value, DEEPEST) and bool(_validator(schema).is_valid(value))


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
    return kind(parsed, registry=registry)


def _depth_within(value: object, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth >= 0 and all(_depth_within(each, depth - 1) for each in inner)


def _refuse(constant: str) -> None:
    raise ValueError(constant)
