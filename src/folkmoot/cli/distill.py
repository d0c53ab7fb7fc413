"""The commands `selfplay` and `distill`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from folkmoot.cli import jobs, options
from folkmoot.cli.output import UNDECIDED, print_report, print_text, tell
from folkmoot.render.terminal import command

if TYPE_CHECKING:
    from folkmoot.distillation.selfplay import SelfplaySettings
    from folkmoot.distillation.training import Method

Folder = Annotated[Path, typer.Option(metavar="FOLDER", help="The folder to write.")]
Holdout = Annotated[Path | None, typer.Option(metavar="FILE", help="The evaluation set; nothing like it is learned.")]
Invent = Annotated[int, typer.Option(metavar="N", help="Have the team write N more questions like these.")]
Agreement = Annotated[float, typer.Option(metavar="SHARE", help="How sure a verdict must be; 0.8 by default.")]
Replies = Annotated[int, typer.Option(metavar="N", help="The most to keep for one question; 1 by default.")]
Rubric = Annotated[str | None, typer.Option(metavar="TEXT", help="What members score open answers against.")]
Private = Annotated[bool, typer.Option("--private", help="Keep replies that drew on private documents or notes.")]


@jobs.with_table_flags
def selfplay(
    context: typer.Context,
    out: Folder,
    data: Annotated[Path | None, typer.Argument(metavar="DATA", help="A table of questions.")] = None,
    overwrite: options.Overwrite = False,
    run: Annotated[list[str] | None, typer.Option(metavar="ID", help='Export a past run or job, or "all".')] = None,
    holdout: Holdout = None,
    invent: Invent = 0,
    agreement: Agreement = 0.8,
    replies: Replies = 1,
    rubric: Rubric = None,
    private: Private = False,
    team: options.TeamFile = None,
    protocol: options.ProtocolName = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    cluster: jobs.Cluster = False,
) -> None:
    """Turn a team's work on unlabelled questions into training data. The same command again resumes it."""
    from folkmoot.distillation.selfplay import run_selfplay
    from folkmoot.render.reports.distillation import data_card_report

    play, shared = _play(context, needs_team=data is not None), jobs.table_options(context)
    card = jobs.run_job(
        context, lambda observer: run_selfplay(data, run or (), out, play, shared, observer, overwrite=overwrite)
    )
    print_report(data_card_report(card), wrote=f"Wrote {out}.")
    if card.is_unfinished:
        tell("A limit was reached. To go on, run this again with a higher one.")
    elif card.kept:
        print_text(f"To train on it: {command()} distill {out} --out student")
    raise typer.Exit(UNDECIDED if card.is_unfinished or not card.kept else 0)


@jobs.with_table_flags
def distill(
    context: typer.Context,
    data: Annotated[Path, typer.Argument(metavar="DATA", help='A folder from "selfplay", or a table of questions.')],
    out: Folder,
    overwrite: options.Overwrite = False,
    student: Annotated[
        str | None, typer.Option(metavar="OWNER/REPO", help="Or a folder; SmolLM2-135M by default.")
    ] = None,
    holdout: Holdout = None,
    iterations: Annotated[int, typer.Option(metavar="N", help="Generate, train and examine N times.")] = 1,
    method: Annotated[str, typer.Option(metavar="NAME", help="sft, dpo or both.")] = "both",
    epochs: Annotated[float, typer.Option(metavar="N", help="Passes over the rows; 2 by default.")] = 2,
    learning_rate: Annotated[float, typer.Option(metavar="RATE", help="0.0005 by default; DPO takes a tenth.")] = 5e-4,
    rank: Annotated[int, typer.Option(metavar="N", help="Of the LoRA; 16 by default.")] = 16,
    max_tokens: Annotated[int, typer.Option(metavar="N", help="Longer rows are left out; 2048 by default.")] = 2048,
    invent: Invent = 0,
    agreement: Agreement = 0.8,
    replies: Replies = 1,
    rubric: Rubric = None,
    private: Private = False,
    team: options.TeamFile = None,
    protocol: options.ProtocolName = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
) -> None:
    """Train a small model on a team's work, for local: to seat. The same command again resumes it."""
    from folkmoot.distillation.distill import DistillSettings, run_distill
    from folkmoot.distillation.training import DEFAULT_STUDENT, TrainingSettings
    from folkmoot.render.reports.distillation import distillation_report

    recipe = TrainingSettings(
        method=cast("Method", method),
        epochs=epochs,
        learning_rate=learning_rate,
        rank=rank,
        max_tokens=max_tokens,
        seed=(seed or 0) % 2**31,
    )
    play, shared = _play(context, needs_team=not data.is_dir()), jobs.table_options(context)
    course = DistillSettings(student=student or DEFAULT_STUDENT, iterations=iterations, play=play, recipe=recipe)
    result = jobs.run_job(
        context, lambda observer: run_distill(data, out, course, shared, observer, overwrite=overwrite)
    )
    then = "Nothing has measured it yet; --holdout FILE does." if result.model and not holdout else ""
    print_report(distillation_report(result), then=then)
    raise typer.Exit(0 if result.model and not result.is_unfinished else UNDECIDED)


def _play(context: typer.Context, *, needs_team: bool) -> "SelfplaySettings":
    from folkmoot.distillation.filters import Filters
    from folkmoot.distillation.rewards import RUBRIC
    from folkmoot.distillation.selfplay import SelfplaySettings

    given = context.params
    file, models = given["team"] and Path(given["team"]), list(given["model"] or ())
    named = options.team_from(file, models, given["base_url"])
    team = named if file or models or needs_team else None
    rubric = RUBRIC if given["rubric"] is None else given["rubric"]
    return SelfplaySettings(
        team=team and options.with_overrides(team, given["protocol"], given["rounds"], given["seed"]),
        holdout=given["holdout"],
        invent=given["invent"],
        filters=Filters(
            agreement=given["agreement"], replies=given["replies"], rubric=rubric, private=given["private"]
        ),
    )
