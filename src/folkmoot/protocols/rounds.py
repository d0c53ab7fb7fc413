"""The rounds that protocols share: answering blind, criticising peers, and arguing against an answer."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from folkmoot.answers import Form, Kind, fault_in, group, is_conversation, is_prose, label, read, withdraws
from folkmoot.answers.form import LONGEST_NAME
from folkmoot.answers.novelty import SAME_IDEA, likeness
from folkmoot.answers.phrases import is_yes_or_no
from folkmoot.models.chat import Ending, Line
from folkmoot.runtime.choice_prompt import choice_prompt, estimates_at_once, votes_at_once
from folkmoot.runtime.poll import Poll
from folkmoot.runtime.ratings import rating_fit
from folkmoot.runtime.run import Run
from folkmoot.types.config import Member
from folkmoot.types.prompt import Clarification, Prompt, PromptMessage, Quote, shown, stated
from folkmoot.types.question import Question
from folkmoot.types.turn import RoundPlan, Turn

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
BY_NAME = 'End with a line that starts with "Answer:" and gives the name of your choice, exactly as it is listed.'
OPEN = "Give your answer in the first sentence, then your main reasons. Be concise."
IN_FULL = (
    "Give your answer in the first sentence. Then answer in full, at the length that the question needs, with your "
    "reasons, and with the address of each source that you used."
)
TALK = "Reply to that message as a helpful assistant, briefly."
WEIGH = "Say briefly how often such things happen, and what makes this case more or less likely."
PERCENTAGE = Line("Answer", tuple(f"{number}%" for number in range(1, 100)))
SHAPES: dict[Kind, tuple[Line, ...]] = {"code": (Line("", form="block"),), "probability": (Line("Reason"), PERCENTAGE)}
JSON_AGAIN = "That does not hold exactly one valid JSON value that fits the schema.{fault} Reply with the JSON alone."
AGAIN = 'Your answer is not clear. Reply with nothing but {what}, or with "unsure" if you have no one answer.'
ALONE: dict[Kind, str] = {
    "choice": "the letter of your choice",
    "number": "the number, written out in digits, with a point for decimals and no unit or thousands separator",
    "math": "the result, in LaTeX",
    "probability": "the probability, as a percentage",
}


def blind(question: Question, only: Collection[str] | None = None, *, at_once: bool = False) -> RoundPlan:
    """A round in which members answer the question without seeing each other's replies.

    Args:
        question: What they answer.
        only: The names of those who are asked, if not all.
        at_once: On choices, embedded members give their probabilities in place of reasons, unless it is arithmetic.
    """
    written = opening(question)

    def prompt(member: Member) -> Prompt | None:
        if only is not None and member.name not in only:
            return None
        return choice_prompt(written, question, member) if at_once and votes_at_once(member, question) else written

    return RoundPlan(BLIND, prompt, blind=True)


def needs_no_reasons(run: Run, question: Question) -> bool:
    """Whether embedded members may give their probabilities. A fit holds only for replies like those that it saw."""
    if run.fit:
        return run.fit.by_distribution
    if run.context.outer:  # the team that this one sits in may debate its reasons
        return False
    if "facts" in run.team.guards and any(map(run.context.private_to, run.members)):
        return False  # with no room for reasons, they do not put the shared facts together
    if question.kind == "probability":
        return estimates_at_once(run.team)
    ratings = rating_fit(run.team, question)[0]
    return not (ratings and ratings.holds_for and not ratings.by_distribution)


def in_full(question: Question) -> RoundPlan:
    """A blind round of whole answers to an open question. An embedded model has room only for a short one."""
    short, whole = opening(question), whole_answer(question)
    return RoundPlan(BLIND, lambda member: short if member.is_embedded else whole, blind=True)


def whole_answer(question: Question) -> Prompt:
    short = opening(question)
    if closing(question.form) != OPEN:
        return short
    return replace(short, conversation=(PromptMessage("user", (*stated(question), IN_FULL)),))


def opening(question: Question) -> Prompt:
    if question.candidates:
        return replace(opening(shown(question)), swapped=opening(shown(question, swapped=True)))
    form = question.form
    is_short = form.kind not in ("open", "code")
    return Prompt(
        (PromptMessage("user", (*stated(question), instruction(form))),),
        partial(_read, question, False),
        shape=SHAPES.get(form.kind, ()),
        schema=form.schema,
        ending=_ending(form),
        reask=ENDINGS["code"] if form.kind == "code" else None,
        clarification=Clarification(partial(_again, question), partial(_read, question, True)) if is_short else None,
        question=question,
    )


def _ending(form: Form) -> Ending | None:
    """`None` where the reply may rightly be a discussion, or has a shape of its own."""
    if form.kind not in ("choice", "number", "math", "text", "json"):
        return None
    texts = [" ".join(choice.split()) for choice in form.choices if len(choice) <= LONGEST_NAME]
    spellings = (*texts, *(text[0].upper() + text[1:] for text in texts))
    return Ending("number" if form.kind == "number" else "text", form.names, form.schema, spellings)


def _again(question: Question, reply: str) -> str | None:
    """The request for the answer alone, unless the member has declined to give one or the question has none."""
    form = question.form
    if form.kind == "json":
        answer = read(reply, form) if question.validator else None
        fault = question.validator(answer) if question.validator and answer else fault_in(reply, form.schema)
        return JSON_AGAIN.format(fault=f" {fault}".rstrip())
    if withdraws(reply) or (form.kind == "auto" and is_prose(reply, question.text)):
        return None
    if question.scale and not question.choices:
        return AGAIN.format(what=f"one number from {question.scale}")
    what = ALONE.get(
        form.kind, "yes or no" if is_yes_or_no(question.text) else "your answer, in as few words as you can"
    )
    return AGAIN.format(what=what if form.is_lettered else "the name of your choice, exactly as it is listed")


def _read(question: Question, is_alone: bool, reply: str, cut: bool) -> str | None:
    scale = question.scale
    answer = read(scale.bare(reply) if scale else reply, question.form, cut=cut, alone=is_alone)
    if scale and scale.place(answer) is None:
        return None
    return None if answer and question.validator and question.validator(answer) else answer


def informed(question: Question, *paragraphs: str | Quote) -> Prompt:
    """A prompt that asks for an answer to the question, after more for the member to read.

    Args:
        question: What it answers. The reply is read as that kind of answer.
        *paragraphs: Instructions as strings, and members' words as `Quote`s, which are fenced and may be shortened.
    """
    conversation = (PromptMessage("user", (*stated(question), *paragraphs, instruction(question.form))),)
    return replace(opening(question), conversation=conversation, may_consult=True)


def instruction(form: Form) -> str:
    if form.kind in ("open", "code"):
        return closing(form)
    return f"{WEIGH if form.kind == 'probability' else REASON} {closing(form)}"


def closing(form: Form) -> str:
    """How a member is told to end its reply."""
    if form.kind == "open" and form.question and is_conversation(form.question):
        return TALK
    return ENDINGS.get(form.kind, OPEN) if form.is_lettered else BY_NAME


CHALLENGED = "A colleague was assigned to argue against the answer that you all gave. It may be right or wrong."
RECONSIDER = "Check your answer against that, step by step. Change it only if you find that it is wrong."
DIFFER = (
    "Take it that this is wrong. Find what it overlooks, work the question out another way, "
    "and argue for a different answer."
)
SAME = "You must give an answer that is different from theirs."
OBJECTION = Line("", opening="That answer is wrong, because", sentences=5, fresh=True)


def contrary(question: Question, proposal: Turn) -> Prompt:
    """Asks for another answer than the proposal's. The same one counts as none."""
    plain, ending = opening(question), closing(question.form)
    others = tuple(
        name for name, choice in zip(question.form.names, question.choices, strict=True) if choice != proposal.answer
    )
    answer = Line("Answer", others) if others else Line("", opening="Answer:", form="statement")

    def read(reply: str, cut: bool) -> str | None:
        answer = plain.read(reply, cut)
        return None if answer is None or same_answer(question, answer, proposal.answer or "") else answer

    return replace(
        plain,
        conversation=(
            PromptMessage(
                "user", (*stated(question), Quote(proposal.text, "An answer was proposed"), f"{DIFFER} {ending}")
            ),
        ),
        read=read,
        shape=plain.shape if question.form.kind in ("open", "code", "json") else (OBJECTION, answer),
        ending=plain.ending and replace(plain.ending, options=others, spellings=()),
        clarification=None,
        fault="it gave no different answer.",
        reask=f"{SAME} {ending}",
    )


