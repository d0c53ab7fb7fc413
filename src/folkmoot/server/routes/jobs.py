"""The REST API's tables and jobs."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import FileResponse

from folkmoot.errors import InputError
from folkmoot.server import jobs, uploads
from folkmoot.server.jobs import JobState
from folkmoot.server.request_body import LimitsBody, RequestBody
from folkmoot.server.routes.dependencies import RAW_BODY, ServicesDep
from folkmoot.server.routes.teams import TeamList, team_list
from folkmoot.team.team_file import read_team_file

router = APIRouter(prefix="/api", tags=["jobs"])


class TeamName(RequestBody):
    name: str


@router.post("/tables", status_code=201, openapi_extra=RAW_BODY)
async def upload_table(
    services: ServicesDep, request: Request, name: Annotated[str, Query(max_length=255)]
) -> uploads.UploadedTable:
    """Store a table. The ending of `name` tells its format."""
    services.jobs.delete_unused_tables()
    return await uploads.receive(name, request.stream())


@router.post("/estimates")
async def estimate(services: ServicesDep, body: jobs.JobRequest) -> str:
    """The calls and cost of asking the team each row once. Nothing is sent."""
    try:
        return await jobs.estimate(body, services.catalogue.team(body.team)[1])
    except InputError as error:
        raise InputError(uploads.without_upload_paths(str(error))) from None


@router.post("/jobs", status_code=202)
async def start_job(services: ServicesDep, body: jobs.JobRequest) -> JobState:
    """Start a batch, fit or eval."""
    team = None if body.team is None else services.catalogue.team(body.team)[1]
    return services.jobs.start(body, team)


@router.get("/jobs")
async def list_jobs(services: ServicesDep) -> list[JobState]:
    """Newest first, without their reports."""
    return services.jobs.states()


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
    """With its files, and its table if no other job has it."""
    services.jobs.delete(job_id)


@router.get("/jobs/{job_id}/files/{name}", response_class=FileResponse)
async def download_file(services: ServicesDep, job_id: str, name: str) -> FileResponse:
    """One of the files that its report lists."""
    return FileResponse(services.jobs.file(job_id, name), filename=name)


@router.post("/jobs/{job_id}/team", status_code=201)
async def save_fitted_team(services: ServicesDep, job_id: str, body: TeamName) -> TeamList:
    """Save the team that a fit made, among the server's teams."""
    services.catalogue.save(
        body.name, read_team_file(services.jobs.file(job_id, jobs.FITTED), trust=True), overwrites=False
    )
    return team_list(services.catalogue)
