import csv
from pathlib import Path

import openpyxl
import pytest

from folkmoot import batch, evaluate
from folkmoot.tables.formats import as_text
from folkmoot.tables.reading import open_table
from folkmoot.tables.writing import writing

DANGEROUS = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", " =1", "\t=1"]


def write(name, rows, columns=("question", "n")):
    with writing(Path(name), columns, {}) as add:
        for row in rows:
            add(row)


@pytest.mark.parametrize(
    "ending", ["csv", "tsv", "xlsx", "parquet", "json", "jsonl", "csv.gz", "parquet.gz", "xlsx.gz"]
)
def test_what_is_written_reads_back(ending):
    rows = [['Two\nlines, "quoted"; → 🎉', "007"], ["Plain", "-41"], ["Gap", None]]
    write(f"t.{ending}", rows)
    read = [[as_text(cell) for cell in record.cells.values()] for record in open_table(f"t.{ending}", {"question"})]
    assert read == [[as_text(cell) for cell in row] for row in rows]


def test_text_in_csv_is_never_a_formula():
    write("t.csv", [[text, "-1.5"] for text in DANGEROUS], ["=head", "n"])
    with open("t.csv", newline="") as file:
        assert list(csv.reader(file)) == [["'=head", "n"], *([f"'{text}", "-1.5"] for text in DANGEROUS)]


def test_text_in_a_sheet_is_never_a_formula():
    write("t.xlsx", [["=1+1", "\x07#N/A"]], ["=head", "n"])
    cells = [cell for row in openpyxl.load_workbook("t.xlsx").active for cell in row]
    assert [(cell.value, cell.data_type) for cell in cells[::2]] == [("=head", "s"), ("=1+1", "s")]


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.parquet"])
def test_an_interrupted_write_leaves_the_old_file(name):
    def rows():
        yield ["a", "b"]
        raise KeyboardInterrupt

    Path(name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write(name, rows())
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "old")]


@pytest.mark.parametrize(
    ("name", "header", "out", "start"),
    [
        ("t.csv", "\ufeffquestion;answer", "out.csv", "\ufeffquestion;answer;folkmoot_answer"),
        ("t.csv", "question|answer", "out.csv", "question|answer|"),
        ("t.csv", "\ufeffquestion;answer", "out.tsv", "\ufeffquestion\tanswer\t"),
        ("t.tsv", "question\tanswer", "out.csv", "question,answer,"),
        ("t.csv", "\ufeffquestion;answer", "out.jsonl", '{"question"'),
    ],
)
def test_csv_is_written_back_as_it_came(server, name, header, out, start):
    Path(name).write_text(f"{header}\nTwo, and two?{header[-7]}4\n", "utf-8")
    batch(name, server.team(a="Answer: 4"), out=out)
    assert Path(out).read_text("utf-8").startswith(start)


def test_so_are_an_evaluations_rows(server):
    Path("t.csv").write_text("\ufeffquestion;answer\nTwo, and two?;4\n", "utf-8")
    evaluate("t.csv", server.team(a="Answer: 4"), out="out.csv")
    assert Path("out.csv").read_text("utf-8").startswith("\ufeffid;")
