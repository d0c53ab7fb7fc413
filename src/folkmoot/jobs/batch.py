"""A team over a table."""

import asyncio
import hashlib
import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from folkmoot.background import in_background
from folkmoot.errors import FolkmootError, InputError
from folkmoot.folders import check_writable, expanded
from folkmoot.jobs.batch_result import EVER_ADDED, FIELDS, RATING, Batch, FrameInput
from folkmoot.jobs.batch_weights import held_rows
from folkmoot.jobs.estimate import CostEstimate, CostEstimator
from folkmoot.jobs.examples import check_recorded
from folkmoot.jobs.fitted_options import with_fitted_options
from folkmoot.jobs.job import Job, Observer, run_sync, stored_id
from folkmoot.jobs.options import Options, Settings, as_team, job_key, place_of
from folkmoot.jobs.pairs import bias_warnings
from folkmoot.jobs.rows import Row, Rows
from folkmoot.runtime.steps import codec
from folkmoot.store.database import open_database
from folkmoot.store.history import finished_children, has_run, runs_named
from folkmoot.tables.formats import as_text, format_of
from folkmoot.tables.reading import Data, open_table
from folkmoot.tables.writing import check_fits, writing
from folkmoot.team.runner import Runner
from folkmoot.team.team import StrPath
from folkmoot.types.config import TeamConfig
from folkmoot.types.digests import digest
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict

SYSTEM_FILES = ("Thumbs.db", "desktop.ini", "__MACOSX")
UNFINISHED = '{"unfinished": true}'  # the result of a batch that running again would take further
FILE = "file"  # the column of a folder's table
STALE_REVIEW = (
    '"folkmoot_final" and the other columns of an earlier review are copied as they were. '
    'The new answers are in "folkmoot_answer".'
)


def batch(
    data: Data,
    team: TeamConfig | StrPath | None = None,
    *,
    out: StrPath | None = None,
    overwrite: bool = False,
    dry_run: bool = False,
    **settings: Unpack[Settings],
) -> Batch:
    """Put every row of a table to a team.

    A team with no fit learns whom to trust from how its members agree across the table, at no extra call.

    Calling it again with the same arguments resumes it, and pays for no reply twice. Without `out`, a batch that
    finished is run afresh.

    Args:
        data: A table file (CSV, TSV, xlsx, Parquet, JSON or JSON Lines), a pandas data frame, or a list of dicts.
            Or a folder, with a row for each file in it.
        team: A `Team`, or the path of a team file. The default is the embedded team.
        out: A table file to write the rows to, with the `folkmoot_*` columns added.
        overwrite: Replace `out` even if this batch did not write it, or it was edited since.
        dry_run: Only check the table and estimate the calls and cost. Nothing is sent.
        **settings: How rows become questions, and limits on the whole job. See `Settings`.

    Returns:
        The rows, the count of each status, and what was spent. `to_pandas()` gives the rows as a data frame.

    Example:
        >>> result = folkmoot.batch(frame, team, template="Is this spam? {body}", choices=["yes", "no"])
        >>> result.to_pandas()[["body", "folkmoot_answer", "folkmoot_agreement"]]
    """
    config = as_team(team or TeamConfig())
    return run_sync(partial(run_batch, data, config, out, dry_run, overwrite=overwrite, keeps_cells=True), settings)


