"""The `folkmoot` command. Its modules import the rest of the package late, so that `--help` is instant."""

import gc
import io
import sys
import warnings
from typing import Any

import typer
from typer.core import TyperGroup

from folkmoot.cli import (
    ask,
    batch,
    behaviours,
    distill,
    evaluate,
    fit,
    history,
    memory,
    play,
    review,
    serve,
    simulate,
    team_files,
)
from folkmoot.cli.options import with_trust
from folkmoot.cli.output import errors_reported


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        # A job stores how it was typed, for `resume`.
        ctx.meta["typed"] = list(args)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with errors_reported():
            return super().invoke(ctx)


app = typer.Typer(
    cls=_Commands,
    help="Put a question to a team of language models.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(with_trust(ask.ask))
app.command()(with_trust(ask.chat))
app.command()(with_trust(batch.batch))
app.command()(with_trust(review.review))
app.command()(with_trust(fit.fit))
app.command("eval")(with_trust(evaluate.evaluate))
# A negative answer is no flag.
app.command(context_settings={"ignore_unknown_options": True})(fit.feedback)
for command in (
    *(ask.resume, history.runs, history.show, serve.serve, serve.mcp, serve.worker),
    *(team_files.init, team_files.persona, play.play, behaviours.behaviours, simulate.simulate),
    *(distill.selfplay, distill.distill, history.storage, history.delete),
):
    app.command()(with_trust(command))
app.add_typer(memory.app, name="memory")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console may lack a character that a model used.
            stream.reconfigure(errors="replace")
    # Such as a provider's notice that a model is retired, which needs no line of code beside it.
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    # At the default of 700, a fifth of a batch's time goes on looking for garbage among modules and calls under way.
    gc.set_threshold(100_000)
    try:
        app(prog_name="folkmoot")
    finally:
        gc.freeze()  # or all of it is searched once more at exit
