"""Changing a space. Each change is one transaction, and doing it again changes nothing more."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import sqlalchemy as sa

from folkmoot.errors import InputError
from folkmoot.memory.core_notes import spared
from folkmoot.memory.decay import promoted
from folkmoot.memory.notes import Draft, storable
from folkmoot.models.embedding import WIDTH, Vectors, embedder, unit
from folkmoot.store import fulltext
from folkmoot.store.database import open_database
from folkmoot.store.tables import bookmarks, citations, notes, outcomes, spaces
from folkmoot.store.transactions import upsert

REPLACED, FORGOTTEN = "a later version replaced it", "it was forgotten"
ORPHANED = "it was derived from a note that was forgotten"
AT_ONCE = 2000  # notes that are embedded, or looked up
_NEXT_VERSION = upsert(
    lambda insert: (
        insert(spaces)
        .on_conflict_do_update(index_elements=["name"], set_={"version": spaces.c.version + 1})
        .returning(spaces.c.version)
    )
)
Outcome = Literal["used", "helped", "harmed"]
Key = tuple[str, str, str | None]


@dataclass(frozen=True)
class Added:
    numbers: tuple[int, ...]  # of each draft's note, whether it is new or was there already
    new: int
    replaced: int


def derived_from(which: sa.ColumnElement[bool]) -> sa.Select[int]:
    """The numbers of these notes, of those that cite them, of those that cite those, and so on."""
    found = sa.select(notes.c.number).where(which).cte(recursive=True)
    return sa.select(found.union(sa.select(citations.c.note).join(found, citations.c.cites == found.c.number)).c.number)


def vectors_of(drafts: Sequence[Draft], advance: Callable[[int], None] = lambda _: None) -> Vectors:
    vectors = np.empty((len(drafts), WIDTH), np.float32)
    for start in range(0, len(drafts), AT_ONCE):
        some = drafts[start : start + AT_ONCE]
        texts = [f"{d.author}: {d.text}" if d.author and d.kind == "note" else d.text for d in some]
        vectors[start : start + len(some)] = embedder()(texts)
        advance(start + len(some))
    for at, draft in enumerate(drafts):
        if draft.found_by:
            vectors[at] = unit(vectors[at] + embedder()([draft.found_by])[0])
    return vectors


@dataclass(frozen=True)
class Writer:
    space: str
    now: float | None = None

    def add(
        self,
        drafts: Sequence[Draft],
        vectors: Vectors | None = None,
        *,
        whole_threads: bool = False,
        every_owner: bool = False,
    ) -> Added:
        """With `whole_threads`, the drafts are all that their threads now hold, as when a file is read again.

        That goes for the shared notes and those of the drafts' owners; or with `every_owner`, for all.
        """
        vectors, now = vectors_of(drafts) if vectors is None else vectors, self._time
        with self._changing() as (connection, version):
            stored = self._stored(connection, drafts, whole_threads, every_owner)
            numbers: dict[Key, int] = {}
            rows, cited, outdated = [], [], []
            last = connection.scalar(sa.select(sa.func.max(notes.c.number))) or 0
            for draft, vector in zip(drafts, vectors, strict=True):
                if (key := _key(draft)) in numbers:
                    continue
                if draft.private_to and (shared := stored.pop((draft.thread, draft.id, None), None)):
                    outdated.append(shared.number)
                row = self._row(draft, vector, now)
                if (earlier := stored.pop(key, None)) and _says_the_same(earlier, row):
                    numbers[key] = earlier.number
                    continue
                outdated += [earlier.number] if earlier else []
                numbers[key] = last = last + 1
                retired = self._check_citations(connection, draft)
                rows.append({**row, "number": last, "changed": version, "retired": retired})
                cited += [{"note": last, "cites": n, "is_named": n in draft.cites} for n in draft.rests_on]
            outdated += [row.number for row in stored.values() if whole_threads]
            for table, values in ((notes, rows), (citations, cited)):
                if values:
                    connection.execute(table.insert(), values)
            self._retire_each(connection, version, outdated, REPLACED)
        return Added(tuple(numbers[_key(draft)] for draft in drafts), len(rows), len(outdated))

    def _stored(
        self, connection: sa.Connection, drafts: Sequence[Draft], whole: bool, every_owner: bool
    ) -> dict[Key, sa.Row[Any]]:
        column = notes.c.thread if whole else notes.c.id
        wanted = list({getattr(draft, column.name) for draft in drafts})
        homes, found = {(draft.thread, owner) for draft in drafts for owner in (draft.private_to, None)}, {}
        for start in range(0, len(wanted), AT_ONCE):
            among = column.in_(wanted[start : start + AT_ONCE])
            for row in connection.execute(sa.select(notes).where(self._here, among, notes.c.retired.is_(None))):
                if (row.thread, None if every_owner else row.private_to) in homes:
                    found[_key(row)] = row
        return found

    def _row(self, draft: Draft, vector: Vectors, now: float) -> dict[str, object]:
        same = ("id", "thread", "kind", "text", "author", "private_to", "source", "run", "question", "importance")
        fact = draft.fact
        return {
            **{name: getattr(draft, name) for name in (*same, "layer")},
            **{name: fact and storable(getattr(fact, name)) for name in ("subject", "relation", "object")},
            "uses": 0,
            "helped": 0,
            "harmed": 0,
            "space": self.space,
            "touched": now,
            "vector": vector.astype("<f4").tobytes(),
            "time": draft.time.timestamp() if draft.time else now,
            "is_dated": draft.time is not None,
            "until": fact.until.timestamp() if fact and fact.until else None,
        }

    def _check_citations(self, connection: sa.Connection, draft: Draft) -> str | None:
        """Why the note is retired from the start, if what it cites was forgotten while it was being written."""
        if not draft.rests_on:
            return None
        cited = connection.execute(sa.select(notes).where(self._here, notes.c.number.in_(draft.rests_on))).all()
        if len(cited) < len(draft.rests_on) or any(row.private_to not in (None, draft.private_to) for row in cited):
            raise InputError("a note can cite only notes of its space that all of its readers may see")
        return ORPHANED if any(row.retired in (FORGOTTEN, ORPHANED) for row in cited) else None

    def count(self, numbers: Collection[int], run: str, outcome: Outcome) -> None:
        """What came of these notes in a run, which counts once. "helped" and "harmed" replace each other."""
        with self._changing() as (connection, version):
            held = sa.select(notes).where(self._here, notes.c.number.in_(numbers), notes.c.vector.is_not(None))
            for row in connection.execute(held).all():
                own = outcomes.c.note == row.number
                alike = ["used"] if outcome == "used" else ["helped", "harmed"]
                connection.execute(outcomes.delete().where(own, outcomes.c.run == run, outcomes.c.outcome.in_(alike)))
                connection.execute(outcomes.insert(), {"note": row.number, "run": run, "outcome": outcome})
                tallied = sa.select(outcomes.c.outcome, sa.func.count()).where(own).group_by(outcomes.c.outcome)
                counts = dict(iter(connection.execute(tallied)))
                used, helped, harmed = (counts.get(each, 0) for each in ("used", "helped", "harmed"))
                self._set(
                    connection,
                    version,
                    notes.c.number == row.number,
                    uses=used,
                    helped=helped,
                    harmed=harmed,
                    layer=promoted(row.layer, used + helped),
                    touched=row.touched if outcome == "harmed" else max(row.touched, self._time),
                )

    def retire(self, which: sa.ColumnElement[bool], because: str) -> None:
        with self._changing() as (connection, version):
            self._set(connection, version, sa.and_(which, notes.c.retired.is_(None)), retired=because)

    def forget(self, which: sa.ColumnElement[bool], *, derived_too: bool = False) -> tuple[int, int]:
        """Erase these notes, and retire those derived from them. Returns how many there were of each.

        Core notes lose only what came from them.
        """
        which = sa.and_(self._here, which, notes.c.vector.is_not(None))
        erased = dict.fromkeys(["id", "thread", "text", "author", "source"], "")
        nulls = dict.fromkeys(["vector", "subject", "relation", "object", "question", "run"])
        with self._changing() as (connection, version):
            meant = set(connection.scalars(sa.select(notes.c.number).where(which)))
            heirs = sa.and_(notes.c.number.in_(derived_from(which)), notes.c.vector.is_not(None))
            derived = set(connection.scalars(sa.select(notes.c.number).where(heirs)))
            kept = spared(connection, self.space, meant, derived, REPLACED)
            derived -= kept.numbers
            both = self._retire_each(connection, version, sorted(derived), ORPHANED)
            marked = self._retire_each(connection, version, sorted(derived if derived_too else meant), FORGOTTEN)
            gone = sa.and_(notes.c.changed == version, notes.c.retired == FORGOTTEN)
            self._set(connection, version, gone, **erased, **nulls)
            if marked:
                fulltext.compact(connection)
        open_database().scrub()
        if kept.rewritten:
            self.add(kept.rewritten)
        return marked, both - marked

    def bookmark(self, name: str) -> int:
        place = sa.select(bookmarks.c.place).where(bookmarks.c.space == self.space, bookmarks.c.name == name)
        with open_database().reading() as connection:
            return connection.scalar(place) or 0

    def move_bookmark(self, name: str, place: int) -> None:
        moved = upsert(
            lambda insert: insert(bookmarks).on_conflict_do_update(
                index_elements=["space", "name"], set_={"place": place}, where=bookmarks.c.place < place
            )
        )
        with self._changing() as (connection, _):
            connection.execute(moved(connection), {"space": self.space, "name": name, "place": place})

    @property
    def _here(self) -> sa.ColumnElement[bool]:
        return notes.c.space == self.space

    @property
    def _time(self) -> float:
        return time.time() if self.now is None else self.now

    @contextmanager
    def _changing(self) -> Iterator[tuple[sa.Connection, int]]:
        with open_database().transaction() as connection:
            first = {"name": self.space, "version": 1}
            yield connection, connection.execute(_NEXT_VERSION(connection), first).scalar_one()

    def _retire_each(self, connection: sa.Connection, version: int, numbers: Sequence[int], because: str) -> int:
        batches = (numbers[start : start + AT_ONCE] for start in range(0, len(numbers), AT_ONCE))
        return sum(self._set(connection, version, notes.c.number.in_(some), retired=because) for some in batches)

    def _set(self, connection: sa.Connection, version: int, which: sa.ColumnElement[bool], **values: object) -> int:
        changed = notes.update().where(self._here, which).values(changed=version, **values)
        return len(connection.execute(changed.returning(notes.c.number)).all())


def _key(note: Draft | sa.Row[Any]) -> Key:
    return note.thread, note.id, note.private_to


def _says_the_same(stored: sa.Row[Any], row: dict[str, object]) -> bool:
    compared = ("text", "author", "importance", "until", "is_dated", *(["time"] if row["is_dated"] else []))
    return all(getattr(stored, name) == row[name] for name in compared)
