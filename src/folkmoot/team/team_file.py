"""Reading a team file, and saying exactly what is wrong with one."""

import os
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from folkmoot.errors import InputError, suggestion
from folkmoot.files import read_toml
from folkmoot.models.local.files import local_path
from folkmoot.protocols.registry import find_protocol, is_in_file
from folkmoot.runtime.steps import codec
from folkmoot.types.config import DEEPEST_TEAM, Limits, Member, MemorySettings, TeamConfig, names_after
from folkmoot.types.examples import ExampleSet
from folkmoot.types.fit import Fit, Pool, RatingFit, RecordFit
from folkmoot.types.mcp import McpServer
from folkmoot.types.question import Document, read_document

_NOT_IN_FILES = {
    "run_code": "give --run-code",
    "tools": "give a Member its tools in Python, or name an MCP server under [[members.mcp]]",
}
_PLACES = {
    TeamConfig: "at the top of the file, above any table",
    Limits: "under [limits]",
    Member: "under [[members]]",
    Fit: "under [fit]",
    Pool: "under [pool]",
    ExampleSet: "under [examples]",
    MemorySettings: "under [memory]",
}
_MEMBER = TypeAdapter(Member)
_MEMBER.rebuild()  # here, where its forward reference to Roster has a meaning


def read_team_file(path: Path, *, trust: bool = False) -> TeamConfig:
    """Only with the user's `trust` may it start a program, send an MCP server a variable, or approve side effects."""
    team = _Reader().team_in(path)
    acts = [act for member in team.everyone() for server in member.mcp for act in server.acts_needing_trust]
    if acts and not trust:
        would = "\nand would ".join(dict.fromkeys(acts))
        raise InputError(
            f"{path} would {would}\nIf you trust the file, give --trust, or in Python Team.load(FILE, trust=True)."
        )
    return team


class _Reader:
    """Reads a team file, and those that it seats, each once."""

    def __init__(self) -> None:
        self._open: list[str] = []
        self._read: dict[str, TeamConfig] = {}

    def team_in(self, path: Path) -> TeamConfig:
        real = os.path.realpath(os.path.expanduser(path))
        if real in self._open:
            raise InputError(f"{path} would sit in itself; a team cannot be its own member")
        if len(self._open) == DEEPEST_TEAM:
            raise InputError(f"teams sit within teams up to {DEEPEST_TEAM} deep")
        if real not in self._read:
            self._open.append(real)
            self._read[real] = self._parsed(path)
            self._open.pop()
        return self._read[real]

    def _parsed(self, path: Path) -> TeamConfig:
        table = read_toml(path)
        try:
            return self._config(table, Path(os.path.expanduser(path)).parent)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def _config(self, table: dict[str, Any], folder: Path) -> TeamConfig:
        _check_keys(table, TeamConfig, "the team")
        tables = table.get("members")
        if not (isinstance(tables, list) and tables and all(isinstance(member, dict) for member in tables)):
            raise InputError('give each member a table of its own: a line [[members]], then model = "PROVIDER:MODEL"')
        seated = (each.get("team") for each in tables)
        files = [Path(team).stem if isinstance(team, str) else "team" for team in seated]
        names = names_after([str(each.get("model", file)) for each, file in zip(tables, files, strict=True)])
        members = [
            self._member(
                {"name": name, **each}, f'member "{each["name"]}"' if "name" in each else f"member {n}", folder
            )
            for n, (name, each) in enumerate(zip(names, tables, strict=True), 1)
        ]
        if not isinstance(limits := table.get("limits", {}), dict):
            raise InputError("write the limits under a line [limits]")
        parts = {"members": members, "limits": _build(Limits, limits, "[limits]")}
        fits = ("fit", Fit), ("pool", Pool), ("ratings", RatingFit), ("records", RecordFit)
        for key, kind in (*fits, ("examples", ExampleSet)):
            if not isinstance(learned := table.get(key, {}), dict):
                raise InputError(f'"{key}" is a table, which "folkmoot fit" writes')
            parts[key] = _build(kind, learned, f"[{key}]") if learned else None
        if "memory" in table:
            if not isinstance(memory := table["memory"], str | dict):
                raise InputError('"memory" is the name of a space, in quotes, or a table [memory] with "space"')
            parts["memory"] = _build(
                MemorySettings, {"space": memory} if isinstance(memory, str) else memory, "[memory]"
            )
        config: TeamConfig = _build(TeamConfig, {**table, **parts}, "the team")
        if is_in_file(config.protocol):
            raise InputError("a team file cannot run code; give FILE.py:FUNCTION with --protocol")
        find_protocol(config.protocol)
        return config

    def _member(self, table: dict[str, Any], where: str, folder: Path) -> Member:
        _check_keys(table, Member, where)
        team, documents = table.get("team"), table.get("documents", [])
        if team is None and "model" not in table:
            raise InputError(f'{where} has no "model"')
        try:
            if isinstance(team, str | dict):
                team = self.team_in(_within(folder, team)) if isinstance(team, str) else self._config(team, folder)
            elif team is not None:
                raise InputError('"team" is the name of a team file, in quotes')
            documents = [
                _document(each, folder) for each in (documents if isinstance(documents, list) else [documents])
            ]
            servers = table.get("mcp", [])
            mcp = [_mcp_server(each, folder) for each in (servers if isinstance(servers, list) else [servers])]
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        return anchored(_build(Member, {**table, "team": team, "documents": documents, "mcp": mcp}, where), folder)


