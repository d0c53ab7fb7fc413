"""What shape of answer a question wants, and what members call its choices."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import Literal

Kind = Literal["auto", "choice", "number", "math", "text", "probability", "json", "code", "open"]

LONGEST_NAME = 300  # characters; a longer choice is never to be copied out
FEW = 5  # choices
LONGEST_LABEL = 6  # words; a longer choice is a statement, which nobody would shorten to a letter in it
# A letter that stands as a name, as in "Response B", "model_a" or "A>B". Not an article, a unit or a variable.
NAMING_LETTER = re.compile(
    r"""
    ^(?: [B-HJ-Z] | [AI](?![ ](?!(?:is|wins|only)\b)\w) ) (?![^\W_]|['./]\w|\.[ ][a-z])
    | (?<=[^\W\d]{2}[ _-]) (?: [A-Z](?![^\W_]|['./]\w) | [a-z]$ ) | (?<=\()[A-Za-z](?=\)$) | ^[a-z]$
    """,
    re.X,
)
NO_NAME = re.compile(r"\b[A-Za-z],? (?:and|or|nor|&) [A-Za-z]\b|[\\^]|\w= |\w,\w")  # "Both A and B", or a formula
LETTERED_THING = re.compile(r"\b([A-Za-z]{3,20}) ([AB])\b(?!['./-]\w)|^\W{0,3}([AB]):", re.M)


@dataclass(frozen=True)
class Form:
    """The kind of answer wanted. The question lets the reader tell an echo from an answer."""

    kind: Kind
    choices: tuple[str, ...] = ()
    question: str = ""
    schema: str = '{"type": "object"}'

    @cached_property
    def is_lettered(self) -> bool:
        """Whether members see letters beside the choices: not if those would run out, or could mean something else."""
        if not self.choices or max(map(len, self.choices)) > LONGEST_NAME:
            return True
        if len(self.choices) > len(ascii_uppercase) or _collide(self.choices):
            return False
        are_labels = all(len(c.split()) <= LONGEST_LABEL and c[:1].isalpha() for c in self.choices)
        is_plain = all(choice == label(at) for at, choice in enumerate(self.choices))
        if is_plain or not are_labels:
            return True
        # Where the question has a "Response A" and a "Response B", a letter means one of those.
        things = {(noun, letter or heading) for noun, letter, heading in LETTERED_THING.findall(self.question)}
        return not any((noun, "B") in things for noun, letter in things if letter == "A")

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What a member is to answer, for each choice."""
        return tuple(label(at) if self.is_lettered else " ".join(c.split()) for at, c in enumerate(self.choices))


@lru_cache(maxsize=64)
def _collide(choices: tuple[str, ...]) -> bool:
    """Whether a letter in one choice's name would be the letter of another choice."""
    letters = ascii_uppercase[: len(choices)]
    names = ((at, c) for at, c in enumerate(choices) if len(c.split()) <= LONGEST_LABEL and not NO_NAME.search(c))
    found = [(at, letter.upper()) for at, name in names for letter in NAMING_LETTER.findall(name)]
    # Among many choices, nobody would call the one "Hemophilia A" by its letter.
    is_name = len(found) > 1 or len(choices) <= FEW or any(len(choices[at]) <= 2 for at, _ in found)
    return is_name and any(letter in letters.replace(letters[at], "") for at, letter in found)


def label(index: int) -> str:
    """The letters for a position counted from 0: A, B, ... Z, AA, AB, ..."""
    letters = ""
    while index >= 0:
        index, place = divmod(index, len(ascii_uppercase))
        letters = ascii_uppercase[place] + letters
        index -= 1
    return letters
