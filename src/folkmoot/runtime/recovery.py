"""Running again without paying for any reply twice: after a prompt was reworded, or a member was out of reach."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from pydantic import TypeAdapter

from folkmoot.errors import InputError
from folkmoot.models.chat import Usage
from folkmoot.store.budget import LOST
from folkmoot.store.database import open_database
from folkmoot.store.history import Parts, request_at
from folkmoot.store.journal import SUPERSEDED, Entry, Journal
from folkmoot.types.turn import Attempt, PersonInput

_BY_A_PERSON = ("words", "remark")
_FROM_REPLIES = ("aside", "said", "roster")  # kinds of step that follow from other steps


@cache
def _attempts() -> TypeAdapter[Attempt]:
    return TypeAdapter(Attempt)


def _turn_of(path: str) -> str:
    """The same for all the attempts at one reply."""
    return path.rpartition("/attempt-")[0] or path


def outages_in(steps: Iterable[tuple[str, str, str]]) -> dict[str, Attempt]:
    """Of steps in order, each a path, kind and result: the last attempts at replies that an outage kept away."""
    last = {_turn_of(path): (path, result) for path, kind, result in steps if kind == "attempt"}
    attempts = ((path, _attempts().validate_json(result)) for path, result in last.values())
    return {path: attempt for path, attempt in attempts if attempt.is_outage}


def is_repairable(journal: Journal) -> bool:
    """Whether the run went on without a member who was out of reach."""
    if any(entry.kind in _BY_A_PERSON for entry in journal.entries.values()):
        return False  # what a person said was an answer to the run as it stood
    return bool(outages_in(steps_in(journal)))


def steps_in(journal: Journal) -> list[tuple[str, str, str]]:
    return [(path, entry.kind, entry.result) for path, entry in journal.entries.items()]


def _round_of(path: str) -> int | None:
    found = re.match(r"round-(\d+)/", path)
    return int(found[1]) if found else None


def _open_to_retry(steps: Sequence[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Without the rounds before the last in which a person spoke, whose words rest on those as they stood."""
    spoke_in = max((_round_of(path) or 0 for path, kind, _ in steps if kind == PersonInput.TAG), default=0)
    return [step for step in steps if (number := _round_of(step[0])) is None or number >= spoke_in]


def retryable_outages(steps: Sequence[tuple[str, str, str]]) -> dict[str, Attempt]:
    """The `outages_in` these steps that `begin_retry` would have asked for again."""
    return outages_in(_open_to_retry(steps))


def begin_retry(journal: Journal) -> None:
    """For a person who asks for it: set aside what members said from the round of the first retryable outage on."""
    steps = _open_to_retry(steps_in(journal))
    first = min(math.inf if (number := _round_of(path)) is None else number for path in outages_in(steps))
    _set_aside(journal, [path for path, _, _ in steps if (number := _round_of(path)) is None or number >= first])


def undo_retry(journal: Journal, before: Mapping[str, Entry]) -> None:
    """Give the run the steps that it had `before`. The new replies are set aside, for another retry to use."""
    _set_aside(journal, [path for path, entry in journal.entries.items() if before.get(path) != entry])
    aside = {(e.request, e.result): at for at, e in journal.entries.items() if at.startswith(SUPERSEDED)}
    for path, entry in before.items():
        if (
            path not in journal
            and not path.startswith(SUPERSEDED)
            and (at := aside.pop((entry.request, entry.result), None))
        ):
            journal.restore(at, path)


def begin_repair(journal: Journal) -> None:
    """If it is repairable and its job has calls left, set aside all that members said.

    `restored` brings back what still fits.
    What it read from memory or wrote there stays, so that its prompts are the same and nothing is noted twice.
    """
    if is_repairable(journal) and not journal.is_job_exhausted:
        _set_aside(journal, journal.entries)


def _set_aside(journal: Journal, paths: Iterable[str]) -> None:
    current = ((path, journal.entries[path]) for path in paths if not path.startswith(SUPERSEDED))
    if said := [path for path, entry in current if entry.has_request or entry.kind in _FROM_REPLIES]:
        journal.supersede(said)


def replayed(journal: Journal, path: str, request: Parts, essentials: Callable[[], Sequence[str]] | None) -> str | None:
    """The result of the step at `path`, if it has one. Raises `InputError` if that answered another request.

    With `essentials`, a request to the same model counts as the same if it holds those texts in order. So a reply is
    not paid for again when a release rewords a prompt, but a ranking is never read against other responses.
    """
    try:
        return journal.replay(path, request)
    except InputError:
        if essentials is None:
            raise
        model, *messages = request_at(open_database(), journal.run_id, path)
        sent, at = "\n".join(text for _, text in messages), 0
        for text in essentials():
            if (at := sent.find(text, at)) < 0:
                raise
        if model != request[0]:
            raise
        return journal.entries[path].result


def restored(journal: Journal, path: str, request: Parts) -> str | None:
    """The result of a superseded step that made this very request at this place. It becomes the step at `path`."""
    for stored_at, original, entry in journal.superseded(request) if request else ():
        if _turn_of(original) != _turn_of(path):
            continue
        if entry.kind == f"{SUPERSEDED}attempt":
            attempt = _attempts().validate_json(entry.result)
            if not attempt.final or attempt.is_outage or attempt.starved_at is not None:
                continue
        journal.restore(stored_at, path)
        return entry.result
    return None


def unused_calls(journal: Journal) -> Usage:
    """What the run's lost and superseded calls used."""
    total = Usage()
    for entry in journal.entries.values():
        if entry.kind == LOST:
            total += TypeAdapter(Usage).validate_json(entry.result)
        elif entry.kind == f"{SUPERSEDED}attempt":
            total += _attempts().validate_json(entry.result).usage
    return total
