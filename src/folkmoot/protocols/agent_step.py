"""One step of an agent that has the team for its model: members propose tool calls or a reply, and the team votes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from folkmoot.answers.novelty import likeness
from folkmoot.models.chat import ToolCall
from folkmoot.protocols.registry import Protocol
from folkmoot.runtime.run import Run
from folkmoot.tally.distributions import pooled
from folkmoot.tally.plurality import counted
from folkmoot.types.digests import plain_digest
from folkmoot.types.prompt import Prompt, PromptMessage
from folkmoot.types.question import AgentStep, Question
from folkmoot.types.tools import canonical_arguments, fault_in_arguments
from folkmoot.types.turn import RoundPlan, Turn
from folkmoot.types.verdict import Dissent, Verdict, Vote

REPLY = ""  # in the place of a tool's name
REPLIES = "(a reply)"  # as a vote is shown
Proposal = tuple[ToolCall, ...]  # canonical, and each id counts the same calls before it; empty for a reply


async def vote_on_step(run: Run, question: Question, protocol: Protocol) -> Verdict:
    """First on which tool to call, if any, and then on its arguments. Nothing is run.

    If they choose to reply, and a form of answer was asked for, the team's own `protocol` finds it.
    """
    step = question.agent
    assert step is not None
    prompt = _prompt(question, step)
    number = 0 if question.is_pinned else 1  # the protocol may follow, with a first round of its own
    turns = await run.ask_all(RoundPlan("propose the next step", lambda _: prompt, blind=True, number=number))
    proposals = {turn.member: own for turn in turns if (own := _proposal(run, turn, step)) is not None}
    if not proposals:
        return run.undecided(question, "No member gave a reply, or a call that fits the tools.")
    weights = run.fit.weighing.weights if run.fit else {}
    weights = {turn.member: weights.get(turn.member, 1.0) for turn in turns}
    chosen = _chosen_tool(run, [turn for turn in turns if turn.member in proposals], proposals, weights)
    if chosen == REPLY and question.is_pinned:
        return await protocol(run, _without_tools(question, step))
    calls = _chosen_calls(chosen, proposals, weights) if chosen else ()
    agreeing = [name for name, own in proposals.items() if ({*calls} <= {*own} if calls else not own)]
    replies = [turn for turn in turns if turn.member in agreeing]
    typical = max(replies, key=lambda turn: sum(likeness(turn.text, other.text) for other in replies))
    made = (_as_written(call, turns, step) for call in calls)
    others: dict[Proposal, list[Turn]] = {}
    for turn in (turn for turn in turns if turn.member in proposals and turn.member not in agreeing):
        others.setdefault(proposals[turn.member], []).append(turn)
    did = (
        "proposed this call"
        if calls
        else f"would reply, and this is {typical.member}'s reply, the most like the others"
    )
    verdict = Verdict(
        run_id=run.id,
        status="decided",
        stopped_by="agreement" if len(agreeing) == len(turns) else "rounds",
        kind="text" if calls else "open",
        answer=_shown(calls) if calls else typical.text,
        agreement=len(agreeing) / len(turns) if calls else None,  # replies may contradict each other
        explanation=f"{len(agreeing)} of {len(turns)} members {did}.",
        dissent=tuple(Dissent(_shown(own), tuple(t.member for t in by), by[0].text) for own, by in others.items()),
        votes=tuple(
            Vote(t.member, 1, _shown(proposals[t.member]) if t.member in proposals else None)
            for t in turns
            if not t.error
        ),
        tool_calls=tuple(replace(call, id=f"call_{plain_digest([run.id, at], 24)}") for at, call in enumerate(made)),
    )
    return run.finish(verdict)


def _prompt(question: Question, step: AgentStep) -> Prompt:
    """The agent's conversation as it is, with nothing of ours but any files at its start."""
    conversation = tuple(
        PromptMessage(each.role, (each.text,) if each.text else (), (*each.calls, *each.results))
        for each in step.conversation
    )
    prompt = Prompt(
        conversation, lambda reply, _: reply or None, question=question, tools=step.tools, tool_choice=step.tool_choice
    )
    return prompt.between([document.stated for document in question.documents], [])


