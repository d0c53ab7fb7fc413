"""What was asked of a server, kept so that the next one can finish it."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

import sqlalchemy as sa

from folkmoot.store.tables import orders
from folkmoot.store.transactions import Database, upsert

_THE_ORDER = orders.c.id == sa.bindparam("the_order")
_PLACE = upsert(
    lambda insert: (new := insert(orders)).on_conflict_do_update(
        index_elements=["id"], set_={"server": new.excluded.server, "spec": new.excluded.spec, "error": None}
    )
)
_CLOSE = orders.update().where(_THE_ORDER)


@dataclass(frozen=True)
class Order:
    id: str
    kind: str
    team: str
    follows: str | None = None
    spec: str | None = None
    result: str | None = None
    error: str | None = None
    placed: float = field(default_factory=time.time)
    server: str | None = None


def place(database: Database, order: Order) -> None:
    """One that was placed before keeps its team, its thread and its time."""
    with database.transaction() as connection:
        connection.execute(_PLACE(connection), asdict(order))


def close(database: Database, order_id: str, result: str | None, error: str | None) -> None:
    with database.transaction() as connection:
        connection.execute(_CLOSE, {"the_order": order_id, "server": None, "result": result, "error": error})


def remove(database: Database, order_id: str) -> None:
    with database.transaction() as connection:
        connection.execute(orders.delete().where(_THE_ORDER), {"the_order": order_id})


def find(database: Database, order_id: str) -> Order | None:
    with database.transaction() as connection:
        row = connection.execute(sa.select(orders).where(_THE_ORDER), {"the_order": order_id}).mappings().first()
    return Order(**row) if row else None


def find_all(database: Database, order_ids: Sequence[str]) -> dict[str, Order]:
    with database.reading() as connection:
        found = connection.execute(sa.select(orders).where(orders.c.id.in_(order_ids)))
        return {row["id"]: Order(**row) for row in found.mappings()}


def of_kinds(
    database: Database, kinds: Sequence[str], skip: int = 0, limit: int | None = None, **having: str
) -> list[Order]:
    """Newest first."""
    query = sa.select(orders).where(orders.c.kind.in_(kinds)).filter_by(**having).order_by(orders.c.placed.desc())
    with database.reading() as connection:
        return [Order(**row) for row in connection.execute(query.offset(skip).limit(limit)).mappings()]


def under_way(database: Database) -> set[str]:
    """The ids of those that a living server has queued or begun."""
    with database.transaction() as connection:
        unfinished = connection.execute(sa.select(orders.c.id, orders.c.server).where(orders.c.server.is_not(None)))
        return {order_id for order_id, server in unfinished.all() if database.is_held(connection, server)}


def take_over(database: Database, server: str) -> list[Order]:
    """Those that a server left unfinished when it ended, oldest first."""
    query = sa.select(orders).where(orders.c.server.is_not(None)).order_by(orders.c.placed)
    with database.transaction() as connection:
        found = [Order(**row) for row in connection.execute(query).mappings()]
        gone = {token for token in {order.server for order in found} if not database.is_held(connection, token)}
        connection.execute(orders.update().where(orders.c.server.in_(gone)).values(server=server))
    return [order for order in found if order.server in gone]
