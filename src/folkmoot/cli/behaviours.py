"""The command `behaviours`."""

import json
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from folkmoot.cli import jobs, options
from folkmoot.cli.output import UNDECIDED, print_report, tell
from folkmoot.errors import InputError

_KEYS = (
    "theory-of-mind, perspective-taking, introspection, planning or clarification; all by default. Or NAME=DEFINITION."
)


def behaviours(
    context: typer.Context,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SOURCE]...", help="Ids of games, runs or jobs, or tables; else all games."),
    ] = None,
    behaviour: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_KEYS)] = None,
    spoken_only: Annotated[bool, typer.Option("--spoken-only", help="Leave players' scratchpads out.")] = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a page with plots.")] = None,
    overwrite: options.Overwrite = False,
    validate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check the judge on a table that people labelled.")
    ] = None,
    split: Annotated[str | None, typer.Option(metavar="NAME", help="With --validate: only this split's rows.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="With --validate: so many rows, at random.")
    ] = None,
    team: options.TeamFile = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    protocol: options.NoProtocol = None,
    rounds: options.NoRounds = None,
    seed: options.Seed = None,
    concurrency: Annotated[int | None, typer.Option(metavar="LABELS", help="At once: 8, or 1 if embedded.")] = None,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    timeout: options.Timeout = None,
    as_json: options.AsJson = False,
) -> None:
    """Have a judge label each turn for five behaviours of a collaborator, at a call for each."""
    from folkmoot.behaviour import rates, validation
    from folkmoot.behaviour.judging import label_turns, name_of
    from folkmoot.behaviour.rubric import behaviours_named
    from folkmoot.behaviour.transcripts import transcripts_of
    from folkmoot.render.html import report_page
    from folkmoot.render.reports.behaviours import behaviours_report, validation_report
    from folkmoot.store.outputs import claimed_output
    from folkmoot.types.config import default_members

    with ExitStack() as held:
        options.warn_if_unused(protocol, rounds)
        judge = options.with_overrides(options.team_from(team, model, base_url), None, None, seed)
        wanted = behaviours_named(behaviour)
        if not (team or model):
            judge = replace(judge, members=default_members()[:1])
        caps = jobs.limit_options(context)
        if validate and (sources or report or spoken_only):
            raise InputError("--validate takes no other source, and writes no report")
        if not validate and (split or limit):
            raise InputError("--split and --limit go with --validate")
        found: validation.Validation | rates.BehaviourFindings
        if validate:
            found = jobs.run_job(
                context,
                lambda observer: validation.validate(str(validate), wanted, judge, split, limit, caps, observer),
            )
            view = validation_report(found)
        else:
            job = json.dumps(["behaviours", sources, [each.key for each in wanted], spoken_only, name_of(judge)])
            output = report and held.enter_context(claimed_output(report, job, overwrite, [team, *(sources or ())]))
            transcripts = transcripts_of(sources or (), spoken_only=spoken_only)
            turns = [turn.excerpt for each in transcripts for turn in each.turns]
            judging = jobs.run_job(context, lambda observer: label_turns(turns, wanted, judge, caps, observer))
            found = rates.findings(transcripts, wanted, judging)
            view = behaviours_report(found)
            if output and not judging.labels and output.path.exists():
                tell(f"Warning: no turn was labelled, so {report} is left as it was.")
            elif output:
                output.write_text(report_page(view))
        print_report(view, as_json=as_json and found)
    raise typer.Exit(UNDECIDED if found.warnings else 0)
