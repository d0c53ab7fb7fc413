"""`selfplay`: a team works through unlabelled questions, and what it is sure of becomes training data."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from functools import partial
from typing import Unpack

from folkmoot.background import in_background
from folkmoot.distillation.collection import DataCollector
from folkmoot.distillation.data_card import CARD, DataCard
from folkmoot.distillation.dataset import PREFERENCES, SFT
from folkmoot.distillation.filters import Filters
from folkmoot.distillation.questions import HeldOut, Questions
from folkmoot.distillation.rewards import RUBRIC
from folkmoot.distillation.teachers import check_teachers
from folkmoot.errors import InputError
from folkmoot.folders import made_folder
from folkmoot.jobs.estimate import CostEstimator
from folkmoot.jobs.examples import MOST_EXAMPLES
from folkmoot.jobs.job import Job, Observer, run_sync, stored_id
from folkmoot.jobs.options import Options, Settings, as_team, job_key, place_of
from folkmoot.store.database import open_database
from folkmoot.store.history import Search, finished_children, stored_run, summaries_of_kind
from folkmoot.tables.reading import Data
from folkmoot.team.records import list_runs
from folkmoot.team.runner import Runner
from folkmoot.team.team import StrPath
from folkmoot.types.config import TeamConfig

ALL_RUNS = "all"


@dataclass(frozen=True, kw_only=True)
class SelfplaySettings:
    """The arguments of `selfplay`, which describes each."""

    team: TeamConfig | None = None
    holdout: Data | None = None
    invent: int = 0
    filters: Filters = field(default_factory=Filters)

    def __post_init__(self) -> None:
        if not 0 <= self.invent <= MOST_EXAMPLES:
            raise InputError(f'"invent" must be from 0 to {MOST_EXAMPLES:,}, not {self.invent}')
        if self.team:
            check_teachers(self.team)

    @property
    def settings(self) -> list[object]:
        """Those that decide what is kept, as plain values."""
        return [place_of(self.holdout), self.invent, astuple(self.filters)]

    @property
    def teachers(self) -> TeamConfig:
        return self.team or TeamConfig()


def selfplay(
    data: Data | None = None,
    team: TeamConfig | StrPath | None = None,
    *,
    out: StrPath,
    overwrite: bool = False,
    runs: Sequence[str] = (),
    holdout: Data | None = None,
    invent: int = 0,
    agreement: float = 0.8,
    replies: int = 1,
    rubric: str = RUBRIC,
    private: bool = False,
    **settings: Unpack[Settings],
) -> DataCard:
    """Have a team answer unlabelled questions, and write what it is sure of as training data.

    Calling it again resumes it. The folder gets sft.jsonl, preferences.jsonl and data-card.md.

    Args:
        data: The questions: a table file, a pandas data frame, or a list of dicts.
        team: The teachers, as a `Team` or the path of a team file. The default is the three embedded models.
        out: The folder to write to.
        overwrite: Replace its files even if this job did not write them, or they were edited since.
        runs: The ids of past runs or jobs to take the data from, in place of `data`; or "all".
        holdout: Questions to keep out of the data, along with any that are close to them.
        invent: How many new questions the team writes, like those of the table.
        agreement: The least confidence, or share of agreeing blind votes, at which a verdict is learned from.
        replies: The most replies that are kept for one question.
        rubric: What open answers and code are scored against.
        private: Keep replies that drew on private documents, notes or tools.
        **settings: How rows become questions, and limits on the whole job. See `Settings`.

    Returns:
        The data card: what was kept, what was dropped and why, and who taught.

    Example:
        >>> card = folkmoot.selfplay("questions.csv", "teachers.toml", out="data", holdout="test.csv")
        >>> card.kept, card.demonstrations, card.preferences
    """
    filters = Filters(agreement=agreement, replies=replies, rubric=rubric, private=private)
    play = SelfplaySettings(team=as_team(team) if team else None, holdout=holdout, invent=invent, filters=filters)
    runs = [runs] if isinstance(runs, str) else runs
    return run_sync(partial(run_selfplay, data, runs, out, play, overwrite=overwrite), settings)


async def run_selfplay(
    data: Data | None,
    runs: Sequence[str],
    out: StrPath,
    play: SelfplaySettings,
    options: Options,
    observer: Observer,
    *,
    overwrite: bool = False,
) -> DataCard:
    if (data is None) == (not runs):
        raise InputError("give either a table of questions, or past runs (--run ID, or --run all)")
    if runs and play.invent:
        raise InputError("new questions are written after those of a table, not of past runs")
    past = _questions_of(runs)
    questions = None if data is None else await read_questions(data, play, options, observer)
    held = await in_background(partial(HeldOut, play.holdout, options)) if runs else None
    folder, team = made_folder(out), play.team if runs else play.teachers
    job_id, title = (
        stored_id("selfplay-", "selfplay", [str(folder), team]),
        questions.name if questions else "past runs",
    )
    key = job_key("selfplay", data, options, job_id, list(runs), play.settings)
    inputs, has_begun = [data, play.holdout], finished_children(open_database(), job_id) > 0
    async with Job("selfplay", options, observer) as job:
        outputs = {
            name: job.claim_output(folder / name, key, overwrite, inputs, lambda: has_begun)
            for name in (SFT, PREFERENCES, CARD)
        }
        await job.start(job_id, title, [team] if team else [], reuses=True)
        collector = DataCollector(job, team, play.filters, outputs)
        if held:
            return await collector.export(past, held, folder)
        assert questions is not None
        await questions.drop_held_out(job)
        if play.invent:
            await questions.invent(job, play.teachers, play.invent, 0)
        return await collector.generate(questions, folder)


async def read_questions(data: Data, play: SelfplaySettings, options: Options, observer: Observer) -> Questions:
    """Read and check the table, and report the estimated cost, before anything is spent."""
    questions = await in_background(lambda: Questions(data, options, HeldOut(play.holdout, options)))
    estimator, runner = CostEstimator(play.teachers), Runner(play.teachers)
    for task in questions.tasks:
        estimator.add(runner.posed(task.question))
    more = [f"Each open answer takes {len(play.teachers.members)} more calls to score."] * any(
        task.question.form.kind in ("open", "code") for task in questions.tasks
    )
    if play.invent:
        questions.check_inventable()
        more.append(f"Up to {play.invent:,} new questions come on top, at one more call each.")
    observer.tell(" ".join([str(estimator.estimate), *more]))
    return questions


def _questions_of(runs: Sequence[str]) -> list[str]:
    """A job stands for its questions. "all" leaves jobs out, since an evaluation's questions must not be learned."""
    database, found = open_database(), list[str]()
    for run_id in runs:
        if run_id == ALL_RUNS:
            found += [listing.run_id for listing in reversed(list_runs(MOST_EXAMPLES, Search()))]
        elif stored_run(database, run_id)[0].kind == "question":
            found.append(run_id)
        else:
            found += [summary.id for summary in reversed(summaries_of_kind(database, "question", run_id, None))]
    if runs and not found:
        raise InputError('those runs hold no questions; "folkmoot runs" lists them')
    return list(dict.fromkeys(found))
