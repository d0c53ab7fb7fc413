"""What the commands that run a job share: their flags, and how the job is started and started again."""

import inspect
import json
import os
import signal
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from folkmoot.cli import options
from folkmoot.cli.output import INTERRUPTED, tell
from folkmoot.errors import InputError
from folkmoot.extras import check_extra

if TYPE_CHECKING:
    from folkmoot.jobs.job import Observer
    from folkmoot.jobs.options import Options

T = TypeVar("T")

Table = Annotated[Path, typer.Argument(metavar="DATA", help="A CSV, TSV, xlsx, Parquet, JSON or JSON Lines table.")]
Template = Annotated[str | None, typer.Option(metavar="TEXT", help='Make questions of columns: "{title}: {body}".')]
Pair = Annotated[
    tuple[str, str] | None, typer.Option(metavar="COLUMN COLUMN", help="Two candidates, shown in both orders.")
]
Concurrency = Annotated[int | None, typer.Option(metavar="QUESTIONS", help="How many at once: 8, or 1 if embedded.")]
Cluster = Annotated[bool, typer.Option("--cluster", help='Leave the runs to those who run "worker".')]
Target = Annotated[float | None, typer.Option(metavar="SHARE", help="Abstain as needed to be right this often: 0.95.")]
NoExamples = Annotated[
    bool, typer.Option("--no-examples", help="Fit without the rows' own vote: keep no texts, and download nothing.")
]


def _table_flags(
    choice: options.Choices = None,
    describe: options.Descriptions = None,
    kind: options.KindName = "auto",
    schema: options.SchemaFile = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Of an xlsx file with several.")] = None,
    header_row: Annotated[int | None, typer.Option(metavar="N", help="If the headings are not found.")] = None,
    question_column: Annotated[str | None, typer.Option(metavar="NAME", help='In place of "question".')] = None,
    answer_column: Annotated[str | None, typer.Option(metavar="NAME", help='In place of "answer".')] = None,
    template: Template = None,
    file_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="It names a file to attach to each row.")
    ] = None,
    pair: Pair = None,
    scale: Annotated[
        tuple[float, float] | None, typer.Option(metavar="LOW HIGH", help="For --kind score, if not in the question.")
    ] = None,
    concurrency: Concurrency = None,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    timeout: options.Timeout = None,
) -> None: ...


def with_table_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags that `table_options` reads from its context."""
    own, shared = inspect.signature(command).parameters, inspect.signature(_table_flags).parameters

    @wraps(command)
    def run(**given: object) -> None:
        command(**{name: given[name] for name in own})

    run.__signature__ = inspect.Signature([*own.values(), *shared.values()])  # type: ignore[attr-defined]
    run.__annotations__ = command.__annotations__ | _table_flags.__annotations__
    return run


def rerun(context: typer.Context, command: str, flags: list[str]) -> None:
    if not (stored := json.loads(command)):
        raise InputError("that job was started from Python; call the same function again to go on with it")
    if "typed" not in stored:
        raise InputError("that job was started in the web app; go on with it there")
    try:
        os.chdir(stored["folder"])
    except OSError as error:
        raise InputError(f"that job was started in {stored['folder']}: {error.strerror}") from None
    name, *arguments = stored["typed"]
    # After the original flags, so that new limits win; and before "--", if it was used.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    raise typer.Exit(context.find_root().command.main([name, *arguments[:end], *flags, *arguments[end:]], "folkmoot"))


def limit_options(context: typer.Context) -> "Options":
    from folkmoot.jobs.options import Options

    return Options(**{name: context.params[name] for name in ("concurrency", "max_calls", "max_cost", "timeout")})


def table_options(context: typer.Context) -> "Options":
    """The limits, and how the table's rows become questions."""
    given = context.params
    names = ("question_column", "answer_column", "template", "file_column", "schema", "kind", "pair", "scale")
    reading = {name: given[name] for name in (*names, "sheet", "header_row")}
    return replace(limit_options(context), choices=options.choices_from(given["choice"], given["describe"]), **reading)


def run_job(context: typer.Context, work: Callable[["Observer"], Coroutine[Any, Any, T]]) -> T:
    from folkmoot.background import wait_for
    from folkmoot.jobs.job import Observer
    from folkmoot.render.progress import progress_on_stderr

    # Permission to overwrite is for the file as it is now, and not as it may be when the job is resumed.
    typed = [word for word in context.meta["typed"] if word != "--overwrite" or not context.params.get("overwrite")]
    command = json.dumps({"typed": typed, "folder": os.getcwd()})
    try:
        with progress_on_stderr() as show:
            observer = Observer(
                show,
                command,
                announce_reuse=show,
                announce_choices=lambda notice: show(f"{notice} To ask without them: --kind text"),
                announce_examples=lambda notice: show(f"{notice} To do without examples: --no-examples"),
            )
            if context.params.get("cluster"):
                check_extra("cluster")
                from folkmoot.cluster.dispatch import workers
                from folkmoot.cluster.queue import shared_database

                shared_database()
                # Or the workers would go on spending.
                earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
                context.call_on_close(partial(signal.signal, signal.SIGTERM, earlier))
                observer = replace(observer, workers=partial(workers, show))
            return wait_for(work(observer))
    except KeyboardInterrupt:
        tell("Interrupted. Run the same command again to go on: no reply is paid for twice.")
        raise typer.Exit(INTERRUPTED) from None
