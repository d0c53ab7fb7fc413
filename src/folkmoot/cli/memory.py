"""The command `memory`."""

import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from folkmoot.cli import options
from folkmoot.cli.output import print_json, print_text, tell
from folkmoot.display import plural
from folkmoot.errors import InputError, suggestion
from folkmoot.render.terminal import command, inert, one_line

if TYPE_CHECKING:
    from folkmoot.memory.memory import Memory
    from folkmoot.memory.notes import Kind, Note

QUIET = 5.0  # seconds between reports of progress
REMAINS = (
    "The journals of past runs still hold whatever those runs were asked, given or said, "
    'and "show", "resume" and your exports still have it.'
)

app = typer.Typer(help="Add to, search and oversee a memory space.", no_args_is_help=True, rich_markup_mode=None)
Space = Annotated[str, typer.Option(metavar="NAME", help="The memory space.")]
Whose = Annotated[str | None, typer.Option(metavar="NAME", help="The shared notes and this member's private ones.")]


@app.command()
def add(
    space: Space,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", help='Documents, or tables with a column "text".')
    ] = None,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT", help="One note, in place of a file.")] = None,
    member: Annotated[str | None, typer.Option(metavar="NAME", help="Keep it private to this member.")] = None,
    author: Annotated[str, typer.Option(metavar="NAME", help="Whose words they are, unless a row says.")] = "",
    importance: Annotated[float, typer.Option(metavar="0..1", help="Weightier notes fade more slowly.")] = 0.5,
) -> None:
    """Store text, Markdown, PDF or HTML as passages, or each row of a table as a note or a fact."""
    from folkmoot.memory.memory import Memory

    memory = Memory(space)
    if bool(files) == (text is not None):
        raise InputError("give either files or --text")
    report = embedding_progress()
    if text is not None:
        note = memory.add(text, author=author, importance=importance, private_to=member)
        print(f'Added {note.id} to "{space}".')
        return
    added = memory.add_all(*files or (), author=author, importance=importance, private_to=member, progress=report)
    known = len(added.numbers) - added.new
    more = f" {known:,} {'was' if known == 1 else 'were'} there already." if known else ""
    if added.replaced:
        more += f" {plural(added.replaced, 'earlier one')} {'is' if added.replaced == 1 else 'are'} retired."
    print(f'Added {plural(added.new, "note")} to "{space}".{more}')


@app.command()
def search(
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    space: Space,
    limit: Annotated[int, typer.Option(metavar="N", help="How many to find.")] = 10,
    member: Whose = None,
    as_json: options.AsJson = False,
) -> None:
    """Find notes, best first, however old. Without --member, only the shared ones."""
    memory = _open_space(space, member, everyone=False)
    embedding_progress()
    _print_notes(memory.search(query, limit), as_json)


@app.command("list")
def list_notes(
    space: Annotated[str | None, typer.Option(metavar="NAME", help="Without it, the spaces are listed.")] = None,
    kind: Annotated[
        str | None,
        typer.Option("--kind", metavar="KIND", help="note, passage, scratch, core, insight, fact, case or lesson."),
    ] = None,
    member: Whose = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many to list.")] = 50,
    retired: Annotated[bool, typer.Option("--retired", help="Also those that were replaced or retired.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """List notes, newest first. Without --member, everyone's private ones too."""
    from folkmoot.memory.reader import sizes_of_spaces

    if space is not None:
        notes = _open_space(space, member).notes(cast("Kind", kind), limit=limit + 1, retired=retired)
        _print_notes(notes[:limit], as_json)
        if len(notes) > limit:
            tell(f"These are the newest {limit:,}; --limit shows more.")
    elif as_json:
        print_json([{"space": name, "notes": size} for name, size in sizes_of_spaces().items()])
    else:
        lines = [f"{name}: {plural(size, 'note')}" for name, size in sizes_of_spaces().items()]
        print("\n".join(lines) or f"No spaces yet. Try: {command()} memory add FILE --space NAME")


@app.command()
def forget(
    space: Space,
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID...", help='As "list" and "search" show them.')] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only, or all, the notes from this source.")
    ] = None,
    member: Whose = None,
    derived: Annotated[bool, typer.Option("--derived", help="Erase what was derived from them too.")] = False,
) -> None:
    """Erase notes, and retire what was derived from them. The journals of past runs keep what they were given."""
    erased, retired = _open_space(space, member).forget(*ids or (), source=source, derived=derived)
    kept = f' Retired {plural(retired, "note")} derived from that, which "list --retired" still shows.' * bool(retired)
    print(f"Erased {plural(erased, 'note')}.{kept} {REMAINS}")


@app.command()
def export(
    space: Space,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table; JSON Lines on standard output if left out.")
    ] = None,
    member: Whose = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Write out every note, fact and case, oldest first. Without --member, everyone's private ones too."""
    from folkmoot.memory.exporting import as_row, write_notes

    memory = _open_space(space, member)
    if out:
        notes = memory.notes(retired=True)[::-1]
        write_notes(notes, out, (memory.space, memory.member), overwrite=overwrite)
        print_text(f"Wrote {plural(len(notes), 'note')} to {out}.")
    else:
        sys.stdout.writelines(f"{json.dumps(as_row(note))}\n" for note in reversed(memory.notes(retired=True)))


def _open_space(space: str, member: str | None, *, everyone: bool = True) -> "Memory":
    from folkmoot.memory.memory import Memory
    from folkmoot.memory.reader import names_of_spaces

    memory = Memory(space, member=member, everyone=everyone and member is None)
    if space not in (known := names_of_spaces()):
        advice = suggestion(space, known) if known else 'make it with "memory add"'
        raise InputError(f'there is no space "{space}"; {advice}')
    return memory


def embedding_progress() -> Callable[[int, int], None]:
    """Fetch the embedding model, saying so if that is a download. Returns what reports a long job of embedding."""
    from folkmoot.models.embedding import embedder
    from folkmoot.render.transcript import Transcript

    embedder(Transcript(sys.stderr).show)
    last = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() > last + QUIET:
            last = time.monotonic()
            tell(f"Indexed {done:,} of {total:,}")

    return report


def _print_notes(notes: Sequence["Note"], as_json: bool) -> None:
    from folkmoot.memory.exporting import as_row, remarks_on
    from folkmoot.render.transcript import indented

    if as_json:
        print_json([as_row(note) for note in notes])
    elif not notes:
        tell("No notes.")
    for note in () if as_json else notes:
        about = [note.id, note.author, f"{note.time:%Y-%m-%d %H:%M}", *remarks_on(note)]
        print(f"{one_line('  |  '.join(filter(None, about)), 400)}\n{inert(indented(note.text))}")
