"""A team in a member's seat. It works in the journal and on the budget of the run that asks it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from folkmoot.protocols.registry import protocol_of
from folkmoot.protocols.rounds import opening
from folkmoot.runtime.context import OuterTurn, RunContext, Speaker
from folkmoot.runtime.limits import LimitReached
from folkmoot.runtime.run import Run
from folkmoot.team.procedure import Procedure, with_hooks
from folkmoot.types.config import Limits, Member, TeamConfig
from folkmoot.types.digests import plain_digest
from folkmoot.types.events import Aside, Event, Replied, Spent, ToolRan
from folkmoot.types.prompt import Prompt, shorten
from folkmoot.types.question import LONGEST_QUESTION, Question
from folkmoot.types.turn import Reply, TurnPlace, TurnText
from folkmoot.types.verdict import Verdict

PART = "Your team's part"
EXCHANGE = "What has been put to your team"
UNDECIDED = "We could not settle on an answer."


@dataclass(frozen=True)
class TeamSpeaker:
    team: TeamConfig
    speakers: Mapping[Member, Speaker]

    async def speak(self, context: RunContext, member: Member, place: TurnPlace, prompt: Prompt, among: int) -> Reply:
        """The whole team works out an answer. A form, such as a ranking, is filled in by its chair alone."""
        question = _question(member, prompt, context.question)
        is_forecast = question.form.kind == "probability"
        uncountable = (protocol_of(self.team).counts_only and question.form.kind == "open") or (
            protocol_of(self.team).kind == "probability" and not is_forecast
        )
        # Two seats with one team behind them are two samples of it.
        seed = int(plain_digest([context.team.seed, self.team.seed, member.name]), 16)
        team = replace(self.team, seed=seed, run_code=self.team.run_code or context.team.run_code)
        procedure = Procedure(replace(team, protocol="moot") if uncountable else team, attended=False)
        question, relay = procedure.posed(question, even_if_open=False), partial(_relay, context, place)
        within = OuterTurn(context, place, among)
        inner = procedure.run_in(
            with_hooks(RunContext(context.scope, procedure.team, question, self.speakers, relay, within))
        )
        if prompt.is_free:
            verdict = await procedure.verdict(inner)
            text = _one_voice(verdict, inner)
        else:
            turn = await inner.ask_one(inner.in_role("writer", presides=True), place.stage, prompt)
            verdict, text = inner.undecided(question, ""), turn.text if turn else UNDECIDED
        for failure in verdict.failures:
            context.failures.add(replace(failure, member=f"{member.name}/{failure.member}"))
        for warning, code in zip(verdict.warnings, verdict.warning_codes, strict=True):
            context.warnings[f"In {member.name}: {warning}"] = code
        if team.limits != Limits(rounds=team.limits.rounds):
            Run(context).warn(
                f"{member.name} is on this run's budget, so its own caps on calls, cost and time do not apply."
            )
        if verdict.status == "failed" and inner.limit_reached:
            raise LimitReached(inner.limit_reached)
        if verdict.status == "failed":
            return Reply(error="none of its members replied.", lasting=True, usage=inner.context.steps.usage)
        if not place.aside:
            context.steps.keep(place.path, TurnText(place, text))
        # A short answer is the verdict's own, however the member whose words these are came to make it clear.
        is_short = prompt.clarification and verdict.kind not in ("open", "code")
        answer = None if text == UNDECIDED else verdict.answer if is_short else prompt.read(text, False)
        return Reply(
            text,
            answer=answer,
            is_read=True,
            usage=inner.context.steps.usage,
            calls=verdict.tool_calls,
            sources=verdict.sources,
        )


def _question(member: Member, prompt: Prompt, asked: Question) -> Question:
    """The prompt's question, with whatever else the prompt holds as something that every member is told."""
    if prompt.question is None:
        question = Question(shorten(prompt.written(), LONGEST_QUESTION // 2), kind="open", system=asked.system)
        question = replace(question, documents=tuple(each for each in asked.images if each.image in prompt.images))
    elif prompt.question.agent:
        question = replace(prompt.question, private={})
    else:
        question = replace(prompt.question, private={}, replies={}, example_vote=None)
        if rest := prompt.written(without=opening(prompt.question).conversation[0].paragraphs):
            question = question.told(EXCHANGE, rest)
    return question.told(PART, member.character()) if member.character() else question


def _one_voice(verdict: Verdict, inner: Run) -> str:
    """The answer in the words of the first to give it, and not the explanation, which names members."""
    answer = verdict.answer
    if answer is None or verdict.kind in ("open", "json"):
        return answer or UNDECIDED
    bare = f"```python\n{answer}\n```" if verdict.kind == "code" else f"Answer: {answer}"
    if verdict.spread:  # a pool is nobody's own estimate
        first = (turn for turn in inner.turns if turn.answer is not None)
        nearest = min(first, key=lambda turn: abs(float(turn.answer or 0) - float(answer)))
        return f"{nearest.text}\n\nWith the rest of us, that comes to:\n{bare}"
    return next((turn.text for turn in inner.turns if turn.answer == answer), bare)


def _relay(context: RunContext, place: TurnPlace, event: Event) -> None:
    match event:
        case Spent(usage, call):
            context.emit(Spent(usage, call and replace(call, seat=place.member)))
        case ToolRan():
            context.emit(replace(event, seat=place.member))
        case Replied(turn):
            title = f"{place.member}/{turn.member}, round {turn.round}{': failed' if turn.error else ''}"
            context.note(place.path, Aside(place.round, place.member, title, turn.error or turn.text))
        case Aside(_, _, title, text):
            context.note(place.path, Aside(place.round, place.member, f"{place.member}/{title}", text))
