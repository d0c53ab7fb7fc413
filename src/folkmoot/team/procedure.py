"""A team's protocol, guards, fit and memory, applied to one question."""

from dataclasses import replace

from folkmoot.errors import InputError
from folkmoot.protocols.agent_step import vote_on_step
from folkmoot.protocols.approval import approved
from folkmoot.protocols.guards import before_protocol
from folkmoot.protocols.late_remarks import answer_late_remarks
from folkmoot.protocols.registry import built_in, protocol_of
from folkmoot.runtime.context import RunContext
from folkmoot.runtime.run import Run
from folkmoot.team.before_asking import check_familiar, with_shortlist
from folkmoot.team.fit_checks import CheckedFit, has_stale_pool
from folkmoot.types.config import TeamConfig
from folkmoot.types.fit import AppliedFit
from folkmoot.types.question import NO_SCALE, Question
from folkmoot.types.verdict import Verdict


class Procedure:
    """What a team does with any question. It is not `attended` in a job or within another team, where nobody steers."""

    def __init__(self, team: TeamConfig, *, attended: bool) -> None:
        self.protocol = protocol_of(team)
        if not self.protocol.takes_recorded and any(member.is_examples for member in team.members):
            team = team.without_examples()
        self.team = replace(team, autopilot=True) if self.protocol.is_steered and not attended else team
        self._fit = team.fit and CheckedFit(team, team.fit)
        self._is_pool_stale = bool(team.pool and has_stale_pool(team))
        self._recorded = [member.spec.name for member in team.members if member.is_recorded]
        if self._recorded and not self.protocol.takes_recorded:
            raise InputError(f'a "recorded:" member can only vote, so it has no part in "{team.protocol}"')

    def posed(self, question: Question, *, even_if_open: bool) -> Question:
        """The question as this team takes it, with no recorded replies but its own members'."""
        if question.replies or self._recorded:
            own = {name: chance for name, chance in question.probabilities.items() if name in self._recorded}
            question = replace(
                question, replies={name: question.recorded(name) for name in self._recorded}, probabilities=own
            )
        if self.protocol.kind == "probability":
            question = question.forecast()
        if not question.choices and all(member.is_examples for member in self.team.members):
            raise InputError('"examples" can only vote among choices; give the question some, or seat a model too')
        if question.candidates and not self.protocol.can_vote_blind:
            raise InputError(f'a pair needs a blind vote: the protocol "moot" or "vote", not "{self.team.protocol}"')
        if question.images and not any(member.sees for member in self.team.members):
            name = question.images[0].name
            raise InputError(f"no member can see {name}; seat a model that reads images, or run a scan through OCR")
        if question.prior is not None and question.kind != "probability":
            raise InputError('a prior goes with the kind "probability" only')
        if question.prior is not None and not self.protocol.replays_as_vote:
            raise InputError(f'a prior needs a pool of estimates: the protocol "forecast", not "{self.team.protocol}"')
        if question.kind == "score" and question.scale is None:
            raise InputError(NO_SCALE)
        counts = bool(self._recorded) or self.protocol.counts_only
        question = self._fit.posed(question, even_if_open=counts or even_if_open) if self._fit else question
        return question.countable() if counts else question

    def run_in(self, context: RunContext) -> Run:
        """The run, with the team's fit as it applies to its question."""
        question, fit = context.question, self._fit and self._fit.applied(context.question)
        context.fit = fit if isinstance(fit, AppliedFit) else None
        # Its own author may change what another protocol's prompt means.
        context.accepts_rewording = self.protocol is built_in(self.team.protocol)
        run = Run(context)
        if self._is_pool_stale and question.form.kind == "probability":
            run.warn("The fit of the pool was made for other members or rounds; fit the team again.", "fit")
        elif isinstance(fit, str) and not self._has_other_fit(question):
            run.warn(f"The fit gives no confidence or weights: {fit}.", "fit")
        return run

    def _has_other_fit(self, question: Question) -> bool:
        fits = {"probability": self.team.pool, "score": self.team.ratings, "json": self.team.records}
        return bool(fits.get(question.answer_kind))

    async def verdict(self, run: Run) -> Verdict:
        """Raises `Waiting` if it needs a person's words."""
        team, context = self.team, run.context
        hooks = context.hooks
        if hooks:
            await hooks.before_question()
        question = await before_protocol(run, self.protocol) if team.guards else run.question
        await check_familiar(run)
        question = await with_shortlist(run, question)
        verdict = await (vote_on_step(run, question, self.protocol) if question.agent else self.protocol(run, question))
        if not isinstance(verdict, Verdict):
            raise InputError(f'the protocol "{team.protocol}" must return a Verdict, such as that of run.decide')
        if context.scope.control.remarks and not context.outer:
            verdict = await answer_late_remarks(run, question, verdict)
        verdict = await approved(run, verdict) if team.approval else verdict
        return await hooks.after_verdict(verdict) if hooks else verdict


def with_hooks(context: RunContext) -> RunContext:
    """The context, with the team's memory attached if it has one."""
    if context.team.uses_memory:
        from folkmoot.memory.hooks import MemoryHooks  # late, as it loads NumPy

        context.hooks = MemoryHooks(context)
    return context
