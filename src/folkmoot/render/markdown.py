"""Views as Markdown. Others' words are escaped or fenced, since a viewer would run their HTML and fetch images."""

import re
from collections.abc import Iterable

from folkmoot.display import fenced_code
from folkmoot.render.view import Items, Paragraph, Report, RunView, Table, VerdictView


def run_markdown(run: RunView) -> str:
    blocks = [f"# {_escaped(run.title)}", "## Question", *map(fenced_code, run.asked)]
    if run.verdict:
        blocks += ["## Verdict", verdict_markdown(run.verdict)]
    for heading, turns in run.rounds:
        blocks.append(f"## {_escaped(heading)}")
        for turn in turns:
            text = turn.error or turn.text
            blocks += [f"### {_escaped(turn.title)}", text and fenced_code(text)]
    return _joined(blocks) + "\n"


def verdict_markdown(verdict: VerdictView) -> str:
    blocks = [] if verdict.is_answered else [f"**{verdict.headline}**"]
    for part in verdict.parts:
        cited = dict.fromkeys(f"{each.member}, round {each.round}" for claim in part.claims for each in claim.sources)
        # The answer comes first, and as it was given.
        blocks += [f"### {_escaped(part.heading)}", fenced_code(part.text if blocks else verdict.headline)]
        blocks += [f"From: {_escaped('; '.join(cited))}."] if cited else []
    figures = (f"{figure.label}: {figure.value} ({figure.meaning})" for figure in verdict.all_figures)
    failures = (f"{members} failed: {error}" for members, error in verdict.failures)
    return _joined([*blocks, _bullets([*figures, *failures, *verdict.warnings])])


def report_markdown(report: Report) -> str:
    blocks = [f"# {_escaped(report.title)}", *map(_escaped, [report.summary, *report.caveats])]
    blocks.append(_bullets(f"Warning: {warning}" for warning in report.warnings))
    for block in report.blocks:
        match block:
            case Paragraph(text):
                blocks.append(_escaped(text))
            case Items(title, lines):
                blocks += [f"## {_escaped(title)}", _bullets(lines)]
            case Table(title, rows):
                head, *body = (f"| {' | '.join(map(_escaped, row))} |" for row in rows)
                blocks += [f"## {_escaped(title)}", "\n".join([head, "|---" * len(rows[0]) + "|", *body])]
    return _joined(blocks) + "\n"


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_escaped(line)}" for line in lines)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|#~$]", r"\\\g<0>", " ".join(text.split()))
