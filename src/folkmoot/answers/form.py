"""What shape of answer a question wants."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

Kind = Literal["auto", "choice", "number", "math", "text", "probability", "json", "code", "open"]


@dataclass(frozen=True)
class Form:
    """The kind of answer wanted. The question lets the reader tell an echo from an answer."""

    kind: Kind
    choices: tuple[str, ...] = ()
    question: str = ""
    schema: str = '{"type": "object"}'


def label(index: int) -> str:
    """The letters for a position counted from 0: A, B, ... Z, AA, AB, ..."""
    letters = ""
    while index >= 0:
        index, place = divmod(index, len(ascii_uppercase))
        letters = ascii_uppercase[place] + letters
        index -= 1
    return letters
