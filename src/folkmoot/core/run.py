"""A run: the one door through which a protocol reaches models and anything else outside."""

import asyncio
import hashlib
import random
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar, cast
from urllib.parse import quote

from pydantic import TypeAdapter

from folkmoot.answers import group, read_given
from folkmoot.core import maths
from folkmoot.core.events import AskedAgain, Replied, RoundEnded, RoundStarted, Watcher
from folkmoot.core.fields import by_fields
from folkmoot.core.fit import Fitted
from folkmoot.core.limits import LimitReached, Limits
from folkmoot.core.member import Member
from folkmoot.core.poll import Poll, Tally
from folkmoot.core.prompt import Prompt
from folkmoot.core.question import Question
from folkmoot.core.sampling import sampled
from folkmoot.core.speaker import Speaker
from folkmoot.core.turn import Attempt, Place, Round, Stage, Turn, together
from folkmoot.core.verdict import NO_CALLS, Failure, Status, Stop, Verdict
from folkmoot.models.chat import Usage
from folkmoot.store.history import Parts
from folkmoot.store.journal import Journal
from folkmoot.tally import by_shared_vote

T = TypeVar("T")
_codec: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
BUSY_WAIT = 0.02  # seconds between looks at a budget that other runs' calls are holding


@dataclass(frozen=True)
class Terms:
    """What a job lays down for all of its runs."""

    reuses: bool = False
    deadline: float | None = None  # on the event loop's clock
    queue: asyncio.Lock = field(default_factory=asyncio.Lock)  # for the budget, so that earlier runs go first


