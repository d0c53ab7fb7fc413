"""The services that a server's routes share, and the take-over of what an earlier server left unfinished."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass

from folkmoot.errors import IS_SERVING
from folkmoot.server.games import GameService
from folkmoot.server.jobs import JobService
from folkmoot.server.reviews import ReviewService
from folkmoot.server.runs import RunService
from folkmoot.server.simulations import SIMULATE, SimulationService
from folkmoot.server.teams import TeamCatalogue
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.team.lifecycle import sponsoring
from folkmoot.types.config import Limits, TeamConfig


@dataclass(frozen=True)
class Services:
    catalogue: TeamCatalogue
    runs: RunService
    jobs: JobService
    reviews: ReviewService
    games: GameService
    simulations: SimulationService
    recovered: int  # runs and jobs that an earlier server left unfinished

    async def close(self) -> None:
        for service in (self.runs, self.jobs, self.games, self.simulations):
            await service.supervisor.close()


@asynccontextmanager
async def open_services(teams: Mapping[str, TeamConfig], caps: Limits) -> AsyncIterator[Services]:
    IS_SERVING.set(True)
    async with sponsoring(caps) as sponsor:
        catalogue, unfinished = TeamCatalogue(teams), orders.take_over(open_database(), sponsor.journal.owner)
        runs, jobs = RunService(sponsor, caps.timeout), JobService(sponsor)
        games, simulations = GameService(catalogue, sponsor), SimulationService(sponsor)
        services = Services(catalogue, runs, jobs, ReviewService(jobs), games, simulations, len(unfinished))
        try:
            for order in unfinished:
                {"question": runs.recover, SIMULATE: simulations.submit}.get(order.kind, jobs.submit)(order)
            yield services
        finally:
            await services.close()
