"""`fit`: ask every member labelled questions, and write the team that is fitted to their answers."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

from folkmoot.background import from_any_thread, in_background
from folkmoot.display import plural
from folkmoot.errors import FolkmootError, InputError, suggestion
from folkmoot.fitting.combining import (
    are_combined,
    check_combined_goal,
    combined_fitting,
    unlabelled_rating_fitting,
    with_wording,
)
from folkmoot.fitting.example_votes import WithExamples, for_fitting
from folkmoot.fitting.feedback import blind_turns_in, of_one_task, past_examples
from folkmoot.fitting.fitter import FEWEST_LABELS, MOST_FAILURES, FitGoal, Fitting
from folkmoot.fitting.forecasts import (
    ask_forecasts,
    check_pool_goal,
    fitted_pool,
    forecast_in,
    is_forecast_by,
    is_forecasting,
)
from folkmoot.fitting.kept_settings import changed_settings, idle_settings, unmeasured_settings
from folkmoot.fitting.marking import are_ratings
from folkmoot.fitting.member_answers import BlindPoll, ScoredExample, score_members
from folkmoot.fitting.pool_learning import ResolvedForecasts
from folkmoot.fitting.remembered import best_fitter, remember
from folkmoot.fitting.unlabelled import blind_answers, check_unlabelled, fitted_by_agreement, read_unlabelled
from folkmoot.fitting.unlabelled_votes import unlabelled_votes
from folkmoot.jobs.estimate import CostEstimator
from folkmoot.jobs.examples import Example, check_recorded, recorded_members
from folkmoot.jobs.fitted_options import with_fitted_options
from folkmoot.jobs.job import Job, MapResult, Observer, run_sync
from folkmoot.jobs.label_choices import read_examples_with_choices
from folkmoot.jobs.options import Options, Settings, as_team, job_key, table_title
from folkmoot.jobs.outages import outage_warnings
from folkmoot.jobs.pairs import bias_warnings, count_orders
from folkmoot.models.spec import price_of
from folkmoot.protocols.registry import find_protocol, protocol_of
from folkmoot.tables.reading import Data
from folkmoot.tally.unlabelled import FEWEST_ROWS
from folkmoot.team.records import Record
from folkmoot.team.saving import check_saveable, team_file_text
from folkmoot.team.team import StrPath
from folkmoot.types.config import Member, TeamConfig


def fit(
    data: Data | None = None,
    team: TeamConfig | StrPath | None = None,
    *,
    out: StrPath | None = None,
    overwrite: bool = False,
    feedback: bool = False,
    target_accuracy: float | None = None,
    ask_everyone: bool = False,
    cheapest: bool = False,
    cost_per_question: float | None = None,
    examples: bool = True,
    **settings: Unpack[Settings],
) -> Fitting:
    """Learn from labelled questions whom to ask, what each vote is worth, and when to stop.

    Every member answers every question once. Replies from an earlier `fit` or `evaluate` are not paid for again.
    If the table has no right answers, weights are learned from how the members agree, and there is no confidence.

    Args:
        data: Questions, and any right answers: a table file, a pandas data frame, or a list of dicts.
        team: The candidate members, as a `Team` or the path of a team file. The default is the models whose replies
            the table holds, or else the embedded team.
        out: A team file to write the fitted team to.
        overwrite: Replace `out` even if this fit did not write it, or it was edited since.
        feedback: Also learn from the past runs whose right answers were given with `feedback`.
        target_accuracy: Have the team abstain on enough questions to be right this often, such as 0.95.
        ask_everyone: Always ask every member, and never stop early.
        cheapest: Choose the cheapest team that is as accurate as the best member.
        cost_per_question: Choose the most accurate team that costs no more than this, in US dollars.
        examples: Try the labelled rows as a member, "examples". The team may then hold their texts, and an embedder
            of 90 MB is downloaded once. With `False`, neither happens.
        **settings: How rows become questions, and limits on the whole job. See `Settings`.

    Returns:
        The fitted team, and its cross-validated accuracy, calls and cost.

    Example:
        >>> fitted = folkmoot.fit("labelled.csv", "candidates.toml", target_accuracy=0.95)
        >>> fitted.team.ask("Is this a refund request? I want my money back.").confidence
    """
    goal = FitGoal(
        target_accuracy=target_accuracy,
        ask_everyone=ask_everyone,
        cheapest=cheapest,
        cost_per_question=cost_per_question,
        examples=examples,
    )
    config = as_team(team) if team else None
    return run_sync(partial(run_fit, data, feedback, config, out, goal, overwrite=overwrite), settings)


async def run_fit(
    data: Data | None,
    feedback: bool | str,
    team: TeamConfig | None,
    out: StrPath | None,
    goal: FitGoal,
    options: Options,
    observer: Observer,
    adjust: Callable[[TeamConfig], TeamConfig] = lambda team: team,
    *,
    overwrite: bool = False,
) -> Fitting:
    """`adjust` applies a front's own settings, such as flags, to whichever team is fitted.

    `feedback` may be the id of a batch, to learn from its rows' alone.
    """
    async with Job("fit", options, observer) as job:
        target = None
        if out is not None:
            check_saveable(team or TeamConfig())
            key = job_key("fit", data, options, feedback, team is None, adjust(team or TeamConfig()), goal.key)
            target = job.claim_output(out, key, overwrite, [data, options.schema])
        base, fitting = await _fit(job, data, feedback, team, goal, adjust)
        fitting.summary = "\n".join([fitting.summary, *changed_settings(base, fitting.team)])
        job.warnings += idle_settings(fitting.team)
        if target and fitting.team.run_code:
            job.warn('The fitted team has "run_code", but no team file can: give it again when you load the file.')
        job.complete(fitting)
        if target:
            target.write_text(team_file_text(fitting.team, fitting.summary))
        return fitting


async def _fit(
    job: Job,
    data: Data | None,
    feedback: bool | str,
    team: TeamConfig | None,
    goal: FitGoal,
    adjust: Callable[[TeamConfig], TeamConfig],
) -> tuple[TeamConfig, Fitting]:
    """The team that was fitted, and the result."""
    if data is None and not feedback:
        raise InputError("give a table of labelled questions, or ask to learn from feedback")
    warnings = job.warnings
    past = past_examples(feedback if isinstance(feedback, str) else None) if feedback else []
    options = job.options.for_protocols(
        [each for each in [adjust(team or TeamConfig()).protocol] if find_protocol(each).kind == "probability"]
    )
    examples: list[Example] = []
    if data is not None:
        given = team or (past[-1][1].team if past else None)
        fits, announce = [given.fit] if given and given.fit else [], job.observer.announce_choices
        options = await in_background(partial(with_fitted_options, options, data, [given] if given else []))
        if not feedback and (unlabelled := await in_background(partial(read_unlabelled, data, options, warnings))):
            base = adjust(team or default_team(unlabelled)).without_examples()
            check_unlabelled(base, goal)
            fitting = await _fit_unlabelled(job, base, unlabelled, options, table_title(data))
            fitting.team = replace(fitting.team, limits=adjust(fitting.team).limits)
            return base, fitting
        read = partial(read_examples_with_choices, data, options, warnings, announce, fits, refits=True)
        examples = await in_background(read)
    forecasts = options.kind == "probability" or is_forecasting(examples or [example for example, _ in past])
    past = [(example, record) for example, record in past if is_forecasting([example]) == forecasts]
    own = of_one_task(past, examples)
    if len(own) < len(past):
        warnings.append(
            f"Feedback on {plural(len(past) - len(own), 'question')} was left out, as it is of another task than the "
            f"{'table' if examples else 'latest'}: other labels, another scale or another template."
        )
    past = own
    base = adjust(team or (past[-1][1].team if past else default_team(examples)))
    if forecasts:
        check_pool_goal(goal, len(examples) + len(past))
        return base, await _fit_pool(job, base, examples, past, table_title(data))
    examples += [example for example, _ in past]
    check_fittable(base, examples, goal)
    playback = _announced_playback(base, examples, warnings)
    tried = await tried_with_examples(job, base, examples, goal, is_live=not (playback or past))
    base, examples = tried.team, list(tried.rows)
    models = [member for member in base.members if not member.is_examples]
    known = {example.id: blind_turns_in(record, models) for example, record in past}
    poll = BlindPoll(base.members, base.seed, playback, base.memory_settings)
    live = [poll.team] if poll.team else []
    for asked in live:
        job.tell(estimate_text(asked, [e for e in examples if len(known.get(e.id, ())) < len(models)]))
    questions = [example.question for example in examples]
    await job.start_measuring(table_title(data), live, questions, live)
    done = await job.map("Asking each member", examples, lambda e: score_members(job, poll, e, known.get(e.id, {})))
    scored = _enough_of(done, len(examples), FEWEST_LABELS, warnings)
    if are_combined(examples):
        fitting = await in_background(lambda: combined_fitting(*without_failures(base, scored, warnings), goal))
        fitting.team = with_wording(replace(fitting.team, limits=adjust(fitting.team).limits), options, examples)
        return base, fitting
    others = []
    if data is not None and not live:
        others = await in_background(partial(unlabelled_votes, data, options, examples, poll.playback))
    fitting = await in_background(
        lambda: best_fitter(*without_failures(base, scored, warnings), goal, tried.added, others).fitting()
    )
    await in_background(
        partial(remember, fitting, examples, options if data is not None else None, embeds=goal.examples)
    )
    if tried.added and fitting.team.examples:
        job.observer.announce_examples("The fitted team holds texts from your table.")
    fitting.team = replace(fitting.team, limits=adjust(fitting.team).limits)
    _add_position_bias(fitting, scored, warnings)
    if fitting.position_bias:
        fitting.summary += "\nHere a member's accuracy counts a pair as wrong if the order decided its answer."
    warnings += unmeasured_settings(fitting.team, questions, has_target=goal.target_accuracy is not None)
    return base, fitting


async def _fit_unlabelled(
    job: Job, base: TeamConfig, examples: Sequence[Example], options: Options, title: str
) -> Fitting:
    check_recorded(base.members, {name for example in examples for name in example.question.replies})
    check_unattended(base, examples)
    job.tell("The table has no right answers, so the fit learns from how the members agree.")
    poll = BlindPoll(base.members, base.seed, _announced_playback(base, examples, job.warnings), base.memory_settings)
    live = [poll.team] if poll.team else []
    for asked in live:
        job.tell(estimate_text(asked, examples))
    await job.start_measuring(title, live, [example.question for example in examples], live)
    done = await job.map("Asking each member", examples, partial(blind_answers, job, poll))
    team, answered = without_failures(base, _enough_of(done, len(examples), FEWEST_ROWS, job.warnings), job.warnings)
    if are_ratings(examples):
        return unlabelled_rating_fitting(team, answered, options)
    fitting = await in_background(partial(fitted_by_agreement, team, answered, options))
    _add_position_bias(fitting, answered, job.warnings)
    return fitting


def _add_position_bias(fitting: Fitting, scored: Sequence[ScoredExample], warnings: list[str]) -> None:
    for each in (each for each in scored if each.example.question.is_pair):
        for name, turn in each.blind_turns.items():
            count_orders(fitting.position_bias, name, turn.orders, each.example.question.choices)
    warnings += bias_warnings(fitting.position_bias)


def _announced_playback(base: TeamConfig, examples: Sequence[Example], warnings: list[str]) -> dict[str, str]:
    """The members that are read from the table. It warns of those, and of a protocol that must change."""
    if not protocol_of(base).uses_fit:
        warnings.append(f'The protocol "{base.protocol}" cannot use a fit, so the fitted team has "moot".')
    playback = _playback(base.members, examples)
    if playback:
        warnings.append(
            f"The table's replies stood in for {', '.join(playback)}. The fit holds if they were asked alike."
        )
    return playback


def _enough_of(done: MapResult[ScoredExample], asked: int, fewest: int, warnings: list[str]) -> list[ScoredExample]:
    """The questions that were finished, with a warning of those that were not."""
    scored = list(done.results.values())
    warnings += outage_warnings(done.outages.values(), asked)
    if done.over_limit:
        warnings.append(f"A limit was reached, so only {len(scored):,} of {asked:,} questions were used.")
        if len(scored) < fewest:
            raise FolkmootError(f"{warnings[-1]} That is too few; run it again with a higher limit.")
    if len(scored) < fewest:
        raise FolkmootError(f"too few questions are left to fit on. {warnings[-1]}")
    return scored


async def tried_with_examples(
    job: Job, team: TeamConfig, rows: Sequence[Example], goal: FitGoal, *, is_live: bool
) -> WithExamples:
    """`is_live` is false if any reply stands in for a model that will be asked later."""
    if not goal.examples:
        return WithExamples(team.without_examples(), rows)
    is_live = is_live and not any(member.is_recorded for member in team.members)
    announce, report = from_any_thread(job.observer.announce_examples), from_any_thread(job.tell)
    return await in_background(partial(for_fitting, team, rows, job.warn, announce, report, is_live=is_live))


async def _fit_pool(
    job: Job, team: TeamConfig, examples: Sequence[Example], past: Sequence[tuple[Example, Record]], title: str
) -> Fitting:
    """Fit a pool of forecasts. Past forecasts are not asked again, as a model could know more by now."""
    team = replace(team, pool=None)
    check_recorded(team.members, {name for example in examples for name in example.question.replies})
    check_unattended(team, examples)
    live = [team] if examples and not all(member.is_recorded for member in team.members) else []
    for asked in live:
        job.tell(estimate_text(asked, examples))
    own = [(e, r.listing.verdict) for e, r in past if r.listing.verdict and is_forecast_by(team, r)]
    if len(own) < len(past):
        job.warn(f"Forecasts by other teams were left out: {len(past) - len(own):,}.")
    questions = [example.question for example in examples]
    await job.start_measuring(title, live, questions, live)
    examples, [forecasts] = await ask_forecasts(job, [replace(team, approval=False)], examples)
    forecasts += [forecast_in(verdict) for _, verdict in own]
    resolved = ResolvedForecasts([*examples, *(example for example, _ in own)], [each.last for each in forecasts])
    fitted, summary = await in_background(partial(fitted_pool, team, resolved))
    return Fitting(team=fitted, summary=summary)


def default_team(examples: Sequence[Example]) -> TeamConfig:
    """The models whose replies the table holds, or else the embedded team."""
    recorded = recorded_members(examples)
    return TeamConfig(recorded) if recorded else TeamConfig()


def estimate_text(team: TeamConfig, examples: Sequence[Example]) -> str:
    """The estimated calls and cost of asking the team these questions."""
    estimator = CostEstimator(team)
    for example in examples:
        estimator.add(example.question)
    return f"{estimator.estimate} Replies from an earlier fit or eval are not paid for again."


def check_unattended(team: TeamConfig, examples: Sequence[Example]) -> None:
    """Raise `InputError` if the team needs a person, or lacks a member that private facts name."""
    names = [member.name for member in team.members]
    for name in sorted({name for example in examples for name in example.question.private} - set(names)):
        raise InputError(f'the table has private facts for "{name}", who is not a member; {suggestion(name, names)}')
    for member in (member for member in team.members if member.needs_a_person):
        raise InputError(f'member "{member.name}" needs a person, and so cannot be measured; "batch" can wait for one')


def check_fittable(base: TeamConfig, examples: Sequence[Example], goal: FitGoal) -> None:
    check_recorded(base.members, {name for example in examples for name in example.question.replies})
    if len(examples) < FEWEST_LABELS:
        raise InputError(f"fitting needs at least {FEWEST_LABELS} labelled questions, and has {len(examples)}")
    check_unattended(base, examples)
    if any(example.question.form.kind == "code" for example in examples):
        raise InputError('answers of the kind "code" cannot be fitted')
    check_combined_goal(goal, examples)
    unpriced = [m.name for m in base.members if goal.minimises_cost and price_of(m.spec, m.spec.provider) is None]
    if unpriced:
        raise InputError(
            f'"{unpriced[0]}" has no known price; in a team file, give it "input_price" and "output_price"'
        )


def without_failures(
    base: TeamConfig, scored: Sequence[ScoredExample], warnings: list[str]
) -> tuple[TeamConfig, list[ScoredExample]]:
    """Drop members that failed often, then questions with any failure: a failure is no abstention."""
    failures = Counter(name for each in scored for name, turn in each.blind_turns.items() if turn.error)
    errors = {name: turn.error for each in scored for name, turn in each.blind_turns.items() if turn.error}
    kept = [member for member in base.members if failures[member.name] <= MOST_FAILURES * len(scored)]
    if not kept or (errors and all(member.is_examples for member in kept)):
        raise FolkmootError("every member failed. " + " ".join(f"{name}: {error}" for name, error in errors.items()))
    for name in (member.name for member in base.members if member not in kept):
        warnings.append(f"{name} failed on {plural(failures[name], 'question')} and was left out: {errors[name]}")
    whole = [each for each in scored if not any(each.blind_turns[member.name].error for member in kept)]
    if len(whole) < len(scored):
        warnings.append(f"Questions on which a member failed were left out: {len(scored) - len(whole):,}.")
    return replace(base, members=kept, chair=base.chair if any(m.name == base.chair for m in kept) else None), whole


def _playback(members: Sequence[Member], examples: Sequence[Example]) -> dict[str, str]:
    """Live members whose replies every row holds, under the member's name or its model's."""
    everywhere = set.intersection(*(set(example.question.replies) for example in examples))
    found: dict[str, str] = {}
    for member in (member for member in members if member.is_model and not member.is_recorded):
        keys = (key for key in (member.name, member.model, member.spec.name) if key in everywhere)
        if (key := next(keys, None)) and key not in found.values():
            found[member.name] = key
    return found
