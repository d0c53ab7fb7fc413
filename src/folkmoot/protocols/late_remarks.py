"""A further round, for a person's remarks that came too late for the protocol's own."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from folkmoot.protocols.endings import by_one
from folkmoot.protocols.rounds import informed
from folkmoot.runtime.limits import Remark
from folkmoot.runtime.run import Run
from folkmoot.types.prompt import Prompt, PromptMessage, Quote, stated
from folkmoot.types.question import Question
from folkmoot.types.turn import RoundPlan
from folkmoot.types.verdict import Verdict

TITLE = "answer your remark"
BEFORE = "Your team's answer, before the person added that"
REPLY = "Reply to what the person has added, concisely."
FOUND = "What your team had come to, before the person added that"
ADD = "That stands, so do not repeat it. Say concisely what the person's addition changes or adds."
ADDED = "{answer}\n\nAfter your remark: {addition}"


async def answer_late_remarks(run: Run, question: Question, verdict: Verdict) -> Verdict:
    remarks, answered = run.context.scope.control.remarks, list[Remark]()
    for number in itertools.count(1):
        if run.limit_reached or _unheard(run, remarks) in ([], answered):
            break
        answered = _unheard(run, await run.context.remarks_so_far(f"afterword-{number}"))
        if any(remark.to is None for remark in answered):
            verdict = await _reconsidered(run, question, verdict)
        else:
            await _replied(run, question, {remark.to for remark in answered})
    for remark in _unheard(run, remarks):
        run.warn(
            f'The run ended before {remark.to or "any member"} could answer the remark "{remark.text[:100]}".', "remark"
        )
    return run.finish(verdict)


def _unheard(run: Run, remarks: Sequence[Remark]) -> list[Remark]:
    anyone = max(run.context.heard.values(), default=0)
    return [each for at, each in enumerate(remarks) if at >= (run.context.heard.get(each.to, 0) if each.to else anyone)]


def _so_far(verdict: Verdict) -> list[Quote]:
    """Never an explanation, which names members."""
    return [Quote(verdict.answer, BEFORE)] if verdict.answer else []


async def _added_to(run: Run, question: Question, earlier: Verdict) -> Verdict:
    """A panel's brief and a list of ideas are the work of all, so one member's reply is added and replaces nothing."""
    # A brief names members, so the positions that it was written from stand in for it.
    positions = {turn.member: turn.text for turn in run.turns if turn.answer}.values()
    found = "\n\n".join(positions) if earlier.brief else earlier.answer or ""
    conversation = (PromptMessage("user", (*stated(question), Quote(found, FOUND), ADD)),)
    prompt = Prompt(conversation, lambda text, _: text or None, may_consult=True)
    turn = await run.ask_one(run.in_role("writer", presides=True), TITLE, prompt)
    if turn is None or turn.answer is None:
        return earlier
    answer = ADDED.format(answer=earlier.answer, addition=turn.text)
    explanation = f"{earlier.explanation} {turn.member} alone wrote what follows your remark."
    brief = earlier.brief and replace(earlier.brief, recommendation=answer)
    return replace(earlier, answer=answer, explanation=explanation, brief=brief)


async def _reconsidered(run: Run, question: Question, earlier: Verdict) -> Verdict:
    """All vote again. What cannot be voted on, one member writes again."""
    if earlier.kind == "open" and (earlier.brief or earlier.ideas):
        return await _added_to(run, question, earlier)
    if earlier.kind in ("open", "code"):
        question = replace(question, kind=earlier.kind)
        turn = await run.ask_one(run.in_role("writer", presides=True), TITLE, informed(question, *_so_far(earlier)))
        if turn is None or turn.answer is None:
            return earlier
        why = f"{turn.member} wrote this after your remark, and it has been neither reviewed nor tested."
        later = by_one(run, question, turn, why, "rounds", [turn])
    else:
        prompt = informed(question)
        poll = await run.poll(question, RoundPlan(TITLE, lambda _: prompt))
        later = run.decide(question, replace(poll, title="Votes after your remark"))
        if later.status in ("failed", "abstained"):
            return earlier
        later = replace(later, agreement=None)
    return replace(later, votes=(*earlier.votes, *later.votes), brief=earlier.brief, ideas=earlier.ideas)


async def _replied(run: Run, question: Question, names: set[str | None]) -> None:
    """Those who were addressed reply, and the verdict stands."""
    for member in [member for member in run.context.speakers if member.name in names]:
        own = [Quote(turn.text, "You said") for turn in run.turns if turn.member == member.name and turn.text]
        conversation = (PromptMessage("user", (*stated(question), *own[:1], *own[1:][-1:], REPLY)),)
        await run.ask_one([member], TITLE, Prompt(conversation, lambda *_: None, may_consult=True))
