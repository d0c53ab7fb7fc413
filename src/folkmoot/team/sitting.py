"""One question, from claiming its run to storing its verdict. Resuming is the same thing again."""

import re
import secrets
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from folkmoot.core.events import RunStarted, Watcher
from folkmoot.core.fit import Fitted
from folkmoot.core.question import Question
from folkmoot.core.roster import Roster
from folkmoot.core.run import Run, Terms
from folkmoot.core.verdict import Verdict, verdict_from_json
from folkmoot.errors import InputError
from folkmoot.models.spec import DEFAULT_MODEL
from folkmoot.protocols import COUNTING, WEIGHING, find_protocol
from folkmoot.store.database import open_database
from folkmoot.store.journal import Journal, NewRun, claim
from folkmoot.team.fitted import CheckedFit, member_digest
from folkmoot.team.seating import Seating, Unseated

LONGEST_TITLE = 200
SMALL_MODEL = (
    "The default model is a small one, and often wrong. "
    'To seat better ones, "folkmoot init" writes a team file for --team.'
)
ROSTER, QUESTION = TypeAdapter(Roster), TypeAdapter(Question)


@dataclass(frozen=True)
class Parent:
    """The job that a run is part of."""

    journal: Journal
    seating: Seating
    terms: Terms


class Sitting:
    """A team, made ready to be asked any number of questions."""

    def __init__(self, team: Roster, parent: Parent | None = None) -> None:
        self.team, self._parent = team, parent
        self._protocol = find_protocol(team.protocol)
        self._stored = ROSTER.dump_json(team, exclude={"fit": {"holds_for": {"questions"}}}, exclude_none=True).decode()
        self._fit = team.fit and CheckedFit(team, team.fit)
        self._recorded = [member.spec.name for member in team.members if member.is_recorded]

    def posed(self, question: Question) -> Question:
        """The question as this team takes it, with no recorded replies but its own members'."""
        if question.replies or self._recorded:
            question = replace(question, replies={name: question.recorded(name) for name in self._recorded})
        counts = bool(self._recorded) or self.team.protocol in COUNTING
        question = self._fit.posed(question, even_if_open=counts or self._parent is not None) if self._fit else question
        return question.countable() if counts else question

    async def ask(self, question: Question, run_id: str, emit: Watcher) -> Verdict:
        question, limits = self.posed(question), self.team.limits
        spec, title = QUESTION.dump_json(question).decode(), " ".join(question.text.split())[:LONGEST_TITLE]
        run = NewRun(run_id, "question", title, spec, self._stored, limits.max_calls, limits.max_cost)
        with claim(open_database(), run, self._parent.journal if self._parent else None) as journal:
            same_team = journal.team == self._stored or (
                journal.team and identity(ROSTER.validate_json(journal.team)) == identity(self.team)
            )
            if not same_team or (journal.spec != spec and QUESTION.validate_json(journal.spec) != question):
                raise InputError(f'run "{run_id}" is of another question or team; choose a new id, or resume that run')
            earlier = None if journal.result is None else verdict_from_json(journal.result)
            if earlier is not None and earlier.stopped_by != "limit" and not self._tries_again(earlier):
                journal.let_go()
                return earlier
            emit(RunStarted(run_id, question.text))
            try:
                verdict = await self._convene(question, journal, emit, earlier)
            except InputError:
                journal.discard_if_unused()
                raise
            except Unseated as unseated:
                explanation = "A model could not be made ready, so nobody was asked."
                verdict = Verdict(run_id=run_id, status="failed", explanation=explanation, failures=unseated.failures)
                if earlier is not None:
                    return verdict
            journal.finish(verdict.status, verdict.to_json(indent=None))
            return verdict

    def _tries_again(self, earlier: Verdict) -> bool:
        """Whether failed calls are made again: never if a later round was built on their failure."""
        blind_only = (
            self.team.protocol in (*WEIGHING, "debate")
            and earlier.kind != "open"
            and all(vote.round == 1 for vote in earlier.votes)
        )
        return earlier.status == "failed" or bool(self._parent and earlier.failures and blind_only)

    async def _convene(self, question: Question, journal: Journal, emit: Watcher, earlier: Verdict | None) -> Verdict:
        team, parent = self.team, self._parent
        async with AsyncExitStack() as closing:
            seating = parent.seating if parent else Seating(closing, emit)
            speakers = await seating.seat(team.members, needs_prices=team.limits.max_cost is not None)
            journal.start()
            fit = self._fit and self._fit.applied(question)
            run = Run(
                journal,
                question,
                speakers,
                team.limits,
                seed=team.seed,
                chair=team.chair,
                fit=fit if isinstance(fit, Fitted) else None,
                terms=parent.terms if parent else Terms(),
                emit=emit,
                retries_failures=earlier is not None and self._tries_again(earlier),
            )
            if isinstance(fit, str):
                run.warn(f"The fit gives no confidence or weights: {fit}.")
            if any(member.model == DEFAULT_MODEL for member in team.members):
                run.warn(SMALL_MODEL)
            return await self._protocol(run, question)


async def sit(team: Roster, question: Question, run_id: str | None = None, emit: Watcher = lambda _: None) -> Verdict:
    """One question by itself."""
    if run_id is not None and not re.fullmatch(r"\w[\w.:@+-]{0,199}", run_id):
        raise InputError("a run's id is up to 200 letters, digits and the signs _ . : @ + -, and starts with no sign")
    if not question.replies and any(member.is_recorded for member in team.members):
        raise InputError('a "recorded:" member only plays back the replies in a table; seat a real model in its place')
    return await Sitting(team).ask(question, run_id or new_id(), emit)


def new_id() -> str:
    return f"{time.strftime('%m%d')}-{secrets.token_hex(4)}"


def identity(team: Roster) -> object:
    """What may not change within a run. Caps, addresses and keys may, since a resume often mends them."""
    members = [(member.name, member_digest(member)) for member in team.members]
    fit = team.fit and (team.fit.tally_digest, team.fit.ask_everyone, team.fit.trust)
    return members, team.protocol, team.limits.rounds, team.seed, team.chair, fit
