"""How a fitted team votes: blind, in waves, until the lead is safe; and by weight."""

from dataclasses import replace

from folkmoot.protocols.rounds import blind
from folkmoot.runtime.poll import Poll, Tally
from folkmoot.runtime.run import Run
from folkmoot.tally import by_shared_vote
from folkmoot.types.fit import AppliedFit
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict


async def waves(run: Run, question: Question, fit: AppliedFit) -> Poll:
    poll = Poll((), {})
    while (wave := fit.weighing.given(poll.blind_probabilities).next_wave(poll.blind_votes)) and not run.limit_reached:
        poll = await run.poll(question, blind(question, wave, at_once=fit.by_distribution), after=poll)
        if not any(name in poll.blind_votes for name in wave):  # none of them can see the question's image
            poll = await run.poll(question, blind(question, fit.weighing.weights.keys() - poll.blind_votes), after=poll)
            break
    return replace(poll, weights=fit.weighing.weights)


def weigh(run: Run, question: Question, poll: Poll, fit: AppliedFit, tally: Tally = by_shared_vote) -> Verdict:
    """The verdict, with a confidence only if it came about as the calibrated ones did."""
    weighing, votes = fit.weighing.given(poll.blind_probabilities), poll.blind_votes
    doubt = fit.doubt
    if not doubt and (run.limit_reached or any(turn.error for turn in poll.rounds[0]) or any(poll.rounds[1:])):
        doubt = "it was not calibrated for a verdict after a debate, a failure or a limit"
    if not doubt and "vision" in run.context.warnings.values():
        doubt = "it was not calibrated for a verdict without the members who cannot see"
    if not doubt and run.context.heard:
        doubt = "it was not calibrated for a verdict after a person's remark"
    if doubt:
        run.warn(f"The fit gives no confidence: {doubt}.", fit.code)
    # Habits describe blind votes, so after a debate each member has one weight.
    by_habits = weighing.habits is not None and not any(poll.rounds[1:])
    verdict = run.decide(question, poll, (lambda _: weighing.count(votes)) if by_habits else tally)
    if verdict.answer is None:
        return verdict
    confidence = None if doubt else weighing.confidence(votes)
    safe = not any(poll.rounds[1:]) and (len(votes) < len(weighing.weights) or weighing.is_confident(votes))
    asked = f"with {len(votes)} of {len(run.members)} members asked"
    reason = _habits_reason(verdict.answer, poll.cast, asked) if by_habits else f"It leads by weight, {asked}."
    verdict = replace(
        verdict,
        confidence=confidence,
        stopped_by="confidence" if safe and not run.limit_reached else verdict.stopped_by,
        explanation=f"{reason} {verdict.explanation}",
    )
    if weighing.answers_at(confidence, votes):
        return verdict
    chance = "unknown" if confidence is None else f"{confidence:.0%}"
    explanation = (
        f'The leading answer, "{verdict.answer}", is withheld for the target accuracy: its confidence is {chance}.'
    )
    return replace(verdict, status="abstained", answer=None, agreement=None, confidence=None, explanation=explanation)


def _habits_reason(answer: str, cast: list[str], asked: str) -> str:
    reason = f"It is the likeliest label, given what these members' votes meant on the fitted questions, {asked}."
    if answer not in cast:
        return f"{reason} No member voted for it."
    commonest = max(cast, key=cast.count)
    return f'{reason} More members voted for "{commonest}".' if cast.count(commonest) > cast.count(answer) else reason
