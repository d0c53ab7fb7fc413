"""The REST API's studies, as their owner sees them."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from folkmoot.background import in_background
from folkmoot.memory.notes import storable
from folkmoot.server import deletion
from folkmoot.server.errors import NotFound
from folkmoot.server.questionnaire import results_csv
from folkmoot.server.routes.dependencies import ServicesDep
from folkmoot.server.routes.games import NewGame, StudyState, study_state
from folkmoot.server.services import Services
from folkmoot.store.database import open_database
from folkmoot.store.studies import Study, stored_seats, stored_studies

router = APIRouter(prefix="/api/studies", tags=["studies"])


class NewStudy(NewGame):
    name: Annotated[str, Field(min_length=1, max_length=100)]
    consent: Annotated[str, Field(min_length=1, max_length=20_000)]
    games: Annotated[int, Field(ge=1, le=200)]


@router.post("", status_code=201)
async def create_study(services: ServicesDep, body: NewStudy) -> StudyState:
    """Games on successive seeds, with a link for each participant."""
    study = Study(storable(body.name), storable(body.consent))
    services.games.create(body.players, body.level, body.seed, body.games, body.probes, study)
    return study_state(study)


@router.get("/{study_id}/results.csv", response_class=Response)
async def study_results(study_id: str) -> Response:
    """A row for each participant who has consented."""
    if not (found := stored_studies(open_database(), id=study_id)):
        raise NotFound("there is no such study")
    return Response(results_csv(found[0]), media_type="text/csv", headers={"content-disposition": "attachment"})


@router.delete("/{study_id}", status_code=204)
async def delete_study(services: ServicesDep, study_id: str) -> None:
    """With its games, links and ratings."""
    await _delete(services, deletion.of_study(study_id))


@router.delete("/{study_id}/participants/{number}", status_code=204)
async def withdraw_participant(services: ServicesDep, study_id: str, number: int) -> None:
    """Delete their game, with the links and ratings of all who were in it. The others keep their numbers."""
    if not (
        games := [seat.episode for seat in stored_seats(open_database(), study=study_id) if seat.participant == number]
    ):
        raise NotFound("the study has no such participant")
    await _delete(services, deletion.of_runs(games))


async def _delete(services: Services, games: deletion.Deletion) -> None:
    for game_id in games.runs:
        await services.games.stop(game_id)
    await in_background(games.carry_out)
