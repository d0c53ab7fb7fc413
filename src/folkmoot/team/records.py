"""Past runs, read back from the journal."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from itertools import groupby

from pydantic import TypeAdapter

from folkmoot.answers import visible
from folkmoot.core.events import AskedAgain, Event, Replied, RoundEnded, RoundStarted, RunStarted
from folkmoot.core.question import Question
from folkmoot.core.roster import Roster
from folkmoot.core.turn import Attempt, Turn
from folkmoot.core.verdict import Verdict, verdict_from_json
from folkmoot.errors import InputError
from folkmoot.store.database import open_database
from folkmoot.store.history import Parts, RunSummary, finished_children, recent_runs, stored_run, stored_steps
from folkmoot.team.sitting import QUESTION, ROSTER

_ATTEMPT = TypeAdapter(Attempt)


@dataclass(frozen=True)
class Listing:
    run_id: str
    question: str  # its start, on one line
    started: datetime
    status: str
    verdict: Verdict | None


@dataclass(frozen=True)
class Call:
    path: str
    request: Parts
    attempt: Attempt


@dataclass(frozen=True)
class Record:
    listing: Listing
    team: Roster
    question: Question
    calls: tuple[Call, ...]

    def events(self) -> Iterator[Event]:
        """The stream that the run gave when it was live, less the streaming."""
        yield RunStarted(self.listing.run_id, self.question.text)
        verdict = self.listing.verdict
        votes = {(v.member, v.round): v.answer for v in verdict.votes} if verdict and verdict.kind != "open" else {}
        seats = [member.name for member in self.team.members]
        attempts = sorted((c.attempt for c in self.calls), key=lambda a: (a.place.round, seats.index(a.place.member)))
        for (number, title), in_round in groupby(attempts, lambda a: (a.place.round, a.place.stage)):
            by_member = {member: list(made) for member, made in groupby(in_round, lambda a: a.place.member)}
            yield RoundStarted(number, title, tuple(by_member))
            for member, (*earlier, last) in by_member.items():
                if "/sample-" in last.place.path:
                    drawn = sorted((*earlier, last), key=lambda a: a.place.sample)
                    text = "\n\n".join(f"Sample {a.place.sample + 1}: {a.error or visible(a.text)}" for a in drawn)
                    yield Replied(Turn(member, number, text, votes.get((member, number))))
                    continue
                yield from (AskedAgain(member, attempt.error or f"it replied: {attempt.text}") for attempt in earlier)
                yield Replied(Turn(member, number, visible(last.text).strip(), votes.get((member, number)), last.error))
            yield RoundEnded(number)

    def to_json(self) -> str:
        """The verdict's own keys, then the question, the team and every call."""
        verdict = self.listing.verdict
        calls = [
            {
                "path": call.path,
                "member": call.attempt.place.member,
                "round": call.attempt.place.round,
                "model": call.request[0][1],
                "messages": [{"role": role, "content": text} for role, text in call.request[1:]],
                "reply": call.attempt.text,
                "error": call.attempt.error,
                "seconds": round(call.attempt.seconds, 3),
                "usage": asdict(call.attempt.usage),
            }
            for call in self.calls
        ]
        head = asdict(verdict) if verdict else {"run_id": self.listing.run_id, "status": self.listing.status}
        started = self.listing.started.isoformat(timespec="seconds")
        return json.dumps(
            {**head, "started": started, "team": asdict(self.team), "question": asdict(self.question), "calls": calls},
            indent=2,
        )


@dataclass(frozen=True)
class JobRecord:
    listing: Listing
    command: str
    questions: int  # that have a verdict


def load_job(run_id: str) -> JobRecord | None:
    """A batch, fit or eval; `None` if the run is of one question."""
    database = open_database()
    summary, _, spec = stored_run(database, run_id)
    return (
        None if summary.kind == "question" else JobRecord(_listing(summary), spec, finished_children(database, run_id))
    )


def list_runs(limit: int) -> list[Listing]:
    """The latest runs, newest first."""
    return [_listing(summary) for summary in recent_runs(open_database(), limit)]


def load_record(run_id: str) -> Record:
    database = open_database()
    summary, team, spec = stored_run(database, run_id)
    if summary.kind != "question":
        raise InputError(f'"{run_id}" is a whole {summary.kind}; name the run of one of its questions')
    steps = (step for step in stored_steps(database, run_id) if step.kind == "attempt")
    calls = tuple(Call(step.path, step.request, _ATTEMPT.validate_json(step.result)) for step in steps)
    return Record(_listing(summary), ROSTER.validate_json(team), QUESTION.validate_json(spec), calls)


def _listing(summary: RunSummary) -> Listing:
    verdict = verdict_from_json(summary.result) if summary.result and summary.kind == "question" else None
    return Listing(summary.id, summary.title, datetime.fromtimestamp(summary.started, UTC), summary.status, verdict)