def _within(folder: Path, name: str) -> Path:
    if "\0" in name:
        raise InputError("a file's name cannot hold a null character")
    return folder / os.path.expanduser(name)


def _mcp_server(given: object, folder: Path) -> McpServer:
    if not isinstance(given, dict):
        raise InputError('write each MCP server under a line [[members.mcp]], with a "command" or a "url"')
    if isinstance(given.get("command"), str):
        raise InputError('"command" is a list of the program and its arguments, such as ["python", "server.py"]')
    server: McpServer = _build(McpServer, given, "[[members.mcp]]")
    return replace(server, folder=os.path.abspath(_within(folder, server.folder or ""))) if server.command else server


def _document(given: object, folder: Path) -> Document:
    if isinstance(given, str):
        return read_document(_within(folder, given))
    match given:
        case {"text": str(text), **rest} if rest.keys() <= {"name"}:
            return Document(str(rest.get("name", "")), text)
    raise InputError('each of "documents" is the name of a file, or {text = "..."}')


def anchored(member: Member, folder: Path) -> Member:
    """The member with its model's path made absolute, so that a run resumes from any folder."""
    path = local_path(member.spec.name, folder) if member.model.startswith("local:") else None
    return member if path is None else replace(member, model=f"local:{path}")


def _build(kind: type, table: Mapping[str, Any], where: str) -> Any:
    _check_keys(table, kind, where)
    try:
        return (_MEMBER if kind is Member else codec(kind)).validate_python(table)
    except ValidationError as invalid:
        # Not pydantic's own text, which repeats the input: that may be a key in the wrong place.
        error = invalid.errors()[0]
        if not error["loc"]:
            raise InputError(f"{where}: {error['ctx']['error']}") from None
        key = ".".join(map(str, error["loc"]))
        if error["type"] == "missing":
            raise InputError(f'{where} has no "{key}"') from None
        raise InputError(f'{where}: "{key}" {error["msg"].removeprefix("Input ")}') from None


def _check_keys(table: Mapping[str, Any], kind: type, where: str) -> None:
    known = [field.name for field in fields(kind)]
    for key, value in table.items():
        if key in _NOT_IN_FILES and kind is not McpServer:
            raise InputError(f'{where} has "{key}", but a team file cannot run code; {_NOT_IN_FILES[key]}')
        if key in known:
            if isinstance(value, bool) and key not in (
                "ask_everyone",
                "labelled",
                "by_distribution",
                "approval",
                "autopilot",
                "web_search",
                "vision",
            ):
                raise InputError(f'{where}: "{key}" cannot be true or false')
            continue
        places = (place for other, place in _PLACES.items() if key in (field.name for field in fields(other)))
        if key.lower() in ("api_key", "apikey", "key", "token"):
            advice = 'keep the key in an environment variable, and give its name as "api_key_env"'
        elif place := next(places, None):
            advice = f"that belongs {place}"
        else:
            advice = suggestion(key, known)
        raise InputError(f'{where} has "{key}"; {advice}')
