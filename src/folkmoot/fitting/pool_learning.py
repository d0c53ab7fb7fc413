"""Learning from resolved questions where a forecast starts, and how far the members' estimates should move it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from folkmoot.fitting.learning import FOLDS
from folkmoot.jobs.examples import Example
from folkmoot.stats.arrays import Floats, Ints
from folkmoot.stats.resampling import folds_of
from folkmoot.tally.pooling import chance_of, log_odds, logit, mean_log_odds
from folkmoot.types.fit import Pool

MemberChances = Mapping[str, float]  # by member
# How hard the weights' logarithms and the sharpening are held to zero. Choosing these by cross-validation adds more
# noise than it removes.
WEIGHT_PULL, SHARPENING_PULL = 1.0, 0.25
BY_LUCK = 1.0  # the gain in log score, over all the questions, that useless estimates pass about one time in twelve
FEWEST_OF_EACH = 3
NO_FORECAST = 0.5  # what a forecast that was never made is scored as


@dataclass(frozen=True)
class ResolvedForecasts:
    """Questions, with each member's estimate."""

    examples: Sequence[Example]
    estimates: Sequence[MemberChances]

    @property
    def outcomes(self) -> Floats:
        return np.array([float(example.truth) for example in self.examples])

    @property
    def groups(self) -> Ints:
        names = [example.group or example.mark.hex() for example in self.examples]
        return np.unique(names, return_inverse=True)[1]

    @property
    def has_both_outcomes(self) -> bool:
        """Without enough of each, nothing shows whether the members can tell them apart."""
        return bool(min(self.outcomes.sum(), (1 - self.outcomes).sum()) >= FEWEST_OF_EACH)

    def rows(self, chosen: Ints) -> "ResolvedForecasts":
        return ResolvedForecasts([self.examples[at] for at in chosen], [self.estimates[at] for at in chosen])

    def pooled(self, pool: Pool | None = None) -> Floats:
        pairs, pool = zip(self.estimates, self.examples, strict=True), pool or Pool()
        return np.array([pool.chance(each, example.question.prior) if each else NO_FORECAST for each, example in pairs])

    def from_market(self) -> "ResolvedForecasts":
        """With a market's price as the prior of each question that has a price and no prior."""
        priced = [
            replace(each, question=replace(each.question, prior=each.market)) if each.question.prior is None else each
            for each in self.examples
        ]
        return ResolvedForecasts(priced, self.estimates)


def learn_pool(resolved: ResolvedForecasts) -> Pool:
    """The members move a forecast only as far as they beat the base rate, or the priors, by more than luck would."""
    resolved = resolved.rows(np.flatnonzero(list(map(len, resolved.estimates))))
    if not resolved.has_both_outcomes:
        return Pool()
    outcomes, members = resolved.outcomes, list(dict.fromkeys(name for each in resolved.estimates for name in each))
    said = np.array([[member in each for member in members] for each in resolved.estimates], float)
    odds = np.array([[log_odds(each.get(member, 0.5)) for member in members] for each in resolved.estimates])
    base_rate = chance_of(logit((outcomes.sum() + 0.5) / (len(outcomes) + 1)))
    start, bounds = [*[0.0] * len(members), 0.5, 0.0], [*[(-4, 4)] * len(members), (0, 50), (-50, 50)]
    found = minimize(_loss, start, (odds, said, outcomes), jac=True, bounds=bounds)
    weights = dict(zip(members, np.exp(found.x[:-2]).round(3).tolist(), strict=True))
    sharpening = _beyond_luck(found.x[-2], _log_score(logit(base_rate), outcomes) - found.fun)
    means = np.array([mean_log_odds(each, weights) for each in resolved.estimates])
    neutral = minimize_scalar(
        lambda at: _log_score(logit(base_rate) + sharpening * (means - at), outcomes), bounds=(-5, 5)
    ).x
    pool = Pool(
        base_rate=base_rate, neutral=chance_of(neutral) if sharpening else 0.5, sharpening=sharpening, weights=weights
    )
    return replace(pool, over_prior=_over_prior(pool, resolved.from_market()))


def _over_prior(pool: Pool, resolved: ResolvedForecasts) -> float:
    rows = zip(resolved.examples, resolved.estimates, resolved.outcomes, strict=True)
    given = [
        (logit(prior), logit(pool.chance(estimates)), outcome)
        for example, estimates, outcome in rows
        if (prior := example.question.prior) is not None
    ]
    if not given:
        return round(pool.over_prior * min(1, pool.sharpening), 3)
    priors, own, outcomes = np.array(given).T
    found = minimize_scalar(lambda share: _log_score(priors + share * (own - priors), outcomes), bounds=(0, 1))
    return _beyond_luck(found.x, _log_score(priors, outcomes) - found.fun)


def _beyond_luck(size: float, gain: float) -> float:
    """An effect, shrunk by the share of its gain that luck could give."""
    return round(float(size * (1 - BY_LUCK / max(gain, BY_LUCK))), 3)


def cross_validated(resolved: ResolvedForecasts, seed: int) -> Floats:
    """Each question meets a pool that was fitted without its group."""
    chances = np.empty(len(resolved.examples))
    for on, rest in folds_of(resolved.groups, FOLDS, seed):
        chances[rest] = resolved.rows(rest).pooled(learn_pool(resolved.rows(on)))
    return chances


def _log_score(odds: Floats | float, outcomes: Floats) -> float:
    return float((np.logaddexp(0, odds) - outcomes * odds).sum())


def _loss(values: Floats, odds: Floats, said: Floats, outcomes: Floats) -> tuple[float, Floats]:
    """The log score with the pulls, and its gradient. `values` are the log weights, the sharpening and an intercept."""
    logs, sharpening, intercept = values[:-2], values[-2], values[-1]
    shares = said * np.exp(logs)
    shares /= shares.sum(axis=1, keepdims=True)
    mean = (shares * odds).sum(axis=1)
    errors = expit(forecasts := intercept + sharpening * mean) - outcomes
    pulls = np.append(np.full(len(logs), WEIGHT_PULL), [SHARPENING_PULL, 0])
    gradient = np.append(sharpening * errors @ (shares * (odds - mean[:, None])), [errors @ mean, errors.sum()])
    return _log_score(forecasts, outcomes) + float(pulls @ values**2), gradient + 2 * pulls * values
