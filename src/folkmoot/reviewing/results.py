"""Reading the table that a batch wrote, with what its stored runs add if they are on this machine."""

import json
import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from folkmoot.answers.reading import by_text
from folkmoot.answers.scales import Scale, number_in
from folkmoot.answers.signals import read_scratchpad
from folkmoot.display import plural
from folkmoot.errors import InputError
from folkmoot.jobs.batch_result import RATING
from folkmoot.jobs.examples import read_truth
from folkmoot.jobs.options import Options
from folkmoot.jobs.records import object_in
from folkmoot.jobs.rows import Rows
from folkmoot.models.chat import Usage
from folkmoot.models.local.catalogue import LABEL_NAMES
from folkmoot.runtime.steps import codec
from folkmoot.store.database import open_database
from folkmoot.store.history import UnknownRun, runs_of_kind
from folkmoot.tables.formats import as_text, heading
from folkmoot.tables.grids import Record
from folkmoot.tables.reading import Table, open_table
from folkmoot.team.records import load_record
from folkmoot.team.team import pose
from folkmoot.types.config import TeamConfig
from folkmoot.types.events import turns_in
from folkmoot.types.question import Question
from folkmoot.types.turn import Turn
from folkmoot.types.verdict import Verdict, verdict_from_json

OURS = "folkmoot_"
# The kinds of answer that have no one label.
UNLABELLABLE = {"open": "open answers", "code": "code", "json": "records", "probability": "forecasts"}
NOT_TEXT = ("choices", "replies", "confidences", "token_p_yes")  # columns
A_CALL, TWO_CALLS = Usage(1, None, None, None), Usage(2, None, None, None)


@dataclass(frozen=True, slots=True)
class ResultRow:
    """A question of the table. Rows that are copies of it share it."""

    key: str
    run: str
    place: str
    question: Question
    turns: Mapping[str, Turn]  # the blind vote of each member that was asked, without its text
    answer: str | None  # the batch's
    confidence: float | None
    support: float  # orders the rows until there is a confidence
    given: str | None  # the label that the table came with
    is_stored: bool  # whether its run is on this machine
    is_written: bool = False  # its run shows that no member voted by its probabilities


@dataclass
class Results:
    path: Path
    table: Table
    rows: list[ResultRow] = field(default_factory=list)
    positions: list[int | None] = field(default_factory=list)  # in `rows`, for each row of the table
    team: TeamConfig | None = None  # that answered, if it is known
    question_column: str | None = None  # that held the questions, if it has another name
    warnings: list[str] = field(default_factory=list)
    version: tuple[int, int] = (0, 0)  # of the file

    @property
    def has_changed(self) -> bool:
        return not self.path.exists() or _version(self.path) != self.version

    @property
    def scale(self) -> Scale | None:
        """That of ratings. If their runs are not on this machine, it is the one that the votes span."""
        if (known := self.rows[0].question.scale) or RATING not in self.table.columns or not self.votes:
            return known
        spanned = Scale.of(self.votes)
        return spanned if None in map(number_in, self.votes) else replace(spanned, points=())

    @cached_property
    def votes(self) -> tuple[str, ...]:
        """Every answer that got one."""
        return tuple(sorted({turn.answer for row in self.rows for turn in row.turns.values() if turn.answer}))


