"""The commands that run until they are stopped: `serve`, `mcp` and `worker`."""

import os
import signal
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from folkmoot.cli import options
from folkmoot.cli.output import INTERRUPTED, tell
from folkmoot.errors import InputError
from folkmoot.extras import check_extra

if TYPE_CHECKING:
    from folkmoot.server.services import Services
    from folkmoot.types.config import TeamConfig

AllCalls = Annotated[int | None, typer.Option(metavar="N", help="The most model requests, over all questions.")]
AllCost = Annotated[float | None, typer.Option(metavar="DOLLARS", help="The most to spend, over all questions.")]
EachTimeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="The longest to wait for each question.")]


def serve(
    team: options.TeamFiles = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8642,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs FOLKMOOT_TOKEN.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A further name by which it is reached.")
    ] = None,
    protocol: options.ProtocolName = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    max_calls: AllCalls = None,
    max_cost: AllCost = None,
    timeout: EachTimeout = None,
) -> None:
    """Serve the web app, a REST API and an OpenAI-compatible API."""
    import asyncio

    from folkmoot.server import process
    from folkmoot.server.access import Access
    from folkmoot.types.config import Limits

    access = Access(host, os.environ.get("FOLKMOOT_TOKEN", "").strip() or None, allow_host or ())
    teams = _teams(team or [], model, base_url, protocol, rounds, seed)
    caps = Limits(max_calls=max_calls, max_cost=max_cost, timeout=timeout)
    listener = process.listener_for(host, port)
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)

    def ready(services: "Services", _: object) -> None:
        print(address := f"http://{shown}:{listener.getsockname()[1]}", flush=True)
        tell(f"Open that in a browser, or give OpenAI's clients {address}/v1. Ctrl-C ends it.")
        tell(f"Teams: {', '.join(services.catalogue.teams)}")
        if services.recovered:
            tell(f"Going on with what was under way: {services.recovered}")

    try:
        asyncio.run(process.serve(teams, caps, access, listener, ready))
    except KeyboardInterrupt:
        tell("Interrupted. Whatever was under way goes on when the server is started again.")
        raise typer.Exit(INTERRUPTED) from None


def mcp(
    team: options.TeamFiles = None,
    model: options.Models = None,
    base_url: options.BaseUrl = None,
    protocol: options.ProtocolName = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    max_calls: AllCalls = None,
    max_cost: AllCost = None,
    timeout: EachTimeout = None,
) -> None:
    """Offer teams to a coding assistant, over MCP on standard input and output."""
    from folkmoot.background import wait_for
    from folkmoot.server.mcp_server import serve_mcp
    from folkmoot.types.config import Limits

    teams = _teams(team or [], model, base_url, protocol, rounds, seed)
    try:
        wait_for(serve_mcp(teams, Limits(max_calls=max_calls, max_cost=max_cost, timeout=timeout)))
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None


def _teams(
    files: list[Path],
    models: list[str] | None,
    base_url: str | None,
    protocol: str | None,
    rounds: int | None,
    seed: int | None,
) -> "dict[str, TeamConfig]":
    """Each is named after its file. That of -m is "team", and with neither there is "embedded"."""
    from folkmoot.protocols.registry import find_protocol

    teams: dict[str, TeamConfig] = {}
    for file in [*files, *([None] if models or base_url or not files else [])]:
        name = file.stem.encode(errors="replace").decode() if file else "team" if models else "embedded"
        if name in teams:
            raise InputError(f'two teams would be named "{name}"; rename {file or f"the file {name}.toml"}')
        team = options.team_from(file, None, None) if file else options.team_from(None, models, base_url)
        teams[name] = options.with_overrides(team, protocol, rounds, seed)
        find_protocol(teams[name].protocol)
    return teams


def worker(
    concurrency: Annotated[
        int | None, typer.Option(min=1, max=1000, metavar="RUNS", help="At once, for every worker; 8 at first.")
    ] = None,
    trust: Annotated[bool, typer.Option("--trust", help="Run jobs' own rules, protocols and MCP servers.")] = False,
) -> None:
    """Do the runs of jobs that were started with --cluster, on any machine that reaches FOLKMOOT_DATABASE_URL."""
    check_extra("cluster")
    from folkmoot.cluster.worker import work

    stop, status = threading.Event(), 0
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    try:
        work(concurrency, trust, tell, stop)
    except KeyboardInterrupt:
        status = INTERRUPTED
    # At once, since the queue's threads would wait for every run under way. The journal has all that they have done.
    os._exit(status)
