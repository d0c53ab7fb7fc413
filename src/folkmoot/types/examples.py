"""The labelled examples that a team keeps, and what they say of one question."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from folkmoot.errors import InputError

LONGEST_EXAMPLE = 1200  # characters, which is about as much as the embedder reads
CASES = "Similar cases, with their right answers"  # their heading in a prompt
NO_EMBEDDER = "the team's examples need the embedder, so make it available or fit the team again without examples"


@dataclass(frozen=True, kw_only=True)
class ExampleSet:
    """The table [examples] of a team file. `fit` writes it, and it may be written by hand.

    Args:
        shortlist: If not 0, the other members are shown only so many choices, and the nearest examples.
        sharpness: What a label's similarity to the question is multiplied by, to give its log-odds.
        base_rates: From 0 to 1, how much a label gains from having more examples.
        texts: The examples of each label.

    Example:
        >>> Team([Member("examples", "examples")], examples=ExampleSet(texts={"refund": ["I want my money back."]}))
    """

    shortlist: int = 0
    sharpness: float = 20.0
    base_rates: float = 0.0
    texts: dict[str, tuple[str, ...]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if any(isinstance(texts, str) for texts in self.texts.values()):
            raise InputError("each label's texts are a list, even of one item")
        object.__setattr__(self, "texts", {label: tuple(texts) for label, texts in self.texts.items()})
        if self.shortlist < 0 or self.shortlist == 1:
            raise InputError('"shortlist" is 2 or more, or 0 for none')
        if not (0 < self.sharpness < 1000 and 0 <= self.base_rates <= 1):
            raise InputError('"sharpness" is above 0 and below 1000, and "base_rates" is from 0 to 1')

    def covers(self, choices: Iterable[str]) -> bool:
        """Whether these choices are its labels. Only then is a shortlist made of them."""
        return self.texts.keys() == set(choices)

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """Each text with its label."""
        return [(text, label) for label, texts in self.texts.items() for text in texts]

    @cached_property
    def mark(self) -> str:
        """A digest of all of it."""
        whole = json.dumps([self.shortlist, float(self.sharpness), float(self.base_rates), self.pairs])
        return hashlib.sha256(whole.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class ExampleVote:
    """What the examples say of a question, as it is journalled."""

    TAG: ClassVar[str] = "examples"
    answer: str
    probability: float
    shortlist: tuple[str, ...] = ()  # in the order of the question's choices
    cases: tuple[tuple[str, str], ...] = ()  # texts with their labels, the nearest last
