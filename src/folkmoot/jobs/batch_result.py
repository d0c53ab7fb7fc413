"""The result of a batch: the columns that it adds to each row, and its totals."""

import json
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from folkmoot.display import Displayable
from folkmoot.errors import InputError
from folkmoot.folders import expanded
from folkmoot.jobs.estimate import CostEstimate
from folkmoot.jobs.frames import import_pandas, is_frame, with_columns
from folkmoot.jobs.job import JobResult
from folkmoot.jobs.options import Options
from folkmoot.jobs.outages import outages_of
from folkmoot.jobs.rows import Row, Rows
from folkmoot.jobs.scales import offsets_summary
from folkmoot.tables.formats import format_of
from folkmoot.tables.reading import Data, Table
from folkmoot.tables.writing import LONGEST_IN_SHEET
from folkmoot.tally.pairs import PositionBias
from folkmoot.tally.unlabelled import AgreementTally
from folkmoot.types.fit import RatingFit
from folkmoot.types.prompt import shorten
from folkmoot.types.verdict import Verdict

if TYPE_CHECKING:
    from pandas import DataFrame

ADDED = {
    "folkmoot_answer": "string",
    "folkmoot_confidence": "float64",
    "folkmoot_agreement": "float64",
    "folkmoot_status": "string",
    "folkmoot_calls": "int64",
    "folkmoot_run": "string",
    "folkmoot_votes": "string",
    "folkmoot_note": "string",
    "folkmoot_support": "float64",
}
# Added after those, for the kind "score" and for a team that was fitted on records.
RATING, FIELDS = "folkmoot_rating", "folkmoot_field_confidence"
EVER_ADDED = {*ADDED, RATING, FIELDS}
MOST_PROBLEMS = 20
DRIFTED, FEWEST_DRIFTED = 0.05, 3  # the share of rows that are unfamiliar, and their number
LONGEST_NOTE = 2000  # characters
NAMES = 300  # characters kept for each member's name, and the marks around it


class FrameInput:
    """Keeps what is needed to give a batch's input as a data frame later. If it `streams`, a file is not kept."""

    def __init__(self, data: Data, options: Options, table: Table, *, streams: bool) -> None:
        self._frame = data.copy() if is_frame(data) else None
        self._columns, self._rows = [name for name in table.columns if name not in EVER_ADDED], list[list[object]]()
        self._file = None
        if isinstance(data, str | os.PathLike) and (streams or table.types):
            self._file = (path := expanded(data).absolute()), _version(path), options

    def add(self, cells: list[object]) -> None:
        if self._frame is None and self._file is None:
            self._rows.append(cells)

    def frame(self) -> "DataFrame":
        if self._frame is not None:
            return self._frame
        pandas, rows = import_pandas(), self._rows
        if self._file:
            path, version, options = self._file
            if _version(path) != version:
                raise InputError(f"{path} has changed since the batch; call batch again, which pays only for new rows")
            if format_of(path) == ("parquet", False):
                return pandas.read_parquet(path)
            rows = [[*map(record.cells.get, self._columns)] for record in Rows(path, options).table]
        return pandas.DataFrame(rows, columns=self._columns)


def _version(file: Path) -> tuple[int, int] | None:
    return (file.stat().st_size, file.stat().st_mtime_ns) if file.exists() else None