def same_answer(question: Question, one: str, other: str) -> bool:
    if question.form.kind == "open":
        return likeness(one, other) > (1 + SAME_IDEA) / 2 and _denies(one) == _denies(other)
    return len(set(group([one, other], question.form).values())) == 1


def _denies(sentence: str) -> bool:
    return any(
        word in ("no", "not", "never") or word.endswith("n't") for word in sentence.casefold().replace(",", " ").split()
    )


CRITIQUE_TITLE = "critique and answer again"
PEERS = "Others answered the same question. They may be right or wrong."
CRITIQUE = (
    "Find the first step at which you and they differ, and check that step against the question's own words. "
    "Do not take up an answer that you have not checked."
)

# Given a reader's own turn (if it has had one) and its peers' in shuffled order: those it is to read.
Selection = Callable[[Turn | None, Sequence[Turn]], Sequence[Turn]]


def critique(
    run: Run,
    question: Question,
    poll: Poll,
    select: Selection = lambda _, peers: peers,
    *,
    task: str = CRITIQUE,
    shape: tuple[Line, ...] = (),
) -> RoundPlan:
    """A round in which each member reads its peers' last replies, unnamed and shuffled, and answers again.

    Args:
        run: The run.
        question: What they answer.
        poll: The rounds so far.
        select: Given a member's own turn and its peers', returns those that it is to read. With none, it sits out.
        task: What it is told to do with them.
        shape: The lines to which an embedded model's reply is held.
    """
    standing, first, ending = poll.standing, opening(question), f"{task} {closing(question.form)}"
    first = replace(first, may_consult=True, shape=shape or first.shape)

    def prompt(member: Member) -> Prompt | None:
        own = standing.get(member.name)
        others = [turn for turn in standing.values() if turn is not own]
        peers = select(own, run.shuffled(others, f"critique-{len(poll.rounds)}/{member.name}"))
        if not peers or (run.fit and member.name not in poll.blind_votes):
            return None
        quotes = anonymous(peers, numbered=bool(question.choices))
        request: tuple[str | Quote, ...] = (PEERS, *quotes, ending)
        if own is None:
            return replace(first, conversation=(PromptMessage("user", (*stated(question), *request)),))
        # As a continuation of the blind round, most of which the server still has in its prompt cache.
        return first.followed_by(own.text, *request)

    return RoundPlan(CRITIQUE_TITLE, prompt)


