"""Pages of a batch's results. The table is copied once into an indexed file beside it, so any page is quick."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from folkmoot.folders import replacing
from folkmoot.tables.formats import as_text
from folkmoot.tables.reading import open_table

MOST_OWN, LONGEST_CELL = 4, 300  # of the input's columns; characters


@dataclass(frozen=True)
class ResultRow:
    number: int
    run_id: str
    cells: list[str]


@dataclass(frozen=True)
class ResultRows:
    columns: list[str]
    total: int
    rows: list[ResultRow]


def result_rows(file: Path, skip: int, limit: int, *, noted: bool) -> ResultRows:
    index = file.with_name(f"rows-{file.stat().st_mtime_ns}.db")
    if not index.exists():
        _write_index(file, index)
    place = "noted" if noted else "number"
    with closing(sqlite3.connect(index)) as database:
        [(columns,)] = database.execute("SELECT names FROM header")
        [(total,)] = database.execute(f"SELECT max({place}) FROM rows")
        page = f"SELECT number, run, cells FROM rows WHERE {place} > ? ORDER BY {place} LIMIT ?"
        rows = [
            ResultRow(number, run, json.loads(cells)) for number, run, cells in database.execute(page, (skip, limit))
        ]
    return ResultRows(json.loads(columns), total or 0, rows)


def _write_index(file: Path, index: Path) -> None:
    table, notes = open_table(file, {"folkmoot_run"}), 0
    own = [each for each in table.columns if not each.startswith("folkmoot_")][:MOST_OWN]
    columns = ["folkmoot_answer", *own, "folkmoot_confidence", "folkmoot_status", "folkmoot_note"]
    for stale in set(file.parent.glob("rows-*.db")) - {index}:
        stale.unlink(missing_ok=True)
    with replacing(index) as partial, closing(sqlite3.connect(partial)) as database, database:
        database.execute("CREATE TABLE header (names TEXT)")
        database.execute("INSERT INTO header VALUES (?)", [json.dumps(columns)])
        database.execute("CREATE TABLE rows (number INTEGER PRIMARY KEY, noted INTEGER UNIQUE, run TEXT, cells TEXT)")
        for record in table:
            cells = [as_text(record.cells.get(column))[:LONGEST_CELL] for column in columns]
            notes += bool(cells[-1])
            row = notes if cells[-1] else None, as_text(record.cells.get("folkmoot_run")), json.dumps(cells)
            database.execute("INSERT INTO rows VALUES (NULL, ?, ?, ?)", row)
