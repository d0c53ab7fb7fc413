"""Threads: a run, and the follow-ups that lead on from it."""

from collections.abc import Sequence

import sqlalchemy as sa

from folkmoot.store.tables import orders, runs
from folkmoot.store.transactions import Database

IS_LATEST = ~sa.exists().where(orders.c.follows == runs.c.id)


def with_follow_ups(run_ids: sa.Select[str]) -> sa.Select[str]:
    """These runs, and all that follow them at any remove."""
    found = run_ids.correlate(None).cte("thread", recursive=True)
    return sa.select(found.union(sa.select(orders.c.id).join(found, orders.c.follows == found.c.id)).c.id)


def thread_starts(database: Database, run_ids: Sequence[str]) -> dict[str, tuple[str, int]]:
    """For each of these runs that is a follow-up: its thread's first question, and its own place in the thread."""
    own = sa.select(orders.c.id.label("latest"), orders.c.follows.label("earlier"), sa.literal(2).label("place"))
    path = own.where(orders.c.id.in_(run_ids)).cte("path", recursive=True)
    further = sa.select(path.c.latest, orders.c.follows, path.c.place + 1).join(path, orders.c.id == path.c.earlier)
    path = path.union_all(further)
    query = sa.select(path.c.latest, runs.c.title, path.c.place).join(runs, runs.c.id == path.c.earlier)
    with database.reading() as connection:
        return {latest: (title, place) for latest, title, place in connection.execute(query.order_by(path.c.place))}
