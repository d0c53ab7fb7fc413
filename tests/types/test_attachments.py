"""Word documents, workbooks and images, in a question and in each row of a batch."""

import base64
import json
import re
from pathlib import Path

import docx
import openpyxl
import pypdf
import pytest
from docx.oxml import parse_xml

from folkmoot import InputError, Member, Team, batch, evaluate, fit, review
from folkmoot.tables.error_values import UNCALCULATED
from folkmoot.types.question import read_document
from tests.model_server import Refuse
from tests.support.replies import well_formed

PNG = b"\x89PNG\r\n\x1a\n"
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def has_image(seen):
    return "image_url" in json.dumps(seen.body)


def test_a_word_document_is_read_in_order_with_its_header_tables_and_tracked_changes():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Aldex Ltd"
    changed = document.add_paragraph("Notice is ")._p
    changed.append(parse_xml(f"<w:del {WORD}><w:r><w:delText>one</w:delText></w:r></w:del>"))
    changed.append(parse_xml(f"<w:ins {WORD}><w:r><w:t>two months.</w:t></w:r></w:ins>"))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Rent", "1,200"], strict=True):
        cell.text = text
    document.add_paragraph("Signed.")
    document.save("lease.DOCX")
    assert read_document(Path("lease.DOCX")).text == 'Aldex Ltd\nNotice is two months.\nRent,"1,200"\nSigned.'


MATHS = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
RAISED = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{}</w:t></w:r>'
CELL = '<w:tc><w:tcPr><w:gridSpan w:val="{}"/></w:tcPr><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>'


@pytest.mark.parametrize(
    ("tag", "inner", "text"),
    [
        ("p", f"<w:r><w:t>10</w:t></w:r>{RAISED.format('-')}{RAISED.format(2)}", "10^-2"),
        ("p", "<w:r><w:t>12</w:t><w:cr/><w:t>34</w:t><w:ptab/><w:t>56</w:t></w:r>", "12\n34\t56"),
        ("p", "<m:f><m:num><m:r><m:t>x+1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>", "(x+1)/(2)"),
        ("p", "<w:r><w:t>Shown</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden</w:t></w:r>", "Shown"),
        ("p", '<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>Shown</w:t></w:r>', "Shown"),
        ("tbl", f"<w:tr>{CELL.format(2, 'Total')}{CELL.format(1, 100)}</w:tr>", "Total,,100"),
        ("tbl", f'<w:tr><w:trPr><w:gridBefore w:val="2"/></w:trPr>{CELL.format(1, 100)}</w:tr>', ",,100"),
    ],
)
def test_a_word_document_is_read_as_it_is_shown(tag, inner, text):
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:{tag} {WORD} {MATHS}>{inner}</w:{tag}>"))
    document.save("a.docx")
    assert read_document(Path("a.docx")).text == text


def test_a_cell_of_two_lines_is_quoted():
    (book := openpyxl.Workbook()).active.append(["1 High St\nLondon", 5])
    book.save("a.xlsx")
    assert read_document(Path("a.xlsx")).text == 'Sheet: Sheet\n"1 High St\nLondon",5'


def test_a_workbook_is_read_sheet_by_sheet_without_hidden_ones():
    book = openpyxl.Workbook()
    book.active.append(["Item", None, "Price"])
    book.active.append(["Pen", None, 1.5, "=C2*2"])
    book.create_sheet("Pay").append(["secret"])
    book["Pay"].sheet_state = "hidden"
    book.save("prices.xlsx")
    assert read_document(Path("prices.xlsx")).text.splitlines() == [
        "Sheet: Sheet",
        "Item,,Price",
        f"Pen,,1.5,{UNCALCULATED}",
    ]


@pytest.mark.parametrize(
    ("name", "message"), [("a.docx", "not a readable docx"), ("a.doc", "save it as docx"), ("a.heic", "PNG or JPEG")]
)
def test_a_file_that_cannot_be_read_says_what_to_do(name, message):
    Path(name).write_bytes(b"\xd0\xcf\x11\xe0")
    with pytest.raises(InputError, match=message):
        read_document(Path(name))


