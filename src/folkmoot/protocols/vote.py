"""The protocol `vote`."""

from folkmoot.core.question import Question
from folkmoot.core.run import Run
from folkmoot.core.verdict import Verdict
from folkmoot.protocols.blind import blind


async def vote(run: Run, question: Question) -> Verdict:
    """Everyone answers blind, and the answers are tallied."""
    question = question.countable()
    return run.decide(question, await run.poll(question, blind(question)))
