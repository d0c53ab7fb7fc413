"""`distill`: train a student on a folder of data, or repeatedly generate data, train and score."""

import asyncio
import os
import shutil
from collections.abc import Callable
from dataclasses import astuple, dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Unpack

from filelock import FileLock, Timeout

from folkmoot.background import from_any_thread, in_background
from folkmoot.distillation.collection import DataCollector
from folkmoot.distillation.data_card import CARD, DataCard
from folkmoot.distillation.dataset import TrainingRow
from folkmoot.distillation.filters import Filters
from folkmoot.distillation.holdout import score_student
from folkmoot.distillation.questions import HeldOut, Questions
from folkmoot.distillation.results import Distillation, Iteration
from folkmoot.distillation.rewards import RUBRIC
from folkmoot.distillation.selfplay import SelfplaySettings, read_questions
from folkmoot.distillation.training import (
    DEFAULT_STUDENT,
    Method,
    Stage,
    TrainingSettings,
    stages_in,
    train,
    weights_of,
)
from folkmoot.errors import FolkmootError, InputError
from folkmoot.extras import check_extra
from folkmoot.folders import NeedsOverwrite, made_folder
from folkmoot.jobs.examples import Example, read_examples
from folkmoot.jobs.job import Job, Observer, OutOfBudget, run_sync, stored_id
from folkmoot.jobs.options import Options, Settings, as_team, job_key
from folkmoot.store.outputs import Output
from folkmoot.tables.reading import Data
from folkmoot.team.team import StrPath
from folkmoot.types.config import Limits, Member, TeamConfig

WORK = "work"  # the folder, within the student's, of checkpoints and each iteration's data
PUBLISHED = ("*.safetensors", "*config.json", "tokenizer*", CARD)  # a student's files
MOST_ITERATIONS = 100
REPLY_TOKENS = 512
CHOSEN = "The held-out questions chose among the students, so the best score is a little high; measure it on others."


@dataclass(frozen=True, kw_only=True)
class DistillSettings:
    """The arguments of `distill`, which describes each."""

    student: str = DEFAULT_STUDENT
    iterations: int = 1
    play: SelfplaySettings = field(default_factory=SelfplaySettings)
    recipe: TrainingSettings = field(default_factory=TrainingSettings)

    def __post_init__(self) -> None:
        if not 1 <= self.iterations <= MOST_ITERATIONS:
            raise InputError(f'"iterations" must be from 1 to {MOST_ITERATIONS}, not {self.iterations}')
        if self.iterations > 1 and self.play.holdout is None:
            raise InputError("iterating needs labelled questions to tell which student is better; give --holdout FILE")


def distill(
    data: Data,
    team: TeamConfig | StrPath | None = None,
    *,
    out: StrPath,
    overwrite: bool = False,
    student: StrPath = DEFAULT_STUDENT,
    holdout: Data | None = None,
    iterations: int = 1,
    invent: int = 0,
    agreement: float = 0.8,
    replies: int = 1,
    rubric: str = RUBRIC,
    private: bool = False,
    method: Method = "both",
    epochs: float = 2,
    learning_rate: float = 5e-4,
    rank: int = 16,
    max_tokens: int = 2048,
    **settings: Unpack[Settings],
) -> Distillation:
    """Train a small model on a team's work, with LoRA. It needs the extra "train".

    Calling it again resumes it, from the last checkpoint.

    Args:
        data: A folder that `selfplay` wrote, or a table of questions for the team to answer first.
        team: The teachers, as a `Team` or the path of a team file. The default is the three embedded models.
        out: The folder for the trained model.
        overwrite: Use the folder even if it holds files that this job did not write.
        student: The model to start from: a folder of safetensors, or OWNER/REPO on the Hugging Face hub.
        holdout: Labelled questions to score the student on. A student is kept only if it does better on them.
        iterations: How many times to generate data and train. More than one needs `holdout`.
        invent: How many new questions the team writes, like those of the table.
        agreement: The least confidence, or share of agreeing blind votes, at which a verdict is learned from.
        replies: The most replies that are kept for one question.
        rubric: What open answers and code are scored against.
        private: Keep replies that drew on private documents, notes or tools.
        method: "sft", "dpo", or "both" in that order.
        epochs: Passes over the data, in each stage.
        learning_rate: That of SFT. DPO uses a tenth of it.
        rank: LoRA's rank.
        max_tokens: Longer training rows are left out.
        **settings: How rows become questions, and limits on the whole job. See `Settings`.

    Returns:
        The student's model name, and each iteration's losses and held-out scores.

    Example:
        >>> result = folkmoot.distill("questions.csv", "teachers.toml", out="student", holdout="test.csv")
        >>> result.model, result.iterations[-1].after.accuracy
    """
    filters = Filters(agreement=agreement, replies=replies, rubric=rubric, private=private)
    play = SelfplaySettings(team=as_team(team) if team else None, holdout=holdout, invent=invent, filters=filters)
    recipe = TrainingSettings(
        method=method, epochs=epochs, learning_rate=learning_rate, rank=rank, max_tokens=max_tokens
    )
    plan = DistillSettings(student=os.fspath(student), iterations=iterations, play=play, recipe=recipe)
    return run_sync(partial(run_distill, data, out, plan, overwrite=overwrite), settings)


