"""The tests' process. It runs none of the solution's code, and it alone says whether a test passed."""

import ast
import os
import random
import re
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from .link import Link, OutOfTime, interrupt, interruptible
from .names import Names
from .operations import check_allowed
from .proxies import ProxyClass
from .solution import ORIGINALS, REPLACEABLE, flush
from .values import MODULE

LONGEST = 300  # characters of a value or an error
CHECK_SECONDS = 0.02  # between looks at the solution's clock, and between attempts to interrupt


class LinkToSolution(Link):
    """Also keeps the time of both processes, since the solution could stop a timer of its own."""

    def __init__(self, reading: int, writing: int, process: int, seconds: float) -> None:
        super().__init__(reading, writing, guarded=True)
        self._process, self._seconds = process, seconds
        self._clock = ~process << 3 | 2  # of its processor time, as clock_getcpuclockid(3) gives it
        self._deadline, self._expired = 0.0, False
        self._replaced = list(ORIGINALS)
        self.expects_stop_iteration = False
        signal.signal(signal.SIGPROF, self._on_timer)

    def attempt(self, work: Callable[[], object]) -> str | None:
        """What went wrong, if anything did. Running out of time counts, even if the test caught the exception."""
        self._deadline, self._expired = time.clock_gettime(self._clock) + self._seconds, False
        error = None
        signal.setitimer(signal.ITIMER_PROF, self._seconds, CHECK_SECONDS)
        try:
            interruptible(work)
        except BaseException as raised:
            error = _error_text(raised)
        signal.setitimer(signal.ITIMER_PROF, 0)
        expired = self._expired or time.clock_gettime(self._clock) > self._deadline
        self._finish()
        return f"it was stopped after {self._seconds:g} s" if expired else error

    def request(self, operation: str, *arguments: object) -> Any:
        if self._must_stop():
            raise OutOfTime
        for index, (module, name) in enumerate(REPLACEABLE):
            if (now := getattr(module, name, None)) is not self._replaced[index]:
                self._replaced[index] = now
                super().request("replace", index, None if now is ORIGINALS[index] else now)
        try:
            return super().request(operation, *arguments)
        except StopIteration as error:
            if self.expects_stop_iteration or (operation == "method" and arguments[1] == "__next__"):
                raise
            # It would end a loop over `map(function, cases)` before any case was checked.
            raise RuntimeError("the solution raised StopIteration") from error

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        if self._must_stop():  # a solution that does little but call back is nearly always in a message
            raise OutOfTime
        if not self.values.is_own(arguments[0]):
            raise TypeError("the solution can use only the objects that a test gave it")
        check_allowed(operation, arguments)
        return super().perform(operation, arguments)

    def wait(self) -> None:
        while True:
            self._expired |= time.clock_gettime(self._clock) > self._deadline
            if self._must_stop():
                os.kill(self._process, signal.SIGPROF)
            if select.select([self._reading], [], [], CHECK_SECONDS)[0]:
                return

    def end(self, error: BaseException) -> NoReturn:
        """With no result for this test or those after it, and with the solution's status if that has ended."""
        os.kill(self._process, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(self._process, 0)[1])
        if not isinstance(error, EOFError | BrokenPipeError):
            os.write(2, b"\nIts answer to the test could not be read.")
            os._exit(1)
        os._exit(status if status >= 0 else 128 - status)

    def _must_stop(self) -> bool:
        return self._expired and not self.values.decoding

    def _finish(self) -> None:
        """Only a solution that is still running can repeat a new token."""
        flush()
        self._deadline, self._expired = float("inf"), False  # freeing a test's data takes time, and must not be stopped
        token = os.urandom(8).hex()
        try:
            with self._lock:
                self.values.forget_containers()
                if type(reply := super().request("finish", token)) is not str or reply != token:
                    raise ValueError("not the token")
        except BaseException as error:
            self.end(error)

    def _on_timer(self, number: int, frame: FrameType | None) -> None:
        self._expired = True
        interrupt(number, frame)


def outcomes(link: LinkToSolution, program: str, tests: Sequence[str]) -> Iterator[tuple[str | None, str | None]]:
    """The error and the value, for loading the program and then for each test."""
    error = link.attempt(partial(link.request, "load", program))
    yield error, None
    _share(link)
    for test in tests if error is None else ():
        seen: list[str] = []
        yield link.attempt(partial(_run, link, test, seen)), seen[0] if seen else None


def _share(link: Link) -> None:
    """Lets tests import the solution by name, and seed its random numbers with their own."""
    own_seed = random.seed

    def seed(a: Any = None, version: int = 2) -> None:
        own_seed(a, version)
        link.request("seed", a, version)

    def look_up(name: str) -> object:
        if name.startswith("__") or not link.request("defines", (name,)):
            raise AttributeError(f"the solution has no {name!r}")
        return link.request("look up", name)

    random.seed = seed
    sys.modules[MODULE] = ModuleType(MODULE)
    # `import *` takes nothing, so that it replaces nothing: `Names` finds what the test goes on to use.
    vars(sys.modules[MODULE]).update(__getattr__=look_up, __all__=())


def _run(link: LinkToSolution, source: str, seen: list[str]) -> None:
    def observed(value: object) -> object:
        with suppress(Exception):  # a value that cannot be shown may still be right
            seen.append(re.sub(r" at 0x\w+", "", _short(repr(round(value, 9) if type(value) is float else value))))
        return value

    link.expects_stop_iteration = "StopIteration" in source
    names = {"__name__": MODULE, "__builtins__": Names(link.request, source)}
    exec(_compiled(source), {**names, "__observed__": observed, "__difference__": _difference})


def _compiled(source: str) -> CodeType:
    """With `__observed__` around the left side of a last `assert LEFT == ...`, and `__difference__` in `abs(A - B)`."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("abs" | "fabs") | ast.Attribute(_, "fabs"), [ast.BinOp(left, ast.Sub(), right)]):
                node.args = [ast.Call(ast.Name("__difference__", ast.Load()), [left, right], [])]
    match tree.body:
        case [*_, ast.Assert(ast.Compare() as comparison)]:
            comparison.left = ast.Call(ast.Name("__observed__", ast.Load()), [comparison.left], [])
    return compile(ast.fix_missing_locations(tree), "test", "exec")


def _difference(left: Any, right: Any) -> object:
    """An object must become a number to be near one. Left to subtract, it could always answer 0."""
    if isinstance(type(left), ProxyClass) != isinstance(type(right), ProxyClass):
        return abs(complex(left) - complex(right))
    return left - right


def _error_text(error: BaseException) -> str:
    """Never empty, which a caller could take for a pass. The solution chooses the name and the message."""
    name = type(error).__name__ or "Exception"
    try:
        return _short(f"{name}: {interruptible(str, error)}".removesuffix(": "))
    except BaseException:
        return _short(name)


def _short(text: str) -> str:
    return str.encode(text, errors="replace").decode()[:LONGEST]
