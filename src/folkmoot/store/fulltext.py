"""The full-text index of notes, which the database keeps in step with them."""

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

# As one string, since making a Python object of each row takes ten times as long as finding it.
_IN_SQLITE = sa.text(
    "SELECT group_concat(rowid) FROM fulltext WHERE fulltext MATCH :word AND rowid BETWEEN :low AND :high"
)
_WORDS = r"regexp_replace({}, '[[\:punct\:]]', ' ', 'g')"
_IN_POSTGRES = sa.text(
    "SELECT string_agg(CAST(number AS text), ',' ORDER BY number) FROM notes WHERE number BETWEEN :low AND :high "
    f"AND to_tsvector('stems', {_WORDS.format('text')}) @@ phraseto_tsquery('stems', {_WORDS.format(':word')})"
)


def notes_with(connection: sa.Connection, word: str, low: int, high: int) -> NDArray[np.int64]:
    """The numbers, from `low` to `high`, of the notes that hold some form of the word."""
    query = _IN_SQLITE if connection.dialect.name == "sqlite" else _IN_POSTGRES
    quoted = '"{}"'.format(word.replace('"', '""'))
    return np.fromstring(connection.scalar(query, {"word": quoted, "low": low, "high": high}) or "", np.int64, sep=",")


def compact(connection: sa.Connection) -> None:
    """Until then, SQLite only marks the words of a changed note as gone."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("INSERT INTO fulltext (fulltext) VALUES ('optimize')")
