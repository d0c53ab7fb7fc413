"""A document's text, cut into passages that can each be found and quoted."""

import re
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import PurePath

from folkmoot.errors import InputError
from folkmoot.files import decode
from folkmoot.tables.documents import text_in

LONGEST_PASSAGE = 600  # characters
SHORTEST_PASSAGE = 80  # a shorter paragraph, such as a heading, goes with the next
WEB_PAGES = (".html", ".htm", ".xhtml")
_BLOCKS = "p div li tr h1 h2 h3 h4 h5 h6 blockquote pre section article dt figcaption title"
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|(?<=[.!?][\"”’)])\s|(?<=[。！？])")


def writing_in(data: bytes, path: PurePath) -> str:
    """Of a text, Markdown, PDF, Word or HTML file."""
    if path.suffix.lower() not in WEB_PAGES:
        return text_in(data, path)
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # that it looks like XML, or like an address
        page = BeautifulSoup(decode(data, path), "html.parser")
    for unread in page(["script", "style", "nav", "template", "noscript", "svg"]):
        unread.extract()
    breaks = {**dict.fromkeys(_BLOCKS.split(), "\n\n"), **dict.fromkeys(["br", "td", "th", "dd"], " ")}
    texts = set(map(id, page.strings))
    parts = (
        re.sub(r"\s+", " ", str(node)) if id(node) in texts else breaks.get(getattr(node, "name", None) or "", "")
        for node in page.descendants
    )
    if not (text := "".join(parts).strip()):
        raise InputError(f"{path} holds no text; if a script draws the page, save it from the browser as text")
    return text


def passages(text: str, longest: int = LONGEST_PASSAGE) -> list[str]:
    """Each is a paragraph, or whole sentences of a long one."""
    found, held = [], ""
    for paragraph in re.split(r"\n\s*\n", text):
        for piece in _pieces(" ".join(paragraph.split()), longest):
            if len(held) + len(piece) >= longest and held:
                found.append(held)
                held = ""
            held = f"{held} {piece}".strip()
        if len(held) >= SHORTEST_PASSAGE:
            found.append(held)
            held = ""
    return [*found, held] if held else found


def _pieces(paragraph: str, longest: int) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(paragraph):
        # In stretches, since wrapping one unbroken word takes time by the square of its length.
        for start in range(0, len(sentence), 100 * longest):
            stretch = sentence[start : start + 100 * longest]
            yield from textwrap.wrap(stretch, longest) if len(stretch) > longest else [stretch]
