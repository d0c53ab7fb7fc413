"""Turning votes into a winner. Pure: no I/O."""

from folkmoot.tally.plurality import Ballot, Count, by_final_answer, by_shared_vote
from folkmoot.tally.ranking import rank_scores

__all__ = ["Ballot", "Count", "by_final_answer", "by_shared_vote", "rank_scores"]
