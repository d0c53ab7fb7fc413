"""Teams to measure others against."""

import random
from collections.abc import Callable

from folkmoot.game.commands import offered
from folkmoot.game.generation import beyond
from folkmoot.game.knowledge import Knowledge
from folkmoot.game.scripted import Choice, scripted

Policy = Callable[[Knowledge], Choice]


def at_random(seed: object) -> Policy:
    """Any legal command, and no word."""
    draw = random.Random(f"random {seed}")
    return lambda known: Choice(draw.choice(offered(known)))


def guessing(seed: object) -> Policy:
    """The script in silence. All make the same guess, among the colours that the pedestal's reader cannot make."""

    def choose(known: Knowledge) -> Choice:
        palettes = known.briefing.palettes
        guesses = {
            each.name: random.Random(f"guess {seed} {each.name}").choice(beyond(palettes[each.reader or ""]))
            for each in known.of_kind("pedestal")
        }
        return scripted(known, guesses)

    return choose
