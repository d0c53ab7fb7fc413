"""Models' Markdown on a terminal. Nothing in it is hidden, and it can send the terminal no command."""

import re
from typing import Any

from markdown_it import MarkdownIt
from rich.console import RenderableType
from rich.markdown import Markdown
from rich.text import Text

from folkmoot.render.terminal import inert

LONGEST_RENDERED = 20_000  # characters
MARKUP = re.compile(r"\*\*|`|^(?:#{1,6}|[-*]|\|.*\|) ", re.M)
# Without HTML, which rich would drop; entities, which could spell a control character; backslashes, which maths needs;
# and images and references, whose addresses it would not show.
_PARSER = MarkdownIt("js-default").disable(["entity", "escape", "image", "reference", "lheading"])


def for_terminal(text: str, style: str = "none") -> RenderableType:
    """A text with no markup is shown as it is, so that 2*3*4 keeps its stars."""
    if not MARKUP.search(text := inert(text)) or len(text) > LONGEST_RENDERED:
        return Text(text, style)
    shown = Markdown("", hyperlinks=False, style=style)
    shown.parsed = _PARSER.parse(text)
    children: Any = (child for token in shown.parsed for child in token.children or ())
    for child in children:
        if child.type == "softbreak":
            child.type = "hardbreak"
        elif child.type in ("em_open", "em_close") or child.markup == "__":  # as often a product or a name as stress
            child.type, child.tag, child.nesting, child.content = "text", "", 0, child.markup
    return shown
