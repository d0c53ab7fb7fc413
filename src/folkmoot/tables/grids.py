"""Rows and columns with a header somewhere near the top: a CSV file or a sheet."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from statistics import mode, multimode
from typing import TextIO

from folkmoot.errors import InputError
from folkmoot.tables.formats import as_text, heading

DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"  # for a table of one column, whose commas are text
USUAL_HEADINGS = ("id", "question", "answer", "choices", "topic", "replies", "label")
LOWEST_HEADER = 50  # rows
LONGEST_CELL, LONGEST_LINE = 4_000_000, 20_000_000  # characters
MOST_CELLS = 100_000  # in a row
MOST_COLUMNS = 2000
csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))


@dataclass(frozen=True)
class Record:
    place: str  # as the user would find it: "row 7"
    cells: dict[str, object]
    problem: str | None = None

    def texts(self, columns: Mapping[str, str]) -> dict[str, str]:
        """The text of each field, from its column."""
        return {key: as_text(self.cells.get(column)).strip() for key, column in columns.items()}


@dataclass(frozen=True)
class Layout:
    """Where in a file its table is. What is `None` is worked out from the file."""

    sheet: str | None = None
    header_row: int | None = None  # from 1

    def __post_init__(self) -> None:
        if self.header_row is not None and not 1 <= self.header_row <= LOWEST_HEADER:
            raise InputError(f"the header's row is from 1 to {LOWEST_HEADER}, not {self.header_row}")


@dataclass(frozen=True)
class Header:
    at: int
    cells: Sequence[object]
    found: bool  # whether it names a wanted column, or is only the likeliest row
    usual: int = 0  # how many cells, blank ones too, most rows below it have
    reach: int = 0  # how many columns hold something, if some beyond the last heading do

    @property
    def width(self) -> int:
        return _filled(self.cells)

    @property
    def likelihood(self) -> tuple[int, ...]:
        """With no wanted column to go by, the rows below must be as long: a comma may only be in a cell's text."""
        fits = not self.found and 1 < self.usual == len(self.cells)
        # Every row may hold one comma, and then only the row above them tells the delimiter.
        return self.found, fits, -self.at if fits else 0, self.width, len(self.cells)

    @property
    def columns(self) -> list[str]:
        """Blank and repeated names are numbered, so that every cell keeps a column."""
        names: list[str] = []
        cells = _trimmed(self.cells)
        for number, name in enumerate((as_text(c).strip() for c in (*cells, *[""] * (self.reach - len(cells)))), 1):
            names.append(name if name and name not in names else f"{name or 'column'} ({number})")
        return names

    @property
    def is_widened(self) -> bool:
        return self.reach > len(_trimmed(self.cells))

    def widened(self, rows: Iterable[Sequence[object]]) -> "Header":
        """With columns for what these rows hold beyond the last heading, such as a note beside one of them."""
        return replace(self, reach=min(MOST_COLUMNS, max((len(_trimmed(row)) for row in rows), default=0)))


def header_in(rows: Iterable[Sequence[object]], wanted: Collection[str], number: int | None = None) -> Header:
    """The row with this `number`; or else the first that names a wanted column, and is neither a title nor data."""
    top = [(at, row) for at, row in enumerate(islice(rows, LOWEST_HEADER)) if _filled(_bounded(row, at + 1))]
    names, widths = [{heading(cell) for cell in row} for _, row in top], [_filled(row) for _, row in top]
    if number is not None:
        row = dict(top).get(number - 1, ())
        usual = mode([len(each) for below, each in top if below >= number] or [0])
        return Header(number - 1, row, any(heading(cell) in wanted for cell in row), usual)
    for n, (at, row) in enumerate(top):
        if names[n].isdisjoint(wanted):
            continue
        below = n + 1 < len(top) and not names[n + 1].isdisjoint(wanted) and min(widths[n + 1 : n + 3]) > 1
        is_title = widths[n] == 1 and below and (n + 2 < len(top) or _names_two(names[n + 1], wanted))
        stands_out = widths[n] > max(widths[:n], default=0) or top[n - 1][0] < at - 1 or widths[: n + 1] == [1, 1]
        if not is_title and (stands_out or _names_two(names[n], wanted)):
            return Header(at, row, True, mode([len(each) for _, each in top[n + 1 :]] or [0]))
    at, row = _likeliest_header(top)
    usual = mode([len(each) for below, each in top if below > at] or [0])
    if top and usual <= 1 and len(top[0][1]) == 1:  # one column, with the delimiter in some text
        at, row = top[0]
    return Header(at, row, False, usual)