def read_results(path: Path, options: Options, team: TeamConfig | None = None) -> Results:
    """`options` and `team` are needed only for what the stored runs would have told, and to name the given labels."""
    table = open_table(path, {"folkmoot_votes"})
    options = replace(options, sheet=None, header_row=None)  # which were those of the batch's input
    if missing := [name for name in ("folkmoot_votes", "folkmoot_run", "folkmoot_answer") if name not in table.columns]:
        raise InputError(f'{table.name} has no column "{missing[0]}"; review the table that "batch" wrote')
    if "folkmoot_label" in table.columns:
        raise InputError(
            f"{table.name} has columns that were written by a review; to go on with that, review the batch's own table "
            'again. If a later batch copied them, rename "folkmoot_label" and "folkmoot_final"'
        )
    results, runs_of = Results(path, table, version=_version(path)), cache(_stored_runs)
    given_column, known, left_out = _given_column(table, options), dict[str, int](), Counter[str]()
    unread = list[str]()
    own_questions = cache(lambda: list(_own_questions(path, table, options, given_column)))
    for at, record in enumerate(table):
        run = as_text(record.cells.get("folkmoot_run")).strip()
        found = runs_of(run.rpartition(".")[0]).get(run)
        row: ResultRow | str = "it was never asked"
        if found:
            row = _row(record, run, codec(Question).validate_json(found[0]), verdict_from_json(found[1]))
        elif run:
            row = _row(record, run, own_questions()[at], None)
        if isinstance(row, str):
            left_out[row] += 1
            results.positions.append(None)
            continue
        if not results.rows:
            results.question_column = _question_column(record, row.question)
        if text := as_text(record.cells.get(given_column or "\0")).strip():
            try:
                row = replace(row, given=read_label(_unmarked(text, row.question.choices), row.question))
            except InputError as error:
                unread.append(f"{record.place}: {error}")
        if row.key in known and results.rows[known[row.key]].given != row.given:
            row = replace(row, key=f"{row.key}:{row.given or ''}")
        results.positions.append(known.setdefault(row.key, len(known)))
        if len(known) > len(results.rows):
            results.rows.append(row)
    if not results.rows:
        raise InputError(f"no row of {table.name} can be reviewed: {next(iter(left_out), 'it has none')}")
    results.warnings += [f"Left out {plural(count, 'row')}: {why}." for why, count in left_out.items()]
    if unread:
        results.warnings.append(f'Ignored {plural(len(unread), "label")} in "{given_column}", as in {unread[0]}.')
    stored = next((row.run for row in results.rows if row.is_stored), None)
    results.team = team or (load_record(stored).team if stored else None)
    if absent := sum(not row.is_stored for row in results.rows):
        results.warnings.append(
            f"The runs of {plural(absent, 'row')} are not on this machine, so they show no reasons."
        )
    return results


def read_label(text: str, question: Question) -> str:
    """The label as answers are counted. A choice is named by its text, or failing that by its letter."""
    text = text.strip().encode(errors="replace").decode()
    if not text:
        raise InputError("the label is empty")
    label = (text if text in question.choices else by_text(text, question.choices)) or read_truth(text, question)
    if question.choices and label not in question.choices:  # such as a tie, where members could not call one
        raise InputError(f'the answer "{text[:80]}" is none of the choices')
    return label


def reasons_of(row: ResultRow) -> dict[str, str]:
    """What each member wrote with its blind vote, if that was more than the vote."""
    reasons: dict[str, str] = {}
    with suppress(UnknownRun):
        for turn in turns_in(load_record(row.run).events()) if row.is_stored else ():
            reasons.setdefault(turn.member, read_scratchpad(turn.text, set()).rest.strip())
    return {name: text for name, text in reasons.items() if name in row.turns and text != row.turns[name].answer}


def _version(path: Path) -> tuple[int, int]:
    return (status := os.stat(path)).st_size, status.st_mtime_ns


def _given_column(table: Table, options: Options) -> str | None:
    """An empty `answer_column` names none."""
    wanted = heading("answer" if options.answer_column is None else options.answer_column)
    column = next((column for column in table.columns if wanted and heading(column) == wanted), None)
    if options.answer_column and column is None:
        raise InputError(f'{table.name} has no column "{options.answer_column}"')
    return column


def _question_column(record: Record, question: Question) -> str | None:
    """A run does not store it, so it is the column that holds the question's text."""
    cells = ((name, _unmarked(as_text(cell).strip(), [question.text])) for name, cell in record.cells.items())
    holders = [name for name, text in cells if text == question.text]
    return None if question.template or "question" in map(heading, holders) else next(iter(holders), None)


