"""The table in an xlsx workbook."""

import re
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

from folkmoot.errors import InputError, by_front, suggestion
from folkmoot.tables.error_values import UNCALCULATED, described
from folkmoot.tables.formats import heading
from folkmoot.tables.grids import MOST_COLUMNS, Header, Layout, Record, header_in, records

Opener = Callable[[], BinaryIO]
MOST_ROWS = 1_048_576
# How a workbook spells control characters, and the underscore of text that only looks like one.
ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")


class SeveralSheets(InputError):
    def __init__(self, titles: Sequence[str]) -> None:
        self.titles = titles
        advice = by_front(command="name one with --sheet", page="choose one")
        super().__init__(f"the sheets {' and '.join(titles)} all hold questions; {advice}")


def sheet_titles(opener: Opener) -> list[str]:
    """The visible ones first."""
    with _book(opener, values=True) as book:
        return [each.title for each in sorted(book.worksheets, key=lambda each: each.sheet_state != "visible")]


def sheet_in(
    opener: Opener, wanted: Collection[str], layout: Layout
) -> tuple[str, Header, Callable[[], Iterator[Record]]]:
    """The sheet that is named, or else that has a wanted column. A hidden one counts only if no other has."""
    with _book(opener, values=True) as book:
        sheets = [sheet for sheet in book.worksheets if layout.sheet in (None, sheet.title)]
        if layout.sheet is not None and not sheets:
            raise InputError(f'it has no sheet "{layout.sheet}"; {suggestion(layout.sheet, book.sheetnames)}')
        widths = {sheet.title: sheet.max_column for sheet in sheets}  # as the file states them, if it does
        headers = {each.title: header_in(map(_shown_row, _cells(each)), wanted, layout.header_row) for each in sheets}
        visible = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
    holding = [title for title, header in headers.items() if header.found]
    found = [title for title in holding if title in visible] or holding or [*visible, *headers][:1]
    if len(found) != 1:
        raise SeveralSheets(found)
    header = headers[found[0]]
    if (widths[found[0]] or MOST_COLUMNS) > len(header.columns):
        header = header.widened(islice(_rows(opener, found[0]), header.at + 1, None))
    needed = [column for column in header.columns if heading(column) in wanted]

    def read() -> Iterator[Record]:
        for record in records(_rows(opener, found[0]), header):
            lacking = next((column for column in needed if record.cells[column] == UNCALCULATED), None)
            yield replace(record, problem=f'its "{lacking}" is {described(UNCALCULATED)}') if lacking else record

    return found[0], header, read


def visible_sheets(opener: Opener) -> list[tuple[str, Iterator[list[object]]]]:
    """Each one's title and rows."""
    with _book(opener, values=True) as book:
        return [(each.title, _rows(opener, each.title)) for each in book.worksheets if each.sheet_state == "visible"]


@contextmanager
def _book(opener: Opener, *, values: bool) -> Iterator[Any]:
    """With the stored values of its formulas, or else the formulas."""
    import openpyxl

    with opener() as file:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it does not know
            opened = openpyxl.load_workbook(file, read_only=True, data_only=values)
        with closing(opened):
            yield opened


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # which some programs write wrongly
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > MOST_ROWS:
            raise InputError(f"a sheet is over the limit of {MOST_ROWS:,} rows")
        yield row


def _rows(opener: Opener, title: str) -> Iterator[list[object]]:
    """Among values, a formula that was never calculated looks blank. So blanks are looked up among the formulas."""
    from openpyxl.cell.read_only import EMPTY_CELL

    with ExitStack() as opened:
        formulas = None
        for number, cells in enumerate(_cells(opened.enter_context(_book(opener, values=True))[title])):
            if not cells:
                yield []
                continue
            row = _shown_row(cells)
            # A formula whose result is empty text has another type than "n".
            if blanks := [c for c in cells if c is not EMPTY_CELL and c.value is None and c.data_type == "n"]:
                formulas = formulas or enumerate(_cells(opened.enter_context(_book(opener, values=False))[title]))
                written = next(each for at, each in formulas if at == number)
                for at in (cell.column - 1 for cell in blanks if written[cell.column - 1].data_type == "f"):
                    row[at] = UNCALCULATED
            yield row


def _shown_row(cells: Any) -> list[object]:
    return [None if cell.value is None else _shown(cell) for cell in cells]


def _shown(cell: Any) -> object:
    """Text as it was typed, and a number as its format shows it where that is another answer: 007 and 17%."""
    if isinstance(cell.value, str):
        return re.sub(r"\r\n?", "\n", ESCAPED.sub(lambda found: chr(int(found[1], 16)), cell.value))
    style = cell.number_format or ""
    if type(cell.value) is int and len(style) > 1 and not style.strip("0"):
        return f"{cell.value:0{len(style)}}"
    return f"{cell.value * 100:.13g}%" if type(cell.value) in (int, float) and style.endswith("%") else cell.value
