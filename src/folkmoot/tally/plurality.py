"""One member, one vote: the answer with the most wins."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Ballot:
    """A member's blind answer, and the last one it gave (which may be the same). `None` abstains."""

    blind: str | None
    final: str | None


@dataclass(frozen=True)
class Count:
    scores: tuple[tuple[str, float], ...]  # best first

    @property
    def leaders(self) -> tuple[str, ...]:
        return tuple(answer for answer, score in self.scores if score == self.scores[0][1])

    @property
    def winner(self) -> str | None:
        """The one answer that leads. A tie has no winner."""
        return self.leaders[0] if len(self.leaders) == 1 else None


def by_final_answer(ballots: Iterable[Ballot]) -> Count:
    return _count((ballot.final for ballot in ballots), worth=1)


def by_shared_vote(ballots: Iterable[Ballot]) -> Count:
    """Half of each vote stays with the blind answer, because models defer to peers whether right or not."""
    return _count((answer for ballot in ballots for answer in (ballot.blind, ballot.final)), worth=0.5)


def _count(answers: Iterable[str | None], worth: float) -> Count:
    counts = Counter(answer for answer in answers if answer is not None)
    return Count(tuple((a, counts[a] * worth) for a in sorted(counts, key=lambda a: (-counts[a], a))))