async def run_distill(
    data: Data, out: StrPath, plan: DistillSettings, options: Options, observer: Observer, *, overwrite: bool = False
) -> Distillation:
    check_extra("train")
    play, result, examples = plan.play, Distillation(), list[Example]()
    if play.holdout is not None:
        examples = await in_background(partial(read_examples, play.holdout, options, result.warnings))
        if any(example.test for example in examples):
            raise InputError('a student is not examined on code here; measure it with "eval --kind code --run-code"')
        # So that the student is trained on the very instruction that it is examined with.
        if options.kind == "auto" and not any(e.question.choices or e.question.schema for e in examples):
            options = replace(options, kind=examples[0].question.kind)
    source: Path | Questions
    if isinstance(data, str | os.PathLike) and (made := Path(os.path.expanduser(data))).is_dir():
        if plan.iterations > 1 or play.team or play.invent:
            raise InputError("a folder's data is already made; to have a team make it, give a table of questions")
        stages = await in_background(partial(stages_in, made, plan.recipe.method))
        await in_background(lambda: _check_unseen(stages, HeldOut(play.holdout, options)))
        source, teams = made, []
    else:
        source, teams = await read_questions(data, play, options, observer), [play.teachers]
    base = await in_background(partial(weights_of, plan.student, from_any_thread(observer.tell)))
    folder = made_folder(out)
    _check_free(folder, base, overwrite)
    job_id = stored_id("distill-", "distill", [str(folder), teams])
    key = job_key("distill", data, options, job_id, plan.student, play.settings, astuple(plan.recipe))
    try:
        with FileLock(made_folder(folder / WORK) / "lock", blocking=False):
            async with Job("distill", options, observer) as job:
                output = cache(lambda name: job.claim_output(folder / name, key, overwrite, [data, play.holdout]))
                for file in (file for pattern in PUBLISHED for file in sorted(folder.glob(pattern))):
                    await in_background(partial(output, file.name))
                await job.start(job_id, folder.name, teams, reuses=True)
                await _Loop(job, plan, source, examples, folder, result, output).run(base)
                return job.complete(result)
    except Timeout:
        raise InputError(f"another process is training a student in {out}; wait for it") from None


def _check_unseen(stages: dict[Stage, list[TrainingRow]], held: HeldOut) -> None:
    prompts = {message["content"] for rows in stages.values() for row in rows for message in row.prompt}
    if count := sum(map(held.is_quoted_in, prompts)):
        raise InputError(
            f"{count:,} of the questions to train on are also held out, so the exam would flatter the student; "
            "give selfplay the same --holdout"
        )


def _check_free(folder: Path, base: Path, overwrite: bool) -> None:
    if folder.resolve() == base.resolve():
        raise InputError(f"{folder} is the student to start from; write the new one to another folder")
    if not overwrite and any(folder.iterdir()) and not (folder / WORK / "lock").exists():
        raise NeedsOverwrite(f"{folder} holds other files")


@dataclass
class _Loop:
    job: Job
    plan: DistillSettings
    source: Path | Questions
    examples: list[Example]
    folder: Path
    result: Distillation
    output: Callable[[str], Output]  # for a file of the folder, by name

    async def run(self, best: Path) -> None:
        play, result = self.plan.play, self.result
        collector = DataCollector(self.job, play.teachers if isinstance(self.source, Questions) else None, play.filters)
        if isinstance(self.source, Questions):
            await self.source.drop_held_out(self.job)
        try:
            for number in range(1, self.plan.iterations + 1):
                result.iterations.append(iteration := await self._iteration(collector, best, number))
                result.warnings += [f"Iteration {number}: {sign}." for sign in iteration.signs]
                if iteration.is_kept:
                    best, result.model = Path(iteration.folder), f"local:{self.folder}"
                    await in_background(partial(self._publish, iteration))
        except (OutOfBudget, TimeoutError):
            result.is_unfinished = True
            result.warnings.append("A limit was reached. To go on, run this again with a higher one.")
        if len(result.iterations) > 1:
            result.warnings.append(CHOSEN)

    async def _iteration(self, collector: DataCollector, best: Path, number: int) -> Iteration:
        plan, job, work = self.plan, self.job, self.folder / WORK
        data, card, runner = self.source, None, student_team(best)
        if isinstance(data, Questions):
            questions, data = data, made_folder(work / f"iteration-{number}")
            if plan.play.invent:
                await questions.invent(job, plan.play.teachers, plan.play.invent, number - 1)
            card = await collector.generate(questions, data, runner if self.result.model else None, number - 1)
            self._check(card, data)
        stages = await in_background(partial(stages_in, data, plan.recipe.method))
        recipe = replace(plan.recipe, seed=plan.recipe.seed + number - 1)
        async with asyncio.timeout_at(job.parent.settings.deadline):
            new, training = await train(best, stages, recipe, work, job.tell)
        for stage in (stage for stage in training if stage.too_long):
            self.result.warnings.append(f"Rows over {recipe.max_tokens:,} tokens were left out: {stage.too_long:,}.")
        if (data / CARD).exists():
            shutil.copyfile(data / CARD, new / CARD)
        scores = [
            await score_student(collector, each, self.examples) for each in (runner, student_team(new)) if self.examples
        ]
        return Iteration(number, str(new), training, card, *scores)

    def _check(self, card: DataCard, data: Path) -> None:
        self.result.warnings += [warning for warning in card.warnings if warning not in self.result.warnings]
        if card.is_unfinished:
            raise OutOfBudget
        if not card.kept:
            raise FolkmootError(f"nothing was kept to train on; {data / CARD} says why. {' '.join(card.warnings[:1])}")

    def _publish(self, iteration: Iteration) -> None:
        for file in Path(iteration.folder).iterdir():
            with self.output(file.name).replacing() as partial_file:
                shutil.copyfile(file, partial_file)


def student_team(weights: Path) -> TeamConfig:
    """The student alone, at temperature 0."""
    member = Member("student", f"local:{weights}", temperature=0, max_tokens=REPLY_TOKENS)
    return TeamConfig([member], protocol="council", limits=Limits(rounds=1))
