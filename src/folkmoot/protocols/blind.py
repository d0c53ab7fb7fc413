"""The blind round, with which most protocols begin: the question, and nobody else's words."""

from collections.abc import Collection
from dataclasses import replace

from folkmoot.answers import Kind, read
from folkmoot.core.prompt import Prompt, Quote, Say, stated
from folkmoot.core.question import Question
from folkmoot.core.turn import Stage
from folkmoot.models.chat import Line

BLIND = "blind answers"
REASON = "Think it through step by step, briefly."
ENDINGS: dict[Kind, str] = {
    "choice": 'End with a line that starts with "Answer:" and gives the letter of your choice.',
    "number": 'End with a line that starts with "Answer:" and gives just the number.',
    "math": 'End with a line that starts with "Answer:" and gives just the result, in LaTeX.',
    "text": 'End with a line that starts with "Answer:" and gives your answer in a few words.',
    "probability": 'End with a line that starts with "Answer:" and gives the probability, as a percentage.',
    "json": "End with one JSON value that fits the schema.",
    "code": "Give the whole of the code, with its imports, in one fenced Python block.",
    "auto": 'End with a line that starts with "Answer:" and gives your answer as briefly as you can.',
}
OPEN = "Give your answer in the first sentence, then your main reasons. Be concise."
WEIGH = "Say briefly how often such things happen, and what makes this case more or less likely."
PERCENTAGE = Line("Answer", tuple(f"{number}%" for number in range(1, 100)))
SHAPES: dict[Kind, tuple[Line, ...]] = {"code": (Line("", form="block"),), "probability": (Line("Reason"), PERCENTAGE)}
JSON_AGAIN = "That holds no valid JSON that fits the schema. Reply with the JSON alone."


def blind(question: Question, only: Collection[str] | None = None) -> Stage:
    """For all the members, or `only` those named."""
    prompt = opening(question)
    return Stage(BLIND, lambda member: prompt if only is None or member.name in only else None, blind=True)


def opening(question: Question) -> Prompt:
    form = question.form
    return Prompt(
        (Say("user", (*stated(question), instruction(form.kind))),),
        lambda reply, cut: read(reply, form, cut=cut),
        shape=SHAPES.get(form.kind, ()),
        schema=form.schema,
        reask=JSON_AGAIN if form.schema else ENDINGS["code"] if form.kind == "code" else None,
        question=question,
    )


def informed(question: Question, *paragraphs: str | Quote) -> Prompt:
    """The opening, for a member who is shown more than the question."""
    says = (Say("user", (*stated(question), *paragraphs, instruction(question.form.kind))),)
    return replace(opening(question), says=says, may_consult=True)


def instruction(kind: Kind) -> str:
    if kind in ("open", "code"):
        return ENDINGS.get(kind, OPEN)
    return f"{WEIGH if kind == 'probability' else REASON} {ENDINGS[kind]}"
