"""Text and PDF files, as a question or a member holds them."""

from pathlib import Path, PurePath

from folkmoot.core.question import Document
from folkmoot.files import LARGEST_FILE, read_bytes, text_in


def read_document(path: Path) -> Document:
    return document_in(read_bytes(path, LARGEST_FILE), path)


def document_in(data: bytes, path: PurePath) -> Document:
    return Document(path.name.encode(errors="replace").decode(), text_in(data, path))
