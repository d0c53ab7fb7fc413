"""Budgets, kept in the database so that they hold across processes and from a run up to its ancestors."""

import math
from collections.abc import Sequence
from pathlib import Path

import sqlalchemy as sa

from folkmoot.store.claims import is_held
from folkmoot.store.tables import reservations, runs

_LINEAGE = runs.c.id.in_(sa.bindparam("lineage", expanding=True))
_ROOM = sa.select(sa.func.min(runs.c.max_calls - runs.c.calls), sa.func.min(runs.c.max_cost - runs.c.cost)).where(
    _LINEAGE
)
_CHARGE = (
    runs.update()
    .where(_LINEAGE)
    .values(calls=runs.c.calls + sa.bindparam("more_calls"), cost=runs.c.cost + sa.bindparam("more_cost"))
)
_TAKE_BACK = (
    reservations.delete()
    .where(reservations.c.run == sa.bindparam("of_run"), reservations.c.path == sa.bindparam("at_path"))
    .returning(reservations.c.cost)
)


def lineage_of(connection: sa.Connection, run_id: str | None) -> list[str]:
    """The run and its ancestors, nearest first."""
    lineage = []
    while run_id is not None:
        lineage.append(run_id)
        run_id = connection.scalar(sa.select(runs.c.parent).where(runs.c.id == run_id))
    return lineage


def room(connection: sa.Connection, lineage: Sequence[str]) -> tuple[float, float]:
    """The calls and the money left under the tightest limits."""
    calls, cost = connection.execute(_ROOM, {"lineage": lineage}).one()
    return math.inf if calls is None else calls, math.inf if cost is None else cost


def hold(connection: sa.Connection, lineage: Sequence[str], path: str, cost: float) -> None:
    connection.execute(reservations.insert(), {"run": lineage[0], "path": path, "cost": cost})
    connection.execute(_CHARGE, {"lineage": lineage, "more_calls": 1, "more_cost": cost})


def settle(connection: sa.Connection, lineage: Sequence[str], path: str, calls: int, cost: float | None) -> None:
    """Replace a reservation, if there is one, by what was spent. An unknown cost is taken to be all of it."""
    held = connection.scalar(_TAKE_BACK, {"of_run": lineage[0], "at_path": path})
    if held is not None:
        more = 0.0 if cost is None else cost - held
        connection.execute(_CHARGE, {"lineage": lineage, "more_calls": calls - 1, "more_cost": more})


def lapse(connection: sa.Connection, claims: Path) -> None:
    """Give back what was reserved by runs that nobody is running any more."""
    held = connection.execute(sa.select(reservations.c.run, reservations.c.path, runs.c.owner).join(runs)).all()
    alive = {owner for owner in {row.owner for row in held} if is_held(claims, owner)}
    for run_id, path, owner in held:
        if owner not in alive:
            settle(connection, lineage_of(connection, run_id), path, 0, 0.0)
