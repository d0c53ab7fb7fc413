"""Who a note may be private to."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Protocol

import sqlalchemy as sa

from folkmoot.errors import InputError, suggestion
from folkmoot.store.database import open_database
from folkmoot.store.tables import notes, runs, texts


class Owner(Protocol):
    """A `Member`, whose name needs no check."""

    @property
    def known_as(self) -> str: ...


def check_owners(space: str, names: Iterable[str]) -> None:
    """Refuse a name that none of the space's teams has. Until a team has used the space, any name may be right."""
    with open_database().reading() as connection:
        here = sa.select(notes.c.number).where(notes.c.space == space)
        new = [name for name in set(names) if not connection.scalar(here.where(notes.c.private_to == name).limit(1))]
        if not new:
            return
        names_it = texts.c.text.contains(json.dumps(space, ensure_ascii=False), autoescape=True)
        teams = connection.scalars(sa.select(texts.c.text).where(texts.c.hash.in_(sa.select(runs.c.team)), names_it))
        members = {member for team in teams for member in _members(json.loads(team), space)}
    known, aliases = sorted({kept_as for _, kept_as in members}), dict(sorted(members))
    for name in sorted(set(new) - set(known) if known else ()):
        advice = f'its notes are kept as "{aliases[name]}"' if name in aliases else suggestion(name, known)
        raise InputError(
            f'no team that has used the space "{space}" has a member known as "{name}"; {advice} '
            "(for a new member, first ask its team a question)"
        )


def _members(team: Any, space: str) -> Iterator[tuple[str, str]]:
    """Each one's name, and the name under which its notes are kept. `team` is as a run stores it."""
    memory = team.get("memory")
    for member in team.get("members", ()):
        if (memory.get("space") if isinstance(memory, dict) else memory) == space:
            yield member["name"], member.get("remembers_as") or member["name"]
        yield from _members(member.get("team") or {}, space)
