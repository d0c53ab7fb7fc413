"""`eval` on questions that ask for a probability."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from folkmoot.background import in_background
from folkmoot.display import plural
from folkmoot.evaluation.forecast_scores import Forecaster, baselines, score_forecasters
from folkmoot.evaluation.outcomes import Candidate
from folkmoot.evaluation.scores import Evaluation
from folkmoot.fitting.forecasts import Forecast, ask_forecasts
from folkmoot.fitting.pool_learning import NO_FORECAST, ResolvedForecasts, cross_validated
from folkmoot.jobs.examples import Example
from folkmoot.jobs.job import Job
from folkmoot.stats.arrays import Floats
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.fit import unpacked


async def evaluate_forecasts(
    job: Job, candidates: Sequence[Candidate], against: Sequence[Member], examples: Sequence[Example]
) -> Evaluation:
    """Members and baselines are those of the first team."""
    asked = [replace(each.team, approval=False, pool=None if each.goal else each.team.pool) for each in candidates]
    examples, columns = await ask_forecasts(
        job, [*asked, *(TeamConfig([m], protocol="vote") for m in against)], examples
    )
    forecasters: dict[str, Forecaster] = {}
    for candidate, column in zip(candidates, columns, strict=False):
        forecasters |= await in_background(partial(_forecasters, candidate, examples, column, job.warnings))
    for member, column in zip(against, columns[len(candidates) :], strict=True):
        forecasters[f"rival {member.name}"] = Forecaster(
            "rival", np.array([each.last.get(member.name) for each in column], float)
        )
    blind = ResolvedForecasts(examples, [each.blind for each in columns[0]])
    forecasters |= baselines(blind)
    found = score_forecasters(forecasters, blind.outcomes, blind.groups)
    return Evaluation(
        questions=len(examples),
        repeats=1,
        advice=found.advice,
        scores=[],
        comparisons=[],
        member_agreement={},
        rows=_rows(examples, forecasters),
        forecasts=found,
    )


def _forecasters(
    candidate: Candidate, examples: Sequence[Example], forecasts: Sequence[Forecast], warnings: list[str]
) -> dict[str, Forecaster]:
    """The team; and if it is fitted and the table has prices, the team as it would do with those as priors."""
    team, resolved = candidate.team, ResolvedForecasts(examples, [each.last for each in forecasts])
    if silent := sum(not each.last and each.chance is None for each in forecasts):
        warnings.append(
            f"{candidate.name} gave no probability for {plural(silent, 'question')}, counted as {NO_FORECAST:.0%}."
        )
    seen = unpacked(team.pool.questions) if team.pool and not candidate.goal else set()
    if is_seen := any(example.mark in seen for example in examples):
        warnings.append(f"{candidate.name} was fitted on some of these questions, so its fitting was cross-validated.")

    def pooled(given: ResolvedForecasts) -> Floats:
        return cross_validated(given, team.seed) if candidate.goal or is_seen else given.pooled(team.pool)

    chances, calls = pooled(resolved), fmean(each.calls for each in forecasts)
    if not (candidate.goal or is_seen):
        chances = np.array([pool if f.chance is None else f.chance for f, pool in zip(forecasts, chances, strict=True)])
    found = {candidate.name: Forecaster("team", chances, calls)}
    if (candidate.goal or team.pool) and (priced := resolved.from_market()) != resolved:
        found[f"{candidate.name}, given the price"] = Forecaster("from_market", pooled(priced), calls)
    return found


def _rows(examples: Sequence[Example], forecasters: Mapping[str, Forecaster]) -> list[dict[str, object]]:
    return [
        {
            "id": example.id,
            "question": example.question.text,
            "outcome": int(example.truth),
            **{
                name: None if np.isnan(each.chances[at]) else float(each.chances[at])
                for name, each in forecasters.items()
            },
        }
        for at, example in enumerate(examples)
    ]
