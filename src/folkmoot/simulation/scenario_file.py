"""Reading a scenario file, with any changes that a what-if makes, and saying exactly what is wrong with one."""

import os
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from folkmoot.errors import InputError, suggestion
from folkmoot.files import LARGEST_TOML, decode, read_bytes, read_toml
from folkmoot.simulation.scenario import Action, Actor, Event, Outcome, Scenario
from folkmoot.simulation.timeline import clock, events_in, wall_time

SHIPPED = Path(__file__).with_name("scenarios")
PARTS = {"actors": Actor, "actions": Action, "events": Event, "outcomes": Outcome}
CLOCK = ("start", "step", "steps", "timeline")
WORKED_OUT = ("times", "is_dated", "follows_timeline", "source", "later_rows")
KEYS = [*(key for key in Scenario.model_fields if key not in WORKED_OUT), *CLOCK]
LISTS = ("memory", "knows", "by", "changes", "to", "disguise")


def shipped() -> list[str]:
    return sorted(file.stem for file in SHIPPED.glob("*.toml"))


def located(name: str | os.PathLike[str]) -> Path:
    """A file; failing that, a scenario that ships."""
    path = Path(os.path.expanduser(name))
    if not path.is_file() and str(name) in shipped():
        return SHIPPED / f"{name}.toml"
    if not path.exists():
        raise InputError(f"there is no file {name}; the scenarios that ship are {', '.join(shipped())}")
    return path


def read_scenario(
    path: Path, changes: Sequence[str] = (), timeline: Path | None = None, steps: int | None = None, trust: bool = False
) -> Scenario:
    """A `timeline` takes the place of the file's own, and of its clock."""
    table = read_toml(path)
    try:
        if timeline:
            table = {key: value for key, value in table.items() if key not in ("start", "step")}
            table["timeline"] = os.path.abspath(timeline.expanduser())
        table |= {} if steps is None else {"steps": steps}
        for change in changes:
            _change(table, change)
        return _built(table, path.parent, trust)
    except InputError as error:
        raise InputError(f"{path.name if path.parent == SHIPPED else path}: {error}") from None


def check_self_contained(path: Path, changes: Sequence[str]) -> None:
    """Raise `InputError` if the scenario, under any of these what-ifs, names a file or a model."""
    for change in ("", *changes):
        table = read_toml(path)
        if change:
            _change(table, change)
        named: list[str] = [
            key for actor in _parts("actors", table.get("actors", [])) for key in ("team", "model") if key in actor
        ]
        named += ["timeline"] * ("timeline" in table) + ["rules"] * (table.get("rules") not in (None, *shipped()))
        if named:
            raise InputError(f'"{named[0]}" names a file or a model, which a scenario that is played here may not')


def _change(table: dict[str, Any], change: str) -> None:
    """`change` is PATH=VALUE. In a list, a name or a number picks the item."""
    path, equals, written = (part.strip() for part in change.partition("="))
    if not equals:
        raise InputError(f'a what-if is written PATH=VALUE, such as state.tension=8, not "{change}"')
    *above, key = path.split(".")
    place: Any = table
    for part in above:
        if isinstance(place, list) and all(isinstance(item, dict) for item in place):
            numbered = {str(number): item for number, item in enumerate(place, 1)}
            place = numbered | {str(item["name"]): item for item in place if "name" in item}
        if not isinstance(place, dict) or part not in place:
            known = list(place)[:100] if isinstance(place, dict) else ()
            raise InputError(f'the what-if "{path}" names "{part}", which is not there; {suggestion(part, known)}')
        place = place[part]
    if not isinstance(place, dict):
        raise InputError(f'the what-if "{path}" must end in a key, as in actors.NAME.goal')
    if above[-1:] in (["state"], ["secret"]) and key not in place:
        raise InputError(f'the what-if "{path}" names "{key}", which is not there; {suggestion(key, place)}')
    value: object = written
    with suppress(ValueError, RecursionError):
        value = tomllib.loads(f"value = {written}")["value"]
    if key in place and isinstance(place[key], int | float) and isinstance(value, str):
        raise InputError(f'the what-if "{path}" takes a number, or true or false, and not "{written}"')
    place[key] = value


