"""What an evaluation comes to, in one sentence."""

from collections.abc import Sequence

from folkmoot.evaluation.scores import Comparison, Score
from folkmoot.evaluation.statistics import LEVEL, questions_to_tell

# A gain that is surely smaller than this is not worth a team, and none smaller is worth labelling for.
SLIGHT = 0.01


def advise(scores: Sequence[Score], comparisons: Sequence[Comparison], questions: int) -> str:
    team = max((score for score in scores if score.role == "team"), key=lambda score: (score.accuracy, -score.calls))
    against = [each for each in comparisons if each.team == team.name]
    best = next(each for each in against if each.role == "member")
    sampled = next((each for each in against if each.role == "samples"), None)
    rivals = [each for each in against if each.role == "rival"]
    for each in sorted(filter(None, [best, sampled, *rivals]), key=lambda each: each.difference):
        if each.p < LEVEL and each.difference < 0:
            return f"Use one model: {each.rival} beats {team.name} by {_points(-each.difference)}."
    if best.p < LEVEL:
        gain = f"it beats its best member, {best.rival}, by {_points(best.difference)} at {team.calls:.1f} calls"
        unbeaten = [each.rival for each in filter(None, [sampled, *rivals]) if each.p >= LEVEL]
        if unbeaten:
            return f"Use {team.name} or {' or '.join(unbeaten)}, which it does not measurably beat: {gain}."
        return f"Use {team.name}: {gain}{', and at equal cost too' if sampled else ''}."
    if best.interval[1] < SLIGHT:
        return f"Use one model: {team.name} gains less than a point, if anything, over {best.rival} alone."
    gap = max(abs(best.difference), SLIGHT)
    more = max(10, questions_to_tell(gap, best.spread, len(comparisons)) - questions)
    rounded = round(more, 2 - len(str(more)))
    return (
        f"No measurable difference between {team.name} and {best.rival} alone: "
        f"about {rounded:,} more questions would tell a gap of {_points(gap)}."
    )


def _points(share: float) -> str:
    return f"{100 * share:.1f} points"
