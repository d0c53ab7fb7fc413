"""Models' Markdown on a terminal. Nothing in it is hidden, and it can send the terminal no command."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from markdown_it import MarkdownIt
from markdown_it.token import Token
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import ListItem, Markdown, MarkdownElement
from rich.text import Text

from folkmoot.render.control_characters import inert

LONGEST_RENDERED = 20_000  # characters
MARKUP = re.compile(r"\*\*|`|^(?:#{1,6}|[-*]) ", re.M)
OPERAND_END, OPERAND_START = re.compile(r"[\w)\]]$"), re.compile(r"[\w(]")
# Without HTML, which rich would drop; entities, which could spell a control character; backslashes, which maths needs;
# images and references, whose addresses it would not show; and tables, whose cells it would cut.
_PARSER = MarkdownIt("js-default").disable(["entity", "escape", "image", "reference", "lheading", "table"])


class _ItemWithOwnNumber(ListItem):
    """Markdown counts on from a list's first number, which would change a list of years."""

    number: int

    @classmethod
    def create(cls, markdown: Markdown, token: Token) -> Self:
        item = cls()
        item.number = int(token.info or 0)
        return item

    def render_number(self, console: Console, options: ConsoleOptions, number: int, last_number: int) -> RenderResult:
        return super().render_number(console, options, self.number, max(self.number, last_number))


class _Markdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = {**Markdown.elements, "list_item_open": _ItemWithOwnNumber}


def for_terminal(text: str, style: str = "none") -> RenderableType:
    """A text with no markup is shown as it is."""
    if not MARKUP.search(text := inert(text)) or len(text) > LONGEST_RENDERED:
        return Text(text, style)
    shown = _Markdown("", hyperlinks=False, style=style)
    shown.parsed = _PARSER.parse(text)
    for children in (token.children or [] for token in shown.parsed):
        powers = set(_powers(children))
        for at, child in enumerate(children):
            if child.type == "softbreak":
                child.type = "hardbreak"
            # Single stars and underscores are as often a product or a name as stress.
            elif child.type in ("em_open", "em_close") or child.markup == "__" or at in powers:
                child.type, child.tag, child.nesting, child.content = "text", "", 0, child.markup
    return shown


def _powers(tokens: Sequence[Token]) -> Iterator[int]:
    """The places of the pairs of double stars that touch an operand on their outside, as in 2**10 + 3**2."""
    texts, opened = ["", *(token.content for token in tokens), ""], []
    for at, token in enumerate(tokens):
        if token.type == "strong_open":
            opened.append(at)
        elif token.type == "strong_close":
            start = opened.pop()
            if OPERAND_END.search(texts[start]) or OPERAND_START.match(texts[at + 2]):
                yield from (start, at)
