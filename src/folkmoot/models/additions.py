"""What a user adds to requests: headers, whose secrets are named by environment variables, and more of the body."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any

from folkmoot.errors import InputError

VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
SECRET_NAME = re.compile(r"auth|key|token|secret|password|cookie|credential", re.I)
WORDS = re.compile(r"[A-Za-z]?[a-z_ -]{1,19}")
OUR_HEADERS = ("host", "content-length", "content-type", "transfer-encoding", "connection")
CONVERSATION_KEYS = ("messages", "input", "contents")
OUR_KEYS = (*CONVERSATION_KEYS, "model", "stream", "n")


def check_secrets(values: Mapping[str, str], where: str) -> None:
    """No value is repeated in a message, since it may be a key."""
    if not (isinstance(values, Mapping) and all(isinstance(each, str) for pair in values.items() for each in pair)):
        raise InputError(f'"{where}" is a table of names and texts')
    for name in (name for name, value in values.items() if SECRET_NAME.search(name) and not VARIABLE.search(value)):
        raise InputError(
            f'"{name[:100]}" in "{where}" would be stored; keep it in an environment variable, and write "${{NAME}}"'
        )


def check_headers(headers: Mapping[str, str]) -> None:
    check_secrets(headers, "headers")
    for name, value in headers.items():
        if not re.fullmatch(r"[\w-]+", name, re.ASCII) or not re.fullmatch(r"[ -~]*", value):
            raise InputError("a header's name is letters, digits and dashes, and its value is one line of ASCII")
        if name.lower() in OUR_HEADERS:
            raise InputError(f'the header "{name}" is set by Folkmoot itself')


def check_body(body: Mapping[str, Any]) -> None:
    try:
        json.dumps({**body}, allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        raise InputError('"extra_body" is a table of values that JSON can hold; put a date in quotes') from None
    for key in (key for key in OUR_KEYS if key in body):
        raise InputError(f'"{key}" in "extra_body" is set by Folkmoot itself')


def filled_in(values: Mapping[str, str] | None) -> tuple[dict[str, str], tuple[str, ...]]:
    """The values with each ${NAME} replaced; and what took their places, to be kept out of messages."""
    secrets = {name: os.environ.get(name, "").strip() for v in (values or {}).values() for name in VARIABLE.findall(v)}
    for name, secret in secrets.items():
        if not (secret and secret.isprintable()):
            raise InputError(f"set the environment variable {name}, to one line of text")
    filled = {name: VARIABLE.sub(lambda found: secrets[found[1]], value) for name, value in (values or {}).items()}
    named = {
        name for key, v in (values or {}).items() for name in VARIABLE.findall(v) if SECRET_NAME.search(key + name)
    }
    # A plain word, such as "production", is hidden only if its name says so: it may also be an answer.
    return filled, tuple(secret for name, secret in secrets.items() if name in named or not WORDS.fullmatch(secret))


def merged(body: Mapping[str, Any], extra: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged at every depth. Any other value of `extra` replaces the body's."""

    def both(own: Any, added: Any) -> Any:
        return merged(own, added) if isinstance(own, Mapping) and isinstance(added, Mapping) else added

    return {**body, **{key: both(body.get(key), value) for key, value in extra.items()}}
