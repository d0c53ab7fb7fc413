"""Telling whether a question is close to others, by its embedding."""

from collections.abc import Sequence

from folkmoot.answers import label
from folkmoot.background import from_any_thread, in_background
from folkmoot.core.question import Question
from folkmoot.evaluation.job import Job
from folkmoot.evaluation.options import Options
from folkmoot.evaluation.rows import Rows
from folkmoot.models.embedding import Vectors, embedder
from folkmoot.tables.reading import Data

CLOSE = 0.9  # the cosine of two questions' embeddings
SHORTEST_QUOTED = 20  # characters
HELD_OUT = "Close to a held-out question"


class HeldOut:
    def __init__(self, data: Data | None, options: Options) -> None:
        rows = None if data is None else Rows(data, options)
        self._texts = (
            [own_words(rows.words(row), row.question, options) for row in rows if row.question] if rows else []
        )
        self._vectors: Vectors | None = None
        self._options = options

    async def holds(self, job: Job, question: Question) -> bool:
        """Whether a past run's question is close to one, or is one within some template."""
        if any(len(words) > SHORTEST_QUOTED and words in question.text for words in self._texts):
            return True
        forms = {question.text, own_words(question.text, question, self._options)}
        return any(await self.are_close(job, list(forms)))

    async def are_close(self, job: Job, texts: Sequence[str]) -> list[bool]:
        if not self._texts:
            return [False] * len(texts)
        if self._vectors is None:
            self._vectors = await embedded(job, self._texts)
        return [is_close(vector, self._vectors) for vector in await embedded(job, texts)]


def own_words(words: str, question: Question, options: Options) -> str:
    """With its choices, unless every question has the same."""
    own = () if options.choices else question.choices
    return "\n".join([words, *(f"{label(at)}. {choice}" for at, choice in enumerate(own))])


async def embedded(job: Job, texts: Sequence[str]) -> Vectors:
    report = from_any_thread(job.tell)
    return await in_background(lambda: embedder(report)(texts))


def is_close(vector: Vectors, others: Vectors) -> bool:
    return bool((others @ vector >= CLOSE).any())
