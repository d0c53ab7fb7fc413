"""The reports of `behaviours`: the rates that a judge found, and its check against people's labels."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from folkmoot.behaviour.rates import FEWEST_TURNS, BehaviourFinding, BehaviourFindings, validated
from folkmoot.behaviour.validation import Validation
from folkmoot.models.chat import usage_text
from folkmoot.render.plots import COLOURS, Bar, bars, for_any_screen
from folkmoot.render.view import Items, Plot, Report, Table
from folkmoot.stats.intervals import format_estimate

GROUPINGS = {
    "model": "By model",
    "agent": "By agent",
    "company": "Agents' turns, by their company",
    "outcome": "By outcome",
}
MEASURES = {"per_100_turns": "Per 100 turns", "per_1000_words": "Per 1,000 words"}
MOST_GROUPS, MOST_QUOTES = 12, 5
RULE = 'the rule "contains a question mark"'
WEAK = 0.4  # a kappa below which the judge and people mostly differ


def behaviours_report(found: BehaviourFindings) -> Report:
    overall, *tables = _tables(found)
    return Report(
        title="Folkmoot: behaviours",
        warnings=found.warnings,
        caveats=list(_caveats(found)),
        blocks=[overall, *_plots(found), *tables, *(_quotes(each) for each in found.behaviours if each.evidence)],
        spent=usage_text(found.spent),
    )


def validation_report(found: Validation) -> Report:
    rows = [["Behaviour", "Turns", "Labelled so", "Judged so", "False quotes", "Kappa (95% interval)"]]
    caveats = list(found.notes)
    for check in found.checks:
        counts = map(str, (check.turns, check.shown, check.judged_shown, check.dropped))
        rows.append([check.behaviour, *counts, format_estimate(check.kappa, ".2f", -1) or "undefined"])
        if check.model_kappa:
            alone = format_estimate(check.model_kappa, ".2f", -1)
            caveats.append(f"For {check.behaviour}, the model with no examples' vote has a kappa of {alone}.")
        if check.rule_kappa and check.over_rule:
            low, high = check.over_rule.interval or (0, 0)
            outcome = "beats" if low > 0 else "loses to" if high < 0 else "is not measurably different from"
            theirs = format_estimate(check.rule_kappa, ".2f", -1)
            caveats.append(f"For clarification the judge {outcome} {RULE}, whose kappa on these turns is {theirs}.")
    return Report(
        title="Folkmoot: a judge's validation",
        warnings=found.warnings,
        caveats=caveats,
        blocks=[Table(f"{found.judge} against the table's labels", rows)],
        spent=usage_text(found.spent),
    )


def _validity(finding: BehaviourFinding, found: BehaviourFindings) -> str:
    checks = [each for each in validated(found.agreements) if each.behaviour == finding.behaviour]
    kappas = [(each.kappa.value, each.other) for each in checks if each.kappa]
    if not kappas:
        return "not validated"
    worst, other = min(kappas)
    return f"{'poor: ' * (worst < WEAK)}kappa {worst:.2f} with {other}"


def _caveats(found: BehaviourFindings) -> Iterator[str]:
    yield f"These rates are model-labelled, by {found.judge}. Intervals are 95%, and need five transcripts."
    yield from found.notes
    if not all(each.is_validated for each in found.behaviours):
        yield (
            f'"Not validated" means that no person has labelled {FEWEST_TURNS} of the turns that this judge has. '
            "People can do so in the web app, under Game. Until then the judge's quotes are left out, "
            "since they would show those people its labels."
        )


def _tables(found: BehaviourFindings) -> Iterator[Table]:
    head = ["Behaviour", "Per 100 turns", "Per 1,000 words", "Won less lost", "False quotes", "Against people"]
    rows = []
    for each in found.behaviours:
        rate = next((rate for rate in each.rates if rate.by == "all"), None)
        rates = (format_estimate(rate.per_100_turns, ".0f"), format_estimate(rate.per_1000_words)) if rate else ("", "")
        rows.append(
            [
                each.title,
                *rates,
                format_estimate(each.won_less_lost, "+.0f", -100),
                str(each.dropped),
                _validity(each, found),
            ]
        )
    yield Table("Behaviours", [head, *rows])
    for by, title in GROUPINGS.items():
        rates_by = [{rate.group: rate for rate in each.rates if rate.by == by} for each in found.behaviours]
        groups = {group: rate for each in rates_by for group, rate in each.items()}
        if len(groups) > 1:
            largest = sorted(sorted(groups, key=lambda group: -groups[group].turns)[:MOST_GROUPS])
            cells = (
                [
                    group,
                    str(groups[group].turns),
                    *(format_estimate(each[group].per_100_turns, ".0f") if group in each else "" for each in rates_by),
                ]
                for group in largest
            )
            yield Table(
                f"{title}, per 100 turns", [["", "Turns", *(each.behaviour for each in found.behaviours)], *cells]
            )
    if found.agreements:
        agreed = (
            [
                f"{a.other} ({'person' if a.is_person else 'judge'})",
                a.behaviour,
                str(a.turns),
                format_estimate(a.kappa, ".2f", -1) or "undefined",
            ]
            for a in found.agreements
        )
        yield Table("The judge's agreement", [["With", "Behaviour", "Turns", "Kappa"], *agreed])


def _plots(found: BehaviourFindings) -> Iterator[Plot]:
    for by, title in GROUPINGS.items():
        groups = sorted({rate.group for each in found.behaviours for rate in each.rates if rate.by == by})
        colours = dict(zip(groups[:MOST_GROUPS], cycle(COLOURS)))
        for measure, unit in MEASURES.items() if groups else ():
            drawn = {
                each.title + " (not validated)" * (not each.is_validated): [
                    Bar(rate.group, figure.value, figure.interval, colours[rate.group])
                    for rate in each.rates
                    if rate.by == by and rate.group in colours and (figure := getattr(rate, measure))
                ]
                for each in found.behaviours
            }
            yield Plot(title, for_any_screen(partial(bars, drawn, unit)))


def _quotes(finding: BehaviourFinding) -> Items:
    evidence = finding.evidence if finding.is_validated else ()
    sample = evidence[:: max(1, len(evidence) // MOST_QUOTES)][:MOST_QUOTES]
    lines = [f"{each.agent}: “{each.quote}” ({each.transcript})" for each in sample]
    return Items(f"What the judge quoted for {finding.title.lower()}", lines, is_detail=True)