def test_a_pdf_with_no_text_goes_to_members_as_a_scan(server):
    (writer := pypdf.PdfWriter()).add_blank_page(100, 100)
    writer.write("scan.pdf")
    server.team(a="Answer: 4").ask("How many pages?", files=["scan.pdf"])
    assert server.seen[0].messages[1]["content"][1]["file"]["file_data"].startswith("data:application/pdf;base64,")


@pytest.mark.parametrize("protocol", ["moot", "vote", "debate"])
def test_members_who_cannot_see_have_no_vote(server, protocol):
    Path("cats.png").write_bytes(PNG)
    server.plays(a="Answer: 4", b="Answer: 5", c="Answer: 9", d=Refuse(500, {"error": "image input is not supported"}))
    inner = Member("inner", team=Team([server.member("b")]))
    team = Team([server.member("a"), inner, server.member("c", vision=False), server.member("d")], protocol=protocol)
    verdict = team.ask("How many cats?", files=["cats.png"])
    assert ({vote.member for vote in verdict.votes}, all(map(has_image, server.seen))) == ({"a", "inner"}, True)
    assert ("vision" in verdict.warning_codes, '"vision" to false' in verdict.failures[0].error) == (True, True)


def test_one_who_cannot_see_is_told_so_when_it_ranks(server):
    Path("plan.png").write_bytes(PNG)
    server.script = well_formed()
    Team([server.member("a"), server.member("b"), server.member("c", vision=False)]).ask(
        "Should we build this?", files=["plan.png"]
    )
    [ranking] = server.asked("c")
    assert ("You cannot see images" in ranking.prompt, has_image(ranking)) == (True, False)


def test_a_team_in_which_nobody_sees_is_refused_before_it_loads():
    Path("cats.png").write_bytes(PNG)
    with pytest.raises(InputError, match=r"no member can see cats\.png"):
        Team().ask("How many cats?", files=["cats.png"])


@pytest.fixture
def scans(server):
    """A folder of two, and a team that reads the total in each."""
    Path("in/scans").mkdir(parents=True)
    for name, total in {"a.png": b"12", "b.png": b"34", ".DS_Store": b""}.items():
        Path("in/scans", name).write_bytes(PNG + total)

    def read(seen):
        image = base64.b64decode(seen.messages[1]["content"][1]["image_url"]["url"].partition(",")[2])
        return f'{{"total": {image[8:].decode()}}}'

    Path("schema.json").write_text('{"type": "object", "properties": {"total": {"type": "number"}}}')
    return server.team(a=read)


def test_a_column_names_a_file_for_each_row(scans):
    Path("in/list.csv").write_text("Scan\nscans/a.png\nscans\\b.png\nscans/gone.png\n")
    rows = batch("in/list.csv", scans, file_column="scan", schema="schema.json").rows
    assert [row["folkmoot_answer"] for row in rows] == ['{"total": 12}', '{"total": 34}', None]
    assert "gone.png" in rows[2]["folkmoot_note"]


def test_a_folder_becomes_a_table_and_only_a_changed_file_is_asked_about_again(scans, server, folkmoot):
    command = ("batch", "in/scans", "--schema", "schema.json", "--out", "totals.csv", *server.flags("a"))
    assert folkmoot(*command).status == 0
    Path("in/scans/b.png").write_bytes(PNG + b"56")
    assert (folkmoot(*command).status, len(server.seen)) == (0, 3)
    assert [line.split(",")[:2] for line in Path("totals.csv").read_text().splitlines()[1:]] == [
        ["in/scans/a.png", '"{""total"": 12}"'],
        ["in/scans/b.png", '"{""total"": 56}"'],
    ]


