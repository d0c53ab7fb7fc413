"""What does not change in a game: its rooms, its things, and who can do what."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Cell = tuple[int, int]
Kind = Literal["paint", "bowl", "pedestal", "lever", "plate", "door"]

NAMES = ("Eira", "Harry", "James", "Jeannette", "Martha")
PRIMARIES = ("red", "yellow", "blue")
RECIPES = {
    **{colour: (colour,) for colour in PRIMARIES},
    "orange": ("red", "yellow"),
    "green": ("yellow", "blue"),
    "purple": ("red", "blue"),
}
COLOURS = tuple(RECIPES)
ROOM = (8, 6)  # from one wall to the next, across and down
SOLID = ("paint", "bowl", "pedestal", "lever")


@dataclass(frozen=True)
class Thing:
    name: str  # a door, its lever and its plate end in the same letter
    kind: Kind
    at: Cell
    colour: str | None = None  # of a paint, or that a pedestal needs
    reader: str | None = None
    opener: Literal["lever", "plate"] | None = None  # of a door; one with none is always open


@dataclass(frozen=True)
class World:
    rooms: tuple[int, int]
    things: tuple[Thing, ...]
    starts: dict[str, Cell]  # by player, in the order of play
    palettes: dict[str, tuple[str, ...]]  # the paints that each can take
    hands: int

    @property
    def size(self) -> tuple[int, int]:
        return self.rooms[0] * ROOM[0] + 1, self.rooms[1] * ROOM[1] + 1

    @cached_property
    def named(self) -> dict[str, Thing]:
        return {thing.name: thing for thing in self.things}

    @cached_property
    def placed(self) -> dict[Cell, Thing]:
        return {thing.at: thing for thing in self.things}

    @cached_property
    def pedestals(self) -> tuple[Thing, ...]:
        return tuple(thing for thing in self.things if thing.kind == "pedestal")

    def is_wall(self, cell: Cell) -> bool:
        return not (cell[0] % ROOM[0] and cell[1] % ROOM[1]) and cell not in self.placed


def is_beside(first: Cell, second: Cell) -> bool:
    """Within reach, which a diagonal is."""
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) <= 1


def blend(paints: tuple[str, ...]) -> str | None:
    return next((c for c, recipe in RECIPES.items() if len(recipe) == 2 and sorted(recipe) == sorted(paints)), None)


def rooms_at(cell: Cell) -> set[Cell]:
    """Its room; or for a doorway, both."""
    return {((cell[0] + shift) // ROOM[0], (cell[1] + shift) // ROOM[1]) for shift in (-1, 0)}
