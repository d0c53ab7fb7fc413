"""Values as tagged JSON: plain data is copied, and any other object goes by a number, its handle."""

import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import islice
from operator import is_
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any, NoReturn

from . import plain
from .proxies import VALUE_BASES, Proxies, ProxyClass, Request, can_be_base, outline

MODULE = "candidate"  # the `__name__` of the solution, and of each test
SCALARS = {type(None), bool, float, str}
LARGEST = 2**256  # of the integers sent in decimal, which Python is slow to convert
# A mutable container is checked for changes during the call that passes it, and later while it is among the latest.
WATCHED_CONTAINERS, WATCHED_ITEMS = 32, 1000


class Values:
    """One process's record of the objects that both know of. `guarded` is true in the tests' process."""

    def __init__(self, request: Request, guarded: bool) -> None:
        self._guarded, self._factory = guarded, Proxies(request, guarded)
        self._own: list[object] = []  # by handle
        self._proxies: dict[int, Any] = {}  # by handle
        self._own_handles: dict[int, int] = {}  # by id
        self._proxy_handles: dict[int, int] = {}  # by id
        self._containers: dict[int, tuple[Any, list[object]]] = {}  # by key, each with what it held when last sent
        self._keys: dict[int, int] = {}  # by id
        self._sending: dict[int, tuple[Any, list[object]]] = {}  # the containers in the message being made
        self._described: set[int] = set()  # the classes in it
        self.received: list[int] = []  # the keys of the containers in the last message
        self.decoding = 0  # how many messages; to hash a proxy in one takes another

    def encode(self, value: object, passed: Iterable[int] = ()) -> object:
        """The value, after any changes to the containers that are watched or have the keys in `passed`."""
        self._sending, self._described = {}, set()
        watched = () if self.decoding else {*passed, *self.received, *self._latest()}
        changed = [self._containers[key][0] for key in watched if self._has_changed(key)]
        encoded = [self._encode_all(changed), self._encode(value)]
        for key, (container, items) in self._sending.items():
            self._remember(key, container, items)
        return encoded

    def decode(self, encoded: Any) -> Any:
        outer, self.received = self.received, []
        self.decoding += 1
        changed, value = encoded
        self._decode_all(changed)
        value = self._decode(value)
        self.decoding -= 1
        if self.decoding:
            self.received = outer
        return value

    def is_own(self, value: object) -> bool:
        """Whether the other process was given a handle for it."""
        return id(value) in self._own_handles

    def forget_containers(self) -> None:
        self._containers, self._keys, self.received = {}, {}, []

    def _latest(self) -> Iterator[int]:
        room = WATCHED_ITEMS
        for key, (_, items) in islice(reversed(self._containers.items()), WATCHED_CONTAINERS):
            if len(items) <= room:
                room -= len(items)
                yield key

    def _has_changed(self, key: int) -> bool:
        container, before = self._containers[key]
        now = container if type(container) is list else plain.contents(container)
        return len(now) != len(before) or not all(map(is_, now, before))

    def _remember(self, key: int, container: object, items: list[object]) -> None:
        self._containers.pop(key, None)
        self._containers[key], self._keys[id(container)] = (container, items), key

    def _encode_all(self, items: Any) -> list[object]:
        kinds = set(map(type, items))
        if kinds <= SCALARS or (kinds == {int} and max(map(abs, items)) < LARGEST):
            return list(items)
        return [self._encode(item) for item in items]

    def _encode(self, value: Any) -> object:
        kind: Any = type(value)
        if kind in SCALARS:
            return value
        if kind is int:
            return value if abs(value) < LARGEST else ["int", hex(value)]
        if kind is tuple:
            return ["tuple", self._encode_all(value)]
        if id(value) in self._proxy_handles:
            return ["yours", self._proxy_handles[id(value)]]
        if issubclass(kind, type):
            return self._encode_class(value)
        name = plain.name_of(kind)
        if name in plain.MUTABLE:
            return self._encode_container(name, value)
        if name in plain.IMMUTABLE:
            return ["copy", name, self._encode_all(plain.IMMUTABLE[name](value))]
        if name and issubclass(kind, BaseException):
            return ["exception", name, self._encode_all(plain.exception_parts(value))]
        return self._encode_object(value)

    def _encode_container(self, name: str, container: object) -> object:
        key = self._keys.get(id(container), id(container) if self._guarded else -id(container))
        if key in self._sending:
            return ["known", key, []]
        items = plain.contents(container)
        self._sending[key] = container, items
        if key in self._containers and not self._has_changed(key):
            # What it holds may have changed, though it holds the same objects.
            is_flat = set(map(type, items)) <= {int, *SCALARS}
            return ["known", key, [] if is_flat else self._encode_all(items)]
        return ["container", key, name, self._encode_all(plain.MUTABLE[name](container)), self._encode_all(items)]

    def _encode_class(self, kind: type) -> object:
        if name := plain.name_of(kind):
            return ["type", name]
        handle = self._handle(kind)
        if handle in self._described:
            return ["class", handle]
        self._described.add(handle)
        bases = [base for base in kind.__mro__[1:] if not plain.name_of(base) or can_be_base(base)]
        return ["class", handle, self._encode_all(bases), *outline(kind)]

    def _encode_object(self, value: Any) -> object:
        kind = type(value)
        for name, module in plain.CONSTANTS.items():
            if getattr(sys.modules.get(module), name, None) is value:
                return ["constant", name]
        if kind is TracebackType:
            return None
        if self._guarded and issubclass(kind, FrameType | CodeType | ModuleType):
            raise TypeError(f"a test cannot give the solution a {kind.__name__}")
        base: Any = next((base for base in VALUE_BASES if issubclass(kind, base)), None)
        arguments = base.__getnewargs__(value) if base else value.args if issubclass(kind, BaseExceptionGroup) else ()
        # `object` is a copied type, so its instances are described as those of an empty subclass.
        described = self._encode_class(_Object if kind is object else kind)
        return ["object", self._handle(value), described, self._encode_all(arguments)]

    def _handle(self, value: Any) -> int:
        if id(value) not in self._own_handles:
            self._own_handles[id(value)] = len(self._own)
            if self._guarded and issubclass(type(value), type) and value.__module__ != MODULE:
                # With the class of a file, say, the solution could open the descriptor for results.
                value = type(value.__name__, (), {"__new__": _refuse, "_original": value})
                self._own_handles[id(value)] = len(self._own)
            self._own.append(value)
        return self._own_handles[id(value)]

    def _decode_all(self, items: list[Any]) -> list[Any]:
        return [self._decode(item) for item in items] if {list, dict} & set(map(type, items)) else list(items)

    def _decode(self, encoded: Any) -> Any:
        match encoded:
            case None | int() | float() | str():
                return encoded
            case ["tuple", items]:
                return tuple(self._decode_all(items))
            case ["yours", handle]:
                return self._own[handle]
            case ["container", key, name, arguments, items] if name in plain.MUTABLE:
                if key not in self._containers:
                    self._remember(key, plain.type_named(name)(*self._decode_all(arguments)), [])
                container = self._containers[key][0]
                plain.refill(container, self._decode_all(items))
                self._remember(key, container, plain.contents(container))
                self.received.append(key)
                return container
            case ["known", key, items]:
                self._decode_all(items)
                self._remember(key, *self._containers[key])
                self.received.append(key)
                return self._containers[key][0]
            case ["object", handle, described, value]:
                kind, value = self._decode(described), self._decode_all(value)
                if handle not in self._proxies and isinstance(kind, ProxyClass):
                    self._keep(handle, self._factory.new_instance(kind, value))
                return self._factory.usable(self._proxies[handle])
            case ["class", handle, *description]:
                if handle not in self._proxies:
                    bases, *rest = description
                    self._keep(handle, self._factory.new_class(self._decode_all(bases), *rest))
                return self._proxies[handle]
            case ["int", digits]:
                return int(digits, 16)
            case ["copy", name, arguments] if name in plain.IMMUTABLE:
                return plain.type_named(name)(*self._decode_all(arguments))
            case ["exception", name, parts] if issubclass(plain.type_named(name), BaseException):
                return plain.exception_from(plain.type_named(name), *self._decode_all(parts))
            case ["type", name] if plain.type_named(name):
                return plain.type_named(name)
            case ["constant", name]:
                return getattr(import_module(plain.CONSTANTS[name]), name)
        raise ValueError("not a value")

    def _keep(self, handle: int, proxy: object) -> None:
        self._proxies[handle], self._proxy_handles[id(proxy)] = proxy, handle


class _Object:
    pass


def _refuse(kind: type, *_: object, **__: object) -> NoReturn:
    raise TypeError(f"the solution cannot call the class {kind.__name__}, which the test did not define")
