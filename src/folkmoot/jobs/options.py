"""The settings that `batch`, `fit` and `evaluate` share."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from numbers import Real
from typing import TypedDict

from pydantic import BaseModel

from folkmoot.answers import Kind
from folkmoot.errors import InputError, suggestion
from folkmoot.jobs.frames import column_name
from folkmoot.protocols.registry import find_protocol
from folkmoot.tables.grids import Layout
from folkmoot.team.team import Choices, Schema, StrPath, Team
from folkmoot.types.config import Limits, TeamConfig
from folkmoot.types.digests import digest

MOST_AT_ONCE = 1000


class Settings(TypedDict, total=False):
    """The keyword arguments that `batch`, `fit`, `evaluate`, `selfplay` and `distill` share.

    Attributes:
        sheet: The sheet of an xlsx file. By default it is the one that has the questions.
        header_row: The number of the row that holds the headings, from 1. By default it is found.
        question_column: The column that holds the question. The default is "question".
        answer_column: The column that holds the right answer. The default is "answer".
        template: A question made from several columns, such as "Classify this: {subject} {body}".
        file_column: A column that names a file to attach to each row's question, relative to the table's folder.
        choices: The choices for every row: a list, or a dict from each choice to its description.
        kind: The kind of answer, such as "number" or "text". By default it is inferred.
        schema: The structure of the answer: a pydantic model class, a JSON Schema, or the path of one.
        pair: Two columns of candidates to choose between. Each member sees them unnamed, in both orders, and the
            answer is the winning column's name. With `choices=["tie"]`, it may be a tie.
        scale: The lowest and the highest rating, which implies the kind "score". By default a score's scale is that
            of the choices, or else the one that the questions state, or else the range of the table's ratings.
        concurrency: How many questions are asked at once.
        max_calls: A limit on the model calls of the whole job, over all its resumptions.
        max_cost: The same, in US dollars.
        timeout: A limit on the seconds of this call.
    """

    sheet: str | None
    header_row: int | None
    question_column: str | None
    answer_column: str | None
    template: str | None
    file_column: str | None
    choices: Choices
    kind: Kind
    schema: Schema | None
    pair: Sequence[str] | None
    scale: Sequence[float] | None
    concurrency: int | None
    max_calls: int | None
    max_cost: float | None
    timeout: float | None


@dataclass(frozen=True, kw_only=True)
class Options:
    """`Settings`, checked and with their defaults."""

    sheet: str | None = None
    header_row: int | None = None
    question_column: str | None = None
    answer_column: str | None = None
    template: str | None = None
    file_column: str | None = None
    choices: Choices = ()
    kind: Kind = "auto"
    schema: Schema | None = None
    pair: Sequence[str] | None = None
    scale: Sequence[float] | None = None
    concurrency: int | None = None
    max_calls: int | None = None
    max_cost: float | None = None
    timeout: float | None = None

    def __post_init__(self) -> None:
        for name in ("question_column", "answer_column", "file_column"):  # a data frame's labels need not be text
            if (label := getattr(self, name)) is not None:
                object.__setattr__(self, name, column_name(label))
        if self.scale is not None:
            if self.choices or self.kind not in ("auto", "score"):
                raise InputError('a scale goes with the kind "score", in the place of choices')
            if len(self.scale) != 2 or not all(isinstance(end, Real) for end in self.scale):
                raise InputError("a scale is its lowest rating and then its highest, such as 1 and 5")
            object.__setattr__(self, "kind", "score")
        if self.pair is not None:
            if isinstance(self.pair, str) or not len(self.pair) == len(set(self.pair)) == 2:
                raise InputError("a pair is the names of two different columns")
            if self.schema or self.kind not in ("auto", "choice"):
                raise InputError("the answer on a pair is one of its two columns, so it takes no schema or other kind")
            object.__setattr__(self, "pair", tuple(map(column_name, self.pair)))
        Limits(max_calls=self.max_calls, max_cost=self.max_cost, timeout=self.timeout)
        if self.concurrency is not None and not 1 <= self.concurrency <= MOST_AT_ONCE:
            raise InputError(f'"concurrency" must be from 1 to {MOST_AT_ONCE}, not {self.concurrency}')

    @property
    def layout(self) -> Layout:
        return Layout(self.sheet, self.header_row)

    def for_protocols(self, protocols: Sequence[str]) -> "Options":
        """With the kind of answer that one of these is for, if none was named."""
        implied = (kind for name in protocols if (kind := find_protocol(name).kind) and self.kind == "auto")
        return replace(self, kind=next(implied, self.kind))


def job_key(command: str, data: object, options: Options, *settings: object) -> str:
    """Identifies a job to the files that it may replace. Limits and concurrency are no part of it."""
    posed = [options.question_column, options.answer_column, options.template, options.kind]
    posed += map(str, (*(options.pair or ()), *(options.scale or ()), *filter(None, [options.file_column])))
    posed += map(str, filter(None, [options.sheet, options.header_row]))
    abouts = options.choices if isinstance(options.choices, Mapping) else {}
    choices = [[str(each), str(abouts[each] or "")] if abouts else str(each) for each in options.choices or ()]
    given: object = options.schema
    if isinstance(given, type) and issubclass(given, BaseModel):
        given = given.model_json_schema()
    schema = json.dumps(given) if isinstance(given, Mapping) else place_of(given)
    return digest("output", [command, place_of(data), posed, choices, schema, settings], 32)


def place_of(data: object) -> str | None:
    """The real path of a file, or `None` for anything else."""
    return os.path.realpath(os.path.expanduser(data)) if isinstance(data, str | os.PathLike) else None


def table_title(data: object) -> str:
    return str(data) if isinstance(data, str | os.PathLike) else "rows"


def options_from(settings: Settings) -> Options:
    known = [field.name for field in fields(Options)]
    for name in settings.keys() - known:
        raise InputError(f'there is no setting "{name}"; {suggestion(name, known)}')
    return Options(**settings)


def as_team(team: TeamConfig | StrPath) -> TeamConfig:
    if isinstance(team, str | os.PathLike):
        return Team.load(team)
    if not isinstance(team, TeamConfig):
        raise InputError("a team is a Team, or the path of a team file; evaluate takes several as a dict by name")
    return team
