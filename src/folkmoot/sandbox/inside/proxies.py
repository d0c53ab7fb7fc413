"""Local classes whose instances stand for objects in the other process, and pass on what is done to them."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from types import AsyncGeneratorType, CoroutineType, FunctionType, GeneratorType
from typing import Any

from . import plain

Request = Callable[..., Any]  # takes the name of an operation and its arguments, and has the other process do it

BINARY = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
OTHERS = (
    "call get repr str format bytes fspath hash bool eq ne lt le gt ge neg pos abs invert int float complex index "
    "round trunc floor ceil len iter next reversed contains getitem setitem delitem enter exit "
    "await aiter anext aenter aexit"
)
SPECIAL = frozenset(
    (
        *(f"__{name}__" for name in OTHERS.split()),
        *(f"__{side}{name}__" for name in BINARY.split() for side in ("", "r", "i")),
    )
)
CLASS_SPECIAL = ("__call__", "__repr__", "__iter__", "__reversed__", "__len__", "__getitem__", "__contains__")
LOCAL = {"__traceback__", "__context__", "__suppress_context__", "__notes__", "with_traceback", "__deepcopy__"}
# A proxy for a named tuple, say, is a real tuple with the same value.
VALUE_BASES = (int, float, str, bytes, tuple)
# A proxy only claims these in `__class__`, which is enough for `isinstance`.
CLAIMED = {
    kind.__name__: kind
    for kind in (list, dict, set, deque, FunctionType, GeneratorType, AsyncGeneratorType, re.Pattern, re.Match)
}
POLL_SECONDS = 0.001


class ProxyClass(type):
    """The type of the classes that stand for the other process's classes."""

    def __new__(cls, *_: object) -> "ProxyClass":
        raise TypeError("a test and a solution cannot subclass each other's classes")

    def __bool__(cls) -> bool:
        return True


def can_be_base(kind: type) -> bool:
    copied = not isinstance(kind, ProxyClass) and plain.name_of(kind)
    return kind in VALUE_BASES or issubclass(kind, BaseException) if copied else isinstance(kind, ProxyClass)


@cache
def outline(kind: type) -> tuple[str, list[str], str | None]:
    """What the other process needs to make a proxy class: a name, the special methods, and the class to claim."""
    defined = {name: value for base in kind.__mro__[-2::-1] for name, value in vars(base).items() if name in SPECIAL}
    claimed = next((name for name, base in CLAIMED.items() if issubclass(kind, base)), None)
    special = [name for name, value in defined.items() if value is not None]
    return kind.__name__, special, "coroutine" if kind is CoroutineType else claimed


class Proxies:
    """Makes proxies. `guarded` is true in the tests' process."""

    def __init__(self, request: Request, guarded: bool) -> None:
        self._request, self._guarded = request, guarded
        self._coroutine_classes: set[type] = set()
        self._setters = {
            "__setattr__": lambda proxy, name, value: None if name in LOCAL else request("set", proxy, name, value),
            "__delattr__": lambda proxy, name: request("delete", proxy, name),
        }
        methods = {
            **{name: self._method(name) for name in (*CLASS_SPECIAL, "__instancecheck__")},
            "__getattr__": lambda proxy, name: request("get", proxy, name),
        }
        self._metaclass = type("ProxyClass", (ProxyClass,), {**methods, **self._setters})

    def new_class(self, bases: Sequence[type], name: str, special: Sequence[str], claimed: str | None) -> type:
        if not all(map(can_be_base, bases)):
            raise TypeError("a base class is not allowed")
        request = self._request
        # `inspect` would go on to ask a test's function for its code, which is refused.
        claim = CLAIMED.get(claimed or "") if self._guarded or claimed != "function" else None

        def attribute(proxy: object, name: str) -> object:
            if name == "__class__":
                return claim or type(proxy)
            is_local = name in LOCAL or (name == "__dict__" and not self._guarded)
            return object.__getattribute__(proxy, name) if is_local else request("get", proxy, name)

        methods: dict[str, object] = {
            **{each: self._method(each) for each in SPECIAL.intersection(special) | {"__repr__", "__str__"}},
            **self._setters,
            "__getattribute__": attribute,
            "__copy__": lambda proxy: request("copy", proxy, False),
            "__deepcopy__": lambda proxy, _: request("copy", proxy, True),
        }
        if "__await__" in methods:
            methods["__await__"] = lambda proxy: self._awaited(proxy).__await__()
        if self._guarded:
            methods["__ne__"] = object.__ne__  # the opposite of `__eq__`
            methods["__eq__"] = (
                (lambda proxy, other: self._equal(proxy, other)) if "__eq__" in methods else object.__eq__
            )
            methods.setdefault("__hash__", None if "__eq__" in special else object.__hash__)
        made: type = type.__new__(self._metaclass, name, tuple(bases), methods)
        if claimed == "coroutine":
            self._coroutine_classes.add(made)
        return made

    def new_instance(self, kind: ProxyClass, value: Sequence[object]) -> object:
        base: Any = kind
        while isinstance(base, ProxyClass):
            base = base.__base__
        return base.__new__(kind, *value)

    def usable(self, proxy: object) -> object:
        """The proxy itself, or a real coroutine for a coroutine's proxy, since `asyncio` runs no other."""
        return self._awaited(proxy) if type(proxy) in self._coroutine_classes else proxy

    def _method(self, name: str) -> Callable[..., object]:
        return lambda proxy, /, *args, **kwargs: self._request("method", proxy, name, args, tuple(kwargs.items()))

    def _equal(self, proxy: Any, other: Any) -> object:
        """An object equals plain data only if it converts to that data before it is shown it, and then says so too."""
        says_equal = self._method("__eq__")
        kind: Any = type(other)
        if isinstance(kind, ProxyClass):
            return says_equal(proxy, other)
        if base := next((base for base in VALUE_BASES if issubclass(type(proxy), base)), None):
            return base.__eq__(proxy, other)
        if kind in (type, object) or not plain.name_of(kind):
            return NotImplemented
        conversions = (int, float) if issubclass(kind, int) else (dict,) if issubclass(kind, dict) else (kind,)
        for convert in conversions:
            with suppress(Exception):
                return convert(proxy) == other and says_equal(proxy, other) is True
        return False

    async def _awaited(self, proxy: object) -> object:
        """Polls, so that tasks in both processes go on while one of them waits."""
        import asyncio  # slow to import, and seldom needed

        cancel = False
        while not (result := self._request("poll", proxy, cancel)):
            try:
                cancel = False
                await asyncio.sleep(POLL_SECONDS)
            except asyncio.CancelledError:
                cancel = True
        return result[0]
