"""Questions that turn out to have no short answer to count."""

from dataclasses import replace

from folkmoot.answers import is_prose, withdraws
from folkmoot.answers.novelty import likeness
from folkmoot.core.poll import Poll
from folkmoot.core.question import Question
from folkmoot.core.run import Run
from folkmoot.core.turn import Round
from folkmoot.core.verdict import Verdict
from folkmoot.protocols.blind import blind
from folkmoot.protocols.endings import by_one

LONGEST_CHECKABLE = 4  # words


def proved_open(question: Question, poll: Poll) -> bool:
    """Whether, with no kind given, most blind replies are discussions, or all differ and are not names or figures."""
    if not question.may_be_open:
        return False
    if 2 * sum(is_prose(turn.text, question.text) and _is_long(turn.answer) for turn in poll.turns) > len(poll.turns):
        return len(set(poll.cast)) == len(poll.cast)
    asks = any(mark in question.text for mark in "?？؟:") and not question.is_kind_assumed
    checkable = sum(_is_short(answer) and (asks or any(map(str.isdigit, answer))) for answer in poll.cast)
    is_yes_or_no = any(answer in ("Yes", "No") for answer in poll.cast)
    return len(set(poll.cast)) == len(poll.cast) > 1 and 2 * checkable <= len(poll.cast) and not is_yes_or_no


def _is_short(answer: str) -> bool:
    return len(answer.split()) <= LONGEST_CHECKABLE


def _is_long(answer: str | None) -> bool:
    return answer is None or not _is_short(answer)


async def converse(run: Run, question: Question) -> Verdict:
    """For a protocol that has no chair: all reply in full, and the most typical reply is the answer."""
    question = replace(question, kind="open")
    return most_typical(run, question, await run.ask_all(blind(question)))


def most_typical(run: Run, question: Question, blind_round: Round) -> Verdict:
    """The whole reply that has most in common with the others, at no further call."""
    question = replace(question, kind="open")
    replies = [turn for turn in blind_round if turn.error is None and not withdraws(turn.text)]
    if not replies:
        return run.undecided(question, "No reply held an answer.")
    chosen = max(replies, key=lambda turn: sum(likeness(turn.text, other.text) for other in replies))
    why = f"There is no short answer to count. This is {chosen.member}'s reply, the most like the others."
    return by_one(run, question, chosen, why, "rounds", blind_round)
