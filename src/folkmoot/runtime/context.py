"""The state of a run, which the machinery behind `Run` shares, and the two ways to extend it: speakers and hooks."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from folkmoot.runtime.limits import Budget, JobSettings, Remark, RunControl
from folkmoot.runtime.steps import Steps
from folkmoot.store.history import Parts
from folkmoot.store.journal import Journal
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.events import Aside, EventHandler
from folkmoot.types.examples import ExampleVote
from folkmoot.types.fit import AppliedFit
from folkmoot.types.prompt import Prompt, Quote
from folkmoot.types.question import Document, Question
from folkmoot.types.turn import PersonInput, RemarkCount, Reply, Turn, TurnPlace, Waiting
from folkmoot.types.verdict import Failure, Verdict, WaitingFor, WarningCode

T = TypeVar("T")


class Speaker(Protocol):
    """What is behind a member: a model, a team, a person or recorded replies."""

    async def speak(self, context: "RunContext", member: Member, place: TurnPlace, prompt: Prompt, among: int) -> Reply:
        """Reply, doing all that could differ a second time in steps. Raises `LimitReached`.

        `among` is how many members, this one included, are yet to take their share of the budget.
        """


class TurnHooks(Protocol):
    """What is added to one member's turn."""

    @property
    def takes_requests(self) -> bool:
        """Whether the prompt offers the member requests that it may make in place of an answer."""

    @property
    def is_used_up(self) -> bool:
        """Whether the member has made all the requests that it may."""

    async def before_prompt(self, prompt: Prompt) -> Prompt: ...

    async def after_reply(self, reply: Reply, prompt: Prompt, place: TurnPlace) -> str:
        """What others may read of the reply."""

    async def answer_requests(self) -> list[Quote]:
        """What the member is told, before it replies again, for the requests in its last reply."""

    def after_turn(self, turn: Turn, prompt: Prompt) -> None: ...


class RunHooks(Protocol):
    """What is added to a run, such as a memory."""

    async def before_question(self) -> None: ...

    def for_turn(self, member: Member, place: TurnPlace, note: Callable[[str, str, str], None]) -> TurnHooks:
        """`note` tells watchers of what the member did: it takes a path, the action, and a text."""

    def on_alias(self, member: Member, alias: Member) -> None:
        """`alias` is `member` in a role, under another name."""

    async def after_verdict(self, verdict: Verdict) -> Verdict: ...


@dataclass(frozen=True)
class RunScope:
    """What a run shares with the teams that sit in it as members."""

    journal: Journal
    job: JobSettings
    control: RunControl
    retries_failures: bool  # calls that failed when it was last started are made again


@dataclass(frozen=True)
class OuterTurn:
    """The turn, in another team's run, that a team is taking."""

    context: "RunContext"
    place: TurnPlace
    among: int


