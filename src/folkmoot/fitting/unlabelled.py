"""A fit from a table with no right answers: weights from how the members agree, and no confidence."""

import math
from collections.abc import Sequence
from dataclasses import replace

from folkmoot.display import plural
from folkmoot.errors import InputError, by_front, other_answers
from folkmoot.fitting.fitter import FitGoal, Fitting
from folkmoot.fitting.kept_settings import ready_for_fit
from folkmoot.fitting.member_answers import BlindPoll, ScoredExample, score_answers
from folkmoot.jobs.examples import Example
from folkmoot.jobs.job import Job
from folkmoot.jobs.options import Options
from folkmoot.jobs.row_votes import COUNTED_KINDS
from folkmoot.jobs.rows import Rows
from folkmoot.tables.formats import heading
from folkmoot.tables.reading import Data
from folkmoot.tally.agreement import learn_from_agreement
from folkmoot.tally.habits import Habits, MemberHabits
from folkmoot.tally.unlabelled import FEWEST_MEMBERS, FEWEST_ROWS, AgreementTally, is_sampled
from folkmoot.team.fit_checks import basis_of
from folkmoot.team.team import Team
from folkmoot.types.config import TeamConfig
from folkmoot.types.digests import digest
from folkmoot.types.fit import Fit

# A filled column with one of these names more likely holds right answers that the user forgot to name.
LIKELY_ANSWERS = ("label", "labels", "gold", "gold label", "truth", "ground truth", "answers", "correct answer")
LIKELY_JUDGMENTS = ("winner", "preferred", "preference", "rating", "score")  # for pairs and ratings

BY_SHIPPED = "On choices, these members' probabilities are pooled as they are with no fit."


def read_unlabelled(data: Data, options: Options, warnings: list[str]) -> list[Example]:
    """The questions of a table that has no right answer at all, each with an empty `truth`; or else none."""
    rows = Rows(data, options, may_lack_choices=True)
    names = LIKELY_ANSWERS + LIKELY_JUDGMENTS * bool(options.pair or options.kind == "score")
    likely = [column for column in rows.table.columns if heading(column) in map(heading, names)]
    total = usable = 0
    for row in rows:
        if row.answer or (row.question and row.question.form.kind not in (*COUNTED_KINDS, "open")):
            return []
        for column in (column for column in likely if not options.answer_column and rows.cell(row, column)):
            where = by_front(command="as their column (--answer-column)", page='under "Right answers"')
            raise InputError(
                f'{rows.table.name} has no column "answer" that is filled in, but has "{column}". If that holds the '
                f"right answers, name it {where}; to fit without them, remove it"
            )
        total, usable = total + 1, usable + bool(row.question)
    if usable < FEWEST_ROWS:
        if usable:
            raise InputError(
                f'{rows.table.name} has no column "answer" that is filled in ({other_answers()}). To fit '
                f"without right answers takes at least {FEWEST_ROWS} questions, and it has {usable}"
            )
        return []
    if usable < total:
        warnings.append(f"Rows that make no question were left out: {total - usable:,}.")
    # The kind "choice" cannot take its choices from answers here, so the table is read again strictly.
    asked = ((row, row.question.countable()) for row in Rows(data, options) if row.question)
    return [
        Example(row.id or row.place, question, "", rows.mark(row, question))
        for at, (row, question) in enumerate(asked)
        if is_sampled(at, usable)
    ]


def check_unlabelled(team: TeamConfig, goal: FitGoal) -> None:
    """Raise `InputError` for what cannot be done without right answers."""
    if goal.target_accuracy is not None or goal.minimises_cost:
        wanted = "a target accuracy" if goal.target_accuracy is not None else "choosing a team by its cost and accuracy"
        raise InputError(f"{wanted} needs right answers, and the table has none; label some rows, or do without it")
    if len(team.members) < FEWEST_MEMBERS:
        raise InputError(
            f"the table has no right answers, and it takes {FEWEST_MEMBERS} members to tell from agreement whom to "
            f"trust, not {len(team.members)}; add members, or label some rows"
        )


async def blind_answers(job: Job, poll: BlindPoll, example: Example) -> ScoredExample:
    """Every member's answer, with those that are equal in one wording."""
    turns = await poll.ask(job, example.question)
    answers = [turns[member.name].answer for member in poll.members]
    same = await score_answers(replace(example, truth=next(filter(None, answers), "")), answers, live=bool(poll.team))
    return ScoredExample(example, {name: replace(turn, answer=same[turn.answer]) for name, turn in turns.items()})


def fitted_by_agreement(given: TeamConfig, answered: Sequence[ScoredExample], options: Options) -> Fitting:
    base, questions = ready_for_fit(given), [each.example.question for each in answered]
    names = [member.name for member in base.members]
    basis = basis_of(base, base.members, questions)
    shown = questions[0] if basis.labels and basis.kinds == ("choice",) else None
    tally = learn_from_agreement(
        names,
        [{name: each.blind_turns[name].answer for name in names} for each in answered],
        chance=sum(1 / len(each.choices) for each in questions if each.choices) / len(questions),
        with_habits=shown is not None,
    )
    fit = Fit(
        labelled=False,
        ask_everyone=True,
        stop_at_lead=round(min(999, sum(tally.weights.values()) / 2), 4),
        none_of_these=0.0,
        choices=shown.choices if shown else (),
        descriptions=shown.descriptions if shown else (),
        template=questions[0].template,
        question_column=options.question_column,
        attached="files" if options.file_column else None,
        weights=tally.weights,
        habits=_habits(tally, shown.choices) if shown and tally.habits else None,
        holds_for=basis,
    )
    fit = replace(fit, holds_for=replace(basis, tally=digest("tally", fit.tally)))
    summary = [
        f"Fitted on {plural(len(answered), 'question')} with no right answers.",
        BY_SHIPPED if base.shipped_weights and basis.by_distribution else tally.summary,
        "The team asks every member and gives no confidence, and its accuracy is unknown. "
        "For both, add right answers to some rows and fit again.",
    ]
    return Fitting(team=Team(**{**vars(base), "fit": fit}), summary="\n".join(summary))


def _habits(tally: AgreementTally, choices: Sequence[str]) -> Habits:
    """A choice that nobody gave is taken to be rare, and a vote for it counts by its member's weight."""
    rates = {label: math.exp(tally.base[label]) if label in tally.base else 1 / tally.rows for label in choices}
    return Habits(
        base_rates={label: round(rate, 6) for label, rate in rates.items()},
        members={
            name: MemberHabits(votes={label: tally.habits[name].get(label, {label: weight}) for label in choices})
            for name, weight in tally.weights.items()
        },
    )
