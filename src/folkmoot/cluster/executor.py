"""A worker's side: resuming a queued run under its job's settings."""

import asyncio
from contextlib import AsyncExitStack
from functools import lru_cache

from folkmoot.cluster.queue import ErrorKind, JobTerms, RunOutcome
from folkmoot.errors import FolkmootError, InputError
from folkmoot.game.log import Setup
from folkmoot.game.runner import play_episode
from folkmoot.models.chat import OnProgress, Usage
from folkmoot.protocols.registry import find_protocol, is_in_file
from folkmoot.runtime.limits import JobSettings
from folkmoot.runtime.steps import codec
from folkmoot.simulation.log import RolloutSpec
from folkmoot.simulation.rollout import play_rollout
from folkmoot.store.history import result_at, stored_run
from folkmoot.store.journal import RunTaken
from folkmoot.store.postgres import Postgres
from folkmoot.store.transactions import Unreachable
from folkmoot.team.lifecycle import Halted, ParentJob, from_stored
from folkmoot.team.runner import Runner
from folkmoot.team.speakers import Clients, SpeakerPool
from folkmoot.types.config import TeamConfig
from folkmoot.types.events import Event, EventHandler, Spent
from folkmoot.types.question import Question

RETRY_AFTER = 1.0  # seconds


class RunExecutor:
    """Finishes runs, and keeps their models open from one run to the next."""

    def __init__(self, database: Postgres, report: OnProgress, trusts: bool) -> None:
        self.closing = AsyncExitStack()
        self._database, self._report, self._clients, self._trusts = database, report, Clients(self.closing), trusts
        self._terms = lru_cache(maxsize=16)(self._terms_for)

    async def finish(self, run_id: str, job_id: str, start_id: str) -> RunOutcome:
        """It returns only once the run has ended, here or elsewhere. So a stale worker's outcome is as good as any."""
        spent, was_taken = Usage(), False

        def emit(event: Event) -> None:
            nonlocal spent
            spent += event.usage if isinstance(event, Spent) else Usage()

        while True:
            try:
                summary, team, spec = stored_run(self._database, run_id)
                if summary.status == "running":
                    raise RunTaken
                if not (was_taken and summary.result):
                    await self._resume(run_id, summary.kind, team, spec, self._terms(job_id, start_id), emit)
                return RunOutcome(spent)
            except (RunTaken, Unreachable) as error:
                was_taken |= isinstance(error, RunTaken)
                await asyncio.sleep(RETRY_AFTER)
            except FolkmootError as error:
                fault: ErrorKind = (
                    "halted" if isinstance(error, Halted) else "input" if isinstance(error, InputError) else "failed"
                )
                return RunOutcome(spent, fault, str(error))
            except SystemExit:
                return RunOutcome(spent, "failed", "the job's own Python called exit")

    def _terms_for(self, job_id: str, start_id: str) -> tuple[ParentJob, bool]:
        """Each start of a job opens its members afresh, as the weights at a path may have changed."""
        terms: JobTerms = codec(JobTerms).validate_json(result_at(self._database, job_id, start_id))
        deadline = terms.ends and max(1e-9, asyncio.get_running_loop().time() + terms.ends - self._database.now())
        speaker_pool = SpeakerPool(self.closing, self._report, self._clients)
        return ParentJob(None, speaker_pool, JobSettings(terms.reuses, deadline, terms.frozen_at)), terms.is_capped

    async def _resume(
        self, run_id: str, kind: str, stored: str, spec: str, terms: tuple[ParentJob, bool], emit: EventHandler
    ) -> None:
        parent, team = terms[0], from_stored(stored)
        teams = [team, *(member.team for member in team.everyone())] if team else []
        rollout = codec(RolloutSpec).validate_json(spec) if kind == "rollout" else None
        runs_python = (rollout and rollout.scenario.source) or any(each and is_in_file(each.protocol) for each in teams)
        starts_programs = team and any(server.needs_trust for member in team.everyone() for server in member.mcp)
        if (runs_python or starts_programs) and not self._trusts:
            own = "Python of its own, as rules or a protocol" if runs_python else "an MCP server of its own"
            raise FolkmootError(f"the job has {own}; start the workers with --trust")
        if team:
            await _make_ready(team, *terms)
        if rollout:
            await play_rollout(run_id, rollout, team, parent, emit)
        elif kind == "episode":
            await play_episode(run_id, codec(Setup).validate_json(spec), team, parent, emit)
        else:
            assert team is not None
            await Runner(team, parent).ask(codec(Question).validate_json(spec), run_id, emit)


async def _make_ready(team: TeamConfig, parent: ParentJob, is_capped: bool) -> None:
    """Open the team's models. A model or protocol that this machine lacks ends the whole job."""
    try:
        find_protocol(team.protocol)
        await parent.speaker_pool.seat(team, needs_prices=is_capped or team.limits.max_cost is not None)
    except InputError as error:
        raise FolkmootError(str(error)) from None
