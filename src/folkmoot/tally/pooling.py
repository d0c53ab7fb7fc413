"""Several probabilities as one: the weighted mean of their log-odds, sharpened."""

import math
from collections.abc import Mapping

# An estimate is held this far from certainty, or one member who says 0 would outweigh all the rest.
NEAREST = 0.01


def _held(chance: float) -> float:
    return min(1 - NEAREST, max(NEAREST, chance))


def log_odds(chance: float) -> float:
    return math.log(_held(chance) / (1 - _held(chance)))


def pooled(estimates: Mapping[str, float], weights: Mapping[str, float], sharpening: float = 1.0) -> float:
    """By member. One who has no weight counts for 1."""
    if sharpening == 1 and len(same := set(estimates.values())) == 1:
        return _held(same.pop())
    total = math.fsum(weights.get(member, 1.0) for member in estimates)
    mean = math.fsum(weights.get(member, 1.0) * log_odds(chance) for member, chance in estimates.items()) / total
    return min(0.999, max(0.001, round((1 + math.tanh(sharpening * mean / 2)) / 2, 3)))
