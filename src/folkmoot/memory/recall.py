"""Which notes a member is given for a question, within a budget of tokens, and how each is worded."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TYPE_CHECKING, ClassVar

from folkmoot.memory.excerpts import excerpt
from folkmoot.memory.notes import Kind, Note
from folkmoot.types.config import MemorySettings

if TYPE_CHECKING:
    from folkmoot.memory.reader import Reader

BYTES_A_TOKEN = 3  # on the high side for prose, as wherever a prompt is sized
MOST_NOTES, MOST_CASES, MOST_JOTS = 12, 4, 3
LIKE_QUESTION = 0.45  # the cosine from which a case is given
SEARCHED: tuple[Kind, ...] = ("note", "passage", "scratch", "insight", "fact")


@dataclass(frozen=True)
class Given:
    """A note as a member is shown it, and as the journal keeps it."""

    number: int
    id: str
    kind: Kind
    line: str
    is_private: bool


@dataclass(frozen=True)
class Recalled:
    TAG: ClassVar[str] = "recalled"
    space: str
    member: str
    notes: tuple[Given, ...]
    has_more: bool = False  # that did not fit, or have faded


def given(note: Note) -> Given:
    return Given(note.number, note.id, note.kind, line_of(note), note.private_to is not None)


def tokens_in(text: str) -> int:
    return 2 + len(text.encode()) // BYTES_A_TOKEN


class _Room:
    def __init__(self, query: str, budget: int, without: Iterable[int] = ()) -> None:
        self._query = query
        self.left, self.given, self._taken = budget, list[Given](), set(without)

    def fill(self, found: Iterable[Note], most: int) -> bool:
        """With up to `most` tokens of these. Whether all of them went in; the first is an excerpt if it must be."""
        room, fits, is_first = min(most, self.left), True, True
        for note in (note for note in found if note.number not in self._taken):
            line = line_of(note)
            if any(line == each.line for each in self.given):
                continue
            if is_first and tokens_in(line) > room >= 20:
                line, fits = excerpt(line, self._query, BYTES_A_TOKEN * (room - 2)), False
            if (cost := tokens_in(line)) <= room:
                self.given.append(replace(given(note), line=line))
                self._taken.add(note.number)
                room, self.left = room - cost, self.left - cost
            fits, is_first = fits and note.number in self._taken, False
        return fits


def recalled(reader: "Reader", member: str, query: str, settings: MemorySettings, own_words: str = "") -> Recalled:
    """Its core notes, the end of its scratchpad, cases like the question's `own_words`, and what bears on the query."""
    budget = settings.budget
    room = _Room(query, budget)
    core, share = reader.latest(2, ["core"])[::-1], budget // 3
    # A long first one leaves the second up to half.
    room.fill(core[:1], share - sum(min(share // 2, tokens_in(line_of(note))) for note in core[1:]))
    room.fill(core[1:], share - (budget - room.left))
    room.fill(takewhile(lambda jot: jot.state == "active", reader.latest(MOST_JOTS, ["scratch"])), budget // 6)
    cases = reader.search(own_words, 5 * MOST_CASES, ["case"]) if own_words and "lessons" in settings.learn else []
    like = [note for note, hit in sorted(cases, key=lambda each: -each[1].closeness) if hit.closeness >= LIKE_QUESTION]
    room.fill(like[:MOST_CASES], 2 * budget // 3)
    told = {note.run for note in like if note.run and note.number in (each.number for each in room.given)}
    found = (note for note, hit in reader.search(query, 3 * MOST_NOTES, SEARCHED) if hit.is_relevant)
    relevant = [note for note in found if not (note.run in told and note.author == "user")]  # as its case says the same
    active = [note for note in relevant if note.state == "active"][:MOST_NOTES]
    fits = room.fill(active, budget)
    return Recalled(reader.space, member, tuple(room.given), not fits or len(active) < len(relevant))


def searched(
    reader: "Reader", member: str, query: str, budget: int, without: Iterable[int] = (), *, relevant_only: bool = True
) -> Recalled:
    """The best that bear on the query, archived or not; or without `relevant_only`, the best there are."""
    room, found = _Room(query, budget, without), reader.search(query, MOST_NOTES, SEARCHED)
    room.fill((note for note, hit in found if hit.is_relevant or not relevant_only), budget)
    return Recalled(reader.space, member, tuple(room.given))


def line_of(note: Note) -> str:
    """One line, so that a note cannot pose as several. What a member wrote is anonymous, as its replies are."""
    text, day = " ".join(note.text.split()), "{0.day} {0:%B %Y}".format
    if fact := note.fact:
        remarks = [
            f"since {day(note.time)}" if note.is_dated else f"said on {day(note.time)}" if fact.disputed_by else "",
            f"until {day(fact.until)}" if fact.until else "",
            "disputed" if fact.disputed_by else "",
        ]
        return f"{text} ({', '.join(filter(None, remarks))})." if any(remarks) else f"{text}."
    if note.kind != "note":
        return text
    author = f"{' '.join(note.author.split())}: " if note.author and note.run is None else ""
    return f"({day(note.time)}) {author}{text}" if note.is_dated or note.run else f"{author}{text}"
