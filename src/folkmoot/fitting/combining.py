"""Fitting a team for ratings or for records, whose answers are put together from every member's and not picked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from folkmoot.errors import InputError
from folkmoot.fitting.familiar_questions import familiarity_of
from folkmoot.fitting.fitter import FEWEST_LABELS, FitGoal, Fitting
from folkmoot.fitting.kept_settings import needed_without_vote, ready_for_fit
from folkmoot.fitting.learning import FOLDS
from folkmoot.fitting.marking import Marker, are_ratings, are_records, rating_misses
from folkmoot.fitting.member_answers import ScoredExample
from folkmoot.fitting.ratings import learn_ratings
from folkmoot.fitting.records import learn_records, member_weights
from folkmoot.jobs.examples import Example, groups_of
from folkmoot.jobs.options import Options
from folkmoot.jobs.scales import TableRatings, offsets_summary
from folkmoot.runtime.choice_prompt import any_vote_at_once
from folkmoot.runtime.fields import by_fields, by_fitted_fields, record_doubt
from folkmoot.runtime.poll import Poll
from folkmoot.runtime.ratings import rating_fit, with_pooled_rating
from folkmoot.stats.intervals import format_estimate, grouped_mean
from folkmoot.stats.resampling import folds_of
from folkmoot.tally import by_final_answer
from folkmoot.tally.ratings import FEWEST_SHARED
from folkmoot.team.team import Team
from folkmoot.types.config import TeamConfig
from folkmoot.types.digests import members_digest
from folkmoot.types.fit import RatingFit, packed
from folkmoot.types.question import Question
from folkmoot.types.turn import Turn
from folkmoot.types.verdict import Verdict

LIGHTEST = 0.02  # of the heaviest member's weight; with less, a member is not worth a call


def are_combined(examples: Sequence[Example]) -> bool:
    return are_ratings(examples) or are_records(examples)


def check_combined_goal(goal: FitGoal, examples: Sequence[Example]) -> None:
    if any(example.question.schema for example in examples) and not are_records(examples):
        raise InputError('answers of the kind "json" can be fitted only if they are all objects')
    if any(example.question.scale != examples[0].question.scale for example in examples):
        raise InputError("ratings can be fitted only if all the questions have the same scale")
    if are_combined(examples) and (goal.target_accuracy is not None or goal.minimises_cost):
        raise InputError("a fit for ratings or records has no target accuracy or price; leave those out")


def combined(team: TeamConfig | None, question: Question, turns: Sequence[Turn]) -> Verdict:
    """What a run would make of these blind turns. With no team it is a plain vote, in which the first wins a tie."""
    weights = {} if team else {turn.member: 1 - at * 1e-6 for at, turn in enumerate(turns)}
    same = {turn.answer: turn.answer for turn in turns if turn.answer}
    poll = Poll((tuple(turns),), same, weights, schema=question.schema)
    count = by_final_answer(poll.ballots)
    verdict = Verdict(run_id="", status="abstained", explanation="", votes=poll.votes)
    if question.scale:
        return with_pooled_rating(verdict, question.scale, rating_fit(team, question)[0] if team else None, poll.asked)
    verdict = replace(verdict, answer=count.winner)
    if team and team.records:
        is_sure = not record_doubt(team, question, poll, is_disturbed=False)
        return by_fitted_fields(verdict, question, poll, count, team.records, is_sure=is_sure)
    return by_fields(verdict, question, poll, count)


def fitted_team(given: TeamConfig, scored: Sequence[ScoredExample], goal: FitGoal) -> Team:
    """The team with its fit, and without the members that add nothing, unless the goal is to ask everyone."""
    examples, team = [each.example for each in scored], ready_for_fit(given)
    names = [member.name for member in team.members]
    is_rating = are_ratings(examples)
    weights = learn_ratings(scored, names).weights if is_rating else member_weights(scored, names)
    kept = {name for name, weight in weights.items() if weight >= LIGHTEST * max(weights.values())}
    needed = needed_without_vote(team, kept, [example.question for example in examples])
    team = replace(team, members=[m for m in team.members if goal.ask_everyone or m.name in kept or m in needed])
    seated, basis, marks = [m.name for m in team.members], members_digest(team), packed(e.mark for e in examples)
    if is_rating:
        fit, at_once = learn_ratings(scored, seated), any_vote_at_once(team.members, (e.question for e in examples))
        team = replace(team, ratings=replace(fit, holds_for=basis, by_distribution=at_once, questions=marks))
    else:
        team = replace(team, records=replace(learn_records(scored, seated), holds_for=basis, questions=marks))
    return Team(**vars(team))


def with_wording(team: Team, options: Options, examples: Sequence[Example]) -> Team:
    """The team, whose newest fit remembers how the table's rows were made into questions, and what they were like."""
    templates, column = {example.question.template for example in examples}, options.question_column
    template = templates.pop() or None if len(templates) == 1 else options.template  # feedback has no options
    attached: Literal["files"] | None = "files" if all(each.question.has_files for each in examples) else None
    if team.ratings and are_ratings(examples):
        ratings = replace(team.ratings, template=template, question_column=column, attached=attached)
        return replace(team, ratings=ratings)
    assert team.records is not None
    records = replace(team.records, question_column=column, attached=attached, familiar=familiarity_of(examples))
    return replace(team, records=records)


