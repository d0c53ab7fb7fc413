"""The REST API's jobs."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse

from folkmoot.background import in_background
from folkmoot.errors import InputError
from folkmoot.server import deletion, job_requests, uploads
from folkmoot.server.errors import Conflict
from folkmoot.server.job_reports import FITTED
from folkmoot.server.job_requests import JobRequest
from folkmoot.server.jobs import JobState
from folkmoot.server.request_body import LimitsBody, RequestBody
from folkmoot.server.result_rows import ResultRows, result_rows
from folkmoot.server.routes.dependencies import PageSize, ServicesDep, Skip
from folkmoot.server.routes.teams import TeamList, team_list
from folkmoot.team.team_file import read_team_file

router = APIRouter(prefix="/api", tags=["jobs"])


class TeamName(RequestBody):
    name: str


@router.post("/estimates")
async def estimate(services: ServicesDep, body: JobRequest) -> str:
    """The calls and cost of asking the team each row once. Nothing is sent."""
    try:
        return await job_requests.estimate(body, services.catalogue.team(body.team)[1])
    except InputError as error:
        raise InputError(uploads.without_upload_paths(str(error))) from None


@router.post("/jobs", status_code=202)
async def start_job(services: ServicesDep, body: JobRequest) -> JobState:
    """Start a batch, fit or eval."""
    if body.reviewed:
        return services.jobs.start(body, services.jobs.team_of(body.reviewed))
    team = None if body.team is None else services.catalogue.team(body.team)[1]
    return services.jobs.start(body, team)


@router.get("/jobs")
async def list_jobs(
    services: ServicesDep, skip: Skip = 0, limit: Annotated[int | None, Query(ge=1)] = None
) -> list[JobState]:
    """Newest first, without their reports."""
    return services.jobs.states(skip, limit)


@router.get("/jobs/{job_id}")
async def get_job(services: ServicesDep, job_id: str) -> JobState:
    """Its progress, and then its report."""
    return services.jobs.state(job_id)


@router.post("/jobs/{job_id}/stop")
async def stop_job(services: ServicesDep, job_id: str) -> JobState:
    await services.jobs.stop(job_id)
    return services.jobs.state(job_id)


@router.post("/jobs/{job_id}/resume", status_code=202)
async def resume_job(services: ServicesDep, job_id: str, limits: LimitsBody) -> JobState:
    """With these limits in place of its own. No reply is paid for twice."""
    return services.jobs.resume(job_id, limits)


@router.delete("/jobs/{job_id}", status_code=204)
async def delete_job(services: ServicesDep, job_id: str) -> None:
    """With its runs, its files, its review, and its table if no other job has it."""
    await in_background(lambda: deletion.of_jobs([job_id]).carry_out())


@router.get("/jobs/{job_id}/rows")
async def get_result_rows(
    services: ServicesDep, job_id: str, skip: Skip = 0, limit: PageSize = 50, noted: bool = False
) -> ResultRows:
    """A page of a finished batch's rows. With `noted`, of those that failed or have another note."""
    job = services.jobs.state(job_id)
    if job.order.job != "batch" or job.report is None:
        raise Conflict("only a finished batch has rows to show")
    file = services.jobs.file(job_id, job.report.files[0])
    return await in_background(lambda: result_rows(file, skip, limit, noted=noted))


@router.get("/jobs/{job_id}/finished-rows", response_class=FileResponse)
async def download_finished_rows(services: ServicesDep, job_id: str) -> FileResponse:
    """The rows that a batch has answered so far, though it was stopped, failed or is under way."""
    return FileResponse(file := await services.jobs.finished_rows(job_id), filename=file.name)


@router.get("/jobs/{job_id}/files/{name}", response_class=FileResponse)
async def download_file(services: ServicesDep, job_id: str, name: str) -> FileResponse:
    """One of the files that its report lists."""
    return FileResponse(services.jobs.file(job_id, name), filename=name)


@router.post("/jobs/{job_id}/team", status_code=201)
async def save_fitted_team(services: ServicesDep, job_id: str, body: TeamName) -> TeamList:
    """Save the team that a fit made, among the server's teams."""
    services.catalogue.save(body.name, read_team_file(services.jobs.file(job_id, FITTED), trust=True), overwrites=False)
    return team_list(services.catalogue)
