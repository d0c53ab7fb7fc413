"""Opening a table. Its rows can be read any number of times, and are never all in memory unless it is .json."""

import codecs
import csv
import gzip
import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from folkmoot.errors import InputError
from folkmoot.tables.formats import Dialect, as_text, format_of, heading
from folkmoot.tables.grids import MOST_COLUMNS, Header, Layout, Record, bounded_lines, delimited
from folkmoot.tables.sheets import sheet_in
from folkmoot.tables.unpacking import check_gzip, check_workbook

Data = str | os.PathLike[str] | Iterable[Mapping[str, object]]
LARGEST_JSON = 200_000_000  # characters
ANY_LAYOUT = Layout()
UNHEADED = (
    'Some cells are under no heading, and are kept as "{column}". If one is the end of a row with a stray delimiter in '
    "it, that row is misread: quote the cell that holds the delimiter."
)


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    read: Callable[[], Iterator[Record]]
    types: Mapping[str, Any] = field(default_factory=dict)  # of a Parquet file's columns
    semicolons: bool = False  # as where a comma is the decimal mark
    dialect: Dialect = field(default_factory=Dialect)
    layout: Layout = ANY_LAYOUT  # as it was read, where the format has sheets or a header's row
    warnings: Sequence[str] = ()

    def __iter__(self) -> Iterator[Record]:
        with explained(self.name):
            yield from self.read()

    def columns_for(self, fields: Mapping[str, Sequence[str]]) -> dict[str, str]:
        """The column of each field that has one. A field lists the headings that stand for it, the preferred first."""
        named = {heading(column): column for column in reversed(self.columns)}
        return {key: named[found[0]] for key, names in fields.items() if (found := [n for n in names if n in named])}


def open_table(data: Data, wanted: Collection[str], layout: Layout = ANY_LAYOUT) -> Table:
    """`wanted` are headings of which the header has at least one, which tells it from a title."""
    _check_layout(format_of(Path(data))[0] if isinstance(data, str | os.PathLike) else "", layout)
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
        if zipped:
            check_gzip(path, kind)
        if kind == "xlsx":
            with binary() as file:
                check_workbook(file, path.stat().st_size)
            sheet, header, read = sheet_in(binary, wanted, layout)
            return Table(str(data), _columns(header, layout), read, layout=Layout(sheet, header.at + 1))
        if kind == "parquet":
            return _of_parquet(str(data), binary)
        if kind in ("json", "jsonl"):
            return _of_objects(str(data), _json(text) if kind == "json" else partial(_json_lines, text), wanted)
        header, delimiter, read = delimited(text, wanted, layout.header_row)
        with binary() as file:
            dialect = Dialect(delimiter if kind == "csv" else ",", file.read(3) == codecs.BOM_UTF8)
        columns, found = _columns(header, layout), Layout(header_row=header.at + 1)
        table = Table(str(data), columns, read, semicolons=delimiter == ";", dialect=dialect, layout=found)
        return replace(table, warnings=[UNHEADED.format(column=columns[-1])]) if header.is_widened else table


def _check_layout(kind: str, layout: Layout) -> None:
    if layout.sheet is not None and kind != "xlsx":
        raise InputError("only an xlsx file has sheets to choose from")
    if layout.header_row is not None and kind not in ("xlsx", "csv", "tsv"):
        raise InputError("only a CSV, TSV or xlsx file has a header's row to choose")


def _columns(header: Header, layout: Layout) -> list[str]:
    if layout.header_row and not header.width:
        raise InputError(f"row {layout.header_row} is empty, so it is not the header")
    return header.columns


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.args = (f"{name}: {str(error).removeprefix(f'{name}: ')}",)
        raise
    except MemoryError:
        raise InputError(f"{name} does not fit in memory; save it as CSV or JSON Lines, or split it") from None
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
        for number, line in enumerate(bounded_lines(file), 1):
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


def _of_parquet(name: str, opener: Callable[[], BinaryIO]) -> Table:
    from pyarrow import parquet

    with opener() as file:
        schema = parquet.ParquetFile(file).schema_arrow

    def read() -> Iterator[Record]:
        with opener() as file:
            batches = parquet.ParquetFile(file).iter_batches(1000)
            cells = (row for batch in batches for row in zip(*map(_values, batch.columns), strict=True))
            rows = (dict(zip(schema.names, row, strict=True)) for row in cells)
            yield from (Record(f"row {number}", row) for number, row in enumerate(rows, 1))

    return Table(name, schema.names, read, {column.name: column.type for column in schema})


@dataclass(frozen=True)
class _Nanoseconds:
    """A time or duration too fine for Python's own types. It is text in any format, and exact again in Parquet."""

    count: int
    text: str

    def __index__(self) -> int:
        return self.count

    def __str__(self) -> str:
        return self.text


def _values(column: Any) -> list[object]:
    if "[ns" in str(column.type):
        return list(map(_exact_value, column))
    return list(column.to_pylist(maps_as_pydicts="lossy"))


def _exact_value(scalar: Any) -> object:
    import pyarrow

    if not scalar.is_valid or "[ns" not in str(scalar.type):
        return scalar.as_py(maps_as_pydicts="lossy")
    if isinstance(scalar, pyarrow.StructScalar):
        return {name: _exact_value(each) for name, each in scalar.items()}
    if isinstance(scalar, pyarrow.MapScalar):
        return {_exact_value(pair[0]): _exact_value(pair[1]) for pair in scalar.values}
    if isinstance(scalar, pyarrow.ListScalar):
        return list(map(_exact_value, scalar.values))
    if isinstance(scalar, pyarrow.DictionaryScalar):
        return _exact_value(scalar.value)
    if scalar.value % 1000 == 0:
        return scalar.as_py()
    unit = " ns" if isinstance(scalar, pyarrow.DurationScalar) else ""
    return _Nanoseconds(scalar.value, f"{scalar.cast('string')}{unit}")
