"""The life cycle of a job: many runs under one budget, one deadline and one set of open models.

async with Job("fit", options, observer) as job:
    out = job.claim_output(path, key, overwrite)  # all checks come before anything is spent
    await job.start(job_id, title, teams)
    done = await job.map("Asking", items, work)
    return job.complete(Result(...))
"""

import asyncio
import itertools
import logging
import secrets
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, Protocol, Self, TypeVar, cast
from weakref import WeakValueDictionary

from folkmoot.background import wait_for
from folkmoot.errors import InputError
from folkmoot.jobs.options import Options, Settings, options_from
from folkmoot.jobs.outages import MemberUnreachable, outages_of
from folkmoot.jobs.spending import reuse_notice, spending_of
from folkmoot.models.chat import Progress, Spending, Usage
from folkmoot.runtime.limits import JobSettings
from folkmoot.runtime.run import Run
from folkmoot.runtime.steps import codec
from folkmoot.store.database import open_database
from folkmoot.store.history import RunSummary, has_run, stored_run
from folkmoot.store.journal import Journal, NewRun, RunTaken
from folkmoot.store.outputs import Output, claimed_output
from folkmoot.team.lifecycle import Halted, ParentJob, claimed, start, task_run
from folkmoot.team.records import load_record
from folkmoot.team.runner import Runner, notes_on_fewer_models
from folkmoot.team.speakers import ModelUnavailable, SpeakerPool
from folkmoot.team.team import StrPath
from folkmoot.types.config import Limits, TeamConfig
from folkmoot.types.digests import Digest, digest
from folkmoot.types.events import Event, EventHandler, Spent
from folkmoot.types.format_5 import digest_in_use
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict, verdict_from_json

T = TypeVar("T")
R = TypeVar("R")
Result = TypeVar("Result", bound="JobResult")
USUAL_CONCURRENCY = 8
QUEUED = 256  # runs that a job keeps before its workers
# Results wait their turn behind a slow question, up to this many times the concurrency.
LOOKAHEAD = 16


@dataclass(kw_only=True)
class JobResult:
    """What the result of every job has."""

    spent: Spending = field(default_factory=Spending)  # over all its resumptions
    warnings: list[str] = field(default_factory=list)


class OutOfBudget(Exception):
    """A limit on the whole job kept a question from being finished."""


@dataclass
class MapResult(Generic[R]):
    """What `Job.map` made of its items, each under its position."""

    results: dict[int, R] = field(default_factory=dict)  # in order
    over_limit: set[int] = field(default_factory=set)
    outages: dict[int, MemberUnreachable] = field(default_factory=dict)
    halts: Counter[str] = field(default_factory=Counter)  # how many episodes or rollouts stopped, by the reason


@dataclass(frozen=True)
class JobProgress:
    task: str
    done: int
    total: int
    spent: Spending


def _log_choices(notice: str) -> None:
    logging.getLogger("folkmoot").warning('%s To ask without them, pass kind="text".', notice)


def _log_examples(notice: str) -> None:
    logging.getLogger("folkmoot").warning("%s To do without examples, pass examples=False.", notice)


@dataclass(frozen=True)
class Observer:
    """The front that started a job: how to report to it, its command for resuming, and its own budget."""

    tell: Callable[[JobProgress | Progress | str], None] = lambda _: None
    command: str = "{}"
    sponsor: Journal | None = None
    workers: "Callable[[Journal, JobSettings], AbstractAsyncContextManager[Workers]] | None" = None
    # Is told of choices that the user did not give, and adds how to decline them in its own front.
    announce_choices: Callable[[str], None] = _log_choices
    # Is told what examples that the user did not ask for entail, and likewise adds how to decline them.
    announce_examples: Callable[[str], None] = _log_examples
    # Is told which replies were had from earlier jobs.
    announce_reuse: Callable[[str], None] = logging.getLogger("folkmoot").warning
    # Is told of each question that lacks replies, through an outage or a limit on the whole job.
    on_gap: Callable[[Literal["outage", "limit"]], None] = lambda _: None


class Workers(Protocol):
    """Other processes, which do a job's runs."""

    async def finish(self, run_id: str) -> Usage:
        """Have a stored run taken as far as it can go. Returns what that spent. Raises `Halted`."""


def digest_naming(run_id: Callable[[Digest], str]) -> Digest:
    """The digest to make a run's id with: today's, unless the run was stored under an earlier format's."""
    return digest_in_use(lambda by: has_run(open_database(), run_id(by)))


def stored_id(prefix: str, tag: str, value: object, length: int = 10) -> str:
    """The id of the run that the value stands for, which is the prefix and a digest."""
    return prefix + digest_naming(lambda by: prefix + by(tag, value, length))(tag, value, length)


