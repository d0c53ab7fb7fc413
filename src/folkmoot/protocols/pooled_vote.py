"""The verdict where every member voted by its probabilities, so that there are no reasons to debate.

On a long list of labels, the default models are joined by a vote from the meanings of the labels' names. Small models
pass over most of such a list. The embedder reads every name, and makes other mistakes than they do.
"""

from dataclasses import dataclass, replace
from functools import partial

from folkmoot.background import in_background
from folkmoot.models.chat import vote_text
from folkmoot.models.local.catalogue import LABEL_NAMES
from folkmoot.protocols.rounds import BLIND
from folkmoot.runtime.choice_prompt import FEW_CHOICES, NUMBER
from folkmoot.runtime.context import RunContext
from folkmoot.runtime.poll import Poll, pooling_weights
from folkmoot.runtime.run import Run
from folkmoot.types.config import EXAMPLES, Member
from folkmoot.types.prompt import Prompt
from folkmoot.types.question import Question
from folkmoot.types.turn import Reply, RoundPlan, TurnPlace, TurnText
from folkmoot.types.verdict import Verdict

NO_EMBEDDER = "The embedder could not be had, so the labels' names had no vote. On a long list that costs accuracy."


@dataclass(frozen=True)
class _Names:
    distribution: dict[str, float]

    async def speak(self, context: RunContext, member: Member, place: TurnPlace, prompt: Prompt, among: int) -> Reply:
        text, (answer, probability) = vote_text(self.distribution), next(iter(self.distribution.items()))
        context.steps.keep(place.path, TurnText(place, text))
        return Reply(text, is_read=True, answer=answer, probability=probability, distribution=self.distribution)


async def pooled_verdict(run: Run, question: Question, poll: Poll) -> Verdict | None:
    """`None` if any member wrote its reply, or if a fit is to count the votes.

    One that had no labels knows less of the default models than the weights that ship for them.
    """
    weights, fit = pooling_weights(run.team, question), run.fit and run.team.fit
    if not poll.pooled or (fit and (fit.labelled or not weights)):
        return None
    poll = replace(poll, weights=weights)
    if weights and _is_label_set(question) and LABEL_NAMES not in poll.blind_votes:
        poll = await _with_label_names(run, question, poll)
    pooled = poll.pooled
    assert pooled is not None
    return run.decide(question, poll, lambda _: pooled)


async def _with_label_names(run: Run, question: Question, poll: Poll) -> Poll:
    from folkmoot.runtime.example_index import chances_by_name  # late, as it loads NumPy

    work = partial(in_background, partial(chances_by_name, question))
    if not (distribution := await run.step("label-names", work, dict[str, float])):
        run.warn(NO_EMBEDDER, "embedder")
        return poll
    voter = Member(LABEL_NAMES, EXAMPLES)
    run.context.speakers[voter] = _Names(distribution)
    plan = RoundPlan(BLIND, lambda _: Prompt.of(question.text), blind=True, members=[voter])
    return await run.poll(question, plan, after=poll)


def _is_label_set(question: Question) -> bool:
    """The embedder reads only the question's own words, and can make nothing of numbers."""
    if len(question.choices) <= FEW_CHOICES or question.kind == "score" or question.documents or question.private:
        return False
    return 2 * sum(bool(NUMBER.fullmatch(choice)) for choice in question.choices) < len(question.choices)
