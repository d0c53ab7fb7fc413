"""The flags that commands share, and the team that they describe."""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from folkmoot.cli.output import tell
from folkmoot.errors import InputError

if TYPE_CHECKING:
    from folkmoot.types.config import Member, TeamConfig

RunId = Annotated[str, Argument(metavar="RUN", help='A run\'s id, as "runs" lists it.')]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace a file that this command did not write.")]
Choices = Annotated[list[str] | None, Option("--choice", metavar="TEXT", help="A possible answer; once for each.")]
Descriptions = Annotated[list[str] | None, Option("--describe", metavar="CHOICE=TEXT", help="What a choice means.")]
KindName = Annotated[
    str,
    Option(
        "--kind",
        metavar="KIND",
        help="auto, choice, number, math, text, score, probability, json, code or open.",
    ),
]
SchemaFile = Annotated[Path | None, Option("--schema", metavar="FILE", help="The JSON Schema of a json answer.")]
TeamFile = Annotated[Path | None, Option("--team", metavar="FILE", help='A team file; "init" writes one.')]
TeamFiles = Annotated[list[Path] | None, Option(metavar="FILE", help="A team file; once for each.")]
Models = Annotated[
    list[str] | None,
    Option("--model", "-m", metavar="PROVIDER:MODEL", help='Seat a model, or "examples"; once per member.'),
]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="The server of the compat: models given with -m.")]
_PROTOCOLS = (
    "moot (the default), vote, debate, council, duel, mixture, brainstorm, specialists, code, hive or forecast."
)
ProtocolName = Annotated[str | None, Option(metavar="NAME", help=_PROTOCOLS)]
Guards = Annotated[
    list[str] | None, Option("--guard", metavar="NAME", help="dissenter, facts or reasons; once for each.")
]
RunCode = Annotated[bool, Option("--run-code", help="Run the code that models write, in a sandbox.")]
Autopilot = Annotated[
    bool, Option("--autopilot", help="Let a hive's orchestrator choose the questions, up to --rounds.")
]
Files = Annotated[
    list[Path] | None, Option("--file", metavar="FILE", help="Attach a text, PDF, docx, xlsx or image file.")
]
RunName = Annotated[str | None, Option(metavar="ID", help="Name the run; the same id again resumes it.")]
Rounds = Annotated[int | None, Option(metavar="N", help="The most rounds, counting the blind one; 2 by default.")]
NoProtocol = Annotated[str | None, Option("--protocol", hidden=True)]
NoRounds = Annotated[int | None, Option("--rounds", hidden=True)]
Seed = Annotated[int | None, Option(metavar="N", help="Seeds the shuffles, and embedded models' sampling.")]
MaxCalls = Annotated[int | None, Option(metavar="N", help="The most model requests, retries included.")]
MaxCost = Annotated[float | None, Option(metavar="DOLLARS", help="The most to spend, in US dollars.")]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="The longest to wait, once the models are ready.")]


_is_trusted = ContextVar("is_trusted", default=False)


def with_trust(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command that reads team files the flag --trust, which `team_from` heeds."""
    own = inspect.signature(command).parameters
    if "team" not in own:
        return command
    flag = Annotated[bool, Option("--trust", help="Let the team file start the MCP servers that it names.")]

    @wraps(command)
    def run(**given: object) -> None:
        _is_trusted.set(bool(given["trust"]))
        command(**{name: given[name] for name in own})

    added = inspect.Parameter("trust", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=False, annotation=flag)
    run.__signature__ = inspect.Signature([*{**own, "trust": own.get("trust", added)}.values()])  # type: ignore[attr-defined]
    run.__annotations__ = {"trust": flag} | command.__annotations__
    return run


def warn_if_unused(protocol: str | None, rounds: int | None) -> None:
    """Every command that uses a team takes these, so that a script can give them all the same flags."""
    if protocol is not None or rounds is not None:
        tell("Warning: members act singly here, so --protocol and --rounds have no part.")


def choices_from(choices: list[str] | None, descriptions: list[str] | None) -> list[str] | dict[str, str]:
    described = dict.fromkeys(choices or (), "")
    for given in descriptions or ():
        choice = max((choice for choice in described if given.startswith(f"{choice}=")), key=len, default=None)
        if choice is None:
            raise InputError(f'--describe takes one of the --choice texts, then "=" and its meaning, not "{given}"')
        described[choice] = given.removeprefix(f"{choice}=").strip()
    return described if descriptions else choices or []


def team_from(file: Path | None, models: list[str] | None, base_url: str | None) -> "TeamConfig":
    from folkmoot.team.team_file import read_team_file
    from folkmoot.types.config import TeamConfig

    if file and models:
        raise InputError("give either --team or -m, not both")
    if base_url and not self_hosted(models or []):
        raise InputError("--base-url goes with -m compat:MODEL")
    return (
        TeamConfig(members_from(models, base_url))
        if models
        else read_team_file(file, trust=_is_trusted.get())
        if file
        else TeamConfig()
    )


def self_hosted(models: list[str]) -> set[str]:
    """The providers among these that --base-url is for."""
    from folkmoot.models.spec import SELF_HOSTED

    providers = {model.partition(":")[0] for model in models}
    return {"compat"} if "compat" in providers else providers.intersection(SELF_HOSTED)


def members_from(models: list[str], base_url: str | None) -> list["Member"]:
    from folkmoot.team.team_file import anchored
    from folkmoot.types.config import Member, names_after

    providers = self_hosted(models)
    if "compat" in providers and not base_url:
        raise InputError("-m compat:MODEL needs --base-url, such as http://127.0.0.1:8080/v1")
    return [
        anchored(Member(name, model, base_url=base_url if model.partition(":")[0] in providers else None), Path.cwd())
        for name, model in zip(names_after(models), models, strict=True)
    ]


def with_overrides(team: "TeamConfig", protocol: str | None, rounds: int | None, seed: int | None) -> "TeamConfig":
    return replace(
        team,
        protocol=team.protocol if protocol is None else protocol,
        limits=team.limits if rounds is None else replace(team.limits, rounds=rounds),
        seed=team.seed if seed is None else seed,
    )


def with_switches(team: "TeamConfig", guards: list[str] | None = None, **switches: bool) -> "TeamConfig":
    """The team with these guards and switches as well as its own."""
    on = {name: True for name, given in switches.items() if given}
    return replace(team, guards=[*team.guards, *(guards or ())], **on)  # type: ignore[arg-type]


def with_limits(team: "TeamConfig", *, loosen: bool, **caps: float | None) -> "TeamConfig":
    """The team under the command's caps. Its own limits hold as well, unless the caps may `loosen` them."""
    limits = {}
    for name, cap in caps.items():
        if cap is not None:
            own = getattr(team.limits, name)
            limits[name] = cap if loosen or own is None else min(cap, own)
    return replace(team, limits=replace(team.limits, **limits))  # type: ignore[arg-type]
