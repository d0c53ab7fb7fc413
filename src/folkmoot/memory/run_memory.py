"""The steps in which a run uses memory: recalling notes, searching, and writing on a scratchpad."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar
from urllib.parse import quote

from folkmoot.answers.signals import NOTE_HEADING, NOTE_MEANING, SEARCH_HEADING, SEARCH_MEANING
from folkmoot.background import in_background
from folkmoot.memory.marks import mark_of
from folkmoot.memory.notes import LONGEST_NOTE, Draft, Kind, id_from
from folkmoot.memory.recall import Given, Recalled, recalled, searched
from folkmoot.models.chat import fenced
from folkmoot.runtime.context import RunContext
from folkmoot.types.config import WRITINGS_BUDGET, Member
from folkmoot.types.examples import CASES
from folkmoot.types.prompt import shorten
from folkmoot.types.turn import TurnPlace

if TYPE_CHECKING:
    from folkmoot.memory.reader import Reader

T = TypeVar("T")
LONGEST_SCRATCH = 400  # characters that are shown again within the run; it is stored whole

OWN, NOTES = "Your own notes", "What you remember, which may help"
HEADINGS: dict[Kind, str] = {"core": OWN, "scratch": OWN, "case": CASES}
WRITINGS = "Passages from your writings"
CITE = "Argue from these passages. After each claim that rests on one, put its label in square brackets."
MAY_WRITE = f'To keep something for later, which nobody else will see, add a line "{NOTE_HEADING}: {NOTE_MEANING}".'
MAY_SEARCH = (
    f'You have more notes than fit here. To see some, reply with the line "{SEARCH_HEADING}: {SEARCH_MEANING}".'
)


@dataclass(frozen=True)
class StoredNotes:
    """The numbers of notes that a step wrote."""

    TAG: ClassVar[str] = "stored"
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class MemoryInPrompt:
    paragraphs: tuple[str, ...] = ()
    notes: tuple[Given, ...] = ()
    passages: tuple[Given, ...] = ()
    may_write: bool = False
    may_search: bool = False


class RunMemory:
    def __init__(self, context: RunContext, outer: "RunMemory | None") -> None:
        self.settings = settings = context.team.memory_settings
        # A team in a seat is told things that its own space must not learn.
        is_frozen = outer is not None or context.scope.job.frozen_at is not None
        self.learns = settings.learn if settings and not is_frozen else ()
        self.given: defaultdict[Member, dict[int, Given]] = defaultdict(dict)
        self.showed_private = False  # so whatever any member has said since may hold something private
        self._context, self._outer = context, outer
        self._spaces: set[str] = {*(outer._spaces if outer else ()), *([settings.space] if settings else ())}
        # In an outer team's space, a member of the same name is somebody else. So are a panel's invented members.
        is_guest = bool(outer and settings and settings.space in outer._spaces)
        self._seats = {member: member for member in context.members if not is_guest}
        self._recalled: dict[str, Recalled] = {}
        self._scratchpads: defaultdict[Member, dict[TurnPlace, Sequence[str]]] = defaultdict(dict)
        self._recalling = asyncio.Lock()  # a member's samples need the same step

    def share(self, member: Member, part: Member) -> None:
        """`part` is `member` in a role, with the same private notes."""
        if member in self._seats:
            self._seats[part] = self._seats[member]

    def reader(self, space: str, member: Member | None = None) -> "Reader":
        from folkmoot.memory.reader import Reader

        seat, frozen_at = self._seats.get(member) if member else None, self._context.scope.job.frozen_at
        return Reader(
            space,
            seat.known_as if seat else None,
            up_to=frozen_at,
            unlearned=None if frozen_at is None else self._asked,
        )

    @property
    def _asked(self) -> str:
        return self._outer._asked if self._outer else self._context.question.text

    def draft(self, text: str, kind: Kind, **more: Any) -> Draft:
        """Of a note that this run writes."""
        run_id = self._context.id
        return Draft(
            text,
            **{
                "kind": kind,
                "run": run_id,
                "thread": run_id,
                "question": mark_of(self._asked),
                "layer": "short",
                **more,
            },
        )

    async def step(self, path: str, work: Callable[[], T], returns: type[T]) -> T:
        return await self._context.steps.step(path, partial(in_background, work), returns)

    async def store(self, path: str, drafts: Sequence[Draft]) -> tuple[int, ...]:
        from folkmoot.memory.writer import Writer

        assert self.settings is not None
        writer = Writer(self.settings.space)
        return (
            (await self.step(path, lambda: StoredNotes(writer.add(drafts).numbers), StoredNotes)).numbers
            if drafts
            else ()
        )

    async def for_prompt(self, member: Member, place: TurnPlace, query: str, *, may_signal: bool) -> MemoryInPrompt:
        if member.only_votes or not (self.settings or member.writings):
            return MemoryInPrompt()
        seat, sections = self._seats.get(member), defaultdict[str, list[str]](list)
        notes = passages = Recalled("", member.name, ())
        if self.settings:
            question = self._context.question
            find = partial(recalled, settings=self.settings, own_words=question.own_text * (question.text in query))
            notes = await self._once("notes", seat, find, self.settings.space, query)
            self._gave(member, notes)
        if member.writings:
            passages = await self._once(
                "writings",
                member,
                partial(searched, budget=WRITINGS_BUDGET, relevant_only=False),
                member.writings,
                query,
            )
        for note in notes.notes:
            sections[HEADINGS.get(note.kind, NOTES)].append(f"- {note.line}")
        # Only those of earlier rounds, since within one the order of turns is not fixed.
        earlier = sorted(
            (at.round, at.path, lines)
            for at, lines in self._scratchpads[seat or member].items()
            if at.round < place.round
        )
        for line in [line for *_, lines in earlier for line in lines][-5:]:
            sections[OWN].append(f"- {' '.join(shorten(line, LONGEST_SCRATCH).split())}")
        paragraphs = [fenced(heading, "\n".join(lines)) for heading, lines in sections.items()]
        if passages.notes:
            paragraphs += [fenced(WRITINGS, "\n".join(f"[{each.id}] {each.line}" for each in passages.notes)), CITE]
        may_write, may_search = may_signal and "core" in self.learns and seat is not None, may_signal and notes.has_more
        paragraphs += filter(None, [" ".join([MAY_WRITE] * may_write + [MAY_SEARCH] * may_search)])
        return MemoryInPrompt(tuple(paragraphs), notes.notes, passages.notes, may_write, may_search)

    async def _once(
        self, what: str, member: Member | None, find: Callable[["Reader", str, str], Recalled], space: str, query: str
    ) -> Recalled:
        """The same in each of a member's turns on one question, which keeps its prompts in the server's cache."""
        name = member.name if member else ""
        path = f"memory/{id_from(what, query)}/for-{quote(name, safe='')}"
        async with self._recalling:
            if path not in self._recalled:
                reader = self.reader(space, member if what == "notes" else None)
                self._recalled[path] = await self.step(path, partial(find, reader, name, query), Recalled)
        return self._recalled[path]

    async def search(self, member: Member, path: str, query: str, shown: Sequence[Given]) -> tuple[Given, ...]:
        assert self.settings is not None
        reader, without = self.reader(self.settings.space, member), [note.number for note in shown]
        found = await self.step(
            path, partial(searched, reader, member.name, query, self.settings.budget, without), Recalled
        )
        self._gave(member, found)
        return found.notes

    async def write_scratchpad(self, member: Member, place: TurnPlace, lines: Sequence[str]) -> None:
        seat, kept = self._seats[member], [" ".join(shorten(line, LONGEST_NOTE).split()) for line in lines[:3]]
        self._scratchpads[seat][place] = kept
        self._saw_private()
        seen = tuple(number for number, note in self.given[seat].items() if note.kind != "core")
        own = {"author": seat.known_as, "private_to": seat.known_as, "source": "scratchpad", "had_in_view": seen}
        await self.store(f"{place.path}/jots", [self.draft(line, "scratch", **own) for line in kept])

    def _gave(self, member: Member, found: Recalled) -> None:
        self.given[self._seats.get(member, member)] |= {note.number: note for note in found.notes}
        if any(note.is_private for note in found.notes):
            self._saw_private()

    def _saw_private(self) -> None:
        self.showed_private = True
        if self._outer:
            self._outer._saw_private()
