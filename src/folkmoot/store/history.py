"""Reading stored runs."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from folkmoot.errors import InputError
from folkmoot.store.tables import SPONSOR, runs, steps, texts
from folkmoot.store.threads import IS_LATEST, with_follow_ups
from folkmoot.store.transactions import Database

# What a step was asked to do, as labelled texts. For a call: the model, then each message under its role.
Parts = tuple[tuple[str, str], ...]
AT_ONCE = 2000  # values in one query
_SUMMARIES = sa.select(*(column for column in runs.c if column is not runs.c.spec))


@dataclass(frozen=True)
class RunSummary:
    id: str
    kind: str
    title: str
    started: float
    status: str  # the verdict's, or else "running" or "interrupted"
    result: str | None


@dataclass(frozen=True)
class StoredStep:
    path: str
    kind: str
    request: Parts
    result: str
    finished: float


@dataclass(frozen=True)
class Search:
    words: tuple[str, ...] = ()  # each of which is in the run's id, question, answer or explanation
    skip: int = 0
    by_thread: bool = False  # in place of a run, find the last of its follow-ups


class UnknownRun(InputError):
    pass


def recent_runs(database: Database, limit: int, search: Search | None = None) -> list[RunSummary]:
    """With a `search`, only runs of one question."""
    query = _SUMMARIES.where(runs.c.parent.is_(None), runs.c.kind == "question" if search else runs.c.kind != SPONSOR)

    def find(connection: sa.Connection) -> list[RunSummary]:
        found = query
        if search:
            spec, result = (_as_json(connection, column) for column in (runs.c.spec, runs.c.result))
            fields = (
                runs.c.id,
                spec["text"].as_string(),
                *(result[key].as_string() for key in ("answer", "explanation")),
            )
            words = (word.replace("\0", " ") for word in search.words)
            matches = [sa.or_(*(each.icontains(word, autoescape=True) for each in fields)) for word in words]
            if search.by_thread and matches:
                matches = [runs.c.id.in_(with_follow_ups(query.with_only_columns(runs.c.id).where(*matches)))]
            found = found.where(*matches, *[IS_LATEST] * search.by_thread)
        rows = connection.execute(
            found.order_by(runs.c.started.desc()).offset(search.skip if search else 0).limit(limit)
        )
        return [_summary(database, connection, row) for row in rows.mappings()]

    return database.do(find, alone=False)


def _as_json(connection: sa.Connection, column: sa.Column[str]) -> sa.ColumnElement[Any]:
    if connection.dialect.name == "sqlite":
        return sa.type_coerce(column, sa.JSON)
    return sa.cast(sa.func.replace(column, r"\u0000", r"\u0020"), sa.JSON)


def stored_run(database: Database, run_id: str) -> tuple[RunSummary, str, str]:
    """The run, its team and its spec."""
    run_id = run_id.encode(errors="replace").decode()
    query = sa.select(runs, texts.c.text).outerjoin(texts, texts.c.hash == runs.c.team).where(runs.c.id == run_id)

    def find(connection: sa.Connection) -> tuple[RunSummary, str, str]:
        if (row := connection.execute(query).mappings().first()) is None:
            raise UnknownRun(f'there is no run "{run_id}" in {database.name}; "folkmoot runs" lists them')
        return _summary(database, connection, row), row["text"] or "", row["spec"]

    return database.do(find, alone=False)


def stored_steps(database: Database, run_id: str) -> list[StoredStep]:
    """The run's steps, in the order in which they finished."""

    def find(connection: sa.Connection) -> list[StoredStep]:
        rows = connection.execute(sa.select(steps).where(steps.c.run == run_id).order_by(steps.c.number)).all()
        requests, text = [json.loads(row.request) for row in rows], dict[str, str]()
        digests = list({digest for request in requests for _, digest in request})
        for start in range(0, len(digests), AT_ONCE):
            text.update(
                iter(connection.execute(sa.select(texts).where(texts.c.hash.in_(digests[start : start + AT_ONCE]))))
            )
        return [
            StoredStep(row.path, row.kind, tuple((label, text[d]) for label, d in request), row.result, row.finished)
            for row, request in zip(rows, requests, strict=True)
        ]

    return database.do(find, alone=False)


def _summary(database: Database, connection: sa.Connection, row: sa.RowMapping) -> RunSummary:
    status = "running" if database.is_held(connection, row["owner"]) else row["status"] or "interrupted"
    return RunSummary(row["id"], row["kind"], row["title"], row["started"], status, row["result"])


