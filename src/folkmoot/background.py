"""Slow work, kept off the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


async def in_background(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, except that Ctrl-C need not wait for the work to end."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


def from_any_thread(callback: Callable[[T], None]) -> Callable[[T], None]:
    """The callback, made to run on the present event loop."""
    loop = asyncio.get_running_loop()

    def relay(value: T) -> None:
        loop.call_soon_threadsafe(callback, value)

    return relay