async def run_batch(
    data: Data,
    team: TeamConfig,
    out: StrPath | None,
    dry_run: bool,
    options: Options,
    observer: Observer,
    *,
    overwrite: bool = False,
    keeps_cells: bool = False,
) -> Batch:
    """With `keeps_cells`, the result holds what `to_pandas` needs, so its memory grows with the table."""
    target, job_id = None if out is None else expanded(out), None
    if target:
        format_of(target)
        check_writable(target, data, options.schema)
        job_id = _first_id(data, target, team)
    given = data
    if isinstance(data, str | os.PathLike) and expanded(data).is_dir():
        data, options = _files_in(expanded(data), target), replace(options, file_column=FILE)
    options = await in_background(partial(with_fitted_options, options, data, [team]))
    if data is not given and not (options.template or options.schema):
        raise InputError("a folder has no questions; give a template that asks one of each file, or a schema")
    if options.file_column and team.needs_examples:
        raise InputError("the team's examples cannot read attached files; use a team without examples")
    rows = await in_background(partial(Rows, data, options))
    source = FrameInput(data, options, rows.table, streams=bool(target)) if keeps_cells and not dry_run else None
    total, estimate, job_id = await in_background(partial(_scan, rows, team, target, job_id))
    result = Batch(estimate)
    async with Job("batch", options, observer) as job:
        output = None
        if target and not dry_run:
            key = job_key("batch", given, options, job_id)
            output = job.claim_output(target, key, overwrite, is_from_job=partial(_is_from, job_id, target))
        done = finished_children(open_database(), job_id)
        observer.tell(f"{estimate}{f' Already answered, and not paid for again: up to {done:,}.' if done else ''}")
        if dry_run:
            for row in (row for row in rows if row.problem or _is_unseen(row, team)):
                result.count_problem(f"{row.place}: {row.problem or 'no member can see its file'}")
            return replace(result, warnings=[*result.describe_problems(), *rows.warnings])
        await job.start(job_id, rows.table.name, [team])
        own = own_columns(rows, result, team, options)
        columns, types = [*own, *result._columns], {**rows.table.types, **result._columns}

        async def answer(named: tuple[Row, str]) -> tuple[Row, Verdict | None]:
            row, name = named
            try:
                return row, await job.ask(team, row.question, name) if row.question else None
            except InputError as error:
                return replace(row, problem=str(error)), None

        def take(answered: tuple[Row, Verdict | None]) -> None:
            held.add([*map(answered[0].cells.get, own)], *answered)

        async def write_rows() -> None:
            for cells, added in held.recounted(await in_background(held.learn)):
                await asyncio.sleep(0)  # a server has other work
                if source:
                    source.add(cells)
                    result._added.append(added)
                if write:
                    write(cells + added)
                else:
                    result.rows.append(dict(zip(columns, cells + added, strict=True)))

        writer = output and writing(output.path, columns, types, rows.table.dialect, output.replacing())
        holding = held_rows(team, total, result, in_memory=not writer)
        with writer or nullcontext() as write, run_names() as name_of, holding as held:
            await job.each("Answering", ((row, name_of(row)) for row in rows), total, answer, take)
            await write_rows()
            result.warnings = result.describe_problems()
            if target and result.is_all_failed and _is_worth_keeping(target):
                first = f" The first problem: {result.warnings[0]}" if result.warnings else ""
                raise FolkmootError(f"no row was answered, so {target.name} is left as it was.{first}")
        result._input = source.frame if source else None
        result.warnings += [*rows.warnings, *bias_warnings(result.position_bias)]
        result.warnings += [STALE_REVIEW] * ("folkmoot_final" in own)
        if result.stopped_by_limit or result.missing_members or result.statuses["waiting"]:
            job.stored_result = UNFINISHED
        return job.complete(result)


def own_columns(rows: Rows, result: Batch, team: TeamConfig, options: Options) -> list[str]:
    """The input's columns that the output keeps. The `result` is told of those that this kind of batch adds."""
    if options.kind == "score" or team.records:
        result._columns |= {RATING: "float64"} if options.kind == "score" else {FIELDS: "string"}
    return [column for column in rows.table.columns if column not in EVER_ADDED]


def _first_id(data: Data, out: Path, team: TeamConfig) -> str:
    return stored_id("batch-", "batch", [list(filter(None, map(place_of, (data, out)))), team])


def _latest_id(first_id: str) -> str:
    return next((run.id for run in runs_named(open_database(), f"{first_id}-")), first_id)


def batch_id(data: Path, out: Path, team: TeamConfig) -> str:
    """That of the team's latest batch between these two files."""
    return _latest_id(_first_id(data, out, team))


