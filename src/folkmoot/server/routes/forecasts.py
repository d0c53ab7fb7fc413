"""The REST API's forecasts: a run for the question as it stands, and one for each what-if."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from folkmoot.background import in_background
from folkmoot.errors import InputError
from folkmoot.server import deletion
from folkmoot.server.errors import Busy, NotFound
from folkmoot.server.questions import for_unattended_use
from folkmoot.server.request_body import RequestBody
from folkmoot.server.routes.dependencies import ServicesDep
from folkmoot.server.routes.run_views import RunState, run_state
from folkmoot.server.simulations import FORECAST, WHAT_IF
from folkmoot.store.database import open_database
from folkmoot.store.history import runs_named
from folkmoot.team.lifecycle import new_id
from folkmoot.team.records import Listing, listing_of
from folkmoot.types.question import Question

router = APIRouter(prefix="/api/forecasts", tags=["forecasts"])
SUPPOSING = "Suppose that this is so: {what_if}\n\n{question}"
MOST_WHAT_IFS, MOST_LISTED = 9, 50


class ForecastRequest(RequestBody):
    question: Annotated[str, Field(description="One of yes or no.")]
    team: str | None = None
    prior: Annotated[float | None, Field(ge=0, le=1, description="Where it starts, such as a market's price.")] = None
    what_if: Annotated[list[str], Field(max_length=MOST_WHAT_IFS, description="Each in words.")] = []


@dataclass(frozen=True)
class Forecast:
    id: str
    runs: list[RunState]  # the first has no what-if


@router.post("", status_code=202)
async def start_forecast(services: ServicesDep, body: ForecastRequest) -> Forecast:
    """Ask how likely something is, and how likely under each what-if."""
    if body.prior is not None and body.what_if:
        raise InputError("a starting chance holds for the question as it stands, and not for a what-if; leave one out")
    name, team = services.catalogue.team(body.team)
    team, forecast_id = for_unattended_use(name, replace(team, protocol="forecast")), FORECAST + new_id()
    texts = {forecast_id: body.question}
    for number, each in enumerate(body.what_if, 1):
        texts[f"{forecast_id}{WHAT_IF}{number}"] = SUPPOSING.format(what_if=each, question=body.question)
    questions = {run_id: Question(text, kind="probability", prior=body.prior) for run_id, text in texts.items()}
    if len((supervisor := services.runs.supervisor).active) + len(questions) > supervisor.capacity:
        raise Busy("too many runs are under way or queued; try again when some are done")
    for run_id, question in questions.items():
        services.runs.ask(name, team, question, run_id=run_id)
    return await get_forecast(services, forecast_id)


@router.get("")
async def list_forecasts() -> list[Listing]:
    """The first run of each, newest first."""
    found = await in_background(lambda: runs_named(open_database(), FORECAST))
    return list(map(listing_of, [each for each in found if WHAT_IF not in each.id][:MOST_LISTED]))


@router.get("/{forecast_id}")
async def get_forecast(services: ServicesDep, forecast_id: str) -> Forecast:
    return Forecast(forecast_id, [await run_state(services, run_id) for run_id in _runs_of(forecast_id)])


@router.delete("/{forecast_id}", status_code=204)
async def delete_forecast(forecast_id: str) -> None:
    """With its what-ifs."""
    await in_background(lambda: deletion.of_runs(_runs_of(forecast_id)).carry_out())


def _runs_of(forecast_id: str) -> list[str]:
    named = runs_named(open_database(), forecast_id) if forecast_id.startswith(FORECAST) else []
    if not (found := sorted(each.id for each in named if each.id.partition(WHAT_IF)[0] == forecast_id)):
        raise NotFound("there is no such forecast")
    return found
