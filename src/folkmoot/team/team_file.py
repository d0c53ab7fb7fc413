"""Reading a team file, and saying exactly what is wrong with one."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from folkmoot.core.documents import decode, read_bytes
from folkmoot.core.fit import Fit
from folkmoot.core.limits import Limits
from folkmoot.core.member import Member
from folkmoot.core.roster import Roster, names_after
from folkmoot.errors import InputError, suggestion
from folkmoot.models.local.files import local_path
from folkmoot.protocols import find_protocol, is_in_file

LARGEST_TEAM_FILE = 1_000_000  # bytes
_PLACES = {
    Roster: "at the top of the file, above any table",
    Limits: "under [limits]",
    Member: "under [[members]]",
    Fit: "under [fit]",
}


def read_team_file(path: Path) -> Roster:
    text = decode(read_bytes(path, LARGEST_TEAM_FILE), path)
    try:
        roster = _roster(tomllib.loads(text))
        if is_in_file(roster.protocol):
            raise InputError("a team file cannot run code; give FILE.py:FUNCTION with --protocol")
        find_protocol(roster.protocol)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        advice = "Text goes in straight quotes, and a path with backslashes in 'single' ones."
        raise InputError(f"{path} is not valid TOML: {error}. {advice}") from None
    folder = Path(os.path.expanduser(path)).parent
    return replace(roster, members=[anchored(member, folder) for member in roster.members])


def anchored(member: Member, folder: Path) -> Member:
    """The member with its model's path made absolute, so that a run resumes from any folder."""
    path = local_path(member.spec.name, folder) if member.spec.provider == "local" else None
    return member if path is None else replace(member, model=f"local:{path}")


def _roster(table: dict[str, Any]) -> Roster:
    _check_keys(table, Roster, "the team")
    tables = table.get("members")
    if not (isinstance(tables, list) and tables and all(isinstance(member, dict) for member in tables)):
        raise InputError('give each member a table of its own: a line [[members]], then model = "PROVIDER:MODEL"')
    names = names_after([str(member.get("model", "")) for member in tables])
    members = [
        _build(
            Member, {"name": name, **member}, f'member "{member["name"]}"' if "name" in member else f"member {number}"
        )
        for number, (name, member) in enumerate(zip(names, tables, strict=True), 1)
    ]
    if not isinstance(limits := table.get("limits", {}), dict):
        raise InputError("write the limits under a line [limits]")
    if not isinstance(fit := table.get("fit", {}), dict):
        raise InputError('"fit" is a table, which "folkmoot fit" writes')
    parts = {"members": members, "limits": _build(Limits, limits, "[limits]")}
    roster: Roster = _build(Roster, {**table, **parts, "fit": _build(Fit, fit, "[fit]") if fit else None}, "the team")
    return roster


def _build(kind: type, table: Mapping[str, Any], where: str) -> Any:
    _check_keys(table, kind, where)
    try:
        return TypeAdapter(kind).validate_python(table)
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
        if key in known:
            if isinstance(value, bool) and key != "ask_everyone":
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
