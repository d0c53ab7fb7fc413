"""A scenario's clock, and events that come from a table."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from itertools import islice
from pathlib import Path

from dateutil.relativedelta import relativedelta

from folkmoot.answers.chances import read_outcome
from folkmoot.errors import InputError, suggestion
from folkmoot.memory.times import days_come_first, moment
from folkmoot.simulation.scenario import MOST_EVENTS, MOST_STEPS, Event, Value
from folkmoot.tables.formats import as_text, heading
from folkmoot.tables.numbers import decimal_pointer
from folkmoot.tables.reading import open_table

TIME, TEXT = ("date", "time", "at", "datetime", "timestamp"), ("text", "news", "event")
UNDATED = datetime(2000, 1, 1)
USUAL_STEPS = 5
STEP = re.compile(r"(\d{1,4}) ?(minute|hour|day|week|month|year)s?", re.I)


def wall_time(when: object, day_first: bool | None = None) -> datetime:
    """As it is written, less any zone, since a scenario has one clock."""
    return moment(when if isinstance(when, date) else as_text(when), day_first, keeps_zone=True).replace(tzinfo=None)


def clock(start: object, step: object, steps: object, rows: Sequence[Event]) -> tuple[list[datetime], bool]:
    """The time of each step, and whether those are the table's own."""
    if steps is not None and not (type(steps) is int and 1 <= steps <= MOST_STEPS):
        raise InputError(f'"steps" must be a whole number from 1 to {MOST_STEPS:,}')
    stamps = sorted({row.at for row in rows if row.at})
    first = wall_time(start) if start is not None else stamps[0] if stamps else UNDATED
    if step is None and stamps:
        if not (times := [stamp for stamp in stamps if stamp >= first][: steps or MOST_STEPS]):
            raise InputError('the timeline ends before "start"')
        return times, True
    length = STEP.fullmatch(str("1 day" if step is None else step).strip())
    if not (length and int(length[1])):
        raise InputError('"step" is a length of time, such as "1 day", "6 hours" or "2 weeks"; "steps" is how many')
    try:
        one = relativedelta(**{f"{length[2].lower()}s": int(length[1])})
        return [first + one * number for number in range(steps or USUAL_STEPS)], False
    except (ValueError, OverflowError):
        raise InputError("the last step is beyond the year 9999") from None


def events_in(path: Path, state: Mapping[str, Value], actors: Sequence[str]) -> list[Event]:
    """A column named like a key of the state sets it. No other column is read, so none can give the future away."""
    table = open_table(path, TIME)
    columns = {heading(column): column for column in table.columns}
    when, text = (next((columns[name] for name in names if name in columns), None) for names in (TIME, TEXT))
    keys = {key: columns[heading(key)] for key in state if heading(key) in columns}
    if when is None:
        raise InputError(f'{path.name} has no column "date" or "time"')
    if not (text or keys):
        raise InputError(f'{path.name} needs a column "text", or one named like a key of the state: {", ".join(state)}')
    records = list(islice(table, MOST_EVENTS + 1))
    if not 0 < len(records) <= MOST_EVENTS:
        raise InputError(f"{path.name} must have from 1 to {MOST_EVENTS:,} rows")
    cells = [{column: as_text(record.cells.get(column)).strip() for column in table.columns} for record in records]
    stamps = [" ".join(dict.fromkeys([row[when], row.get(columns.get("time", when), "")])).strip() for row in cells]
    pointers = {key: decimal_pointer((row[column] for row in cells), table.semicolons) for key, column in keys.items()}
    day_first, events, given = days_come_first(stamps), [], dict[tuple[datetime, str], Value]()
    for record, row, stamp in zip(records, cells, stamps, strict=True):
        try:
            if record.problem:
                raise InputError(record.problem)
            to = [name.strip() for name in re.split(r"[,;|]", row.get(columns.get("to", "\0"), "")) if name.strip()]
            for name in (name for name in to if name not in actors):
                raise InputError(f'there is no actor "{name}"; {suggestion(name, actors[:50])}')
            at = wall_time(stamp, day_first)
            sets = {key: _value(row[column], state[key], pointers[key]) for key, column in keys.items() if row[column]}
            for key in (key for key, value in sets.items() if given.setdefault((at, key), value) != value):
                raise InputError(f'an earlier row gives another "{key}" for the same time')
            events.append(Event(at=at, text=row[text] if text else "", to=tuple(to) or None, sets=sets))
        except InputError as error:
            raise InputError(f"{path.name}, {record.place}: {error}") from None
    return events


def _value(cell: str, like: Value, pointed: Callable[[str], str]) -> Value:
    if isinstance(like, str):
        return cell
    if isinstance(like, bool):
        if (truth := read_outcome(cell)) is None:
            raise InputError(f'"{cell[:40]}" is neither true nor false')
        return truth == "1"
    bare = re.sub(r"[\s$€£¥']", "", pointed(cell)).replace("−", "-")
    if re.fullmatch(r"[-+]?(?:\d{0,15}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.\d+)?(?<=\d)(?:[eE][-+]?\d\d?)?", bare):
        return float(bare.replace(",", ""))
    raise InputError(f'"{cell[:40]}" is not plainly one number; write it like 1234.5')
