"""A fitted tally: votes have weights, members are asked in order, and asking stops once the lead is safe."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from folkmoot.tally.plurality import Count, counted

Votes = Mapping[str, str | None]  # by member; `None` abstains

# Asking also stops when the lead exceeds this share of the weight yet unasked, which is seldom all against it.
UNLIKELY_SHARE = 0.5
# But not before this many have been asked: a winner that is merely fixed is not yet one to trust.
FEWEST_TO_SETTLE = 3


@dataclass(frozen=True, kw_only=True)
class Weighing:
    weights: dict[str, float]  # by member, in the order of asking
    stop_at_lead: float  # infinite to ask everyone
    none_of_these: float
    calibration: tuple[float, float, float, float]  # a constant, then a factor for each part of `evidence`
    answer_above: float | None = None

    def count(self, votes: Votes) -> Count:
        return counted((votes.get(member), weight) for member, weight in self.weights.items())

    def is_confident(self, votes: Votes) -> bool:
        return round(self._lead(votes), 6) >= self.stop_at_lead

    def answers_at(self, confidence: float | None) -> bool:
        return self.answer_above is None or (confidence is not None and confidence > self.answer_above)

    def next_wave(self, votes: Votes) -> list[str]:
        """Whom to ask now: the fewest who would end it by siding with the leader. So no call is wasted."""
        lead = self._lead(votes)
        waiting = [member for member in self.weights if member not in votes]
        gains = list(accumulate((self.weights[member] for member in waiting), initial=0.0))
        for size, gain in enumerate(gains):
            if self._is_safe(lead + gain, len(votes) + size, gains[-1] - gain):
                return waiting[:size]
        return waiting

    def _lead(self, votes: Votes) -> float:
        first, second, *_ = (*(score for _, score in self.count(votes).scores), 0.0, 0.0)
        return first - second

    def _is_safe(self, lead: float, asked: int, unasked: float) -> bool:
        lead, unasked = round(lead, 6), round(unasked, 6)
        settled = asked >= FEWEST_TO_SETTLE and lead > UNLIKELY_SHARE * unasked
        return lead >= self.stop_at_lead or (settled and self.stop_at_lead < math.inf)

    def evidence(self, votes: Votes) -> tuple[float, float, float]:
        """The leader's log-odds against all else, its weight, and the weight that was not asked."""
        first, *rivals = (score for _, score in self.count(votes).scores)
        most = max([*rivals, self.none_of_these])
        against = most + math.log(sum(math.exp(score - most) for score in (*rivals, self.none_of_these)))
        return first - against, first, sum(weight for member, weight in self.weights.items() if member not in votes)

    def confidence(self, votes: Votes) -> float:
        """The chance that the leading answer is right."""
        odds = sum(factor * part for factor, part in zip(self.calibration, (1, *self.evidence(votes)), strict=True))
        return round(min(0.999, max(0.001, (1 + math.tanh(odds / 2)) / 2)), 4)

    def waves(self, replies: Votes) -> Iterator[list[str]]:
        """Those who would be asked, given what each member would say."""
        votes: dict[str, str | None] = {}
        while wave := self.next_wave(votes):
            yield wave
            votes |= {member: replies[member] for member in wave}
