"""Putting questions to the teachers, or taking their past runs, and writing what is kept to a folder."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from folkmoot.display import render
from folkmoot.distillation.cases import MemberReply, TrainingCase
from folkmoot.distillation.data_card import CARD, DataCard
from folkmoot.distillation.dataset import PREFERENCES, SFT
from folkmoot.distillation.filters import OVERTURNED, UNFINISHED, FilterResult, Filters, drop_reason, filter_case
from folkmoot.distillation.questions import HELD_OUT, HeldOut, Questions, SelfplayQuestion
from folkmoot.distillation.rewards import Rewards, matching
from folkmoot.distillation.teachers import asked_about
from folkmoot.errors import FolkmootError
from folkmoot.folders import replacing
from folkmoot.jobs.job import Job
from folkmoot.runtime.poll import pooled_votes
from folkmoot.store.database import open_database
from folkmoot.store.outputs import Output
from folkmoot.store.truths import stored_truth
from folkmoot.team.records import load_record
from folkmoot.types.config import TeamConfig
from folkmoot.types.question import Question
from folkmoot.types.verdict import is_unfinished

T = TypeVar("T")
SAMPLE = 100  # kept questions, on which a student's self-score is taken
NO_VERDICT, OPEN_RUN = "The run has no verdict", "The run is unfinished, or waits for a person"
UNANIMOUS = (
    "With {size} members, an agreement of {share:.0%} means all of them. That leaves no mistake to correct or to "
    "reject: seat five, or lower --agreement."
)
ALONE = "One reply always agrees with itself, so nothing was filtered: seat more members, or give this one samples."


@dataclass
class DataCollector:
    """Filters the teachers' runs and writes them as training data."""

    job: Job
    team: TeamConfig | None
    filters: Filters
    outputs: Mapping[str, Output] = field(default_factory=dict)  # by name, if the folder is the user's
    sample: list[TrainingCase] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rewards = Rewards(self.job, self.team, self.filters.rubric)
        self._by_topic: dict[str | None, TeamConfig] = {}

    async def generate(
        self, questions: Questions, folder: Path, student: TeamConfig | None = None, seed: int = 0
    ) -> DataCard:
        """Ask the teachers each question, and any `student` too, and write what is kept."""
        team, card = self.team, DataCard(questions.name, self.filters, dropped_questions=+questions.dropped)
        assert team is not None
        card.invented = sum(task.is_invented for task in questions.tasks)
        for problem in questions.problems:
            card.warn(problem)

        async def one(task: SelfplayQuestion) -> tuple[TrainingCase | None, FilterResult]:
            question = task.question
            teachers = self._by_topic.setdefault(question.topic, asked_about(team, question.topic))
            case = await self.case_of(team if question.private else teachers, question)
            learns = student and not await drop_reason(case, self.filters)
            own = await self.replies_of(student, case.question) if student and learns else ()
            filtered = await filter_case(case, self.filters, self.rewards, own, seed)
            if task.truth is not None and filtered.dropped != UNFINISHED:
                await card.check(case, task.truth, filtered.dropped is None)
            if not (case.is_scored or filtered.dropped or case.verdict.confidence):
                self._warn_of_size(card, case)
            return case, filtered

        return await self._written("Playing", questions.tasks, one, card, folder)

    async def export(self, run_ids: Sequence[str], held: HeldOut, folder: Path) -> DataCard:
        """Write what is kept of past runs."""
        card = DataCard("past runs", self.filters)

        async def one(run_id: str) -> tuple[TrainingCase | None, FilterResult]:
            if (case := TrainingCase.of(load_record(run_id))) is None:
                return None, FilterResult(NO_VERDICT)
            if is_unfinished(case.verdict):
                return None, FilterResult(OPEN_RUN)
            if await held.holds(self.job, case.question):
                return None, FilterResult(HELD_OUT)
            filtered = await filter_case(case, self.filters, self.rewards, (), 0)
            if (truth := stored_truth(open_database(), run_id)) is None or case.is_scored:
                return case, filtered
            await card.check(case, truth, filtered.dropped is None)
            is_wrong = filtered.dropped is None and not all(await matching(case.question, truth, [case.verdict.answer]))
            return case, FilterResult(OVERTURNED) if is_wrong else filtered

        return await self._written("Reading runs", run_ids, one, card, folder)

    async def case_of(self, team: TeamConfig, question: Question) -> TrainingCase:
        case = TrainingCase.of(load_record((await self.job.ask_once(team, question)).run_id))
        assert case is not None
        return case

    async def replies_of(self, student: TeamConfig, question: Question) -> Sequence[MemberReply]:
        return (await self.case_of(student, replace(question, private={}))).blind

    def _warn_of_size(self, card: DataCard, case: TrainingCase) -> None:
        size, share = len(case.record.seats), self.filters.agreement
        if pooled_votes(case.verdict.votes, {}):  # so a probability is what is filtered
            return
        if len(case.blind) == 1:
            card.warn(ALONE)
        elif size > 1 and not case.record.team.shipped_weights and round((size - 1) / size, 2) < share < 1:
            card.warn(UNANIMOUS.format(size=size, share=share))

    async def _written(
        self,
        task: str,
        items: Sequence[T],
        work: Callable[[T], Awaitable[tuple[TrainingCase | None, FilterResult]]],
        card: DataCard,
        folder: Path,
    ) -> DataCard:
        with ExitStack() as opened:
            partials = [
                opened.enter_context(self.outputs[name].replacing() if self.outputs else replacing(folder / name))
                for name in (SFT, PREFERENCES, CARD)
            ]
            sft, preferences, page = (
                opened.enter_context(partial.open("w", encoding="utf-8", errors="replace")) for partial in partials
            )
            self.sample = []

            def take(result: tuple[TrainingCase | None, FilterResult]) -> None:
                case, filtered = result
                card.count(case, filtered)
                sft.writelines(filtered.demonstrations)
                preferences.writelines(filtered.preferences)
                if case and filtered.dropped is None and len(self.sample) < SAMPLE:
                    self.sample.append(case)

            await self.job.each(task, items, len(items), work, take)
            if self.outputs and not card.kept and (folder / SFT).exists() and (folder / SFT).stat().st_size:
                raise FolkmootError(" ".join([f"nothing was kept, so {folder} is left as it was.", *card.warnings[:1]]))
            page.write(render(card, "markdown"))
        card.spent = self.job.spent
        return card
