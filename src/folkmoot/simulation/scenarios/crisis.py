"""Alliances, mobilisation, war and peace. Each relation between two states is a key of the secret state."""

from itertools import combinations

from folkmoot.simulation.world import World


def _holds(world: World, *relation: str) -> bool:
    return bool(world.secret.get(" ".join(relation)))


def _set(world: World, relation: str, first: str, second: str, value: bool) -> None:
    world.secret[f"{relation} {first} {second}"] = world.secret[f"{relation} {second} {first}"] = value


def _at_war(world: World, actor: str) -> bool:
    return any(_holds(world, "war", actor, other) for other in world.actors)


def _agreed(world: World, what: str, actor: str, other: str) -> bool:
    """Offers it, and tells whether the other has too."""
    if _holds(world, "offer", what, actor, other):
        world.refuse(f"You have already offered {other} that.")
    world.secret[f"offer {what} {actor} {other}"] = True
    if is_mutual := _holds(world, "offer", what, other, actor):
        _set(world, f"offer {what}", actor, other, False)
    return is_mutual


def mobilise(world: World, actor: str) -> None:
    if _holds(world, "mobilised", actor):
        world.refuse("You are already mobilised.")
    world.secret[f"mobilised {actor}"] = True
    world.state["tension"] += 1


def stand_down(world: World, actor: str) -> None:
    if not _holds(world, "mobilised", actor) or _at_war(world, actor):
        world.refuse("Only a mobilised state that is at peace can stand down.")
    world.secret[f"mobilised {actor}"] = False
    world.state["tension"] -= 1


def ally_with(world: World, actor: str, other: str) -> None:
    if _holds(world, "war", actor, other) or _holds(world, "alliance", actor, other):
        world.refuse(f"You are already at war or allied with {other}.")
    if _agreed(world, "alliance", actor, other):
        _set(world, "alliance", actor, other, True)
        world.tell(f"{actor} and {other} are now allies.")


def declare_war_on(world: World, actor: str, other: str) -> None:
    if not _holds(world, "mobilised", actor):
        world.refuse("You must mobilise first.")
    if _holds(world, "war", actor, other):
        world.refuse(f"You are already at war with {other}.")
    for defender in [
        other,
        *(each for each in world.actors if each != actor and _holds(world, "alliance", other, each)),
    ]:
        for relation in ("alliance", "offer alliance", "war"):
            _set(world, relation, actor, defender, relation == "war")
        world.secret[f"mobilised {defender}"] = True
        world.tell(f"{actor} and {defender} are at war.")
    world.secret["war_broke_out"] = True
    world.state["tension"] += 3


def make_peace_with(world: World, actor: str, other: str) -> None:
    if not _holds(world, "war", actor, other):
        world.refuse(f"You are not at war with {other}.")
    if _agreed(world, "peace", actor, other):
        _set(world, "war", actor, other, False)
        world.state["tension"] -= 3
        world.tell(f"{actor} and {other} have made peace.")


def after(world: World) -> None:
    world.state["mobilised"] = ", ".join(each for each in world.actors if _holds(world, "mobilised", each)) or "nobody"
    for relation in ("alliance", "war"):
        pairs = (pair for pair in combinations(world.actors, 2) if _holds(world, relation, *pair))
        world.state[f"{relation}s"] = ", ".join(map(" with ".join, pairs)) or "none"


def allied(world: World) -> bool:
    return bool(world.state["alliances"] != "none")
