"""The commands over the journal: `runs`, `show`, `storage` and `delete`."""

import shutil
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from folkmoot.cli import options, play, simulate
from folkmoot.cli.output import print_json, print_text, tell, transcript_on
from folkmoot.display import plural
from folkmoot.errors import InputError
from folkmoot.folders import cache_folder, data_folder, size_text
from folkmoot.render.terminal import command, one_line, print_verdict

DAY = 86_400
NOTES_REMAIN = "Notes that a memory made of them remain, as do files that were written."
FILES_REMAIN = "Files that a command wrote or that you downloaded remain, as do other saved teams."
MOST_LISTED = 20


def runs(
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many to list.")] = 20,
    as_json: options.AsJson = False,
) -> None:
    """List past runs, newest first."""
    from folkmoot.team.records import list_runs

    listings = list_runs(limit)
    rows = [
        {
            "run_id": listing.run_id,
            "started": listing.started.astimezone().isoformat(timespec="seconds"),
            "status": listing.status,
            "answer": listing.verdict and listing.verdict.answer,
            "question": listing.question,
        }
        for listing in listings
    ]
    if as_json:
        print_json(rows)
    elif rows:
        _print_runs([[value or "" for value in row.values()] for row in rows])
    else:
        tell(f'No runs yet. Try: {command()} ask "What is 17% of 240?"')


def show(run: options.RunId, as_json: options.AsJson = False) -> None:
    """Show a run's whole exchange and its verdict. With --json, also what each member was sent."""
    from folkmoot.render.run import verdict_view
    from folkmoot.simulation.records import load_simulation
    from folkmoot.team.records import load_job, load_record

    if (job := load_job(run)) and job.kind == "episode":
        play.show_episode(run, as_json)
        return
    if job and job.kind == "rollout":
        simulate.show_rollout(run, as_json)
        return
    if job and job.kind == "simulate" and (report := load_simulation(run)[1]):
        simulate.print_simulation(report, as_json)
        return
    if job:
        title, status = job.listing.question, job.listing.status
        if as_json:
            print_json({"run_id": run, "job": title, "status": status, "runs": job.questions})
        else:
            print_text(f"{title}: {status}, with {plural(job.questions, 'finished run')}.")
        return
    record = load_record(run)
    if as_json:
        print(record.to_json())
        return
    with transcript_on(sys.stdout) as transcript:
        for event in record.events():
            transcript.show(event)
    if record.listing.verdict:
        print_verdict(verdict_view(record.listing.verdict))
    elif record.listing.status == "running":
        print("\nThis run is under way.")
    else:
        print(f"\nThis run was interrupted. To go on: {command()} resume {run}")


def _print_runs(rows: list[list[str]]) -> None:
    table = [["RUN", "STARTED", "STATUS", "ANSWER", "QUESTION"]]
    table += [[run, at[:16].replace("T", " "), status, one_line(answer, 20), q] for run, at, status, answer, q in rows]
    widths = [max(len(row[column]) for row in table) + 2 for column in range(4)]
    room = max(20, shutil.get_terminal_size().columns - sum(widths)) if sys.stdout.isatty() else 200
    for *cells, question in table:
        print("".join(map(str.ljust, cells, widths)) + one_line(question, room))


def storage(as_json: options.AsJson = False) -> None:
    """Show how much is stored, and where."""
    from folkmoot.server.deletion import stored_by_web_app
    from folkmoot.store.database import open_database
    from folkmoot.store.pruning import storage_used

    database = open_database()
    held, sizes = storage_used(database), {database.name: database.size()}
    folders = {
        "Uploaded tables": data_folder() / "tables",
        "Results of the web app's jobs": data_folder() / "jobs",
        "Converted models, which are made again as needed": cache_folder(),
    }
    sizes |= {str(folder): _bytes_in(folder) for folder in folders.values()}
    if as_json:
        print_json({**asdict(held), "bytes": sizes})
        return
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in held.runs.items()) or "none"
    since = f", since {time.strftime('%Y-%m-%d', time.localtime(held.oldest))}" if held.oldest else ""
    print_text(f"The journal: {size_text(sizes[database.name])} in {database.name}")
    print(f"  Runs{since}: {kinds}\n  Steps: {held.steps:,}\n  Notes in memory: {held.notes:,}")
    for name, folder in ((name, folder) for name, folder in folders.items() if sizes[str(folder)]):
        print_text(f"{name}: {size_text(sizes[str(folder)])} in {folder}")
    for heading, items in stored_by_web_app().items():
        lines = [f"  {key}  {one_line(title, 60)}" for key, title in items[:MOST_LISTED]]
        more = [f"  and {len(items) - MOST_LISTED:,} older"] * (len(items) > MOST_LISTED)
        print_text("\n".join([f"\n{heading}:", *lines, *more]))
    print(f"\nTo delete old runs: {command()} delete --older-than DAYS")


def delete(
    runs: Annotated[
        list[str] | None, typer.Argument(metavar="RUN", help="Runs, or whole jobs, the web app's too.")
    ] = None,
    table: Annotated[str | None, typer.Option(metavar="ID", help="An uploaded table, with its jobs.")] = None,
    team: Annotated[
        str | None, typer.Option(metavar="NAME", help="A team saved in the web app, with its work there.")
    ] = None,
    study: Annotated[str | None, typer.Option(metavar="ID", help="A study, with its games and ratings.")] = None,
    older_than: Annotated[
        float | None,
        typer.Option(min=0, metavar="DAYS", help="All such runs, but for those with feedback, labels or players."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete runs, jobs, a table, a team or a study for good, with what was derived from them."""
    from folkmoot.server import deletion
    from folkmoot.store.database import open_database
    from folkmoot.store.pruning import untouched_since

    if sum(each is not None for each in (runs or None, table, team, study, older_than)) != 1:
        raise InputError("name the runs to delete, or give one of --table, --team, --study and --older-than DAYS")
    database = open_database()
    if older_than is not None:
        doomed = deletion.Deletion(
            runs=set(untouched_since(database, time.time() - older_than * DAY)), keeps_notes=True
        )
    elif table is not None:
        doomed = deletion.of_table(table)
    elif team is not None:
        doomed = deletion.of_team(team)
    else:
        doomed = deletion.of_runs(runs or ()) if study is None else deletion.of_study(study)
    if older_than is not None and not doomed.runs:
        print("Nothing is that old.")
        return
    listed = doomed.described()
    if not yes and not (sys.stdin and sys.stdin.isatty()):
        raise InputError(f"that would delete {listed} for good; give --yes to go ahead")
    if not (yes or typer.confirm(f"Delete {listed} for good?", err=True)):
        tell("Nothing was deleted.")
        return
    before = database.size()
    doomed.carry_out()
    database.shrink()
    remains = NOTES_REMAIN if doomed.keeps_notes else FILES_REMAIN
    print(f"Deleted {listed}. The journal went from {size_text(before)} to {size_text(database.size())}. {remains}")


def _bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
