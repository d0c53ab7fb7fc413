"""The commands `fit` and `feedback`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from folkmoot.cli import jobs, options
from folkmoot.cli.output import print_report
from folkmoot.render.terminal import command, one_line


@jobs.with_table_flags
def fit(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="TEAM.toml", help="The team file to write.")],
    data: Annotated[
        Path | None, typer.Argument(metavar="DATA", help="A table of questions, and any right answers.")
    ] = None,
    overwrite: options.Overwrite = False,
    feedback: Annotated[bool, typer.Option("--feedback", help="Learn from the past runs that have feedback.")] = False,
    target_accuracy: jobs.Target = None,
    ask_everyone: Annotated[bool, typer.Option("--ask-everyone", help="Never stop early.")] = False,
    cheapest: Annotated[
        bool, typer.Option("--cheapest", help="The cheapest team that matches the best model.")
    ] = False,
    cost_per_question: Annotated[
        float | None, typer.Option(metavar="DOLLARS", help="The best team at this mean cost.")
    ] = None,
    no_examples: jobs.NoExamples = False,
    team: options.TeamFile = None,
    protocol: options.ProtocolName = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    cluster: jobs.Cluster = False,
) -> None:
    """Learn from labelled questions whom to ask, what each vote is worth, and when to stop.

    With no right answers, it learns weights from how the members agree, and the team gives no confidence.

    With no team, the candidates are the models in the table's "replies", or else the embedded team.
    """
    from folkmoot.fitting.fit_job import run_fit
    from folkmoot.fitting.fitter import FitGoal
    from folkmoot.folders import check_writable
    from folkmoot.render.reports.evaluation import fit_report

    check_writable(out, team)
    config = options.team_from(team, model, base_url)
    goal = FitGoal(
        target_accuracy=target_accuracy,
        ask_everyone=ask_everyone,
        cheapest=cheapest,
        cost_per_question=cost_per_question,
        examples=not no_examples,
    )
    given, shared = config if team or model else None, jobs.table_options(context)
    adjust = partial(options.with_overrides, protocol=protocol, rounds=rounds, seed=seed)
    fitting = jobs.run_job(
        context,
        lambda observer: run_fit(data, feedback, given, out, goal, shared, observer, adjust, overwrite=overwrite),
    )
    print_report(fit_report(fitting), wrote=f"Wrote {out}, for --team.")


def feedback(
    run: options.RunId,
    answer: Annotated[
        str,
        typer.Argument(
            metavar="ANSWER", help="The right one; for a choice, its letter or text; for a forecast, yes or no."
        ),
    ],
) -> None:
    """Record the right answer to a past run, for "fit --feedback". A team's memory notes it too."""
    from folkmoot.background import wait_for
    from folkmoot.fitting.feedback import take_feedback
    from folkmoot.team.records import load_record

    truth = wait_for(take_feedback(run, answer))
    fitting = f"{command()} fit --feedback --out fitted.toml"
    print(f'Recorded "{one_line(truth, 200)}". To learn from all feedback: {fitting}')
    if (verdict := load_record(run).listing.verdict) and verdict.kind == "probability" and verdict.answer:
        brier = (float(verdict.answer) - float(truth)) ** 2
        print(f"It forecast {verdict.answer}, for a Brier score of {brier:.3f}; saying 0.5 scores 0.25.")
