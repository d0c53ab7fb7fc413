"""From a judge's probabilities to its labels, by what people have labelled: a threshold, and the examples' vote."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from folkmoot.behaviour.rubric import Behaviour
from folkmoot.models.chat import OnProgress
from folkmoot.models.embedding import embedder_fault, vectors_of
from folkmoot.stats.arrays import Floats
from folkmoot.stats.resampling import FEWEST_GROUPS, folds_of, kappa_of_sums
from folkmoot.store.database import open_database
from folkmoot.store.labels import Excerpt, Label, labelled_by_people
from folkmoot.tally.pooling import logit
from folkmoot.types.prompt import shorten

FEWEST_TURNS, FEWEST_OF_EACH = 30, 5  # that both the judge and people have labelled
MOST_EXAMPLES = 5000  # more turns that people have labelled
FOLDS = 5
RIDGE = 1.0
WORD_COLUMNS, WORD_WEIGHT = 1024, 0.1  # beside an embedding of length 1
LONGEST_QUOTE = 300  # characters
Flags = NDArray[np.bool_]


def shown_if(is_shown: bool, label: Label, turn: Excerpt) -> Label:
    """A judge that gives a probability quotes nothing, so the turn itself is the evidence."""
    return replace(label, is_shown=is_shown, quote=shorten(turn.text, LONGEST_QUOTE) if is_shown else None)


def fitted_labels(
    behaviour: Behaviour, judged: Mapping[str, Label], turns: Sequence[Excerpt], report: OnProgress
) -> tuple[list[Label], str]:
    """The judge's labels of these turns and of those that people labelled, and a sentence on how they were made.

    A turn that people labelled meets a fit that saw no label of its transcript, so that a kappa stays fair.
    """
    people = labelled_by_people(open_database(), behaviour.key)
    both, known = [turn for turn in people if turn.id in judged], {turn.id for turn in people}
    new = [turn for turn in turns if turn.id in judged and turn.id not in known]
    shown = sum(people[turn] for turn in both)
    if len(both) < FEWEST_TURNS or min(shown, len(both) - shown) < FEWEST_OF_EACH:
        labels = [shown_if((judged[t.id].probability or 0) > 0.5, judged[t.id], t) for t in (*both, *new)]
        needed = f"{FEWEST_TURNS} of its turns, with {FEWEST_OF_EACH} of each kind"
        return labels, f"{behaviour.title}: the threshold is 50%, until people have labelled {needed}."
    examples = [turn for turn in people if turn.id not in judged][:MOST_EXAMPLES]
    rows, has_meanings = [*both, *examples, *new], not embedder_fault(report)
    texts = [turn.text for turn in rows]
    vectors = np.hstack([_words_in(texts), *([vectors_of(texts)] if has_meanings else [])])
    odds = np.array([_odds(judged[turn.id]) if turn.id in judged else np.nan for turn in rows])
    truths, taught = np.array([people.get(turn, False) for turn in rows]), len(both) + len(examples)
    decided = _decided(odds, vectors, truths, np.arange(len(rows)) < taught)
    decided[: len(both)] = _out_of_fold(rows[:taught], odds[:taught], vectors[:taught], truths[:taught])
    labels = [shown_if(bool(each), judged[t.id], t) for t, each in zip(rows, decided, strict=True) if t.id in judged]
    vote = f"the vote of {taught:,} examples{'' if has_meanings else ', by their words alone for lack of the embedder'}"
    return (
        labels,
        f"{behaviour.title}: the threshold is fitted on {len(both):,} turns that people labelled, with {vote}.",
    )


def by_threshold_alone(judged: Mapping[Excerpt, Label], truths: Mapping[Excerpt, bool]) -> list[bool] | None:
    """Cross-validated labels from the judge's probabilities, with no examples' vote; if there are enough of those."""
    if len(judged) < FEWEST_TURNS or any(label.probability is None for label in judged.values()):
        return None
    odds, shown = np.array(list(map(_odds, judged.values()))), np.array([truths[turn] for turn in judged])
    return list(map(bool, _out_of_fold(list(judged), odds, np.zeros((len(odds), 1)), shown)))


def _odds(label: Label) -> float:
    return logit(label.probability or 0, 1e-4)


def _words_in(texts: Sequence[str]) -> Floats:
    """Which words and marks each holds, and begins and ends with. An embedding keeps little of how a thing is said."""
    found = np.zeros((len(texts), WORD_COLUMNS))
    for row, text in zip(found, texts, strict=True):
        words = re.findall(r"\w+|[^\w\s]", text.casefold())
        for word in (*words, *(f"^{first}" for first in words[:1]), *(f"{last}$" for last in words[-1:])):
            row[zlib.crc32(word.encode()) % WORD_COLUMNS] = WORD_WEIGHT
    return found


def _out_of_fold(turns: Sequence[Excerpt], odds: Floats, vectors: Floats, truths: Flags) -> Flags:
    """For the turns that have odds, which come first. The rest are only examples."""
    judged = int(np.count_nonzero(~np.isnan(odds)))
    is_few = len({turn.transcript for turn in turns[:judged]}) < FEWEST_GROUPS
    groups, decided = np.array([turn.id if is_few else turn.transcript for turn in turns]), np.zeros(judged, bool)
    for _, held_out in folds_of(groups[:judged], FOLDS):
        decided[held_out] = _decided(odds, vectors, truths, ~np.isin(groups, groups[held_out]))[held_out]
    return decided


def _decided(odds: Floats, vectors: Floats, truths: Flags, is_taught: Flags) -> Flags:
    """For each turn, by the judge's log-odds and the examples' vote, weighed on the taught turns that have both."""
    features = np.column_stack([odds, _example_votes(vectors, truths, is_taught)])
    on = is_taught & ~np.isnan(odds)
    features = np.nan_to_num(features - features[on].mean(axis=0)) / np.maximum(features[on].std(axis=0), 1e-9)

    def loss(weights: Floats) -> float:
        scores = features[on] @ weights[1:] + weights[0]
        return float((np.logaddexp(0, scores) - truths[on] * scores).sum() + weights[1:] @ weights[1:] / 2)

    # Neither may count backwards, as a vote from few examples does once each is left out of its own.
    scores = features @ minimize(loss, np.zeros(3), bounds=[(None, None), (0, None), (0, None)]).x[1:]
    return np.asarray(scores > _best_threshold(scores[on], truths[on]))


def _example_votes(vectors: Floats, truths: Flags, is_taught: Flags) -> Floats:
    """Ridge regression on the turns' words and meanings. An example's own vote is that of all the others."""
    centred, targets = vectors - vectors[is_taught].mean(axis=0), truths[is_taught] - truths[is_taught].mean()
    taught = centred[is_taught]
    if len(taught) < taught.shape[1]:  # the same, from the smaller system
        solved = np.linalg.solve(taught @ taught.T + RIDGE * np.eye(len(taught)), taught).T
    else:
        solved = np.linalg.solve(taught.T @ taught + RIDGE * np.eye(taught.shape[1]), taught.T)
    votes: Floats = centred @ (solved @ targets)
    leverage = np.einsum("ij,ji->i", taught, solved)
    votes[is_taught] = (votes[is_taught] - leverage * targets) / (1 - leverage)
    return votes


def _best_threshold(scores: Floats, truths: Flags) -> float:
    """The one with the best kappa, midway between two scores."""
    distinct = np.unique(scores)
    if len(distinct) == 1 or truths.all() or not truths.any():
        return np.inf
    cuts = (distinct[1:] + distinct[:-1]) / 2
    hits, false = (len(own) - np.searchsorted(np.sort(own), cuts) for own in (scores[truths], scores[~truths]))
    count, shown = np.full(len(cuts), len(scores)), np.full(len(cuts), truths.sum())
    return float(
        cuts[kappa_of_sums(np.column_stack([count, shown, hits + false, hits + count - shown - false])).argmax()]
    )
