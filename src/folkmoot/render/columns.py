"""A run's events on a terminal: members side by side, as they speak."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from folkmoot.models.chat import Progress
from folkmoot.render.terminal import inert, one_line
from folkmoot.render.terminal_markdown import for_terminal
from folkmoot.render.transcript import LONGEST_SHOWN, Transcript
from folkmoot.types.events import Aside, AskedAgain, Event, Replied, RoundEnded, RoundStarted, RunStarted, Streamed
from folkmoot.types.prompt import shorten

NARROWEST = 25
COLOURS = ("cyan", "magenta", "green", "blue", "yellow")


@dataclass
class _Column:
    member: str
    colour: str
    text: str = ""
    note: str = "reading..."
    note_style: str = "dim"
    done: bool = False


class Columns(Transcript):
    def __init__(self, console: Console) -> None:
        super().__init__(console.file)  # type: ignore[arg-type]
        self._console = console
        self._colours: dict[str, str] = {}
        self._palette = cycle(COLOURS)
        self._columns: dict[str, _Column] = {}
        self._progress: Progress | None = None
        self._live = Live(
            console=console,
            get_renderable=self._under_way,
            transient=True,
            # Seldom, since an embedded model wants every core.
            refresh_per_second=4,
            redirect_stdout=False,
            redirect_stderr=False,
        )

    def __exit__(self, *_: object) -> None:
        self._live.stop()
        self._end_round("interrupted")

    def _draw(self, event: Event) -> None:
        self._live.start()
        match event:
            case RunStarted(run_id, question):
                self._console.print(
                    Text(inert(shorten(question, LONGEST_SHOWN)), "bold"), Text(f" (run {run_id})", "dim")
                )
            case Progress(task):
                if self._progress is None or self._progress.task != task:
                    self._console.print(Text(inert(task), "dim"))
                self._progress = event
            case RoundStarted(number, title, members):
                self._progress = None
                if self._is_new(heading := f"Round {number}: {one_line(title, 300)}"):
                    self._console.print(Text(f"\n{heading}", "bold"))
                self._columns = {member: _Column(member, self._colour(member)) for member in members}
            case Aside(_, member, title, text):
                self._progress = None
                self._console.print(Text(one_line(title, 400), "bold" if member is None else self._colour(member)))
                if text:
                    shown = shorten(text, LONGEST_SHOWN)  # a tool's result, which has a member, is no Markdown
                    self._console.print(Padding.indent(Text(inert(shown)) if member else for_terminal(shown), 2))
                if member in self._columns:
                    self._columns[member].text = ""
            case Streamed(member, text):
                column = self._columns[member]
                column.text = (column.text + text)[-LONGEST_SHOWN:]
                column.note, column.note_style = "writing...", "dim"
            case AskedAgain(member, reason):
                column = self._columns[member]
                column.text, column.note, column.note_style = ("", f"asked again: {one_line(reason, 200)}", "yellow")
            case Replied(turn):
                column = self._columns[turn.member]
                column.text, column.done = turn.error or shorten(turn.text, LONGEST_SHOWN), True
                column.note = "failed" if turn.error else one_line(turn.answer or "-", 60)
                column.note_style = "red" if turn.error else "bold"
            case RoundEnded():
                self._end_round("not asked: a limit was reached")

    def _colour(self, member: str) -> str:
        if member not in self._colours:
            self._colours[member] = next(self._palette)
        return self._colours[member]

    def _end_round(self, unfinished: str) -> None:
        columns, self._columns = list(self._columns.values()), {}
        for column in columns:
            column.note = column.note if column.done else unfinished
        for band in self._bands(columns):
            self._console.print(self._table(band, height=None))

    def _under_way(self) -> RenderableType:
        if progress := self._progress:
            line = Table.grid(padding=(0, 1))
            share = f"{100 * progress.done // (progress.total or 1)}%"
            line.add_row(ProgressBar(progress.total, progress.done, width=40), share)
            return line
        if not self._columns:
            return Text("working...", "dim")
        bands = self._bands(list(self._columns.values()))
        # Only the end of each reply, since what is redrawn must fit on the screen.
        height = max(1, (self._console.height - 2) // max(1, len(bands)) - 8)
        return Group(*(self._table(band, height) for band in bands))

    def _bands(self, columns: Sequence[_Column]) -> list[Sequence[_Column]]:
        across = max(1, self._console.width // NARROWEST)
        return [columns[start : start + across] for start in range(0, len(columns), across)]

    def _table(self, columns: Sequence[_Column], height: int | None) -> Table:
        table = Table(box=box.ROUNDED, expand=True, show_footer=True, border_style="dim", footer_style="")
        width = max(1, (self._console.width - 1) // len(columns) - 3)
        cells: list[RenderableType] = []
        for column in columns:
            header, footer = Text(inert(column.member), column.colour), Text(column.note, column.note_style)
            table.add_column(header, footer, ratio=1, overflow="fold")
            if height is None:
                cells.append(for_terminal(column.text))
            else:
                lines = Text(inert(column.text[-2 * width * height :].strip())).wrap(self._console, width)
                cells.append(Text("\n").join(lines[-height:]))
        table.add_row(*cells)
        return table
