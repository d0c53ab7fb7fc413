"""What a memory holds."""

from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import Literal, get_args

from folkmoot.errors import InputError, suggestion
from folkmoot.types.digests import plain_digest

LONGEST_NOTE = 20_000  # characters
LONGEST_LABEL = 200

Kind = Literal["note", "passage", "scratch", "core", "insight", "fact", "case", "lesson"]
Layer = Literal["short", "middle", "long"]
State = Literal["active", "archived", "retired"]


@dataclass(frozen=True)
class Fact:
    subject: str
    relation: str
    object: str
    until: datetime | None = None  # as it was stated, or when a later fact took its place
    disputed_by: tuple[str, ...] = ()  # the ids of facts that give another object for the same time

    def __str__(self) -> str:
        return f"{self.subject} {self.relation} {self.object}"


@dataclass(frozen=True)
class Draft:
    """A note that is yet to be stored. With the `thread`, `id` and `private_to` of a stored one, it replaces that."""

    text: str
    _: KW_ONLY
    id: str = ""  # made from the rest if it is left out
    thread: str = ""
    kind: Kind = "note"
    author: str = ""
    private_to: str | None = None
    source: str = ""
    run: str | None = None
    question: str | None = None
    time: datetime | None = None
    importance: float = 0.5
    layer: Layer = "long"
    cites: tuple[int, ...] = ()
    had_in_view: tuple[int, ...] = ()  # other notes, which it may give away without citing them
    fact: Fact | None = None
    found_by: str = ""  # a text that its vector stands for as much as for its own

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise InputError("a note cannot be empty")
        if len(self.text) > LONGEST_NOTE:
            raise InputError(f"a note is up to {LONGEST_NOTE:,} characters; add a longer text as a document")
        if not 0 <= self.importance <= 1:
            raise InputError(f'"importance" is from 0 to 1, not {self.importance}')
        if self.layer not in get_args(Layer):
            raise InputError(f'there is no layer "{self.layer}"; {suggestion(str(self.layer), get_args(Layer))}')
        if self.private_to is not None and not self.private_to.strip():
            raise InputError("a private note needs the name of its member")
        if self.fact:
            self._check(self.fact)
        if max(len(self.id), len(self.author), len(self.private_to or "")) > 2 * LONGEST_LABEL:
            raise InputError(f"an id or a name is up to {2 * LONGEST_LABEL} characters")
        for name in ("text", "id", "thread", "author", "private_to", "source", "found_by"):
            object.__setattr__(self, name, (value := getattr(self, name)) and storable(value))
        if not self.id:
            object.__setattr__(self, "id", id_from(self.kind, self.thread, self.author, self.time, self.text))

    @property
    def rests_on(self) -> list[int]:
        return sorted({*self.cites, *self.had_in_view})

    def _check(self, fact: Fact) -> None:
        parts = (fact.subject, fact.relation, fact.object)
        if not all(any(map(str.isalnum, part)) and len(part) <= LONGEST_LABEL for part in parts):
            raise InputError(
                f"a fact needs a subject, a relation and an object, of up to {LONGEST_LABEL} characters each"
            )
        if self.private_to is not None:
            raise InputError("the graph is shared, so a fact cannot be private; store it as a note")
        if fact.until and self.time and fact.until < self.time:
            raise InputError("a fact cannot end before it begins")


@dataclass(frozen=True, kw_only=True)
class Note:
    """One note in a memory.

    Attributes:
        id: As given, or made from its content.
        text: What it says.
        kind: "note", "passage", "scratch", "core", "insight", "fact" or "case"; or "lesson", for a rule in prose that
            an earlier release wrote, which members are not given.
        author: Whose words they are.
        time: As given. If `is_dated` is false, it is only when the note was stored.
        source: Where it came from, such as a file's name.
        importance: From 0 to 1. Weightier notes fade more slowly.
        private_to: The member who alone sees it, or `None`.
        layer: "short", "middle" or "long".
        state: "active", "archived" or "retired".
        retired_because: Why, if it is retired.
        run: The id of the run that wrote it.
        uses: How many runs used it.
        helped: How many runs that were given it proved right, by feedback.
        harmed: How many proved wrong.
        cites: The ids of the notes that it rests on.
        fact: Its `subject`, `relation`, `object`, `until` and `disputed_by`; or `None`.
        number: Its place in the database. Unlike an id, no other note has it.
        is_dated: Whether it has a time of its own.
    """

    id: str
    text: str
    kind: Kind
    author: str
    time: datetime
    source: str
    importance: float
    private_to: str | None
    layer: Layer
    state: State
    retired_because: str | None
    run: str | None
    uses: int
    helped: int
    harmed: int
    cites: tuple[str, ...]
    fact: Fact | None
    number: int
    is_dated: bool


def id_from(kind: str, *content: object) -> str:
    return f"{kind}-{plain_digest(content)}"


def storable(text: str) -> str:
    return text.strip().replace("\0", "\ufffd").encode(errors="replace").decode()