def _stored_runs(job_id: str) -> dict[str, tuple[str, str]]:
    """Each one's question and verdict, as JSON, which takes less memory."""
    runs = runs_of_kind(open_database(), "question", job_id, None) if job_id else []
    return {run.id: (spec, run.result) for run, spec in runs if run.result}


def _own_questions(path: Path, table: Table, options: Options, given_column: str | None) -> Iterator[Question | None]:
    """Each row's question as its cells tell it. With no column or template for it, it is all of the user's cells."""
    if options.template or options.question_column or options.pair or "question" in map(heading, table.columns):
        yield from (row.question for row in Rows(path, replace(options, answer_column=None)))
        return
    shared = pose("?", options.choices, options.kind, (), None)
    shown = [c for c in table.columns if not c.startswith(OURS) and c != given_column and heading(c) not in NOT_TEXT]
    for record in table:
        text = "\n".join(f"{name}: {cell}" for name in shown if (cell := as_text(record.cells.get(name)).strip()))
        yield replace(shared, text=text) if text else None


def _row(record: Record, run: str, question: Question | None, verdict: Verdict | None) -> ResultRow | str:
    """The row, or why it cannot be reviewed."""
    kind = verdict.kind if verdict else question and question.kind
    if question is None or (votes := _votes(record.cells.get("folkmoot_votes"))) is None:
        return "its question or its votes cannot be read"
    if question.schema or (not verdict and not question.choices and any(map(object_in, votes.values()))):
        kind = "json"
    if kind in UNLABELLABLE:
        return (
            f"a review takes labels, ratings and short answers, not {UNLABELLABLE[kind]}; "
            'to check those, sort the table by "folkmoot_support"'
        )
    if question.kind == "auto" and not question.choices:
        question = replace(question, kind=kind if kind in ("number", "math") else "text")
    if question.choices and (strange := set(filter(None, votes.values())) - set(question.choices)) and not verdict:
        return f'the vote "{min(strange)[:80]}" is none of the choices'
    chances = {v.member: v.probability for v in verdict.votes if v.round == 1} if verdict else question.probabilities
    errors = {failure.member: failure.error for failure in verdict.failures} if verdict else {}
    usage = TWO_CALLS if question.is_pair else A_CALL
    turns = {
        name: Turn(
            name, 1, answer=vote, usage=usage, probability=chances.get(name), error=None if vote else errors.get(name)
        )
        for name, vote in votes.items()
        if name != LABEL_NAMES  # which is no member, so a refit cannot seat it
    }
    answer = _unmarked(as_text(record.cells.get("folkmoot_answer")), (*votes.values(), *question.choices)) or None
    if answer and question.choices and answer not in question.choices:  # as when a spreadsheet made "true" "TRUE"
        answer = by_text(answer, question.choices) or (verdict.answer if verdict else None)
    confidence, support, agreement = (
        _share(record.cells.get(OURS + name)) if answer else None for name in ("confidence", "support", "agreement")
    )
    order = next((each for each in (support, agreement) if each is not None), 0.0)
    # A run is named by its question and by which copy of that it is, whatever the team and the machine.
    key = run.rpartition(".")[2].partition("-")[0]
    row = ResultRow(key, run, record.place, question, turns, answer, confidence, order, None, verdict is not None)
    is_written = verdict and not any(vote.distribution for vote in verdict.votes)
    return replace(row, is_written=True) if is_written else row


def _unmarked(cell: str, known: Collection[str | None]) -> str:
    """Without the mark that tells a spreadsheet that a known answer is no formula."""
    return cell[1:] if cell[:1] == "'" and cell not in known and cell[1:] in known else cell


def _votes(cell: object) -> dict[str, str | None] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(votes := json.loads(as_text(cell) or "{}"), dict):
            return {name: as_text(vote) or None for name, vote in votes.items()}
    return None


def _share(cell: object) -> float | None:
    with suppress(ValueError):
        if 0 <= (share := float(as_text(cell).replace(",", "."))) <= 1:
            return share
    return None
