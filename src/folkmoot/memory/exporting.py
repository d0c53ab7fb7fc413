"""Notes as flat rows, which `memory add` can read again."""

from collections.abc import Iterable
from pathlib import Path

from folkmoot.memory.notes import Note
from folkmoot.tables.writing import check_fits, writing

COLUMNS = (
    *("id", "text", "author", "time", "kind", "source", "importance", "private_to", "layer", "state"),
    *("retired_because", "run", "uses", "helped", "harmed", "cites"),
    *("subject", "relation", "object", "until", "disputed_by"),
)


def as_row(note: Note) -> dict[str, object]:
    fact = note.fact
    row = {name: getattr(note, name, None) for name in COLUMNS} | (vars(fact) if fact else {})
    until = fact.until.isoformat(timespec="seconds") if fact and fact.until else None
    return row | {"time": note.time.isoformat(timespec="seconds"), "until": until}


def write_notes(notes: Iterable[Note], path: Path) -> None:
    rows = [list(as_row(note).values()) for note in notes]
    check_fits(path, len(rows), ())
    with writing(path, COLUMNS, {}) as write:
        for row in rows:
            write(row)
