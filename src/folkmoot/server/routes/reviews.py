"""The REST API's review of a finished batch. No route calls a model."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse
from pydantic import Field

from folkmoot.render.review import label_and_tell
from folkmoot.reviewing.review import ReviewSession
from folkmoot.server.errors import Conflict
from folkmoot.server.request_body import RequestBody
from folkmoot.server.reviews import ReviewState, state_of
from folkmoot.server.routes.dependencies import ServicesDep
from folkmoot.server.routes.jobs import TeamName
from folkmoot.server.routes.teams import TeamList, team_list
from folkmoot.team.team_file import read_team_file

router = APIRouter(prefix="/api/jobs/{job_id}/review", tags=["reviews"])


class RowLabel(RequestBody):
    key: Annotated[str, Field(description="The row's.")]
    label: Annotated[str | None, Field(max_length=10_000, description="With null, the row is skipped.")]


class Undo(RequestBody):
    key: Annotated[str | None, Field(description="Take back the last of this row's.")] = None


@router.get("")
async def get_review(
    services: ServicesDep,
    job_id: str,
    disputed: Annotated[bool, Query(description="Show a disputed label first, even the person's own.")] = False,
) -> ReviewState:
    """The row most worth labelling, and where the review stands."""
    return await services.reviews.do(job_id, lambda review: state_of(review, disputed=disputed))


@router.post("/labels")
async def label_row(services: ServicesDep, job_id: str, body: RowLabel) -> ReviewState:
    """Label or skip a row."""

    def work(review: ReviewSession) -> ReviewState:
        review.next()  # so that a row that was shown before a restart is still known as the one offered
        if body.label is None:
            review.skip(body.key)
            return state_of(review, "Skipped.")
        return state_of(review, label_and_tell(review, body.key, body.label))

    return await services.reviews.do(job_id, work)


@router.post("/undo")
async def undo_label(services: ServicesDep, job_id: str, body: Undo) -> ReviewState:
    """Take back the last label or skip."""
    return await services.reviews.do(
        job_id, lambda review: state_of(review, "Undone." if review.undo(body.key) else "There is nothing to undo.")
    )


@router.get("/files/{which}", response_class=FileResponse)
async def download_reviewed(services: ServicesDep, job_id: str, which: Literal["table", "team"]) -> FileResponse:
    """The reviewed table or the fitted team, as the labels now stand."""
    file = await services.reviews.do(job_id, _table if which == "table" else _team)
    return FileResponse(file, filename=file.name)


@router.post("/team", status_code=201)
async def save_reviewed_team(services: ServicesDep, job_id: str, body: TeamName) -> TeamList:
    """Save the fitted team among the server's teams."""
    services.catalogue.save(
        body.name, read_team_file(await services.reviews.do(job_id, _team), trust=True), overwrites=False
    )
    return team_list(services.catalogue)


def _table(review: ReviewSession) -> Path:
    outputs = review.outputs(overwrite=True)  # the folder is the job's own
    return outputs.write(review.reviewed(), None).table


def _team(review: ReviewSession) -> Path:
    if (written := review.write(overwrite=True)).team is None:
        raise Conflict(f"there is no team to give: {written.why_no_team}")
    return written.team
