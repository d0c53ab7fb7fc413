"""Labelled examples as vectors, from which they vote on a question and find its nearest cases."""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from folkmoot.errors import FolkmootError
from folkmoot.folders import cache_folder, private_folder, replacing
from folkmoot.models.embedding import COMMIT, WIDTH, Vectors, embedder_fault, vectors_of
from folkmoot.models.local.scoring import averaged
from folkmoot.stats.arrays import Floats
from folkmoot.stats.centroids import Centroids, class_chances
from folkmoot.types.examples import LONGEST_EXAMPLE, ExampleSet, ExampleVote
from folkmoot.types.prompt import shorten
from folkmoot.types.question import Question

CASES, LONGEST_CASE = 5, 400  # how many are shown, and their characters
KEPT_INDEXES = 8
_indexes: dict[object, "ExampleIndex"] = {}
_building = threading.Lock()


class ExampleIndex:
    """For questions with the choices of `like`. Each of the `pairs` is a text and one of those, and has a vector."""

    def __init__(self, like: Question, pairs: Sequence[tuple[str, str]], vectors: Vectors) -> None:
        self._choices, self._pairs, self._vectors = like.choices, pairs, vectors
        abouts = like.descriptions or [""] * len(like.choices)
        names = [
            f"{_spoken(choice)}{about and f': {about}'}" for choice, about in zip(like.choices, abouts, strict=True)
        ]
        self._labels = np.array([like.choices.index(label) for _, label in pairs], int)
        self.centroids = Centroids(vectors_of(names), vectors, self._labels)

    def chances(self, vector: Vectors, settings: ExampleSet) -> Floats:
        similarities = self.centroids.similarities(vector)
        return class_chances(similarities, self.centroids.log_counts, settings.sharpness, settings.base_rates)

    def vote(self, vector: Vectors, settings: ExampleSet) -> ExampleVote:
        chances = self.chances(vector, settings)
        ranked = np.argsort(-chances, kind="stable")
        answer, probability = self._choices[ranked[0]], round(float(chances[ranked[0]]), 4)
        if not 0 < settings.shortlist < len(ranked):
            return ExampleVote(answer, probability)
        kept = np.sort(ranked[: settings.shortlist])
        rows = np.flatnonzero(np.isin(self._labels, kept))
        nearest = (self._pairs[row] for row in rows[np.argsort(self._vectors[rows] @ vector, kind="stable")[-CASES:]])
        cases = tuple((shorten(text, LONGEST_CASE), label) for text, label in nearest)
        return ExampleVote(answer, probability, tuple(self._choices[at] for at in kept), cases)


def _spoken(label: str) -> str:
    """As words, from a name such as card_arrival or CardArrival."""
    spaced = (
        " " * (before.islower() and each.isupper()) + each for before, each in zip(" " + label, label, strict=False)
    )
    return "".join(spaced).replace("_", " ")


def example_text(question: Question) -> str:
    """What is embedded of a question, and kept of it as an example."""
    return question.own_text[:LONGEST_EXAMPLE]


def vote_of(examples: ExampleSet, question: Question) -> ExampleVote:
    """For a question with choices. Raises `ModelError` if the embedder cannot be had."""
    settings = replace(examples, shortlist=0) if question.has_files else examples  # only its text is embedded
    return _index_of(examples, question).vote(vectors_of([example_text(question)])[0], settings)


def chances_by_name(question: Question) -> dict[str, float]:
    """Each choice's probability from its name and description alone, the likeliest first. None without the embedder."""
    if embedder_fault():
        return {}
    chances = _index_of(ExampleSet(), question).chances(vectors_of([example_text(question)])[0], ExampleSet())
    return averaged([dict(zip(question.choices, chances.tolist(), strict=True))])


def _index_of(examples: ExampleSet, question: Question) -> ExampleIndex:
    key = examples.mark, question.choices, question.descriptions
    with _building:
        if key not in _indexes:
            if len(_indexes) == KEPT_INDEXES:
                del _indexes[next(iter(_indexes))]
            pairs = [(text, label) for text, label in examples.pairs if label in question.choices]
            _indexes[key] = ExampleIndex(question, pairs, cached_vectors([text for text, _ in pairs]))
        return _indexes[key]


def cached_vectors(texts: Sequence[str]) -> Vectors:
    """Kept in the cache folder, so that a team's examples are embedded once on each machine."""
    if not texts:
        return vectors_of(texts)
    file = cache_folder() / "examples" / f"{hashlib.sha256(ascii([COMMIT, *texts]).encode()).hexdigest()[:32]}.f32"
    with suppress(OSError, ValueError):
        return np.fromfile(file, np.float32).reshape(len(texts), WIDTH)
    vectors = vectors_of(texts)
    with suppress(OSError, FolkmootError):
        private_folder(file.parent)
        with replacing(file) as partial:
            vectors.tofile(partial)
    return vectors
