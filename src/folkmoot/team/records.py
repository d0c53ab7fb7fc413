"""Past runs, read back from the journal."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar

from folkmoot.errors import InputError
from folkmoot.models.chat import Usage
from folkmoot.runtime.limits import Remark
from folkmoot.runtime.recovery import retryable_outages
from folkmoot.runtime.steps import codec
from folkmoot.store.database import open_database
from folkmoot.store.history import (
    Parts,
    RunSummary,
    Search,
    StoredStep,
    finished_children,
    recent_runs,
    stored_run,
    stored_steps,
)
from folkmoot.team.replay import replay_events
from folkmoot.types.config import TeamConfig
from folkmoot.types.events import Event, RunStarted
from folkmoot.types.question import Question
from folkmoot.types.turn import Attempt
from folkmoot.types.verdict import Failure, Verdict, verdict_from_json

T = TypeVar("T")
_BULKY: Any = {"examples": {"texts"}, "fit": {"familiar": {"directions", "words"}}}


@dataclass(frozen=True)
class Listing:
    run_id: str
    question: str  # its start, on one line
    started: datetime
    status: str  # the verdict's; or "running", "interrupted", or "stopped" by a person
    verdict: Verdict | None


@dataclass(frozen=True)
class Exchange:
    """A call, as it is shown."""

    path: str
    member: str
    round: int
    model: str
    messages: list[dict[str, str]]  # each has a role and its content
    reply: str
    error: str | None
    seconds: float
    usage: Usage


@dataclass(frozen=True)
class Call:
    path: str
    request: Parts
    attempt: Attempt

    @property
    def exchange(self) -> Exchange:
        (_, model), *sent = self.request
        made, place = self.attempt, self.attempt.place
        messages = [{"role": role, "content": text} for role, text in sent]
        seconds = round(made.seconds, 3)
        return Exchange(
            self.path, place.member, place.round, model, messages, made.text, made.error, seconds, made.usage
        )


@dataclass(frozen=True)
class Record:
    listing: Listing
    team: TeamConfig
    question: Question
    steps: tuple[StoredStep, ...]

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        made = (step for step in self.steps if step.kind == "attempt")
        return tuple(Call(step.path, step.request, codec(Attempt).validate_json(step.result)) for step in made)

    @cached_property
    def panel(self) -> TeamConfig | None:
        """The team, as a panel was invented for it."""
        return next(
            (codec(TeamConfig).validate_json(step.result) for step in self.steps if step.kind == "roster"), None
        )

    @property
    def seated(self) -> TeamConfig:
        """Those who spoke: the panel if there was one, or else the team."""
        return self.panel or self.team

    @property
    def seats(self) -> list[str]:
        return [member.name for member in self.seated.members]

    @property
    def remarks(self) -> list[Remark]:
        return self.kept("remark", Remark)

    @property
    def outages(self) -> list[Failure]:
        """The members that it went without, and that a retry would ask again."""
        found = retryable_outages([(step.path, step.kind, step.result) for step in self.steps]).values()
        return list(dict.fromkeys(Failure(each.place.member, each.error or "", each.fault) for each in found))

    def kept(self, kind: str, of: type[T]) -> list[T]:
        """The results of its steps of one kind."""
        return [codec(of).validate_json(step.result) for step in self.steps if step.kind == kind]

    def events(self) -> Iterator[Event]:
        yield RunStarted(self.listing.run_id, self.question.text)
        yield from replay_events(self.steps, self.seated, self.listing.verdict)

    def to_json(self) -> str:
        """The verdict's own keys, then the question, the team, every call, and the other steps."""
        verdict = self.listing.verdict
        calls = [asdict(call.exchange) for call in self.calls]
        head = asdict(verdict) if verdict else {"run_id": self.listing.run_id, "status": self.listing.status}
        started = self.listing.started.isoformat(timespec="seconds")
        steps = [
            {"path": step.path, "kind": step.kind, "request": dict(step.request), "result": json.loads(step.result)}
            for step in self.steps
            if step.kind in ("words", "toolresult", "trial", "aside", "remark", "recalled")
        ]
        asked = {
            "team": codec(TeamConfig).dump_python(self.team, mode="json", exclude=_BULKY),
            "question": codec(Question).dump_python(self.question, mode="json"),
        }
        return json.dumps({**head, "started": started, **asked, "calls": calls, "steps": steps}, indent=2)


@dataclass(frozen=True)
class JobRecord:
    listing: Listing
    kind: str
    command: str
    questions: int  # that have a verdict


def load_job(run_id: str) -> JobRecord | None:
    """A job or a game; `None` if the run is of one question."""
    database = open_database()
    summary, _, spec = stored_run(database, run_id)
    return (
        None
        if summary.kind == "question"
        else JobRecord(listing_of(summary), summary.kind, spec, finished_children(database, run_id))
    )


def list_runs(limit: int, search: Search | None = None) -> list[Listing]:
    """The latest runs, newest first."""
    return [listing_of(summary) for summary in recent_runs(open_database(), limit, search)]


def load_record(run_id: str) -> Record:
    database = open_database()
    summary, team, spec = stored_run(database, run_id)
    if summary.kind != "question":
        raise InputError(f'"{run_id}" is a whole {summary.kind}; name the run of one of its questions')
    steps = tuple(stored_steps(database, run_id))
    return Record(
        listing_of(summary), codec(TeamConfig).validate_json(team), codec(Question).validate_json(spec), steps
    )


def listing_of(summary: RunSummary) -> Listing:
    verdict = verdict_from_json(summary.result) if summary.result and summary.kind == "question" else None
    is_stopped = verdict and "stopped" in verdict.warning_codes and summary.status not in ("running", "waiting")
    status = "stopped" if is_stopped else summary.status
    return Listing(summary.id, summary.title, datetime.fromtimestamp(summary.started, UTC), status, verdict)
