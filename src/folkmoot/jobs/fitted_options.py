"""Reading a table as the one that a team was fitted on was read, where the user has not said otherwise."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from folkmoot.errors import InputError, by_front
from folkmoot.jobs.options import Options
from folkmoot.jobs.pairs import is_tie
from folkmoot.jobs.rows import Rows
from folkmoot.tables.reading import Data
from folkmoot.types.config import TeamConfig
from folkmoot.types.fit import Fit, RatingFit


def with_fitted_options(options: Options, data: Data, teams: Iterable[TeamConfig]) -> Options:
    """With the schema, scale or pair of the teams' first fit, and its template or column if the table has those."""
    fits = (team.ratings if options.kind == "score" else team.fit or team.ratings or team.records for team in teams)
    if (fit := next(filter(None, fits), None)) is None:
        return options
    given = options
    if isinstance(fit, RatingFit):
        options = _with_scale(options, fit)
    elif fit.schema and not (options.schema or options.choices or options.pair) and options.kind in ("auto", "json"):
        options = replace(options, schema=json.loads(fit.schema))
    elif isinstance(fit, Fit) and fit.holds_for.pair:
        options = _with_pair(options, fit.holds_for.pair)
    remembered = options
    if options.template is None and not options.question_column:
        # The column is never taken from the fit: a team file must not decide which files are sent.
        if fit.attached and not options.file_column:
            advice = by_front(command="name the column of their paths (--file-column)", page="an upload has none")
            raise InputError(f"the team was fitted with a file attached to each row; {advice}")
        remembered = replace(options, template=fit.template or None, question_column=fit.question_column)
    if remembered == options and options.pair == given.pair:
        return options
    try:
        Rows(data, remembered, may_lack_choices=True)
    except InputError as error:
        with suppress(InputError):
            Rows(data, options, may_lack_choices=True)
            return options
        raise InputError(f"the table is read as the team's own was when it was fitted, and {error}") from None
    return remembered


def _with_pair(options: Options, pair: Sequence[str]) -> Options:
    is_other = options.pair or options.schema or not all(is_tie(str(choice)) for choice in options.choices or ())
    return options if is_other or options.kind not in ("auto", "choice") else replace(options, pair=pair)


def _with_scale(options: Options, fit: RatingFit) -> Options:
    if options.kind not in ("auto", "score") or options.schema or options.pair or options.scale:
        return options
    if options.choices:
        return replace(options, kind="score") if tuple(options.choices) == fit.choices else options
    described = dict(zip(fit.choices, fit.descriptions, strict=False))
    return replace(options, kind="score", choices=described or fit.choices, scale=fit.scale or None)
