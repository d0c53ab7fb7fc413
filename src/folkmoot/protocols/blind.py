"""The blind round, with which every protocol begins: the question, and nobody else's words."""

from folkmoot.answers import Kind, label, read
from folkmoot.core.prompt import Prompt, Say, fenced
from folkmoot.core.question import Question
from folkmoot.core.turn import Stage

REASON = "Think it through step by step, briefly."
ENDINGS: dict[Kind, str] = {
    "choice": 'End with a line that starts with "Answer:" and gives the letter of your choice.',
    "number": 'End with a line that starts with "Answer:" and gives just the number.',
    "math": 'End with a line that starts with "Answer:" and gives just the result, in LaTeX.',
    "text": 'End with a line that starts with "Answer:" and gives your answer in a few words.',
    "auto": 'End with a line that starts with "Answer:" and gives your answer as briefly as you can.',
}
OPEN = "Give your answer in the first sentence, then your main reasons. Be concise."


def blind(question: Question) -> Stage:
    prompt = opening(question)
    return Stage("blind answers", lambda _: prompt)


def opening(question: Question) -> Prompt:
    form = question.form
    instruction = OPEN if form.kind == "open" else f"{REASON} {ENDINGS[form.kind]}"
    return Prompt((Say("user", (*stated(question), instruction)),), lambda reply, cut: read(reply, form, cut=cut))


def stated(question: Question) -> tuple[str, ...]:
    """The question's paragraphs: its documents, its own text unchanged, and its choices."""
    documents = (fenced(f"The file {document.name}", document.text) for document in question.documents)
    choices = "\n".join(f"{label(index)}. {choice}" for index, choice in enumerate(question.choices))
    return (*documents, question.text, *([choices] if choices else []))
