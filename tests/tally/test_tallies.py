from hypothesis import given
from hypothesis import strategies as st

from folkmoot.tally import Ballot, by_final_answer, by_shared_vote, rank_scores

answers = st.sampled_from(["a", "b", "c", None])
ballots = st.lists(st.builds(Ballot, answers, answers), max_size=9)


@given(ballots, st.randoms())
def test_the_order_of_votes_never_changes_a_tally(cast, random):
    for tally in (by_final_answer, by_shared_vote):
        assert tally(cast) == tally(random.sample(cast, len(cast)))


@given(ballots)
def test_a_member_has_one_vote_in_all(cast):
    whole = [ballot for ballot in cast if None not in (ballot.blind, ballot.final)]
    assert sum(score for _, score in by_shared_vote(whole).scores) == len(whole)


@given(ballots)
def test_one_more_vote_for_a_leader_makes_it_the_winner(cast):
    for leader in by_shared_vote(cast).leaders:
        assert by_shared_vote([*cast, Ballot(leader, leader)]).winner == leader


def test_a_tie_has_no_winner():
    count = by_final_answer([Ballot("a", "a"), Ballot("a", "b"), Ballot(None, None)])
    assert (count.winner, count.leaders) == (None, ("a", "b"))


def test_not_ranking_gains_a_member_nothing():
    scores = dict(rank_scores([("ac", "ca"), ("ab", "ab")]).scores)
    assert scores == {"c": 1, "a": 0.5, "b": 0}


def test_those_left_out_of_a_ranking_share_last_place():
    assert dict(rank_scores([("abc", "b")]).scores) == {"b": 1, "a": 0.25, "c": 0.25}
