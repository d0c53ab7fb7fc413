"""A run as a protocol sees it."""

import random
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar
from urllib.parse import quote

from folkmoot.background import together
from folkmoot.runtime.context import RunContext
from folkmoot.runtime.fields import by_fields, by_fitted_fields, record_doubt
from folkmoot.runtime.limits import Limit
from folkmoot.runtime.pairs import paired_turn
from folkmoot.runtime.poll import Poll, Tally, conformity_warning, poll_of
from folkmoot.runtime.pooling import by_pool
from folkmoot.runtime.ratings import by_rating, rating_fit
from folkmoot.runtime.references import references_in
from folkmoot.runtime.sampling import sampled_turn
from folkmoot.runtime.turns import take_turn
from folkmoot.tally import by_shared_vote
from folkmoot.types.config import LONGEST_NAME, Member, Role
from folkmoot.types.events import Replied, RoundEnded, RoundStarted
from folkmoot.types.fit import UNFAMILIAR
from folkmoot.types.prompt import Prompt
from folkmoot.types.question import Question
from folkmoot.types.turn import Round, RoundPlan, Turn, TurnPlace
from folkmoot.types.verdict import NO_CALLS, Failure, Status, Stop, Verdict, WarningCode

T = TypeVar("T")


class Run:
    """What a protocol acts through. Retries, limits, the journal and the live view are all behind it.

    To resume a run, its protocol is run again from the start, and finished calls are replayed. So a protocol must
    take the same course each time: use `shuffled` for chance, and `step` for anything else from outside.

    Attributes:
        id: The run's id.
        question: What the team was asked.
        team: The team's settings.
        members: Its members, in order.
        limits: Its limits. Only `rounds` is the protocol's to keep to.
        fit: The team's fit as it applies to this question, if the protocol declares `uses_fit`.
        turns: Every turn so far, in order.

    Example:
        >>> async def twice(run: Run, question: Question) -> Verdict:
        ...     poll = await run.poll(question, blind(question))
        ...     poll = await run.poll(question, critique(run, question, poll), after=poll)
        ...     return run.decide(question, poll)
    """

    def __init__(self, context: RunContext) -> None:
        self.context = context  # the machinery, which is not public
        self.id, self.question, self.team, self.members = context.id, context.question, context.team, context.members
        self.limits, self.fit, self.turns = context.team.limits, context.fit, context.turns

    @property
    def limit_reached(self) -> Limit | None:
        """Which limit has ended the asking: "calls", "cost", "time", or "stop" for a person's stop."""
        return self.context.budget.reached

    async def poll(self, question: Question, plan: RoundPlan, after: Poll | None = None) -> Poll:
        """Hold a round whose answers are votes.

        Args:
            question: What the votes answer.
            plan: Who is asked what, such as `blind(question)`.
            after: The poll so far, to which this round is added.
        """
        earlier, turns = after.rounds if after else (), await self._round(plan, question)
        rounds = (earlier[0] + turns,) if plan.blind and earlier else (*earlier, turns)
        poll = await poll_of(self.context, question, rounds)
        if not self.fit and (weights := self.team.shipped_weights):
            poll = replace(poll, weights=weights)
        if plan.blind and self.limit_reached:
            called = sum(bool(plan.prompt(member)) for member in plan.members or self.members)
            poll = replace(poll, unheard=called - len(turns))
        elif after and after.unheard:
            poll = replace(poll, unheard=after.unheard)
        is_carried = after and (after.weights or after.challenge)
        return replace(poll, weights=after.weights, challenge=after.challenge) if after and is_carried else poll

    async def ask_all(self, plan: RoundPlan) -> Round:
        """Hold a round that is not counted, with all its members at once.

        Returns:
            Their turns, in the team's order. There are none once a limit has been reached.
        """
        return await self._round(plan, None)

    async def ask_one(self, candidates: Sequence[Member], title: str, prompt: Prompt) -> Turn | None:
        """Hold a round with one member: the first of the candidates that does not fail.

        Args:
            candidates: In order of preference, such as `run.in_role("judge")`.
            title: What watchers are told of the round.
            prompt: What the member is asked.
        """
        number = self.context.next_round  # they share it, so that a resume may retry any of them
        for member in candidates:
            for turn in await self.ask_all(RoundPlan(title, lambda _: prompt, members=(member,), number=number)):
                if turn.error is None:
                    return turn
        return None

    async def _round(self, plan: RoundPlan, counted: Question | None) -> Round:
        """Members draw their samples only in a blind round whose answers to a question are `counted`."""
        context = self.context
        seated = (member for member in plan.members or self.members if not context.has_dismissed(member))
        present = [member for member in seated if plan.blind or not member.only_votes]
        present = [member for member in present if counted or not member.is_examples]
        if (plan.blind or counted) and self.question.images:
            present = self._seeing(present)
        prompts = {} if self.limit_reached else {m: prompt for m in present if (prompt := plan.prompt(m))}
        if not prompts:
            return ()
        number = plan.number if plan.number is not None else 1 if plan.blind else context.next_round
        names = tuple(member.name for member in prompts)
        context.emit(RoundStarted(number, plan.title, names, any(member.needs_a_person for member in prompts)))

        async def turn_of(member: Member, prompt: Prompt, among: int) -> Turn | None:
            place = TurnPlace(f"round-{number}/{quote(member.name, safe='')}", member.name, number, plan.title)

            async def take(question: Question | None, prompt: Prompt, place: TurnPlace, among: int) -> Turn | None:
                if question and plan.blind and member.samples > 1:
                    return await sampled_turn(context, member, question, prompt, place, among)
                return await take_turn(context, member, prompt, place, among)

            if counted and counted.is_pair:
                turn = await paired_turn(member, counted, prompt, place, among, take)
            else:
                turn = await take(counted, prompt, place, among)
            if turn:
                context.emit(Replied(turn))
            return turn

        asked = [turn_of(member, prompt, len(prompts) - at) for at, (member, prompt) in enumerate(prompts.items())]
        turns = tuple(filter(None, await together(asked)))
        self.turns += turns
        context.emit(RoundEnded(number))
        return turns

    def _seeing(self, members: Sequence[Member]) -> list[Member]:
        for member in (member for member in members if not member.sees):
            self.warn(f"{member.name} cannot see images, and so had no vote.", "vision")
        return [member for member in members if member.sees]

    def may_go_on(self, poll: Poll) -> bool:
        """Whether the limits allow another round after those of the poll."""
        return len(poll.rounds) < self.limits.rounds and not self.limit_reached

    def in_role(self, role: Role, busy: Sequence[Member] = (), *, presides: bool = False) -> list[Member]:
        """The members, with the best one for a role first.

        Args:
            role: Those who were given it in the team come first.
            busy: Those who have another part. They come last, and take the role under another name.
            presides: The team's chair is preferred to others who have no role.
        """

        def unfitness(member: Member) -> tuple[bool, ...]:
            presiding = presides and member.name == self.team.chair
            return member.role != role, not presiding, member.needs_a_person, member in busy, member.role is not None

        def renamed(member: Member) -> Member:
            alias = self.context.add_alias(
                member, replace(member, name=f"{member.name[: LONGEST_NAME - 20]} as {role}")
            )
            if self.context.hooks:
                self.context.hooks.on_alias(member, alias)
            return alias

        return [renamed(member) if member in busy else member for member in sorted(self.members, key=unfitness)]

    def shuffled(self, items: Sequence[T], path: str) -> list[T]:
        """The items in an order that depends only on the team's seed, the question and `path`, which is any name."""
        return random.Random(self.context.seed_at(path)).sample(items, len(items))

    async def step(self, path: str, effect: Callable[[], Awaitable[T]], returns: type[T]) -> T:
        """Do something outside the run, such as a lookup, once. A resumed run is given the stored result.

        Args:
            path: A name for the step, which no other step in the run has.
            effect: An async function with no arguments.
            returns: The type of its result, which pydantic must be able to write as JSON.
        """
        return await self.context.steps.step(path, effect, returns)

    def warn(self, message: str, code: WarningCode = "other") -> None:
        """Add a warning to the verdict."""
        self.context.warnings[message] = code

    def decide(self, question: Question, poll: Poll, tally: Tally = by_shared_vote) -> Verdict:
        """The verdict that the poll comes to.

        Args:
            question: What the votes answer.
            poll: The rounds of votes.
            tally: `by_shared_vote` counts blind and last answers alike, and `by_final_answer` only the last.
        """
        count, is_pooled = tally(poll.ballots), question.answer_kind in ("probability", "score")
        status: Status = "decided" if count.winner else "split" if count.scores else "abstained"
        stop: Stop | None = None if not count.scores else "agreement" if poll.unanimous else "rounds"
        if not is_pooled and (warning := conformity_warning(poll, tally)):
            self.warn(warning, "conformity")
        verdict = Verdict(
            run_id=self.id,
            status=status if poll.ballots else "failed",
            stopped_by=stop,
            kind=question.answer_kind,
            answer=count.winner,
            agreement=None if count.winner is None else poll.agreement(count.winner),
            explanation=poll.explanation(count),
            dissent=poll.dissent(count.winner),
            votes=poll.votes,
        )
        if question.scale:
            ratings, doubt = rating_fit(self.team, question)
            if doubt:
                self.warn(doubt, "fit")
            return self.finish(by_rating(verdict, question.scale, poll, ratings))
        if question.schema and self.team.records:
            is_disturbed = bool(self.limit_reached or self.context.heard)
            is_unfamiliar = self.context.is_unfamiliar
            doubt = UNFAMILIAR if is_unfamiliar else record_doubt(self.team, question, poll, is_disturbed=is_disturbed)
            if doubt:
                self.warn(f"The fit gives no confidence: {doubt}.", "unfamiliar" if is_unfamiliar else "fit")
            return self.finish(by_fitted_fields(verdict, question, poll, count, self.team.records, is_sure=not doubt))
        if is_pooled:
            return self.finish(by_pool(verdict, poll, self.team.pool, self.question.prior))
        return self.finish(by_fields(verdict, question, poll, count) if question.schema else verdict)

    def undecided(self, question: Question, explanation: str) -> Verdict:
        """The verdict of a run that came to no answer: "abstained", or "failed" if no member replied."""
        replied = any(turn.error is None for turn in self.turns)
        status: Status = "abstained" if replied else "failed"
        explanation = explanation if replied else "No member replied."
        return self.finish(Verdict(run_id=self.id, status=status, kind=question.form.kind, explanation=explanation))

    def finish(self, verdict: Verdict) -> Verdict:
        """A verdict that the protocol made itself, with the run's failures, warnings and usage filled in."""
        context, limit = self.context, self.limit_reached
        warnings = sorted(context.warnings.items())
        if limit and not context.outer:
            why = "A person stopped the run" if limit == "stop" else f"The run reached {context.budget.describe(limit)}"
            warnings.insert(0, (f"{why}; this is its best verdict so far.", "stopped" if limit == "stop" else "limit"))
        failures = [Failure(turn.member, turn.error, turn.fault) for turn in self.turns if turn.error]
        failures += sorted(context.failures, key=lambda failure: (failure.member, failure.error))
        usage = context.steps.total_usage
        return replace(
            verdict,
            stopped_by="person" if limit == "stop" else "limit" if limit else verdict.stopped_by,
            sources=verdict.sources or references_in(self.turns),
            failures=tuple(dict.fromkeys(failures)),
            warnings=tuple(message for message, _ in warnings),
            warning_codes=tuple(code for _, code in warnings),
            usage=usage if usage.input_tokens != 0 else replace(NO_CALLS, calls=usage.calls),
        )