def anonymous(turns: Sequence[Turn], *, numbered: bool = False) -> list[Quote]:
    """They are `numbered` where the choices have the letters, or "A is right" could mean either."""
    return [Quote(turn.text, f"Response {at + 1 if numbered else label(at)}") for at, turn in enumerate(turns)]


async def challenged(run: Run, question: Question, poll: Poll) -> Poll:
    """The guard "dissenter": if all agreed at once, one argues for another answer, and all answer again."""
    voters = [turn for turn in poll.turns if turn.answer is not None]
    if "dissenter" not in run.team.guards or not (voters and poll.unanimous and run.may_go_on(poll)):
        return poll
    dissenters = [member for member in run.in_role("dissenter", busy=run.members) if not member.only_votes]
    case = await run.ask_one(dissenters, "an assigned dissenter objects", contrary(question, voters[0]))
    if case is None or case.answer is None:
        return poll

    def prompt(member: Member) -> Prompt | None:
        own, request = poll.standing.get(member.name), f"{RECONSIDER} {closing(question.form)}"
        quote = Quote(case.text, "Its case")
        return opening(question).followed_by(own.text, CHALLENGED, quote, request) if own else None

    return await run.poll(question, RoundPlan("answer the dissenter", prompt), after=replace(poll, challenge=case))
