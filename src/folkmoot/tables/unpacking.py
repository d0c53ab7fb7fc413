"""How far a compressed table may expand."""

import gzip
import re
import zipfile
from pathlib import Path
from typing import IO, BinaryIO

from folkmoot.errors import InputError
from folkmoot.tables.grids import MOST_CELLS

MOST_EXPANSION = 100  # times its size; real tables expand 3 to 30 times
# Up to these sizes, in bytes, it may expand any number of times. The second is for formats that fill memory.
SMALL_STREAMED, SMALL_HELD = 50_000_000, 5_000_000
BLOCK = 1 << 20
ROW, CELL = re.compile(rb"<(?:\w{1,9}:)?row[ />]"), re.compile(rb"<(?:\w{1,9}:)?c[ />]")


def check_gzip(path: Path, kind: str) -> None:
    """Refuse it as soon as the part read so far has expanded too much."""
    with path.open("rb") as packed, gzip.open(packed) as unpacked:
        while unpacked.read(BLOCK):
            _check(unpacked.tell(), packed.tell(), kind, "if that is meant, unpack it first")


def check_workbook(file: BinaryIO, packed: int) -> None:
    """Refuse an xlsx file that expands too much, as a whole or in any part. `packed` is its size on disk."""
    advice = "if that is meant, save it as CSV"
    with zipfile.ZipFile(file) as archive:
        parts = archive.infolist()
        _check(sum(part.file_size for part in parts), packed, "xlsx", advice)
        for part in parts:
            _check(part.file_size, part.compress_size, "xlsx", advice)
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or part.flag_bits & 1:
                raise InputError("it is not packed as spreadsheets are; save it again as xlsx, with no password")
            if not part.filename.endswith("calcChain.xml"):  # which lists cells in no rows, and is never read
                with archive.open(part) as xml:
                    _check_rows(xml)


def _check_rows(xml: IO[bytes]) -> None:
    """A row is parsed whole. Reading in blocks also finds, by its checksum, a part that is larger than it claims."""
    cells = 0
    while block := xml.read(BLOCK):
        first, *others = ROW.split(block)
        counts = [
            cells + len(CELL.findall(first)),
            *(len(CELL.findall(row)) for row in others if len(row) > MOST_CELLS),
        ]
        if max(counts) > MOST_CELLS:
            raise InputError(f"a row is over the limit of {MOST_CELLS:,} cells")
        cells = len(CELL.findall(others[-1])) if others else counts[0]


def _check(unpacked: int, packed: int, kind: str, advice: str) -> None:
    small = SMALL_HELD if kind in ("json", "xlsx") else SMALL_STREAMED
    if unpacked > max(small, MOST_EXPANSION * packed):
        limit = f"{MOST_EXPANSION} times its packed size, which holds above {small / 1e6:g} MB"
        raise InputError(f"unpacked, it is over the limit of {limit}; {advice}")