@dataclass
class Batch(JobResult, Displayable):
    """The result of `batch`.

    Attributes:
        rows: One dict for each input row, with its own cells and the `folkmoot_*` columns. Empty if `out` was given.
        statuses: How many rows had each status, such as `{"decided": 98, "split": 2}`.
        estimate: The least and the most calls and cost, as worked out before anything was sent.
        learned: For a team with no fit, the `weights` that were learned from how its members agree. If it has a `doubt`
            ("few_members", "few_rows", "copies" or "camps"), they are all 1. `None` if no votes were counted.
        ties_broken: How many rows have an answer although their run ended in a tie.
        overturned: How many rows have another answer than their run's, because of the learned weights.
        ratings: For scores by a team with no fit, the `offsets` and `weights` that were learned from the table.
        position_bias: For pairs, how each member's answers change with the order.
        stopped_by_limit: How many rows a limit stopped. Calling `batch` again with a higher limit finishes them.
        missing_members: How many rows lack a member whose model could not be reached. Calling again asks that member.
        problems: The first 20 different problems, each with how many rows it affected.
        unfamiliar: How many rows were unlike those that the team was fitted on, and so have no confidence.
        spent: The calls, tokens and cost of the whole job, including those made before it was resumed.
        warnings: The problems, as sentences.

    Example:
        >>> result = folkmoot.batch("tickets.csv", "team.toml")
        >>> result.rows[0]["folkmoot_answer"], result.statuses, result.spent.cost
    """

    estimate: CostEstimate
    statuses: Counter[str] = field(default_factory=Counter)
    stopped_by_limit: int = 0
    problems: Counter[str] = field(default_factory=Counter)
    missing_members: int = 0
    unfamiliar: int = 0
    learned: AgreementTally | None = None
    ties_broken: int = 0
    overturned: int = 0
    ratings: RatingFit | None = field(default=None, repr=False)
    position_bias: dict[str, PositionBias] = field(default_factory=dict, repr=False)
    rows: list[dict[str, object]] = field(default_factory=list, repr=False)
    _columns: dict[str, str] = field(default_factory=ADDED.copy, repr=False, compare=False)  # added, with their types
    _retryable: int = field(default=0, repr=False, compare=False)  # rows in which calling again repeats a failed call
    # For `to_pandas`: a function that gives the input as a data frame, and the cells added to each of its rows.
    _input: "Callable[[], DataFrame] | None" = field(default=None, repr=False, compare=False)
    _added: list[list[object]] = field(default_factory=list, repr=False, compare=False)

    @property
    def status_counts(self) -> str:
        """How many rows had each status."""
        return ", ".join(f"{count:,} {status}" for status, count in self.statuses.most_common()) or "none"

    @property
    def weights_summary(self) -> str:
        """The weights that were learned and what they changed, in words. Empty if there is nothing to say."""
        counts = {"Ties broken": self.ties_broken, "Answers changed by the weights": self.overturned}
        changes = [f"{what}: {count:,}." for what, count in counts.items() if count]
        changes += ["folkmoot_note marks those rows."] if changes else []
        changes += [offsets_summary(self.ratings)] if self.ratings else []
        return "\n".join(filter(None, [self.learned.summary if self.learned else "", " ".join(changes)]))

    @property
    def is_all_failed(self) -> bool:
        """Whether no row has any other status than "failed"."""
        return self.statuses["failed"] == self.statuses.total()

    def describe_problems(self) -> list[str]:
        found = [problem + (f" ({rows:,} rows)" if rows > 1 else "") for problem, rows in self.problems.items()]
        return [*found, *self._drift()]

    def _drift(self) -> list[str]:
        count, total = self.unfamiliar, self.statuses.total()
        if count < FEWEST_DRIFTED or count <= DRIFTED * total:
            return []
        return [
            f"The table has drifted: {count:,} of {total:,} rows ({count / total:.0%}) are unlike those that the "
            "team was fitted on, where about 1% is usual. They have no confidence, and that of the rest may be "
            "too high. Label some of these rows, and fit again."
        ]

    def to_pandas(self) -> "DataFrame":
        """The input table with the `folkmoot_*` columns added, as a new pandas data frame. It works with `out` too.

        An input frame keeps its index, its columns and their dtypes. A Parquet file keeps its types, and the cells of
        a CSV file stay text. The added columns have nullable dtypes, so a missing value is `pandas.NA`.

        Raises:
            InputError: If pandas is not installed, the batch was a dry run, or an input file that has to be read again
                has changed since.

        Example:
            >>> answers = folkmoot.batch(frame, team).to_pandas()
            >>> answers[answers.folkmoot_agreement < 1]
        """
        import_pandas()
        if self._input is None:
            raise InputError("a dry run has no answers; call batch without dry_run")
        return with_columns(self._input(), self._columns, self._added)

    def count_problem(self, problem: str) -> None:
        self.problems[problem if problem in self.problems or len(self.problems) < MOST_PROBLEMS else "others"] += 1

    def count_row(self, row: Row, verdict: Verdict | None) -> list[object]:
        """Count the row, and return its cells for the `ADDED` columns, with no support as yet."""
        self.statuses[verdict.status if verdict else "failed"] += 1
        if verdict is None:
            self.count_problem(f"{row.place}: {row.problem}")
            return [None, None, None, "failed", 0, None, None, row.problem, None]
        self.stopped_by_limit += verdict.stopped_by == "limit"
        self.missing_members += (is_missing := bool(outages_of(verdict)))
        self._retryable += is_missing or (verdict.status == "failed" and verdict.stopped_by != "limit")
        self.unfamiliar += "unfamiliar" in verdict.warning_codes
        doubts = (
            text
            for text, code in zip(verdict.warnings, verdict.warning_codes, strict=False)
            if code in ("fit", "embedder", "guard")
        )
        for problem in dict.fromkeys([*(f"{each.member}: {each.error}" for each in verdict.failures), *doubts]):
            self.count_problem(problem)
        agreement = verdict.agreement and round(verdict.agreement, 4)
        outcome = verdict.answer, verdict.confidence, agreement, verdict.status
        return [*outcome, verdict.usage.calls, verdict.run_id, votes_cell(verdict), note_cell(verdict), None]


