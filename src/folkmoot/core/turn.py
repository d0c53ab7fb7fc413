"""What members said, round by round."""

from collections.abc import Callable
from dataclasses import dataclass

from folkmoot.core.member import Member
from folkmoot.core.prompt import Prompt
from folkmoot.models.chat import Fault, Usage


@dataclass(frozen=True)
class Stage:
    """A round as a protocol plans it. A member whose prompt is `None` sits it out."""

    title: str
    prompt: Callable[[Member], Prompt | None]


@dataclass(frozen=True)
class Place:
    """Where in a run a member is asked."""

    path: str
    member: str
    round: int
    stage: str


@dataclass(frozen=True)
class Attempt:
    """One request to a model, as it is journalled."""

    place: Place
    usage: Usage
    seconds: float
    text: str = ""
    cut: bool = False
    error: str | None = None
    fault: Fault | None = None
    final: bool = True  # false if another attempt is to follow
    retry_after: float = 0.0
    starved_at: float | None = None  # the cost limit, if that is what cut the reply off


@dataclass(frozen=True)
class Reply:
    text: str = ""
    cut: bool = False
    error: str | None = None
    lasting: bool = False  # the error would only happen again, so the member is not asked further


@dataclass(frozen=True)
class Turn:
    """A member's part in a round. With text and no answer it abstained; with an error it failed."""

    member: str
    round: int
    text: str = ""
    answer: str | None = None
    error: str | None = None


Round = tuple[Turn, ...]
