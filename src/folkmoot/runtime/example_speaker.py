"""Labelled examples in a member's seat, and what they show the other members."""

from dataclasses import replace
from functools import partial

from folkmoot.background import in_background
from folkmoot.runtime.context import RunContext
from folkmoot.types.config import Member
from folkmoot.types.examples import CASES, ExampleSet, ExampleVote
from folkmoot.types.prompt import Prompt
from folkmoot.types.question import Question
from folkmoot.types.turn import Reply, TurnPlace, TurnText

NO_CHOICES = "The examples can only vote among choices, and this has none."


class ExampleSpeaker:
    """Votes through the embedder, which counts as no call."""

    async def speak(self, context: RunContext, member: Member, place: TurnPlace, prompt: Prompt, among: int) -> Reply:
        if not (prompt.question and context.question.choices):
            return Reply(NO_CHOICES, is_read=True)
        vote = await example_vote(context)
        text = f"This label is the nearest in meaning ({vote.probability:.0%}).\nAnswer: {vote.answer}"
        context.steps.keep(place.path, TurnText(place, text))
        return Reply(text, is_read=True, answer=vote.answer, probability=vote.probability)


async def example_vote(context: RunContext) -> ExampleVote:
    """On the run's question, which has choices."""
    from folkmoot.runtime.example_index import vote_of  # late, as it loads NumPy

    if context.example_vote is None:
        work = partial(in_background, partial(vote_of, context.team.examples or ExampleSet(), context.question))
        context.example_vote = await context.steps.step("examples", work, ExampleVote)
    return context.example_vote


def shortlisted(question: Question, vote: ExampleVote) -> Question:
    """The question with only the shortlisted choices, and with the nearest cases."""
    if not vote.shortlist:
        return question
    abouts = dict(zip(question.choices, question.descriptions, strict=False))
    descriptions = tuple(abouts[choice] for choice in vote.shortlist) if abouts else ()
    question = replace(question, choices=vote.shortlist, descriptions=descriptions)
    cases = "\n".join(f"{' '.join(text.split())} => {label}" for text, label in vote.cases)
    return question.told(CASES, cases) if cases else question
