"""A run as the REST API gives it: its state, and its events."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from pydantic import TypeAdapter

from folkmoot.background import in_background
from folkmoot.models.chat import Progress
from folkmoot.render.html import anchor, verdict_card
from folkmoot.render.prose import rendered
from folkmoot.render.run import verdict_view
from folkmoot.render.view import Part
from folkmoot.runtime.limits import Remark
from folkmoot.server.routes.dependencies import encode_event
from folkmoot.server.runs import RunService
from folkmoot.server.services import Services
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.store.truths import stored_truth
from folkmoot.team.records import Listing, Record, load_record
from folkmoot.types import events
from folkmoot.types.config import Limits
from folkmoot.types.verdict import Failure, Verdict, is_unfinished

POLL_INTERVAL = 1.0  # seconds between looks at a run that another process has
EVENT_NAMES = {
    events.RunStarted: "started",
    Progress: "progress",
    events.RoundStarted: "round",
    events.Streamed: "text",
    events.AskedAgain: "again",
    events.Replied: "turn",
    events.Aside: "aside",
    events.RoundEnded: "round_ended",
    events.Answering: "answer",
    events.Spent: "spent",
}


@dataclass(frozen=True)
class RunState:
    run_id: str
    status: str
    started: datetime
    team: str | None
    protocol: str
    is_steered: bool  # the protocol is one that a person steers
    members: list[str]
    limits: Limits
    question: str
    question_html: str
    choices: Sequence[str]
    files: list[str]
    follows: str | None
    remarks: list[Remark]
    error: str | None
    can_resume: bool
    outages: list[Failure]  # members who were out of reach, and whom a resume with `retry` asks again
    right_answer: str | None
    verdict: Verdict | None
    summary: list[Part]
    verdict_html: str | None
    request_html: str | None  # the prompt of what it is waiting for


STATE = TypeAdapter(RunState)


def run_status(runs: RunService, listing: Listing, order: orders.Order | None) -> str:
    if work := runs.supervisor.active.get(listing.run_id):
        return work.status
    if listing.status == "interrupted" and order and order.server is None:  # so it ended here, before any verdict
        return "failed" if order.error else "stopped"
    return listing.status


async def run_state(services: Services, run_id: str) -> RunState:
    record, order = load_record(run_id), orders.find(open_database(), run_id)
    status, verdict, question = (
        run_status(services.runs, record.listing, order),
        record.listing.verdict,
        record.question,
    )
    is_live = status in ("queued", "running")
    if verdict and verdict.waiting_for and any(step.path == verdict.waiting_for.step for step in record.steps):
        status, verdict = status if is_live else "interrupted", None
    verdict = None if is_live else verdict
    can_resume = not is_live and (verdict is None or verdict.status == "failed" or is_unfinished(verdict))
    truth = stored_truth(open_database(), run_id)
    question_html, summary, card, request = await in_background(lambda: _rendered(record, verdict))
    return RunState(
        run_id=run_id,
        status=status,
        started=record.listing.started,
        team=order.team or None if order else None,
        protocol=record.team.protocol,
        is_steered=record.team.protocol in services.catalogue.steered_protocols,
        members=record.seats,
        limits=record.team.limits,
        question=question.text,
        question_html=question_html,
        choices=question.choices,
        files=[each.name for each in question.documents if each.is_file],
        follows=order.follows if order else None,
        remarks=record.remarks,
        error=order.error if order and can_resume else None,
        can_resume=can_resume,
        outages=record.outages if verdict and verdict.failures else [],
        right_answer=truth,
        verdict=verdict,
        summary=summary,
        verdict_html=card,
        request_html=request,
    )


def _rendered(record: Record, verdict: Verdict | None) -> tuple[str, list[Part], str | None, str | None]:
    if verdict is None or verdict.waiting_for:
        request = rendered(verdict.waiting_for.prompt) if verdict and verdict.waiting_for else None
        return rendered(record.question.text), [], None, request
    view = verdict_view(verdict, events.turns_in(record.events()), record.seats)
    return rendered(record.question.text), view.parts, verdict_card(view), None


def visible_events(record: Record) -> Iterator[events.Event]:
    """A stored run's events, without the round in which a person has yet to answer."""
    awaited = record.listing.verdict.waiting_for if record.listing.verdict else None
    step = awaited.step if awaited and awaited.kind == "reply" else ""
    for event in record.events():
        if isinstance(event, events.RoundStarted) and step.startswith(f"round-{event.round}/"):
            yield events.RoundStarted(event.round, event.title, event.members, has_person=True)
            return
        yield event


async def stream_events(services: Services, run_id: str, last: str) -> AsyncIterator[bytes]:
    """The events after the id `last`; or all from `started`, if the run was resumed or the server restarted since."""
    runs = services.runs
    while not runs.supervisor.is_closed:
        name, _, number = last.rpartition("-")
        count = int(number) if number.isascii() and number.isdigit() and len(number) < 10 else 0
        work, earlier = runs.supervisor.active.get(run_id), runs.recent_feeds.get(run_id)
        if feed := work.state.feed if work else earlier if earlier and earlier.name == name else None:
            async for at, event in feed.since(count if feed.name == name else 0):
                yield await _encoded(event, last := f"{feed.name}-{at}")
        else:
            record = load_record(run_id)
            stored = f"journal{len(record.steps)}{record.listing.status}"
            for at, event in enumerate(visible_events(record), 1):
                if stored != name or at > count:
                    yield await _encoded(event, last := f"{stored}-{at}")
            if record.listing.status == "running":
                await asyncio.sleep(POLL_INTERVAL)
                continue
        state = await run_state(services, run_id)
        if state.status not in ("queued", "running") and not runs.supervisor.is_closed:
            yield encode_event(STATE.dump_json(state).decode(), event="end", id=last)
            return
        last = last if run_id in runs.supervisor.active else ""


async def _encoded(event: events.Event, event_id: str) -> bytes:
    data = asdict(event.turn if isinstance(event, events.Replied) else event)
    data.pop("call", None)
    if isinstance(event, events.Replied | events.Aside):
        data["html"] = await in_background(lambda: rendered(data["text"]))
    if isinstance(event, events.Replied):
        data["anchor"] = anchor(event.turn.round, event.turn.member)
    return encode_event(json.dumps(data), event=EVENT_NAMES[type(event)], id=event_id)
