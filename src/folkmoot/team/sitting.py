"""One question, from claiming its run to storing its verdict. Resuming is the same thing again."""

import re
import secrets
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass

from pydantic import TypeAdapter

from folkmoot.core.events import RunStarted, Watcher
from folkmoot.core.question import Question
from folkmoot.core.run import Run
from folkmoot.core.verdict import Verdict, verdict_from_json
from folkmoot.errors import InputError
from folkmoot.models.spec import DEFAULT_MODEL
from folkmoot.protocols import COUNTING, find_protocol
from folkmoot.store.database import open_database
from folkmoot.store.journal import Journal, NewRun, claim
from folkmoot.team.roster import Roster
from folkmoot.team.seating import Unseated, seat

LONGEST_TITLE = 200
SMALL_MODEL = (
    "The default model is a small one, and often wrong. "
    'To seat better ones, "folkmoot init" writes a team file for --team.'
)


@dataclass(frozen=True)
class Sitting:
    """What the journal keeps of a run, so that it can be run again."""

    team: Roster
    question: Question

    @property
    def identity(self) -> object:
        """What may not change within a run. Caps, addresses and keys may, since a resume often mends them."""
        team = self.team
        members = [(m.name, m.model, m.persona, m.temperature, m.max_tokens) for m in team.members]
        return self.question, members, team.protocol, team.limits.rounds, team.seed, team.chair


SITTING = TypeAdapter(Sitting)


async def sit(team: Roster, question: Question, run_id: str | None = None, emit: Watcher = lambda _: None) -> Verdict:
    if run_id is None:
        run_id = f"{time.strftime('%m%d')}-{secrets.token_hex(4)}"
    elif not re.fullmatch(r"\w[\w.:@+-]{0,199}", run_id):
        raise InputError("a run's id is up to 200 letters, digits and the signs _ . : @ + -, and starts with no sign")
    find_protocol(team.protocol)
    if team.protocol in COUNTING:
        question.countable()
    sitting = Sitting(team, question)
    spec = SITTING.dump_json(sitting).decode()
    title = " ".join(question.text.split())[:LONGEST_TITLE]
    with claim(open_database(), NewRun(run_id, "question", title, spec)) as journal:
        if SITTING.validate_json(journal.spec).identity != sitting.identity:
            raise InputError(f'run "{run_id}" is of another question or team; choose a new id, or resume that run')
        earlier = None if journal.result is None else verdict_from_json(journal.result)
        if earlier is not None and earlier.status != "failed" and earlier.stopped_by != "limit":
            return earlier
        emit(RunStarted(run_id, question.text))
        try:
            verdict = await _convene(sitting, spec, journal, emit, earlier)
        except InputError:
            journal.discard_if_unused()
            raise
        except Unseated as unseated:
            explanation = "A model could not be made ready, so nobody was asked."
            verdict = Verdict(run_id=run_id, status="failed", explanation=explanation, failures=unseated.failures)
            if earlier is not None:
                return verdict
        journal.finish(verdict.status, verdict.to_json())
        return verdict


async def _convene(sitting: Sitting, spec: str, journal: Journal, emit: Watcher, earlier: Verdict | None) -> Verdict:
    team, limits = sitting.team, sitting.team.limits
    async with AsyncExitStack() as closing:
        speakers = await seat(team.members, closing, emit, needs_prices=limits.max_cost is not None)
        journal.start(spec, limits.max_calls, limits.max_cost)
        run = Run(
            journal,
            sitting.question,
            speakers,
            limits,
            seed=team.seed,
            chair=team.chair,
            emit=emit,
            # Otherwise a failure stands, as later rounds were built on it.
            retries_failures=earlier is not None and earlier.status == "failed",
        )
        if any(member.model == DEFAULT_MODEL for member in team.members):
            run.warn(SMALL_MODEL)
        return await find_protocol(team.protocol)(run, sitting.question)
