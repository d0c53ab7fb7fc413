"""Views as text for a terminal, where others' words must stay text. It imports late, as `--help` loads it."""

import os
import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from folkmoot.render.control_characters import inert as inert

if TYPE_CHECKING:
    from folkmoot.render.view import Figure, Report, VerdictView

WIDTH, WIDEST_CELL, LABEL_WIDTH = 116, 70, 12
_OUR_COMMAND = re.compile(r'(?<=")folkmoot(?= (?:init|runs)")')


def one_line(text: str, width: int) -> str:
    line = " ".join(inert(text).split())
    return line if len(line) <= width else f"{line[: width - 3]}..."


def command() -> str:
    """What the user types to run us, which differs under start.py."""
    return os.environ.get("FOLKMOOT_COMMAND", "folkmoot")


def as_typed(message: str) -> str:
    """A message of ours, with the commands that it suggests as this user would type them."""
    return _OUR_COMMAND.sub(lambda _: command(), message)


def print_verdict(verdict: "VerdictView") -> None:
    """In colour and wrapped, if standard output is a terminal."""
    if not sys.stdout.isatty():
        print(verdict_text(verdict))
        return
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    from folkmoot.render.terminal_markdown import for_terminal

    grid = Grid.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, text, style in _verdict_rows(verdict):
        is_prose = verdict.is_prose and label not in ("Note", "Failed", "Run")
        grid.add_row(
            label, for_terminal(text, "none" if len(text) > 200 else style or "none") if is_prose else Text(text, style)
        )
    Console().print("", grid)


def verdict_text(verdict: "VerdictView") -> str:
    lines = []
    for label, text, _ in _verdict_rows(verdict):
        first, *rest = f"{label and label + ':':{LABEL_WIDTH}}{text}".splitlines()
        lines += [first, *(f"{'':{LABEL_WIDTH}}{line}".rstrip() for line in rest)]
    return "\n".join(lines)


def _verdict_rows(verdict: "VerdictView") -> list[tuple[str, str, str]]:
    """Each row's label, text and style."""
    from folkmoot.render.view import Field

    explanation = [] if verdict.is_waiting else [verdict.explanation]
    changes = [Field("Changed", "\n".join(verdict.changes))] if verdict.changes else []
    groups: list[tuple[str, Sequence[Field | Figure]]] = [
        ("bold green" if verdict.is_answered and not verdict.is_waiting else "bold yellow", verdict.lead[:1]),
        ("", [*verdict.lead[1:], *verdict.figures, *verdict.crux, *explanation]),
        ("", [*verdict.findings, *changes, *verdict.dissent]),
        ("red", [Field("Failed", f"{members}: {error}") for members, error in verdict.failures]),
        ("", [verdict.usage]),
        ("yellow", [Field("Note", as_typed(warning)) for warning in verdict.warnings]),
        ("" if verdict.is_waiting else "dim", [Field("Run", verdict.next_step)]),
    ]
    return [(row.label, inert(row.text), style) for style, rows in groups for row in rows]


def report_text(report: "Report", wrote: str = "") -> str:
    """Without its warnings, which go to standard error. `wrote` names the files that were written."""
    from folkmoot.render.view import Items, Paragraph, Table

    shown = []
    for block in report.blocks:
        match block:
            case Table(title, rows):
                shown.append("\n".join([title, *_aligned(rows)]))
            case Items(title, lines, is_detail=False):
                shown.append("\n".join([title, *(f"  {one_line(line, WIDTH)}" for line in lines)]))
            case Paragraph(text, is_detail=False):
                shown.append(text)
    ending = "\n".join([*report.caveats, f"{wrote} Spent: {report.spent}.".lstrip() if report.spent else wrote])
    # After tables, the summary comes last, where it is still on the screen.
    text = "\n\n".join([*shown, ending, report.summary]) if shown else f"{report.summary}\n{ending}"
    return inert(text.strip())


def _aligned(table: list[list[str]]) -> list[str]:
    rows = [[one_line(cell, WIDEST_CELL) for cell in row] for row in table]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for name, *cells in rows]
