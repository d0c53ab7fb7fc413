"""The REST API's simulations."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query

from folkmoot.background import in_background
from folkmoot.jobs.job import JobProgress, job_subject
from folkmoot.render.reports.simulation import simulation_report
from folkmoot.render.view import Table
from folkmoot.server import deletion
from folkmoot.server.request_body import LimitsBody
from folkmoot.server.routes.dependencies import ServicesDep
from folkmoot.server.services import Services
from folkmoot.server.simulations import SIMULATE, DraftRequest, SimulationRequest, simulation_spec
from folkmoot.simulation.findings import Simulation
from folkmoot.simulation.log import StepRecord, state_text, value_text
from folkmoot.simulation.records import ending_of, load_rollout, load_simulation, rollouts_of, simulation_of
from folkmoot.simulation.scenario import Actor
from folkmoot.simulation.scenario_file import SHIPPED, shipped
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.store.history import RunSummary, has_run, summaries_of_kind

router = APIRouter(prefix="/api", tags=["simulations"])
MOST_LISTED = 200


@dataclass(frozen=True)
class SimulationSummary:
    id: str
    title: str
    status: str
    started: datetime
    outcomes: str


@dataclass(frozen=True)
class SimulationState:
    about: SimulationSummary
    report: Simulation | None
    sections: list[Table]
    plot: str | None  # SVG
    rollouts: list[SimulationSummary]
    order: SimulationRequest | None  # if it was started here
    error: str | None
    progress: JobProgress | None
    notes: list[str]


@dataclass(frozen=True)
class Draft:
    scenario: str  # the text of its file


@dataclass(frozen=True)
class Timeline:
    about: SimulationSummary
    simulation: str  # that began it
    setting: str
    actors: list[Actor]
    moments: list[StepRecord]
    outcomes: list[tuple[str, str]]  # each question, and its answer


def _summary(summary: RunSummary) -> SimulationSummary:
    ending = ending_of(summary) if summary.kind == "rollout" else None
    outcomes = state_text({name: value_text(value) for name, value in ending.outcomes.items()}) if ending else ""
    started = datetime.fromtimestamp(summary.started, UTC)
    title = summary.title if summary.kind == "rollout" else job_subject(summary)
    return SimulationSummary(summary.id, title, summary.status, started, outcomes)


def _ordered(services: Services, order: orders.Order, stored: RunSummary | None) -> SimulationSummary:
    """One that was started here has no run until its models are ready."""
    work, spec = services.simulations.supervisor.active.get(order.id), simulation_spec(order)
    status = (
        "failed" if order.error else "stopped" if stored is None or stored.status == "interrupted" else stored.status
    )
    return SimulationSummary(
        order.id, spec.title, work.status if work else status, datetime.fromtimestamp(order.placed, UTC), ""
    )


@router.get("/scenarios")
async def scenarios() -> dict[str, str]:
    """The text of each scenario that ships, by its name."""
    return {name: (SHIPPED / f"{name}.toml").read_text("utf-8") for name in shipped()}


@router.post("/scenarios/drafts")
async def draft_scenario(services: ServicesDep, body: DraftRequest) -> Draft:
    """Have the team's chair write a scenario from a description. It answers when that is done."""
    return Draft(await services.simulations.draft(body.description, services.catalogue.team(body.team)[1]))


@router.post("/simulations", status_code=202)
async def start_simulation(services: ServicesDep, body: SimulationRequest) -> SimulationState:
    """Play a scenario out. The same scenario and team again pay only for rollouts that are new."""
    return await simulation(services, await services.simulations.start(body, *services.catalogue.team(body.team)))


@router.get("/simulations")
async def simulations(services: ServicesDep) -> list[SimulationSummary]:
    """Newest first."""
    stored = {each.id: each for each in summaries_of_kind(open_database(), SIMULATE, None, MOST_LISTED)}
    found = {run_id: _summary(each) for run_id, each in stored.items()}
    for order in orders.of_kinds(open_database(), [SIMULATE], limit=MOST_LISTED):
        found[order.id] = _ordered(services, order, stored.get(order.id))
    return sorted(found.values(), key=lambda each: each.started, reverse=True)


@router.get("/simulations/{run_id}")
async def simulation(
    services: ServicesDep, run_id: str, skip: Annotated[int, Query(ge=0, le=10**7)] = 0
) -> SimulationState:
    """With 200 rollouts of its scenario by its team, oldest first, after the first `skip`."""
    order, work = services.simulations.order(run_id), services.simulations.supervisor.active.get(run_id)
    if order and not has_run(open_database(), run_id):
        about, report = _ordered(services, order, None), None
    else:
        summary, report = load_simulation(run_id)
        about = _ordered(services, order, summary) if order else _summary(summary)
    report = None if work else report
    rollouts = rollouts_of(run_id, skip, MOST_LISTED)
    view = simulation_report(report) if report else None
    sections, plot = (view.tables, next((each.svg for each in view.plots), None)) if view else ([], None)
    asked, error = (simulation_spec(order).order, order.error) if order else (None, None)
    progress, notes = (work.state.progress, work.state.notes) if work else (None, [])
    return SimulationState(about, report, sections, plot, list(map(_summary, rollouts)), asked, error, progress, notes)


@router.post("/simulations/{run_id}/stop")
async def stop_simulation(services: ServicesDep, run_id: str) -> SimulationState:
    await services.simulations.supervisor.stop(run_id).ended.wait()
    return await simulation(services, run_id)


@router.post("/simulations/{run_id}/resume", status_code=202)
async def resume_simulation(services: ServicesDep, run_id: str, limits: LimitsBody) -> SimulationState:
    """With these limits in place of its own. No reply is paid for twice."""
    services.simulations.resume(run_id, limits)
    return await simulation(services, run_id)


@router.delete("/simulations/{run_id}", status_code=204)
async def delete_simulation(services: ServicesDep, run_id: str) -> None:
    """With its rollouts, and the other simulations that share them: those of the same scenario and team."""
    await simulation(services, run_id)
    await in_background(lambda: deletion.of_runs([run_id]).carry_out())


@router.get("/rollouts/{run_id}")
async def rollout(run_id: str) -> Timeline:
    """All that happened in it, with what was private."""
    past = load_rollout(run_id)
    scenario, ending = past.spec.scenario, past.ending
    outcomes = [(each.question, value_text(ending.outcomes[each.name])) for each in scenario.outcomes] if ending else []
    actors = [actor.model_copy(update={"team": actor.team and "a team"}) for actor in scenario.actors]
    return Timeline(_summary(past.summary), simulation_of(run_id), scenario.setting, actors, past.moments, outcomes)
