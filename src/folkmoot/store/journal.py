"""Writing one run's journal. Each write is a transaction, so a kill leaves all of it or none."""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from folkmoot.errors import InputError
from folkmoot.store import budget
from folkmoot.store.claims import Claim, is_held
from folkmoot.store.database import Database
from folkmoot.store.history import Parts
from folkmoot.store.tables import runs, steps, texts

_ADD_TEXT = insert(texts).on_conflict_do_nothing()


@dataclass(frozen=True)
class NewRun:
    id: str
    kind: str
    title: str
    spec: str
    parent: str | None = None


class Journal:
    """The journal of a run that this process has claimed. `claim` makes one."""

    def __init__(self, database: Database, connection: sa.Connection, run_id: str, is_new: bool) -> None:
        row = connection.execute(sa.select(runs).where(runs.c.id == run_id)).one()
        self.run_id = run_id
        self._is_new = is_new
        self.spec: str = row.spec
        self.result: str | None = row.result
        self._database = database
        self._lineage = budget.lineage_of(connection, run_id)
        stored = connection.execute(sa.select(steps).where(steps.c.run == run_id))
        self._steps: dict[str, tuple[str, str]] = {step.path: (step.request, step.result) for step in stored}

    def start(self, spec: str, max_calls: int | None, max_cost: float | None) -> None:
        """Begin, or go on, under these limits. They count all that the run has ever spent."""
        self._update(spec=spec, max_calls=max_calls, max_cost=max_cost, status=None, result=None)

    def finish(self, status: str, result: str) -> None:
        self._update(status=status, result=result, owner=None)

    def discard_if_unused(self) -> None:
        """Forget a run that was only just made, and never got as far as a step."""
        if self._is_new and not self._steps:
            with self._database.transaction() as connection:
                connection.execute(runs.delete().where(runs.c.id == self.run_id))

    def __contains__(self, path: str) -> bool:
        return path in self._steps

    def replay(self, path: str, request: Parts) -> str | None:
        """The stored result of the step, if it has one."""
        if path not in self._steps:
            return None
        stored_request, result = self._steps[path]
        if stored_request != _fingerprint(request):
            raise InputError(
                f'run "{self.run_id}" cannot go on: its step {path} would now send something other than what '
                "was journalled. Ask the question again as a new run."
            )
        return result

    def reserve(self, path: str, least: float, most: float, among: int) -> float | Literal["calls", "cost"]:
        """Reserve one call, and between `least` and `most` of the money, leaving the rest of `among` as much.

        Returns the money reserved, or which limit stands in the way.
        """
        with self._database.transaction() as connection:
            calls, money = budget.room(connection, self._lineage)
            if calls < 1 or money < least:
                budget.lapse(connection, self._database.claims)
                calls, money = budget.room(connection, self._lineage)
            if calls < 1:
                return "calls"
            if least and money < least:
                return "cost"
            granted = min(most, max(least, money / min(among, calls)))
            budget.hold(connection, self._lineage, path, granted)
            return granted

    def release(self, path: str) -> None:
        """Give back the reservation of a request that was never sent."""
        with self._database.transaction() as connection:
            budget.settle(connection, self._lineage, path, 0, 0.0)

    def record(self, path: str, kind: str, request: Parts, result: str, cost: float | None) -> None:
        """Store a step, and turn its reservation into what it cost."""
        fingerprint = _fingerprint(request)
        step = {"path": path, "kind": kind, "request": fingerprint, "result": result, "finished": time.time()}
        with self._database.transaction() as connection:
            if request:
                connection.execute(_ADD_TEXT, [{"hash": _hash(text), "text": text} for _, text in request])
            connection.execute(steps.insert(), {"run": self.run_id, **step})
            budget.settle(connection, self._lineage, path, 1, cost)
        self._steps[path] = fingerprint, result

    def _update(self, **values: object) -> None:
        with self._database.transaction() as connection:
            connection.execute(runs.update().where(runs.c.id == self.run_id), values)


@contextmanager
def claim(database: Database, run: NewRun) -> Iterator[Journal]:
    """Take sole charge of the run with this id, creating it if it is new."""
    with ExitStack() as held:
        with database.transaction() as connection:
            mine = Claim(database.claims)
            held.callback(mine.release)
            existing = connection.execute(sa.select(runs.c.owner).where(runs.c.id == run.id)).first()
            if existing is None:
                fresh = {"started": time.time(), "owner": mine.token, "calls": 0, "cost": 0.0}
                connection.execute(runs.insert(), {**vars(run), **fresh})
            elif is_held(database.claims, existing.owner):
                raise InputError(f'run "{run.id}" is already running; wait for it, or stop it first')
            else:
                budget.lapse(connection, database.claims)
                connection.execute(runs.update().where(runs.c.id == run.id), {"owner": mine.token})
            journal = Journal(database, connection, run.id, is_new=existing is None)
        yield journal


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _fingerprint(request: Parts) -> str:
    return json.dumps([(label, _hash(text)) for label, text in request])
