"""The verdict on a probability, which is pooled and not counted."""

from collections.abc import Mapping
from dataclasses import replace

from folkmoot.answers import read_sections
from folkmoot.answers.chances import chance_text, percent
from folkmoot.answers.text import sentences
from folkmoot.runtime.poll import LONGEST_REASON, Poll
from folkmoot.tally.pooling import chance_of, mean_log_odds
from folkmoot.types.fit import Pool
from folkmoot.types.prompt import shorten
from folkmoot.types.turn import Turn
from folkmoot.types.verdict import Dissent, Spread, Verdict

REASON, CRUX = "Reason", "Crux"
ALIKE, APART = 0.05, 0.2  # differences in probability
LONGEST_CRUX = 300  # characters


def by_pool(verdict: Verdict, poll: Poll, pool: Pool | None, prior: float | None) -> Verdict:
    last = {member: turn for member, turn in poll.standing.items() if turn.answer is not None}
    if not last:
        return verdict
    estimates = {member: float(turn.answer or 0) for member, turn in last.items()}
    chance = (pool or Pool()).chance(estimates, prior)
    middle = chance_of(mean_log_odds(estimates, pool.weights if pool else {}))
    low, high = min(estimates.values()), max(estimates.values())
    crux = _crux(poll, estimates, middle) if round(high - low, 9) > ALIKE else ""
    each = ", ".join(f"{member} {percent(estimate)}" for member, estimate in estimates.items())
    how = f"Pooled by {'a fitted' if pool else 'the'} mean of log-odds, from: {each}.{_start(pool, prior, middle)}"
    nearest = min(estimates, key=lambda member: abs(estimates[member] - middle))
    return replace(
        verdict,
        status="decided",
        stopped_by="agreement" if poll.unanimous else "rounds",
        answer=chance_text(chance),
        agreement=None,
        spread=Spread(low, high, crux),
        explanation=f"{how}\n\n{nearest}: {shorten(_reason(poll, nearest), LONGEST_REASON)}",
        dissent=tuple(
            Dissent(chance_text(estimate), (member,), shorten(last[member].text, LONGEST_REASON))
            for member, estimate in estimates.items()
            if abs(estimate - middle) >= APART
        ),
    )


def _start(pool: Pool | None, prior: float | None, middle: float) -> str:
    """Where the forecast started from, if that is not just the members' estimates."""
    if prior is not None:
        share = (pool or Pool()).over_prior
        return f" It moves {share:.0%} of the way from your prior, {percent(prior)}, to the team's own forecast."
    if not pool or (pool.sharpening and pool.base_rate == pool.neutral == 0.5):
        return ""
    rate = f"the base rate of the resolved questions, {percent(pool.base_rate)}"
    if not pool.sharpening:
        return f" The answer is just {rate}, since on those the members' estimates did not help."
    return f" It starts from {rate}, and moves by how {percent(middle)} differs from {percent(pool.neutral)}."


def _crux(poll: Poll, estimates: Mapping[str, float], chance: float) -> str:
    """As the member furthest from the pool named it. If none did, the reasons at the two ends stand for it."""
    for member in sorted(estimates, key=lambda member: -abs(estimates[member] - chance)):
        if named := _sections(poll.standing[member]).get(CRUX):
            return f"{member}: {_brief(named)}"
    ends = (pick(estimates, key=estimates.__getitem__) for pick in (min, max))
    return " Against that, ".join(
        f"{member} ({percent(estimates[member])}): {_brief(_reason(poll, member))}" for member in ends
    )


def _reason(poll: Poll, member: str) -> str:
    """Its blind one, without the estimate that it has since revised."""
    sections = _sections(next(turn for turn in poll.turns if turn.member == member and turn.answer is not None))
    return sections.get(REASON) or sections.get("") or "(No reason given.)"


def _sections(turn: Turn) -> dict[str, str]:
    return read_sections(turn.text, (REASON, CRUX, "Answer"))


def _brief(text: str) -> str:
    return " ".join(shorten(" ".join(sentences(text[: 10 * LONGEST_CRUX])[:2]), LONGEST_CRUX).split())
