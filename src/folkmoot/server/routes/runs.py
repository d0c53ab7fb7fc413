"""The REST API's runs: asking, watching, steering, searching and exporting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import Field

from folkmoot.background import in_background
from folkmoot.errors import InputError
from folkmoot.fitting.feedback import take_feedback
from folkmoot.render.html import run_page
from folkmoot.render.markdown import run_markdown
from folkmoot.render.run import run_view
from folkmoot.runtime.limits import Remark
from folkmoot.server import deletion
from folkmoot.server.errors import Conflict
from folkmoot.server.questions import AskRequest, Attachment, resolve_question
from folkmoot.server.request_body import LimitsBody, RequestBody
from folkmoot.server.routes.dependencies import RAW_BODY, PageSize, ServicesDep, Skip, event_stream
from folkmoot.server.routes.run_views import RunState, run_state, run_status, stream_events, visible_events
from folkmoot.server.services import Services
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.store.history import Search
from folkmoot.store.threads import thread_starts
from folkmoot.team.records import Exchange, Listing, list_runs, load_record
from folkmoot.types.question import LONGEST_QUESTION, document_in

router = APIRouter(prefix="/api", tags=["runs"])
MOST_WORDS = 20
Words = Annotated[str, Query(max_length=500)]


class RemarkRequest(RequestBody):
    text: str
    to: str | None = None


class ResumeRequest(LimitsBody):
    say: str | None = None
    retry: Annotated[bool, Field(description="Ask again the members who are listed in `outages`.")] = False
    step: Annotated[str | None, Field(description="The `waiting_for.step` that `say` answers; 409 if stale.")] = None


class RightAnswer(RequestBody):
    answer: str


@dataclass(frozen=True)
class ListedRun:
    run_id: str
    started: datetime
    status: str
    question: str
    answer: str | None


@dataclass(frozen=True)
class ListedThread:
    question: str  # its first
    runs: int
    latest: ListedRun


@router.post("/runs", status_code=202)
async def ask(services: ServicesDep, body: AskRequest) -> RunState:
    """Put a question to a team. The run goes on whether or not anyone watches."""
    work = services.runs.ask(*resolve_question(services.catalogue, body), body.follows)
    return await run_state(services, work.id)


@router.get("/runs")
async def search_runs(services: ServicesDep, q: Words = "", skip: Skip = 0, limit: PageSize = 50) -> list[ListedRun]:
    """Runs, newest first, that have every word of `q` in their id, question, answer or explanation."""
    search = Search(tuple(q.split()[:MOST_WORDS]), skip)
    return _listed(services, await in_background(lambda: list_runs(limit, search)))


@router.get("/threads")
async def search_threads(
    services: ServicesDep, q: Words = "", skip: Skip = 0, limit: PageSize = 50
) -> list[ListedThread]:
    """The same, with each run and its follow-ups as one. A thread is found by any of its runs."""
    search = Search(tuple(q.split()[:MOST_WORDS]), skip, by_thread=True)
    latest = _listed(services, await in_background(lambda: list_runs(limit, search)))
    starts = await in_background(lambda: thread_starts(open_database(), [each.run_id for each in latest]))
    return [ListedThread(*starts.get(each.run_id, (each.question, 1)), each) for each in latest]


def _listed(services: Services, found: Sequence[Listing]) -> list[ListedRun]:
    placed = orders.find_all(open_database(), [each.run_id for each in found])
    return [
        ListedRun(
            each.run_id,
            each.started,
            run_status(services.runs, each, placed.get(each.run_id)),
            each.question,
            each.verdict.answer[:200] if each.verdict and each.verdict.answer else None,
        )
        for each in found
    ]


@router.get("/runs/{run_id}")
async def get_run(services: ServicesDep, run_id: str) -> RunState:
    """The question, and the verdict once there is one, with the turns behind each of its claims."""
    return await run_state(services, run_id)


@router.delete("/runs/{run_id}", status_code=204)
async def delete_run(run_id: str, thread: bool = False) -> None:
    """With its follow-ups, and the notes that a memory made of them.

    With `thread`, also the runs before it that have no other follow-up.
    """
    load_record(run_id)
    while thread and (order := orders.find(database := open_database(), run_id)) and order.follows:
        if orders.of_kinds(database, ["question"], limit=2, follows=order.follows)[1:]:
            break
        run_id = order.follows
    await in_background(lambda: deletion.of_runs([run_id]).carry_out())


@router.get("/runs/{run_id}/events", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}})
async def get_run_events(services: ServicesDep, run_id: str, last_event_id: Annotated[str, Header()] = "") -> Response:
    """Server-sent events, up to `end`. On `started`, forget those that came before it."""
    load_record(run_id)
    return event_stream(stream_events(services, run_id, last_event_id))


@router.get("/runs/{run_id}/calls")
async def get_run_calls(run_id: str) -> list[Exchange]:
    """Exactly what each model was sent, and what it replied."""
    return [call.exchange for call in load_record(run_id).calls]


@router.post("/runs/{run_id}/remarks")
async def interject(services: ServicesDep, run_id: str, body: RemarkRequest) -> RunState:
    """Add a remark, for everyone or for one member, while the run is under way."""
    services.runs.interject(load_record(run_id), Remark(body.text.strip(), body.to))
    return await run_state(services, run_id)


@router.post("/runs/{run_id}/stop")
async def stop_run(services: ServicesDep, run_id: str) -> RunState:
    """Drop open requests, and give the best verdict so far."""
    load_record(run_id)
    await services.runs.stop(run_id).ended.wait()
    return await run_state(services, run_id)


@router.post("/runs/{run_id}/resume", status_code=202)
async def resume_run(services: ServicesDep, run_id: str, body: ResumeRequest) -> RunState:
    """Resume a run: with the reply that it is waiting for, with higher limits, with a retry, or as it was."""
    record = load_record(run_id)
    awaited = record.listing.verdict.waiting_for if record.listing.verdict else None
    if body.step is not None and (awaited is None or awaited.step != body.step):
        raise Conflict("the run has moved on since it asked that")
    try:
        team = services.catalogue.checked(record.team)
    except InputError as error:
        raise InputError(f"the run cannot go on here: {error}") from None
    limits = replace(team.limits, **body.model_dump(exclude={"say", "step", "retry"}, exclude_unset=True))
    services.runs.resume(record, replace(team, limits=limits), body.say, retry=body.retry)
    return await run_state(services, run_id)


@router.put("/runs/{run_id}/right-answer")
async def set_right_answer(services: ServicesDep, run_id: str, body: RightAnswer) -> RunState:
    """Record the right answer, for `folkmoot fit --feedback`. A team's memory keeps it as a case."""
    await take_feedback(run_id, body.answer)
    return await run_state(services, run_id)


@router.get("/runs/{run_id}/export.{ending}", response_class=Response)
async def export_run(run_id: str, ending: Literal["md", "html"]) -> Response:
    """The whole run as Markdown, or as a page that needs nothing else."""
    record, (write, kind) = load_record(run_id), (run_page, "html") if ending == "html" else (run_markdown, "markdown")
    text = await in_background(lambda: write(run_view(record, list(visible_events(record)))))
    headers = {"content-disposition": f'attachment; filename="folkmoot-run.{ending}"'}
    return Response(text.encode(errors="replace"), media_type=f"text/{kind}", headers=headers)


@router.post("/documents", openapi_extra=RAW_BODY)
async def read_document(request: Request, name: Annotated[str, Query(min_length=1, max_length=255)]) -> Attachment:
    """A text, PDF, docx, xlsx or image file, ready to attach to a question. Nothing is stored."""
    data = await request.body()
    document = await in_background(lambda: document_in(data, PurePosixPath(name)))
    if len(document.text) > LONGEST_QUESTION:
        raise InputError(f"{name} is over the limit of {LONGEST_QUESTION:,} characters")
    return Attachment(name=document.name, text=document.text, image=document.data)
