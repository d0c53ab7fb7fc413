"""The protocol `debate`."""

from folkmoot.core.question import Question
from folkmoot.core.run import Run
from folkmoot.core.verdict import Verdict
from folkmoot.protocols.blind import blind
from folkmoot.protocols.critique import critique
from folkmoot.protocols.guards import challenged
from folkmoot.tally import by_final_answer


async def debate(run: Run, question: Question) -> Verdict:
    """Propose blind; then all read all, criticise and refine, until unanimous. Final answers are tallied."""
    question = question.countable()
    poll = await challenged(run, question, await run.poll(question, blind(question)))
    while not poll.unanimous and run.may_go_on(poll):
        poll = await run.poll(question, critique(run, question, poll), after=poll)
    return run.decide(question, poll, by_final_answer)
