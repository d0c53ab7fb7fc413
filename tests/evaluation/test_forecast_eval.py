import json
import math
import random
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import check_grad

from folkmoot import InputError, Team, evaluate, feedback, fit
from folkmoot.fitting.pool_learning import _loss
from folkmoot.stats.intervals import grouped_mean


def resolved(count):
    """ "shy" knows the odds and says half of them, and "wild" says anything."""
    draw = random.Random(0)
    for number in range(count):
        odds = draw.gauss(0, 2.5)
        chance, shy = 1 / (1 + math.exp(-odds)), 1 / (1 + math.exp(-odds / 2))
        said = [["shy", round(shy, 3)], ["wild", round(draw.uniform(0.1, 0.9), 3)]]
        yield {
            "question": f"Will {number}?",
            "outcome": int(draw.random() < chance),
            "market_p": chance,
            "forecasts": said,
        }


def briers(evaluation):
    return {score.name: score.brier.value for score in evaluation.forecasts.scores}


def test_scores_are_briers_and_logs_beside_the_base_rate_the_members_and_the_market():
    rows = [
        {"question": "A?", "outcome": "yes", "market": "90%", "forecasts": {"x": 0.8}},
        {"question": "B?", "outcome": "no", "market": "", "forecasts": {"x": 0.4}},
    ]
    found = evaluate(rows, report="report.html", out="rows.csv")
    assert briers(found) == pytest.approx({"the team": 0.1, "member x": 0.1, "the market": 0.01, "the base rate": 0.25})
    assert found.forecasts.scores[0].log.value == pytest.approx(-math.log(0.8 * 0.6) / 2)
    assert found.advice.startswith("Do not rely on these forecasts.")
    assert "may already know" in found.warnings[0]
    assert "Reliability" in Path("report.html").read_text()
    assert Path("rows.csv").read_text().splitlines()[1].startswith("row 1,A?,1,0.8,")


def test_a_fit_learns_whom_to_trust_and_how_much_to_sharpen():
    rows = list(resolved(500))
    pool = fit(rows, out="team.toml").team.pool
    assert pool.weights["shy"] > 3 * pool.weights["wild"]
    assert pool.sharpening > 1.5
    assert Team.load("team.toml").pool == pool
    fitted, seen = evaluate(rows, fit=True), evaluate(rows, "team.toml")
    assert briers(fitted)["the fitted team"] < briers(fitted)["member shy"] < briers(fitted)["pool of blind estimates"]
    assert briers(seen)["the team"] == briers(fitted)["the fitted team"]
    assert "cross-validated" in seen.warnings[-1]


def test_a_group_is_never_split_between_fitting_and_scoring():
    # Each member is right in its own group, and beside a member who is wrong. Only a leak could tell which is which.
    rows = [
        {
            "question": f"{g} {n}?",
            "group": g,
            "outcome": n % 2,
            "forecasts": {f"r{g}": 0.1 + 0.8 * (n % 2), f"w{g}": 0.9 - 0.8 * (n % 2)},
        }
        for g in range(10)
        for n in range(20)
    ]
    assert briers(evaluate(rows, fit=True))["the fitted team"] == 0.25
    assert briers(evaluate([{**row, "group": ""} for row in rows], fit=True))["the fitted team"] < 0.1


def test_copies_within_a_group_do_not_narrow_an_interval():
    values, groups = np.array([0.1, 0.5, 0.2, 0.9]), np.arange(4)
    assert grouped_mean(values.repeat(9), groups.repeat(9)).interval == pytest.approx(
        grouped_mean(values, groups).interval
    )


def test_the_gradient_is_that_of_the_loss():
    draw = np.random.default_rng(0)
    data = draw.normal(size=(30, 4)), (draw.random((30, 4)) < [1, 0.7, 0.7, 0.7]) * 1.0, draw.integers(2, size=30) * 1.0
    assert check_grad(lambda x: _loss(x, *data)[0], lambda x: _loss(x, *data)[1], draw.normal(size=6)) < 1e-5


