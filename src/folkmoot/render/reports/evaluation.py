"""The reports of `eval` and `fit`."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle

from folkmoot.display import plural
from folkmoot.evaluation.forecast_scores import MARKET, ForecastScores
from folkmoot.evaluation.scores import Evaluation, Score
from folkmoot.fitting.fitter import Fitting
from folkmoot.jobs.estimate import dollars
from folkmoot.models.chat import usage_text
from folkmoot.render.plots import COLOURS, GREY, INK, Axis, Series, for_any_screen, heat_map, plot
from folkmoot.render.reports.pairs import position_tables
from folkmoot.render.view import Plot, Report, Table
from folkmoot.stats.intervals import LEVEL, Estimate, format_estimate

ORDER = ("team", "samples", "rival", "majority", "member")
ROLES = {"member": "best member", "samples": "equal cost"}
COVERAGES = (0.25, 0.5, 0.75, 0.9)
RELIABILITY = "Reliability: on the dashed line, it means what it says"
MOST_MAPPED = 12  # members


def fit_report(fit: Fitting) -> Report:
    tables = [*position_tables(fit.position_bias)]
    return Report(
        title="Folkmoot fit", summary=fit.summary, warnings=fit.warnings, blocks=tables, spent=usage_text(fit.spent)
    )


def evaluation_report(evaluation: Evaluation) -> Report:
    tables = _forecast_tables(evaluation.forecasts) if evaluation.forecasts else _answer_tables(evaluation)
    return Report(
        title=f"Folkmoot evaluation: {evaluation.source}",
        summary=evaluation.advice,
        warnings=evaluation.warnings,
        blocks=[*_plots(evaluation), *tables],
        spent=usage_text(evaluation.spent),
    )


def _forecast_tables(forecasts: ForecastScores) -> Iterator[Table]:
    scores = sorted(
        forecasts.scores,
        key=lambda each: (each.role not in ("team", "from_market"), each.role == "member", each.brier.value),
    )
    rows = [
        [
            s.name,
            f"{s.questions:,}",
            format_estimate(s.brier, ".3f"),
            format_estimate(s.log, ".3f"),
            f"{s.calls:.1f}" if s.calls else "",
        ]
        for s in scores
    ]
    header = ["", "Questions", "Brier score", "Log score", "Calls"]
    yield Table(
        "Lower is better; each is scored on the questions that it answered, with 95% intervals", [header, *rows]
    )
    rows = [
        [
            f"{gap.team} against {gap.rival}",
            f"{gap.questions:,}",
            format_estimate(gap.brier, "+.3f", -1),
            "yes" if gap.sign else "no",
        ]
        for gap in forecasts.gaps
    ]
    header = ["", "Questions", "Brier score", "Measurable"]
    yield Table("Paired differences, not corrected for their number; below zero, the team is better", [header, *rows])


def _answer_tables(evaluation: Evaluation) -> Iterator[Table]:
    scores = sorted(evaluation.scores, key=lambda score: (ORDER.index(score.role), -score.accuracy))
    repeats = f", {evaluation.repeats} times over" if evaluation.repeats > 1 else ""
    header = ["", "Right", "95% interval", "Answered", "Calls", "Tokens", "Cost", "Seconds"]
    table = [header, *map(_figures, scores)]
    known = [column for column in range(len(header)) if any(row[column] for row in table[1:])]
    title = f"{plural(evaluation.questions, 'question')}{repeats}; means for one question"
    yield Table(title, [[row[column] for column in known] for row in table])
    rows = [["", "Points", "95% interval", "p", "Measurable"]]
    for each in evaluation.comparisons:
        interval = " to ".join(f"{100 * end:+.1f}" for end in each.interval)
        p = "<0.001" if each.p < 0.001 else f"{each.p:.3f}"
        pair = f"{each.team} against {each.rival}" + (f" ({ROLES[each.role]})" if each.role in ROLES else "")
        rows.append([pair, f"{100 * each.difference:+.1f}", interval, p, "yes" if each.p < LEVEL else "no"])
    yield Table("Paired differences; p is corrected for their number", rows)
    yield from _detail_tables(scores)
    yield from position_tables(evaluation.position_bias)
    if rows := [_trust(score) for score in scores if score.calibration]:
        yield Table(
            "Trust, and accuracy on the surest share of questions",
            [["", "Brier", "Calibration error", "Surest"], *rows],
        )
    if rows := [[s.name, _percent(s.at_target[0]), _percent(s.at_target[1])] for s in scores if s.at_target]:
        yield Table(
            "With the target accuracy's threshold, which the figures above leave out",
            [["", "Answered", "Right"], *rows],
        )
    if rows := [[s.name, *map(str, vars(s.debates).values())] for s in scores if s.debates]:
        header = ["", "Debated", "Verdicts spoilt", "Verdicts mended", "Votes spoilt", "Votes mended"]
        yield Table("Debate: right turned to wrong (spoilt), and wrong to right (mended)", [header, *rows])
    for name, confusion in ((score.name, score.confusion) for score in scores if score.confusion):
        rows = [[truth, *map(str, given.values())] for truth, given in confusion.items()]
        yield Table(
            f"Labels given by {name}; each row is a right label", [["", *next(iter(confusion.values()))], *rows]
        )


def _detail_tables(scores: Sequence[Score]) -> Iterator[Table]:
    """For ratings, labels and records."""
    if rated := [(score.name, score.ratings) for score in scores if score.ratings]:
        rows = [
            [name, _shown(own.mean_error), _shown(own.offset, "+.2f"), _shown(own.rank_correlation)]
            for name, own in rated
        ]
        header = ["", "Mean error", "Offset", "Rank correlation"]
        yield Table("Ratings, with 95% intervals; an offset above zero is too high", [header, *rows])
    if rows := [[score.name, _shown(score.kappa)] for score in scores if score.kappa]:
        yield Table("Agreement with the right labels beyond chance, with 95% intervals", [["", "Cohen's kappa"], *rows])
    teams = [score for score in scores if score.role == "team"]
    for team in (team for team in teams if team.labels):
        rows = [
            [label, f"{own.questions:,}", _shown(own.precision, ".1%"), _shown(own.recall, ".1%")]
            for label, own in (team.labels or {}).items()
        ]
        header = ["", "Questions", "Precision", "Recall"]
        yield Table(f"Each label, for {team.name}, with 95% intervals", [header, *rows])
    best = [score for score in scores if score.role == "member"][:1]
    if columns := {score.name: score.fields for score in (*teams, *best) if score.fields}:
        rows = [
            [path, f"{first.questions:,}", *(_shown(own[path].accuracy, ".1%") for own in columns.values())]
            for path, first in next(iter(columns.values())).items()
        ]
        yield Table('Right in each field; "Right" above is over all of them', [["", "Questions", *columns], *rows])


def _shown(estimate: Estimate | None, form: str = ".2f") -> str:
    return format_estimate(estimate, form, float("-inf"))


def _figures(score: Score) -> list[str]:
    tokens = None if score.input_tokens is None else score.input_tokens + (score.output_tokens or 0)
    return [
        score.name,
        _percent(score.accuracy),
        " to ".join(f"{100 * end:.1f}" for end in score.interval),
        f"{score.answered:.0%}",
        f"{score.calls:.1f}",
        "" if tokens is None else f"{tokens:,.0f}",
        "" if score.cost is None else dollars(score.cost),
        "" if score.seconds is None else f"{score.seconds:.1f}",
    ]


def _trust(score: Score) -> list[str]:
    assert score.calibration is not None
    found = score.calibration
    nearest = sorted({min(found.coverage, key=lambda point: abs(point[1] - share))[1:] for share in COVERAGES})
    surest = ", ".join(f"{right:.0%} of {share:.0%}" for share, right in nearest)
    return [f"{score.name}'s {found.of}", f"{found.brier:.3f}", f"{found.error:.3f}", surest]


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def _accuracy_against_cost(evaluation: Evaluation) -> str:
    scores = evaluation.scores
    priced = all(score.cost is not None for score in scores) and any(score.cost for score in scores)
    named = {each.rival for each in evaluation.comparisons}
    colours = dict(zip((score.name for score in scores if score.role == "team"), cycle(COLOURS)))
    series = []
    for score in sorted(scores, key=lambda score: (score.name in named or score.name in colours, -score.accuracy)):
        point, shown = (
            [((score.cost or 0) if priced else score.calls, score.accuracy)],
            score.name in named | colours.keys(),
        )
        colour, tip = colours.get(score.name, INK if shown else GREY), f"{score.name}: {score.accuracy:.1%}"
        series.append(Series(point, colour, score.name * shown, tip, interval=score.interval if shown else None))
    across = Axis("Cost of a question", dollars, (0,)) if priced else Axis("Calls for a question", "{:g}".format, (0,))
    return for_any_screen(partial(plot, series, across, Axis("Right")))


def _plots(evaluation: Evaluation) -> Iterator[Plot]:
    if forecasts := evaluation.forecasts:
        shown = zip((each for each in forecasts.scores if each.role == "team" or each.name == MARKET), cycle(COLOURS))
        lines = [Series([bin_[:2] for bin_ in s.reliability], colour, s.name, line=True) for s, colour in shown]
        axes = Axis("Forecast", includes=(0, 1)), Axis("Happened", includes=(0, 1))
        yield Plot(RELIABILITY, for_any_screen(partial(plot, lines, *axes, diagonal=True)))
        return
    yield Plot("Accuracy against cost, with 95% intervals", _accuracy_against_cost(evaluation))
    teams = zip((score for score in evaluation.scores if score.role == "team"), cycle(COLOURS))
    trusted = [(score.name, score.calibration, colour) for score, colour in teams if score.calibration]
    if trusted:
        said = " or ".join(sorted({found.of for _, found, _ in trusted})).capitalize()
        lines = [Series([bin_[:2] for bin_ in f.reliability], colour, name, line=True) for name, f, colour in trusted]
        axes = Axis(said, includes=(0, 1)), Axis("Right", includes=(0, 1))
        yield Plot(RELIABILITY, for_any_screen(partial(plot, lines, *axes, diagonal=True)))
        lines = [Series([point[1:] for point in f.coverage], colour, name, line=True) for name, f, colour in trusted]
        yield Plot(
            "Answering only the surest questions",
            for_any_screen(partial(plot, lines, Axis("Answered", includes=(0, 1)), Axis("Right"))),
        )
    members = sorted((score for score in evaluation.scores if score.role == "member"), key=lambda s: -s.accuracy)
    names = [score.name for score in members[:MOST_MAPPED]]
    if len(names) > 1:
        title = f"How often {'the best ' * (len(members) > len(names))}members give the same answer, in percent"
        yield Plot(
            title,
            for_any_screen(
                partial(heat_map, {a: {b: evaluation.member_agreement[a][b] for b in names} for a in names}, title)
            ),
        )