def _built(table: dict[str, Any], folder: Path, trust: bool) -> Scenario:
    _check_keys(table, KEYS, "the scenario")
    parts = {key: _parts(key, table[key]) for key in PARTS if key in table}
    for actor in parts.get("actors", ()):
        if isinstance(actor.get("team"), str):
            actor["team"] = str(_beside(folder, actor["team"]))
    for event in (event for event in parts.get("events", ()) if "at" in event):
        event["at"] = wall_time(event["at"])
    settings = {**_listed({key: value for key, value in table.items() if key not in CLOCK}), **parts}
    rows = []
    if "timeline" in table:
        declared = _validated({**settings, "times": [0]})
        rows = events_in(_beside(folder, str(table["timeline"])), declared.keys, list(declared.cast))
    times, follows = clock(table.get("start"), table.get("step"), table.get("steps"), rows)
    is_dated = bool(rows) or "start" in table
    if not is_dated and any("at" in event for event in parts.get("events", ())):
        raise InputError('an event is "at" a time, so the scenario needs a "start"')
    played = [row for row in rows if row.at and row.at <= times[-1]]
    source = _source(folder, table.get("rules"), trust)
    worked_out = dict(zip(WORKED_OUT, (times, is_dated, follows, source, len(rows) - len(played)), strict=True))
    return _validated({**settings, **worked_out, "events": [*parts.get("events", ()), *played]})


def _parts(key: str, given: object) -> list[dict[str, Any]]:
    if not (isinstance(given, list) and all(isinstance(each, dict) for each in given)):
        raise InputError(f"give each of the {key} a table of its own, under a line [[{key}]]")
    for number, each in enumerate(given, 1):
        _check_keys(each, list(PARTS[key].model_fields), _named(key, number, each))  # type: ignore[attr-defined]
    return list(map(_listed, given))


def _listed(table: dict[str, Any]) -> dict[str, Any]:
    return {key: [value] if key in LISTS and isinstance(value, str) else value for key, value in table.items()}


def _named(key: str, number: int, part: object) -> str:
    name = part.get("name") if isinstance(part, dict) else None
    return f'{key[:-1]} "{name}"' if name else f"{key[:-1]} {number}"


def _check_keys(table: dict[str, Any], known: Sequence[str], where: str) -> None:
    for key in (key for key in table if key not in known):
        advice = "that belongs at the top of the file, above any table" if key in KEYS else suggestion(key, known)
        raise InputError(f'{where} has "{key}"; {advice}')


def _validated(settings: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(settings)
    except ValidationError as invalid:
        error, where = invalid.errors()[0], "the scenario"
        if not (place := error["loc"]):
            raise InputError(str(error["ctx"]["error"])) from None
        if place[0] in PARTS and len(place) > 2 and isinstance(number := place[1], int):
            where, place = _named(str(place[0]), number + 1, settings[str(place[0])][number]), place[2:]
        key, fault = ".".join(map(str, place[:2])), error["msg"].removeprefix("Input ")
        if error["type"] == "missing":
            raise InputError(f'{where} has no "{key}"') from None
        if error["type"] == "string_pattern_mismatch":
            fault = "must be up to 60 letters, digits and underscores; an actor's name may have spaces"
        elif place[0] == "takes":
            fault = 'is "actor", "text", a list of choices, or a range such as [0, 10]'
        elif place[0] in ("state", "secret", "sets", "needs"):
            fault = "must hold numbers, texts, true or false"
        raise InputError(f'{where}: "{key}" {fault}') from None


def _beside(folder: Path, name: str) -> Path:
    if "\0" in name:
        raise InputError("a file's name cannot hold a null character")
    return (folder / os.path.expanduser(name)).absolute()


def _source(folder: Path, rules: object, trust: bool) -> str | None:
    if rules is None or rules in shipped():
        return None
    if not str(rules).endswith(".py"):
        raise InputError(f'"rules" is a Python file, or one of: {", ".join(shipped())}')
    if not trust:
        raise InputError(f"its rules are Python, which runs with all your rights; read {rules}, and then give --trust")
    return decode(read_bytes(_beside(folder, str(rules)), LARGEST_TOML), rules)
