"""Opening a table. Its rows can be read any number of times, and are never all in memory unless it is .json."""

import csv
import gzip
import io
import json
import os
import warnings
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from folkmoot.errors import InputError
from folkmoot.tables.formats import as_text, format_of, heading
from folkmoot.tables.grids import Record, delimited, header_in, records

Data = str | os.PathLike[str] | Iterable[Mapping[str, object]]
LARGEST_JSON = 200_000_000  # characters
LONGEST_LINE = 20_000_000
MOST_COLUMNS = 2000


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    read: Callable[[], Iterator[Record]]
    types: Mapping[str, Any] = field(default_factory=dict)  # of a Parquet file's columns
    semicolons: bool = False  # as where a comma is the decimal mark

    def __iter__(self) -> Iterator[Record]:
        with explained(self.name):
            yield from self.read()

    def columns_for(self, fields: Mapping[str, Sequence[str]]) -> dict[str, str]:
        """The column of each field that has one. A field lists the headings that stand for it, the preferred first."""
        named = {heading(column): column for column in reversed(self.columns)}
        return {key: named[found[0]] for key, names in fields.items() if (found := [n for n in names if n in named])}


def open_table(data: Data, wanted: Collection[str]) -> Table:
    """`wanted` are headings of which the header has at least one, which tells it from a title."""
    if not isinstance(data, str | os.PathLike):
        rows = list(data.to_dict("records") if hasattr(data, "to_dict") else data)
        return _of_objects("the rows", lambda: (_record(f"row {n}", row) for n, row in enumerate(rows, 1)), wanted)
    path = Path(os.path.expanduser(data))
    kind, zipped = format_of(path)

    def binary() -> BinaryIO:
        return cast(BinaryIO, gzip.open(path) if zipped else path.open("rb"))

    def text() -> TextIO:
        return io.TextIOWrapper(binary(), "utf-8-sig", newline=None)

    with explained(str(data)):
        if kind == "xlsx":
            return _of_sheet(str(data), binary, wanted)
        if kind == "parquet":
            return _of_parquet(str(data), binary)
        if kind in ("json", "jsonl"):
            return _of_objects(str(data), _json(text) if kind == "json" else partial(_json_lines, text), wanted)
        header, delimiter, read = delimited(text, wanted)
        return Table(str(data), header.columns, read, semicolons=delimiter == ";")


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {str(error).removeprefix(f'{name}: ')}") from None
    except UnicodeDecodeError:
        raise InputError(f'{name} is not UTF-8 text; save it as UTF-8 (in Excel, "CSV UTF-8")') from None
    except (OSError, EOFError, ValueError, KeyError, SyntaxError, csv.Error, zlib.error, zipfile.BadZipFile) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None


def _of_objects(name: str, read: Callable[[], Iterator[Record]], wanted: Collection[str]) -> Table:
    columns: dict[str, None] = {}
    for record in read():
        columns.update(dict.fromkeys(() if record.problem else record.cells))
        if len(columns) > MOST_COLUMNS:
            raise InputError(f"it has over {MOST_COLUMNS:,} different keys")
    if not columns and (first := next(read(), None)) and first.problem:
        raise InputError(f"{first.place}: {first.problem}")
    # What could not be read is kept where the question would be.
    spare = next((column for column in columns if heading(column) in wanted), next(iter(columns), ""))

    def whole() -> Iterator[Record]:
        for record in read():
            yield Record(record.place, {spare: record.cells[""]}, record.problem) if record.problem else record

    return Table(name, list(columns), whole)


def _record(place: str, value: object) -> Record:
    if isinstance(value, Mapping):
        return Record(place, {str(key): cell for key, cell in value.items()})
    return Record(place, {"": as_text(value)}, "it is not an object with named fields")


def _json_lines(opener: Callable[[], TextIO]) -> Iterator[Record]:
    with opener() as file:
        for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE), ""), 1):
            if len(line) == LONGEST_LINE:
                raise InputError(f"line {number} is over the limit of {LONGEST_LINE:,} characters")
            if line.strip():
                try:
                    value = json.loads(line)
                except (ValueError, RecursionError) as error:
                    problem = f"it is not valid JSON ({getattr(error, 'msg', 'too deep or too long')})"
                    yield Record(f"line {number}", {"": line.strip()}, problem)
                else:
                    yield _record(f"line {number}", value)


def _json(opener: Callable[[], TextIO]) -> Callable[[], Iterator[Record]]:
    with opener() as file:
        if len(text := file.read(LARGEST_JSON + 1)) > LARGEST_JSON:
            raise InputError(f"it is over the limit of {LARGEST_JSON:,} characters; JSON Lines has no such limit")
    try:
        value = json.loads(text)
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text.lstrip().startswith("{"):
            return partial(_json_lines, opener)
        raise InputError(f"it is not valid JSON: {error}") from None
    if isinstance(value, dict):  # such as {"data": [...]}
        lists = [each for each in value.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
        value = lists[0] if len(lists) == 1 else None
    if not isinstance(value, list):
        raise InputError('it must be a list of objects, such as [{"question": "..."}]')
    return lambda: (_record(f"item {number}", item) for number, item in enumerate(value, 1))


def _of_sheet(name: str, opener: Callable[[], BinaryIO], wanted: Collection[str]) -> Table:
    import openpyxl

    @contextmanager
    def book() -> Iterator[Any]:
        with opener() as file:
            with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it does not know
                opened = openpyxl.load_workbook(file, read_only=True, data_only=True)
            with closing(opened):
                yield opened

    def rows(sheet: Any) -> Iterator[list[object]]:
        sheet.reset_dimensions()  # which some programs write wrongly
        return ([_shown(cell) for cell in row] for row in sheet.iter_rows())

    with book() as opened:
        headers = {sheet.title: header_in(rows(sheet), wanted) for sheet in opened.worksheets}
    found = [title for title, header in headers.items() if header.found] or list(headers)[:1]
    if len(found) != 1:
        raise InputError(f"the sheets {' and '.join(found)} all hold questions; save the one you mean by itself")

    def read() -> Iterator[Record]:
        with book() as opened:
            yield from records(rows(opened[found[0]]), headers[found[0]])

    return Table(name, headers[found[0]].columns, read)


def _shown(cell: Any) -> object:
    """A number as its format shows it, where that is another answer: 007 and 17%."""
    style = cell.number_format or ""
    if type(cell.value) is int and len(style) > 1 and not style.strip("0"):
        return f"{cell.value:0{len(style)}}"
    return f"{cell.value * 100:.13g}%" if type(cell.value) in (int, float) and style.endswith("%") else cell.value


def _of_parquet(name: str, opener: Callable[[], BinaryIO]) -> Table:
    from pyarrow import parquet

    with opener() as file:
        schema = parquet.ParquetFile(file).schema_arrow

    def read() -> Iterator[Record]:
        with opener() as file:
            batches = parquet.ParquetFile(file).iter_batches(1000)
            rows = (row for batch in batches for row in batch.to_pylist(maps_as_pydicts="lossy"))
            yield from (Record(f"row {number}", row) for number, row in enumerate(rows, 1))

    return Table(name, schema.names, read, {column.name: column.type for column in schema})
