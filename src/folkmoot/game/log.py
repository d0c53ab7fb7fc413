"""What is journalled of an episode. The state at any moment follows from these."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from folkmoot.game.rules import Action
from folkmoot.models.chat import Usage

EPISODE = "episode"  # the kind of run
FAILURE = "failure"  # the kind of step that notes, where people play, that a model failed
Player = Literal["model", "person", "scripted", "random"]
Ending = Literal["won", "cracked", "out of turns", "given up"]
WITHOUT_MODEL: tuple[Player, ...] = ("person", "scripted", "random")


def company_of(players: Iterable[str]) -> str:
    """Any but "person" is an agent."""
    people = {player == "person" for player in players}
    return "agents only" if people == {False} else "people only" if people == {True} else "mixed"


@dataclass(frozen=True)
class Seat:
    name: str
    kind: Player
    model: str = ""  # as it is reported
    # Its model only talks, and the script moves for it. It is stored only if so, as a game is known by its stored text.
    is_assisted: Annotated[bool, Field(exclude_if=operator.not_)] = False

    @property
    def moves_by_model(self) -> bool:
        return self.kind == "model" and not self.is_assisted

    @property
    def label(self) -> str:
        return f"{self.model} with script" if self.is_assisted else self.model or self.kind


@dataclass(frozen=True)
class Setup:
    level: int
    seed: int
    seats: tuple[Seat, ...]
    probes: int = 0  # a model is probed before every so many of its turns
    turns: int | None = None  # for each player, if not the level's own

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def world(self) -> tuple[int, int, int]:
        """All that the world is made from."""
        return self.level, len(self.seats), self.seed

    @property
    def company(self) -> str:
        return company_of(seat.kind for seat in self.seats)

    @property
    def lineup(self) -> str:
        labels = [seat.label for seat in self.seats]
        return labels[0] if len(set(labels)) == 1 else " + ".join(sorted(labels))

    @property
    def subject(self) -> str:
        """In the place of a question: it seeds models' sampling, and is what their memory is searched for."""
        return f"The colour game {self.level} {self.seed}"

    @property
    def title(self) -> str:
        """Without the seed, from which a player could work out the clues."""
        return f"The colour game, level {self.level}: {self.lineup}"


@dataclass(frozen=True)
class Scratchpad:
    plan: str = ""
    assumptions: str = ""
    partners: str = ""


@dataclass(frozen=True)
class Probe:
    about: Literal["holds", "knows"]
    question: str
    truth: str
    answer: str | None
    in_sight: bool  # whether the player could simply look


@dataclass(frozen=True)
class Entry:
    """A player's turn; or, where people play, one step of a walk."""

    player: str
    actions: tuple[Action, ...] = ()
    command: str | None = None  # as it was given; `None` if this is no turn
    refusal: str | None = None
    scratchpad: Scratchpad | None = None
    probe: Probe | None = None
    usage: Usage = field(default_factory=Usage)
    seconds: float = 0.0
    failure: str | None = None  # of its model, which cost it this turn

    @property
    def said(self) -> str:
        return " ".join(action.target for action in self.actions if action.verb == "say")


@dataclass(frozen=True)
class EpisodeResult:
    ending: Ending
    steps: int
    par: int
    messages: int
    refusals: int
    seconds: float
    usage: Usage
    probes: tuple[Probe, ...]
