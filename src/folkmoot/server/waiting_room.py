"""Keeps a study's game from beginning until all the people in it are there."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from folkmoot.store.database import open_database
from folkmoot.store.studies import StoredSeat, stored_seats

PRESENT_FOR = 10.0  # seconds after a request, since a page asks again sooner than that
LONGEST_WAIT = 4.0  # seconds


class WaitingRoom:
    def __init__(self) -> None:
        self._seen, self._arrived = Counter[str](), asyncio.Event()

    def absent(self, ticket: StoredSeat) -> list[str]:
        """Note that this person is here, and name the seats of those who are not."""
        now = int(time.monotonic())
        if self._seen[ticket.token] < now:
            self._arrived.set()
            self._arrived = asyncio.Event()
        self._seen[ticket.token] = now + int(PRESENT_FOR)
        return [
            seat.name for seat in stored_seats(open_database(), episode=ticket.episode) if self._seen[seat.token] < now
        ]

    async def arrival(self) -> None:
        """Returns when anyone arrives, or after a few seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                await self._arrived.wait()
