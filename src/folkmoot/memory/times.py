"""Times as people write them: in a table's column, and within a question."""

import calendar
import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import cast

from dateutil import parser
from dateutil.relativedelta import relativedelta

from folkmoot.errors import InputError

When = str | date | float
_NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d\d)(?![\d:])")
_UNIX = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")  # seconds or milliseconds
_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2}
_HOURS |= {"BST": 1, "JST": 9, "AEST": 10, "AEDT": 11}
_EXAMPLE = 'write it like "2025-05-18 13:47" or "18 May 2025"'

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH = "|".join([*MONTHS, *(month[:3] for month in MONTHS), "sept"])
_WORDED = re.compile(
    rf"\b(?:(?P<in>in|during|of)\s)?(?:(?P<day>\d\d?)(?:st|nd|rd|th)?\s(?:of\s)?)?(?P<month>{_MONTH})\b\.?"
    r"(?:\s(?P<later>\d\d?)(?:st|nd|rd|th)?\b)?(?:,?\s?(?:of\s)?(?P<year>\d{4})\b)?"
)
_ISO = re.compile(r"\b(\d{4})-(\d\d)(?:-(\d\d))?\b")
_YEAR = re.compile(r"(?<![\w$£€#.-])(1[89]\d\d|20\d\d)\b")
_RELATIVE = re.compile(r"\b(?:today|yesterday|(last|this|past)\s(week|month|year))\b")


def days_come_first(column: Iterable[str]) -> bool | None:
    """Whether 3/4/2025 is in April, if the other dates of its column tell."""
    found = [(int(each[1]), int(each[3])) for text in column if (each := _NUMERIC.search(text[:100]))]
    first, second = any(a > 12 for a, _ in found), any(b > 12 for _, b in found)
    return first if first != second else None


def moment(when: When, day_first: bool | None = None, *, keeps_zone: bool = False) -> datetime:
    """In this machine's zone, unless it `keeps_zone` as it was written, or none."""
    try:
        if isinstance(when, date):
            read = when if isinstance(when, datetime) else datetime(when.year, when.month, when.day)
        else:
            read = _parsed(str(when).strip(), day_first)
        if not 1000 <= read.year < 9000:
            raise ValueError
        return read if keeps_zone else read.astimezone()
    except InputError:
        raise
    except (ValueError, ArithmeticError, OSError):
        raise InputError(f'"{str(when)[:60]}" is not a time that can be read; {_EXAMPLE}') from None


@lru_cache(maxsize=1000)
def _parsed(text: str, day_first: bool | None) -> datetime:
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]))
    if len(text) > 100 or (text.replace(".", "", 1).isdigit() and len(text) not in (4, 8, 14)):
        raise ValueError
    numeric = _NUMERIC.search(text)
    if numeric and day_first is None and numeric[2] == ".":
        day_first = True  # wherever dates are written with stops
    if (
        numeric
        and day_first is None
        and int(numeric[1]) != int(numeric[3])
        and max(map(int, numeric.group(1, 3))) <= 12
    ):
        raise InputError(f'in "{text}" the day could come first or second; {_EXAMPLE}')
    # The parser takes "UTC+2" in the POSIX way, as two hours behind.
    plain, is_day_first = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text), bool(numeric and day_first)
    read, other = (
        parser.parse(plain, default=datetime(y, 1, 1), dayfirst=is_day_first, tzinfos=_zone) for y in (2000, 2004)
    )
    if read != other:
        raise InputError(f'"{text}" has no year; {_EXAMPLE}')
    return cast(datetime, read)


def _zone(name: str | None, offset: int | None) -> int | None:
    if offset is None and name and name not in _HOURS:
        raise InputError(f'the time zone "{name}" is not known; give its offset, such as +05:30')
    return 3600 * _HOURS[name] if offset is None and name else offset


def span_in(query: str, now: datetime) -> tuple[float, float] | None:
    """From the start of the first day, month or year that the query names to the end of the last."""
    text, spans = " ".join(query.casefold().split()), []
    named: list[tuple[int | None, int | None, int | None]] = [
        (int(year), int(month), int(day) if day else None) for year, month, day in _ISO.findall(text)
    ]
    for each in _WORDED.finditer(text):
        day, month = each["day"] or each["later"], 1 + [name[:3] for name in MONTHS].index(each["month"][:3])
        if day or each["year"] or each["in"]:
            named.append((int(each["year"]) if each["year"] else None, month, int(day) if day else None))
    stated = next((year for year, _, _ in named if year), None)
    for year, in_month, on_day in named or [(int(year), None, None) for year in _YEAR.findall(text)]:
        year = year or stated or now.year - ((in_month or 1) > now.month)
        if (
            1000 <= year < 9000
            and (in_month or 1) <= 12
            and (on_day or 1) <= calendar.monthrange(year, in_month or 1)[1]
        ):
            start = datetime(year, in_month or 1, on_day or 1)
            length = relativedelta(days=1) if on_day else relativedelta(months=1 if in_month else 12)
            spans.append((start, start + length))
    if not spans and (relative := _RELATIVE.search(text)):
        today = datetime(now.year, now.month, now.day)
        days = {"week": 7, "month": 31, "year": 366}.get(relative[2], relative[0] == "yesterday")
        start = today - timedelta(days * (2 if relative[1] == "last" else 1))
        spans.append((start, today + timedelta(relative[0] != "yesterday")))
    return (min(spans)[0].timestamp(), max(end for _, end in spans).timestamp()) if spans else None
