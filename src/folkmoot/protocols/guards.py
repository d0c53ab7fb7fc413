"""What the guards against groupthink do before a protocol: pooling private facts."""

from folkmoot.answers.novelty import ANSWER_LINE
from folkmoot.answers.text import sentences
from folkmoot.models.chat import Line
from folkmoot.protocols.registry import Protocol
from folkmoot.runtime.run import Run
from folkmoot.types.config import Member
from folkmoot.types.prompt import Prompt, PromptMessage, shorten, stated
from folkmoot.types.question import Question
from folkmoot.types.turn import RoundPlan

SHARE = (
    "Do not answer yet, and give no opinion. Your colleagues have not seen what only you know. "
    "Tell them each of those facts that bears on the question, exactly, and nothing else."
)
SHARED = "Facts that members of your team have shared"
LONGEST_SHARE = 5000  # characters
MOST_QUOTED = 50  # sentences


async def before_protocol(run: Run, protocol: Protocol) -> Question:
    """The question with any facts that members pool. It warns of the guards that will have no part."""
    team = run.team
    for guard in ("dissenter", "reasons"):
        debates = protocol.debates and team.limits.rounds > 1 and run.question.form.kind != "open"
        if guard in team.guards and not debates:
            run.warn(
                f'The guard "{guard}" had no part: it needs "moot" or "debate", a checkable answer and 2 rounds.',
                "guard",
            )
    if "facts" not in team.guards:
        return run.question
    if run.question.agent:
        run.warn('The guard "facts" had no part: members share nothing in a step with tools.', "guard")
        return run.question
    return await pooled_facts(run, run.question)


async def pooled_facts(run: Run, question: Question) -> Question:
    """Before any opinion, those who hold something private say what of it matters. Nobody learns who said what."""
    conversation = (PromptMessage("user", (*stated(question), SHARE)),)

    def sharing(member: Member) -> Prompt | None:
        known = tuple(each for document in run.context.private_to(member) for each in sentences(document.text))
        # The embedded engine quotes short documents, since it garbles what it retells.
        is_short = len(known) <= MOST_QUOTED and sum(map(len, known)) <= LONGEST_SHARE
        line = Line("Facts", known, form="several") if is_short else Line("Facts", sentences=5)
        return Prompt(conversation, lambda reply, _: _facts(reply) or None, (line,)) if known else None

    turns = await run.ask_all(RoundPlan("share private facts", sharing, number=0))
    shared = run.shuffled([turn.answer for turn in turns if turn.answer], "facts")
    return question.told(SHARED, "\n".join(shorten(each, LONGEST_SHARE) for each in shared)) if shared else question


def _facts(reply: str) -> str:
    lines = dict.fromkeys(reply.removeprefix("Facts:").strip().splitlines())
    return "\n".join(line for line in lines if not ANSWER_LINE.match(line)).strip()
