"""What a fitted team keeps of its table: the examples if they help, how questions were put, and what they were like."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from folkmoot.display import plural
from folkmoot.fitting.familiar_questions import familiarity_of
from folkmoot.fitting.fitter import FitGoal, Fitter, Fitting
from folkmoot.fitting.learning import CALL_WORTH
from folkmoot.fitting.member_answers import MemberTurns, ScoredExample
from folkmoot.jobs.examples import Example
from folkmoot.jobs.options import Options
from folkmoot.runtime.example_index import cached_vectors
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.fit import Fit
from folkmoot.types.question import Question


def best_fitter(
    base: TeamConfig,
    scored: Sequence[ScoredExample],
    goal: FitGoal,
    added: Member | None,
    unlabelled: Sequence[MemberTurns] = (),
) -> Fitter:
    """With the `added` member "examples" only if that is better by cross-validation, counting the calls it saves."""
    whole = Fitter(base, scored, goal, unlabelled)
    others = [member for member in base.members if member != added]
    is_right = (each.blind_turns[m.name].answer == each.example.truth for each in scored for m in others)
    if added is None or not any(is_right) or (goal.minimises_cost and added in whole.team.members):
        return whole
    guides = base.examples if base.examples and base.examples.shortlist else None
    plain = Fitter(replace(base, members=others, examples=guides), scored, goal, unlabelled)
    return max(plain, whole, key=lambda fitter: _worth(fitter.fitting()))


def _worth(fitting: Fitting) -> float:
    return (fitting.accuracy or 0) - CALL_WORTH * (fitting.calls or 0)


def remember(fitting: Fitting, rows: Sequence[Example], options: Options | None, *, embeds: bool = True) -> None:
    """Add it to the fitted team, and say so in the summary. `options` are those of the table, if there was one."""
    team, fit, lines = fitting.team, fitting.team.fit, [fitting.summary]
    assert fit is not None
    examples, votes = team.examples, any(member.is_examples for member in team.members)
    if examples and all(member.is_examples for member in team.members):
        examples = replace(examples, shortlist=0)
    if not (examples and (votes or examples.shortlist)):
        examples = None
    templates, schemas = {row.question.template for row in rows}, {row.question.schema for row in rows}
    fit = replace(
        fit,
        template=templates.pop() if len(templates) == 1 else None,
        question_column=options.question_column if options else None,
        attached="files" if all(row.question.has_files for row in rows) else None,
        schema=schemas.pop() if len(schemas) == 1 else "",
        familiar=familiarity_of(rows, embeds=embeds),
        holds_for=replace(fit.holds_for, examples=examples.mark if examples else None),
    )
    if votes and len(fit.weights) > 1 and (share := _settled_by_examples(team, fit, rows)):
        lines.append(f"The examples settle {share:.0%} of questions at no call, and models join on the rest.")
    if examples and examples.shortlist:
        lines.append(
            f"Models are shown the {examples.shortlist} likeliest choices and the nearest examples, as they were here."
        )
    if examples:
        cached_vectors([text for text, _ in examples.pairs])  # now, so that a first question is quick
        lines.append(
            f"The team holds {plural(len(examples.pairs), 'text')} from your table, as its examples: "
            "whoever has its file can read them."
        )
    if fit.template:
        lines.append("It puts a table's rows into the same template, unless it is given another.")
    if fit.familiar:
        lines.append("It gives no confidence on a question unlike these, nor on about 1 in 100 that are like them.")
    else:
        lines.append("It cannot tell a question that is unlike these, and its confidence would mean nothing on one.")
    if examples or (fit.familiar and fit.familiar.directions):
        lines.append("It uses a 90 MB embedder, which is downloaded once on each machine that runs the team.")
    fitting.team, fitting.summary = replace(team, fit=fit, examples=examples), "\n".join(lines)


def _settled_by_examples(team: TeamConfig, fit: Fit, rows: Sequence[Example]) -> float:
    names = [member.name for member in team.members if member.is_examples]

    def is_settled(question: Question) -> bool:
        if question.example_vote is None:  # the votes were read from a table
            return False
        weighing = fit.weighing(question.topic).given(dict.fromkeys(names, question.example_vote.probability))
        is_first = set(weighing.next_wave({})) <= set(names)
        return is_first and not weighing.next_wave(dict.fromkeys(names, question.example_vote.answer))

    return fmean(is_settled(row.question) for row in rows[:1000])
