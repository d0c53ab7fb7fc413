"""The command `batch`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from folkmoot.cli import jobs, options
from folkmoot.cli.output import UNDECIDED, print_report, tell
from folkmoot.display import plural
from folkmoot.errors import InputError
from folkmoot.render.terminal import command


@jobs.with_table_flags
def batch(
    context: typer.Context,
    data: jobs.Table,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The table to write; its ending names its format.")
    ] = None,
    overwrite: options.Overwrite = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Estimate the calls and cost, and send nothing.")] = False,
    team: options.TeamFile = None,
    protocol: options.ProtocolName = None,
    guard: options.Guards = None,
    run_code: options.RunCode = False,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    cluster: jobs.Cluster = False,
) -> None:
    """Put every row of a table, or every file of a folder, to a team. The same command again resumes it."""
    from folkmoot.jobs.batch import run_batch
    from folkmoot.render.reports.batch import batch_report

    if out is None and not dry_run:
        raise InputError("say where to write the answers, as in: --out answers.csv")
    config = options.with_overrides(options.team_from(team, model, base_url), protocol, rounds, seed)
    config = options.with_switches(config, guard, run_code=run_code)
    shared = jobs.table_options(context)
    result = jobs.run_job(
        context, lambda observer: run_batch(data, config, out, dry_run, shared, observer, overwrite=overwrite)
    )
    wrote = f"Wrote {plural(result.statuses.total(), 'row')} to {out}: {result.status_counts}."
    report = batch_report(result)
    print_report(report if dry_run else replace(report, summary=result.weights_summary), wrote="" if dry_run else wrote)
    if result.statuses["waiting"]:
        tell(f"Answer each waiting row with: {command()} resume RUN (from folkmoot_run). Then run this again.")
    if result.missing_members:
        tell(f"A member was out of reach in {plural(result.missing_members, 'row')}. To mend them, run this again.")
    if result.stopped_by_limit:
        tell(f"A limit stopped {plural(result.stopped_by_limit, 'row')}. To go on, run this again with a higher one.")
    if result.statuses and result.is_all_failed:
        raise typer.Exit(UNDECIDED)
