"""Resampling by groups of rows that are alike: the bootstrap, Cohen's kappa, and folds for cross-validation."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from folkmoot.stats.arrays import Floats, Ints
from folkmoot.stats.intervals import LEVEL, Estimate

DRAWS = 2000
AT_ONCE = 50  # draws, which bounds the memory
FEWEST_GROUPS = 5  # with fewer, resampling them would understate the uncertainty


def folds_of(groups: ArrayLike, count: int, seed: int = 0) -> list[tuple[Ints, Ints]]:
    """Pairs of the rows to fit on and the rows to score. Rows of one group stay together."""
    distinct, group_of = np.unique(groups, return_inverse=True)
    fold_of = (np.random.default_rng(abs(seed)).permutation(len(distinct)) % count)[group_of]
    return [(np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)) for fold in np.unique(fold_of)]


def bootstrap(rows: Iterable[tuple[str, Sequence[float]]], figure: Callable[[Floats], Floats]) -> Estimate | None:
    """A `figure` of the rows' sums, which are its last axis, with an interval from resampling whole groups."""
    groups: dict[str, Floats] = {}
    for group, row in rows:
        groups[group] = groups.get(group, 0) + np.array(row, float)
    if not groups:
        return None
    sums, draw = np.array(list(groups.values())), np.random.default_rng(0)
    with np.errstate(divide="ignore", invalid="ignore"):
        value = float(figure(sums.sum(axis=0)))
        if len(sums) < FEWEST_GROUPS or not np.isfinite(value):
            return Estimate(value, None) if np.isfinite(value) else None
        picks = (draw.integers(len(sums), size=(AT_ONCE, len(sums))) for _ in range(DRAWS // AT_ONCE))
        drawn = figure(np.concatenate([sums[picked].sum(axis=1) for picked in picks]))
    low, high = np.quantile(drawn[np.isfinite(drawn)], [LEVEL / 2, 1 - LEVEL / 2])
    return Estimate(value, (float(low), float(high)) if low < high else None)


def kappa_of_sums(sums: Floats) -> Floats:
    """The last axis holds the number of rows, each rater's count of yes, and how often they agree."""
    count, first, second, same = np.moveaxis(sums, -1, 0)
    by_chance = (first * second + (count - first) * (count - second)) / count**2
    kappa: Floats = (same / count - by_chance) / (1 - by_chance)
    return kappa


def kappa(pairs: Sequence[tuple[str, bool, bool]]) -> Estimate | None:
    """Cohen's kappa. Each row is a group's name and two raters' labels."""
    return bootstrap(((group, (1, a, b, a == b)) for group, a, b in _ungrouped_if_few(pairs)), kappa_of_sums)


def kappa_gap(triples: Sequence[tuple[str, bool, bool, bool]]) -> Estimate | None:
    """The second rater's kappa with the first, less the third's."""
    rows = ((group, (1, a, b, a == b, 1, a, c, a == c)) for group, a, b, c in _ungrouped_if_few(triples))
    return bootstrap(rows, lambda sums: kappa_of_sums(sums[..., :4]) - kappa_of_sums(sums[..., 4:]))


def _ungrouped_if_few(rows: Sequence[tuple[Any, ...]]) -> Sequence[tuple[Any, ...]]:
    """With too few groups to resample, each row is a group of its own."""
    is_few = len({row[0] for row in rows}) < FEWEST_GROUPS
    return [(str(at), *row[1:]) for at, row in enumerate(rows)] if is_few else rows
