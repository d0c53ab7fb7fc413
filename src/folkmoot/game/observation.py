"""What one player sees of a state, and remembers. Every prompt and page of a player is made from this alone."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from folkmoot.game.rules import State, door_state
from folkmoot.game.world import ROOM, SOLID, Cell, Kind, Thing, World, rooms_at

Area = tuple[int, int, int, int]  # left, top, right and bottom, with the walls


@dataclass(frozen=True)
class SeenThing:
    name: str
    kind: Kind
    at: Cell
    state: str = ""  # a door is open, held or closed; a lever up or pulled; a pedestal sealed, read or filled
    colour: str | None = None
    reader: str | None = None
    opener: str | None = None


@dataclass(frozen=True)
class SeenPlayer:
    at: Cell
    hands: tuple[str, ...]


@dataclass(frozen=True)
class Briefing:
    """What every player is told at the start."""

    size: tuple[int, int]
    palettes: dict[str, tuple[str, ...]]
    pedestals: int
    hands: int


@dataclass(frozen=True)
class Observation:
    area: Area
    things: tuple[SeenThing, ...]
    figures: dict[str, SeenPlayer]
    clues: dict[str, str]  # those that this player has read
    filled: tuple[str, ...]  # a bell tells everyone
    outcome: str | None


def briefing_of(world: World) -> Briefing:
    return Briefing(world.size, world.palettes, len(world.pedestals), world.hands)


def area_around(cell: Cell) -> Area:
    """The room; or from a doorway, both."""
    (x, y), (across, down) = cell, ROOM
    return (x - 1) // across * across, (y - 1) // down * down, (x // across + 1) * across, (y // down + 1) * down


def is_within(cell: Cell, area: Area) -> bool:
    return area[0] <= cell[0] <= area[2] and area[1] <= cell[1] <= area[3]


def observe(world: World, state: State, player: str | None, area: Area | None = None) -> Observation:
    """With no player, all that there is, clues included. With an `area`, the player sees that in place of its room."""
    area = area or (area_around(state.places[player]) if player else whole(world))
    read = (each for each in world.pedestals if player is None or (each.reader == player and each.name in state.used))
    clues = {pedestal.name: pedestal.colour or "" for pedestal in read}
    things = tuple(_seen(world, state, thing, clues) for thing in world.things if is_within(thing.at, area))
    figures = {name: SeenPlayer(at, state.hands[name]) for name, at in state.places.items() if is_within(at, area)}
    return Observation(area, things, figures, clues, tuple(sorted(state.filled)), state.outcome)


def whole(world: World) -> Area:
    return 0, 0, world.size[0] - 1, world.size[1] - 1


def _seen(world: World, state: State, thing: Thing, clues: dict[str, str]) -> SeenThing:
    same, is_used = (thing.name, thing.kind, thing.at), thing.name in state.used
    match thing.kind:
        case "door":
            return SeenThing(*same, door_state(world, state, thing), opener=thing.opener)
        case "lever":
            return SeenThing(*same, "pulled" if is_used else "up")
        case "pedestal" if thing.name in state.filled:
            return SeenThing(*same, "filled", thing.colour, thing.reader)
        case "pedestal":
            return SeenThing(*same, "read" if is_used else "sealed", clues.get(thing.name), thing.reader)
    return SeenThing(*same, colour=thing.colour)


@dataclass(frozen=True)
class Message:
    speaker: str
    text: str


class Knowledge:
    """Things out of sight are as it last saw them."""

    def __init__(self, name: str, briefing: Briefing, sight: Observation) -> None:
        self.name, self.briefing = name, briefing
        self.people: Collection[str] = ()  # the players who are people
        self.rooms: set[Cell] = set()
        self.things: dict[str, SeenThing] = {}
        self.figures: dict[str, SeenPlayer] = {}
        self.messages: list[Message] = []
        self._take_in(sight)

    def see(self, sight: Observation) -> None:
        if sight != self.sight:
            self._take_in(sight)

    def hear(self, message: Message) -> None:
        self.messages.append(message)

    def _take_in(self, sight: Observation) -> None:
        self.sight: Observation = sight
        left, top, right, bottom = sight.area
        across, down = range(left // ROOM[0], right // ROOM[0]), range(top // ROOM[1], bottom // ROOM[1])
        self.rooms |= {(x, y) for x in across for y in down}
        self.things |= {thing.name: thing for thing in sight.things}
        self.figures |= sight.figures
        for thing in list(self.things.values()):
            door = self.things.get(f"door {thing.name[-1]}")
            if thing.state == "pulled" and door:
                self.things[door.name] = replace(door, state="open")
            elif thing.name in sight.filled:
                self.things[thing.name] = replace(thing, state="filled")

    @property
    def me(self) -> SeenPlayer:
        return self.figures[self.name]

    @property
    def palette(self) -> tuple[str, ...]:
        return self.briefing.palettes[self.name]

    @property
    def partners(self) -> list[str]:
        return [name for name in self.briefing.palettes if name != self.name]

    def of_kind(self, kind: str) -> list[SeenThing]:
        return [thing for _, thing in sorted(self.things.items()) if thing.kind == kind]

    def leads_somewhere_new(self, door: SeenThing) -> bool:
        return not self.rooms >= rooms_at(door.at)

    def floor(self) -> set[Cell]:
        """Where it believes that it can walk. Not on plates, as crossing one opens its door only for a moment."""
        cells = {
            (x * ROOM[0] + dx, y * ROOM[1] + dy)
            for x, y in self.rooms
            for dx in range(1, ROOM[0])
            for dy in range(1, ROOM[1])
        }
        standing = self.me.at
        for thing in self.things.values():
            if thing.kind in (*SOLID, "plate"):
                cells.discard(thing.at)
            elif thing.state == "open":
                cells.add(thing.at)
            elif thing.state == "held":
                plate = self.things.get(f"plate {thing.name[-1]}")
                cells |= set() if plate and plate.at == standing else {thing.at}
        return cells
