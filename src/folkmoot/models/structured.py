"""Structured output: a server is asked for reasoning and then an answer as JSON, which is turned back into text."""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from folkmoot.models.chat import UNSURE, Completion, Ending, ModelError, Request

# Before "answer" in the alphabet too, since some servers write the keys in that order.
REASONING = "analysis"
OPENING = f'{{"{REASONING}":"'
# The longest run of a JSON string that ends on a whole character.
WHOLE = re.compile(r'(?>(?:[^"\\]|\\[^u]|\\u[dD][89abAB]\w\w\\u\w{4}|\\u(?![dD][89abAB])\w{4})*)')
FEWEST_TOKENS = 256  # under a lower cap, the JSON and the reasoning could use up what a bare answer would fit in
BLAMES_FORMAT = re.compile(r"response_format|schema|grammar|structured", re.I)
# What every server can hold a model to without changing the meaning of the user's schema.
PORTABLE = {"type", "properties", "required", "items", "enum", "description", "title", "additionalProperties"}
_LENIENT = json.JSONDecoder(strict=False)
_NUMBERS_AS_WRITTEN = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)

Send = Callable[[Request, dict[str, Any] | None, Callable[[str], None]], Awaitable[Completion]]


@dataclass
class StructuredOutput:
    """Whether one model's server supports a schema for its replies. That is assumed until it shows otherwise."""

    is_supported: bool = True
    _is_in_doubt: bool = False  # a request was rejected, and none without the schema has yet shown that to be why

    async def complete(self, send: Send, request: Request, on_text: Callable[[str], None]) -> Completion:
        """Send one request. If the schema may be why it failed, the error says to try again, without it."""
        has_room = (request.max_tokens or FEWEST_TOKENS) >= FEWEST_TOKENS
        schema = reply_schema(request.ending) if request.ending and self.is_supported and has_room else None
        if schema is None or request.ending is None:
            return await self._plainly(send, request, on_text)
        try:
            done = await send(request, schema, _Stream(on_text).add)
        except ModelError as error:
            blames_format = error.fault == "transient" and BLAMES_FORMAT.search(str(error))
            if error.blames_cap or not (error.fault == "rejected" or blames_format):
                raise
            self.is_supported, self._is_in_doubt = False, True
            raise ModelError("the server may not take structured output.", "transient", error.usage, 0.0) from None
        if not (done.text.strip() or done.cut):  # some put all of a thinking model's constrained text in its thoughts
            self.is_supported = False
            raise ModelError("the structured reply was empty.", "transient", done.usage, 0.0)
        return replace(done, text=_as_text(done.text, request.ending))

    async def _plainly(self, send: Send, request: Request, on_text: Callable[[str], None]) -> Completion:
        try:
            done = await send(request, None, on_text)
        except ModelError as error:
            if self._is_in_doubt and error.fault == "rejected":
                self.is_supported, self._is_in_doubt = True, False
            raise
        self._is_in_doubt = False
        return done


@lru_cache(maxsize=32)
def reply_schema(ending: Ending) -> dict[str, Any] | None:
    """`None` where a schema would say too little to be worth its escapes, or could distort the answer.

    It is cached, so whoever might change it must copy it.
    """
    answer: dict[str, Any]
    if ending.options:
        answer = {"type": "string", "enum": list(dict.fromkeys([*ending.options, UNSURE]))}
    elif ending.form == "number":
        answer = {"type": "string", "description": f'The number alone, with a point for decimals; or "{UNSURE}".'}
    elif ending.schema and _is_portable(answer := json.loads(ending.schema)) and REASONING not in ending.schema:
        answer = _closed(answer)
    else:
        return None
    return _closed({"type": "object", "properties": {REASONING: {"type": "string"}, "answer": answer}})


def _is_portable(schema: object) -> bool:
    """Strict servers demand every property and allow no other, so only a schema that lists and requires all will do."""
    if not isinstance(schema, dict) or schema.keys() - PORTABLE or not isinstance(schema.get("type"), str):
        return False
    if schema["type"] == "array":
        return _is_portable(schema.get("items"))
    parts = schema.get("properties", {})
    is_whole = parts and set(schema.get("required", ())) == parts.keys() and not schema.get("additionalProperties")
    return schema["type"] != "object" or (bool(is_whole) and all(map(_is_portable, parts.values())))


def _closed(schema: dict[str, Any]) -> dict[str, Any]:
    if "items" in schema:
        return {**schema, "items": _closed(schema["items"])}
    if "properties" not in schema:
        return schema
    parts = {name: _closed(part) for name, part in schema["properties"].items()}
    return {**schema, "properties": parts, "required": list(parts), "additionalProperties": False}


def _as_text(reply: str, ending: Ending) -> str:
    """The reply as it would be without the schema. One that ignored the schema, or was cut off, is left as it is."""
    if "{" not in reply:
        return reply
    try:
        parts = (_LENIENT if ending.schema else _NUMBERS_AS_WRITTEN).decode(reply)
    except (ValueError, RecursionError):
        return reply
    if not isinstance(parts, dict) or parts.keys() != {REASONING, "answer"}:
        return reply
    reasoning, answer = str(parts[REASONING]).strip(), parts["answer"]
    answer = json.dumps(answer, ensure_ascii=False) if ending.schema else UNSURE if answer in (None, "") else answer
    line = f"Answer: {answer}"
    return f"{reasoning.removesuffix(line).strip()}\n\n{line}".strip().encode(errors="replace").decode()


class _Stream:
    """Passes on the reasoning as it is written, without the JSON around it; and any other reply as it is."""

    def __init__(self, on_text: Callable[[str], None]) -> None:
        self._on_text, self._held = on_text, ""
        self._state: Callable[[str], None] = self._opening

    def add(self, piece: str) -> None:
        self._state(piece)

    def _opening(self, piece: str) -> None:
        self._held += piece
        start = "".join(self._held.split())[: len(OPENING)]
        if not OPENING.startswith(start):
            self._state = self._on_text
            self._on_text(self._held)
        elif start == OPENING:
            self._state, rest, self._held = self._reasoning, self._held.split('"', 3)[3], ""
            self._reasoning(rest)

    def _reasoning(self, piece: str) -> None:
        self._held += piece
        whole = WHOLE.match(self._held)
        assert whole is not None
        self._held = self._held[whole.end() :]
        try:
            text = json.loads(f'"{whole[0]}"', strict=False)
        except ValueError:
            text = whole[0]
        if text:
            self._on_text(text.encode(errors="replace").decode())
        if self._held.startswith('"'):
            self._state = lambda _: None
