"""Notes as flat rows, which `memory add` can read again, and in a few words."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from folkmoot.memory.notes import Note
from folkmoot.store.outputs import claimed_output
from folkmoot.tables.writing import check_fits, writing

COLUMNS = (
    *("id", "text", "author", "time", "kind", "source", "importance", "private_to", "layer", "state"),
    *("retired_because", "run", "uses", "helped", "harmed", "cites"),
    *("subject", "relation", "object", "until", "disputed_by", "is_dated"),
)


def as_row(note: Note) -> dict[str, object]:
    fact = note.fact
    row = {name: getattr(note, name, None) for name in COLUMNS} | (vars(fact) if fact else {})
    until = fact.until.isoformat(timespec="seconds") if fact and fact.until else None
    return row | {"time": note.time.isoformat(timespec="seconds"), "until": until}


def write_notes(
    notes: Iterable[Note], path: Path, whose: Sequence[str | None] = (), *, overwrite: bool = False
) -> None:
    """`whose` is the space and the member, of which an earlier export may be replaced."""
    rows = [list(as_row(note).values()) for note in notes]
    check_fits(path, len(rows), ())
    with (
        claimed_output(path, json.dumps(["export", *whose]), overwrite) as output,
        writing(output.path, COLUMNS, {}, into=output.replacing()) as write,
    ):
        for row in rows:
            write(row)


def remarks_on(note: Note) -> list[str]:
    """What a person would want to know of it, beside its words, author and time."""
    fact = note.fact
    remarks = [
        note.private_to and f"private to {note.private_to}",
        note.kind not in ("note", "passage") and note.kind,
        {"active": f"{note.layer} term", "archived": "archived", "retired": f"retired: {note.retired_because}"}[
            note.state
        ],
        note.kind in ("case", "lesson") and f"helped {note.helped}, harmed {note.harmed}",
        fact and fact.until and f"until {fact.until:%Y-%m-%d}",
        fact and fact.disputed_by and f"disputed by {', '.join(fact.disputed_by)}",
        note.source and f"from {note.source}",
        note.cites and f"cites {', '.join(note.cites)}",
    ]
    return [remark for remark in remarks if isinstance(remark, str) and remark]
