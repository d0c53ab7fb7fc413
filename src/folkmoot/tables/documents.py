"""The text of a file that a user attaches: plain text, PDF, a Word document or a workbook."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

from folkmoot.errors import InputError
from folkmoot.files import LONGEST_TEXT, decode, pdf_text
from folkmoot.tables.formats import as_text
from folkmoot.tables.sheets import visible_sheets
from folkmoot.tables.unpacking import check_workbook

OLDER = {".doc": "docx", ".odt": "docx", ".xls": "xlsx", ".ods": "xlsx", ".ppt": "PDF", ".pptx": "PDF"}
OLDER |= dict.fromkeys([".heic", ".heif", ".tif", ".tiff", ".bmp", ".avif"], "PNG or JPEG")
PDF = b"%PDF-"
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MOST_COLUMNS = 63  # of a table in Word
# A text box is stored twice, moved text at both of its places, and a paragraph's tab stops as tabs.
UNREAD = ("Fallback", "moveFrom", "del", "pPr")
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A paragraph within another or in a cell, and the parts of an equation.
WRITTEN = {"p": "\n{}", "num": "({})", "den": "/({})", "sup": "^({})", "sub": "_({})", "rad": "√({})", "d": "({})"}


class NoText(InputError):
    """The file can be read, and holds no text."""


def text_in(data: bytes, path: PurePath) -> str:
    ending = path.suffix.lower()
    if ending in OLDER and not data.startswith(PDF):
        raise InputError(f"{path} is of a kind that cannot be read; save it as {OLDER[ending]}")
    if data.startswith(PDF) or ending == ".pdf":
        text = pdf_text(data, path)
    else:
        text = _office_text(data, path) if ending in (".docx", ".xlsx", ".xlsm") else decode(data, path)
    if not text.strip():
        raise NoText(f"{path} holds no text; if it is a scan, run it through OCR first")
    return text.strip().encode(errors="replace").decode()


def _office_text(data: bytes, path: PurePath) -> str:
    lines, length = [], 0
    try:
        check_workbook(io.BytesIO(data), len(data))
        for line in _word_lines(data) if path.suffix.lower() == ".docx" else _workbook_lines(data):
            lines.append(line)
            if (length := length + len(line) + 1) > LONGEST_TEXT:
                raise InputError(f"it is over the limit of {LONGEST_TEXT:,} characters")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except Exception:  # a damaged archive can raise almost anything
        raise InputError(f"{path} is not a readable {path.suffix[1:]} file; save it again, with no password") from None
    return "\n".join(lines)


def _workbook_lines(data: bytes) -> Iterator[str]:
    """Each sheet as CSV, under its name. Hidden sheets are not sent."""
    for title, rows in visible_sheets(lambda: io.BytesIO(data)):
        for number, row in enumerate(row for row in rows if any(cell is not None for cell in row)):
            yield from [f"\nSheet: {title}"] * (not number)
            yield _csv(map(as_text, row)).rstrip(",")


def _word_lines(data: bytes) -> Iterator[str]:
    """Its headers, body and footers, with tracked changes accepted, and each table's rows as CSV."""
    import docx

    document = docx.Document(io.BytesIO(data))
    margins: list[Any] = [
        rel.target_part for rel in document.part.rels.values() if rel.reltype.endswith(("/header", "/footer"))
    ]
    heads, feet = ([part.element for part in margins if part.element.tag.endswith(tag)] for tag in ("hdr", "ftr"))
    for part in (*heads, document.element.body, *feet):
        for block in part.xpath(
            ".//w:p[not(ancestor::w:tr or ancestor::w:p)] | .//w:tr[not(ancestor::w:tr or ancestor::w:p)]"
        ):
            yield _csv(_cells(block)) if block.tag.endswith("}tr") else "".join(map(_words, block))


def _cells(row: Any) -> Iterator[str]:
    """One for each column, so that a merged cell does not shift those after it."""
    for skipped in row.xpath("./w:trPr/w:gridBefore/@w:val"):
        yield from [""] * min(int(skipped), MOST_COLUMNS)
    for cell in row.xpath("./w:tc | ./w:sdt/w:sdtContent/w:tc"):
        yield " ".join(_words(cell).split())
        for span in cell.xpath("./w:tcPr/w:gridSpan/@w:val"):
            yield from [""] * (min(int(span), MOST_COLUMNS) - 1)


def _words(element: Any) -> str:
    name = str(element.tag).rpartition("}")[2]
    if name in UNREAD or _run_setting(element, "vanish") in ("true", "on", "1"):
        return ""
    if name == "t" or name in CHARACTERS:
        return CHARACTERS.get(name) or element.text or ""
    text = "".join(map(_words, element))
    is_raised, was_raised = (_run_setting(e, "vertAlign") == "superscript" for e in (element, element.getprevious()))
    return text and "^" * (is_raised and not was_raised) + WRITTEN.get(name, "{}").format(text)


def _run_setting(run: Any, name: str) -> str | None:
    setting = None if run is None else run.find(f"{WORD}rPr/{WORD}{name}")
    return None if setting is None else str(setting.get(f"{WORD}val", "true"))


def _csv(cells: Iterable[str]) -> str:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue().removesuffix("\r\n")
