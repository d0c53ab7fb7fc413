"""The commands that run a team: `ask`, `chat` and `resume`."""

import sys
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from folkmoot.cli import jobs, options, play
from folkmoot.cli.line_editor import LineEditor, Retry
from folkmoot.cli.output import DECIDED, INTERRUPTED, UNDECIDED, tell, transcript_on
from folkmoot.errors import InputError, StorageError
from folkmoot.render.terminal import command, print_verdict

if TYPE_CHECKING:
    from folkmoot.answers import Kind
    from folkmoot.types.config import TeamConfig
    from folkmoot.types.question import Question
    from folkmoot.types.verdict import Verdict


def ask(
    question: Annotated[
        str | None, typer.Argument(metavar="QUESTION", help='Read from standard input if left out, or "-".')
    ] = None,
    choice: options.Choices = None,
    describe: options.Descriptions = None,
    kind: options.KindName = "auto",
    schema: options.SchemaFile = None,
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="For a team that was fitted by topic.")] = None,
    prior: Annotated[
        str | None, typer.Option(metavar="CHANCE", help="For a forecast: where it starts, such as a market's 62%.")
    ] = None,
    file: options.Files = None,
    team: options.TeamFile = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    protocol: options.ProtocolName = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    timeout: options.Timeout = None,
    guard: options.Guards = None,
    approve: Annotated[bool, typer.Option("--approve", help="Ask a person before the verdict stands.")] = False,
    run_code: options.RunCode = False,
    autopilot: options.Autopilot = False,
    run_id: options.RunName = None,
    as_json: options.AsJson = False,
) -> None:
    """Put a question to a team; by default, three small embedded models."""
    from folkmoot.answers.chances import probability_in
    from folkmoot.team.team import pose

    config = options.with_overrides(options.team_from(team, model, base_url), protocol, rounds, seed)
    config = options.with_switches(config, guard, approval=approve, run_code=run_code, autopilot=autopilot)
    config = options.with_limits(config, loosen=False, max_calls=max_calls, max_cost=max_cost, timeout=timeout)
    choices = options.choices_from(choice, describe)
    start = probability_in(prior.strip(), "the prior") if prior else None
    posed = pose(_question_text(question), choices, cast("Kind", kind), file or (), schema, topic, prior=start)
    verdict = _run(config, posed, run_id, as_json)
    raise typer.Exit(_exit_status(verdict))


def chat(
    goal: Annotated[str | None, typer.Argument(metavar="GOAL", help="What to discuss; asked for if left out.")] = None,
    file: options.Files = None,
    autopilot: options.Autopilot = False,
    save_team: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the panel as a team file.")] = None,
    overwrite: options.Overwrite = False,
    team: options.TeamFile = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    protocol: Annotated[str, typer.Option(metavar="NAME", help="hive, or another with a person in it.")] = "hive",
    choice: options.Choices = None,
    kind: options.KindName = "auto",
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    timeout: options.Timeout = None,
    run_id: options.RunName = None,
    as_json: options.AsJson = False,
) -> None:
    """Think something through with a panel that you steer. It ends with a brief."""
    from folkmoot.store.outputs import claimed_output
    from folkmoot.team.saving import team_file_text
    from folkmoot.team.team import Team, pose
    from folkmoot.types.verdict import WaitingFor

    with ExitStack() as held:
        config = options.with_overrides(options.team_from(team, model, base_url), protocol, rounds, seed)
        config = options.with_switches(config, autopilot=autopilot)
        config = options.with_limits(config, loosen=False, max_calls=max_calls, max_cost=max_cost, timeout=timeout)
        # Each run invents another panel, so only the same run may replace its file.
        job = run_id and f"chat {run_id}"
        output = save_team and held.enter_context(claimed_output(save_team, job, overwrite, [team, *(file or ())]))
        editor, opening = LineEditor(), "What would you like to think through? (/help lists the commands.)"
        if not isinstance(said := goal or editor.reply(WaitingFor("you", opening, "")), str):
            return
        posed = pose(said, choice or (), cast("Kind", kind), file or (), None)
        verdict = _run(config, posed, run_id, as_json, editor=editor)
        if output and verdict and verdict.status != "failed":
            output.write_text(team_file_text(Team.from_run(verdict.run_id)))
            tell(f"The panel is in {save_team}.")
    raise typer.Exit(_exit_status(verdict))


