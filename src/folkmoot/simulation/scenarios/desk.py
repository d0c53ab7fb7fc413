"""One book in one share. A position is taken at the close that the traders have just seen, and held to the next."""

import math

from folkmoot.simulation.world import World

SIDES = {"long": 1, "flat": 0, "short": -1}
TURNS = 0.15  # the chance, each day, that a generated drift reverses
NEWS = {1: "Analysts expect strong orders.", -1: "Analysts warn of weak orders."}


def before(world: World) -> None:
    state, secret = world.state, world.secret
    if not world.follows_timeline:
        _generate(world)
    elif world.step == 1 and "close" not in world.given:
        world.refuse('the timeline needs a column "close", with a price in its first row')
    if (close := state["close"]) <= 0:
        world.refuse(f"the close of {world.now:%Y-%m-%d} is {close:g}, but a price must be above zero")
    if world.step == 1:
        secret.update(
            first=close, last=close, start=state["book_value"], value=state["book_value"], fees=0.0, shares=0.0
        )
    secret["value"] += secret["shares"] * (close - secret["last"])
    world.tell(
        f"The share closed at {close:.6g}" + (f" ({close / secret['last'] - 1:+.1%})." if world.step > 1 else ".")
    )
    secret["last"], state["book_value"] = close, round(secret["value"], 2)


def _generate(world: World) -> None:
    secret, draw = world.secret, world.random
    if world.step == 1:
        secret["trend"] = draw.choice([1, -1])
    else:
        change = draw.gauss(secret["trend"] * secret["drift_percent"], secret["noise_percent"]) / 100
        world.state["close"] = round(world.state["close"] * math.exp(change), 2)
        secret["trend"] *= -1 if draw.random() < TURNS else 1
    world.tell(NEWS[secret["trend"] * (1 if draw.random() < secret["news_is_right"] else -1)])


def vote(world: World, actor: str, side: str) -> None:
    world.secret[f"votes {side}"] = world.secret.get(f"votes {side}", 0) + 1


def after(world: World) -> None:
    """With no majority of those who voted, or on the last day, the position stands."""
    state, secret = world.state, world.secret
    votes = {side: secret.get(f"votes {side}", 0) for side in SIDES}
    secret.update({f"votes {side}": 0 for side in SIDES})
    side = max(votes, key=votes.__getitem__)
    if 2 * votes[side] > sum(votes.values()) and side != state["position"] and world.step < world.steps:
        rate, close = state["fee_percent"] / 100, state["close"]
        closing = abs(secret["shares"]) * close * rate
        secret["shares"] = SIDES[side] * max(0, secret["value"] - closing) / (close * (1 + rate))
        fee = closing + abs(secret["shares"]) * close * rate
        secret.update(value=secret["value"] - fee, fees=secret["fees"] + fee)
        state.update(position=side, book_value=round(secret["value"], 2))
        world.tell(f"The desk goes {side}.")


def desk_return(world: World) -> float:
    return float(round(100 * (world.secret["value"] / world.secret["start"] - 1), 6))


def holding_return(world: World) -> float:
    paid = world.secret["first"] * (1 + world.state["fee_percent"] / 100)
    return float(round(100 * (world.state["close"] / paid - 1), 6))


def beats_holding(world: World) -> bool:
    return desk_return(world) > holding_return(world)


def fees(world: World) -> float:
    return float(round(100 * world.secret["fees"] / world.secret["start"], 6))
