"""Starts, stops and resumes a server's runs. Each is stored before it is queued, so that none is lost."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from folkmoot.errors import FolkmootError, InputError, suggestion
from folkmoot.render.blind_rounds import holding_back
from folkmoot.runtime.limits import Remark, RunControl
from folkmoot.server.errors import Conflict, check_budget
from folkmoot.server.questions import with_timeout
from folkmoot.server.supervisor import Supervisor, Work
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.team.lifecycle import Sponsor, new_id
from folkmoot.team.records import Record, load_record
from folkmoot.team.runner import Runner
from folkmoot.types.config import TeamConfig
from folkmoot.types.events import Event, RoundStarted, RunStarted, Spent, ToolRan
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict

MOST_RUNNING, MOST_QUEUED = 256, 256
KEPT_FEEDS = 64  # of finished runs, for a watcher whose connection broke near the end


class EventFeed:
    """The numbered events since a run was last started or resumed, which a client can join and rejoin."""

    def __init__(self, start: RunStarted) -> None:
        self.name = secrets.token_hex(4)  # a number means nothing in another feed
        self.events: list[Event] = [start]
        self.is_closed = False
        self.put = holding_back(self._add, but=(RoundStarted, Spent))
        self._changed = asyncio.Event()

    def _add(self, event: Event) -> None:
        if not isinstance(event, RunStarted | ToolRan):
            self.events.append(Spent(event.usage) if isinstance(event, Spent) else event)  # without its whole request
            self._changed.set()

    def close(self) -> None:
        self.is_closed = True
        self._changed.set()

    async def since(self, count: int) -> AsyncIterator[tuple[int, Event]]:
        """Each event after the first `count`, with its number, until the feed closes."""
        while count < len(self.events) or not self.is_closed:
            if count < len(self.events):
                count += 1
                yield count, self.events[count - 1]
            else:
                self._changed.clear()
                await self._changed.wait()


@dataclass
class LiveRun:
    feed: EventFeed
    control: RunControl = field(default_factory=RunControl)
    verdict: Verdict | None = None


class RunService:
    def __init__(self, sponsor: Sponsor, timeout: float | None = None) -> None:
        """`timeout` is in seconds, for each question."""
        self.supervisor = Supervisor[LiveRun]("run", sponsor.journal.owner, MOST_RUNNING, MOST_QUEUED)
        self.recent_feeds: OrderedDict[str, EventFeed] = OrderedDict()
        self._sponsor, self._timeout = sponsor, timeout

    def ask(
        self, name: str, team: TeamConfig, question: Question, follows: str | None = None, run_id: str | None = None
    ) -> Work[LiveRun]:
        self.supervisor.check_capacity()
        check_budget(self._sponsor)
        if any(member.is_recorded for member in team.members):
            raise InputError(f'the team "{name}" has "recorded:" members, which only play back the replies in a table')
        return self._submit(orders.Order(run_id or new_id(), "question", name, follows), team, question)

    def resume(self, record: Record, team: TeamConfig, say: str | None, *, retry: bool = False) -> None:
        run_id = record.listing.run_id
        if run_id in self.supervisor.active or record.listing.status == "running":
            raise Conflict(f'run "{run_id}" is already under way')
        self.supervisor.check_capacity()
        check_budget(self._sponsor)
        self._submit(orders.Order(run_id, "question", ""), team, record.question, say, retry=retry)

    def recover(self, order: orders.Order) -> None:
        try:
            record = load_record(order.id)
            self._submit(order, record.team, record.question)
        except FolkmootError as error:
            orders.close(open_database(), order.id, None, str(error))

    def stop(self, run_id: str) -> Work[LiveRun]:
        """A run that has begun is not cancelled, so that it gives its best verdict so far."""
        control = self.supervisor.find(run_id).state.control
        control.stop()
        return self.supervisor.stop(run_id, cancel=not control.has_begun)

    def interject(self, record: Record, remark: Remark) -> None:
        work = self.supervisor.active.get(record.listing.run_id)
        if work and work.status == "queued":
            raise Conflict("the run has not begun")
        if work is None or work.is_stopped or not work.state.control.is_attached:
            raise Conflict("the run is over; ask a follow-up")
        if remark.to is not None and remark.to not in record.seats:
            raise InputError(f'nobody here is called "{remark.to}"; {suggestion(remark.to, record.seats)}')
        work.state.control.interject(remark)

    def _submit(
        self, order: orders.Order, team: TeamConfig, question: Question, say: str | None = None, *, retry: bool = False
    ) -> Work[LiveRun]:
        runner = Runner(with_timeout(team, self._timeout), sponsor=self._sponsor)
        runner.enrol(question, order.id, say)
        live = LiveRun(EventFeed(RunStarted(order.id, question.text)))
        work = Work(order.id, live)

        async def run() -> None:
            live.verdict = await runner.ask(question, work.id, live.feed.put, control=live.control, retry=retry)
            if live.verdict.status == "failed" and not live.control.has_begun:
                work.error = live.verdict.failures[0].error

        self.supervisor.submit(work, run, order, self._close_feed)
        return work

    def _close_feed(self, work: Work[LiveRun]) -> None:
        self.recent_feeds[work.id] = work.state.feed
        if len(self.recent_feeds) > KEPT_FEEDS:
            self.recent_feeds.popitem(last=False)
        work.state.feed.close()