def resume(
    context: typer.Context,
    run: options.RunId,
    say: Annotated[str | None, typer.Option(metavar="TEXT", help="The words that the run is waiting for.")] = None,
    retry: Annotated[bool, typer.Option("--retry", help="Ask again the members who were out of reach.")] = False,
    overwrite: options.Overwrite = False,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    timeout: options.Timeout = None,
    as_json: options.AsJson = False,
) -> None:
    """Go on with a run that is waiting, was interrupted, failed or reached a limit.

    No journalled reply is asked for again. New limits replace the run's own, and count what it has already spent.
    """
    from folkmoot.team.records import load_job, load_record

    if (job := load_job(run)) and job.kind == "episode" and say is None:
        play.resume_episode(run, as_json, max_calls=max_calls, max_cost=max_cost, timeout=timeout)
        return
    if job and job.kind == "rollout":
        from folkmoot.simulation.records import simulation_of

        job = load_job(simulation_of(run))
    if job:
        if say is not None:
            raise InputError(f'"{run}" is a whole job; give --say to the run of the row that is waiting')
        caps = {"--max-calls": max_calls, "--max-cost": max_cost, "--timeout": timeout}
        flags = [f"{flag}={cap}" for flag, cap in caps.items() if cap is not None]
        jobs.rerun(context, job.command, [*flags, *["--overwrite"] * overwrite])
    record = load_record(run)
    config = options.with_limits(record.team, loosen=True, max_calls=max_calls, max_cost=max_cost, timeout=timeout)
    verdict = _run(config, record.question, run, as_json, say, retry=retry)
    raise typer.Exit(_exit_status(verdict))


def _question_text(given: str | None) -> str:
    from folkmoot.files import decode
    from folkmoot.types.question import LONGEST_QUESTION

    if given not in (None, "-"):
        return given
    if sys.stdin is None or (given is None and sys.stdin.isatty()):
        raise InputError(f'give a question, as in: {command()} ask "What is 17% of 240?"')
    most = 4 * LONGEST_QUESTION  # bytes: a character takes up to four
    if len(data := sys.stdin.buffer.read(most + 1)) > most:
        raise InputError(f"standard input is over the limit of {LONGEST_QUESTION:,} characters")
    return decode(data, "standard input").strip()


def _exit_status(verdict: "Verdict | None") -> int:
    return INTERRUPTED if verdict is None else DECIDED if verdict.status == "decided" else UNDECIDED


def _run(
    team: "TeamConfig",
    question: "Question",
    run_id: str | None,
    as_json: bool,
    say: str | None = None,
    *,
    editor: LineEditor | None = None,
    retry: bool = False,
) -> "Verdict | None":
    """`None` if it was interrupted. A person at a terminal is asked for their words, unless they gave them by flag."""
    from folkmoot.background import wait_for
    from folkmoot.render.run import verdict_view
    from folkmoot.team.records import load_record
    from folkmoot.team.runner import run_question
    from folkmoot.team.speakers import SpeakerPool
    from folkmoot.types.verdict import Verdict

    if editor is None and sys.stdin and sys.stdin.isatty() and not as_json and say is None:
        editor = LineEditor()
    transcript = transcript_on(sys.stderr)
    closing = AsyncExitStack()
    pool = SpeakerPool(closing, lambda progress: emit(progress))  # for all answers, so MCP servers keep their state
    try:
        with ExitStack() as held:
            held.callback(lambda: wait_for(closing.aclose()))
            while True:
                with transcript:
                    emit = transcript.handler()
                    verdict = wait_for(run_question(team, question, run_id, emit, say, pool, retry=retry))
                run_id = verdict.run_id
                if not (editor and verdict.waiting_for):
                    break
                record = load_record(run_id)
                if not (said := editor.reply(verdict.waiting_for, verdict, record.seats, record.outages)):
                    break
                say, retry = (None, True) if isinstance(said, Retry) else (said, False)
    except KeyboardInterrupt:
        tell("Interrupted." + (f" To go on: {command()} resume {transcript.run_id}" if transcript.run_id else ""))
        return None
    except StorageError as error:
        then = f" Then, to go on: {command()} resume {transcript.run_id}" if transcript.run_id else ""
        if as_json:
            print(Verdict(run_id=transcript.run_id or run_id or "", status="failed", explanation=str(error)).to_json())
        raise StorageError(f"{error}{then}") from None
    if as_json:
        print(verdict.to_json())
    else:
        print_verdict(verdict_view(verdict))
    if as_json or not sys.stdout.isatty():
        # Errors belong on standard error, even if the verdict that lists them goes elsewhere.
        for error_text in transcript.unshown_errors(verdict.failures):
            tell(f"Error: {error_text}")
    return verdict
