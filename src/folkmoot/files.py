"""Reading the files that users give us."""

import io
import logging
import os
import tomllib
from pathlib import Path, PurePath
from typing import Any

from folkmoot.errors import InputError

LARGEST_FILE = 20_000_000  # bytes
LARGEST_TOML = 1_000_000
LONGEST_TEXT = 1_000_000  # characters of a PDF, a Word document or a workbook
MOST_PAGES = 500


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {limit / 1e6:g} MB")
    return data


def decode(data: bytes, source: object) -> str:
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise InputError(f"{source} is not UTF-8 text; save it as UTF-8")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    text = decode(read_bytes(path, LARGEST_TOML), path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = "Text goes in straight quotes, and a path with backslashes in 'single' ones."
        raise InputError(f"{path} is not valid TOML: {error}. {advice}") from None


def pdf_text(data: bytes, path: PurePath) -> str:
    import pypdf

    # It logs each flaw that it repairs, which with no handler would reach the terminal.
    logging.getLogger("pypdf").addHandler(logging.NullHandler())
    text = ""
    try:
        pages = pypdf.PdfReader(io.BytesIO(data)).pages
        if len(pages) > MOST_PAGES:
            raise InputError(f"{path} has {len(pages)} pages, over the limit of {MOST_PAGES}")
        for page in pages:
            text += page.extract_text() + "\n\n"
            if len(text) > LONGEST_TEXT:
                raise InputError(f"{path} is over the limit of {LONGEST_TEXT:,} characters")
    except InputError:
        raise
    except pypdf.errors.FileNotDecryptedError:
        raise InputError(f"{path} needs a password; save a copy without one") from None
    except Exception as error:  # a damaged PDF can raise almost anything
        raise InputError(f"{path} is not a readable PDF: {error}") from None
    return text
