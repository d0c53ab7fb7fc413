"""The views of a run and of its verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from folkmoot.answers.chances import percent
from folkmoot.display import fenced_code
from folkmoot.models.chat import usage_text, usage_words
from folkmoot.render.terminal import command, one_line
from folkmoot.render.tracing import Tracer
from folkmoot.render.view import Field, Figure, Part, RunView, TurnView, VerdictView
from folkmoot.render.votes import votes_picture
from folkmoot.runtime.references import described
from folkmoot.team.records import Record
from folkmoot.types.events import Aside, Event, Replied, RoundStarted, turns_in
from folkmoot.types.prompt import stated
from folkmoot.types.turn import Turn
from folkmoot.types.verdict import Reference, Verdict, is_unfinished

SHORT_ANSWER = 80  # characters
HEADLINES = {"split": "No answer leads", "abstained": "No answer", "failed": "The run failed", "waiting": "Waiting"}


def run_view(record: Record, events: Sequence[Event]) -> RunView:
    question, verdict = record.question, record.listing.verdict
    attached = [f"Attached: {each.name}" for each in question.documents if each.is_file]
    remarks = [f"Remark{f' to {each.to}' if each.to else ''}: {each.text}" for each in record.remarks]
    rounds: list[tuple[str, list[TurnView]]] = [("Before the first round", [])]
    for event in events:
        match event:
            case RoundStarted(number, title) if (heading := f"Round {number}: {title}") != rounds[-1][0]:
                rounds.append((heading, []))
            case Replied(turn):
                rounds[-1][1].append(TurnView(turn.member, turn.text, turn.round, turn.answer, turn.error))
            case Aside(title=title, text=text):
                rounds[-1][1].append(TurnView(title, text))
    return RunView(
        title=f"Folkmoot run {record.listing.run_id}",
        question=record.listing.question,
        asked=["\n\n".join([*stated(question)[len(question.documents) :], *attached]), *remarks],
        verdict=verdict_view(verdict, turns_in(events), record.seats) if verdict else None,
        rounds=[(heading, turns) for heading, turns in rounds if turns],
        seats=record.seats,
    )


def verdict_view(verdict: Verdict, turns: Sequence[Turn] | None = None, seats: Sequence[str] = ()) -> VerdictView:
    """With `turns`, each claim is traced to those behind it. With `seats`, the votes are drawn."""
    fields, is_stopped = _Fields(verdict, turns), "stopped" in verdict.warning_codes
    headline = verdict.answer
    if headline is None:
        headline = "Stopped" if is_stopped else HEADLINES.get(verdict.status, verdict.status)
    failures: dict[str, list[str]] = {}
    for failure in () if is_stopped else verdict.failures:
        failures.setdefault(failure.error, []).append(failure.member)
    calls, tokens, cost = usage_words(verdict.usage)
    return VerdictView(
        run_id=verdict.run_id,
        headline=headline,
        is_answered=verdict.answer is not None,
        is_waiting=verdict.waiting_for is not None,
        is_prose=verdict.kind == "open",
        is_short=len(headline) <= SHORT_ANSWER and verdict.kind not in ("code", "json"),
        lead=fields.lead(),
        figures=list(_figures(verdict)),
        usage=Figure("Used", f"{calls}, {cost}" if verdict.usage.calls else "", tokens, usage_text(verdict.usage)),
        crux=fields.crux(),
        dissent=list(fields.dissent()),
        findings=list(fields.findings()),
        explanation=fields.explanation(),
        changes=[] if verdict.kind in ("open", "code") else list(_changes(verdict)),
        votes_svg=votes_picture(verdict, seats) if seats else "",
        failures=[(", ".join(members), error) for error, members in failures.items()],
        warnings=verdict.warnings,
        next_step=_next_step(verdict),
        seats=seats,
    )


class _Fields:
    def __init__(self, verdict: Verdict, turns: Sequence[Turn] | None) -> None:
        self._verdict, self._tracer = verdict, None if turns is None else Tracer(turns, verdict)

    def _part(self, heading: str, text: str, by: Sequence[str] = ()) -> Part | None:
        """`by` is whose words they are, if that is known."""
        return Part(heading, text, self._tracer.claims(text, by) if self._tracer else ()) if text.strip() else None

    def lead(self) -> list[Field]:
        verdict, part = self._verdict, self._answer()
        if awaited := verdict.waiting_for:
            return [Field("Waiting", f"for {awaited.member}", part), Field("Asked", awaited.prompt)]
        if verdict.answer is not None:
            return [Field("Answer", verdict.answer, part)]
        return [Field("Verdict", "split: no answer leads" if verdict.status == "split" else verdict.status)]

    def _answer(self) -> Part | None:
        verdict, tracer = self._verdict, self._tracer
        if (text := verdict.answer) is None:
            return None
        if language := {"code": "python", "json": "json"}.get(verdict.kind):
            text = fenced_code(text, language)
        elif verdict.kind == "math" and "$" not in text:
            text = f"\\({text}\\)"
        elif verdict.kind == "probability":
            text = percent(float(text))
        part = Part("Answer", text)
        if tracer is None or verdict.spread:
            return part
        return replace(part, claims=tracer.claims(text) if verdict.kind == "open" else [tracer.vote(text)])

    def crux(self) -> list[Field]:
        crux = self._verdict.spread and self._verdict.spread.crux
        return [Field("Crux", crux, self._part("Where they differ most", crux))] if crux else []

    def dissent(self) -> Iterator[Field]:
        kind = self._verdict.kind
        for each in self._verdict.dissent:
            members = ", ".join(each.members)
            if not members:
                yield Field("Minority", each.answer, self._part("Minority view", each.answer))
            elif kind == "code":
                part = self._part(f"Dissent: {members}", fenced_code(each.answer, "python"), each.members)
                yield Field("Dissent", f"the code of {members} differs", part)
            else:
                position = "" if kind == "open" else f", for {each.answer[:200]}"
                line = f"{members} for {one_line(each.answer, 200)}: {one_line(each.reason, 240)}"
                yield Field("Dissent", line, self._part(f"Dissent: {members}{position}", each.reason))

    def findings(self) -> Iterator[Field]:
        if brief := self._verdict.brief:
            if brief.recommendation != self._verdict.answer:
                yield Field("Panel", brief.recommendation, self._part("The panel", brief.recommendation))
            yield Field("Agreed", brief.agreements, self._part("Agreed", brief.agreements))
            yield Field("Open", brief.disagreements, self._part("Still open", brief.disagreements))
            for at, stance in enumerate(brief.stances):
                line = f"{stance.member}: {stance.position}\n  Would change: {stance.would_change_if}"
                part = self._part(stance.member, f"{stance.position}\n{stance.would_change_if}", [stance.member])
                yield Field("" if at else "Members", line, part)
        if sources := self._verdict.sources:
            lines = "\n".join(f"- {_provenance(source)}" for source in sources)
            yield Field("Sources", lines, Part("Where each source came from", lines))
        if ideas := {f"{at}. {idea.text}": idea.members for at, idea in enumerate(self._verdict.ideas, 1)}:
            listed = (f"{text} ({', '.join(members)})" for text, members in ideas.items())
            yield Field("Ideas", "\n".join(listed), self._part("Ideas", "\n".join(ideas)))

    def explanation(self) -> Field:
        return Field("Why", self._verdict.explanation, self._part("Why", self._verdict.explanation))


def _provenance(source: Reference) -> str:
    label = f"[{source.label}]" if source.label else ""
    named = label if label and source.url else f"{label} {described(source)},".strip()
    where = f"in {source.step}" if source.step else "who did not look it up"
    return f"{named} from {', '.join(source.members)}, {where}"


def _figures(verdict: Verdict) -> Iterator[Figure]:
    if verdict.confidence is not None:
        value, meaning = f"{min(verdict.confidence, 0.99):.0%}", "calibrated on the questions it was fitted to"
        yield Figure("Confidence", value, meaning, f"{value} ({meaning})")
    if verdict.agreement is not None:
        value = f"{verdict.agreement:.0%}"
        meaning, caveat = "of those asked gave it blind", "not a chance of being right"
        yield Figure("Agreement", value, f"{meaning}; {caveat}", f"{value} {meaning} ({caveat})")
    if spread := verdict.spread:
        value = f"{percent(spread.low)} to {percent(spread.high)}"
        yield Figure("Spread", value, "of the members' last estimates", f"{value}, among the members")


def _changes(verdict: Verdict) -> Iterator[str]:
    paths: dict[str, list[str | None]] = {}
    for vote in verdict.votes:
        path = paths.setdefault(vote.member, [vote.answer])
        if vote.answer not in (None, path[-1]):
            path.append(vote.answer)
    for member, path in paths.items():
        if len(path) > 1:
            yield f"{member}: " + " -> ".join(one_line(answer or "no answer", 40) for answer in path)


def _next_step(verdict: Verdict) -> str:
    resume = f"{command()} resume {verdict.run_id}"
    if verdict.waiting_for:
        return f"to go on: {resume} --say TEXT"
    if verdict.stopped_by == "limit":
        return f"to go on: {resume}, with a higher --max-calls, --max-cost or --timeout"
    return resume if verdict.status == "failed" or is_unfinished(verdict) else f"{command()} show {verdict.run_id}"
