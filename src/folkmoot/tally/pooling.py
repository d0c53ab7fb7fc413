"""Several probabilities as one: the weighted mean of their log-odds."""

import math
from collections.abc import Mapping

# An estimate is held this far from certainty, or one member who says 0 would outweigh all the rest.
NEAREST = 0.01
SUREST = 0.001  # likewise for a forecast, and for a prior


def logit(chance: float, nearest: float = SUREST) -> float:
    held = min(1 - nearest, max(nearest, chance))
    return math.log(held / (1 - held))


def log_odds(estimate: float) -> float:
    return logit(estimate, NEAREST)


def mean_log_odds(estimates: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """By member. One who has no weight counts for 1."""
    total = math.fsum(weights.get(member, 1.0) for member in estimates)
    return math.fsum(weights.get(member, 1.0) * log_odds(chance) for member, chance in estimates.items()) / total


def chance_of(odds: float) -> float:
    """The probability with these log-odds, to three places."""
    return min(1 - SUREST, max(SUREST, round((1 + math.tanh(odds / 2)) / 2, 3)))
