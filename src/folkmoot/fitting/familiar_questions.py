"""Learning what a fit's questions are like, with thresholds set on questions that were held out."""

import base64
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import stdtrit

from folkmoot.fitting.example_votes import FEWEST_TEXTS, differ_in_words, held_out_folds, shares_labels
from folkmoot.jobs.examples import Example
from folkmoot.models.embedding import Vectors, embedder_fault, is_embedder_downloaded
from folkmoot.runtime.example_index import cached_vectors, example_text
from folkmoot.runtime.familiarity import BYTE, is_stand_in, word_marks
from folkmoot.stats.arrays import Floats
from folkmoot.types.fit import Familiarity, packed

FLAGGED = 0.01  # the share of familiar questions that are to be taken for unfamiliar
MOST_EMBEDDED, MOST_READ = 500, 5000  # questions
MOST_DIRECTIONS, QUESTIONS_A_DIRECTION = 40, 3
MOST_WORDS = 4000
ENOUGH_WORDS = 0.5  # a question with this share of known words is familiar, however alike the fitted ones were


def familiarity_of(examples: Sequence[Example], *, embeds: bool = True) -> Familiarity | None:
    """By words; and for a set of labels by meaning too, which tells more. `None` if the texts are absent or in files.

    Meaning is used only if it `embeds`, and the embedder needs no download.
    """
    if all(example.question.has_files for example in examples):
        return None
    distinct = list({example.question.own_text: example for example in examples}.values())
    if len(distinct) < FEWEST_TEXTS or 2 * sum(is_stand_in(e.question.own_text) for e in distinct) > len(distinct):
        return None
    sample = random.Random(0).sample(distinct, min(len(distinct), MOST_READ))
    familiar = _by_words(sample)
    by_meaning = embeds and shares_labels(examples) and differ_in_words(sample) and is_embedder_downloaded()
    if not by_meaning or embedder_fault():
        return familiar if familiar.least_words > 0 else None
    sample = sample[:MOST_EMBEDDED]
    vectors, scores = cached_vectors([example_text(each.question) for each in sample]), np.ones(len(sample))
    count = min(MOST_DIRECTIONS, len(sample) // QUESTIONS_A_DIRECTION)
    for known, held_out in held_out_folds(sample):
        scores[held_out] = np.linalg.norm(vectors[held_out] @ _directions(vectors[known], count).T, axis=1)
    axes = _directions(vectors, count)
    stored = (axes * BYTE / abs(axes).max(axis=1, keepdims=True)).round().astype(np.int8)
    return replace(familiar, directions=base64.encodebytes(stored.tobytes()).decode(), least_meaning=_threshold(scores))


def _directions(vectors: Vectors, count: int) -> Vectors:
    """Those along which the vectors mostly lie."""
    return np.asarray(np.linalg.svd(vectors, full_matrices=False)[2][:count])


def _by_words(examples: Sequence[Example]) -> Familiarity:
    words, scores = [word_marks(example.question.own_text) for example in examples], []

    def commonest(rows: Sequence[int]) -> set[bytes]:
        counts = Counter(word for row in rows for word in words[row])
        return set(sorted(counts, key=lambda word: (-counts[word], word))[:MOST_WORDS])

    for known, held_out in held_out_folds(examples):
        vocabulary = commonest(known.tolist())
        scores += [len(words[row] & vocabulary) / len(words[row]) for row in held_out]
    least = min(ENOUGH_WORDS, _threshold(np.array(scores)))
    return Familiarity(least_words=least, words=packed(commonest(range(len(words)))) if least else "")


def _threshold(scores: Floats) -> float:
    """A new score falls below the k-th lowest of n with the chance k / (n + 1). With too few, a normal tail is used."""
    count = len(scores)
    if rank := int(FLAGGED * (count + 1)):
        lowest = np.sort(scores)[rank - 1]
    else:
        lowest = min(scores.min(), scores.mean() + stdtrit(count - 1, FLAGGED) * scores.std(ddof=1))
    return max(0.0, round(float(lowest) - 0.005, 3))  # less what storing the directions as bytes can change
