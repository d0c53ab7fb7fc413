"""The figures of an evaluation of forecasts."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median
from typing import Literal

import numpy as np

from folkmoot.fitting.pool_learning import ResolvedForecasts
from folkmoot.stats.arrays import Floats, Ints
from folkmoot.stats.calibration import reliability
from folkmoot.stats.intervals import Estimate, grouped_mean

ForecasterRole = Literal["team", "from_market", "baseline", "rival", "member"]
BASE_RATE, MARKET, AVERAGE = "the base rate", "the market", "the average member"
BLIND_POOL, MEDIAN = "pool of blind estimates", "median of blind estimates"
NEAREST = 0.001  # to certainty, in a log score, which is otherwise infinite
REGULAR = 0.5  # the share of questions that a member must have answered to count as the best


@dataclass(frozen=True, kw_only=True)
class ForecastScore:
    """Lower is better in both."""

    name: str
    role: ForecasterRole
    questions: int
    brier: Estimate
    log: Estimate
    reliability: list[tuple[float, float, int]]
    calls: float | None = None


@dataclass(frozen=True, kw_only=True)
class BrierDifference:
    team: str
    rival: str
    questions: int
    brier: Estimate  # the team's less the rival's

    @property
    def sign(self) -> int:
        """-1 if the team is measurably better, and 1 if worse."""
        low, high = self.brier.interval or (-1, 1)
        return (low > 0) - (high < 0)


@dataclass(frozen=True)
class ForecastScores:
    scores: list[ForecastScore]
    gaps: list[BrierDifference]

    @property
    def advice(self) -> str:
        team = min((score for score in self.scores if score.role == "team"), key=lambda score: score.brier.value)
        gaps = [gap for gap in self.gaps if gap.team == team.name and gap.rival not in (BLIND_POOL, MEDIAN)]
        claims = {-1: "beats", 0: "does not measurably differ from", 1: "loses to"}
        named = {sign: " and ".join(gap.rival for gap in gaps if gap.sign == sign) for sign in claims}
        found = "; ".join(f"it {claims[sign]} {rivals}" for sign, rivals in named.items() if rivals)
        is_useless = any(gap.rival == BASE_RATE and gap.sign >= 0 for gap in gaps)
        caution = "Do not rely on these forecasts. " * is_useless
        return f"{caution}The Brier score of {team.name} is {team.brier.value:.3f}: {found}."


@dataclass(frozen=True)
class Forecaster:
    role: ForecasterRole
    chances: Floats  # not a number where it gave none
    calls: float | None = None


def baselines(blind: ResolvedForecasts) -> dict[str, Forecaster]:
    """The base rate is that of these very outcomes, so no forecast that ignores the question can beat it."""
    members = dict.fromkeys(member for each in blind.estimates for member in each)
    found = {
        BASE_RATE: np.full(len(blind.outcomes), blind.outcomes.mean()),
        MARKET: np.array([example.market for example in blind.examples], float),
        **({BLIND_POOL: blind.pooled()} if len(members) > 1 else {}),
        **(
            {MEDIAN: np.array([median(each.values() or [0.5]) for each in blind.estimates])} if len(members) > 2 else {}
        ),
    }
    alone = {member: np.array([each.get(member) for each in blind.estimates], float) for member in members}
    return {
        **{f"member {name}": Forecaster("member", chances) for name, chances in alone.items()},
        **{name: Forecaster("baseline", chances) for name, chances in found.items() if not np.isnan(chances).all()},
    }


def score_forecasters(forecasters: Mapping[str, Forecaster], outcomes: Floats, groups: Ints) -> ForecastScores:
    briers = {name: (each.chances - outcomes) ** 2 for name, each in forecasters.items()}
    scores = [
        _score(name, each, outcomes, groups) for name, each in forecasters.items() if not np.isnan(each.chances).all()
    ]
    members = [score for score in scores if score.role == "member"]
    rivals = {score.name: briers[score.name] for score in scores if score.role in ("baseline", "rival")}
    if len(members) > 1:
        rivals[AVERAGE] = np.ma.masked_invalid([briers[each.name] for each in members]).mean(axis=0).filled(np.nan)
        if regulars := [score for score in members if score.questions >= REGULAR * len(outcomes)]:
            best = min(regulars, key=lambda score: score.brier.value).name
            rivals[f"{best} (the best)"] = briers[best]
    gaps = [
        BrierDifference(
            team=team.name, rival=name, questions=int(both.sum()), brier=grouped_mean(gap[both], groups[both])
        )
        for team in scores
        if team.role in ("team", "from_market")
        for name, rival in rivals.items()
        if (both := ~np.isnan(gap := briers[team.name] - rival)).any()
    ]
    return ForecastScores(scores, gaps)


def _score(name: str, forecaster: Forecaster, outcomes: Floats, groups: Ints) -> ForecastScore:
    given = ~np.isnan(forecaster.chances)
    chances, outcomes, groups = forecaster.chances[given], outcomes[given], groups[given]
    return ForecastScore(
        name=name,
        role=forecaster.role,
        questions=len(chances),
        brier=grouped_mean((chances - outcomes) ** 2, groups),
        log=grouped_mean(-np.log(np.clip(1 - abs(chances - outcomes), NEAREST, 1)), groups),
        reliability=reliability(chances, outcomes),
        calls=forecaster.calls,
    )
