"""One question's way from its claim to its stored verdict. Resuming is the same thing again."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, AsyncExitStack, contextmanager, nullcontext
from dataclasses import replace
from typing import Any

from folkmoot.errors import InputError, by_front, suggestion
from folkmoot.models.local.catalogue import KNOWN, models_that_fit
from folkmoot.runtime.limits import RunControl
from folkmoot.runtime.recovery import begin_repair, begin_retry, is_repairable, retryable_outages, steps_in, undo_retry
from folkmoot.runtime.steps import codec
from folkmoot.store.journal import Journal, NewRun
from folkmoot.team.fit_checks import with_fitted_choices, with_fitted_form
from folkmoot.team.lifecycle import (
    ParentJob,
    Sponsor,
    check_id,
    check_same,
    claimed,
    context_for,
    new_id,
    pool_for,
    start,
)
from folkmoot.team.procedure import Procedure
from folkmoot.team.speakers import ModelUnavailable, SpeakerPool
from folkmoot.types.config import TeamConfig, default_members
from folkmoot.types.events import EventHandler, RunEnded, RunStarted
from folkmoot.types.question import Question
from folkmoot.types.turn import PersonInput, Waiting
from folkmoot.types.verdict import Verdict, is_unfinished, verdict_from_json

LONGEST_TITLE = 200
LONGEST_WORDS = 100_000  # characters
SMALL_MODELS = 'The default models are small. To seat better ones, "folkmoot init" writes a team file for --team.'
SERVED_SMALL_MODELS = "The default models are small. The server can be started with a team of better ones."
_MARKS: Any = {"fit": {"holds_for": {"questions"}}, **{key: {"questions"} for key in ("pool", "ratings", "records")}}


class Runner:
    """A team, made ready to be asked any number of questions: as parts of a job, on a sponsor's budget, or alone.

    Its models and MCP servers are closed whenever a run ends or waits, unless they are a job's or those of `pool`.
    """

    def __init__(
        self,
        team: TeamConfig,
        parent: ParentJob | None = None,
        sponsor: Sponsor | None = None,
        pool: SpeakerPool | None = None,
    ) -> None:
        self._pool = pool
        self._procedure, self._job, self._parent = Procedure(team, attended=parent is None), parent, parent or sponsor
        self._above = self._parent.journal if self._parent else None
        self.team = team = self._procedure.team
        self._stored = codec(TeamConfig).dump_json(team, exclude=_MARKS, exclude_none=True).decode()
        self._notes = _notes_on_small_models(team)

    def posed(self, question: Question) -> Question:
        """The question as this team takes it. Raises `InputError` if it cannot."""
        names = [member.name for member in self.team.members]
        for name in sorted(question.private.keys() - names):
            raise InputError(f'there are private facts for "{name}", who is not a member; {suggestion(name, names)}')
        question = with_fitted_choices(self.team, question) if self.team.fit else question
        question = with_fitted_form(self.team, question)
        return self._procedure.posed(question, even_if_open=self._job is not None)

    @contextmanager
    def _claimed(self, question: Question, run_id: str, say: str | None) -> Iterator[tuple[Journal, Verdict | None]]:
        limits = self.team.limits
        spec, title = codec(Question).dump_json(question).decode(), " ".join(question.text.split())[:LONGEST_TITLE]
        run = NewRun(run_id, "question", title, spec, self._stored, limits.max_calls, limits.max_cost)
        with claimed(run, self._above) as journal:
            check_same(journal, run, lambda stored: codec(Question).validate_json(stored) == question)
            earlier = None if journal.result is None else verdict_from_json(journal.result)
            if say is not None:
                _record_words(journal, earlier, say)
            yield journal, earlier

    def enrol(self, question: Question, run_id: str, say: str | None = None) -> Verdict | None:
        """Check and store the question, or the words, now; `ask` does the rest later. Returns any final verdict."""
        with self._claimed(self.posed(question), run_id, say) as (journal, earlier):
            journal.hand_over()
            return earlier if self._is_final(earlier, journal) else None

    def _is_final(self, earlier: Verdict | None, journal: Journal) -> bool:
        if earlier is None or is_unfinished(earlier) or self._tries_again(earlier):
            return False
        return not (self._job and earlier.failures and is_repairable(journal))

    async def ask(
        self,
        question: Question,
        run_id: str,
        emit: EventHandler,
        say: str | None = None,
        control: RunControl | None = None,
        *,
        retry: bool = False,
    ) -> Verdict:
        """`say` is the words of the person for whom the run is waiting. `retry` asks those who were out of reach."""
        question, control = self.posed(question), control or RunControl()
        with self._claimed(question, run_id, say) as (journal, earlier):
            retry = retry and bool(retryable_outages(steps_in(journal)))
            if earlier and not retry and self._is_final(earlier, journal):
                return earlier
            if earlier is not None and (earlier.status, earlier.stopped_by) == ("waiting", "person"):
                control.stop()  # answering a stopped run ends it; only a further resume lifts the stop
            before = dict(journal.entries) if retry else {}
            emit(RunStarted(run_id, question.text))
            try:
                with _tracing(run_id, self.team, emit) as watched:
                    verdict = await self._decide(question, journal, watched or emit, earlier, control, retry)
                    if watched:
                        watched(RunEnded(verdict))
            except InputError:
                journal.discard_if_unused()
                raise
            except ModelUnavailable as unavailable:
                explanation = "A model could not be made ready, so nobody was asked."
                verdict = Verdict(
                    run_id=run_id, status="failed", explanation=explanation, failures=unavailable.failures
                )
                if earlier is not None:
                    return verdict
            if self._job and earlier and earlier.failures:
                verdict = _repaired_or_kept(verdict, earlier)
            elif retry and earlier and _falls_short(verdict, earlier):
                undo_retry(journal, before)
                verdict = replace(earlier, usage=verdict.usage)
            await journal.finish_in_group(verdict.status, verdict.to_json(indent=None))
            return verdict

    def _tries_again(self, earlier: Verdict) -> bool:
        """Whether every sort of failed call is made again: never if a later round was built on its failure."""
        blind_only = (
            (self._procedure.protocol.uses_fit or self._procedure.protocol.counts_only)
            and earlier.kind not in ("open", "code")
            and not (self.team.guards or self.team.approval)
            and all(member.is_model or member.is_examples for member in self.team.members)
            and all(vote.round == 1 for vote in earlier.votes)
        )
        return earlier.status == "failed" or bool(self._job and earlier.failures and blind_only)

    async def _decide(
        self,
        question: Question,
        journal: Journal,
        emit: EventHandler,
        earlier: Verdict | None,
        control: RunControl,
        retry: bool,
    ) -> Verdict:
        async with AsyncExitStack() as closing, AsyncExitStack() as listening:
            control.attach(journal)
            listening.callback(control.detach)
            pool = self._pool or pool_for(self._parent, closing, emit)
            await start(journal, [self.team], pool, self._above)
            if self._job:
                begin_repair(journal)
            elif retry:
                begin_retry(journal)
            control.has_begun, retries = True, earlier is not None and self._tries_again(earlier)
            context = context_for(
                journal, self.team, question, pool, emit, self._parent, control, retries_failures=retries
            )
            run = self._procedure.run_in(context)
            for note in self._notes:
                run.warn(note, "small_model")
            try:
                return await self._procedure.verdict(run)
            except Waiting as waiting:
                explanation = f"The run is waiting for {waiting.awaited.member}."
                verdict = Verdict(run_id=run.id, status="waiting", kind=question.form.kind, explanation=explanation)
                return run.finish(replace(verdict, waiting_for=waiting.awaited))


def _tracing(run_id: str, team: TeamConfig, emit: EventHandler) -> AbstractContextManager[EventHandler | None]:
    """Spans are made only if the user asks, or their program has loaded OpenTelemetry's SDK to receive them."""
    if not (os.environ.get("FOLKMOOT_TRACES") or "opentelemetry.sdk.trace" in sys.modules):
        return nullcontext()
    from folkmoot.team.traces import traced

    return traced(run_id, team, emit)


