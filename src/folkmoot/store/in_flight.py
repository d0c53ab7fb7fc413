"""Requests that have been sent and have no stored reply, so that one which a process dies over is still counted.

Each is a row among the reservations, which holds no money. If it is still there when nobody is running its run, it
becomes a step of the kind `LOST`.
"""

import json
import secrets
import time

import sqlalchemy as sa

from folkmoot.store.tables import reservations, steps

LOST = "lost"
_BILLED, _FREE = "sent/billed/", "sent/free/"
_ADD = reservations.insert()
_REMOVE = (
    reservations.delete()
    .where(reservations.c.run == sa.bindparam("of_run"), reservations.c.path == sa.bindparam("at_path"))
    .returning(reservations.c.path)
)


def new_mark(*, is_free: bool) -> str:
    """A path for one request. `is_free` says that its model costs nothing."""
    return f"{_FREE if is_free else _BILLED}{secrets.token_hex(8)}"


def is_mark(path: str) -> bool:
    return path.startswith((_BILLED, _FREE))


def add(connection: sa.Connection, run_id: str, mark: str) -> None:
    connection.execute(_ADD, {"run": run_id, "path": mark, "cost": 0.0})


def remove(connection: sa.Connection, run_id: str, mark: str) -> bool:
    """Returns whether it was there."""
    return connection.scalar(_REMOVE, {"of_run": run_id, "at_path": mark}) is not None


def lose(connection: sa.Connection, run_id: str, mark: str) -> bool:
    """Store that no reply will come. Returns false if another process just has."""
    if not remove(connection, run_id, mark):
        return False
    usage = {"calls": 1, "input_tokens": None, "output_tokens": None, "cost": 0.0 if mark.startswith(_FREE) else None}
    step = {"path": mark, "kind": LOST, "request": "[]", "result": json.dumps(usage), "finished": time.time()}
    connection.execute(steps.insert(), {"run": run_id, **step})
    return True


def take_back_loss(connection: sa.Connection, run_id: str, mark: str) -> bool:
    """For a reply that came after all, to a process that had fallen silent. Returns whether it was counted as lost."""
    return bool(connection.execute(steps.delete().where(steps.c.run == run_id, steps.c.path == mark)).rowcount)
