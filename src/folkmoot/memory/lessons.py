"""The commons of lessons, in which near-copies are one."""

from dataclasses import replace

import numpy as np
import sqlalchemy as sa

from folkmoot.memory.notes import Draft
from folkmoot.memory.writer import HARMFUL, Writer, vectors_of
from folkmoot.models.embedding import embedder
from folkmoot.store.database import open_database
from folkmoot.store.tables import notes

SAME_LESSON = 0.9  # the cosine of two lessons' own words
COMPARED = 20


def add_lesson(writer: Writer, draft: Draft) -> bool:
    """Whether an earlier lesson says the same, which then counts a use and no new one is stored.

    One that retired as harmful takes in its copies too, or it would come back with a clean record.
    """
    vectors = vectors_of([draft])
    standing = sa.or_(notes.c.retired.is_(None), notes.c.retired == HARMFUL)
    others = sa.select(notes).where(notes.c.space == writer.space, notes.c.kind == "lesson", standing)
    with open_database().reading() as connection:
        rows = connection.execute(others.where(notes.c.thread != draft.thread, notes.c.private_to.is_(None))).all()
        told = sa.and_(notes.c.space == writer.space, notes.c.thread == draft.thread, notes.c.private_to.is_(None))
        # So that forgetting the note of the question retires its lesson.
        episode = connection.scalars(sa.select(notes.c.number).where(told, notes.c.kind == "note")).all()
    rows = sorted(rows, key=lambda row: -float(np.frombuffer(row.vector, "<f4") @ vectors[0]))[:COMPARED]
    # A stored vector stands for the question as well, so the words are compared afresh.
    worded = embedder()([draft.text, *(row.text for row in rows)])
    likeness = worded[1:] @ worded[0]
    if rows and likeness.max() >= SAME_LESSON:
        writer.count([rows[int(likeness.argmax())].number], draft.thread, "used")
        return True
    writer.add([replace(draft, cites=tuple(episode))], vectors)
    return False
