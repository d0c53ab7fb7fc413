"""Which row is the header, when no column has a name that is looked for."""

from pathlib import Path

import openpyxl
import pytest

from folkmoot import InputError, batch
from folkmoot.tables.grids import Layout
from folkmoot.tables.reading import open_table

ROWS = [f"{n},Parcel {n} is late,open" for n in range(30)]


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize(
    ("lines", "first"),
    [
        (["ref,body,state", *ROWS[:20], f"{ROWS[20]},check this", *ROWS[21:]], "ref"),
        (["ref,body,state,", *(f"{row},{'check this' * row.startswith('20')}" for row in ROWS)], "ref"),
        ([",body,state", *ROWS], "column (1)"),
        (["Tickets,,2026", "Exported,today", "", "ref,body,state", *ROWS], "ref"),
    ],
    ids=["a note", "a note as Excel saves it", "pandas' index", "a title"],
)
def test_no_row_of_data_is_taken_for_the_header(lines, first, delimiter):
    Path("t.csv").write_text("\n".join(lines).replace(",", delimiter))
    table = open_table("t.csv", {"question"})
    assert table.columns[:3] == [first, "body", "state"]
    assert [row.cells["body"] for row in table] == [f"Parcel {n} is late" for n in range(30)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("t.xlsx")
    return "t.xlsx"


@pytest.mark.parametrize("file", ["t.csv", "t.xlsx"])
def test_a_note_beside_a_row_of_a_spreadsheet_gets_a_column_and_spoils_nothing(file):
    rows = [["question", "answer", None], *([f"Q{n}", "A", "check" if n == 70 else None] for n in range(80))]
    Path("t.csv").write_text("".join(",".join(cell or "" for cell in row) + "\n" for row in rows))
    workbook(Sheet=rows)
    read = list(open_table(file, {"question"}))
    assert (read[70].cells, any(row.problem for row in read)) == (
        {"question": "Q70", "answer": "A", "column (3)": "check"},
        False,
    )


def test_the_sheet_and_the_header_row_can_be_named(server, folkmoot):
    file = workbook(Old=[["question"], ["Old?"]], New=[["question", "answer"], ["question", "x"], ["New?", "y"]])
    with pytest.raises(InputError, match="Old and New all hold questions; name one with --sheet"):
        batch(file, server.team(a="Answer: 4"))
    assert [row["x"] for row in batch(file, server.team(a="Answer: 4"), sheet="New", header_row=2).rows] == ["y"]
    folkmoot("batch", file, "--sheet", "Old", "--out", "out.csv", *server.flags("a"))
    assert "Old?,4" in Path("out.csv").read_text()


@pytest.mark.parametrize(
    ("file", "layout", "cause"),
    [
        ("t.xlsx", {"sheet": "Nwe"}, 'no sheet "Nwe"'),
        ("t.xlsx", {"header_row": 9}, "row 9 is empty"),
        ("t.xlsx", {"header_row": 0}, "from 1 to 50"),
        ("t.csv", {"sheet": "New"}, "only an xlsx"),
        ("t.json", {"header_row": 1}, "only a CSV"),
    ],
)
def test_a_layout_that_the_file_does_not_have_is_refused(file, layout, cause):
    workbook(New=[["question"], ["New?"]])
    with pytest.raises(InputError, match=cause):
        open_table(file, {"question"}, Layout(**layout))


@pytest.mark.parametrize(
    "lines",
    [*([header, *ROWS] for header in ("id,,text", "id,text,", ",,text")), ["text,label,", "a,x,", "b,y,", "c,x,note"]],
)
def test_a_header_with_blank_headings_is_still_the_header(lines):
    Path("t.csv").write_text("\n".join(lines))
    assert len(list(open_table("t.csv", {"question"}))) == len(lines) - 1


def test_a_cell_that_may_come_of_a_stray_delimiter_is_warned_of(server):
    Path("t.csv").write_text("question,answer,\nq,1,\nr,2,\nHi, what is 2+3,5\n")
    assert "stray delimiter" in batch("t.csv", server.team(a="Answer: 4")).warnings[0]
