"""Concurrency: slow work kept off the event loop, sync code that waits for the loop, and tasks run together."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


async def in_background(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, except that Ctrl-C need not wait for the work to end."""
    return await asyncio.wrap_future(started(work))


def started(work: Callable[[], T]) -> Future[T]:
    """On a thread of its own, which does not keep the process alive."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return result


def from_any_thread(callback: Callable[[T], None]) -> Callable[[T], None]:
    """The callback, made to run on the present event loop."""
    loop = asyncio.get_running_loop()

    def relay(value: T) -> None:
        loop.call_soon_threadsafe(callback, value)

    return relay


WIND_DOWN = 5.0  # seconds for an interrupted run to let go of its journal
_starting = threading.Lock()


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Run `work` to its end, or cancel it on Ctrl-C.

    It runs on a loop of our own, so the caller may be inside another (as in a notebook), and calls from
    many threads share each endpoint's rate limits.
    """
    ended = threading.Event()

    async def watched() -> T:
        try:
            return await work
        finally:
            ended.set()

    with _starting:
        loop = _loop(os.getpid())
    future = asyncio.run_coroutine_threadsafe(watched(), loop)
    try:
        # In short waits, since Windows does not deliver Ctrl-C during a long one.
        while not ended.wait(0.2):
            pass
    except KeyboardInterrupt:
        future.cancel()
        ended.wait(WIND_DOWN)
        raise
    return future.result()


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """One for each process, as a fork does not inherit the thread."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=_run, args=(loop,), name="folkmoot", daemon=True).start()
    return loop


def _run(loop: asyncio.AbstractEventLoop) -> None:
    """If a user's protocol calls `sys.exit`, that is raised to whoever waits for it, and other work goes on."""
    while True:
        with suppress(SystemExit, KeyboardInterrupt):
            loop.run_forever()


class Pause(Exception):
    """Work cannot go on for now, but nothing is wrong."""


async def together(work: Sequence[Coroutine[Any, Any, T]], pause: type[Exception] = Pause) -> list[T]:
    """All at once, with the results in order. The first error ends the rest, and is raised as it is.

    A `pause`, such as waiting for a person, does not: what is under way is finished and journalled first.
    """

    async def patiently(each: Coroutine[Any, Any, T]) -> T | Exception:
        try:
            return await each
        except pause as paused:
            return paused

    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(patiently(each)) for each in work]
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    finally:
        for each in work:
            each.close()  # one that was cancelled before it began
    results = []
    for task in tasks:
        if isinstance(result := task.result(), Exception):
            raise result
        results.append(result)
    return results
