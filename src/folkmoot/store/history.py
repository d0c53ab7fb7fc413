"""Reading stored runs."""

import json
from dataclasses import dataclass

import sqlalchemy as sa

from folkmoot.errors import InputError
from folkmoot.store.claims import is_held
from folkmoot.store.database import Database
from folkmoot.store.tables import SPONSOR, runs, steps, texts

# What a step was asked to do, as labelled texts. For a call: the model, then each message under its role.
Parts = tuple[tuple[str, str], ...]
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


class UnknownRun(InputError):
    pass


def recent_runs(database: Database, limit: int, search: Search | None = None) -> list[RunSummary]:
    """With a `search`, only runs of one question."""
    query = _SUMMARIES.where(runs.c.parent.is_(None), runs.c.kind == "question" if search else runs.c.kind != SPONSOR)
    if search:
        spec, result = (sa.type_coerce(column, sa.JSON) for column in (runs.c.spec, runs.c.result))
        fields = (runs.c.id, spec["text"].as_string(), result["answer"].as_string(), result["explanation"].as_string())
        for word in search.words:
            query = query.where(sa.or_(*(each.icontains(word, autoescape=True) for each in fields)))
        query = query.offset(search.skip)
    with database.transaction() as connection:
        rows = connection.execute(query.order_by(runs.c.started.desc()).limit(limit))
        return [_summary(database, row) for row in rows.mappings()]


def stored_run(database: Database, run_id: str) -> tuple[RunSummary, str, str]:
    """The run, its team and its spec."""
    run_id = run_id.encode(errors="replace").decode()
    query = sa.select(runs, texts.c.text).outerjoin(texts, texts.c.hash == runs.c.team).where(runs.c.id == run_id)
    with database.transaction() as connection:
        row = connection.execute(query).mappings().first()
        if row is None:
            raise UnknownRun(f'there is no run "{run_id}" in {database.file}; "folkmoot runs" lists them')
        return _summary(database, row), row["text"] or "", row["spec"]


def stored_steps(database: Database, run_id: str) -> list[StoredStep]:
    """The run's steps, in the order in which they finished."""
    with database.transaction() as connection:
        rows = connection.execute(sa.select(steps).where(steps.c.run == run_id).order_by(steps.c.number)).all()
        requests = [json.loads(row.request) for row in rows]
        text = {
            digest: connection.execute(sa.select(texts.c.text).where(texts.c.hash == digest)).scalar_one()
            for digest in {digest for request in requests for _, digest in request}
        }
    return [
        StoredStep(row.path, row.kind, tuple((label, text[d]) for label, d in request), row.result, row.finished)
        for row, request in zip(rows, requests, strict=True)
    ]


def _summary(database: Database, row: sa.RowMapping) -> RunSummary:
    status = "running" if is_held(database.claims, row["owner"]) else row["status"] or "interrupted"
    return RunSummary(row["id"], row["kind"], row["title"], row["started"], status, row["result"])


def finished_children(database: Database, run_id: str) -> int:
    query = sa.select(sa.func.count()).where(runs.c.parent == run_id, runs.c.status != "failed")
    with database.transaction() as connection:
        return connection.execute(query).scalar_one()


def runs_of_kind(database: Database, kind: str, parent: str | None, limit: int | None) -> list[tuple[RunSummary, str]]:
    """Each with its spec, newest first. With no `parent`, whatever theirs."""
    query = sa.select(runs).where(runs.c.kind == kind, *([runs.c.parent == parent] if parent else []))
    with database.reading() as connection:
        rows = connection.execute(query.order_by(runs.c.started.desc()).limit(limit)).mappings()
        return [(_summary(database, row), row["spec"]) for row in rows]


def summaries_of_kind(database: Database, kind: str, parent: str | None, limit: int | None) -> list[RunSummary]:
    """Likewise without their specs, which can be large."""
    query = _SUMMARIES.where(runs.c.kind == kind, *([runs.c.parent == parent] if parent else []))
    with database.transaction() as connection:
        rows = connection.execute(query.order_by(runs.c.started.desc()).limit(limit)).mappings()
        return [_summary(database, row) for row in rows]


def results_of(database: Database, run_id: str, kind: str) -> list[str]:
    """Of the run's steps of one kind, in the order in which they finished."""
    query = sa.select(steps.c.result).where(steps.c.run == run_id, steps.c.kind == kind).order_by(steps.c.number)
    with database.reading() as connection:
        return list(connection.scalars(query))
