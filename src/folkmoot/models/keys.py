"""API keys: read from the environment, and kept out of everything that is stored or shown."""

import os
import re
from collections.abc import Callable, Iterable, Sequence

from folkmoot.errors import InputError

# Shorter values are placeholders such as "none", and hiding those would garble ordinary words.
SHORTEST_SECRET = 8


def read_key(variables: Sequence[str]) -> str:
    """The key in the first of these environment variables that is set."""
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            if not re.fullmatch(r"[!-~]+", key):
                raise InputError(f"the key in {variable} holds a space or a special character; copy it again")
            return key
    raise InputError(f"no API key; set the environment variable {' or '.join(variables)}")


def keys_in_environment() -> list[str]:
    """The values that look like credentials, for providers whose SDK reads its own."""
    return [value for name, value in os.environ.items() if re.search(r"(API_KEY|TOKEN|SECRET\w*)$", name)]


def redact(text: str, keys: Iterable[str]) -> str:
    """The text without keys, and without the half characters that JSON allows and UTF-8 does not."""
    for key in keys:
        if len(key) >= SHORTEST_SECRET:
            text = text.replace(key, "[key]")
    return text.encode(errors="replace").decode()


def redacting(on_text: Callable[[str], None], keys: Sequence[str]) -> Callable[[str], None]:
    """`on_text` for a stream, in which a key may be split: what could be the start of one waits for the rest."""
    secrets = [key for key in keys if len(key) >= SHORTEST_SECRET]
    held = ""

    def relay(piece: str) -> None:
        nonlocal held
        text = redact(held + piece, secrets)
        starts = (
            at for key in secrets for at in range(max(0, len(text) - len(key)), len(text)) if key.startswith(text[at:])
        )
        cut = min(starts, default=len(text))
        held = text[cut:]
        on_text(text[:cut])

    return relay