def _likeliest_header(top: Sequence[tuple[int, Sequence[object]]]) -> tuple[int, Sequence[object]]:
    """The first row that fills the width of the data, or else the widest. A note beside a row makes that one wider."""
    width = max(multimode(len(_trimmed(row)) for _, row in top[len(top) // 2 if top[8:] else 1 :]), default=0)
    # pandas leaves the heading of its index blank.
    filling = (each for each in top if width > 1 and _filled(each[1][1:width]) == width - 1)
    widest = max(top, key=lambda each: _filled(each[1]), default=(0, ()))
    at, row = min(next(filling, widest), widest, key=lambda each: each[0])
    # A row with a number above another is data, and the header above it has blank headings.
    above, below = (dict(top).get(at + step, ()) for step in (-1, 1))
    is_data = any(_is_number(one) and _is_number(other) for one, other in zip(row, below, strict=False))
    is_headed = _filled(above) and (_filled(above) > 1 or not _filled(above[:1])) and not any(map(_is_number, above))
    return (at - 1, above) if is_data and is_headed else (at, row)


def _is_number(cell: object) -> bool:
    """And no year, which may be a heading."""
    return bool(re.fullmatch(r"(?!(?:19|20)\d\d$)-?\d+(?:[.,]\d+)?", as_text(cell).strip()))


def _bounded(row: Sequence[object], number: int) -> Sequence[object]:
    if len(row) > MOST_CELLS:
        raise InputError(f"row {number} is over the limit of {MOST_CELLS:,} cells")
    return row


def bounded_lines(file: TextIO) -> Iterator[str]:
    """The file's lines. One that is too long is refused before it is all in memory."""
    for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise InputError(f"line {number} is over the limit of {LONGEST_LINE:,} characters")
        yield line


def _names_two(names: set[str], wanted: Collection[str]) -> bool:
    return len(names & {*wanted, *USUAL_HEADINGS}) > 1


def delimited(
    opener: Callable[[], TextIO], wanted: Collection[str], header_row: int | None = None
) -> tuple[Header, str, Callable[[], Iterator[Record]]]:
    """The delimiter is the one under which the header names a wanted column, or else fits the rows."""
    headers = {}
    for delimiter in DELIMITERS:
        with opener() as file:
            rows = csv.reader(bounded_lines(file), delimiter=delimiter, skipinitialspace=True)
            headers[delimiter] = header_in(rows, wanted, header_row)
    delimiter, header = max(headers.items(), key=lambda item: item[1].likelihood)
    # A spreadsheet pads every row, the header too, to the widest. Otherwise a further cell may be a stray delimiter.
    if len(_trimmed(header.cells)) < len(header.cells) == header.usual:
        with opener() as file:
            below = islice(_rows(file, delimiter), header.at + 1, None)
            header = header.widened(row for row in below if len(row) == header.usual)

    def read() -> Iterator[Record]:
        with opener() as file:
            rows = _rows(file, delimiter if len(header.cells) > 1 else NO_DELIMITER)
            yield from records(rows, header, delimiter)

    return header, delimiter, read


def _rows(file: TextIO, delimiter: str) -> Iterator[Sequence[str]]:
    line = ""

    def lines() -> Iterator[str]:
        nonlocal line
        for each in bounded_lines(file):
            line = each
            yield each

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        start = reader.line_num + 1
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > start or line.count('"') % 2 or "limit" in str(error):
                raise InputError(
                    f"line {start} opens a quotation that does not close where a cell ends ({error})"
                ) from None
            # Typed by hand, as in: "Hello" means what?
            yield line.rstrip("\r\n").split(delimiter)


def records(rows: Iterable[Sequence[object]], header: Header, delimiter: str = " ") -> Iterator[Record]:
    columns, names = header.columns, _trimmed(header.cells)
    for number, whole in enumerate(islice(rows, header.at + 1, None), header.at + 2):
        row, problem = _trimmed(_bounded(whole, number)), None
        if not row or (row == names and len(names) > 1):
            continue
        # With a blank last column, a stray delimiter shows only in the count.
        overhangs = delimiter != " " and len(row) == len(columns) and len(whole) > max(len(header.cells), header.usual)
        if len(row) > len(columns) or overhangs:
            count = len(whole if overhangs else row)
            problem = f"it has {count} cells under {len(columns)} headings; quote a cell that holds the delimiter"
            row[len(columns) - 1 :] = [delimiter.join(map(as_text, row[len(columns) - 1 :]))]
        yield Record(
            f"row {number}", dict(zip(columns, [*row, *[None] * (len(columns) - len(row))], strict=True)), problem
        )


def _trimmed(row: Sequence[object]) -> list[object]:
    cells = list(row)
    while cells and not as_text(cells[-1]).strip():
        cells.pop()
    return cells


def _filled(row: Sequence[object]) -> int:
    return sum(bool(as_text(cell).strip()) for cell in row)
