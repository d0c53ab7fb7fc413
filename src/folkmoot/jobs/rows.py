"""A table's rows as questions."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from folkmoot.answers.chances import probability_in
from folkmoot.errors import InputError, other_answers, other_column, suggestion
from folkmoot.jobs.cells import Columns, choices_in, replies_in, structured
from folkmoot.jobs.field_columns import FieldColumns
from folkmoot.jobs.frames import frame_records, is_frame
from folkmoot.jobs.options import Options
from folkmoot.jobs.pairs import WHICH_IS_BETTER, PairTable
from folkmoot.jobs.records import RecordTable, holds_records, properties_of
from folkmoot.jobs.scales import RatingTable
from folkmoot.tables.error_values import UNCALCULATED, described, is_error_value
from folkmoot.tables.formats import as_text, heading
from folkmoot.tables.grids import Record
from folkmoot.tables.reading import Data, open_table
from folkmoot.team.team import pose
from folkmoot.types.fit import topic_key
from folkmoot.types.question import EMPTY, Document, Question, read_document
from folkmoot.types.template import columns_in, filled

FROM_FILE = "Read the attached file, and give what it says in the form asked for."


@dataclass(frozen=True)
class Row:
    """One row of a table, with the question made from it or the reason that none could be."""

    place: str
    cells: Mapping[str, object]
    question: Question | None  # or else there is a problem
    problem: str | None = None
    answer: str = ""
    id: str = ""
    test: str = ""  # Python that a right answer of the kind "code" passes
    error_value: str = ""  # such as #N/A, if one stood for the question, the answer or the test


class Rows:
    def __init__(self, data: Data, options: Options, *, may_lack_choices: bool = False) -> None:
        """With `may_lack_choices`, the kind "choice" needs none, as the caller will take them from the answers."""
        self._template = options.template
        if options.template is not None and options.question_column:
            raise InputError("give either a template or a question column, not both")
        named = columns_in(options.template or "")
        if options.template is not None and not (named or options.file_column):
            raise InputError('the template must name a column, as in "Classify this: {body}"')
        named = named or [options.question_column or "question"] * (options.template is None)
        wanted = {heading(name) for name in (*named, *(options.pair or ()), *filter(None, [options.file_column]))}
        self.table = open_table(frame_records(data) if is_frame(data) else data, wanted, options.layout)
        if options.pair and not (options.template or options.question_column or self._column("question")):
            named = []
        self._file = self._needed(options.file_column) if options.file_column else None
        self._folder = Path(os.path.expanduser(data)).parent if isinstance(data, str | os.PathLike) else Path()
        if (
            self._file
            and options.schema
            and not (options.template or options.question_column or self._column("question"))
        ):
            named, self._template = [], FROM_FILE
        flag = "" if options.question_column else f" ({other_column('--question-column', 'Questions')})"
        flag = ' (in a template, a plain brace is written "{{")' if options.template else flag
        self._sources = {name: self._needed(name, flag) for name in named}
        self._answer = self._needed(options.answer_column) if options.answer_column else self._column("answer")
        self._id, self._choices, self._topic, self._replies = map(self._column, ("id", "choices", "topic", "replies"))
        self._confidences, self._token_p_yes = self._column("confidences"), self._column("token_p_yes")
        self._private = self._column("private_facts")
        self._prior = self._column("prior")
        self._fields: FieldColumns | None = None
        self._columns = columns = Columns(
            self.table, self._column, [*self._sources.values()], self._answer, self._choices, self._replies
        )
        self._pairs = None
        if options.pair or (self._column("replies_swapped") and options.kind in ("auto", "choice")):
            self._pairs = PairTable(columns, options, self._needed)
            options = replace(options, choices=(), kind="auto")
        has_forecasts = self._column("forecasts") or self._column("market_p")
        if options.kind == "probability" or (
            options.kind == "auto" and has_forecasts and not (self._choices or options.choices or options.schema)
        ):
            options, self._replies = replace(options, kind="probability"), self._replies or self._column("forecasts")
            self._answer = self._answer or self._column("outcome")
        self._test, self._entry = (
            self._column(name) if options.kind == "code" else None for name in ("test", "entry_point")
        )
        if may_lack_choices and options.kind == "choice" and not (self._choices or options.choices):
            options = replace(options, kind="auto")
        kind = "auto" if options.kind == "choice" and self._choices else options.kind
        is_plain = kind in ("auto", "json") and not (options.choices or options.schema or self._pairs)
        self._records = RecordTable(columns) if is_plain and holds_records(columns) else None
        self._shared = pose("?", options.choices, "auto" if self._records else kind, (), options.schema)
        self._needs_choices = options.kind == "choice"
        self._ratings = RatingTable(columns, options) if kind == "score" else None
        self.warnings = self._ratings.warnings if self._ratings else []
        self.warnings += self.table.warnings

    def check_labelled(self) -> None:
        """With a schema and no column of answers, they are from now on read from a column for each field."""
        if not self._answer and self._shared.schema and properties_of(self._shared.schema):
            self._fields = FieldColumns(self._columns, self._shared.schema)
            return
        if self._shared.kind == "code":
            self._needed("test", " with the Python that right code passes")
            return
        self._needed(self._answer or "answer", f" with the right answers ({other_answers()})")
        if self._answer in self._sources.values():
            raise InputError(f'the question would hold its own answer, from the column "{self._answer}"')

    def cell(self, row: Row, *names: str) -> str:
        """Under the first of these names that the table has."""
        column = next(filter(None, map(self._column, names)), None)
        return as_text(row.cells.get(column)).strip() if column else ""

    def words(self, row: Row) -> str:
        """The row's own text, without the template's."""
        return " ".join(sorted(as_text(row.cells.get(column)) for column in set(self._sources.values())))

    def mark(self, row: Row, question: Question) -> bytes:
        """The question's fingerprint. It leaves the template out, so that another template gives the same one."""
        if self._template is None:
            return question.mark
        return replace(question, text=self.words(row) or (question.text if self._file else "?")).mark

    def reworded(self, row: Row, words: str) -> Question:
        """The row's question, with other words in the place of its own."""
        columns = set(self._sources.values())
        if len(columns) > 1:
            raise InputError("new questions can be written only for a template that names one column")
        return self._question(Record(row.place, {**row.cells, columns.pop(): words}))

    def __iter__(self) -> Iterator[Row]:
        for record in self.table:
            try:
                question, problem = self._question(record), None
            except InputError as error:
                question, problem = None, str(error)
            columns = (self._answer, self._id, self._test, self._entry)
            answer, name, test, entry = (as_text(record.cells.get(column or "\0")).strip() for column in columns)
            if question and self._pairs:
                answer = answer and (self._pairs.names(record.cells).named(answer) or answer)
            if self._fields:
                answer = self._fields.answer(record.cells)
            elif self._records or self._shared.schema:  # a data frame saved as CSV has it as Python prints it
                answer = as_text(structured(answer))
            # In a quiz about spreadsheets, an error value may be one of the choices.
            is_choice = question is not None and answer in question.choices
            errors = [each for each in ("" if is_choice else answer, test) if is_error_value(each)]
            answer, test = ("", "") if errors else (answer, test)
            error_value = self._error_for_question(record) or next(iter(errors), "")
            if re.search(r"^def check\(", test, re.M) and entry:
                test += f"\ncheck({entry})"
            elif re.search(r"^def check\(", test, re.M) and len(re.findall(r"\bcheck\(", test)) == 1:
                question, problem = None, 'its test never calls its "check"; name the function in "entry_point"'
            yield Row(record.place, record.cells, question, problem, answer, name, test, error_value)

    def _error_for_question(self, record: Record) -> str:
        """The error value that stands for the question: in all its cells, or in any if it is a formula's."""
        parts = [text for column in self._sources.values() if (text := as_text(record.cells.get(column)).strip())]
        if UNCALCULATED in parts:
            return UNCALCULATED
        return parts[0] if parts and all(map(is_error_value, parts)) else ""

    def _column(self, name: str) -> str | None:
        alike = [c for c in self.table.columns if heading(re.sub(r" \(\d+\)$", "", c)) == heading(name) or c == name]
        if len(alike) > 1:
            raise InputError(f'{self.table.name} has {len(alike)} columns named "{name}"; rename all but one')
        return alike[0] if alike else None

    def _needed(self, name: str, advice: str = "") -> str:
        if column := self._column(name):
            return column
        if not self.table.columns:
            raise InputError(f"{self.table.name} holds no rows")
        known = [column[:40] for column in self.table.columns[:30]]
        raise InputError(f'{self.table.name} has no column "{name}"{advice}; {suggestion(name, known)}')

    def _question(self, record: Record) -> Question:
        if record.problem:
            raise InputError(record.problem)
        cells = record.cells
        parts = {name: as_text(cells.get(column)).strip() for name, column in self._sources.items()}
        if (
            not any(parts.values())
            and not (self._pairs and self._pairs.candidates)
            and not (self._file and self._template)
        ):
            raise InputError(EMPTY)
        if error := self._error_for_question(record):
            raise InputError(f"its question is {described(error)}")
        text = next(iter(parts.values()), "") or WHICH_IS_BETTER
        if self._template:
            text = filled(self._template, parts)
        choices = self._shared.choices or (choices_in(cells.get(self._choices)) if self._choices else ())
        replies = replies_in(cells.get(self._replies)) if self._replies else {}
        question = replace(
            self._shared,
            text=text,
            template=self._template or "",
            choices=choices,
            kind="choice" if self._needs_choices else self._shared.kind,
            topic=topic_key(as_text(cells.get(self._topic))) if self._topic else None,
            replies=replies,
            probabilities=self._probabilities(cells, replies) if replies else {},
            private=_private(cells.get(self._private)) if self._private else {},
        )
        if self._file:
            question = replace(question, documents=(self._attached(cells),))
        if self._prior and question.kind == "probability":
            question = replace(question, prior=probability_in(as_text(cells.get(self._prior)).strip(), "the prior"))
        reader = self._pairs or self._ratings or (None if choices else self._records)
        return reader.question(question, cells) if reader else question

    def _attached(self, cells: Mapping[str, object]) -> Document:
        written = as_text(cells.get(self._file or ""))
        if not (name := written.strip().strip('"')) or "\0" in name:
            raise InputError(f'it names no file in the column "{self._file}"')
        # Windows writes backslashes, and macOS may store an accent apart from its letter.
        slashed = name.replace("\\", "/")
        names = [written, name, slashed, *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD"))]
        paths = [self._folder / os.path.expanduser(each) for each in names]
        return read_document(next(filter(os.path.exists, paths), paths[1]))

    def _probabilities(
        self, cells: Mapping[str, object], replies: Mapping[str, Sequence[str | None]]
    ) -> dict[str, float]:
        """Each recorded model's probability for its one reply: that of its token, or else the one that it stated."""
        said = {model: (samples[0] or "").strip().casefold() for model, samples in replies.items() if len(samples) == 1}
        found = {model: chance for model, chance in _chances(cells, self._confidences).items() if said.get(model)}
        for model, chance in _chances(cells, self._token_p_yes).items():
            if said.get(model) in ("yes", "no"):
                found[model] = chance if said[model] == "yes" else round(1 - chance, 9)
        return found


def _chances(cells: Mapping[str, object], column: str | None) -> dict[str, float]:
    """The probabilities in a cell, by model. A column of that name that holds anything else is the user's own."""
    value = structured(cells.get(column)) if column else None
    given = value.items() if isinstance(value, Mapping) else ()
    return {str(model): float(each) for model, each in given if isinstance(each, int | float) and 0 <= each <= 1}


def _private(cell: object) -> dict[str, str]:
    value = structured(cell)
    if not isinstance(value, Mapping):
        if as_text(value).strip():
            raise InputError('its private facts must be a JSON object, such as {"member": "what only it knows"}')
        return {}
    facts = {
        str(name): "\n".join(map(as_text, told if isinstance(told, list) else [told])) for name, told in value.items()
    }
    return {name: text for name, text in facts.items() if text.strip()}
