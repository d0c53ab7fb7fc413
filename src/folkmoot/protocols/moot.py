"""The protocol `moot`, the default."""

from collections.abc import Sequence

from folkmoot.answers import Kind
from folkmoot.protocols.code import code
from folkmoot.protocols.council import council, deliberate
from folkmoot.protocols.endings import converse, proved_open
from folkmoot.protocols.fitted_vote import waves, weigh
from folkmoot.protocols.forecast import forecast
from folkmoot.protocols.pooled_vote import pooled_verdict
from folkmoot.protocols.registry import Protocol, protocol
from folkmoot.protocols.rounds import blind, challenged, critique, needs_no_reasons
from folkmoot.protocols.vote import vote
from folkmoot.runtime.run import Run
from folkmoot.tally import by_final_answer, by_shared_vote
from folkmoot.types.question import Question
from folkmoot.types.turn import Turn
from folkmoot.types.verdict import Verdict

DELEGATES: dict[Kind, Protocol] = {"open": council, "code": code, "probability": forecast}


@protocol(uses_fit=True, debates=True, replays_as_vote=True, delegates=DELEGATES)
async def moot(run: Run, question: Question) -> Verdict:
    """Answer blind, and debate the distinct positions unless settled. Blind and later votes count together."""
    if question.is_conversation:
        return await converse(run, question)
    if question.is_never_debated:
        return await vote(run, question)
    if question.form.kind in DELEGATES:
        return await DELEGATES[question.form.kind](run, question)
    fit = run.fit
    at_once = needs_no_reasons(run, question) and not {"dissenter", "reasons"} & {*run.team.guards}
    poll = await (waves(run, question, fit) if fit else run.poll(question, blind(question, at_once=at_once)))
    if pooled := await pooled_verdict(run, question, poll):
        return pooled
    if not fit and proved_open(question, poll):
        return await deliberate(run, question, poll.rounds[0])
    confident = fit and fit.weighing.given(poll.blind_probabilities).is_confident(poll.blind_votes)
    poll = poll if confident else await challenged(run, question, poll)
    while not (confident or (poll.unanimous if fit else poll.is_settled)) and run.may_go_on(poll):
        poll = await run.poll(question, critique(run, question, poll, _other_positions), after=poll)
    # Half of a unanimous blind vote could never be outweighed, so after a challenge the last answers count.
    tally = by_final_answer if poll.challenge else by_shared_vote
    if not fit and poll.weights and not tally(poll.ballots).winner:  # the best member alone has changed its answer
        tally = by_final_answer
    return weigh(run, question, poll, fit, tally) if fit else run.decide(question, poll, tally)


def _other_positions(own: Turn | None, peers: Sequence[Turn]) -> list[Turn]:
    """One reply for each position but the reader's own, so that numbers do not stand in for reasons."""
    positions = {turn.answer: turn for turn in peers if turn.answer not in (None, own and own.answer)}
    return list(positions.values())