class RunContext:
    """Running a protocol again on the same journal replays what it holds, and does only the rest."""

    def __init__(
        self,
        scope: RunScope,
        team: TeamConfig,
        question: Question,
        speakers: Mapping[Member, Speaker],
        emit: EventHandler,
        within: OuterTurn | None = None,
    ) -> None:
        journal, outer = scope.journal, within.context if within else None
        prefix = f"{within.context.steps.prefix}{within.place.path}/" if within else ""
        self.id, self.scope, self.team, self.question, self.emit = journal.run_id, scope, team, question, emit
        self.outer: RunContext | None = outer
        self.steps: Steps = Steps(journal, prefix, outer.steps if outer else None, is_measuring=scope.job.reuses)
        self.budget: Budget = (
            within.context.budget.share(within.among)
            if within
            else Budget(journal, scope.job, team.limits.timeout, scope.control)
        )
        self.members, self.speakers = tuple(speakers), dict(speakers)  # the speakers also of members' aliases
        self.fit: AppliedFit | None = None
        self.example_vote: ExampleVote | None = question.example_vote
        self.is_unfamiliar = False  # to a fit for records
        self.hooks: RunHooks | None = None
        self.accepts_rewording = True  # of a journalled prompt, as by an earlier release
        self.turns: list[Turn] = []
        self.warnings: dict[str, WarningCode] = {}
        self.failures: set[Failure] = set()  # those that are no turn in a round
        self.heard: dict[str, int] = {}  # how many of the remarks each member has answered
        self.steering: dict[str, str] = {}  # what a person has typed to steer it, by path
        self.comparing = asyncio.Lock()  # of maths answers, since two members' samples may need the same step
        self.acting = asyncio.Lock()  # through a tool with side effects, which members may call at once
        self._facts = {member: question.private.get(member.name) for member in self.members}
        self._dismissed: set[int] = set()  # the ids of speakers
        self._seed = hashlib.sha256(f"{team.seed} {question.text}".encode()).hexdigest()

    @property
    def outermost(self) -> "RunContext":
        """That of the run that the user began, however deep this team sits in it."""
        return self.outer.outermost if self.outer else self

    @property
    def next_round(self) -> int:
        return 1 + max((turn.round for turn in self.turns), default=0)

    def seed_at(self, path: str) -> int:
        """A number that depends only on the team's seed, the question and `path`."""
        return int.from_bytes(hashlib.sha256(f"{self._seed} {path}".encode()).digest()[:4]) >> 1

    def dismiss(self, member: Member) -> None:
        """Its error would only happen again, so it is in no further round."""
        self._dismissed.add(id(self.speakers[member]))

    async def readmit(self, path: str) -> None:
        """Ask those who were dismissed again, from the round at `path` on: a person has had time to mend things.

        A stored round that was held without them stays as it is.
        """

        async def readmitted() -> bool:
            return True

        mark = f"{path}/readmitted"
        if self._dismissed and (self.steps.has(mark) or not self.steps.has_calls_under(path)):
            await self.steps.step(mark, readmitted, bool)
            self._dismissed.clear()

    def has_dismissed(self, member: Member) -> bool:
        return id(self.speakers[member]) in self._dismissed

    def add_alias(self, member: Member, alias: Member) -> Member:
        """Let the speaker of `member` speak as `alias` too."""
        self.speakers[alias], self._facts[alias] = self.speakers[member], self._facts[member]
        return alias

    def member_behind(self, turn: Turn) -> Member:
        return next(member for member in self.speakers if member.name == turn.member)

    def private_to(self, member: Member) -> list[Document]:
        facts = self._facts.get(member)
        return [*member.held, *([Document("", facts)] if facts else [])]

    def note(self, path: str, aside: Aside) -> None:
        """Tell watchers, now and when the run is read later."""
        self.steps.keep(path, aside)
        self.emit(aside)

    async def step_in_time(
        self, path: str, effect: Callable[[], Awaitable[T]], returns: type[T], request: Parts
    ) -> T | None:
        """A step; or `None` if the time limit comes first, which leaves it to be done by a resume."""
        with suppress(TimeoutError):
            async with self.budget.in_time():
                return await self.steps.step(path, effect, returns, request)
        self.budget.reach(self.budget.time_limit)
        return None

    async def words_of(self, awaited: WaitingFor) -> str:
        """What a person said at the step. Until they have, it raises `Waiting`, and a resume gives their words."""

        async def nobody() -> PersonInput:
            raise Waiting(replace(awaited, step=self.steps.prefix + awaited.step))

        text = (await self.steps.step(awaited.step, nobody, PersonInput)).text
        if awaited.kind == "steering":
            self.steering[awaited.step] = text
        return text

    async def remarks_before(self, path: str) -> list[Remark]:
        """The remarks that a person had made when the turn at `path` first began."""
        if self.outer or not self.scope.control.remarks:
            return []
        began_without = not self.steps.has(f"{path}/heard") and self.steps.has_under(path)
        return [] if began_without else await self.remarks_so_far(f"{path}/heard")

    async def remarks_so_far(self, path: str) -> list[Remark]:
        remarks = self.scope.control.remarks

        async def now() -> RemarkCount:
            return RemarkCount(len(remarks))

        return remarks[: (await self.steps.step(path, now, RemarkCount)).remarks]