def markets(count, knows):
    """Their prices are right. The member says yes too often, and `knows` the outcome or nothing."""
    draw = random.Random(1)
    for number in range(count):
        outcome = draw.random() < (price := draw.choice([0.05, 0.1, 0.6]))
        said = 0.9 if knows and outcome else 0.6 if knows else draw.uniform(0.5, 0.95)
        yield {
            "question": f"Will {number}?",
            "outcome": int(outcome),
            "market_p": price,
            "forecasts": {"m": round(said, 2)},
        }


def test_useless_members_leave_a_fitted_forecast_at_the_base_rate_or_the_price():
    rows = list(markets(200, knows=False))
    pool = fit(rows).team.pool
    rate = sum(row["outcome"] for row in rows) / 200
    assert (pool.chance({"m": 0.95}), pool.chance({"m": 0.95}, 0.07)) == (
        pytest.approx(rate, abs=0.005),
        pytest.approx(0.07, abs=0.005),
    )
    gaps = {(gap.team.endswith("price"), gap.rival): gap.brier.value for gap in evaluate(rows, fit=True).forecasts.gaps}
    assert (gaps[False, "the base rate"] < 0.005, gaps[True, "the market"] < 0.002) == (True, True)


def test_a_biased_member_that_knows_moves_the_forecast_far_from_either():
    pool = fit(list(markets(200, knows=True))).team.pool
    assert pool.chance({"m": 0.6}) < 0.05 < 0.85 < pool.chance({"m": 0.9}, 0.1)


def test_a_live_team_is_scored_after_its_exchange_and_its_members_before(server, folkmoot):
    server.script = lambda seen: f"Answer: {90 if 'Others answered' in seen.prompt else 60 + 10 * (seen.model == 'b')}%"
    Path("past.csv").write_text("question,answer\nA?,1\nB?,1\n")
    outcome = folkmoot("eval", "past.csv", "--protocol", "forecast", "--json", *server.flags("a", "b"))
    scores = {each["name"]: round(each["brier"]["value"], 3) for each in json.loads(outcome.out)["forecasts"]["scores"]}
    assert (scores["forecast"], scores["member a"], scores["member b"]) == (0.01, 0.16, 0.09)
    assert "Brier score" in folkmoot("eval", "past.csv", "--protocol", "forecast", *server.flags("a", "b")).out


def test_forecasts_that_feedback_resolved_are_fitted_without_asking_again(server):
    team = server.team({"protocol": "forecast"}, a="")
    for number in range(24):
        server.plays(a="Answer: 70%" if number < 12 else "Answer: 30%")
        feedback(team.ask(f"Will {number}?").run_id, "yes" if number < 12 else "no")
        if number == 11:
            assert "left unfitted" in fit(feedback=True).summary
    assert fit(feedback=True).team.pool.sharpening > 1
    assert len(server.seen) == 24


@pytest.mark.parametrize(
    ("cells", "message"),
    [({"outcome": 0.5}, "row 1: the outcome of a forecast"), ({"market_p": "high"}, "no probability")],
)
def test_a_bad_row_is_named(cells, message):
    with pytest.raises(InputError, match=message):
        evaluate([{**next(resolved(1)), **cells}])


def test_saying_fifty_percent_to_everything_never_beats_the_base_rate():
    rows = [{"question": f"Q{n}?", "outcome": n % 2, "group": n % 2, "forecasts": {"x": 0.5}} for n in range(40)]
    assert evaluate(rows).advice.startswith("Do not rely on these forecasts.")


def test_dates_are_ordered_as_dates_and_cents_are_not_taken_for_a_price():
    rows = [
        {"question": "A?", "outcome": 1, "resolved": "12/30/2030", "forecasts": {"x": 0.5}},
        {"question": "B?", "outcome": 0, "resolved": "1/2/2031", "forecasts": {"x": 0.5}},
    ]
    assert "from 2030-12-30 to 2031-01-02" in evaluate(rows).warnings[0]
    with pytest.raises(InputError, match="write it like"):
        evaluate([rows[0] | {"market": 1}, rows[1] | {"market": 62}])