def test_an_image_that_nobody_sees_fails_its_own_row(server):
    Path("in").mkdir()
    Path("in/a.txt").write_text("Paid.")
    Path("in/logo.png").write_bytes(PNG)
    server.plays(a="Answer: no")
    team, asked = Team([server.member("a", vision=False)]), {"template": "Overdue?", "choices": ["yes", "no"]}
    text, image = batch("in", team, **asked).rows
    assert (text["folkmoot_answer"], image["folkmoot_status"]) == ("no", "failed")
    assert "no member can see" in image["folkmoot_note"]
    assert "no member can see" in batch("in", team, dry_run=True, **asked).warnings[0]


def test_files_with_odd_names_are_found(server):
    Path("in").mkdir()
    for name in ("a.txt ", 'b"', "cafe\u0301.txt"):
        Path("in", name).write_text(name)
    team, asked = server.team(a="Answer: no"), {"template": "Overdue?", "choices": ["yes", "no"]}
    listed = batch([{"file": "in/caf\xe9.txt"}], team, file_column="file", **asked).rows
    assert [row["folkmoot_answer"] for row in (*batch("in", team, **asked).rows, *listed)] == ["no"] * 4


OVERDUE = {"file_column": "scan", "template": "Overdue?", "choices": ["yes", "no"]}


@pytest.fixture
def invoices(server):
    """A labelled table of thirty, and a team that reads them."""
    Path("in").mkdir()
    answers = ["yes", "no"] * 15
    for at, answer in enumerate(answers):
        Path(f"in/{at}.txt").write_text(f"Invoice {at}, overdue={answer}")
    Path("list.csv").write_text("scan,answer\n" + "".join(f"in/{at}.txt,{each}\n" for at, each in enumerate(answers)))

    def read(seen):
        return "Answer: " + (re.search(r"overdue=(\w+)", seen.prompt) or ["", "no"])[1]

    return server.team(a=read, b=read)


def test_rows_that_differ_only_in_their_files_are_all_scored(invoices):
    assert len(evaluate("list.csv", invoices, **OVERDUE).rows) == 30


def test_a_team_that_was_fitted_on_files_is_not_sure_without_them(invoices):
    fit("list.csv", invoices, out="fitted.toml", **OVERDUE)
    team = Team.load("fitted.toml")
    assert (team.examples, team.fit.familiar) == (None, None)
    with pytest.raises(InputError, match="--file-column"):
        batch("list.csv", team)
    for rows in (batch("list.csv", team, file_column="scan").rows, batch("in", team).rows):
        assert (rows[0]["folkmoot_answer"], rows[0]["folkmoot_confidence"] > 0.9) == ("yes", True)
    assert team.ask("Overdue?", files=["in/0.txt"]).confidence > 0.9
    assert team.ask("Overdue?").confidence is None
    assert team.ask("Signed?", files=["in/0.txt"]).confidence is None


def test_a_team_that_was_fitted_to_read_fields_needs_a_file(scans):
    for total in range(30):
        Path(f"in/{total}.png").write_bytes(PNG + b"%d" % total)
    rows = [{"scan": f"in/{total}.png", "answer": f'{{"total": {total}}}'} for total in range(30)]
    team = fit(rows, scans, file_column="scan", schema="schema.json").team
    assert [row["folkmoot_answer"] for row in batch("in/scans", team).rows] == ['{"total": 12}', '{"total": 34}']
    assert team.ask("The total?", files=["in/7.png"]).answer == '{"total": 7}'
    with pytest.raises(InputError, match="none is attached"):
        team.ask("The total?")


@pytest.mark.parametrize("job", [batch, evaluate, fit])
def test_examples_do_not_vote_on_files(invoices, job):
    with pytest.raises(InputError, match="cannot read attached files"):
        job("list.csv", Team([*invoices.members, Member("examples", "examples")]), **OVERDUE)


def test_a_review_shows_each_rows_file(invoices):
    batch("in", invoices, out="out.csv", template="Overdue?", choices=["yes", "no"])
    assert "overdue=" in review("out.csv").next().text
