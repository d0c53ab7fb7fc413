"""What was read in an uploaded table, and the settings with which a job on it is likely to work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Literal

from folkmoot.errors import InputError
from folkmoot.tables.formats import as_text, heading
from folkmoot.tables.grids import Layout
from folkmoot.tables.reading import ANY_LAYOUT, Table, open_table
from folkmoot.tables.sheets import SeveralSheets, sheet_titles

MOST_ROWS = 100_000
SHOWN_ROWS, SHOWN_CELL = 5, 200
SAMPLED_ROWS = 1000
MOST_LABELS, LONGEST_LABEL = 100, 60  # labels, and characters
ANSWERS = ("answer", "outcome", "label", "folkmoot_final", "gold", "truth", "target", "category", "class", "intent")
REPLIES = ("replies", "forecasts")
NOT_QUESTIONS = (*ANSWERS, *REPLIES, "id", "choices", "confidences", "private_facts", "replies_swapped")


@dataclass(frozen=True)
class Suggested:
    job: Literal["batch", "fit", "eval"]
    question_column: str | None
    answer_column: str | None
    choices: list[str]  # for a batch: the labels that some rows have already
    has_replies: bool


@dataclass(frozen=True)
class TablePreview:
    id: str
    name: str
    rows: int
    columns: list[str]
    first_rows: list[list[str]]
    sheets: list[str]
    sheet: str | None
    header_row: int | None  # for a format that has one
    unreadable: int  # rows
    problems: list[str]  # of the first of those
    warnings: Sequence[str]
    suggested: Suggested


def preview(file: Path, layout: Layout = ANY_LAYOUT) -> TablePreview:
    """A job that is given its `sheet` and `header_row` reads the same rows. Of several sheets it takes the first."""
    try:
        table = open_table(file, {"question"}, layout)
    except SeveralSheets as several:
        table = open_table(file, {"question"}, replace(layout, sheet=several.titles[0]))
    sheets = sheet_titles(lambda: file.open("rb")) if file.suffix.lower() == ".xlsx" else []
    count, problems, sample = 0, list[str](), list[list[str]]()
    for count, record in enumerate(islice(table, MOST_ROWS + 1), 1):
        problems += [f"{record.place}: {record.problem}"] * bool(record.problem)
        if count <= SAMPLED_ROWS:
            sample.append([as_text(record.cells.get(column)) for column in table.columns])
    if count > MOST_ROWS or not (count or sheets[1:] or layout != ANY_LAYOUT or (table.layout.header_row or 1) > 1):
        raise InputError(f"{file.name} must hold from 1 to {MOST_ROWS:,} rows; the command takes larger tables")
    cells = {column: [row[at].strip() for row in sample] for at, column in enumerate(table.columns)}
    return TablePreview(
        id=file.parent.name,
        name=file.name,
        rows=count,
        columns=table.columns,
        first_rows=[[cell[:SHOWN_CELL] for cell in row] for row in sample[:SHOWN_ROWS]],
        sheets=sheets,
        sheet=table.layout.sheet,
        header_row=table.layout.header_row,
        unreadable=len(problems),
        problems=problems[:3],
        warnings=table.warnings,
        suggested=_suggested(table, cells),
    )


def _suggested(table: Table, cells: Mapping[str, Sequence[str]]) -> Suggested:
    named = table.columns_for({"question": ["question"], "answer": ANSWERS, "replies": REPLIES, "choices": ["choices"]})
    others = (c for c in cells if heading(c) not in NOT_QUESTIONS and not c.startswith("folkmoot_"))
    wordiest = max(others, key=lambda column: sum(len(cell.split()) for cell in cells[column]), default=None)
    answers = cells.get(named.get("answer", "\0"), [])
    given = [each for each in answers if each]
    labels, is_labelled = sorted(set(given)), 2 * len(given) > len(answers)
    are_labels = 1 < len(labels) <= min(MOST_LABELS, len(given) / 2) and max(map(len, labels)) <= LONGEST_LABEL
    return Suggested(
        job="eval" if is_labelled else "fit" if "replies" in named else "batch",
        question_column=named.get("question", wordiest),
        answer_column=named["answer"] if given else None,
        choices=labels if are_labels and "choices" not in named and not all(map(_is_number, labels)) else [],
        has_replies="replies" in named,
    )


def _is_number(text: str) -> bool:
    return text.lstrip("-").replace(".", "", 1).isdigit()
