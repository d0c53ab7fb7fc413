"""Learning a pool's weights and sharpening from resolved forecasts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from folkmoot.core.fit import Pool
from folkmoot.evaluation.ballots import Floats, Ints, folds_of
from folkmoot.evaluation.examples import Example
from folkmoot.evaluation.learning import FOLDS
from folkmoot.tally.pooling import log_odds, pooled

Estimates = Mapping[str, float]  # by member
# How hard the logarithms of the weights are held to zero. Cross-validation picks one, and the first on a tie.
PULLS = (100.0, 3.0, 1.0, 0.3, 0.1)
SHARPENING_PULL = 0.5
IGNORANCE = 0.5  # what a forecast that was never made is scored as


@dataclass(frozen=True)
class Resolved:
    """Questions, with each member's estimate."""

    examples: Sequence[Example]
    estimates: Sequence[Estimates]

    @property
    def outcomes(self) -> Floats:
        return np.array([float(example.truth) for example in self.examples])

    @property
    def groups(self) -> Ints:
        names = [example.group or example.mark.hex() for example in self.examples]
        return np.unique(names, return_inverse=True)[1]

    def rows(self, chosen: Ints) -> "Resolved":
        return Resolved([self.examples[at] for at in chosen], [self.estimates[at] for at in chosen])

    def pooled(self, pool: Pool | None = None) -> Floats:
        weights, sharpening = (pool.weights, pool.sharpening) if pool else ({}, 1.0)
        return np.array([pooled(each, weights, sharpening) if each else IGNORANCE for each in self.estimates])


def learn_pool(resolved: Resolved, seed: int) -> Pool:
    members = list(dict.fromkeys(member for each in resolved.estimates for member in each))
    said = np.array([[member in each for member in members] for each in resolved.estimates], float)
    odds = np.array([[log_odds(each.get(member, 0.5)) for member in members] for each in resolved.estimates])
    outcomes, folds = resolved.outcomes, folds_of(resolved.groups, FOLDS, seed)

    def held_out_loss(pull: float) -> float:
        fits = ((_best(odds[on], said[on], outcomes[on], pull), rest) for on, rest in folds if len(on))
        return round(sum(_loss(logs, odds[rest], said[rest], outcomes[rest], 0)[0] for logs, rest in fits), 6)

    *weights, sharpening = np.exp(_best(odds, said, outcomes, min(PULLS, key=held_out_loss))).round(3).tolist()
    return Pool(sharpening=sharpening, weights=dict(zip(members, weights, strict=True)))


def cross_validated(resolved: Resolved, seed: int) -> Floats:
    """Each question meets a pool that was fitted without its group."""
    chances = np.empty(len(resolved.examples))
    for on, rest in folds_of(resolved.groups, FOLDS, seed):
        chances[rest] = resolved.rows(rest).pooled(learn_pool(resolved.rows(on), seed) if len(on) else None)
    return chances


def _best(odds: Floats, said: Floats, outcomes: Floats, pull: float) -> Floats:
    count = odds.shape[1] + 1
    found = minimize(_loss, np.zeros(count), (odds, said, outcomes, pull), jac=True, bounds=[(-4, 4)] * count)
    return np.asarray(found.x)


def _loss(logs: Floats, odds: Floats, said: Floats, outcomes: Floats, pull: float) -> tuple[float, Floats]:
    """The sum of Brier scores and of the pulls, and its gradient. `logs` are of the weights, then of the sharpening."""
    shares, sharpening = said * np.exp(logs[:-1]), np.exp(logs[-1])
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-12)
    mean = (shares * odds).sum(axis=1)
    chances = expit(sharpening * mean)
    slopes = 2 * (chances - outcomes) * chances * (1 - chances) * sharpening
    pulls = np.append(np.full(len(logs) - 1, pull), SHARPENING_PULL if pull else 0)
    gradient = np.append(slopes @ (shares * (odds - mean[:, None])), slopes @ mean)
    return float(((chances - outcomes) ** 2).sum() + pulls @ logs**2), gradient + 2 * pulls * logs