def _files_in(folder: Path, target: Path | None) -> list[dict[str, object]]:
    """At any depth, in order, without hidden files, Office's lock files, or the batch's own output."""
    found = (
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not (target and path.resolve() == target.resolve())
    )
    kept = [
        path
        for path in found
        if not any(part.startswith((".", "~$")) or part in SYSTEM_FILES for part in path.relative_to(folder).parts)
    ]
    if not kept:
        raise InputError(f"the folder {folder} holds no files")
    return [{FILE: str(path)} for path in kept]


def _is_unseen(row: Row, team: TeamConfig) -> bool:
    """Whether it has an image that no member can see, which fails that row alone."""
    return bool(row.question and row.question.images) and not any(member.sees for member in team.members)


def _unfinished_or_new(prefix: str) -> str:
    """The id for a batch with no file: that of the last one like it, unless that finished or is under way."""
    for last in runs_named(open_database(), prefix)[:1]:
        if last.status == "interrupted" or (last.status == "done" and last.result == UNFINISHED):
            return last.id
    return prefix + secrets.token_hex(3)


def _is_from(job_id: str, target: Path) -> bool:
    """Whether the table names runs of this batch."""
    with suppress(InputError):
        runs = (as_text(record.cells.get("folkmoot_run")) for record in open_table(target, {"folkmoot_run"}))
        return next(filter(None, runs), "").startswith(f"{job_id}.")
    return False


def _is_worth_keeping(target: Path) -> bool:
    """Whether it holds anything but an earlier batch with no answers."""
    if not target.exists() or target.stat().st_size == 0:
        return False
    with suppress(InputError):
        table = open_table(target, {"folkmoot_status"})
        return "folkmoot_status" not in table.columns or any(r.cells.get("folkmoot_status") != "failed" for r in table)
    return True


def _scan(rows: Rows, team: TeamConfig, target: Path | None, first_id: str | None) -> tuple[int, CostEstimate, str]:
    """Read the table once, so that its errors show before anything is spent.

    Returns the number of rows, their estimate, and the job's id. With an output file, `first_id` is the id of the
    first batch between the two files. The latest such batch is resumed, unless the table now has none of its rows.
    """
    database, content = open_database(), hashlib.sha256()
    last = first_id and _latest_id(first_id)
    may_be_new = bool(last and finished_children(database, last))
    estimator, runner, total, recorded = CostEstimator(team, learns=True), Runner(team), 0, set[str]()
    with run_names() as name_of:
        for total, row in enumerate(rows, 1):
            if target:
                check_fits(target, total, row.cells.values())
            if may_be_new:
                content.update((name := name_of(row)).encode())
                may_be_new = not (row.question and has_run(database, f"{last}.{name}"))
            if row.question:
                content.update(b"" if target else _content(row.question))
                recorded.update(row.question.replies)
                try:
                    estimator.add(runner.posed(row.question))
                except InputError as error:
                    if not _is_unseen(row, team):
                        raise InputError(f"{rows.table.name}, {row.place}: {error}") from None
    check_recorded(team.members, recorded)
    if last is None:
        return (
            total,
            estimator.estimate,
            _unfinished_or_new(f"batch-{digest('rows', [content.hexdigest(), team], 10)}-"),
        )
    return total, estimator.estimate, f"{first_id}-{content.hexdigest()[:6]}" if may_be_new else last


@contextmanager
def run_names() -> Iterator[Callable[[Row], str]]:
    """Names each row's run by its content and by which copy of that it is, so that edits to other rows keep it."""
    with closing(sqlite3.connect("")) as seen:  # a temporary file, so that memory does not grow with the table
        seen.execute("CREATE TABLE copies (content TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID")
        count = "INSERT INTO copies VALUES (?, 1) ON CONFLICT (content) DO UPDATE SET count = count + 1 RETURNING count"

        def name_of(row: Row) -> str:
            content = _hash(_content(row.question).decode(), 16) if row.question else ""
            [(copy,)] = seen.execute(count, [content])
            return content if copy == 1 else f"{content}-{copy}"

        yield name_of


def _content(question: Question) -> bytes:
    return codec(Question).dump_json(question, exclude_defaults=True, exclude={"template"})


def _hash(text: str, length: int = 10) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]
