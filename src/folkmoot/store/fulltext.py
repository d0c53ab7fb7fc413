"""The full-text index of notes, which triggers keep in step with them."""

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

_HOLDING = sa.text(
    "SELECT group_concat(rowid) FROM fulltext WHERE fulltext MATCH :word AND rowid BETWEEN :low AND :high"
)


def notes_with(connection: sa.Connection, word: str, low: int, high: int) -> NDArray[np.int64]:
    """The numbers, from `low` to `high`, of the notes that hold some form of the word."""
    quoted = '"{}"'.format(word.replace('"', '""'))
    # As one string, since making a Python object of each row takes ten times as long as finding it.
    found = connection.scalar(_HOLDING, {"word": quoted, "low": low, "high": high})
    return np.fromstring(found or "", np.int64, sep=",")


def compact(connection: sa.Connection) -> None:
    """Until then, the words of a changed note are only marked as gone."""
    connection.exec_driver_sql("INSERT INTO fulltext (fulltext) VALUES ('optimize')")
