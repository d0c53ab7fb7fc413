"""Whether a game can still be won once some players can no longer act."""

from collections.abc import Collection

from folkmoot.game.rules import State
from folkmoot.game.world import RECIPES, Cell, World, rooms_at


def may_be_won(world: World, state: State, active: Collection[str]) -> bool:
    """False only where that is certain."""
    rooms = _rooms_in_reach(world, state, active)
    within_reach = {thing.name for thing in world.things if rooms_at(thing.at) & rooms}
    taken = (colour for player in active for colour in world.palettes[player] if f"{colour} paint" in within_reach)
    paints = {*taken, *(colour for player in active for colour in state.hands[player])}
    for pedestal in (each for each in world.pedestals if each.name not in state.filled):
        colour = pedestal.colour or ""
        can_be_read = pedestal.name in state.used or pedestal.reader in active
        can_be_made = colour in paints or ("bowl" in within_reach and paints >= set(RECIPES[colour]))
        if not (can_be_read and can_be_made and pedestal.name in within_reach and set(active) - {pedestal.reader}):
            return False
    return True


def _rooms_in_reach(world: World, state: State, active: Collection[str]) -> set[Cell]:
    rooms = {room for player in active for room in rooms_at(state.places[player])}

    def opens(letter: str) -> bool:
        lever, plate = (world.named.get(f"{kind} {letter}") for kind in ("lever", "plate"))
        if lever is None or lever.name in state.used or rooms_at(lever.at) & rooms:
            return True
        holds = (world.named[f"door {letter}"].at, plate.at) if plate else ()
        is_held = any(at in holds for player, at in state.places.items() if player not in active)
        return is_held or bool(plate and len(active) > 1 and rooms_at(plate.at) & rooms)

    doors = [thing for thing in world.things if thing.kind == "door"]
    for door in doors * len(doors):  # each pass may bring the next door's lever within reach
        if rooms_at(door.at) & rooms and opens(door.name[-1]):
            rooms |= rooms_at(door.at)
    return rooms
