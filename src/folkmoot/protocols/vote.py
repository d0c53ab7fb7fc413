"""The protocol `vote`."""

from folkmoot.protocols.endings import converse, most_typical, proved_open
from folkmoot.protocols.fitted_vote import waves, weigh
from folkmoot.protocols.pooled_vote import pooled_verdict
from folkmoot.protocols.registry import protocol
from folkmoot.protocols.rounds import blind, needs_no_reasons
from folkmoot.runtime.run import Run
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict


@protocol(counts_only=True, uses_fit=True, has_one_round=True, replays_as_vote=True)
async def vote(run: Run, question: Question) -> Verdict:
    """Everyone answers blind, and the answers are tallied."""
    question = question.countable()
    if question.is_conversation:
        return await converse(run, question)
    fit, at_once = run.fit, needs_no_reasons(run, question)
    poll = await (waves(run, question, fit) if fit else run.poll(question, blind(question, at_once=at_once)))
    if pooled := await pooled_verdict(run, question, poll):
        return pooled
    if fit:
        return weigh(run, question, poll, fit)
    return most_typical(run, question, poll.rounds[0]) if proved_open(question, poll) else run.decide(question, poll)