def first_votes(verdict: Verdict) -> dict[str, str | None]:
    """Each member's first answer, which is its blind one. `None` for one that was asked and gave none."""
    votes: dict[str, str | None] = {}
    for vote in sorted(verdict.votes, key=lambda vote: vote.round):
        votes.setdefault(vote.member, vote.answer)
    # A failure within a team that sits as a member is named "team/member", and is no seat of this team.
    failed = (failure.member for failure in verdict.failures if failure.member.partition("/")[0] not in votes)
    return votes | dict.fromkeys(failed)


def votes_cell(verdict: Verdict) -> str | None:
    """A JSON object like a table's `replies`. Long answers are shortened, so that a spreadsheet's cell holds it."""
    if not (votes := first_votes(verdict)):
        return None
    cell = json.dumps(votes, ensure_ascii=False)
    if len(cell) <= LONGEST_IN_SHEET:
        return cell
    room = max(0, LONGEST_IN_SHEET // len(votes) - NAMES) // 2  # an escape doubles a character
    return json.dumps({member: said and shorten(said, room) for member, said in votes.items()}, ensure_ascii=False)


def note_cell(verdict: Verdict) -> str | None:
    """Empty for a row that was decided with a vote from everyone who was asked."""
    votes, notes = first_votes(verdict), []
    failed = {failure.member for failure in verdict.failures}
    silent = [member for member, answer in votes.items() if answer is None]
    if verdict.status != "decided":
        notes.append(verdict.explanation.partition("\n")[0])
    if 0 < len(silent) < len(votes):
        notes.append(f"Only {len(votes) - len(silent)} of {len(votes)} members voted.")
    by_order = [vote.member for vote in verdict.votes if vote.answer is None and vote.orders and all(vote.orders)]
    if by_order:
        notes.append(f"The order decided the answer of {', '.join(by_order)}.")
    if unclear := [member for member in silent if member not in (*failed, *by_order)]:
        notes.append(f"No clear answer from {', '.join(unclear)}.")
    notes += [f"{failure.member} failed: {failure.error}" for failure in verdict.failures]
    if "unfamiliar" in verdict.warning_codes:
        notes.append("No confidence: the row is unlike those that the team was fitted on.")
    if verdict.stopped_by == "limit":
        notes.append("A limit ended the row early.")
    return " ".join(notes)[:LONGEST_NOTE] or None
