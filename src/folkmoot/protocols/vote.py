"""The protocol `vote`."""

from folkmoot.core.question import Question
from folkmoot.core.run import Run
from folkmoot.core.verdict import Verdict
from folkmoot.protocols.blind import blind
from folkmoot.protocols.waves import waves, weigh


async def vote(run: Run, question: Question) -> Verdict:
    """Everyone answers blind, and the answers are tallied."""
    question = question.countable()
    if run.fit:
        return weigh(run, question, await waves(run, question, run.fit), run.fit)
    return run.decide(question, await run.poll(question, blind(question)))