def cross_validated(
    base: TeamConfig, scored: Sequence[ScoredExample], goal: FitGoal, seed: int
) -> Iterator[tuple[int, TeamConfig]]:
    """The place of each question, with a team that was fitted without it and its group."""
    for fitted_on, held_out in folds_of(groups_of([each.example for each in scored]), FOLDS, seed):
        team = fitted_team(base, [scored[at] for at in fitted_on], goal)
        yield from ((int(at), team) for at in held_out)


def combined_fitting(base: TeamConfig, scored: Sequence[ScoredExample], goal: FitGoal) -> Fitting:
    examples = [each.example for each in scored]
    if (distinct := len({example.mark for example in examples})) < FEWEST_LABELS:
        raise InputError(f"fitting needs at least {FEWEST_LABELS} different labelled questions, and has {distinct}")
    said = {member.name: [each.blind_turns[member.name].answer for each in scored] for member in base.members}
    if not any(map(any, said.values())):
        raise InputError("no member gave an answer of the right form; check the scale or the schema")
    team, marker, held_out = fitted_team(base, scored, goal), Marker(examples), dict[int, str | None]()
    for at, fold in cross_validated(base, scored, goal, base.seed):
        turns = [scored[at].blind_turns[member.name] for member in fold.members]
        held_out[at] = combined(fold, examples[at].question, turns).answer
    answers, kept = [held_out[at] for at in range(len(scored))], [member.name for member in team.members]

    def marks(given: Sequence[str | None]) -> list[dict[str, bool]]:
        return list(map(marker.marks, examples, given))

    def accuracy(given: Sequence[str | None]) -> float:
        return float(np.mean([right for row in marks(given) for right in row.values()]))

    best = max(said, key=lambda name: accuracy(said[name]))
    lines = [f"Fitted on {len(scored):,} questions. Kept {len(kept)} of {len(said)} members: {', '.join(kept)}."]
    if are_ratings(examples):
        lines += _of_ratings(team, examples, answers, said)
    else:
        lines += _of_records(team, groups_of(examples), marks(answers), best, marks(said[best]))
    return Fitting(
        team=team,
        accuracy=accuracy(answers),
        calls=float(np.mean([sum(each.blind_turns[name].usage.calls for name in kept) for each in scored])),
        best_member=best,
        best_accuracy=accuracy(said[best]),
        summary="\n".join(lines),
    )


def unlabelled_rating_fitting(given: TeamConfig, answered: Sequence[ScoredExample], options: Options) -> Fitting:
    """The offsets and weights that a batch would learn from these ratings."""
    if (fit := table_ratings(answered)) is None:
        raise InputError(f"no two members rated {FEWEST_SHARED} of the same questions; check the scale")
    base, examples = ready_for_fit(given), [each.example for each in answered]
    fit = replace(fit, descriptions=examples[0].question.descriptions, holds_for=members_digest(base))
    fit = replace(fit, by_distribution=any_vote_at_once(base.members, (e.question for e in examples)))
    summary = f"Fitted on {len(answered):,} questions with no right answers.\n{offsets_summary(fit)}"
    return Fitting(team=with_wording(Team(**{**vars(base), "ratings": fit}), options, examples), summary=summary)


def table_ratings(answered: Sequence[ScoredExample]) -> RatingFit | None:
    table = TableRatings()
    for each in answered:
        table.add(each.example.question, {name: turn.answer for name, turn in each.blind_turns.items()})
    return table.learned()


def _of_ratings(
    team: Team, examples: Sequence[Example], answers: Sequence[str | None], said: Mapping[str, Sequence[str | None]]
) -> Iterator[str]:
    assert team.ratings is not None
    offsets = ", ".join(f"{name} {offset:+.2f}" for name, offset in team.ratings.offsets.items())
    yield f"The scale is from {examples[0].question.scale}. Offsets, which are taken off each rating: {offsets}."
    ours, *theirs = (rating_misses(examples, each) for each in (answers, *said.values()))
    rated = ~np.isnan(ours)
    usual = {name: np.nanmean(own) for name, own in zip(said, theirs, strict=True) if (~np.isnan(own)).mean() > 0.5}
    error = format_estimate(grouped_mean(ours[rated], np.array(groups_of(examples))[rated]), ".2f")
    yield f"Cross-validated, the team's mean error is {error}." + "".join(
        f" That of its best member, {name}, is {usual[name]:.2f}." for name in sorted(usual, key=usual.__getitem__)[:1]
    )


def _of_records(
    team: Team, groups: Sequence[int], ours: Sequence[Mapping[str, bool]], best: str, its: Sequence[Mapping[str, bool]]
) -> Iterator[str]:
    def share(marks: Sequence[Mapping[str, bool]], field: str | None = None) -> str:
        cells = [(ok, at) for row, at in zip(marks, groups, strict=True) for p, ok in row.items() if field in (None, p)]
        right, within = np.array(cells, int).T
        return format_estimate(grouped_mean(right.astype(float), within), ".1%", most=1)

    yield f"Cross-validated, the team gets {share(ours)} of fields right. Its best member, {best}, gets {share(its)}."
    for field in filter(None, dict.fromkeys(path for row in ours for path in row)):
        yield f"  {field}: {share(ours, field)}"
    if team.records and (leader := team.records.leader) and team.members[1:]:
        yield (
            f"These labels do not show that a vote beats {leader}, so its values stand. "
            "The others fill in what it leaves out, and tell how sure each field is."
        )
