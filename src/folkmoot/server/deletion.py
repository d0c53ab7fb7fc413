"""Deleting runs, jobs, tables, teams and studies, each with what was derived from it. The command uses it too."""

import re
import shutil
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from folkmoot.display import plural
from folkmoot.errors import InputError, suggestion
from folkmoot.server import uploads
from folkmoot.server.errors import Conflict, NotFound
from folkmoot.server.job_records import KINDS, command_of, job_folder, spec_of
from folkmoot.server.simulations import FORECAST, SIMULATE, WHAT_IF
from folkmoot.server.teams import saved_teams_folder
from folkmoot.store import orders, pruning, studies
from folkmoot.store.database import open_database
from folkmoot.store.history import has_run, runs_named, stored_run
from folkmoot.store.tables import SPONSOR, notes


@dataclass
class Deletion:
    """What would be deleted. Nothing is, until `carry_out`."""

    runs: set[str] = field(default_factory=set)  # in the journal, each with its parts
    jobs: set[str] = field(default_factory=set)  # the server's, each with its folder
    tables: set[Path] = field(default_factory=set)
    team: Path | None = None
    study: str | None = None
    keeps_notes: bool = False

    def _notes(self) -> dict[str, list[int]]:
        return {} if self.keeps_notes else pruning.notes_from(open_database(), list(self.runs))

    def described(self) -> str:
        listed = sum(not run_id.startswith(f"{SPONSOR}-") for run_id in self.runs)
        runs = ["1 run or job" if listed == 1 else f"{listed:,} runs and jobs"] * bool(self.runs)
        counts = {
            "team": bool(self.team),
            "study": bool(self.study),
            "uploaded table": len(self.tables),
            "web app job": len(self.jobs),
            "remembered note": sum(map(len, self._notes().values())),
        }
        return ", ".join([*runs, *(plural(int(count), noun) for noun, count in counts.items() if count)])

    def carry_out(self) -> None:
        database = open_database()
        for busy in orders.under_way(database) & (self.runs | self.jobs):
            raise Conflict(f'"{busy}" is under way, so nothing was deleted; stop it first')
        remembered = self._notes()
        pruning.delete_runs(database, list(self.runs))
        for space, numbers in remembered.items():
            from folkmoot.memory.writer import Writer  # late, as it loads NumPy

            for some in pruning.batches(numbers):
                Writer(space).forget(notes.c.number.in_(some), derived_too=True)
        for job_id in self.jobs:
            orders.remove(database, job_id)
        for folder in (*map(job_folder, self.jobs), *(file.parent for file in self.tables)):
            shutil.rmtree(folder, ignore_errors=True)
        if self.team:
            self.team.unlink()
        if self.study:
            studies.remove_study(database, self.study)
        database.scrub()


def of_runs(ids: Sequence[str]) -> Deletion:
    """Each is a run or a job in the journal, or a server's job. Follow-ups quote a run, so they go with it."""
    database = open_database()
    placed = {each: order for each in ids if (order := orders.find(database, each)) and order.kind != "question"}
    deletion = of_jobs([each for each, order in placed.items() if order.kind in KINDS])
    deletion.jobs |= {each for each in placed if not has_run(database, each)}  # a simulation's goes with its run
    for run_id in ids:
        if run_id not in placed:
            stored_run(database, run_id)
    deletion.runs |= pruning.follow_ups_of(database, [*ids, *(each for run_id in ids for each in _dependants(run_id))])
    return deletion


def _dependants(run_id: str) -> list[str]:
    """A forecast's what-ifs; or the simulations of the same scenario and team, which share their rollouts."""
    if shared := re.fullmatch(rf"({SIMULATE}-[0-9a-f]+)(-[0-9a-f]+)?", run_id):
        return [each.id for each in runs_named(open_database(), shared[1]) if each.kind == SIMULATE]
    return [each.id for each in runs_named(open_database(), run_id + WHAT_IF)] if run_id.startswith(FORECAST) else []


def of_jobs(ids: Collection[str], tables: Collection[str] = ()) -> Deletion:
    """With the fits on their reviews, and with these tables and any other that no job is left to use."""
    database = open_database()
    requests = {order.id: spec_of(order).order for order in orders.of_kinds(database, KINDS)} if ids else {}
    if not requests.keys() >= (named := set(ids)):
        raise NotFound("there is no such job")
    jobs = named | {job_id for job_id, request in requests.items() if request.reviewed in named}
    in_use = {request.table for job_id, request in requests.items() if job_id not in jobs}
    freed = {*tables, *(requests[job_id].table for job_id in jobs)} - in_use
    files = {uploads.table_file(each.id) for each in uploads.stored_tables() if each.id in freed}
    runs = {run for job_id in jobs for run in pruning.jobs_started_by(database, command=command_of(job_id))}
    runs |= {run for file in files for run in pruning.jobs_started_by(database, subject=str(file))}
    for other in requests.keys() - jobs if runs else ():  # the same work on another upload is one job in the journal
        runs -= set(pruning.jobs_started_by(database, command=command_of(other)))
    return Deletion(pruning.follow_ups_of(database, list(runs)), jobs, files)


def of_table(table_id: str) -> Deletion:
    uploads.table_file(table_id)
    placed = orders.of_kinds(open_database(), KINDS)
    return of_jobs([order.id for order in placed if spec_of(order).order.table == table_id], [table_id])


def of_team(name: str) -> Deletion:
    """With what a server did under its name. The tables of those jobs stay, for a day if no other job has them."""
    saved = {file.stem: file for file in saved_teams_folder().glob("*.toml")}
    if name not in saved:
        advice = suggestion(name, saved) if saved else "there are none"
        raise InputError(f'no team "{name}" was saved in the web app; {advice}')
    deletion = of_runs(
        [order.id for order in orders.of_kinds(open_database(), ["question", SIMULATE, *KINDS], team=name)]
    )
    deletion.team, deletion.tables = saved[name], set()
    return deletion


def of_study(study_id: str) -> Deletion:
    database = open_database()
    if not studies.stored_studies(database, id=study_id):
        raise NotFound("there is no such study")
    return Deletion({seat.episode for seat in studies.stored_seats(database, study=study_id)}, study=study_id)


def stored_by_web_app() -> dict[str, list[tuple[str, str]]]:
    """Under a heading for each kind, newest first: the id by which to delete each thing, and what it is."""
    database = open_database()
    found = {
        "The web app's jobs": [(o.id, f"{o.kind} {spec_of(o).name}") for o in orders.of_kinds(database, KINDS)],
        "Its tables": [(each.id, each.name) for each in uploads.stored_tables()],
        "Its teams": [(file.stem, "") for file in sorted(saved_teams_folder().glob("*.toml"))],
        "Its studies": [(each.id, each.name) for each in studies.stored_studies(database)],
    }
    return {heading: items for heading, items in found.items() if items}
