"""`evaluate`: measure whether a team is worth its cost."""

import math
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Unpack

from folkmoot.background import from_any_thread, in_background
from folkmoot.display import plural, render
from folkmoot.errors import FolkmootError, InputError, by_front
from folkmoot.evaluation.experiment import Experiment
from folkmoot.evaluation.forecast_eval import evaluate_forecasts
from folkmoot.evaluation.outcomes import Candidate
from folkmoot.evaluation.scores import Evaluation, Scorer, advise
from folkmoot.fitting.combining import are_combined
from folkmoot.fitting.example_votes import for_scoring
from folkmoot.fitting.fit_job import check_fittable, check_unattended, default_team, estimate_text, tried_with_examples
from folkmoot.fitting.fitter import FEWEST_LABELS, FitGoal
from folkmoot.fitting.forecasts import check_pool_goal, is_forecasting
from folkmoot.fitting.kept_settings import idle_settings, ready_for_fit, unmeasured_settings
from folkmoot.fitting.learning import FOLDS
from folkmoot.fitting.marking import are_ratings
from folkmoot.folders import expanded
from folkmoot.jobs.examples import Example, check_recorded
from folkmoot.jobs.fitted_options import with_fitted_options
from folkmoot.jobs.job import Job, Observer, run_sync
from folkmoot.jobs.label_choices import read_examples_with_choices
from folkmoot.jobs.options import Options, Settings, as_team, job_key, table_title
from folkmoot.jobs.pairs import bias_warnings
from folkmoot.jobs.rows import Rows
from folkmoot.protocols.registry import find_protocol, protocol_of
from folkmoot.tables.formats import format_of
from folkmoot.tables.reading import Data
from folkmoot.tables.writing import writing
from folkmoot.team.team import StrPath
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.fit import Fit, unpacked

MOST_REPEATS = 100
FEWEST_TO_FOLD = math.ceil(FEWEST_LABELS * FOLDS / (FOLDS - 1))


@dataclass(frozen=True, kw_only=True)
class EvalSettings:
    """The arguments of `evaluate`. `adjust` applies a front's own settings, such as flags, to each team."""

    teams: Mapping[str, TeamConfig] = field(default_factory=dict)
    protocols: Sequence[str] = ()
    guards: Sequence[str] = ()
    against: Sequence[Member] = ()
    goal: FitGoal | None = None
    repeats: int = 1
    out: StrPath | None = None
    report: StrPath | None = None
    overwrite: bool = False
    adjust: Callable[[TeamConfig], TeamConfig] = lambda team: team


def evaluate(
    data: Data,
    team: TeamConfig | StrPath | Mapping[str, TeamConfig | StrPath] | None = None,
    *,
    protocols: Sequence[str] = (),
    guards: Sequence[str] = (),
    against: Sequence[Member] = (),
    fit: bool = False,
    target_accuracy: float | None = None,
    examples: bool = True,
    repeats: int = 1,
    out: StrPath | None = None,
    report: StrPath | None = None,
    overwrite: bool = False,
    **settings: Unpack[Settings],
) -> Evaluation:
    """Measure a team against its members, their majority, and its best member sampled at the same cost.

    Replies from an earlier `fit` or `evaluate` are not paid for again.

    Args:
        data: Questions with their right answers: a table file, a pandas data frame, or a list of dicts.
        team: A `Team`, the path of a team file, or a dict of several by name. The default is the models whose replies
            the table holds, or else the embedded team.
        protocols: Measure the team under each of these protocols, in place of its own.
        guards: Measure it with and without each of these guards.
        against: Other models to compare it with.
        fit: Fit the team, and score that by cross-validation.
        target_accuracy: With `fit`, the accuracy that the fitted team is to reach by abstaining.
        examples: With `fit`, try the labelled rows as a member, as the function `fit` does.
        repeats: How many times to ask each question, with a new seed each time.
        out: A table file for every answer to every question.
        report: An HTML file for the report.
        overwrite: Replace `out` and `report` even if this evaluation did not write them, or they were edited since.
        **settings: How rows become questions, and limits on the whole job. See `Settings`.

    Returns:
        The scores, the comparisons with their intervals, and one sentence of advice.

    Example:
        >>> result = folkmoot.evaluate("labelled.csv", "team.toml", protocols=["vote", "debate"])
        >>> print(result.advice)
    """
    named = team if isinstance(team, Mapping) else {} if team is None else {"the team": team}
    teams = {name: as_team(each) for name, each in named.items()}
    if isinstance(protocols, str) or isinstance(guards, str) or not all(isinstance(rival, Member) for rival in against):
        raise InputError('"protocols" and "guards" are lists of names, and "against" a list of Members')
    goal = goal_for(fit, target_accuracy, examples=examples)
    plan = EvalSettings(
        teams=teams,
        protocols=protocols,
        guards=guards,
        against=against,
        goal=goal,
        repeats=repeats,
        out=out,
        report=report,
        overwrite=overwrite,
    )
    return run_sync(partial(run_eval, data, plan), settings)


