"""Asking teams for forecasts of resolved questions, and fitting a pool to them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from folkmoot.answers import read_given
from folkmoot.display import plural
from folkmoot.errors import FolkmootError, InputError
from folkmoot.fitting.fitter import FEWEST_LABELS, FitGoal
from folkmoot.fitting.pool_learning import FEWEST_OF_EACH, MemberChances, ResolvedForecasts, cross_validated, learn_pool
from folkmoot.jobs.examples import Example
from folkmoot.jobs.job import Job
from folkmoot.jobs.outages import outage_warnings
from folkmoot.memory.times import days_come_first, moment
from folkmoot.protocols.registry import protocol_of
from folkmoot.runtime.choice_prompt import estimates_at_once
from folkmoot.stats.intervals import format_estimate, grouped_mean
from folkmoot.team.fit_checks import pool_digest
from folkmoot.team.records import Record
from folkmoot.team.team import Team
from folkmoot.types.config import TeamConfig
from folkmoot.types.fit import FORMAT, packed
from folkmoot.types.verdict import Verdict

HINDSIGHT = "A model may already know an outcome from before its training ended, and would then score too well here."


@dataclass(frozen=True)
class Forecast:
    """One team's estimates for one question: each member's first and last."""

    blind: MemberChances
    last: MemberChances
    chance: float | None = None  # the verdict's; with none, the pool of the last estimates stands for it
    calls: int = 0
    error: str | None = None


def is_forecasting(examples: Sequence[Example]) -> bool:
    return all(example.question.kind == "probability" for example in examples)


def check_pool_goal(goal: FitGoal | None, count: int) -> None:
    if goal and goal != FitGoal():
        raise InputError("a pool of forecasts asks everyone, and has no target accuracy or price; leave those out")
    if goal and count < FEWEST_LABELS:
        raise InputError(f"fitting needs at least {FEWEST_LABELS} resolved forecasts, and has {count}")


def is_forecast_by(team: TeamConfig, record: Record) -> bool:
    """Whether a past run's estimates are of these members, asked as they would be now."""
    was_at_once = any(call.attempt.distribution for call in record.calls)
    return was_at_once == estimates_at_once(team) and pool_digest(record.team) == pool_digest(team)


def forecast_in(verdict: Verdict) -> Forecast:
    votes = [(vote, float(vote.answer)) for vote in verdict.votes if vote.answer is not None]
    return Forecast(
        blind={vote.member: chance for vote, chance in votes if vote.round == 1},
        last={vote.member: chance for vote, chance in votes},
        chance=None if verdict.answer is None else float(verdict.answer),
        calls=verdict.usage.calls,
        error=next((f"{failure.member}: {failure.error}" for failure in verdict.failures), None),
    )


async def _forecast(job: Job, team: TeamConfig, example: Example) -> Forecast:
    question = example.question
    if all(member.is_recorded for member in team.members):
        said = {m.name: read_given(question.recorded(m.spec.name)[0], question.form) for m in team.members}
        estimates = {name: float(chance) for name, chance in said.items() if chance is not None}
        return Forecast(estimates, estimates, calls=len(estimates))
    return forecast_in(await job.ask_in_full(team, question))


async def ask_forecasts(
    job: Job, teams: Sequence[TeamConfig], examples: Sequence[Example]
) -> tuple[list[Example], list[list[Forecast]]]:
    """The questions that every team finished, and each team's forecasts of them."""

    async def one(example: Example) -> list[Forecast]:
        return [await _forecast(job, team, example) for team in teams]

    done = await job.map("Forecasting", examples, one)
    job.warnings += outage_warnings(done.outages.values(), len(examples))
    finished = [examples[at] for at in done.results]
    if examples and not finished:
        raise FolkmootError("a limit was reached before any question was finished; raise it")
    if done.over_limit:
        job.warn(f"A limit was reached, so only {len(finished):,} of {len(examples):,} questions are used.")
    columns = [[row[team] for row in done.results.values()] for team in range(len(teams))]
    errors = [each.error for column in columns for each in column if each.error]
    if examples and not any(each.last for each in columns[0]):
        raise FolkmootError(f"no member gave a probability. {' '.join(errors[:1])}")
    if errors:
        job.warn(f"A member failed on {plural(len(errors), 'question')}. {errors[0]}")
    if finished:
        job.warn(HINDSIGHT + _period([example.resolved for example in finished]))
    return finished, columns


def _period(resolved: Sequence[str]) -> str:
    day_first = days_come_first(resolved)
    with suppress(InputError):
        if days := sorted(moment(each, day_first, keeps_zone=True).date() for each in resolved if each):
            return f" These resolved from {days[0]} to {days[-1]}."
    return ""


def fitted_pool(team: TeamConfig, resolved: ResolvedForecasts) -> tuple[Team, str]:
    """The team with its fitted pool, and a summary of it."""
    check_pool_goal(FitGoal(), len(resolved.examples))
    marks, outcomes = packed(example.mark for example in resolved.examples), resolved.outcomes
    pool = replace(learn_pool(resolved), format=FORMAT, holds_for=pool_digest(team), questions=marks)
    pool, chances = replace(pool, by_distribution=estimates_at_once(team)), cross_validated(resolved, team.seed)
    rivals = {"the unfitted pool": resolved.pooled(), "the base rate": np.full(len(outcomes), outcomes.mean())}
    brier = (chances - outcomes) ** 2
    gaps = (
        f"{format_estimate(grouped_mean(brier - (rival - outcomes) ** 2, resolved.groups), '+.3f', -1)} against {name}"
        for name, rival in rivals.items()
    )
    moves = f"Its sharpening is {pool.sharpening:g}" if pool.sharpening else "The members' estimates do not help"
    summary = (
        f"A pool, fitted on {len(outcomes):,} resolved forecasts, whose base rate is {pool.base_rate:.0%}. {moves}.\n"
        f"Cross-validated, its Brier score is {brier.mean():.3f}, where lower is better: {', and '.join(gaps)}.\n"
        f"From a prior that you give, it moves {pool.over_prior:.0%} of the way to its own forecast."
    )
    if not resolved.has_both_outcomes:
        summary = (
            f"The pool is left unfitted: it takes {FEWEST_OF_EACH} forecasts that came true and as many that did not."
        )
    delegate = protocol_of(team).delegates.get("probability")
    protocol = team.protocol if team.fit or not delegate else delegate.name
    return Team(**{**vars(team), "pool": pool, "protocol": protocol}), summary