class Job:
    """One start or resumption of a job. Leaving its block without an error stores it as done."""

    # From `start` on:
    id: str
    prefix: str  # of its runs' ids; jobs that have the same one share their runs
    journal: Journal
    parent: ParentJob

    def __init__(self, kind: str, options: Options, observer: Observer) -> None:
        self.kind, self.options, self.observer = kind, options, observer
        self.spent, self.warnings = Spending(), list[str]()
        self.stored_result = "{}"  # JSON
        self._held, self._is_started, self._is_measuring = AsyncExitStack(), False, False
        self._workers: Workers | None = None
        self._runners: dict[int, tuple[TeamConfig, Runner]] = {}  # the team is kept, so that its id stays its own
        self._numbers = itertools.count(1)
        self._asking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: Any) -> bool | None:
        if error[0] is not None:
            return await self._held.__aexit__(*error)
        async with self._held:
            if self._is_started:
                self.journal.finish("done", self.stored_result)
        return None

    def claim_output(
        self,
        path: StrPath,
        key: str | None,
        overwrite: bool,
        inputs: Iterable[object] = (),
        is_from_job: Callable[[], bool] = lambda: False,
    ) -> Output:
        """Hold a file until the job ends. `claimed_output` describes the arguments."""
        return self._held.enter_context(claimed_output(path, key, overwrite, inputs, is_from_job))

    async def start(self, job_id: str, title: str, teams: Sequence[TeamConfig], *, reuses: bool = False) -> None:
        """Claim the stored job, and open every model, so that a missing key stops it before anything is spent.

        A job that `reuses` takes replies from earlier jobs. Its teams learn nothing, and their memory stands still.
        """
        options, observer = self.options, self.observer
        title = f"{self.kind} {title}".encode(errors="replace").decode()
        run = NewRun(job_id, self.kind, title, observer.command, "", options.max_calls, options.max_cost)
        journal = self._held.enter_context(claimed(run, observer.sponsor))
        for note in (note for team in teams for note in notes_on_fewer_models(team)):
            self.warn(note)
        speaker_pool = SpeakerPool(self._held, observer.tell)
        try:
            await start(journal, () if observer.workers else teams, speaker_pool, observer.sponsor, options.max_cost)
        except ModelUnavailable:
            journal.discard_if_unused()
            raise
        deadline = options.timeout and asyncio.get_running_loop().time() + options.timeout
        terms = JobSettings(reuses, deadline, _last_note() if reuses else None)
        # An embedded model is kept busy by one question, and more would only push its prompts out of the cache.
        usual = 1 if any(member.is_embedded for team in teams for member in team.everyone()) else USUAL_CONCURRENCY
        self._concurrency = options.concurrency or (QUEUED if observer.workers else usual)
        if observer.workers:
            self._workers = await self._held.enter_async_context(observer.workers(journal, terms))
        self.id = self.prefix = job_id
        self.journal, self.parent, self._is_started = journal, ParentJob(journal, speaker_pool, terms), True
        earlier = spending_of(job_id, reuses=reuses)
        self.spent = replace(earlier, earlier_calls=earlier.calls)

    async def start_measuring(
        self, title: str, subject: object, questions: Iterable[Question], teams: Sequence[TeamConfig]
    ) -> None:
        """Start a `fit` or an `eval`. With the same `subject` and questions it is the same job, under the same limits.

        Each start has runs of its own, which reuse the replies of earlier ones, so that no failure carries over.
        """
        kind = self.kind
        # A template may give every row the same text, and then only their files tell them apart.
        asked = sorted(
            digest("asked", [each.text, each.choices, each.kind, *(each.documents if each.template else ())])
            for each in questions
        )
        job_id, suffix = f"{kind}-{digest(kind, [subject, asked], 10)}", secrets.token_hex(3)
        try:
            await self.start(job_id, title, teams, reuses=True)
        except RunTaken:
            # Two may run side by side, as for two target accuracies, unless a limit needs one total of their spending.
            if teams and {self.options.max_calls, self.options.max_cost} != {None}:
                raise
            await self.start(f"{job_id}-{suffix}", title, teams, reuses=True)
        self.prefix, self._is_measuring = f"{self.id}.{suffix}", True

    def complete(self, result: Result) -> Result:
        """Give the result the job's spending and warnings. Call it before writing any file that rests on the result.

        Raises `FolkmootError` if reused replies came from a model that has changed since.
        """
        if self._is_measuring and (notice := reuse_notice(self.journal, self.prefix)):
            self.observer.announce_reuse(notice)
        result.spent, result.warnings = self.spent, [*self.warnings, *result.warnings]
        return result

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    async def open_run(self, team: TeamConfig, subject: str) -> Run:
        """A run in the job's own journal, for prompts that are not questions. The team's limits do not apply."""
        unlimited = replace(team, limits=Limits())
        return await task_run(self.journal, unlimited, subject, self.count_spending, self._held, self.parent)

    async def ask(
        self, team: TeamConfig, question: Question, name: str = "", watch: EventHandler | None = None
    ) -> Verdict:
        """A question with the same `name` as before in this job is resumed."""
        verdict = await self._ask(team, question, name, watch)
        if outages_of(verdict):
            self.observer.on_gap("outage")
        elif verdict.stopped_by == "limit" and self._is_spent(team):
            self.observer.on_gap("limit")
        return verdict

    async def _ask(self, team: TeamConfig, question: Question, name: str, watch: EventHandler | None) -> Verdict:
        def emit(event: Event) -> None:
            self.count_spending(event)
            if watch and not isinstance(event, Spent):
                watch(event)

        if id(team) not in self._runners:
            self._runners[id(team)] = team, Runner(team, self.parent)
        runner, run_id = self._runners[id(team)][1], f"{self.prefix}.{name or next(self._numbers)}"
        if self._workers is None:
            return await runner.ask(question, run_id, emit)
        with suppress(RunTaken):  # by a worker, from before this job was resumed
            if final := runner.enrol(question, run_id):
                return final
        verdict = verdict_from_json(await self._by_workers(run_id))
        for event in load_record(run_id).events() if watch else ():
            emit(event)
        return verdict

    async def ask_in_full(self, team: TeamConfig, question: Question, watch: EventHandler | None = None) -> Verdict:
        """A verdict that is fit to be scored. Raises `OutOfBudget` or `MemberUnreachable`, which `map` collects."""
        verdict = await self.ask(team, question, watch=watch)
        if verdict.stopped_by == "limit" and self._is_spent(team):
            raise OutOfBudget
        if errors := outages_of(verdict):
            raise MemberUnreachable(errors)
        return verdict

    async def play(self, run: NewRun, here: Callable[[], Awaitable[T]], returns: type[T]) -> T:
        """An episode or a rollout: `here`, or else on a worker. Raises `Halted`."""
        if self._workers is None:
            return await here()
        stored = None
        with suppress(RunTaken), claimed(run, self.journal) as journal:
            if journal.spec != run.spec:
                raise InputError(f'"{run.id}" is of another {run.kind}; choose a new id')
            journal.hand_over()
            stored = journal.result
        return cast(T, codec(returns).validate_json(stored or await self._by_workers(run.id)))

    async def _by_workers(self, run_id: str) -> str:
        """The run's result."""
        assert self._workers is not None
        spent = await self._workers.finish(run_id)
        self.spent = self.spent.plus(spent)
        # It has none if a worker that was asked before the job resumed has begun it again.
        return stored_run(open_database(), run_id)[0].result or await self._by_workers(run_id)

    def _reconcile(self) -> None:
        """A worker that died or halted told nobody what it had spent, but the journal knows."""
        stored = spending_of(self.id, reuses=self.parent.settings.reuses)
        if stored.calls >= self.spent.calls:  # it lacks what was spent in runs that another job began
            self.spent = replace(stored, earlier_calls=self.spent.earlier_calls)

    async def ask_once(self, team: TeamConfig, question: Question) -> Verdict:
        """Its run is named after the team and the question, so that the job never pays for it twice."""
        name = stored_id(f"{self.prefix}.", "question", [team, question], 20).removeprefix(f"{self.prefix}.")
        async with self._asking.setdefault(name, asyncio.Lock()):
            return await self.ask(team, question, name)

    def tell(self, news: Progress | str) -> None:
        self.observer.tell(news)

    def count_spending(self, event: Event) -> None:
        if isinstance(event, Spent):
            self.spent = self.spent.plus(event.usage)

    def _is_spent(self, team: TeamConfig) -> bool:
        """Whether a limit that stopped one of this team's runs was the job's, and not the team's own."""
        limits, deadline = team.limits, self.parent.settings.deadline
        late = deadline is not None and asyncio.get_running_loop().time() >= deadline - 0.02
        own = {limits.max_calls, limits.max_cost, limits.timeout} != {None}
        return late or not own or self.journal.is_exhausted(limits.max_cost or 0)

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
            self.observer.tell(JobProgress(task, done, total, self.spent))
            return result

        self.observer.tell(JobProgress(task, 0, total, self.spent))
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
        if self._workers:
            self._reconcile()

    async def map(self, task: str, items: Sequence[T], work: Callable[[T], Awaitable[R]]) -> MapResult[R]:
        """Like `each`, but it keeps the results, and sets aside the items that a limit or a failure cut short."""
        done = MapResult[R]()

        async def attempt(at: int) -> None:
            try:
                done.results[at] = await work(items[at])
            except OutOfBudget:
                done.over_limit.add(at)
            except MemberUnreachable as outage:
                done.outages[at] = outage
            except Halted as halted:
                done.halts[str(halted)] += 1

        await self.each(task, range(len(items)), len(items), attempt, lambda _: None)
        return replace(done, results=dict(sorted(done.results.items())))


def job_subject(job: RunSummary) -> str:
    """The `title` that `Job.start` was given, which is stored after the job's kind."""
    return job.title.removeprefix(f"{job.kind} ")


def run_sync(job: Callable[[Options, Observer], Coroutine[Any, Any, T]], settings: Settings) -> T:
    """Run a job for Python's API, to its end."""
    return wait_for(job(options_from(settings), Observer()))


def _last_note() -> int:
    from folkmoot.memory.reader import last_number  # it loads NumPy, which a batch does not need

    return last_number()
