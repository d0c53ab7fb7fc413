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
            cells = block.xpath("./w:tc | ./w:sdt/w:sdtContent/w:tc") if block.tag.endswith("}tr") else None
            yield _words(block) if cells is None else _csv(" ".join(_words(cell).split()) for cell in cells)


def _words(element: Any) -> str:
    # A text box is stored twice, and moved text at both of its places.
    kept = "not(ancestor::*[local-name() = 'Fallback' or local-name() = 'moveFrom'])"
    pieces = element.xpath(f"(.//w:t | .//w:r/w:tab | .//w:br | .//w:noBreakHyphen | .//w:p)[{kept}]")
    marks = {"tab": "\t", "br": "\n", "p": "\n", "noBreakHyphen": "-"}
    return "".join(marks.get(piece.tag.rpartition("}")[2]) or piece.text or "" for piece in pieces)


def _csv(cells: Iterable[str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="").writerow(cells)
    return line.getvalue()
