"""The protocol `forecast`."""

from dataclasses import replace

from folkmoot.models.chat import Line
from folkmoot.protocols.registry import protocol
from folkmoot.protocols.rounds import PERCENTAGE, blind, critique, needs_no_reasons
from folkmoot.runtime.pooling import CRUX
from folkmoot.runtime.run import Run
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict

REVISE = (
    f'In a line that starts with "{CRUX}:", name the one point on which you differ from them most. '
    "Then move your estimate only as far as their reasons, and not their numbers, warrant."
)
SHAPE = (Line(CRUX, opening="We differ on whether", sentences=1), PERCENTAGE)


@protocol(kind="probability", replays_as_vote=True)
async def forecast(run: Run, question: Question) -> Verdict:
    """Estimate a probability blind; exchange reasons and revise; pool the last estimates."""
    question = replace(question, kind="probability")
    at_once = needs_no_reasons(run, question)
    poll = await run.poll(question, blind(question, at_once=at_once))
    while not (at_once or poll.unanimous) and run.may_go_on(poll):
        poll = await run.poll(question, critique(run, question, poll, task=REVISE, shape=SHAPE), after=poll)
    return run.decide(question, poll)
