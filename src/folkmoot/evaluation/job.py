"""A job: many questions under one budget, one deadline and one set of open models."""

import asyncio
import itertools
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

from folkmoot.core.events import Event, Spent, Watcher
from folkmoot.core.fit import digest
from folkmoot.core.member import Member
from folkmoot.core.question import Question
from folkmoot.core.roster import Roster
from folkmoot.core.steps import Terms
from folkmoot.core.verdict import Verdict
from folkmoot.errors import FolkmootError
from folkmoot.evaluation.options import Options
from folkmoot.memory.reader import last_number
from folkmoot.models.chat import Progress, Usage
from folkmoot.store.database import open_database
from folkmoot.store.journal import Journal, NewRun, claim
from folkmoot.team.seating import Seating, Unseated
from folkmoot.team.sitting import Parent, Sitting, identity

T = TypeVar("T")
R = TypeVar("R")
USUAL_CONCURRENCY = 8
# Results wait their turn behind a slow question, up to this many times the concurrency.
LOOKAHEAD = 16


@dataclass(frozen=True)
class Advanced:
    task: str
    done: int
    total: int
    spent: Usage


@dataclass(frozen=True)
class Observer:
    """Whoever started a job: how to tell them of it, how they would start it again, and their own budget."""

    tell: Callable[[Advanced | Progress | str], None] = lambda _: None
    command: str = "{}"
    sponsor: Journal | None = None


class Job:
    def __init__(self, parent: Parent, concurrency: int, observer: Observer) -> None:
        self.id = parent.journal.run_id
        self.spent = Usage()
        self.result = "{}"  # JSON, which is stored at its end
        self.parent, self._concurrency, self._observer = parent, concurrency, observer
        self._sittings: dict[int, tuple[Roster, Sitting]] = {}  # the team is kept, so that its id stays its own
        self._numbers = itertools.count(1)
        self._asking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def ask(self, team: Roster, question: Question, name: str = "", watch: Watcher | None = None) -> Verdict:
        """A question with the same `name` as in an earlier go at this job is resumed."""

        def emit(event: Event) -> None:
            self.count_spending(event)
            if watch and not isinstance(event, Spent):
                watch(event)

        if id(team) not in self._sittings:
            self._sittings[id(team)] = team, Sitting(team, self.parent)
        return await self._sittings[id(team)][1].ask(question, f"{self.id}.{name or next(self._numbers)}", emit)

    async def ask_once(self, team: Roster, question: Question) -> Verdict:
        """Its run is named after the team and the question, so that no go at this job pays for it a second time."""
        name = digest([identity(team), question], 20)
        async with self._asking.setdefault(name, asyncio.Lock()):
            return await self.ask(team, question, name)

    def tell(self, news: Progress | str) -> None:
        self._observer.tell(news)

    def count_spending(self, event: Event) -> None:
        if isinstance(event, Spent):
            self.spent += event.usage

    def is_spent(self, team: Roster) -> bool:
        """Whether a limit that stopped one of this team's runs was the job's, and not the team's own."""
        limits, deadline = team.limits, self.parent.terms.deadline
        late = deadline is not None and asyncio.get_running_loop().time() >= deadline - 0.02
        own = {limits.max_calls, limits.max_cost, limits.timeout} != {None}
        return late or not own or self.parent.journal.is_exhausted(limits.max_cost or 0)

    async def each(
        self, task: str, items: Iterable[T], total: int, work: Callable[[T], Awaitable[R]], take: Callable[[R], None]
    ) -> None:
        """Work on many items at once, and `take` their results in order. Few are in memory at any time."""
        free, waiting, done = asyncio.Semaphore(self._concurrency), deque[asyncio.Task[R]](), 0

        async def work_on(item: T) -> R:
            nonlocal done
            try:
                result = await work(item)
            finally:
                free.release()
            done += 1
            self._observer.tell(Advanced(task, done, total, self.spent))
            return result

        self._observer.tell(Advanced(task, 0, total, self.spent))
        try:
            async with asyncio.TaskGroup() as tasks:
                for item in items:
                    while waiting and (waiting[0].done() or len(waiting) >= LOOKAHEAD * self._concurrency):
                        take(await waiting.popleft())
                    await free.acquire()
                    waiting.append(tasks.create_task(work_on(item)))
                while waiting:
                    take(await waiting.popleft())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None


@asynccontextmanager
async def job_for(
    job_id: str, kind: str, title: str, teams: Sequence[Roster], options: Options, observer: Observer, *, reuses: bool
) -> AsyncIterator[Job]:
    """Every model is made ready first, so that a missing key stops the job before anything is spent."""
    title = f"{kind} {title}".encode(errors="replace").decode()
    run = NewRun(job_id, kind, title, observer.command, "", options.max_calls, options.max_cost)
    async with AsyncExitStack() as closing:
        journal = closing.enter_context(claim(open_database(), run, observer.sponsor))
        cap = observer.sponsor.cost_limit if observer.sponsor else None
        seating = Seating(closing, observer.tell)
        try:
            for team in teams:
                await seating.seat(team, needs_prices={cap, options.max_cost, team.limits.max_cost} != {None})
        except (Unseated, FolkmootError) as error:
            journal.discard_if_unused()
            raise FolkmootError(error.failures[0].error) if isinstance(error, Unseated) else error from None
        journal.start()
        deadline = options.timeout and asyncio.get_running_loop().time() + options.timeout
        members = [member for team in teams for member in team.everyone()]
        concurrency = options.concurrency or _usual_concurrency(members)
        # A job that reuses replies is measuring its teams, so they learn nothing and their memory stands still.
        frozen_at = last_number() if reuses else None
        yield (job := Job(Parent(journal, seating, Terms(reuses, deadline, frozen_at)), concurrency, observer))
        journal.finish("done", job.result)


def _usual_concurrency(members: Sequence[Member]) -> int:
    """An embedded model is kept busy by one question, and more would only push its prompts out of the cache."""
    return 1 if any(member.is_embedded for member in members) else USUAL_CONCURRENCY
