"""What a review writes: the reviewed table, and the team that is fitted to its labels."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import isnan
from pathlib import Path

from folkmoot.errors import InputError, by_front
from folkmoot.folders import expanded
from folkmoot.jobs.options import place_of
from folkmoot.jobs.row_votes import LONGEST_QUOTED
from folkmoot.reviewing.refit import FEWEST_TO_REFIT, Answers, Labels, Refitter
from folkmoot.reviewing.results import Results
from folkmoot.store.outputs import Output, claimed_output
from folkmoot.tables.formats import format_of
from folkmoot.tables.writing import check_fits, writing
from folkmoot.team.saving import team_file_text
from folkmoot.team.team import StrPath
from folkmoot.types.prompt import shorten

ADDED = {
    "folkmoot_label": "string",
    "folkmoot_final": "string",
    "folkmoot_source": "string",
    "folkmoot_disputed": "bool",
}
# Why a review has no team to write, by the basis of its answers.
NO_TEAM = {
    "few_labels": f"a fit needs {FEWEST_TO_REFIT} labelled rows on which every member voted",
    "stopped_early": "the batch did not ask every member; {fit} asks the others, and fits",
    "already_fitted": "the batch's team is fitted already, and these labels do not show that a new fit is better",
    "unproven": "a refit would change easy rows, and needs more labels for that",
    "ratings": "ratings are pooled, and are not refitted here; {fit} fits them",
    "batch_better": "the batch's own answers are better than a fit to its blind votes",
}


@dataclass(frozen=True)
class Reviewed:
    """What a review has come to. Rows are named by their positions in `Results.rows`."""

    own: Labels
    labels: Labels  # with the given ones
    answers: Answers
    disputed: Collection[int]


@dataclass(frozen=True)
class Written:
    table: Path
    team: Path | None
    why_no_team: str = ""


class Outputs:
    def __init__(
        self,
        results: Results,
        labels: Path,
        strays: Collection[str],
        out: StrPath | None,
        team_out: StrPath | None,
        overwrite: bool,
    ) -> None:
        """`strays` are the keys of labels that fit no row. A table that may hold them is not replaced unasked."""
        self._job = " ".join([f"review {place_of(results.path)}", *sorted(strays)])
        self._results, self._labels, self._overwrite = results, labels, overwrite
        path = results.path
        stem = Path(path.stem).stem if format_of(path)[1] else path.stem
        self.table = expanded(out) if out else path.with_name(f"{stem}.reviewed{path.name.removeprefix(stem)}")
        self.team = expanded(team_out) if team_out else path.with_name(f"{stem}.fitted.toml")
        format_of(self.table)

    def check(self) -> None:
        """Raise now what `write` would raise of the files."""
        with self._claimed():
            pass

    @contextmanager
    def _claimed(self) -> Iterator[tuple[Output, Output]]:
        job, inputs = self._job, [self._results.path, self._labels]
        with (
            claimed_output(self.table, job, self._overwrite, inputs) as table,
            claimed_output(self.team, job, self._overwrite, [*inputs, self.table]) as team,
        ):
            yield table, team

    def write(self, reviewed: Reviewed, refitter: Refitter | None) -> Written:
        """With no `refitter`, only the table."""
        if self._results.has_changed:
            raise InputError(f"{self._results.path.name} has changed; open the review again, which keeps its labels")
        with self._claimed() as (table, team):
            self._write_table(table, reviewed)
            why = _write_team(team, reviewed, refitter) if refitter else "it was not asked for"
        return Written(self.table, None if why else self.team, why)

    def _write_table(self, output: Output, reviewed: Reviewed) -> None:
        table = self._results.table
        # The support was for the batch's answer.
        stale = {"folkmoot_support"} if reviewed.answers.basis == "refit" else set()
        columns = [name for name in dict.fromkeys([*table.columns, "folkmoot_confidence", *ADDED]) if name not in stale]
        numbers = dict.fromkeys(("folkmoot_confidence", "folkmoot_agreement"), "float64") if table.types else {}
        with writing(
            output.path, columns, {**numbers, **table.types, **ADDED}, table.dialect, output.replacing()
        ) as write:
            for number, (record, at) in enumerate(zip(table, self._results.positions, strict=True), 1):
                cells = record.cells if at is None else record.cells | self._cells(at, reviewed)
                check_fits(output.path, number, cells.values())
                write([cells.get(column) for column in columns])

    def _cells(self, at: int, reviewed: Reviewed) -> dict[str, object]:
        answer, confidence = reviewed.answers.answers[at], float(reviewed.answers.confidence[at])
        source = "review" if at in reviewed.own else "given" if at in reviewed.labels else answer and "team"
        cells: dict[str, object] = {
            "folkmoot_label": reviewed.own.get(at),
            "folkmoot_final": reviewed.labels.get(at, answer),
            "folkmoot_source": source,
            "folkmoot_disputed": at in reviewed.disputed if at in reviewed.labels else None,
        }
        if reviewed.answers.basis != "refit" or isnan(confidence):
            return cells
        row = self._results.rows[at]
        votes = [turn.answer for turn in row.turns.values()]
        if answer != row.answer:  # the batch's note may say how its own answer came about
            former = (
                f'the batch\'s "{shorten(row.answer, LONGEST_QUOTED)}"' if row.answer else "the batch's lack of one"
            )
            cells["folkmoot_note"] = f"The refit gave this answer in the place of {former}."
        return cells | {
            "folkmoot_answer": answer,
            "folkmoot_confidence": confidence,
            "folkmoot_agreement": round(votes.count(answer or "") / max(1, len(votes)), 4),
            "folkmoot_status": "decided",
        }


def _write_team(output: Output, reviewed: Reviewed, refitter: Refitter) -> str:
    """Returns why there is no team to write, if there is none."""
    answers, rows = reviewed.answers, len(reviewed.answers.answers)
    if answers.basis != "refit":
        fit = by_front(command='"folkmoot fit --feedback"', page='"Fit on these labels"')
        return answers.problem or NO_TEAM[answers.basis].format(fit=fit)
    if not refitter.knows_team:
        return "the batch's runs are not on this machine, and the team that answered was not given"
    # Not the fit's own summary, whose cross-validated accuracy would be that of the hard rows.
    summary = (
        f"Fitted in a review, on {answers.labels:,} labelled rows of {rows:,}. Many were chosen for being hard, "
        'so measure its accuracy on others, with "folkmoot eval".'
    )
    try:
        text = team_file_text(refitter.team(reviewed.labels, answers.correction), summary)
    except InputError as error:  # such as for a member's tools
        return str(error)
    output.write_text(text)
    return ""