def _without_tools(question: Question, step: AgentStep) -> Question:
    return replace(question, agent=None).told(
        "The conversation so far", _prompt(replace(question, documents=()), step).written()
    )


def _proposal(run: Run, turn: Turn, step: AgentStep) -> Proposal | None:
    """`None` if it has no vote. A call of no such tool, or with arguments that do not fit, is left out."""
    if not turn.calls:
        return () if turn.answer and step.tool_choice != "required" else None
    schemas = {tool.name: tool.schema for tool in step.tools if step.tool_choice != "none"}
    calls: list[ToolCall] = []
    for call in turn.calls:
        fault = (
            fault_in_arguments(call.arguments, schemas[call.name]) if call.name in schemas else "there is no such tool"
        )
        if fault:
            run.warn(f"{turn.member}'s call of {call.name[:100]} had no vote: {fault}")
        else:
            same = call.name, canonical_arguments(call.arguments, schemas[call.name]) or "{}"
            calls.append(ToolCall(str(sum((each.name, each.arguments) == same for each in calls)), *same))
    return tuple(calls[: 1 if step.is_one_call else None]) or None


def _as_written(call: ToolCall, turns: Sequence[Turn], step: AgentStep) -> ToolCall:
    """By the first to propose it, since the order of keys can matter, as in a database's sort."""
    schema = next(tool.schema for tool in step.tools if tool.name == call.name)
    named = (each for turn in turns for each in turn.calls if each.name == call.name and each.arguments.strip())
    return next((each for each in named if canonical_arguments(each.arguments, schema) == call.arguments), call)


def _chosen_tool(
    run: Run, turns: Sequence[Turn], proposals: Mapping[str, Proposal], weights: Mapping[str, float]
) -> str:
    """A tie goes to the earlier member. The default models' probabilities are pooled, as they are for choices."""
    named = [
        (name, member) for member, own in proposals.items() for name in dict.fromkeys(c.name for c in own) or [REPLY]
    ]
    scores = dict(counted((name, weights[member]) for name, member in named).scores)
    if (shipped := run.team.shipped_weights) and all(turn.tool_chances for turn in turns):
        scores = dict(pooled([(turn.tool_chances or {}, shipped[turn.member]) for turn in turns]).scores)
    return max((name for name, _ in named), key=lambda name: scores.get(name, 0))


def _chosen_calls(name: str, proposals: Mapping[str, Proposal], weights: Mapping[str, float]) -> Proposal:
    """The best call of that tool, and those that most of the team would make beside it, in a member's own order."""
    made = [call for own in proposals.values() for call in own]
    support = {call: sum(weights[member] for member, own in proposals.items() if call in own) for call in made}
    rivals = [call for call in made if call.name == name]
    best = max(rivals, key=lambda call: (round(support[call], 9), sum(_closeness(call, other) for other in rivals)))

    def is_beside(call: ToolCall) -> bool:
        both = sum(weights[member] for member, own in proposals.items() if call in own and best in own)
        return call == best or 2 * both > sum(weights[member] for member in proposals)

    return max((tuple(filter(is_beside, own)) for own in proposals.values() if best in own), key=len)


def _closeness(one: ToolCall, other: ToolCall) -> float:
    """For free text, such as a query, in which no two members agree to the letter."""
    ours, theirs = json.loads(one.arguments), json.loads(other.arguments)
    alike = (
        likeness(str(ours[key]), str(theirs[key])) if ours[key] != theirs[key] else 1 for key in ours.keys() & theirs
    )
    return round(sum(alike) / max(1, len(ours.keys() | theirs)), 9)


def _shown(proposal: Proposal) -> str:
    return "; ".join(f"{call.name} {call.arguments}" for call in proposal) or REPLIES
