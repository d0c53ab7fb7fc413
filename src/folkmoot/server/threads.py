"""What a follow-up is told of the conversation so far. Members are never told each other's names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from folkmoot.protocols.approval import PATH as APPROVAL
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.team.nesting import UNDECIDED
from folkmoot.team.records import Record, load_record
from folkmoot.types.config import TeamConfig
from folkmoot.types.events import Replied, RoundStarted, turns_in
from folkmoot.types.prompt import shorten, stated
from folkmoot.types.question import Document, Question
from folkmoot.types.turn import Turn
from folkmoot.types.verdict import Verdict

HEADINGS = {
    "system": "Instructions that you must follow",
    "user": "Earlier in this conversation, you were asked",
    "assistant": "You answered",
    "tool": "Earlier in this conversation, a tool was used",
}
OWN = "What you yourself said then"
TEAMS = "The answer that was given, which need not have been yours"
DISSENT = "Other positions that were held"
IDEAS = "All the ideas, best first"
DISCUSSION = "The panel's discussion"
REJECTED = "The answer did not stand"
# Characters of earlier exchanges that a follow-up keeps: if a member's context is small, and otherwise.
SHORT_HISTORY, LONG_HISTORY = 4000, 100_000


def history_documents(messages: Iterable[tuple[str, str]]) -> tuple[Document, ...]:
    """Each message is a role and a text."""
    return tuple(Document(HEADINGS[role], text, is_file=False) for role, text in messages if text.strip())


def earlier_panel(run_id: str | None, team: str) -> TeamConfig | None:
    """The one that was invented for this team earlier in the thread."""
    while run_id and (order := orders.find(open_database(), run_id)) and order.team == team:
        if panel := load_record(run_id).panel:
            return panel
        run_id = order.follows
    return None


def follow_up(earlier: Record, question: Question, team: TeamConfig, to: str | None) -> Question:
    """With the earlier files, and as many of the latest exchanges as the team has room for.

    The one member that it is put `to` is also told what it said itself.
    """
    room = SHORT_HISTORY if any(member.has_small_context for member in team.everyone()) else LONG_HISTORY
    kept: list[Document] = []
    for exchange in _exchanges(earlier, to, room):
        if (room := room - sum(len(each.text) for each in exchange)) < 0:
            break
        kept[:0] = exchange
    files = dict.fromkeys([*filter(_lasts, earlier.question.documents), *question.documents])
    return replace(question, documents=(*files, *kept), system=earlier.question.system)


def _lasts(document: Document) -> bool:
    return document.is_file or document.name == HEADINGS["system"]


def _exchanges(record: Record, to: str | None, room: int) -> Iterator[list[Document]]:
    """The latest first, each within the `room`. Last come the messages that the thread's first run was given."""
    while True:
        yield _within(room, {HEADINGS["user"]: _asked(record, to), **_answered(record, to)})
        order = orders.find(open_database(), record.listing.run_id)
        if not (order and order.follows):
            break
        record = load_record(order.follows)
    yield from ([each] for each in reversed(record.question.documents) if not _lasts(each))


def _within(room: int, texts: dict[str, str]) -> list[Document]:
    """The longest are shortened, to equal shares of what the others leave."""
    fitted = {}
    for at, (heading, text) in enumerate(by_length := sorted(texts.items(), key=lambda each: len(each[1]))):
        fitted[heading] = shorten(text, room // (len(by_length) - at))
        room -= len(fitted[heading])
    return [Document(heading, fitted[heading], is_file=False) for heading in texts if fitted[heading].strip()]


def _asked(record: Record, to: str | None) -> str:
    remarks = [remark.text for remark in record.remarks if remark.to in (None, to)]
    return "\n".join([*stated(replace(record.question, documents=())), *remarks])


def _answered(record: Record, to: str | None) -> dict[str, str]:
    """By heading. A verdict's explanation would name members, so reasons are in the words of the first to give them."""
    turns, verdict = [turn for turn in turns_in(record.events()) if turn.text], record.listing.verdict
    own = [turn.text for turn in turns if _is_by(turn, to)]
    answer = _answer_in(verdict, turns) if verdict else UNDECIDED
    said = {TEAMS if to and own != [answer] else HEADINGS["assistant"]: answer}
    if verdict and verdict.answer is None and any(step.path.startswith(APPROVAL) for step in record.steps):
        said = {REJECTED: verdict.explanation}
    if verdict and (verdict.brief or record.panel):
        said = {DISCUSSION: "\n".join(_discussion(record, to)), **said}
    elif verdict:
        said[IDEAS] = "\n".join(f"{at}. {idea.text}" for at, idea in enumerate(verdict.ideas, 1))
        said[DISSENT] = "\n".join(
            f"- {each.answer}: {each.reason}" for each in verdict.dissent if to not in each.members
        )
    return said if own == [answer] else {**said, OWN: "\n\nAnd later:\n".join(own)}


def _is_by(turn: Turn, member: str | None) -> bool:
    """In its own seat, or in a role."""
    return member in (turn.member, turn.member.rpartition(" as ")[0])


def _answer_in(verdict: Verdict, turns: Iterable[Turn]) -> str:
    if verdict.answer is None:
        return UNDECIDED
    argued = (turn.text for turn in turns if turn.answer == verdict.answer and verdict.kind not in ("open", "code"))
    return next(argued, verdict.answer)


def _discussion(record: Record, to: str | None) -> Iterator[str]:
    topic = None
    for event in record.events():
        match event:
            case RoundStarted(title=title) if title != topic:
                yield f"[{(topic := title)}]"
            case Replied(turn) if turn.text:
                yield f"{'You' if _is_by(turn, to) else 'A panelist'}: {turn.text}"