def goal_for(fit: bool, target_accuracy: float | None, *, examples: bool = True) -> FitGoal | None:
    if target_accuracy is not None and not fit:
        switch = by_front(command="--fit", page='"As fitted"')
        raise InputError(f"a target accuracy goes with cross-validated fitting ({switch})")
    return FitGoal(target_accuracy=target_accuracy, examples=examples) if fit else None


async def run_eval(data: Data, plan: EvalSettings, options: Options, observer: Observer) -> Evaluation:
    if plan.out:
        format_of(expanded(plan.out))
    teams = [plan.adjust(team) for team in plan.teams.values() or [TeamConfig()]]
    compared = [*plan.protocols], [*plan.guards], [*plan.against]
    key = job_key("eval", data, options, teams, compared, plan.goal and plan.goal.key, plan.repeats)
    inputs = [data, options.schema, *plan.teams]
    async with Job("eval", options, observer) as job:
        out, report = (
            job.claim_output(path, key, plan.overwrite, [*inputs, other]) if path else None
            for path, other in ((plan.out, plan.report), (plan.report, None))
        )
        options = options.for_protocols(plan.protocols or [team.protocol for team in plan.teams.values()])
        options = await in_background(partial(with_fitted_options, options, data, plan.teams.values()))
        dialect = None
        if out and isinstance(data, str | os.PathLike):
            dialect = (await in_background(partial(Rows, data, options, may_lack_choices=True))).table.dialect
        evaluation = job.complete(await _evaluate(job, data, plan, options))
        evaluation.source = os.path.basename(table_title(data))
        if out:
            with writing(out.path, list(evaluation.rows[0]), {}, dialect, out.replacing()) as write:
                for row in evaluation.rows:
                    write(list(row.values()))
        if report:
            report.write_text(render(evaluation, "page"))
        return evaluation


async def _evaluate(job: Job, data: Data, plan: EvalSettings, options: Options) -> Evaluation:
    if not 1 <= plan.repeats <= MOST_REPEATS:
        raise InputError(f'"repeats" must be from 1 to {MOST_REPEATS}, not {plan.repeats}')
    warnings, observer = job.warnings, job.observer
    fits, announce = [team.fit for team in plan.teams.values() if team.fit], observer.announce_choices
    read = partial(read_examples_with_choices, data, options, warnings, announce, fits, refits=plan.goal is not None)
    examples = await in_background(read)
    candidates = _candidates(plan, plan.teams or {"the team": default_team(examples)})
    if forecasts := is_forecasting(examples):
        check_pool_goal(plan.goal, len(examples))
        if plan.repeats > 1:
            raise InputError('"repeats" does not go with forecasts; give another --seed instead')
    else:
        candidates, examples = _unseen(candidates, examples, warnings)
    teams = [*(candidate.team for candidate in candidates), *([TeamConfig(plan.against)] if plan.against else [])]
    check_recorded((m for team in teams for m in team.members), {name for e in examples for name in e.question.replies})
    for candidate in candidates:
        check_unattended(candidate.team, examples)
        if options.kind == "code" and not candidate.team.run_code:
            raise InputError("code is scored by running it in a sandbox; allow that with --run-code")
        recorded = all(member.is_recorded for member in candidate.team.members)
        declared = protocol_of(candidate.team)
        if (
            declared.debates
            and declared.counts_only
            and not candidate.goal
            and (recorded or candidate.team.limits.rounds == 1)
        ):
            setting = by_front(command="--rounds", page='its "Most rounds"')
            why = "recorded members cannot" if recorded else f"it has one round; raise {setting}"
            warnings.append(f"{candidate.name} only votes, and does not debate: {why}.")
        if candidate.goal:
            check_fittable(candidate.team, examples, candidate.goal)
            if not forecasts and len({example.mark for example in examples}) < FEWEST_TO_FOLD:
                raise InputError(f"cross-validating a fit needs at least {FEWEST_TO_FOLD} different labelled questions")
            if not forecasts:
                warnings += _of_kept_settings(candidate, examples)
        if not recorded and forecasts:
            observer.tell(f"{candidate.name}, {estimate_text(candidate.team, examples)}")
        elif not recorded:
            asked = replace(candidate.team, fit=None, protocol="vote" if candidate.goal else candidate.team.protocol)
            observer.tell(
                f"{candidate.name}, {estimate_text(asked, examples)} One member is then sampled at the team's cost."
            )
    subject, questions = (teams, plan.repeats), (example.question for example in examples)
    await job.start_measuring(table_title(data), subject, questions, teams)
    if forecasts:
        return await evaluate_forecasts(job, candidates, plan.against, examples)
    return await _evaluate_answers(job, candidates, plan, examples)


