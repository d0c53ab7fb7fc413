"""Doing a server's `batch`, `fit` or `eval`, each of which is reported in one form."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from folkmoot.background import in_background
from folkmoot.display import plural
from folkmoot.errors import FolkmootError, InputError
from folkmoot.evaluation.eval_job import EvalSettings, goal_for, run_eval
from folkmoot.fitting.fit_job import run_fit
from folkmoot.fitting.fitter import FitGoal
from folkmoot.fitting.unlabelled import read_unlabelled
from folkmoot.jobs.batch import batch_id, run_batch
from folkmoot.jobs.examples import read_examples, recorded_members
from folkmoot.jobs.job import Observer
from folkmoot.jobs.options import Options
from folkmoot.models.chat import Spending
from folkmoot.render.reports.batch import batch_report
from folkmoot.render.reports.evaluation import evaluation_report, fit_report
from folkmoot.render.reports.pairs import position_tables
from folkmoot.render.view import Plot, Table
from folkmoot.server import uploads
from folkmoot.server.job_records import job_folder
from folkmoot.server.job_requests import DECLINE_CHOICES, DECLINE_EXAMPLES, JobRequest
from folkmoot.tables.formats import format_of
from folkmoot.types.config import TeamConfig

FITTED = "team.toml"


@dataclass(frozen=True)
class Report:
    summary: str
    warnings: Sequence[str]
    spent: Spending
    files: Sequence[str]
    sections: Sequence[Table] = field(default_factory=list)
    plots: Sequence[Plot] = field(default_factory=list)
    can_run_again: bool = False  # replies are missing, which a resume under the same limits would ask for
    failed_rows: int = 0  # of a batch: those that lack a reply which a resume asks for


async def run_job(request: JobRequest, team: TeamConfig | None, folder: Path, observer: Observer) -> Report:
    """Doing it again in the same `folder` pays for no reply twice. The folder is the job's own, to overwrite."""
    notices: list[str] = []
    gaps: set[str] = set()

    def announce(how_to_decline: str, notice: str) -> None:
        notices.append(f"{notice} {how_to_decline}")
        observer.tell(notices[-1])

    observing = replace(
        observer,
        announce_choices=partial(announce, DECLINE_CHOICES),
        announce_examples=partial(announce, DECLINE_EXAMPLES),
        announce_reuse=notices.append,
        on_gap=gaps.add,
    )
    report = await _report(request, team, folder, observing)
    # A time limit starts afresh, as does the server's cap after a restart. The job's own budget does not.
    is_afresh = "limit" in gaps and request.max_calls is None and request.max_cost is None
    can_run_again = "outage" in gaps or is_afresh or bool(report.failed_rows)
    # What the observer is told is shown only while the job runs.
    return replace(report, warnings=[*notices, *report.warnings], can_run_again=can_run_again)


async def _report(request: JobRequest, team: TeamConfig | None, folder: Path, observer: Observer) -> Report:
    data, options = uploads.table_file(request.table), request.options
    team = team or await in_background(lambda: _recorded_team(data, options, may_lack_answers=request.job == "fit"))
    if request.job == "fit":
        goal = FitGoal(target_accuracy=request.target_accuracy, examples=request.examples)
        batch = request.reviewed and batch_id(data, answers_file(data, job_folder(request.reviewed)), team)
        source = None if batch else data
        fitting = await run_fit(source, batch or False, team, folder / FITTED, goal, options, observer, overwrite=True)
        return Report(fitting.summary, fitting.warnings, fitting.spent, [FITTED], fit_report(fitting).tables)
    if request.job == "eval":
        rows, page = folder / "results.csv", folder / "report.html"
        plan = EvalSettings(
            teams={request.team or "the team": team},
            goal=goal_for(request.fit, request.target_accuracy, examples=request.examples),
            out=rows,
            report=page,
            overwrite=True,
        )
        found = await run_eval(data, plan, options, observer)
        view = evaluation_report(found)
        return Report(found.advice, found.warnings, found.spent, [page.name, rows.name], view.tables, view.plots)
    out = answers_file(data, folder)
    result = await run_batch(data, team, out, False, options, observer, overwrite=True)
    warnings = result.warnings
    if result.is_all_failed and not result.stopped_by_limit:
        raise FolkmootError(" ".join(["no row was answered.", *warnings[:1]]))
    if result.missing_members:
        warnings.append(f"A member was out of reach in {plural(result.missing_members, 'row')}.")
    if result.stopped_by_limit:
        warnings.append(f"A limit stopped {plural(result.stopped_by_limit, 'row')}.")
    tables = [*position_tables(result.position_bias)]
    return Report(
        batch_report(result).summary, warnings, result.spent, [out.name], tables, failed_rows=result._retryable
    )


def answers_file(data: Path, folder: Path) -> Path:
    return folder / f"answers.{format_of(data)[0]}"


def _recorded_team(data: Path, options: Options, *, may_lack_answers: bool) -> TeamConfig:
    unlabelled = read_unlabelled(data, options, []) if may_lack_answers else []
    if not (members := recorded_members(unlabelled or read_examples(data, options, [], may_lack_choices=True))):
        raise InputError('the table holds no "replies" by any model; choose a team')
    return TeamConfig(members)


REPORT = TypeAdapter(Report)
