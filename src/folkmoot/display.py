"""How a result displays itself, though the code that lays it out is in a higher layer."""

import re
from collections.abc import Callable
from typing import Literal

Format = Literal["text", "markdown", "page", "notebook"]

# `folkmoot/__init__.py` sets this to `folkmoot.render.results.render`, which it imports on first use.
renderer: Callable[["Displayable", Format], str]


class Displayable:
    """A result that `print` shows as text, and a notebook as HTML."""

    def __str__(self) -> str:
        return render(self, "text")

    def _repr_html_(self) -> str:
        return render(self, "notebook")

    # IPython prefers a dataclass's `__repr__` to an inherited `_repr_pretty_`, but not to this.
    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return {"text/plain": str(self), "text/html": self._repr_html_()}


def render(result: Displayable, format: Format) -> str:
    """The result as plain text, Markdown, a whole HTML page, or HTML for a notebook's cell."""
    return renderer(result, format)  # noqa: F821


def plural(count: int, noun: str) -> str:
    """As in "1 row" and "1,200 rows"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def fenced_code(code: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"
