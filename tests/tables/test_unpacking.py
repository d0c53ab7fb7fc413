import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from folkmoot import InputError, Team
from folkmoot.tables.reading import open_table

SHEET = "xl/worksheets/sheet1.xml"


def swollen_gzip(block):
    """2 GB, in 2 MB."""
    return gzip.compress(b"question\n") + gzip.compress(block * (2**20 // len(block))) * 2000


def workbook_with(part, change):
    book, plain, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["question"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return changed.getvalue()


def with_row(row):
    return workbook_with(SHEET, lambda xml: xml.replace(b"</sheetData>", row + b"</sheetData>"))


SWOLLEN = {
    "line.csv.gz": lambda: swollen_gzip(b"a"),
    "rows.csv.gz": lambda: swollen_gzip(b"a\n"),
    "blank.jsonl.gz": lambda: swollen_gzip(b"\n"),
    "objects.json.gz": lambda: swollen_gzip(b"{},"),
    "book.xlsx.gz": lambda: swollen_gzip(b"a"),
    "long.csv.gz": lambda: gzip.compress(b"question\n" + b"a" * 21_000_000),
    "wide.csv.gz": lambda: gzip.compress(b"question\n" + b"," * 5_000_000),
    "cells.xlsx": lambda: with_row(b"<row>" + b"<c/>" * 5_000_000 + b"</row>"),
    "row.xlsx": lambda: with_row(b"<row>" + b"<c/>" * 1_200_000 + b"</row>"),
    "styles.xlsx": lambda: workbook_with("xl/styles.xml", lambda xml: xml + b" " * 20_000_000),
    "far.xlsx": lambda: with_row(b'<row r="2000000000"><c><v>1</v></c></row>'),
}
READ = """
import resource, sys, time
resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
from folkmoot.errors import InputError
from folkmoot.tables.reading import open_table
for name in sys.argv[1:]:
    start = time.process_time()
    try:
        sum(1 for _ in open_table(name, {"question"}))
    except InputError as error:
        print(name, "over the limit of" in str(error), time.process_time() - start < 5)
"""


def test_a_small_file_that_expands_hugely_is_refused_in_seconds_and_in_little_memory():
    for name, content in SWOLLEN.items():
        Path(name).write_bytes(content())
    done = subprocess.run([sys.executable, "-c", READ, *SWOLLEN], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == [f"{name} True True" for name in SWOLLEN]


@pytest.mark.parametrize("name", ["line.csv.gz", "cells.xlsx"])
def test_so_is_an_upload(server, serve, home, name):
    reply = serve(Team([server.member("a")])).post(f"/api/tables?name={name}", content=SWOLLEN[name]())
    assert (reply.status_code, "over the limit of" in reply.text, list(home.glob("tables/*"))) == (400, True, [])


def test_a_part_that_is_larger_than_it_claims_is_refused():
    Path("t.xlsx").write_bytes(SWOLLEN["styles.xlsx"]())
    with zipfile.ZipFile("t.xlsx") as archive:
        size = archive.getinfo("xl/styles.xml").file_size.to_bytes(4, "little")
    Path("t.xlsx").write_bytes(Path("t.xlsx").read_bytes().replace(size, (1000).to_bytes(4, "little")))
    with pytest.raises(InputError, match="Bad CRC"):
        open_table("t.xlsx", {"question"})


def test_a_repetitive_table_of_ordinary_size_is_read():
    Path("t.csv.gz").write_bytes(gzip.compress(b"question\n" + (b"Again? " * 300 + b"\n") * 3000))
    assert sum(1 for _ in open_table("t.csv.gz", {"question"})) == 3000
