"""What one run may use."""

from dataclasses import KW_ONLY, dataclass

from folkmoot.core.member import check_number
from folkmoot.errors import InputError

MOST_ROUNDS = 100


@dataclass(frozen=True)
class Limits:
    """`rounds` counts the blind round. `max_cost` is in US dollars, and `timeout` in seconds."""

    _: KW_ONLY
    rounds: int = 2
    max_calls: int | None = None
    max_cost: float | None = None
    timeout: float | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise InputError(f'"rounds" must be from 1 to {MOST_ROUNDS}, not {self.rounds}')
        check_number("max_calls", self.max_calls, zero=False)
        check_number("max_cost", self.max_cost, zero=True)
        check_number("timeout", self.timeout, zero=False)


class LimitReached(Exception):
    """A call was not made, because of the limit that the message names."""
