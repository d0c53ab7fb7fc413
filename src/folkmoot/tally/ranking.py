"""Combining rankings in which each reader sees only some of the candidates."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from folkmoot.tally.plurality import Count


def rank_scores(rankings: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Count:
    """Each candidate's share of the comparisons it was in, from pairs of (shown, ranked best first).

    A share and not a sum: nobody ranks its own answer, so with a sum a member would gain by abstaining.
    Candidates that a reader left out tie for its last place.
    """
    won: defaultdict[str, Fraction] = defaultdict(Fraction)
    played: defaultdict[str, int] = defaultdict(int)
    for shown, ranked in rankings:
        for candidate in shown:
            played[candidate] += len(shown) - 1
            if candidate in ranked:
                won[candidate] += len(shown) - 1 - ranked.index(candidate)
            else:
                won[candidate] += Fraction(len(shown) - len(ranked) - 1, 2)
    shares = {candidate: won[candidate] / games for candidate, games in played.items() if games}
    return Count(tuple((c, float(shares[c])) for c in sorted(shares, key=lambda c: (-shares[c], c))))
