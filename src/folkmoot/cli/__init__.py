"""The `folkmoot` command. Its modules import the rest of the package late, so that `--help` is instant."""

import io
import sys

import typer

from folkmoot.cli import (
    asking,
    batching,
    browsing,
    evaluating,
    fitting,
    jobs,
    judging,
    playing,
    remembering,
    serving,
    simulating,
    starting,
    teaching,
    tidying,
    working,
)

app = typer.Typer(
    help="Put a question to a team of language models.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(asking.ask)
app.command()(asking.chat)
app.command(cls=jobs.Resumable)(batching.batch)
app.command(cls=jobs.Resumable)(fitting.fit)
app.command("eval", cls=jobs.Resumable)(evaluating.evaluate)
# A negative answer is no flag.
app.command(context_settings={"ignore_unknown_options": True})(fitting.feedback)
for command in (asking.resume, browsing.runs, browsing.show, serving.serve, serving.mcp, working.worker, starting.init):
    app.command()(command)
app.add_typer(remembering.app, name="memory")
app.command()(remembering.persona)
app.command(cls=jobs.Resumable)(playing.play)
app.command(cls=jobs.Resumable)(judging.behaviours)
app.command(cls=jobs.Resumable)(simulating.simulate)
app.command(cls=jobs.Resumable)(teaching.selfplay)
app.command(cls=jobs.Resumable)(teaching.distill)
app.command()(tidying.storage)
app.command()(tidying.delete)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console may lack a character that a model used.
            stream.reconfigure(errors="replace")
    app(prog_name="folkmoot")
