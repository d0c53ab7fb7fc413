"""Users' documents and tables, as notes. A file is read whole before any of it is stored."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from folkmoot.errors import InputError
from folkmoot.files import LARGEST_FILE, read_bytes
from folkmoot.memory.notes import Draft, Fact, Kind, id_from
from folkmoot.memory.passages import passages, writing_in
from folkmoot.memory.times import days_come_first, moment
from folkmoot.tables.formats import FORMATS
from folkmoot.tables.reading import Data, open_table

MOST_NOTES = 500_000  # from one file
# Each field, and the headings that stand for it, in order of preference.
COLUMNS = {
    "text": ("text", "note", "message", "content"),
    "id": ("id",),
    "author": ("speaker", "author"),
    "time": ("time", "since", "timestamp", "datetime", "date_time", "date"),
    "date": ("date",),
    **{name: (name,) for name in ("importance", "private_to", "subject", "relation", "object", "until")},
}
EXPORTED = ("kind", "state", "source", "is_dated", "retired_because")  # read only from a table that has them all
KEPT_KINDS: dict[str, Kind] = {"case": "case", "lesson": "lesson"}  # which are not given as plain notes are
TRIPLE = ("subject", "relation", "object")


def is_table(path: Path) -> bool:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    return ending in FORMATS and ending != ".txt"


def drafts_in(data: Data, like: Draft) -> list[Draft]:
    """`like` gives what a row or a passage does not say for itself."""
    if not isinstance(data, str | os.PathLike):
        return _rows(data, like)
    path = Path(os.path.expanduser(data))
    like = replace(like, source=path.name, thread=os.path.abspath(path))
    if is_table(path):
        return _rows(data, like)
    found = passages(writing_in(read_bytes(path, LARGEST_FILE), path))
    return [replace(like, text=text, id=f"{path.name}#{n}", kind="passage") for n, text in enumerate(found, 1)]


def _rows(data: Data, like: Draft) -> list[Draft]:
    table = open_table(data, (*COLUMNS["text"], "relation"))
    columns, exported = table.columns_for(COLUMNS), table.columns_for({name: (name,) for name in EXPORTED})
    if len(exported) == len(EXPORTED):
        columns |= exported
    if "text" not in columns and not columns.keys() >= set(TRIPLE):
        has = ", ".join(table.columns[:20]) or "none"
        raise InputError(
            f'{table.name} needs a column "text", or else "subject", "relation" and "object"; it has {has}'
        )
    rows: dict[str, dict[str, str]] = {}
    for record in table:
        if record.problem or len(rows) == MOST_NOTES:
            problem = record.problem or f"a file holds up to {MOST_NOTES:,} notes"
            raise InputError(f"{table.name}, {record.place}: {problem}")
        rows[record.place] = record.texts(columns)
    if columns.get("date") not in (None, columns.get("time")):
        for row in (row for row in rows.values() if len(row["time"]) <= len("12:00:00 pm")):
            row["time"] = f"{row['date']} {row['time']}".strip()
    day_first = days_come_first(row.get(key, "") for row in rows.values() for key in ("time", "until"))
    drafts: dict[tuple[str, str, str | None], tuple[str, Draft]] = {}
    repeats = Counter[str]()
    for place, row in rows.items():
        try:
            draft = _draft(row, like, day_first)
        except InputError as error:
            raise InputError(f"{table.name}, {place}: {error}") from None
        if draft is None:
            continue
        if not row.get("id"):  # the same words may well be said twice
            repeats[draft.id] += 1
            draft = replace(draft, id=id_from(draft.kind, draft.id, repeats[draft.id]))
        first, twin = drafts.setdefault((draft.thread, draft.id, draft.private_to), (place, draft))
        if twin != draft:
            raise InputError(f'{table.name}: {first} and {place} differ but have the same id, "{draft.id}"')
    if not drafts:
        raise InputError(f"{table.name} holds no notes")
    return [draft for _, draft in drafts.values()]


def _draft(row: Mapping[str, str], like: Draft, day_first: bool | None) -> Draft | None:
    """`None` for a row with nothing to remember."""
    time, until = (moment(row[key], day_first) if row.get(key) else None for key in ("time", "until"))
    is_fact = row.keys() >= set(TRIPLE) and (row["relation"] or (not row.get("text") and any(map(row.get, TRIPLE))))
    fact = Fact(row["subject"], row["relation"], row["object"], until) if is_fact else None
    if not (fact or row.get("text")) or row.get("state") == "retired":
        return None
    try:
        importance = float(row["importance"].replace(",", ".")) if row.get("importance") else like.importance
    except ValueError:
        raise InputError(f'"importance" is a number from 0 to 1, not "{row["importance"][:40]}"') from None
    return replace(
        like,
        text=str(fact) if fact else row["text"],
        id=row.get("id", ""),
        kind="fact" if fact else KEPT_KINDS.get(row.get("kind", ""), "note"),
        author=row.get("author") or like.author,
        private_to=row.get("private_to") or like.private_to,
        time=None if row.get("is_dated", "").lower() == "false" else time,
        source=row.get("source", like.source),
        thread=like.thread + row.get("source", ""),
        importance=importance,
        fact=fact,
    )
