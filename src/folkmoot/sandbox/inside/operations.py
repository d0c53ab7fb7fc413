"""What a process does to its own objects when the other asks, and what the tests' process refuses to do."""

import copy
from collections.abc import Callable
from functools import cache
from typing import Any

from .proxies import SPECIAL

READABLE = {*SPECIAL, "__name__", "__qualname__", "__doc__", "__module__", "_fields", "_asdict", "_replace"}

_tasks: dict[int, Any] = {}  # by the id of what they await


def check_allowed(operation: str, arguments: tuple[Any, ...]) -> None:
    """Private attributes lead to a test's globals, and from there to its results."""
    if operation in ("copy", "poll"):
        return
    name = arguments[1]
    allowed = {"get": READABLE, "method": {*SPECIAL, "__instancecheck__"}}.get(operation, ())
    if type(name) is not str or (name.startswith("_") and name not in allowed):
        raise AttributeError(f"the solution cannot use the attribute {name!r} of a test's object")


def _call_method(target: Any, name: str, args: Any, kwargs: Any) -> object:
    if issubclass(type(target), type):
        if name == "__getitem__":  # which a generic class has, though its type does not
            return target[args[0]]
        return getattr(type(target), name)(target, *args, **dict(kwargs))
    return getattr(target, name)(*args, **dict(kwargs))


def _poll(awaitable: Any, cancel: bool) -> tuple[object, ...]:
    """Lets it run a step. Gives its result alone in a tuple, or an empty tuple if it has not ended."""
    import asyncio  # slow to import, and seldom needed

    if id(awaitable) not in _tasks:
        _tasks[id(awaitable)] = asyncio.ensure_future(awaitable, loop=asyncio._get_running_loop() or _own_loop())
    task = _tasks[id(awaitable)]
    if cancel:
        task.cancel()
    if not asyncio._get_running_loop():
        task.get_loop().stop()
        task.get_loop().run_forever()  # once round, since it has been told to stop
    return (task.result(),) if task.done() else ()


@cache
def _own_loop() -> Any:
    import asyncio

    return asyncio.new_event_loop()


OPERATIONS: dict[str, Callable[..., object]] = {
    "get": getattr,
    "set": setattr,
    "delete": delattr,
    "method": _call_method,
    "copy": lambda target, deep: copy.deepcopy(target) if deep else copy.copy(target),
    "poll": _poll,
}
