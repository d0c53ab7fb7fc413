"""Past simulations and rollouts, read back from the journal."""

from dataclasses import dataclass

import sqlalchemy as sa

from folkmoot.runtime.steps import codec
from folkmoot.simulation.findings import Simulation
from folkmoot.simulation.log import RolloutResult, RolloutSpec, StepRecord
from folkmoot.store.database import open_database
from folkmoot.store.history import RunSummary, UnknownRun, results_of, stored_run, summaries_named
from folkmoot.store.tables import runs


@dataclass(frozen=True)
class Rollout:
    summary: RunSummary
    spec: RolloutSpec
    moments: list[StepRecord]
    ending: RolloutResult | None


def load_rollout(run_id: str) -> Rollout:
    summary, spec = _stored(run_id, "rollout")
    moments = list(map(codec(StepRecord).validate_json, results_of(open_database(), run_id, "moment")))
    return Rollout(summary, codec(RolloutSpec).validate_json(spec), moments, ending_of(summary))


def ending_of(summary: RunSummary) -> RolloutResult | None:
    return codec(RolloutResult).validate_json(summary.result) if summary.result else None


def load_simulation(run_id: str) -> tuple[RunSummary, Simulation | None]:
    """It has no report until it has ended."""
    summary, _ = _stored(run_id, "simulate")
    return summary, codec(Simulation).validate_json(summary.result) if summary.result else None


def rollouts_of(simulation_id: str, skip: int, limit: int) -> list[RunSummary]:
    """Oldest first. All simulations of one scenario by one team share them."""
    shared_id = "-".join(simulation_id.split("-")[:2])
    return summaries_named(open_database(), "rollout", f"{shared_id}.", skip, limit)


def simulation_of(rollout_id: str) -> str:
    """The id of the simulation that began a rollout."""
    with open_database().reading() as connection:
        return str(connection.scalar(sa.select(runs.c.parent).where(runs.c.id == rollout_id)))


def _stored(run_id: str, kind: str) -> tuple[RunSummary, str]:
    summary, _, spec = stored_run(open_database(), run_id)
    if summary.kind != kind:
        raise UnknownRun(f'"{run_id}" is a run of another kind')
    return summary, spec
