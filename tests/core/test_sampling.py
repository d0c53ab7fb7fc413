import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkmoot import Limits, Member, Team, batch
from folkmoot.tally import commonest, drawn_from, further_samples

SUM = "What is 2 + 2?"


def test_a_member_stops_when_its_samples_agree(server, folkmoot):
    verdict = Team([server.member("a", samples=40)]).ask(SUM)
    assert (verdict.answer, verdict.usage.calls, len(verdict.votes)) == ("4", 2, 1)
    assert "a 2 of 2" in verdict.explanation
    assert "Sample 2: Answer: 4" in folkmoot("show", verdict.run_id).out


def test_many_samples_are_one_vote_and_a_debate_draws_one(server):
    server.plays(a=["Answer: 5", "Answer: 4.0", "Answer: 4"], b="Answer: 7", c="Answer: 7")
    verdict = Team([server.member("a", samples=9), server.member("b"), server.member("c")], protocol="debate").ask(SUM)
    assert (verdict.answer, [vote.answer for vote in verdict.votes if vote.member == "a"]) == ("7", ["4", "4"])
    assert sum(len(seen.roles) > 2 for seen in server.asked("a")) == 1


@pytest.mark.parametrize("first_limit", [1, 3, 4])
def test_sampling_that_a_limit_stopped_goes_on(server, first_limit):
    counter = itertools.count()
    server.script = lambda _: f"Answer: {next(counter)}"
    members = [server.member("a", samples=7)]
    assert Team(members, limits=Limits(max_calls=first_limit)).ask(SUM, run_id="r").stopped_by == "limit"
    assert Team(members).ask(SUM, run_id="r").usage.calls == len(server.seen) == 7


def test_recorded_samples_are_played_in_order():
    samples = ["1", "2", None, *["2"] * 20]
    [row] = batch([{"question": SUM, "replies": {"m": samples}}], Team([Member("m", "recorded:m", samples=40)])).rows
    assert (row["folkmoot_answer"], row["folkmoot_calls"]) == ("2", len(drawn_from(samples)))
    assert row["folkmoot_calls"] < 12


@given(st.lists(st.sampled_from(["a", "a", "b", "c", None]), min_size=1, max_size=45))
def test_waves_draw_exactly_what_one_at_a_time_would(samples):
    one_by_one = next(n for n in range(len(samples) + 1) if not further_samples(samples[:n], len(samples)))
    assert len(drawn_from(samples)) == one_by_one >= 1


def test_a_tie_goes_to_the_answer_given_first():
    assert commonest([None, None, None, "b", "a", "a", "b"]) == "b"
