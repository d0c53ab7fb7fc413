"""Letting a request through: at this process's own pace, and within the rates that all machines share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache

from folkmoot.models.gate import Gate, Rates, Ticket
from folkmoot.store.database import Database, open_database
from folkmoot.store.passes import Passes


@asynccontextmanager
async def admitted(gate: Gate, endpoint: str, rates: Rates, tokens: int, owner: str) -> AsyncIterator[Ticket]:
    async with gate.admit(rates, tokens) as ticket:
        if rates == Rates() or not (database := open_database()).is_shared:
            yield ticket
            return
        passes, gap = (
            _passes(database, gate, endpoint),
            60 / rates.requests_per_minute if rates.requests_per_minute else 0,
        )
        name = await passes.take(owner, rates.concurrency, gap, rates.tokens_per_minute, tokens)
        try:
            yield ticket
        finally:
            passes.end(name, ticket.tokens)


@lru_cache(maxsize=256)
def _passes(database: Database, gate: Gate, endpoint: str) -> Passes:
    """One for each gate, as both belong to an event loop."""
    return Passes(database, endpoint)
