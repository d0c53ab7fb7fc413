"""A run at a terminal: asking the person whenever it waits for them, and showing nothing twice or too soon."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from folkmoot.cli.text import inert
from folkmoot.core.events import Aside, Event, RoundEnded, RoundStarted, RunStarted

if TYPE_CHECKING:
    from folkmoot.core.verdict import WaitingFor


class Unseen:
    """Passes on what is new, since a run replays from its start each time that the person has spoken.

    A round with a person in it is held back until it is over, so that they answer as blind as the others.
    """

    def __init__(self) -> None:
        self._seen: set[Event] = set()
        self._round: RoundStarted | None = None
        self._held: list[Event] = []

    def to(self, show: Callable[[Event], None]) -> Callable[[Event], None]:
        self._round, self._held = None, []

        def emit(event: Event) -> None:
            if isinstance(event, RoundStarted):
                self._round = event
            if self._round is None:
                if event not in self._seen:
                    show(event)
                self._seen |= {event} if isinstance(event, RunStarted | Aside) else set()
                return
            self._held.append(event)
            over = isinstance(event, RoundEnded)
            if over or not self._round.has_person:
                held, self._held = self._held, []
                for each in held if self._round not in self._seen else ():
                    show(each)
            if over:
                self._seen.add(self._round)
                self._round = None

        return emit


def words_for(awaited: "WaitingFor") -> str | None:
    """A line that is not blank, or `None` if the input has ended."""
    print(f"\n{inert(awaited.prompt)}", file=sys.stderr)
    while True:
        print(f"{inert(awaited.member)}> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline().decode(errors="replace") if sys.stdin else ""
        if not (line and sys.stdin.isatty()):
            print(inert(line.strip()), file=sys.stderr)
        if line.strip() or not line:
            return line.strip() or None
