import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkmoot import InputError, Member, Team, batch
from folkmoot.types.fit import Pool

QUESTION = "Will the bridge open by June?"
ROUNDS = {
    "a": ["Such works run late.\nAnswer: 10%", "Crux: Whether the steel has come.\nAnswer: 20%"],
    "b": ["The mayor is keen.\nAnswer: 0.9", "Crux: The weather.\nAnswer: 50"],
    "c": ["Who knows.\nAnswer: 50%", "Answer: 50%"],
}


def test_blind_estimates_are_revised_and_then_pooled_by_their_log_odds(server):
    verdict = server.team({"protocol": "forecast"}, **ROUNDS).ask(QUESTION)
    assert (verdict.status, verdict.kind, verdict.agreement, verdict.confidence) == (
        "decided",
        "probability",
        None,
        None,
    )
    assert verdict.answer == "0.386"  # the odds are the cube root of a quarter
    assert "Answer" not in verdict.explanation
    assert (verdict.spread.low, verdict.spread.high, verdict.spread.crux) == (
        0.2,
        0.5,
        "a: Whether the steel has come.",
    )
    blind, second = server.asked("c")
    assert "mayor" not in blind.prompt
    assert "mayor" in second.prompt


def test_the_kind_is_enough_and_with_one_round_the_ends_stand_for_the_crux(server, folkmoot):
    server.plays(**ROUNDS)
    out = folkmoot("ask", QUESTION, "--kind", "probability", "--rounds", 1, "--run-id", "f", *server.flags(*"abc")).out
    assert "Spread:     10% to 90%" in out
    assert "a (10%): Such works run late. Against that, b (90%): The mayor is keen." in out
    assert "Brier score of 0.250" in folkmoot("feedback", "f", "No").out
    assert "yes or no" in folkmoot("feedback", "f", "0.4").err
    assert json.loads(folkmoot("show", "f", "--json").out)["spread"]["high"] == 0.9


def test_a_saved_pool_weighs_and_sharpens_and_tells_when_it_is_stale(server):
    pool = Pool(weights={"a": 3, "b": 1}, sharpening=2, holds_for="others")
    server.team({"protocol": "vote", "pool": pool}, a="Answer: 80%", b="Answer: 20%").save("team.toml")
    verdict = Team.load("team.toml").ask(QUESTION, kind="probability")
    assert verdict.answer == "0.8"
    assert "fit the team again" in verdict.warnings[0]


def test_a_prior_is_moved_a_part_of_the_way_and_is_never_shown(server, folkmoot):
    team = server.team({"protocol": "vote"}, a="Answer: 50%")
    assert team.ask(QUESTION, prior=1 / 33).answer == "0.059"  # odds of 1 to 32 become 1 to 16
    assert "from your prior, 62%" in folkmoot("ask", QUESTION, "--prior", "62%", *server.flags("a")).out
    rows = [{"question": QUESTION, "prior": prior} for prior in ("0.5", "", "90%", "62")]
    answered = batch(rows, team, kind="probability").rows
    assert [row["folkmoot_answer"] for row in answered] == ["0.5", "0.5", "0.853", None]
    assert "is no probability" in answered[3]["folkmoot_note"]
    assert not any("62" in seen.prompt or "90" in seen.prompt for seen in server.seen)


@pytest.mark.parametrize(
    ("protocol", "asked", "message"),
    [
        ("moot", {"prior": 62}, "from 0 to 1"),
        ("moot", {"prior": 0.6, "kind": "number"}, "goes with"),
        ("duel", {"prior": 0.6}, "pool"),
    ],
)
def test_a_prior_that_could_have_no_part_is_refused(server, protocol, asked, message):
    with pytest.raises(InputError, match=message):
        server.team({"protocol": protocol}, a="", b="").ask(QUESTION, **asked)


def test_a_team_in_a_seat_gives_its_pool(server):
    inner = server.team({"protocol": "vote"}, a="Answer: 80%", b="Answer: 20%")
    assert Team([Member("inner", team=inner)], protocol="forecast").ask(QUESTION).answer == "0.5"


def test_a_forecast_takes_no_choices(server):
    with pytest.raises(InputError, match="one probability"):
        server.team({"protocol": "forecast"}, a="").ask(QUESTION, choices=["yes", "no"])


@given(st.lists(st.floats(0, 1), min_size=1, max_size=9))
def test_a_pool_lies_among_its_estimates_whatever_their_order_or_side(chances):
    pool = Pool().chance(dict(enumerate(chances)))
    assert min(*chances, 0.99) - 0.001 <= pool <= max(*chances, 0.01) + 0.001
    assert pool == Pool().chance(dict(enumerate(reversed(chances))))
    assert Pool().chance({at: 1 - chance for at, chance in enumerate(chances)}) == pytest.approx(1 - pool, abs=0.011)
