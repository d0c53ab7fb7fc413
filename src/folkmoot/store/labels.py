"""Turns, and what judges and people have said that they show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from folkmoot.store.tables import labels, turns
from folkmoot.store.transactions import Database, upsert

_ADD_TURN = upsert(
    lambda insert: (new := insert(turns)).on_conflict_do_update(
        index_elements=["id"], set_={"is_offered": True}, where=new.excluded.is_offered
    )
)
_LABEL = upsert(
    lambda insert: (new := insert(labels)).on_conflict_do_update(
        index_elements=list(labels.primary_key),
        set_={name: new.excluded[name] for name in ("is_shown", "quote", "probability")},
    )
)


@dataclass(frozen=True)
class Excerpt:
    """A turn, with nothing to tell who or what made it."""

    id: str
    transcript: str
    speaker: str
    context: str
    text: str
    is_offered: bool = True


@dataclass(frozen=True)
class Label:
    turn: str
    behaviour: str
    labeller: str
    by_person: bool
    is_shown: bool
    quote: str | None = None
    probability: float | None = None  # an embedded judge's


def store_labels(database: Database, given: Sequence[Label], excerpts: Sequence[Excerpt] = ()) -> None:
    with database.transaction() as connection:
        for statement, rows in ((_ADD_TURN, excerpts), (_LABEL, given)):
            if rows:
                connection.execute(statement(connection), [asdict(row) for row in rows])


def stored_labels(database: Database) -> list[tuple[str, Label]]:
    """Each with its turn's transcript."""
    with database.reading() as connection:
        return [
            (row[0], Label(*row[1:])) for row in connection.execute(sa.select(turns.c.transcript, labels).join(labels))
        ]


def labelled_by_people(database: Database, behaviour: str) -> dict[Excerpt, bool]:
    """Each turn with the label that most of them gave it. One on which they are level is left out."""
    wanted = labels.c.behaviour == behaviour, labels.c.by_person
    leads = Counter[Excerpt]()
    with database.reading() as connection:
        given = sa.select(labels.c.is_shown, turns).select_from(turns.join(labels)).where(*wanted)
        for is_shown, *turn in connection.execute(given.order_by(turns.c.id)):
            leads[Excerpt(*turn)] += 1 if is_shown else -1
    return {turn: lead > 0 for turn, lead in leads.items() if lead}


def offered_to(database: Database, person: str) -> tuple[Excerpt | None, int, int]:
    """The next turn that they have not labelled, how many they have, and how many are left.

    Ids are hashes, so the order is as good as random, and the same for everyone.
    """
    done = sa.select(labels.c.turn).where(labels.c.labeller == person, labels.c.by_person)
    left, counted = (turns.c.is_offered, turns.c.id.not_in(done)), sa.select(sa.func.count()).select_from(turns)
    with database.reading() as connection:
        row = connection.execute(sa.select(turns).where(*left).order_by(turns.c.id).limit(1)).first()
        labelled, remaining = (
            connection.scalar(counted.where(*which)) or 0 for which in ([turns.c.id.in_(done)], left)
        )
    return Excerpt(*row) if row else None, labelled, remaining


def is_offered(database: Database, turn: str) -> bool:
    with database.reading() as connection:
        return bool(connection.scalar(sa.select(turns.c.is_offered).where(turns.c.id == turn)))
