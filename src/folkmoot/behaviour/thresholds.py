"""From a judge's probabilities to its labels, by what people have labelled: a threshold, and the examples' vote."""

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
FOLDS = 10
RIDGE = 1.0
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
    rows, has_vectors = [*both, *examples, *new], not embedder_fault(report)
    vectors = vectors_of([turn.text for turn in rows]).astype(float) if has_vectors else np.zeros((len(rows), 1))
    odds = np.array([logit(judged[t.id].probability or 0, 1e-4) if t.id in judged else np.nan for t in rows])
    truths, place = np.array([people.get(turn, False) for turn in rows]), np.arange(len(rows))
    is_labelled = place < len(both) + len(examples)
    decided = _decided(odds, vectors, truths, is_labelled)
    is_few = len({turn.transcript for turn in both}) < FEWEST_GROUPS
    groups = np.array([turn.id if is_few else turn.transcript for turn in rows])
    for _, held_out in folds_of(groups[: len(both)], FOLDS):
        decided[held_out] = _decided(odds, vectors, truths, is_labelled & ~np.isin(groups, groups[held_out]))[held_out]
    labels = [shown_if(bool(each), judged[t.id], t) for t, each in zip(rows, decided, strict=True) if t.id in judged]
    vote = (
        f"the vote of {is_labelled.sum():,} examples" if has_vectors else "no examples' vote, for lack of the embedder"
    )
    return (
        labels,
        f"{behaviour.title}: the threshold is fitted on {len(both):,} turns that people labelled, with {vote}.",
    )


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
    """Ridge regression on the turns' meanings. An example's own vote is that of all the others."""
    centred, targets = vectors - vectors[is_taught].mean(axis=0), truths[is_taught] - truths[is_taught].mean()
    taught = centred[is_taught]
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