async def _evaluate_answers(
    job: Job, candidates: Sequence[Candidate], plan: EvalSettings, examples: Sequence[Example]
) -> Evaluation:
    candidates = [await _with_examples(job, candidate, examples) for candidate in candidates]
    experiment, earlier = Experiment(job, examples, candidates, plan.against), len(job.warnings)
    await experiment.run(plan.repeats)
    finished = {at: example for at, example in enumerate(examples) if at not in experiment.unfinished}
    if experiment.unfinished - experiment.missing.keys():
        share = f"{len(finished):,} of {len(examples):,}"
        job.warnings.insert(earlier, f"A limit was reached, so only {share} questions are scored.")
    scorer = Scorer(list(experiment.conditions.values()), finished, plan.repeats)
    scores = await in_background(lambda: list(map(scorer.score, experiment.conditions.values())))
    comparisons = await in_background(scorer.comparisons)
    return Evaluation(
        questions=len(finished),
        repeats=plan.repeats,
        advice=advise(scores, comparisons, len(finished)),
        scores=scores,
        comparisons=comparisons,
        member_agreement=scorer.member_agreement(),
        position_bias=(biases := scorer.position_bias()),
        warnings=[*_failures(experiment), *bias_warnings(biases)],
        rows=scorer.rows(),
    )


async def _with_examples(job: Job, candidate: Candidate, rows: Sequence[Example]) -> Candidate:
    """With the vote of its examples on each row, which is never made from that row."""
    if candidate.goal:
        tried = await tried_with_examples(job, candidate.team, rows, candidate.goal, is_live=True)
        return replace(candidate, team=tried.team, rows=tried.rows, added=tried.added)
    return replace(
        candidate, rows=await in_background(partial(for_scoring, candidate.team, rows, from_any_thread(job.tell)))
    )


def _candidates(plan: EvalSettings, teams: Mapping[str, TeamConfig]) -> list[Candidate]:
    candidates = []
    for name, team in zip(teams, map(plan.adjust, teams.values()), strict=True):
        if plan.goal:
            candidates.append(Candidate("the fitted team" if len(teams) == 1 else f"{name}, fitted", team, plan.goal))
        for protocol in dict.fromkeys(plan.protocols or ([] if plan.goal else [team.protocol])):
            find_protocol(protocol)
            title = name if not plan.protocols else protocol if len(teams) == 1 else f"{name}, {protocol}"
            plain = replace(team, protocol=protocol, guards=[each for each in team.guards if each not in plan.guards])
            candidates.append(Candidate(title, plain))
            for guard in dict.fromkeys(plan.guards):
                candidates.append(Candidate(f"{title} + {guard}", replace(plain, guards=[*plain.guards, guard])))
    return candidates


def _of_kept_settings(candidate: Candidate, examples: Sequence[Example]) -> list[str]:
    """What `fit` would say of this team's settings."""
    team, has_target = ready_for_fit(candidate.team), bool(candidate.goal and candidate.goal.target_accuracy)
    unmeasured = unmeasured_settings(team, [example.question for example in examples], has_target=has_target)
    return [f"For {candidate.name}: {warning}" for warning in (*unmeasured, *idle_settings(team))]


def _is_among(example: Example, marks: set[bytes], fit: Fit) -> bool:
    """Whether the fit saw this question, perhaps with other choices than it has now, or with none."""
    if example.mark in marks:
        return True
    return example.question.choices != fit.choices and example.mark_with(fit.choices) in marks


def _unseen(
    candidates: list[Candidate], examples: list[Example], warnings: list[str]
) -> tuple[list[Candidate], list[Example]]:
    """Leave out the questions that a team was fitted on, or cross-validate it if that is all of them."""
    fair = []
    for candidate in candidates:
        fit = candidate.team.fit if protocol_of(candidate.team).uses_fit and not candidate.goal else None
        marks = fit.marks if fit else set()
        unseen = [example for example in examples if not (fit and _is_among(example, marks, fit))]
        if are_combined(examples):
            own = candidate.team.ratings if are_ratings(examples) else candidate.team.records
            marks = unpacked(own.questions) if own and not candidate.goal else set()
            fit, unseen = None, [example for example in examples if example.mark not in marks]
        if not unseen:
            warnings.append(
                f"{candidate.name} was fitted on these same questions, so it cannot be scored on them. Its fitting was "
                "cross-validated instead, with no debate. That still flatters it, as its members were chosen on them."
            )
            goal = FitGoal(target_accuracy=fit.target_accuracy, ask_everyone=fit.ask_everyone) if fit else FitGoal()
            candidate = replace(candidate, goal=replace(goal, examples=candidate.team.needs_examples))
        elif len(unseen) < len(examples):
            seen = len(examples) - len(unseen)
            warnings.append(f"{candidate.name} was fitted on {seen:,} of these questions, which were left out.")
            examples = unseen
        fair.append(candidate)
    return fair, examples


def _failures(experiment: Experiment) -> list[str]:
    singles = [condition for condition in experiment.conditions.values() if condition.role in ("member", "rival")]
    errors = {condition.name: Counter(o.error for o in condition.outcomes.values() if o.error) for condition in singles}
    found = [
        f"{name} gave no usable reply to {plural(e.total(), 'question')}, counted as wrong: {e.most_common(1)[0][0]}"
        for name, e in errors.items()
        if e
    ]
    if all(
        errors[condition.name].total() == len(condition.outcomes) for condition in singles if condition.role == "member"
    ):
        raise FolkmootError(f"no member replied. {' '.join(found)}")
    return found
