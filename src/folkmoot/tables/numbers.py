"""A column of numbers, as a spreadsheet in any country writes them."""

import re
from collections.abc import Callable, Iterable

from folkmoot.errors import InputError

EITHER_MARK = re.compile(r"\D*[1-9]\d{0,2}([.,])\d{3}\D*")
DECIMAL_COMMA = re.compile(r"\D*(?:0,\d+|\d[\d. ]*,(?:\d{1,2}|\d{4,})|[\d. ]{4,},\d{3})\D*")
DECIMAL_POINT = re.compile(r"\D*(?:0?\.\d+|\d[\d, ]*\.(?:\d{1,2}|\d{4,})|[\d, ]{4,}\.\d{3})\D*")


def decimal_pointer(column: Iterable[str], semicolons: bool) -> Callable[[str], str]:
    """Rewrites a cell with a decimal point. Whether "3,142" is thousands is told by the other cells, or not at all."""
    cells = [" ".join(cell.split()) for cell in column]  # thousands are often set apart by a no-break space
    commas, points = (any(map(mark.fullmatch, cells)) for mark in (DECIMAL_COMMA, DECIMAL_POINT))

    def pointed(cell: str) -> str:
        cell = " ".join(cell.split())
        either = EITHER_MARK.fullmatch(cell)
        if either and commas == points and (commas or semicolons):
            raise InputError(f'"{cell}" could be thousands or a fraction; write it with no separator, or add a 0')
        is_comma = DECIMAL_COMMA.fullmatch(cell) or (commas and not points)
        return cell.replace(".", "").replace(",", ".") if is_comma else cell

    return pointed
