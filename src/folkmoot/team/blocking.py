"""The one sync wrapper over the async core."""

import asyncio
import os
import threading
from collections.abc import Coroutine
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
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