class Run:
    """Running a protocol again on the same journal replays what it holds, and does only the rest."""

    def __init__(
        self,
        journal: Journal,
        question: Question,
        speakers: Mapping[Member, Speaker],
        limits: Limits,
        *,
        seed: int,
        chair: str | None,
        fit: Fitted | None,
        terms: Terms,
        emit: Watcher,
        retries_failures: bool,
    ) -> None:
        self.id = journal.run_id
        self.members = tuple(speakers)
        self.limits = limits
        self.chair = chair
        self.emit = emit
        self.retries_failures = retries_failures
        self.question = question
        self.seed = seed
        self.fit = fit
        self.reuses = terms.reuses
        own_deadline = None if limits.timeout is None else asyncio.get_running_loop().time() + limits.timeout
        self.deadline = min(filter(None, [own_deadline, terms.deadline]), default=None)
        self.time_limit = (
            f"the time limit of {limits.timeout or 0:g} s" if self.deadline == own_deadline else "the time limit"
        )
        self.cost_limit = journal.cost_limit
        self._queue = terms.queue
        self.limit_reached: str | None = None
        self._journal = journal
        self._speakers = speakers
        self._seed = hashlib.sha256(f"{seed} {question.text}".encode()).hexdigest()
        self._comparing = asyncio.Lock()  # two members' samples may need the same step
        self._turns: list[Turn] = []
        self._gone: set[str] = set()
        self._warnings: set[str] = set()
        self._usage = Usage()

    async def step(self, path: str, effect: Callable[[], Awaitable[T]], returns: type[T], request: Parts = ()) -> T:
        """The journalled result at `path`; failing that, the effect's, journalled before it is returned."""
        codec = _codec(returns)
        value: T
        if (stored := self._journal.replay(path, request)) is not None:
            value = codec.validate_json(stored)
        else:
            value = await effect()
            cost, key = (value.usage.cost, value.reuse_key) if isinstance(value, Attempt) else (0.0, None)
            self._journal.record(path, returns.__name__.lower(), request, codec.dump_json(value).decode(), cost, key)
        if isinstance(value, Attempt):
            self._usage += value.usage
        return value

    def has_step(self, path: str) -> bool:
        return path in self._journal

    def recall(self, key: str, returns: type[T]) -> T | None:
        """The result that some run stored under this key for reuse."""
        stored = self._journal.recall(key)
        return None if stored is None else cast(T, _codec(returns).validate_json(stored))

    def count_reused(self, usage: Usage) -> None:
        """A reused reply costs a job nothing, but counts against its own run's limits. Raises `LimitReached`."""
        if limit := self._journal.charge_own(usage.cost or 0.0):
            raise LimitReached(f"the limit on {limit}")

    async def reserve(self, path: str, least: float, most: float, among: int) -> float:
        """Set aside a call and its money for the step at `path`. Raises `LimitReached`."""
        if self.out_of_time:
            raise LimitReached(self.time_limit)
        async with self._queue:
            while (granted := self._journal.reserve(path, least, most, among)) == "busy":
                await asyncio.sleep(BUSY_WAIT)
        if isinstance(granted, str):
            raise LimitReached(f"the limit on {granted}")
        return granted

    def release(self, path: str) -> None:
        self._journal.release(path)

    def reach(self, limit: str) -> None:
        """No further round begins. So nothing is ever built on a partial round, which a resume may complete."""
        self.limit_reached = self.limit_reached or limit

    @property
    def out_of_time(self) -> bool:
        # The event loop fires a timer up to one tick of its clock early.
        return self.deadline is not None and asyncio.get_running_loop().time() >= self.deadline - 0.02

    def seed_at(self, path: str) -> int:
        return int.from_bytes(hashlib.sha256(f"{self._seed} {path}".encode()).digest()[:4]) >> 1

    def shuffled(self, items: Sequence[T], path: str) -> list[T]:
        """The items in an order that depends only on the seed, the question and `path`."""
        return random.Random(self.seed_at(path)).sample(items, len(items))

    def warn(self, warning: str) -> None:
        self._warnings.add(warning)

    async def ask(self, member: Member, prompt: Prompt, place: Place, among: int = 1) -> Turn | None:
        """One member's turn, or `None` if a limit kept it from being asked."""
        try:
            reply = await self._speakers[member].speak(self, place, prompt, among)
        except LimitReached as limit:
            self.reach(str(limit))
            return None
        if reply.error is not None:
            if reply.lasting:
                self._gone.add(member.name)
            return Turn(member.name, place.round, error=reply.error, usage=reply.usage, seconds=reply.seconds)
        if reply.cut:
            self.warn(f"A reply by {member.name} was cut off by the cap on output tokens.")
        answer = (
            read_given(reply.text, self.question.form) if member.is_recorded else prompt.read(reply.text, reply.cut)
        )
        turn = Turn(member.name, place.round, reply.text, answer, usage=reply.usage, seconds=reply.seconds)
        if turn.answer is None and prompt.reask and not member.is_recorded and not reply.starved:
            self.emit(AskedAgain(member.name, "the reply was not in the form asked for."))
            again = replace(prompt.followed_by(reply.text, prompt.reask), reask=None)
            if second := await self.ask(member, again, replace(place, path=f"{place.path}/again")):
                return replace(second, usage=turn.usage + second.usage, seconds=turn.seconds + second.seconds)
        return turn

    async def ask_all(self, stage: Stage, counted: Question | None = None) -> Round:
        """A round: all its members at once. Their turns come back in the team's order.

        Members draw their samples only in a blind round whose answers to a question are `counted`.
        """
        present = [m for m in self.members if m.name not in self._gone and (stage.blind or not m.is_recorded)]
        prompts = {} if self.limit_reached else {m: prompt for m in present if (prompt := stage.prompt(m))}
        if not prompts:
            return ()
        number = 1 if stage.blind else 1 + max((turn.round for turn in self._turns), default=0)
        self.emit(RoundStarted(number, stage.title, tuple(member.name for member in prompts)))

        async def take_turn(member: Member, among: int) -> Turn | None:
            place = Place(f"round-{number}/{quote(member.name, safe='')}", member.name, number, stage.title)
            if counted and stage.blind and member.samples > 1:
                turn = await sampled(self, member, counted, prompts[member], place, among)
            else:
                turn = await self.ask(member, prompts[member], place, among)
            if turn:
                self.emit(Replied(turn))
            return turn

        turns = tuple(filter(None, await together([take_turn(m, len(prompts) - i) for i, m in enumerate(prompts)])))
        self._turns += turns
        self.emit(RoundEnded(number))
        return turns

    async def poll(self, question: Question, stage: Stage, after: Poll | None = None) -> Poll:
        """A round whose answers are votes, added to those of `after`."""
        earlier, turns = after.rounds if after else (), await self.ask_all(stage, question)
        rounds = (earlier[0] + turns,) if stage.blind and earlier else (*earlier, turns)
        same = await self.equals(question, (turn.answer for turns in rounds for turn in turns))
        return Poll(rounds, same, after.weights if after else {})

    async def equals(self, question: Question, answers: Iterable[str | None]) -> dict[str, str]:
        """Each answer, and the wording that stands for all that are equal to it."""
        same = group([answer for answer in answers if answer is not None], question.form)
        distinct = sorted(set(same.values()))
        live = not all(member.is_recorded for member in self.members)
        if question.form.kind == "math" and live and maths.worth_comparing(distinct):
            # Named by its input, since a round that a limit cut short may hold more answers after a resume.
            path = f"maths/{hashlib.sha256(repr(distinct).encode()).hexdigest()[:16]}"
            async with self._comparing:
                equal = await self.step(path, lambda: maths.merge_equal(distinct), dict[str, str])
            same = {answer: equal.get(first, first) for answer, first in same.items()}
        return same

    def may_go_on(self, poll: Poll) -> bool:
        """Whether the limits allow another round."""
        return len(poll.rounds) < self.limits.rounds and not self.limit_reached

    def decide(self, question: Question, poll: Poll, tally: Tally = by_shared_vote) -> Verdict:
        count = tally(poll.ballots)
        status: Status = "decided" if count.winner else "split" if count.scores else "abstained"
        stop: Stop | None = None if not count.scores else "agreement" if poll.unanimous else "rounds"
        verdict = Verdict(
            run_id=self.id,
            status=status if poll.ballots else "failed",
            stopped_by=stop,
            kind=question.form.kind,
            answer=count.winner,
            agreement=None if count.winner is None else poll.agreement(count.winner),
            explanation=poll.explanation(count),
            dissent=poll.dissent(count.winner),
            votes=poll.votes,
        )
        return self.sealed(by_fields(verdict, poll, count, question.schema) if question.schema else verdict)

    def sealed(self, verdict: Verdict) -> Verdict:
        """The verdict, with the run's own account of failures, limits and usage."""
        warnings = sorted(self._warnings)
        if self.limit_reached:
            warnings.insert(0, f"The run reached {self.limit_reached}; this is its best verdict so far.")
        counted = self._usage.input_tokens != 0
        return replace(
            verdict,
            stopped_by="limit" if self.limit_reached else verdict.stopped_by,
            failures=tuple(dict.fromkeys(Failure(turn.member, turn.error) for turn in self._turns if turn.error)),
            warnings=tuple(warnings),
            usage=self._usage if counted else replace(NO_CALLS, calls=self._usage.calls),
        )
