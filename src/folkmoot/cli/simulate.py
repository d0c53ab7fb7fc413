"""The command `simulate`, and what `show` does with a simulation or a rollout."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from folkmoot.cli import jobs, options
from folkmoot.cli.output import UNDECIDED, print_json, print_report, print_text, tell
from folkmoot.errors import InputError
from folkmoot.render.terminal import command

if TYPE_CHECKING:
    from folkmoot.simulation.findings import Simulation


def simulate(
    context: typer.Context,
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="A scenario; or crisis, desk or town.")] = None,
    rollouts: Annotated[int, typer.Option(metavar="N", help="How many times to play it out; 10 by default.")] = 10,
    what_if: Annotated[
        list[str] | None, typer.Option(metavar="PATH=VALUE", help="Compare a change, such as state.tension=8.")
    ] = None,
    disguise: Annotated[bool, typer.Option("--disguise", help="Hide names and dates from the models.")] = False,
    no_forecast: Annotated[bool, typer.Option("--no-forecast", help="Ask for no direct forecast.")] = False,
    timeline: Annotated[Path | None, typer.Option(metavar="TABLE", help="Events; each of its times is a step.")] = None,
    steps: Annotated[int | None, typer.Option(metavar="N", help="In the place of the scenario's own.")] = None,
    trust: Annotated[
        bool, typer.Option("--trust", help="Run the Python file that holds its rules, and the team's MCP servers.")
    ] = False,
    draft: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Write FILE from a description, or copy one that ships.")
    ] = None,
    overwrite: options.Overwrite = False,
    team: options.TeamFile = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    protocol: options.NoProtocol = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", help="Of the direct forecast; 2 by default.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="That of the first rollout.")] = 0,
    concurrency: Annotated[int | None, typer.Option(metavar="ROLLOUTS", help="At once: 8, or 1 if embedded.")] = None,
    cluster: jobs.Cluster = False,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    timeout: options.Timeout = None,
    as_json: options.AsJson = False,
) -> None:
    """Have actors play a scenario out many times, and report the outcomes. The same command again resumes it."""
    from folkmoot.models.chat import usage_text
    from folkmoot.protocols.registry import find_protocol
    from folkmoot.simulation.casting import EMBEDDED_PLAYERS
    from folkmoot.simulation.drafting import write_draft
    from folkmoot.simulation.simulate import SimulationSettings, run_simulation

    if protocol is not None and find_protocol(protocol).kind != "probability":
        tell("Warning: actors act singly, and a direct forecast has its own protocol, so --protocol has no part.")
    named = options.team_from(team, model, base_url)
    given = named if team or model else EMBEDDED_PLAYERS if rounds is not None else None
    config = given and options.with_overrides(given, None, rounds, None)
    caps = jobs.limit_options(context)
    if draft is not None:
        out = Path(file or "scenario.toml").expanduser()
        writers = config or EMBEDDED_PLAYERS
        spent = jobs.run_job(context, lambda seen: write_draft(draft, out, writers, caps, seen, overwrite=overwrite))
        print_text(f"Wrote {out}. Spent: {usage_text(spent)}. Edit it, and then: {command()} simulate {out}")
        return
    if file is None:
        raise InputError('name a scenario file, or crisis, desk or town; --draft "a description" writes one')
    study = SimulationSettings(
        team=config,
        rollouts=rollouts,
        seed=seed,
        what_if=what_if or (),
        disguise=disguise,
        forecast=not no_forecast,
        timeline=timeline,
        steps=steps,
        trust=trust,
    )
    found = jobs.run_job(context, lambda observer: run_simulation(file, study, caps, observer))
    print_simulation(found, as_json)
    raise typer.Exit(UNDECIDED if found.is_unfinished else 0)


def print_simulation(found: "Simulation", as_json: bool) -> None:
    from folkmoot.render.reports.simulation import simulation_report

    then = f"To read a rollout: {command()} show {found.paths[0].run_id}, or in the web app: {command()} serve"
    print_report(simulation_report(found), then=then, as_json=as_json and found)


def show_rollout(run_id: str, as_json: bool) -> None:
    from folkmoot.render.reports.simulation import rollout_text
    from folkmoot.simulation.records import load_rollout, simulation_of

    past = load_rollout(run_id)
    if as_json:
        spec = {"seed": past.spec.seed, "what_if": past.spec.what_if}
        print_json({"run_id": run_id, **spec, "moments": past.moments, "ending": past.ending})
        return
    print_text(rollout_text(past))
    if past.ending is None:
        print_text(f"Unfinished. To go on: {command()} resume {simulation_of(run_id)}")
