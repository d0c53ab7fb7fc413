"""From members' scored answers to a fitted team and a summary of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean

from folkmoot.display import Displayable
from folkmoot.errors import InputError, by_front
from folkmoot.fitting.ballots import RIGHT, near_copies
from folkmoot.fitting.cost_frontier import (
    PricedTeam,
    best_within,
    cheapest_matching,
    cost_frontier,
    priced_teams,
    unbeaten_team,
)
from folkmoot.fitting.habit_learning import best_learner, habits_summary
from folkmoot.fitting.kept_settings import needed_without_vote, ready_for_fit
from folkmoot.fitting.label_cautions import label_cautions
from folkmoot.fitting.learning import Costs, CrossValidatedScore
from folkmoot.fitting.member_answers import MemberTurns, ScoredExample, ballots_of
from folkmoot.jobs.estimate import USUAL_REPLY, dollars, prompt_tokens
from folkmoot.jobs.job import JobResult
from folkmoot.models.chat import Usage
from folkmoot.models.spec import price_of
from folkmoot.stats.intervals import LEVEL, compare, wilson
from folkmoot.tally.pairs import PositionBias
from folkmoot.team.fit_checks import basis_of
from folkmoot.team.team import Team
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.digests import digest
from folkmoot.types.fit import Fit, packed
from folkmoot.types.question import Question

FEWEST_LABELS = 10
MOST_FAILURES = 0.2  # of questions; a member that gives no usable reply to more is left out
MOST_LISTED = 6


@dataclass(frozen=True, kw_only=True)
class FitGoal:
    """What a fit is to achieve. `fit` describes each field."""

    target_accuracy: float | None = None
    ask_everyone: bool = False
    cheapest: bool = False
    cost_per_question: float | None = None
    examples: bool = True

    def __post_init__(self) -> None:
        if self.target_accuracy is not None and not 0 < self.target_accuracy < 1:
            raise InputError(f"the target accuracy is between 0 and 1, such as 0.95, not {self.target_accuracy:g}")
        if self.cost_per_question is not None and not self.cost_per_question >= 0:
            raise InputError("the cost per question must be zero or more")
        if sum([self.ask_everyone, self.cheapest, self.cost_per_question is not None]) > 1:
            raise InputError("choose one of: asking everyone, the cheapest team, or a cost per question")

    @property
    def key(self) -> tuple[object, ...]:
        """Its part in the key of a job's files. Fitting again without the examples replaces the same file."""
        return self.target_accuracy, self.ask_everyone, self.cheapest, self.cost_per_question

    @property
    def minimises_cost(self) -> bool:
        return self.cheapest or self.cost_per_question is not None


@dataclass(kw_only=True)
class Fitting(JobResult, Displayable):
    """The result of `fit`. Its figures are cross-validated, and are `None` for forecasts or with no labels.

    Attributes:
        team: The fitted team, ready to `ask` or `save`.
        accuracy: The share of questions that it got right.
        calls: Its mean calls for a question.
        cost: Its mean cost for a question in US dollars, if every price is known.
        answered: The share of questions that it answers under a target accuracy.
        best_member: The name of the most accurate member.
        best_accuracy: That member's accuracy alone.
        position_bias: For pairs, how each member's answers change with the order.
        summary: The same in words, as the command prints it.
        spent: The calls, tokens and cost of the whole job.
        warnings: What was left out or may not hold.

    Example:
        >>> fitted = folkmoot.fit("labelled.csv", team)
        >>> fitted.accuracy - fitted.best_accuracy
    """

    team: Team = field(repr=False)
    accuracy: float | None = None
    calls: float | None = None
    cost: float | None = None
    answered: float | None = None
    best_member: str | None = None
    best_accuracy: float | None = None
    position_bias: dict[str, PositionBias] = field(repr=False, default_factory=dict)
    summary: str = field(repr=False)


