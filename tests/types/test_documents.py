import pypdf
import pytest
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from folkmoot import InputError


def write_pdf(path, *pages, password=None):
    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    writer = pypdf.PdfWriter()
    for text in pages:
        page, stream = writer.add_blank_page(300, 300), StreamObject()
        stream.set_data(f"BT /F1 12 Tf 20 200 Td ({text}) Tj ET".encode())
        page[NameObject("/Resources")] = named(Font=named(F1=font))
        page.replace_contents(stream)
    if password:
        writer.encrypt(password)
    writer.write(path)


def test_text_and_pdf_files_reach_the_members_before_the_question(server, tmp_path):
    (tmp_path / "notes.txt").write_bytes("\ufeffCafé: 3 €\r\nTea: 2 €".encode())
    write_pdf(tmp_path / "report.pdf", "Page one.", "Page two.")
    server.team(a="Answer: 5").ask("What is the total?", files=["notes.txt", tmp_path / "report.pdf"])
    parts = ["notes.txt", "\nCafé: 3 €\nTea: 2 €", "report.pdf", "Page one.", "Page two.", "What is the total?"]
    assert sorted(parts, key=server.seen[0].prompt.index) == parts


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "directory"),
        (lambda path: path.write_bytes(b""), "holds no text"),
        (lambda path: path.write_bytes(b"PK\3\4\0\0"), "not UTF-8 text"),
        (lambda path: path.write_bytes(b"x" * 20_000_001), "limit of 20 MB"),
        (lambda path: path.write_bytes(b"%PDF-1.4 cut short"), "not a readable PDF"),
        (lambda path: write_pdf(path, "Secret.", password="pw"), "needs a password"),
        (lambda path: write_pdf(path, *["Page."] * 501), "limit of 500"),
    ],
)
def test_an_unusable_file_is_named_with_the_cause(server, tmp_path, make, message):
    make(tmp_path / "given")
    with pytest.raises(InputError, match=f"given.*{message}"):
        server.team(a="Answer: 5").ask("What is the total?", files=["given"])
