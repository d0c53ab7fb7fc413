"""A server's `batch`, `fit` and `eval` jobs, which run one at a time."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from folkmoot.background import in_background
from folkmoot.errors import FolkmootError
from folkmoot.folders import private_folder
from folkmoot.jobs.job import JobProgress, Observer
from folkmoot.jobs.partial_batch import write_finished_rows
from folkmoot.models.chat import Progress, Spending
from folkmoot.server import uploads
from folkmoot.server.errors import Conflict, NotFound, check_budget
from folkmoot.server.job_records import KINDS, JobSpec, command_of, job_folder, spec_of, tables_in_use
from folkmoot.server.job_reports import REPORT, Report, answers_file, run_job
from folkmoot.server.job_requests import JobRequest, check_request
from folkmoot.server.request_body import LimitsBody
from folkmoot.server.supervisor import Supervisor, Work
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.team.lifecycle import Sponsor, as_stored, from_stored, new_id
from folkmoot.types.config import TeamConfig

MOST_QUEUED = 19


@dataclass(frozen=True)
class JobState:
    id: str
    order: JobRequest
    table_name: str
    started: datetime
    status: Literal["queued", "running", "done", "failed", "stopped"]
    error: str | None = None
    progress: JobProgress | None = None
    notes: tuple[str, ...] = ()
    report: Report | None = None
    can_answer: bool = True  # with its report: its team has no recorded member


@dataclass
class LiveJob:
    progress: JobProgress | None = None
    notes: list[str] = field(default_factory=list)

    def update(self, event: JobProgress | Progress | str) -> None:
        if isinstance(event, str):
            self.notes.append(event)
        elif isinstance(event, Progress) and event.total is None:
            self.notes.append(event.task)
        elif isinstance(event, Progress):
            self.progress = JobProgress(event.task, event.done, event.total or 0, Spending())
        else:
            self.progress = event


class JobService:
    def __init__(self, sponsor: Sponsor) -> None:
        self.supervisor = Supervisor[LiveJob]("job", sponsor.journal.owner, 1, MOST_QUEUED)
        self._sponsor = sponsor

    def start(self, request: JobRequest, team: TeamConfig | None) -> JobState:
        check_request(request)
        spec = JobSpec(order=request, name=uploads.table_file(request.table).name, team=as_stored(team))
        return self._admit(orders.Order(new_id(), request.job, request.team or "", spec=spec.model_dump_json()))

    def resume(self, job_id: str, limits: LimitsBody) -> JobState:
        if (order := self._order(job_id)).server is not None:
            raise Conflict("the job is already under way")
        spec = spec_of(order)
        spec.order = spec.order.model_copy(update=limits.model_dump(exclude_unset=True))
        check_request(spec.order)
        return self._admit(replace(order, spec=spec.model_dump_json()))

    def _admit(self, order: orders.Order) -> JobState:
        self.supervisor.check_capacity()
        check_budget(self._sponsor)
        self.submit(order)
        return self.state(order.id)

    def submit(self, order: orders.Order) -> None:
        work = Work(order.id, LiveJob(), result=order.result)  # an earlier report stands until there is a new one
        self.supervisor.submit(work, lambda: self._run(order, work), order)

    async def _run(self, order: orders.Order, work: Work[LiveJob]) -> None:
        spec, folder = spec_of(order), job_folder(order.id)
        observer = Observer(work.state.update, command_of(order.id), sponsor=self._sponsor.journal)
        try:
            private_folder(folder.parent)
            folder.mkdir(exist_ok=True)
            report = await run_job(spec.order, from_stored(spec.team), folder, observer)
        except FolkmootError as error:
            work.error = uploads.without_upload_paths(str(error))
        else:
            warnings = list(map(uploads.without_upload_paths, report.warnings))
            work.result = REPORT.dump_json(replace(report, warnings=warnings)).decode()

    async def stop(self, job_id: str) -> None:
        await self.supervisor.stop(self._order(job_id).id).ended.wait()

    def delete_unused_tables(self) -> None:
        uploads.delete_unused(tables_in_use())

    def states(self, skip: int = 0, limit: int | None = None) -> list[JobState]:
        """Without their reports."""
        return [self._state(order) for order in orders.of_kinds(open_database(), KINDS, skip, limit)]

    def state(self, job_id: str) -> JobState:
        state = self._state(order := self._order(job_id))
        if state.status != "done":
            return state
        team = from_stored(spec_of(order).team)
        can_answer = team is not None and not team.has_recorded_members
        return replace(state, report=REPORT.validate_json(order.result or ""), can_answer=can_answer)

    def file(self, job_id: str, name: str) -> Path:
        report = self.state(job_id).report
        if report is None or name not in report.files or not (job_folder(job_id) / name).is_file():
            raise NotFound("the job has no such file")
        return job_folder(job_id) / name

    async def finished_rows(self, job_id: str) -> Path:
        """A table of the rows that a batch has answered so far."""
        spec, folder = spec_of(self._order(job_id)), job_folder(job_id)
        if spec.order.job != "batch" or not (team := from_stored(spec.team)) or not folder.exists():
            raise Conflict("only a batch that has begun has finished rows")
        out = answers_file(data := uploads.table_file(spec.order.table), folder)
        partial = out.with_stem("finished-rows")
        if not await in_background(lambda: write_finished_rows(data, out, team, spec.order.options, partial)):
            raise Conflict("no row has been answered yet")
        return partial

    def team_of(self, job_id: str) -> TeamConfig | None:
        """As it was when the job was started."""
        return from_stored(spec_of(self._order(job_id)).team)

    def _order(self, job_id: str) -> orders.Order:
        order = orders.find(open_database(), job_id)
        if order is None or order.kind not in KINDS:
            raise NotFound("there is no such job")
        return order

    def _state(self, order: orders.Order) -> JobState:
        spec, started = spec_of(order), datetime.fromtimestamp(order.placed, UTC)
        state = JobState(order.id, spec.order, spec.name, started, "running", order.error)
        if work := self.supervisor.active.get(order.id):
            return replace(state, status=work.status, progress=work.state.progress, notes=tuple(work.state.notes))
        if order.server:
            return state
        return replace(state, status="failed" if order.error else "done" if order.result else "stopped")