def _notes_on_small_models(team: TeamConfig) -> list[str]:
    if not any(member.is_embedded and member.spec.name in KNOWN for member in team.everyone()):
        return []
    return [by_front(command=SMALL_MODELS, page=SERVED_SMALL_MODELS), *notes_on_fewer_models(team)]


def notes_on_fewer_models(team: TeamConfig) -> list[str]:
    lack = all(member.is_embedded for member in team.members) and models_that_fit()[1]
    if lack and team.members == default_members():
        return [f"The default team has fewer than its three models here: they need {lack}."]
    return []


def _repaired_or_kept(repaired: Verdict, earlier: Verdict) -> Verdict:
    """The earlier verdict stands while a limit or a new outage keeps the repair from getting as far."""
    is_behind = len(repaired.votes) <= len(earlier.votes) or (repaired.answer is None and earlier.answer is not None)
    if repaired.stopped_by == "limit" and is_behind and earlier.status not in ("failed", "waiting"):
        return replace(earlier, stopped_by="limit", usage=repaired.usage)
    is_lost = repaired.answer is None and earlier.answer is not None and len(repaired.votes) < len(earlier.votes)
    return replace(earlier, usage=repaired.usage) if is_lost and repaired.failures else repaired


def _falls_short(retried: Verdict, earlier: Verdict) -> bool:
    """Whether a new outage, a limit or a stop kept a retry from getting as far as the answer that it had."""
    if earlier.answer is None or retried.status == "waiting":
        return False
    is_behind = retried.answer is None or len(retried.votes) < len(earlier.votes)
    return is_behind and bool(retried.failures or is_unfinished(retried))


def _record_words(journal: Journal, earlier: Verdict | None, said: str) -> None:
    """Before any model is made ready, so that they are kept whatever then goes wrong."""
    awaited = earlier.waiting_for if earlier else None
    if awaited is None:
        raise InputError(f'run "{journal.run_id}" is not waiting for a person; resume it with nothing to say')
    if awaited.step in journal:
        raise InputError(
            f'run "{journal.run_id}" already has an answer to what it asked; resume it with nothing to say'
        )
    if not 0 < len(said.strip()) <= LONGEST_WORDS:
        raise InputError(f"say something, of up to {LONGEST_WORDS:,} characters")
    words = PersonInput(said.strip().encode(errors="replace").decode())
    journal.record(awaited.step, PersonInput.TAG, (), codec(PersonInput).dump_json(words).decode(), 0.0)


async def run_question(
    team: TeamConfig,
    question: Question,
    run_id: str | None = None,
    emit: EventHandler = lambda _: None,
    say: str | None = None,
    pool: SpeakerPool | None = None,
    *,
    retry: bool = False,
) -> Verdict:
    """One question by itself. A caller that will resume it can keep its speakers open in a `pool`."""
    run_id = new_id() if run_id is None else check_id(run_id)
    if not question.replies and any(member.is_recorded for member in team.members):
        raise InputError('a "recorded:" member only plays back the replies in a table; seat a real model in its place')
    return await Runner(team, pool=pool).ask(question, run_id, emit, say, retry=retry)
