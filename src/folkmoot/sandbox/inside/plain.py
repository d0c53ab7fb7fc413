"""The types that are copied between the two processes, and how each is taken apart and put together."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from itertools import chain
from operator import attrgetter
from typing import Any

DAY, TIME = ("year", "month", "day"), ("hour", "minute", "second", "microsecond", "tzinfo")
# By type: the arguments that make an equal value.
IMMUTABLE: dict[str, Callable[[Any], Sequence[object]]] = {
    "builtins.complex": attrgetter("real", "imag"),
    "builtins.bytes": lambda value: (value.decode("latin-1"), "latin-1"),
    "builtins.frozenset": lambda value: (tuple(value),),
    "builtins.range": attrgetter("start", "stop", "step"),
    "builtins.slice": attrgetter("start", "stop", "step"),
    "datetime.date": attrgetter(*DAY),
    "datetime.time": attrgetter(*TIME),
    "datetime.datetime": attrgetter(*DAY, *TIME),
    "datetime.timedelta": attrgetter("days", "seconds", "microseconds"),
    "datetime.timezone": lambda value: value.__getinitargs__(),
    "fractions.Fraction": attrgetter("numerator", "denominator"),
    **dict.fromkeys(
        ("decimal.Decimal", "pathlib.PosixPath", "pathlib.PurePosixPath", "uuid.UUID"), lambda value: (str(value),)
    ),
}
# By type: the arguments that make an empty one.
MUTABLE: dict[str, Callable[[Any], Sequence[object]]] = {
    **dict.fromkeys(("builtins.list", "builtins.dict", "builtins.set", "builtins.bytearray"), lambda _: ()),
    **dict.fromkeys(("collections.Counter", "collections.OrderedDict"), lambda _: ()),
    "collections.defaultdict": lambda value: (value.default_factory,),
    "collections.deque": lambda value: ((), value.maxlen),
}
BASIC = {f"builtins.{name}" for name in ("bool", "int", "float", "str", "tuple", "object", "type")}
# Not `unittest`, where an exception can skip a test.
EXCEPTION_MODULES = {
    *("argparse", "asyncio", "binascii", "builtins", "configparser", "csv", "dataclasses", "decimal", "graphlib"),
    *("io", "ipaddress", "json", "pickle", "queue", "re", "sqlite3", "statistics", "struct", "tomllib", "zlib"),
}
# By name, the modules of values that are known by their identity. `dataclasses.asdict` looks for `_FIELD`.
CONSTANTS = {"NotImplemented": "builtins", "Ellipsis": "builtins", "_FIELD": "dataclasses"}


@cache
def type_named(name: str) -> Any:
    """A copied type, or None. Nothing else can be had by name, since the name may come from the solution."""
    module, _, attribute = name.partition(".")
    if name in BASIC or name in IMMUTABLE or name in MUTABLE:
        return getattr(import_module(module), attribute)
    found = getattr(import_module(module), attribute, None) if module in EXCEPTION_MODULES else None
    return found if isinstance(found, type) and issubclass(found, BaseException) else None


@cache
def name_of(kind: type) -> str | None:
    """The name of a type that is copied. Its subclasses are not."""
    name = f"{str(kind.__module__).partition('.')[0].lstrip('_')}.{kind.__name__}"
    return name if type_named(name) is kind else None


def contents(container: Any) -> list[object]:
    """The items of a mutable container; for a dict, its keys and values in turn."""
    return list(chain.from_iterable(container.items()) if isinstance(container, dict) else container)


def refill(container: Any, items: list[object]) -> None:
    container.clear()
    if isinstance(container, dict):
        container.update(dict(zip(items[::2], items[1::2], strict=True)))
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def exception_parts(error: BaseException) -> tuple[object, ...]:
    # An OSError's file name is not among its `args`.
    arguments = error.__reduce__()[1] if isinstance(error, OSError) else error.args
    return arguments, tuple(item for item in vars(error).items() if not item[0].startswith("_")), error.__cause__


def exception_from(kind: Any, arguments: Any, attributes: Any, cause: Any) -> object:
    error = kind.__new__(kind, *arguments)
    if kind.__module__ == "builtins":  # whose constructors take their `args`, as others' may not
        error.__init__(*arguments)
    vars(error).update(attributes)
    error.__cause__ = cause
    return error
