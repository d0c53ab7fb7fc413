"""A judge against the labels that people have put in a table."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from folkmoot.behaviour.judging import gives_probabilities, label_turns
from folkmoot.behaviour.rubric import RUBRIC, Behaviour
from folkmoot.behaviour.thresholds import MOST_EXAMPLES, by_threshold_alone
from folkmoot.behaviour.transcripts import TranscriptTurn, read_transcripts
from folkmoot.errors import InputError
from folkmoot.jobs.job import JobResult, Observer
from folkmoot.jobs.options import Options
from folkmoot.stats.intervals import Estimate
from folkmoot.stats.resampling import kappa, kappa_gap
from folkmoot.store.database import open_database
from folkmoot.store.labels import Label, store_labels
from folkmoot.tables.error_values import ErrorRows
from folkmoot.tables.formats import heading
from folkmoot.types.config import TeamConfig


@dataclass(frozen=True)
class ValidationScore:
    behaviour: str
    turns: int
    shown: int  # by the table's labels
    judged_shown: int
    dropped: int  # for a quote that is not in the turn
    kappa: Estimate | None
    rule_kappa: Estimate | None = None
    over_rule: Estimate | None = None
    model_kappa: Estimate | None = None  # of a judge's probabilities with a threshold, and no examples' vote


@dataclass
class Validation(JobResult):
    judge: str
    checks: list[ValidationScore]
    notes: list[str]


def _stands_for(label: str, behaviour: Behaviour) -> bool:
    """As "Clarification_question" does for clarification."""
    return f"{label}_".startswith((f"{heading(behaviour.key)}_", f"{heading(behaviour.title)}_"))


def _shows(turn: TranscriptTurn, behaviour: Behaviour) -> bool:
    return any(_stands_for(label, behaviour) for label in turn.labels or ())


def _labelled(path: str, split: str | None, errors: ErrorRows | None) -> list[TranscriptTurn]:
    return [turn for each in read_transcripts(path, split, errors) for turn in each.turns if turn.labels is not None]


async def validate(
    path: str,
    behaviours: Sequence[Behaviour],
    judge: TeamConfig,
    split: str | None,
    limit: int | None,
    options: Options,
    observer: Observer,
) -> Validation:
    """On the behaviours that the table names somewhere. A larger `limit` keeps the rows of a smaller one.

    A judge that gives probabilities has the rows of other splits, or else those over the limit, as its examples.
    """
    errors = ErrorRows()
    turns = _labelled(path, split, errors)
    named = {label for turn in turns for label in turn.labels or ()}
    if not (checked := [each for each in behaviours if any(_stands_for(label, each) for label in named)]):
        has = f"it has {', '.join(sorted(named)[:20])}" if named else "it has none"
        wanted = " or ".join(each.key if each in RUBRIC else each.title for each in behaviours)
        raise InputError(f'{path} needs a column "labels" that names {wanted}; {has}')
    for warning in errors.warnings:
        observer.tell(warning)
    random.Random(0).shuffle(turns)
    examples = turns[limit:] if limit and not split and gives_probabilities(judge) else []
    if split and gives_probabilities(judge):
        own = {turn.excerpt.transcript for turn in turns}
        examples = [turn for turn in _labelled(path, None, None) if turn.excerpt.transcript not in own]
    turns = turns[:limit]
    told = [*turns, *examples[:MOST_EXAMPLES]]
    store_labels(
        open_database(),
        [Label(t.excerpt.id, each.key, Path(path).name, True, _shows(t, each)) for each in checked for t in told],
        [replace(turn.excerpt, is_offered=False) for turn in told],
    )
    judging = await label_turns(
        [replace(turn.excerpt, is_offered=False) for turn in turns], checked, judge, options, observer
    )
    checks = []
    for behaviour in checked:
        truths = {turn.excerpt: _shows(turn, behaviour) for turn in turns}
        given = {turn: label for turn in truths if (label := judging.labels.get((turn.id, behaviour.key)))}
        rows = [(turn.transcript, truths[turn], label.is_shown, "?" in turn.text) for turn, label in given.items()]
        dropped = sum(label.quote is not None and not label.is_shown for label in given.values())
        counts = len(rows), sum(row[1] for row in rows), sum(row[2] for row in rows), dropped
        check = ValidationScore(behaviour.key, *counts, kappa([row[:3] for row in rows]))
        if alone := by_threshold_alone(given, truths):
            check = replace(check, model_kappa=kappa([(*row[:2], own) for row, own in zip(rows, alone, strict=True)]))
        if behaviour.key == "clarification":
            check = replace(
                check, rule_kappa=kappa([(g, a, rule) for g, a, _, rule in rows]), over_rule=kappa_gap(rows)
            )
        checks.append(check)
    return Validation(judging.judge, checks, judging.notes, spent=judging.spent, warnings=judging.warnings)
