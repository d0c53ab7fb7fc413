"""How much is stored, and deleting runs."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import sqlalchemy as sa

from folkmoot.errors import InputError
from folkmoot.store.history import AT_ONCE
from folkmoot.store.tables import (
    SPONSOR,
    labels,
    notes,
    orders,
    reservations,
    reusable,
    runs,
    seats,
    steps,
    texts,
    truths,
    turns,
)
from folkmoot.store.threads import with_follow_ups
from folkmoot.store.transactions import Database

T = TypeVar("T")
_JOBS = runs.alias("jobs")


@dataclass(frozen=True)
class StorageUsed:
    runs: dict[str, int]  # by kind
    steps: int
    notes: int
    oldest: float | None


def storage_used(database: Database) -> StorageUsed:
    listed, count = runs.c.kind != SPONSOR, sa.select(sa.func.count())
    with database.reading() as connection:
        return StorageUsed(
            dict(
                sorted(connection.execute(sa.select(runs.c.kind, sa.func.count()).where(listed).group_by(runs.c.kind)))
            ),
            connection.execute(count.select_from(steps)).scalar_one(),
            connection.execute(count.where(notes.c.vector.is_not(None))).scalar_one(),
            connection.scalar(sa.select(sa.func.min(runs.c.started)).where(listed)),
        )


def untouched_since(database: Database, time: float) -> list[str]:
    """Runs and whole jobs with no step since then. Not those with what a person gave: feedback, labels or a game."""
    valued = sa.union(
        sa.select(steps.c.run).where(steps.c.finished >= time),
        sa.select(runs.c.id).where(runs.c.started >= time),
        sa.select(truths.c.run),
        sa.select(seats.c.episode),
        sa.select(turns.c.transcript).join(labels).where(labels.c.by_person),
        sa.select(orders.c.id).where(orders.c.server.is_not(None)),
    )
    kept = sa.select(sa.func.coalesce(runs.c.parent, runs.c.id)).where(runs.c.id.in_(valued))
    with database.transaction() as connection:
        old = connection.execute(
            sa.select(runs.c.id, runs.c.owner).where(runs.c.parent.is_(None), runs.c.id.not_in(kept))
        )
        return [row.id for row in old if not database.is_held(connection, row.owner)]


def follow_ups_of(database: Database, run_ids: Sequence[str]) -> set[str]:
    """These runs if they are stored, and all that follow them or their parts."""
    found: set[str] = set()
    with database.reading() as connection:
        for some in batches(run_ids):
            own = sa.select(runs.c.id).where(sa.or_(runs.c.id.in_(some), runs.c.parent.in_(some)))
            is_whole = sa.or_(runs.c.id.in_(some), runs.c.parent.is_(None))
            found.update(connection.scalars(sa.select(runs.c.id).where(runs.c.id.in_(with_follow_ups(own)), is_whole)))
    return found


def notes_from(database: Database, run_ids: Sequence[str]) -> dict[str, list[int]]:
    """By space, the numbers of the notes that were made in these runs or in their parts."""
    found: dict[str, list[int]] = {}
    with database.reading() as connection:
        for some in batches(run_ids):
            own = sa.select(runs.c.id).where(sa.or_(runs.c.id.in_(some), runs.c.parent.in_(some)))
            for space, number in connection.execute(
                sa.select(notes.c.space, notes.c.number).where(notes.c.run.in_(own))
            ):
                found.setdefault(space, []).append(number)
    return found


def jobs_started_by(database: Database, *, command: str | None = None, subject: str | None = None) -> list[str]:
    """The ids of the jobs that were last started by this command, or first started on this subject."""
    which = runs.c.spec == command if command else runs.c.title == runs.c.kind + f" {subject}"
    with database.reading() as connection:
        return list(connection.scalars(sa.select(runs.c.id).where(runs.c.parent.is_(None), which)))


def delete_runs(database: Database, run_ids: Sequence[str]) -> int:
    """With their parts, and with the texts that no other run has. Returns how many runs that was."""
    with database.transaction() as connection:
        if database.is_shared:  # or a run could take up a text between our finding it unused and deleting it
            connection.exec_driver_sql("LOCK TABLE texts IN EXCLUSIVE MODE")
        found, unused = dict[str, str | None](), set[str]()
        for some in batches(run_ids):
            which = sa.or_(runs.c.id.in_(some), runs.c.parent.in_(some))
            listed = sa.select(runs.c.id, runs.c.parent, runs.c.owner, runs.c.team, _JOBS.c.owner.label("jobs_owner"))
            for row in connection.execute(listed.outerjoin(_JOBS, _JOBS.c.id == runs.c.parent).where(which)):
                if database.is_held(connection, row.owner) or database.is_held(connection, row.jobs_owner):
                    raise InputError(f'run "{row.id}" is under way, so nothing was deleted; stop it first')
                found[row.id] = row.parent
                unused.add(row.team)
        for some in batches(sorted(found, key=lambda run_id: found[run_id] is None)):
            unused.update(_texts_of(connection, steps.c.run.in_(some)))
            _delete_imported(connection, some)
            _delete(connection, some)
        unused.difference_update(
            _texts_of(connection, sa.true()), connection.scalars(sa.select(runs.c.team).distinct())
        )
        for some in batches(list(unused)):
            connection.execute(texts.delete().where(texts.c.hash.in_(some)))
    return len(found)


def _delete_imported(connection: sa.Connection, run_ids: Sequence[str]) -> None:
    """The turns that these jobs judged and that came from a file, unless a person has labelled them."""
    judging = sa.select(steps.c.path).join(runs).where(runs.c.id.in_(run_ids), runs.c.kind == "behaviours")
    judged = {path.partition("/")[0] for path in connection.scalars(judging)}
    is_free = (
        turns.c.transcript.not_in(sa.select(runs.c.id)),
        turns.c.id.not_in(sa.select(labels.c.turn).where(labels.c.by_person)),
    )
    for some in batches(list(judged)):
        free = connection.scalars(sa.select(turns.c.id).where(turns.c.id.in_(some), *is_free)).all()
        connection.execute(labels.delete().where(labels.c.turn.in_(free)))
        connection.execute(turns.delete().where(turns.c.id.in_(free)))


def _delete(connection: sa.Connection, run_ids: Sequence[str]) -> None:
    connection.execute(
        reusable.delete().where(reusable.c.step.in_(sa.select(steps.c.number).where(steps.c.run.in_(run_ids))))
    )
    connection.execute(
        labels.delete().where(labels.c.turn.in_(sa.select(turns.c.id).where(turns.c.transcript.in_(run_ids))))
    )
    for column in (turns.c.transcript, steps.c.run, truths.c.run, reservations.c.run, seats.c.episode):
        connection.execute(column.table.delete().where(column.in_(run_ids)))
    connection.execute(orders.delete().where(orders.c.id.in_(run_ids)))
    connection.execute(orders.update().where(orders.c.follows.in_(run_ids)).values(follows=None))
    connection.execute(runs.delete().where(runs.c.id.in_(run_ids)))


def _texts_of(connection: sa.Connection, which: sa.ColumnElement[bool]) -> Iterator[str]:
    for request in connection.scalars(
        sa.select(steps.c.request).where(which), execution_options={"yield_per": AT_ONCE}
    ):
        yield from (digest for _, digest in json.loads(request))


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + AT_ONCE] for start in range(0, len(items), AT_ONCE))
