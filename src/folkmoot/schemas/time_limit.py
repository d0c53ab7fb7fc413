"""The limit on the processor time that checks against one schema may take."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from folkmoot.errors import InputError

# Seconds. An ordinary check takes a fraction of the first two, and never draws on the reserve.
EACH_CHECK, EACH_CHARACTER, RESERVE = 0.005, 0.00001, 1.0
REFILL = 0.05  # seconds of reserve regained in each second
TOO_SLOW = "the schema takes too long to check; simplify its patterns, or its nested references and alternatives"

_deadline = ContextVar[float]("deadline")


class TimeLimit:
    """The reserve is shared by a schema's checks, so that many slow ones do not add up to a long wait."""

    def __init__(self) -> None:
        self._reserve, self._refilled = RESERVE, time.monotonic()

    @contextmanager
    def checking(self, characters: int) -> Iterator[None]:
        """Within this, `seconds_left` counts down the time for a value of so many characters."""
        now = time.monotonic()
        self._reserve, self._refilled = min(RESERVE, self._reserve + REFILL * (now - self._refilled)), now
        due = time.thread_time() + EACH_CHECK + min(RESERVE, EACH_CHARACTER * characters)
        token = _deadline.set(due + self._reserve)
        try:
            yield
        except TimeoutError:
            raise InputError(TOO_SLOW) from None
        finally:
            _deadline.reset(token)
            self._reserve = max(0, self._reserve - max(0, time.thread_time() - due))


def seconds_left() -> float:
    """Of the check that is under way. Raises `TimeoutError` if there are none."""
    if (left := _deadline.get() - time.thread_time()) <= 0:
        raise TimeoutError
    return left
