"""Who has heard the news. It is told by its words, so a paraphrase that avoids them all is missed."""

from folkmoot.simulation.world import World


def _heard(world: World) -> list[str]:
    return str(world.secret["heard"]).split(", ")


def before(world: World) -> None:
    # All speak at once, so nobody passes on what they are told in the same step.
    world.secret["knew"] = world.secret["heard"]


def on_message(world: World, actor: str, to: str | None, text: str) -> None:
    names_it = all(any(word in text.casefold() for word in world.secret[key].split()) for key in ("subject", "news"))
    if names_it and actor in world.secret["knew"].split(", "):
        world.secret["heard"] = ", ".join(dict.fromkeys([*_heard(world), *([to] if to else world.actors)]))


def mayor_heard(world: World) -> bool:
    return world.secret["mayor"] in _heard(world)


def how_many(world: World) -> int:
    return len(_heard(world))
