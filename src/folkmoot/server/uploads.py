"""Tables that were uploaded, each in a folder of its own under a name that the server chose."""

import gzip
import re
import secrets
import shutil
import time
import zipfile
from collections.abc import AsyncIterable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from folkmoot.background import in_background
from folkmoot.errors import InputError, StorageError
from folkmoot.folders import data_folder, private_folder
from folkmoot.server.errors import Busy, NotFound
from folkmoot.server.table_preview import TablePreview, preview
from folkmoot.tables.formats import format_of
from folkmoot.tables.reading import explained

LARGEST_TABLE = 50_000_000  # bytes
LARGEST_UNPACKED = 200_000_000
MOST_STORED = 2_000_000_000
UNUSED_FOR = 86_400  # seconds, after which a table that no job names is deleted


@dataclass(frozen=True)
class StoredTable:
    id: str
    name: str
    uploaded: datetime


def _uploads_folder() -> Path:
    return data_folder() / "tables"


async def receive(name: str, body: AsyncIterable[bytes]) -> TablePreview:
    if "/" in name or "\\" in name:
        raise InputError("give the file's name, without its folder")
    name = re.sub(r"[^\w.-]+", "_", name)[-60:]
    format_of(Path(name))
    if sum(file.stat().st_size for file in _uploads_folder().glob("*/*")) > MOST_STORED:
        raise Busy(f"the server keeps up to {MOST_STORED / 1e9:g} GB of tables; delete some jobs first")
    file, uploaded = _uploads_folder() / secrets.token_hex(8) / name, None
    try:
        private_folder(_uploads_folder())
        file.parent.mkdir()
        with file.open("wb") as written:
            async for block in body:
                written.write(block)
        uploaded = await in_background(lambda: _inspect(file))
    except InputError as error:
        raise InputError(without_upload_paths(str(error))) from None
    except OSError as error:
        raise StorageError(f"cannot store the table: {error.strerror}") from None
    finally:
        if uploaded is None:
            shutil.rmtree(file.parent, ignore_errors=True)
    return uploaded


def _inspect(file: Path) -> TablePreview:
    with explained(file.name):
        if _unpacked_size(file) > LARGEST_UNPACKED:
            raise InputError(f"unpacked, it is over the limit of {LARGEST_UNPACKED / 1e6:g} MB")
    return preview(file)


def _unpacked_size(file: Path) -> int:
    kind, zipped = format_of(file)
    with gzip.open(file) if zipped else file.open("rb") as opened:
        size = opened.seek(LARGEST_UNPACKED + 1) if zipped else 0
        if kind == "xlsx" and size <= LARGEST_UNPACKED:
            return sum(entry.file_size for entry in zipfile.ZipFile(opened).infolist())
        if kind == "parquet" and size <= LARGEST_UNPACKED:
            from pyarrow import parquet

            metadata = parquet.read_metadata(opened)
            return sum(metadata.row_group(at).total_byte_size for at in range(metadata.num_row_groups))
        return size


def table_file(table_id: str) -> Path:
    found = list((_uploads_folder() / table_id).glob("*")) if re.fullmatch(r"[0-9a-f]{16}", table_id) else []
    if not found:
        raise NotFound("there is no such table; upload it again")
    return found[0]


def stored_tables() -> list[StoredTable]:
    """Newest first."""
    found = ((file, file.stat().st_mtime) for file in _uploads_folder().glob("*/*"))
    newest = sorted(found, key=lambda each: -each[1])
    return [StoredTable(file.parent.name, file.name, datetime.fromtimestamp(at, UTC)) for file, at in newest]


def delete_unused(used: Collection[str]) -> None:
    for folder in _uploads_folder().glob("*"):
        if folder.name not in used and folder.stat().st_mtime < time.time() - UNUSED_FOR:
            shutil.rmtree(folder, ignore_errors=True)


def without_upload_paths(message: str) -> str:
    """The message with each table's path on the server replaced by its name."""
    return re.sub(re.escape(str(_uploads_folder())) + r".[0-9a-f]{16}.", "", message)
