"""Requests and replies between the two processes, a line of JSON each. They take turns, and requests may nest."""

import json
import os
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn, TypeVar

from .operations import OPERATIONS
from .values import Values

T = TypeVar("T")
EXTRA_FRAMES = 10_000  # for a message, whose values take about four for each level of nesting

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class OutOfTime(BaseException):
    pass


def interruptible(work: Callable[..., object], *arguments: object) -> object:
    """Calls `work`, which `interrupt` may stop."""
    return work(*arguments)


def interrupt(_: int, frame: FrameType | None) -> None:
    """A signal handler. It does nothing in the middle of a message, so the signal must be sent until it works."""
    while frame and frame.f_code.co_filename != __file__:
        frame = frame.f_back
    if frame and frame.f_code is interruptible.__code__:
        raise OutOfTime


class Link:
    """One end of the pipes. `guarded` is true in the tests' process."""

    def __init__(self, reading: int, writing: int, guarded: bool) -> None:
        self.values = Values(self.request, guarded)
        self._reading, self._writing, self._lock = reading, writing, threading.RLock()

    def request(self, operation: str, *arguments: object) -> Any:
        """Has the other process do it, and answers that one's requests until it has."""
        with self._lock:
            line = self._line("request", (operation, *arguments))
            try:
                self._write(line)
                while (message := self._read())[0] == "request":
                    self._answer(message[1])
                kind, value = message
                if kind != "return" and not (kind == "raise" and issubclass(type(value), BaseException)):
                    raise ValueError("not a reply")
            except BaseException as error:
                self.end(error)
        if kind == "raise":
            raise value
        return value

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        return interruptible(OPERATIONS[operation], *arguments)

    def wait(self) -> None:
        """Called before each read."""

    def end(self, error: BaseException) -> NoReturn:
        """Ends this process, because the link has failed. An exception could be caught."""
        os.write(2, f"{type(error).__name__}: {error}\n".encode(errors="replace"))
        os._exit(1)

    def _answer(self, request: tuple[Any, ...]) -> None:
        passed, (operation, *arguments) = self.values.received, request
        try:
            line = self._line("return", self.perform(operation, tuple(arguments)), passed)
        except BaseException as error:
            line = self._line("raise", error, passed)
        self._write(line)

    def _line(self, kind: str, value: object, passed: list[int] | None = None) -> bytes:
        text = _with_extra_frames(lambda: _to_json([kind, self.values.encode(value, passed or ())]))
        return f"{text}\n".encode(errors="surrogatepass")

    def _write(self, line: bytes) -> None:
        rest = memoryview(line)
        while rest:
            rest = rest[os.write(self._writing, rest) :]

    def _read(self) -> tuple[str, Any]:
        line = bytearray()
        while b"\n" not in line[-65536:]:
            self.wait()
            if not (chunk := os.read(self._reading, 65536)):
                raise EOFError
            line += chunk
        kind, encoded = _with_extra_frames(lambda: json.loads(line.decode(errors="surrogatepass")))
        return kind, _with_extra_frames(lambda: self.values.decode(encoded))


def _with_extra_frames(work: Callable[[], T]) -> T:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + EXTRA_FRAMES)
    try:
        return work()
    finally:
        sys.setrecursionlimit(limit)
