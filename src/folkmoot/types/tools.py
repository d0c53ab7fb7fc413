"""Tools that a member may call, and how a Python function becomes one."""

import asyncio
import inspect
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Protocol, TypeVar, cast

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from folkmoot.errors import InputError
from folkmoot.models.chat import ToolSpec
from folkmoot.schemas import fault_of
from folkmoot.types.prompt import shorten

Function = Callable[..., object]
F = TypeVar("F", bound=Function)
LONGEST_RESULT = 20_000  # characters
_ANYTHING = TypeAdapter[Any](Any)


@dataclass(frozen=True)
class MissingTool:
    """A tool as the journal knows it: by name only."""

    __name__: str

    def __call__(self) -> None:
        raise InputError(f'the tool "{self.__name__}" exists only in the program that began this run')


@dataclass(frozen=True)
class ToolResult:
    TAG: ClassVar[str] = "toolresult"
    text: str
    misused: bool = False  # the arguments were refused, and the function was not called
    error: str | None = None  # a code for how it failed, such as the exception's class

    @classmethod
    def of(cls, text: str, error: str | None = None) -> "ToolResult":
        return cls(shorten(text, LONGEST_RESULT).encode(errors="replace").decode(), error=error)


class Tool(Protocol):
    @property
    def spec(self) -> ToolSpec: ...

    @property
    def origin(self) -> str:
        """Tells it from another member's tool of the same name."""

    @property
    def has_side_effects(self) -> bool: ...

    @property
    def is_approved(self) -> bool:
        """Whether the user has allowed its side effects beforehand."""

    def fault_in(self, arguments: str) -> str:
        """What is wrong with these arguments, or nothing."""

    async def call(self, arguments: str) -> ToolResult:
        """Whatever goes wrong is told to the member, which may do better with other arguments."""


def needs_approval(function: F) -> F:
    """Mark a tool that has side effects. A person is asked before each call, and no call is ever repeated.

    Example:
        >>> @needs_approval
        ... def refund(order: int) -> str: ...
    """
    vars(function)["needs_approval"] = True
    return function


class FunctionTool:
    is_approved = False

    def __init__(self, function: Function) -> None:
        self.name: str = getattr(function, "__name__", "")
        if not inspect.isroutine(function) or not re.fullmatch(r"\w+", self.name):
            raise InputError(f"a tool is a function with a name and typed parameters, not {function!r}")
        parameters = inspect.signature(function).parameters.values()
        for each in parameters:
            if each.annotation is each.empty or each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
                raise InputError(f'the tool "{self.name}" needs a type for "{each.name}", and to take it by name')

        # Stands in for the function, so that a refusal of the arguments is not confused with its own errors.
        def arguments(**given: object) -> dict[str, object]:
            return given

        try:
            arguments.__signature__ = signature = inspect.signature(function, eval_str=True)  # type: ignore[attr-defined]
            arguments.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
            self._arguments = TypeAdapter[dict[str, object]](cast(Any, arguments))
            schema = self._arguments.json_schema()
        except (PydanticUserError, NameError):
            raise InputError(f'the tool "{self.name}" has a parameter of a type that JSON cannot give') from None
        for described in schema.get("properties", {}).values():
            described.pop("title", None)
        purpose = " ".join((inspect.getdoc(function) or "").split())
        self.spec = ToolSpec(self.name, purpose, json.dumps(schema, ensure_ascii=False))
        self.has_side_effects = bool(getattr(function, "needs_approval", False))
        self.function, self.origin = function, function.__qualname__

    def fault_in(self, arguments: str) -> str:
        try:
            self._arguments.validate_json(arguments if arguments.startswith("{") else "?")
        except ValidationError as invalid:
            return "; ".join(f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}" for e in invalid.errors()[:5])
        return ""

    async def call(self, arguments: str) -> ToolResult:
        given = self._arguments.validate_json(arguments)
        try:
            result = await asyncio.to_thread(self.function, **given)
            result = await result if inspect.isawaitable(result) else result
            text = result if isinstance(result, str) else _ANYTHING.dump_json(result, fallback=str).decode()
        except Exception as error:
            return ToolResult.of(f"It failed with {type(error).__name__}: {error}", type(error).__name__)
        return ToolResult.of(text)


@lru_cache(maxsize=1000)
def tool_for(function: Function) -> FunctionTool:
    return FunctionTool(function)


def canonical_arguments(arguments: str, schema: str) -> str | None:
    """Equal for arguments that mean the same: sorted, with 1.0 as 1, and without what is at its default.

    `None` if they are no JSON object.
    """

    def number(text: str) -> float | int:
        return int(value) if (value := float(text)).is_integer() and abs(value) < 2**53 else value

    try:
        given, known = json.loads(arguments or "{}", parse_float=number), json.loads(schema)
        required, properties = known.get("required", ()), known.get("properties", {})
        defaults = {
            name: own["default"] for name, own in properties.items() if isinstance(own, dict) and "default" in own
        }
        same = {name for name in given.keys() & defaults if json.dumps(given[name]) == json.dumps(defaults[name])}
        kept = {name: value for name, value in given.items() if name in required or name not in same}
        return json.dumps(kept, sort_keys=True, ensure_ascii=False, allow_nan=False).encode(errors="replace").decode()
    except (ValueError, RecursionError, AttributeError):
        return None


def fault_in_arguments(arguments: str, schema: str) -> str:
    """By a JSON Schema."""
    if canonical_arguments(arguments, schema) is None:
        return "they must be one JSON object"
    return fault_of(json.loads(arguments or "{}"), schema)
