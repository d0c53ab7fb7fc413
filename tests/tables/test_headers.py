"""Which row is the header, when no column has a name that is looked for."""

from pathlib import Path

import pytest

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
    assert table.columns == [first, "body", "state"]
    assert [row.cells["body"] for row in table] == [f"Parcel {n} is late" for n in range(30)]