class Fitter:
    """Chooses and weighs members from their scored answers."""

    def __init__(
        self, base: TeamConfig, scored: Sequence[ScoredExample], goal: FitGoal, unlabelled: Sequence[MemberTurns] = ()
    ) -> None:
        """`unlabelled` holds every member's answer to further questions, whose right answers are not known."""
        self._base, self._scored, self._goal = base, scored, goal
        self._ballots = ballots_of(scored, [member.name for member in base.members], unlabelled)
        if (distinct := len(set(self._ballots.groups.tolist()))) < FEWEST_LABELS:
            raise InputError(f"fitting needs at least {FEWEST_LABELS} different labelled questions, and has {distinct}")
        if not self._ballots.accuracy.any():
            raise InputError("no member got any question right; check the answers' column, and the kind")
        calls = {name: fmean(each.blind_turns[name].usage.calls for each in scored) for name in self._ballots.members}
        money = {member.name: self._money(member) for member in base.members}
        known = {name: cost for name, cost in money.items() if cost is not None}
        self._costs = Costs(calls, known if len(known) == len(money) else None)
        learner = best_learner(self._ballots, self._costs)
        lead = learner.usual_lead(for_target=goal.target_accuracy is not None)
        self._usual = PricedTeam(learner, lead, learner.score_at(lead))
        self._chosen = self._choose()
        self._learned = self._chosen.learner.learned(self._chosen.lead, goal.target_accuracy)

    def _money(self, member: Member) -> float | None:
        """Its mean cost for a question. Where tokens were not counted, it is estimated from the question's length."""
        if (price := price_of(member.spec, member.spec.provider)) is None:
            return None

        def cost(usage: Usage, question: Question) -> float:
            if usage.input_tokens is None or usage.output_tokens is None:
                return usage.calls * price.most(prompt_tokens(question), USUAL_REPLY)
            if usage.cost is None or member.input_price is not None:
                return price.of(usage.input_tokens, usage.output_tokens, 0, 0)
            return usage.cost

        return fmean(cost(each.blind_turns[member.name].usage, each.example.question) for each in self._scored[:1000])

    @cached_property
    def _tried(self) -> list[PricedTeam]:
        return priced_teams(self._ballots, self._costs, self._usual)

    @cached_property
    def _frontier(self) -> list[PricedTeam]:
        return cost_frontier(self._tried)

    @property
    def _weighs_prices(self) -> bool:
        """Under a target, a cheaper team of the same accuracy would answer fewer questions, so it is no bargain."""
        is_wanted = self._goal.minimises_cost or self._goal.target_accuracy is None
        return is_wanted and any((self._costs.money or {}).values())

    def _choose(self) -> PricedTeam:
        if self._goal.minimises_cost:
            return self._by_price()
        is_free_to_choose = self._weighs_prices and not self._goal.ask_everyone
        return unbeaten_team(self._tried, self._usual) if is_free_to_choose else self._usual

    def _by_price(self) -> PricedTeam:
        if self._goal.cost_per_question is None:
            return cheapest_matching(self._frontier, float(self._ballots.accuracy.max()))
        if priced := best_within(self._frontier, self._goal.cost_per_question):
            return priced
        raise InputError(f"no team is that cheap: the cheapest costs {dollars(self._frontier[0].cost)} a question")

    @cached_property
    def _voters(self) -> list[str]:
        """The members that have a weight, in the order in which they are asked."""
        tables = (self._learned.weights, *self._learned.topics.values())
        return list(dict.fromkeys(name for table in tables for name in table))

    @cached_property
    def team(self) -> Team:
        """The given team, with the members worth keeping and their fit."""
        base, learned = ready_for_fit(self._base), self._learned
        questions = [each.example.question for each in self._scored]
        members = [member for name in self._voters for member in base.members if member.name == name]
        members += needed_without_vote(base, self._voters, questions)
        marks = packed(each.example.mark for each in self._scored)
        are_written = all(each.is_written for each in self._scored)
        basis = replace(basis_of(base, members, questions, are_written=are_written), questions=marks)
        shown = questions[0] if basis.labels and basis.kinds == ("choice",) else None
        fit = Fit(
            ask_everyone=self._goal.ask_everyone,
            stop_at_lead=self._chosen.lead,
            none_of_these=learned.none_of_these,
            target_accuracy=self._goal.target_accuracy,
            choices=shown.choices if shown else (),
            descriptions=shown.descriptions if shown else (),
            weights=learned.weights,
            topics=learned.topics,
            habits=learned.habits,
            trust=learned.trust,
            holds_for=basis,
        )
        fit = replace(fit, holds_for=replace(basis, tally=digest("tally", fit.tally)))
        return Team(**{**vars(base), "members": members, "fit": fit})

    def fitting(self) -> Fitting:
        estimate, best = self._learned.estimates[self._goal.ask_everyone], int(self._ballots.accuracy.argmax())
        return Fitting(
            team=self.team,
            accuracy=estimate.accuracy,
            calls=estimate.calls,
            cost=estimate.cost,
            answered=estimate.answered,
            best_member=self._ballots.members[best],
            best_accuracy=float(self._ballots.accuracy[best]),
            summary="\n".join(self._summary(estimate, best)),
        )

    def _summary(self, estimate: CrossValidatedScore, best: int) -> Iterator[str]:
        ballots, kept = self._ballots, self._voters
        count, name, accuracy = len(ballots), ballots.members[best], ballots.accuracy[best]
        yield f"Fitted on {count:,} questions. Kept {len(kept)} of {len(ballots.members)} members: {', '.join(kept)}."
        if others := [member.name for member in self.team.members if member.name not in kept]:
            yield f"Seated without a vote, to chair, for a role or for private facts: {', '.join(others)}."
        if self.team.fit and (pair := self.team.fit.holds_for.pair):
            yield f'It compares the columns "{pair[0]}" and "{pair[1]}" of a table, unless it is given another pair.'
        elif self.team.fit and (choices := self.team.fit.choices):
            yield f"It shows these questions' {len(choices)} choices with any question that has no choices or kind."
        if repeats := [
            f"{copy} (of {original})" for copy, original in near_copies(ballots).items() if copy not in kept
        ]:
            yield f"Left out as near-copies: {', '.join(repeats)}."
        if self._learned.topics:
            yield f"Weights differ by topic, for {len(self._learned.topics)} topics."
        if self._learned.habits:
            yield from habits_summary(self._learned.habits, self._learned.unlabelled)
        low, high = wilson(estimate.accuracy, count)
        cost = "" if not estimate.cost else f" and {dollars(estimate.cost)}"
        yield (
            f"Cross-validated, the team is right {estimate.accuracy:.1%} of the time (95% interval {low:.1%} to "
            f"{high:.1%}), at {estimate.calls:.1f} calls{cost} a question. "
            f"Its best member, {name}, is right {accuracy:.1%} of the time."
        )
        if self._chosen is not self._usual:
            yield "It was picked among many teams for its cost and its score, so that score is a little flattered."
        gain = compare(estimate.right, ballots.answers[:, best] == RIGHT)
        if len(kept) == 1:
            yield f"No other member adds enough here: use {kept[0]} alone."
        elif gain.p >= LEVEL and gain.interval[0] > 0:  # the interval is approximate, and the test is exact
            yield f"The team and {name} differ on too few of these labels to show which is better."
        elif gain.p >= LEVEL or gain.difference <= 0:
            yield f"These labels do not show that the team beats {name}: {gain}."
        if ballots.labelling:
            yield from label_cautions(ballots.labelling, estimate.right)
        yield from self._target_summary(estimate)
        if self._weighs_prices:
            yield from self._cost_summary(float(accuracy))

    def _target_summary(self, estimate: CrossValidatedScore) -> Iterator[str]:
        target, promised, count = self._goal.target_accuracy, estimate.promise, len(self._ballots)
        if target is None or promised is None:
            return
        if estimate.answered_accuracy is not None:
            rest = " and abstain on the rest" if estimate.answered < 1 else ""
            yield (
                f"For an accuracy of {target * 100:g}% it will answer about {estimate.answered:.0%} of questions"
                f"{rest}. Here, {estimate.answered_accuracy:.1%} of those answers were right."
            )
        else:
            yield (
                f"The labels are too few, or the members too weak, to promise an accuracy of {target * 100:g}% on any "
                "question, so as written the team abstains on everything. A target of "
                f"{int(1000 * promised.highest) / 10:g}% would answer about {promised.share_at_highest:.0%} of them."
            )
        if promised.more:
            labels, share = promised.more
            yield (
                f"About {labels - count:,} more labels ({labels:,} in all) would raise the share that is "
                f"answered at {target * 100:g}% to roughly {share:.0%}."
            )
        elif estimate.answered < 1:
            yield "More labels are not likely to answer many more at this target: lower it, or add better members."

    def _cost_summary(self, best_accuracy: float) -> Iterator[str]:
        frontier = self._frontier
        matching = cheapest_matching(frontier, best_accuracy)
        spread = frontier[:: -max(1, -(-len(frontier) // MOST_LISTED))]
        title = by_front(command="Teams for --cost-per-question", page="Teams by their cost")
        flag = by_front(command=" (--cheapest)", page="")
        yield f"{title} (each picked as the best at its cost, so a little flattered):"
        for priced in (priced for priced in frontier if priced is matching or any(priced is each for each in spread)):
            remark = f"; the cheapest that matches the best member{flag}" if priced is matching else ""
            yield f"  {priced.estimate.accuracy:.1%} right for {dollars(priced.cost)} a question{remark}"
