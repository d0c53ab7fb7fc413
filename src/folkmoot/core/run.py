"""A run: the one door through which a protocol reaches models and anything else outside."""

import asyncio
import hashlib
import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import TypeAdapter

from folkmoot.answers import group
from folkmoot.core import maths
from folkmoot.core.events import AskedAgain, Replied, RoundEnded, RoundStarted, Watcher
from folkmoot.core.limits import LimitReached, Limits
from folkmoot.core.member import Member
from folkmoot.core.poll import Poll, Tally
from folkmoot.core.prompt import Prompt
from folkmoot.core.question import Question
from folkmoot.core.speaker import Speaker
from folkmoot.core.turn import Place, Round, Stage, Turn
from folkmoot.core.verdict import NO_CALLS, Failure, Status, Stop, Verdict
from folkmoot.models.chat import Usage
from folkmoot.store.history import Parts
from folkmoot.store.journal import Journal
from folkmoot.tally import by_shared_vote

T = TypeVar("T")
_codec: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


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
        emit: Watcher,
        retries_failures: bool,
    ) -> None:
        self.id = journal.run_id
        self.members = tuple(speakers)
        self.limits = limits
        self.chair = chair
        self.emit = emit
        self.retries_failures = retries_failures
        self.deadline = None if limits.timeout is None else asyncio.get_running_loop().time() + limits.timeout
        self.time_limit = f"the time limit of {limits.timeout or 0:g} s"
        self.cost_limit = limits.max_cost
        self.limit_reached: str | None = None
        self._journal = journal
        self._speakers = speakers
        self._seed = hashlib.sha256(f"{seed} {question.text}".encode()).hexdigest()
        self._rounds: list[Round] = []
        self._gone: set[str] = set()
        self._warnings: set[str] = set()
        self._usage = Usage()

    async def step(
        self,
        path: str,
        effect: Callable[[], Awaitable[T]],
        returns: type[T],
        request: Parts = (),
        usage_of: Callable[[T], Usage] = lambda _: Usage(),
    ) -> T:
        """The journalled result at `path`; failing that, the effect's, journalled before it is returned."""
        codec = _codec(returns)
        value: T
        if (stored := self._journal.replay(path, request)) is not None:
            value = codec.validate_json(stored)
        else:
            value = await effect()
            result = codec.dump_json(value).decode()
            self._journal.record(path, returns.__name__.lower(), request, result, usage_of(value).cost)
        self._usage += usage_of(value)
        return value

    def has_step(self, path: str) -> bool:
        return path in self._journal

    def reserve(self, path: str, least: float, most: float, among: int) -> float:
        """Set aside a call and its money for the step at `path`. Raises `LimitReached`."""
        if self.out_of_time:
            raise LimitReached(self.time_limit)
        granted = self._journal.reserve(path, least, most, among)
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
            return Turn(member.name, place.round, error=reply.error)
        if reply.cut:
            self.warn(f"A reply by {member.name} was cut off by the cap on output tokens.")
        turn = Turn(member.name, place.round, reply.text, prompt.read(reply.text, reply.cut))
        if turn.answer is None and prompt.reask:
            self.emit(AskedAgain(member.name, "the reply was not in the form asked for."))
            again = replace(prompt.followed_by(reply.text, prompt.reask), reask=None)
            return await self.ask(member, again, replace(place, path=f"{place.path}/again")) or turn
        return turn

    async def ask_all(self, stage: Stage) -> Round:
        """A round: all its members at once. Their turns come back in the team's order."""
        present = [] if self.limit_reached else [m for m in self.members if m.name not in self._gone]
        prompts = {member: prompt for member in present if (prompt := stage.prompt(member))}
        if not prompts:
            return ()
        number = len(self._rounds) + 1
        self.emit(RoundStarted(number, stage.title, tuple(member.name for member in prompts)))

        async def take_turn(member: Member, among: int) -> Turn | None:
            place = Place(f"round-{number}/{quote(member.name, safe='')}", member.name, number, stage.title)
            if turn := await self.ask(member, prompts[member], place, among):
                self.emit(Replied(turn))
            return turn

        try:
            async with asyncio.TaskGroup() as tasks:
                taken = [tasks.create_task(take_turn(m, len(prompts) - i)) for i, m in enumerate(prompts)]
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        self._rounds.append(tuple(turn for task in taken if (turn := task.result())))
        self.emit(RoundEnded(number))
        return self._rounds[-1]

    async def poll(self, question: Question, stage: Stage, after: Poll | None = None) -> Poll:
        """A round whose answers are votes, added to those of `after`."""
        rounds = (*(after.rounds if after else ()), await self.ask_all(stage))
        same = group([turn.answer for turns in rounds for turn in turns if turn.answer is not None], question.form)
        distinct = sorted(set(same.values()))
        if question.form.kind == "math" and maths.worth_comparing(distinct):
            # Named by its input, since a round that a limit cut short may hold more answers after a resume.
            path = f"maths/{hashlib.sha256(repr(distinct).encode()).hexdigest()[:16]}"
            equal = await self.step(path, lambda: maths.merge_equal(distinct), dict[str, str])
            same = {answer: equal.get(first, first) for answer, first in same.items()}
        return Poll(rounds, same)

    def may_go_on(self, poll: Poll) -> bool:
        """Whether the limits allow another round."""
        return len(poll.rounds) < self.limits.rounds and not self.limit_reached

    def decide(self, question: Question, poll: Poll, tally: Tally = by_shared_vote) -> Verdict:
        count = tally(poll.ballots)
        status: Status = "decided" if count.winner else "split" if count.scores else "abstained"
        stop: Stop | None = None if not count.scores else "agreement" if poll.unanimous else "rounds"
        return self.sealed(
            Verdict(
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
        )

    def sealed(self, verdict: Verdict) -> Verdict:
        """The verdict, with the run's own account of failures, limits and usage."""
        turns = (turn for turns in self._rounds for turn in turns)
        warnings = sorted(self._warnings)
        if self.limit_reached:
            warnings.insert(0, f"The run reached {self.limit_reached}; this is its best verdict so far.")
        counted = self._usage.input_tokens != 0
        return replace(
            verdict,
            stopped_by="limit" if self.limit_reached else verdict.stopped_by,
            failures=tuple(dict.fromkeys(Failure(turn.member, turn.error) for turn in turns if turn.error)),
            warnings=tuple(warnings),
            usage=self._usage if counted else replace(NO_CALLS, calls=self._usage.calls),
        )
