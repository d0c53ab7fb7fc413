"""When to stop sampling one model."""

from collections import Counter
from collections.abc import Sequence

# The lead that ends it, by how many samples have been drawn. It shrinks because a race that stays close is
# between answers that are about as likely to be right, so that settling it gains little.
LEADS = ((30, 1), (20, 2), (12, 3), (0, 4))


def further_samples(answers: Sequence[str | None], most: int) -> int:
    """How many to draw now: the fewest that would end it by agreeing with the leader. `None` abstains."""
    first, second, *_ = (*sorted(Counter(filter(None, answers)).values(), reverse=True), 0, 0)
    for more in range(most - len(answers)):
        drawn, lead = len(answers) + more, first + more - second
        needed = next(needed for start, needed in LEADS if drawn >= start)
        if lead >= needed or lead == drawn >= 2 or lead > most - drawn:
            return more
    return most - len(answers)


def commonest(answers: Sequence[str | None]) -> str | None:
    """The answer given most often; of several, the one given first."""
    counts = Counter(filter(None, answers))
    return max(counts, key=counts.__getitem__, default=None)


def drawn_from(samples: Sequence[str | None]) -> Sequence[str | None]:
    """Those that would have been drawn before stopping."""
    drawn = 0
    while more := further_samples(samples[:drawn], len(samples)):
        drawn += more
    return samples[:drawn]
