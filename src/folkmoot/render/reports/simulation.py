"""The report of `simulate`, and one rollout's transcript."""

import textwrap
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from folkmoot.answers.chances import percent
from folkmoot.display import plural
from folkmoot.models.chat import usage_text
from folkmoot.render.plots import COLOURS, GREY, Bar, bars, for_any_screen
from folkmoot.render.terminal import WIDTH, inert, one_line
from folkmoot.render.view import Items, Paragraph, Plot, Report, Table
from folkmoot.simulation.environment import entry_text
from folkmoot.simulation.findings import OutcomeEstimate, Simulation, TypicalPath
from folkmoot.simulation.log import state_text, value_text
from folkmoot.simulation.records import Rollout
from folkmoot.stats.intervals import Estimate, format_estimate

MOST_STEPS = 12


def simulation_report(found: Simulation) -> Report:
    return Report(
        title="Folkmoot simulation",
        warnings=found.warnings,
        blocks=[
            Paragraph(f"{found.title}. {found.caveat}"),
            *_plots(found),
            *_tables(found),
            *map(_steps, found.paths),
        ],
        spent=usage_text(found.spent),
    )


def rollout_text(past: Rollout) -> str:
    lines = [past.summary.title]
    for moment in past.moments:
        lines.append(f"\n{moment.label}")
        for entry in moment.entries:
            only = f"(To {', '.join(entry.to)}) " if entry.to and entry.kind == "event" else ""
            lines.append(
                textwrap.fill(inert(only + entry_text(entry)), WIDTH, initial_indent="  ", subsequent_indent=" " * 6)
            )
        if state := state_text(moment.state):
            lines.append(f"  [{one_line(state, 1000)}]")
    lines.append("")
    if ending := past.ending:
        lines += [f"{each.question} {value_text(ending.outcomes[each.name])}" for each in past.spec.scenario.outcomes]
    return "\n".join(lines)


def _tables(found: Simulation) -> Iterator[Table]:
    rows = [
        [f.label, _figure(f.estimate, f.is_share), "" if f.forecast is None else percent(f.forecast)]
        for f in found.outcomes
    ]
    table = [["", "In the rollouts", "Direct forecast"], *rows]
    has_forecasts = any(row[2] for row in rows)
    title = f"Outcomes of {plural(found.rollouts, 'rollout')}, with 95% intervals"
    yield Table(title, table if has_forecasts else [row[:2] for row in table])
    for what_if, contrasts in groupby(found.what_ifs, lambda each: each.what_if):
        rows = [
            [
                c.figure.label,
                _figure(c.figure.estimate, c.figure.is_share),
                _figure(c.difference, c.figure.is_share, "+"),
            ]
            for c in contrasts
        ]
        yield Table(f"What if {what_if}", [["", "In the rollouts", "Change, on the same seeds"], *rows])
    for label, group in groupby(found.associations, lambda each: each.label):
        rows = [
            [a.action, f"{a.rollouts:,}", _plain(a.with_it, a.is_share), _plain(a.without, a.is_share)] for a in group
        ]
        header = ["Most correlated; not causes", "Rollouts", "With it", "Without"]
        yield Table(f"Actions that go with: {label}", [header, *rows])


def _plots(found: Simulation) -> list[Plot]:
    groups = {
        each.label[:90]: [
            _bar("Rollouts", each, COLOURS[0]),
            *(_bar(f"If {c.what_if}", c.figure, COLOURS[1]) for c in found.what_ifs if c.figure.label == each.label),
            *([] if each.forecast is None else [Bar("Direct forecast", 100 * each.forecast, None, GREY)]),
        ]
        for each in found.outcomes
        if each.is_share
    }
    return (
        [Plot("Outcomes, with 95% intervals", for_any_screen(partial(bars, groups, "Percent", up_to=100)))]
        if groups
        else []
    )


def _steps(path: TypicalPath) -> Items:
    more = len(path.steps) - MOST_STEPS
    lines = [*path.steps[:MOST_STEPS], *[f"And {plural(more, 'more step')}."] * (more > 0)]
    title = f"Typical of the {path.rollouts:,} with {path.ending} ({path.run_id})"
    return Items(title, lines or ["Nobody took an action."])


def _bar(label: str, figure: OutcomeEstimate, colour: str) -> Bar:
    estimate = figure.estimate or Estimate(0, None)
    return Bar(
        label,
        100 * estimate.value,
        estimate.interval and (100 * estimate.interval[0], 100 * estimate.interval[1]),
        colour,
    )


def _figure(estimate: Estimate | None, is_share: bool, sign: str = "") -> str:
    return format_estimate(estimate, f"{sign}.0%" if is_share else f"{sign},.2f", -float("inf"))


def _plain(value: float, is_share: bool) -> str:
    return f"{value:.0%}" if is_share else f"{value:,.2f}"
