"""The commands that run a team: `ask` and `resume`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from folkmoot.cli import jobs, options
from folkmoot.cli.exits import DECIDED, INTERRUPTED, UNDECIDED, reported
from folkmoot.cli.text import command, tell
from folkmoot.errors import InputError, StorageError

if TYPE_CHECKING:
    from folkmoot.answers import Kind
    from folkmoot.core.question import Question
    from folkmoot.core.roster import Roster


def ask(
    question: Annotated[
        str | None, typer.Argument(metavar="QUESTION", help='Read from standard input if left out, or "-".')
    ] = None,
    choice: options.Choices = None,
    describe: options.Descriptions = None,
    kind: options.KindName = "auto",
    schema: options.SchemaFile = None,
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="For a team that was fitted by topic.")] = None,
    file: Annotated[
        list[Path] | None, typer.Option("--file", metavar="FILE", help="Attach a text or PDF file.")
    ] = None,
    team: options.TeamFile = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    protocol: options.ProtocolName = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    timeout: options.Timeout = None,
    run_id: Annotated[
        str | None, typer.Option(metavar="ID", help="Name the run; the same id again resumes it.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Put a question to a team; by default, three members on an embedded model."""
    from folkmoot.team.team import pose

    with reported():
        roster = options.overridden(options.team_from(team, model, base_url), protocol, rounds, seed)
        roster = options.capped(roster, loosen=False, max_calls=max_calls, max_cost=max_cost, timeout=timeout)
        choices = options.choices_from(choice, describe)
        posed = pose(_question_text(question), choices, cast("Kind", kind), file or (), schema, topic)
        status = _run(roster, posed, run_id, as_json)
    raise typer.Exit(status)


def resume(
    context: typer.Context,
    run: options.RunId,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    timeout: options.Timeout = None,
    as_json: options.AsJson = False,
) -> None:
    """Go on with a run that was interrupted, failed or reached a limit.

    No journalled reply is asked for again. New limits replace the run's own, and count what it has already spent.
    """
    from folkmoot.team.records import load_job, load_record

    with reported():
        if job := load_job(run):
            caps = {"--max-calls": max_calls, "--max-cost": max_cost, "--timeout": timeout}
            jobs.start_again(context, job.command, [f"{flag}={cap}" for flag, cap in caps.items() if cap is not None])
        record = load_record(run)
        roster = options.capped(record.team, loosen=True, max_calls=max_calls, max_cost=max_cost, timeout=timeout)
        status = _run(roster, record.question, run, as_json)
    raise typer.Exit(status)


def _question_text(given: str | None) -> str:
    from folkmoot.core.documents import decode
    from folkmoot.core.question import LONGEST_QUESTION

    if given not in (None, "-"):
        return given
    if sys.stdin is None or (given is None and sys.stdin.isatty()):
        raise InputError(f'give a question, as in: {command()} ask "What is 17% of 240?"')
    most = 4 * LONGEST_QUESTION  # bytes: a character takes up to four
    if len(data := sys.stdin.buffer.read(most + 1)) > most:
        raise InputError(f"standard input is over the limit of {LONGEST_QUESTION:,} characters")
    return decode(data, "standard input").strip()


def _run(team: "Roster", question: "Question", run_id: str | None, as_json: bool) -> int:
    from folkmoot.cli.transcript import transcript_on
    from folkmoot.cli.verdicts import print_verdict
    from folkmoot.core.verdict import Verdict
    from folkmoot.team.blocking import wait_for
    from folkmoot.team.sitting import sit

    transcript = transcript_on(sys.stderr)
    try:
        with transcript:
            verdict = wait_for(sit(team, question, run_id, transcript.show))
    except KeyboardInterrupt:
        tell("Interrupted." + (f" To go on: {command()} resume {transcript.run_id}" if transcript.run_id else ""))
        return INTERRUPTED
    except StorageError as error:
        then = f" Then, to go on: {command()} resume {transcript.run_id}" if transcript.run_id else ""
        if as_json:
            print(Verdict(run_id=transcript.run_id or run_id or "", status="failed", explanation=str(error)).to_json())
        raise StorageError(f"{error}{then}") from None
    if as_json:
        print(verdict.to_json())
    else:
        print_verdict(verdict)
    if as_json or not sys.stdout.isatty():
        transcript.report_unseen(verdict.failures)
    return DECIDED if verdict.status == "decided" else UNDECIDED
