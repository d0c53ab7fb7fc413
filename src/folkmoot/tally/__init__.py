"""Turning votes into a winner. Pure: no I/O."""

from folkmoot.tally.fields import Candidate, by_field, differences, least_support
from folkmoot.tally.plurality import Ballot, Count, by_final_answer, by_shared_vote
from folkmoot.tally.ranking import rank_scores
from folkmoot.tally.sampling import commonest, drawn_from, further_samples
from folkmoot.tally.weighted import Weighing

__all__ = [
    "Ballot",
    "Candidate",
    "Count",
    "Weighing",
    "by_field",
    "by_final_answer",
    "by_shared_vote",
    "commonest",
    "differences",
    "drawn_from",
    "further_samples",
    "least_support",
    "rank_scores",
]
