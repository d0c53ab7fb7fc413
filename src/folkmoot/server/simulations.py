"""Starts and resumes a server's simulations. A scenario comes as text, and may name no file, model or code."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from folkmoot.background import in_background
from folkmoot.errors import InputError
from folkmoot.jobs.job import Observer
from folkmoot.jobs.options import Options
from folkmoot.server.errors import Conflict, check_budget
from folkmoot.server.job_records import command_of
from folkmoot.server.jobs import LiveJob
from folkmoot.server.request_body import LimitsBody, RequestBody
from folkmoot.server.supervisor import Supervisor, Work
from folkmoot.simulation.drafting import write_draft
from folkmoot.simulation.scenario_file import check_self_contained, read_scenario
from folkmoot.simulation.simulate import SimulationSettings, run_simulation, simulation_id
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.team.lifecycle import Sponsor, as_stored, from_stored
from folkmoot.types.config import TeamConfig

SIMULATE = "simulate"  # the kind of its order, and of its run
FORECAST, WHAT_IF = "forecast-", "+if"  # in the ids of a forecast's runs
MOST_RUNNING, MOST_WHAT_IFS = 4, 20


class DraftRequest(RequestBody):
    description: str
    team: str | None = None


class SimulationRequest(LimitsBody):
    scenario: Annotated[str, Field(description="The text of a scenario file.")]
    team: str | None = None
    rollouts: int = 10
    what_if: Annotated[list[str], Field(max_length=MOST_WHAT_IFS, description="Each as PATH=VALUE.")] = []
    seed: Annotated[int, Field(ge=0, lt=2**53)] = 0
    steps: int | None = None
    disguise: bool = False
    forecast: bool = True

    @property
    def options(self) -> Options:
        return Options(max_calls=self.max_calls, max_cost=self.max_cost, timeout=self.timeout)

    def settings(self, team: TeamConfig | None) -> SimulationSettings:
        return SimulationSettings(team=team, **self.model_dump(exclude={"scenario", "team", *LimitsBody.model_fields}))


class SimulationSpec(BaseModel):
    order: SimulationRequest
    title: str
    team: str  # as the journal holds one


def simulation_spec(order: orders.Order) -> SimulationSpec:
    return SimulationSpec.model_validate_json(order.spec or "")


@contextmanager
def _as_file(scenario: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "scenario.toml")).write_text(scenario, "utf-8", "replace")
        try:
            yield file
        except InputError as error:
            raise InputError(str(error).replace(f"{file}: ", "").replace(str(file), "the scenario")) from None


class SimulationService:
    def __init__(self, sponsor: Sponsor) -> None:
        self.supervisor = Supervisor[LiveJob]("simulation", sponsor.journal.owner, MOST_RUNNING)
        self._sponsor = sponsor

    async def draft(self, description: str, team: TeamConfig) -> str:
        check_budget(self._sponsor)
        with _as_file("") as file:
            await write_draft(description, file, team, Options(), Observer(sponsor=self._sponsor.journal))
            return file.read_text("utf-8")

    async def start(self, request: SimulationRequest, name: str, team: TeamConfig) -> str:
        """Returns its id, which is also that of its run."""

        def checked() -> tuple[str, str]:
            with _as_file(request.scenario) as file:
                check_self_contained(file, request.what_if)
                return simulation_id(file, request.settings(team)), read_scenario(file).title

        run_id, title = await in_background(checked)
        spec = SimulationSpec(order=request, title=title, team=as_stored(team))
        self._admit(orders.Order(run_id, SIMULATE, name), spec)
        return run_id

    def order(self, run_id: str) -> orders.Order | None:
        order = orders.find(open_database(), run_id)
        return order if order and order.kind == SIMULATE else None

    def resume(self, run_id: str, limits: LimitsBody) -> None:
        if (order := self.order(run_id)) is None:
            raise Conflict("that simulation was not started here; start it again in the same way to go on")
        spec = simulation_spec(order)
        spec.order = spec.order.model_copy(update=limits.model_dump(exclude_unset=True))
        self._admit(order, spec)

    def _admit(self, order: orders.Order, spec: SimulationSpec) -> None:
        spec.order.options  # noqa: B018 (which checks them)
        if order.id in orders.under_way(open_database()):
            raise Conflict("this team is playing that scenario already; wait for it, or stop it first")
        self.supervisor.check_capacity()
        check_budget(self._sponsor)
        self.submit(replace(order, spec=spec.model_dump_json()))

    def submit(self, order: orders.Order) -> None:
        work, spec = Work(order.id, LiveJob()), simulation_spec(order)
        observer = Observer(work.state.update, command_of(order.id), self._sponsor.journal)

        async def run() -> None:
            with _as_file(spec.order.scenario) as file:
                await run_simulation(file, spec.order.settings(from_stored(spec.team)), spec.order.options, observer)

        self.supervisor.submit(work, run, order)
