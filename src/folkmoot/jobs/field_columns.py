"""Right answers that are written with a column for each field of the schema, as in a spreadsheet."""

import json
import re
import unicodedata
from contextlib import suppress

from folkmoot.errors import InputError, other_answers
from folkmoot.jobs.cells import Cells, Columns, structured
from folkmoot.jobs.records import properties_of
from folkmoot.schemas import fits
from folkmoot.tables.error_values import is_error_value
from folkmoot.tables.formats import as_text
from folkmoot.tables.numbers import decimal_pointer

KEPT = ("$schema", "$defs", "definitions", "properties")
SPELT = {"true": True, "yes": True, "false": False, "no": False}
NUMBER = re.compile(r"-?(?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d+)?(?:[eE][-+]?\d\d?)?", re.ASCII)
CURRENCY = re.compile(r"[$€£¥]")


class FieldColumns:
    def __init__(self, columns: Columns, schema: str) -> None:
        """Raises `InputError` unless each field has a column, which is not in the question."""
        root, self._columns = json.loads(schema), dict[str, str]()
        for name in properties_of(schema):
            if (column := columns.find(name)) is None:
                raise InputError(
                    f'{columns.table.name} has no column "answer" with the right answers as JSON ({other_answers()}), '
                    f'nor a column for each field: "{name}" has none'
                )
            if column in columns.question:
                raise InputError(f'the question would hold its own answer, from the column "{column}"')
            self._columns[name] = column
        # Without what binds the fields together, so that each can be checked alone.
        self._schema = json.dumps({key: root[key] for key in KEPT if key in root})
        sample = columns.sample()
        self._pointers = {
            name: decimal_pointer((as_text(cells.get(column)) for cells in sample), columns.table.semicolons)
            for name, column in self._columns.items()
        }

    def answer(self, cells: Cells) -> str:
        """As JSON; or nothing, if all are blank. One blank is null if the field may be, and is otherwise left out."""
        texts = {name: as_text(cells.get(column)).strip() for name, column in self._columns.items()}
        if error := next(filter(is_error_value, texts.values()), None):
            return error
        values = {name: self._value(name, text) for name, text in texts.items() if text or self._fits(name, None)}
        return as_text(values) if any(texts.values()) else ""

    def _value(self, name: str, text: str) -> object:
        """The text as it stands, unless only what it spells fits the field."""
        if not text or self._fits(name, text):
            return text or None
        value = SPELT.get(text.casefold(), structured(text))
        plain = CURRENCY.sub("", unicodedata.normalize("NFKC", text).replace("−", "-"))
        with suppress(InputError):  # such as 3,142, which stays text, and so does not fit
            if value is text and NUMBER.fullmatch(number := re.sub(r"\s", "", self._pointers[name](plain))):
                value = (int if number.lstrip("-").replace(",", "").isdigit() else float)(number.replace(",", ""))
        return value if self._fits(name, value) else text

    def _fits(self, name: str, value: object) -> bool:
        return fits({name: value}, self._schema)
