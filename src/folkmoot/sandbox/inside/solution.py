"""The solution's process. It can change anything here, so no result depends on what this file does."""

import builtins
import random
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

from .link import Link, interrupt, interruptible
from .operations import OPERATIONS
from .values import MODULE

# When a test replaces one of these, as `redirect_stdout` and `mock.patch` do, it is replaced for the solution too.
REPLACEABLE = (
    *((sys, name) for name in ("stdin", "stdout", "stderr")),
    *((builtins, name) for name in ("input", "print", "open")),
    *((time, name) for name in ("time", "monotonic", "sleep")),
)
ORIGINALS = [getattr(module, name) for module, name in REPLACEABLE]


class LinkToTests(Link):
    def __init__(self, reading: int, writing: int, names: dict[str, object]) -> None:
        super().__init__(reading, writing, guarded=False)
        self._depth = 0
        self._operations: dict[str, Callable[..., object]] = {
            **OPERATIONS,
            "load": lambda program: exec(compile(program, MODULE, "exec"), names),
            "defines": lambda wanted: tuple(name for name in wanted if name in names),
            "look up": names.__getitem__,
            "replace": _replace,
            "seed": random.seed,
            "finish": self._finish,
        }

    def serve(self) -> NoReturn:
        try:
            with self._lock:
                while True:
                    self._answer(self._read()[1])
        except BaseException as error:
            self.end(error)

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        if self._depth:
            return interruptible(self._operations[operation], *arguments)
        self._lock.release()  # so that the solution's threads can call what the test passed
        try:
            return interruptible(self._operations[operation], *arguments)
        finally:
            self._lock.acquire()

    def request(self, operation: str, *arguments: object) -> Any:
        with self._lock:
            self._depth += 1
            try:
                return super().request(operation, *arguments)
            finally:
                self._depth -= 1

    def _finish(self, token: str) -> str:
        flush()
        self.values.forget_containers()
        return token


def serve(reading: int, writing: int) -> NoReturn:
    signal.signal(signal.SIGPROF, interrupt)
    module = sys.modules[MODULE] = ModuleType(MODULE)
    LinkToTests(reading, writing, vars(module)).serve()


def flush() -> None:
    with suppress(Exception):
        ORIGINALS[1].flush()


def _replace(index: int, replacement: object) -> None:
    setattr(*REPLACEABLE[index], ORIGINALS[index] if replacement is None else replacement)
