"""Studies, and people's seats in games."""

import secrets
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

import sqlalchemy as sa

from folkmoot.store.tables import seats, studies
from folkmoot.store.transactions import Database


@dataclass(frozen=True)
class Study:
    name: str
    consent: str
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    made: float = field(default_factory=time.time)


@dataclass(frozen=True)
class StoredSeat:
    number: int
    token: str
    episode: str
    name: str
    study: str | None
    consented: float | None
    answers: str | None
    participant: int | None


def add_seats(database: Database, places: Iterable[tuple[str, str]], study: Study | None) -> None:
    """A seat, with a secret token, for each episode and name."""
    rows = [
        {"token": secrets.token_hex(16), "episode": episode, "name": name, "study": study and study.id}
        | {"participant": study and number}
        for number, (episode, name) in enumerate(places, 1)
    ]
    with database.transaction() as connection:
        if study:
            connection.execute(studies.insert(), asdict(study))
        if rows:
            connection.execute(seats.insert(), rows)


def stored_seats(database: Database, **having: str) -> list[StoredSeat]:
    with database.reading() as connection:
        found = connection.execute(sa.select(seats).filter_by(**having).order_by(seats.c.number))
        return [StoredSeat(**row) for row in found.mappings()]


def update_seat(database: Database, token: str, **values: object) -> None:
    with database.transaction() as connection:
        connection.execute(seats.update().where(seats.c.token == token).values(**values))


def stored_studies(database: Database, **having: str) -> list[Study]:
    """Newest first."""
    with database.reading() as connection:
        found = connection.execute(sa.select(studies).filter_by(**having).order_by(studies.c.made.desc()))
        return [Study(**row) for row in found.mappings()]


def remove_study(database: Database, study_id: str) -> None:
    """Its games must have been deleted."""
    with database.transaction() as connection:
        connection.execute(studies.delete().where(studies.c.id == study_id))