def finished_children(database: Database, run_id: str) -> int:
    query = sa.select(sa.func.count()).where(runs.c.parent == run_id, runs.c.status != "failed")
    return database.do(lambda connection: connection.execute(query).scalar_one(), alone=False)


def has_run(database: Database, run_id: str) -> bool:
    query = sa.select(runs.c.id).where(runs.c.id == run_id)
    return database.do(lambda connection: connection.scalar(query), alone=False) is not None


def runs_of_kind(database: Database, kind: str, parent: str | None, limit: int | None) -> list[tuple[RunSummary, str]]:
    """Each with its spec, newest first. With no `parent`, whatever theirs."""
    query = sa.select(runs).where(runs.c.kind == kind, *([runs.c.parent == parent] if parent else []))
    with database.reading() as connection:
        rows = connection.execute(query.order_by(runs.c.started.desc()).limit(limit)).mappings()
        return [(_summary(database, connection, row), row["spec"]) for row in rows]


def summaries_of_kind(database: Database, kind: str, parent: str | None, limit: int | None) -> list[RunSummary]:
    """Likewise without their specs, which can be large."""
    query = _SUMMARIES.where(runs.c.kind == kind, *([runs.c.parent == parent] if parent else []))
    with database.transaction(alone=False) as connection:
        rows = connection.execute(query.order_by(runs.c.started.desc()).limit(limit)).mappings()
        return [_summary(database, connection, row) for row in rows]


def result_of(database: Database, run_id: str) -> str | None:
    """`None` if the run has none yet, or there is no such run."""
    query = sa.select(runs.c.result).where(runs.c.id == run_id)
    found: str | None = database.do(lambda connection: connection.scalar(query), alone=False)
    return found


def results_of(database: Database, run_id: str, kind: str) -> list[str]:
    """Of the run's steps of one kind, in the order in which they finished."""
    query = sa.select(steps.c.result).where(steps.c.run == run_id, steps.c.kind == kind).order_by(steps.c.number)
    with database.reading() as connection:
        return list(connection.scalars(query))


def results_within(
    database: Database, job_id: str, kinds: Sequence[str], prefix: str = ""
) -> Iterator[tuple[str, str]]:
    """The kind and result of such steps of a job and its runs, or of those runs whose ids start with `prefix`."""
    own = sa.select(runs.c.id).where(sa.or_(runs.c.id == job_id, runs.c.parent == job_id))
    own = own.where(runs.c.id.startswith(prefix, autoescape=True)) if prefix else own
    query = sa.select(steps.c.kind, steps.c.result).where(steps.c.run.in_(own), steps.c.kind.in_(kinds))
    with database.reading() as connection:
        yield from connection.execute(query, execution_options={"yield_per": AT_ONCE})


def summaries_named(database: Database, kind: str, prefix: str, skip: int, limit: int) -> list[RunSummary]:
    """Those of one kind whose ids start with `prefix`, oldest first."""
    query = _SUMMARIES.where(runs.c.kind == kind, runs.c.id.startswith(prefix, autoescape=True))
    with database.transaction(alone=False) as connection:
        rows = connection.execute(query.order_by(runs.c.started).offset(skip).limit(limit)).mappings()
        return [_summary(database, connection, row) for row in rows]


def runs_named(database: Database, prefix: str) -> list[RunSummary]:
    """The runs in no job whose ids start with `prefix`, newest first."""
    query = _SUMMARIES.where(runs.c.parent.is_(None), runs.c.id.startswith(prefix, autoescape=True))
    with database.transaction(alone=False) as connection:
        rows = connection.execute(query.order_by(runs.c.started.desc())).mappings()
        return [_summary(database, connection, row) for row in rows]


def result_at(database: Database, run_id: str, path: str) -> str:
    query = sa.select(steps.c.result).where(steps.c.run == run_id, steps.c.path == path)
    if (found := database.do(lambda connection: connection.scalar(query), alone=False)) is None:
        raise UnknownRun(f'run "{run_id}" has been deleted')
    return str(found)


def request_at(database: Database, run_id: str, path: str) -> Parts:
    """What the run's step at `path` was asked to do."""
    with database.reading() as connection:
        stored = connection.scalars(sa.select(steps.c.request).where(steps.c.run == run_id, steps.c.path == path)).one()
        return tuple(
            (label, connection.scalars(sa.select(texts.c.text).where(texts.c.hash == key)).one())
            for label, key in json.loads(stored)
        )
