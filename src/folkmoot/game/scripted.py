"""Players that need no model: a script that uses only its own `Knowledge`, and random and silent baselines."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from folkmoot.game.commands import WAIT, Command, is_idle, legal_commands
from folkmoot.game.generation import unmakeable_colours
from folkmoot.game.observation import Knowledge, SeenThing
from folkmoot.game.understanding import Understanding
from folkmoot.game.world import RECIPES


@dataclass(frozen=True)
class Choice:
    command: Command
    words: str = ""


def scripted(known: Knowledge, guesses: Mapping[str, str] | None = None, *, repeats: bool = False) -> Choice:
    """Open every door, tell each clue, and paint the pedestals in order. With `guesses`, use those in silence.

    It says each thing once, unless it `repeats` what it is waiting for.
    """
    said = {message.text for message in known.messages if message.speaker == known.name}
    choice = _exploring(known) or _painting(known, guesses or {**Understanding(known).colours, **known.sight.clues})
    clues = (f"{name.capitalize()} needs {colour}." for name, colour in known.sight.clues.items())
    news = [words for words in (*clues, choice.words) if words and words not in said and guesses is None]
    words = news[0] if news else choice.words * repeats
    return Choice(WAIT if is_idle(known, choice.command) else choice.command, words)


def _exploring(known: Knowledge) -> Choice | None:
    may, is_holder = legal_commands(known), known.name == next(iter(known.briefing.palettes))
    for command in may:
        if command.verb == "use" and not command.colour:
            return Choice(command)
    doors = known.of_kind("door")
    for door in (door for door in doors if door.state == "open" or (door.state == "held" and not is_holder)):
        if known.leads_somewhere_new(door) and Command("go to", door.name) in may:
            return Choice(Command("go to", door.name))
    # All take such doors in the same order, so they meet.
    if (shut := next((door for door in doors if door.opener == "plate" and door.state != "open"), None)) is None:
        return None
    letter = shut.name[-1]
    going = Command("go to", f"plate {letter}" if is_holder else shut.name)
    holding = f"I am standing on plate {letter}. Please go through door {letter} and pull the lever there."
    asking = f"{next(iter(known.briefing.palettes))}, please stand on plate {letter}, so that I can go through."
    return Choice(going) if going in may else Choice(WAIT, holding if is_holder else asking)


def _painting(known: Knowledge, colours: Mapping[str, str]) -> Choice:
    waiting = [each for each in known.of_kind("pedestal") if each.state != "filled"]
    if not waiting:
        return Choice(WAIT)
    pedestal = waiting[0]
    if (colour := colours.get(pedestal.name)) is None:
        return Choice(WAIT, f"{pedestal.reader}, which colour does {pedestal.name} need?")
    palettes, held = known.briefing.palettes, known.me.hands
    recipe = (colour,) if any(colour in palette for palette in palettes.values()) else RECIPES[colour]
    painter = next((n for n, palette in palettes.items() if n != pedestal.reader and set(recipe) & set(palette)), None)
    if painter is None:
        return Choice(WAIT, f"Only you can take {colour}, {pedestal.reader}, so {pedestal.name} cannot need it.")
    lacking = next((paint for paint in recipe if paint not in palettes[painter]), None)
    supplier = next((name for name, palette in palettes.items() if lacking in palette), None)
    if known.name == painter:
        request = f"{supplier}, please bring me {lacking} at the bowl, for {pedestal.name}."
        return _as_painter(known, pedestal, colour, recipe, request)
    if known.name != supplier or lacking is None:
        return Choice(WAIT, f"{painter}, {pedestal.name} is yours to paint." * (known.name == pedestal.reader))
    # At the bowl it sees whether the painter still has what it was given.
    if painter in known.figures and {lacking, colour} & set(known.figures[painter].hands):
        return Choice(Command("go to", "bowl"))
    if held[-1:] != (lacking,):
        return Choice(Command("take", lacking), f"{painter}, I will bring you what you lack, at the bowl.")
    return Choice(Command("give", painter, lacking) if painter in known.sight.figures else Command("go to", "bowl"))


def _as_painter(known: Knowledge, pedestal: SeenThing, colour: str, recipe: tuple[str, ...], request: str) -> Choice:
    held = known.me.hands
    if held[-1:] == (colour,):
        is_sealed = pedestal.state == "sealed" and pedestal in known.sight.things
        return (
            Choice(WAIT, f"{pedestal.reader}, please read {pedestal.name}.")
            if is_sealed
            else Choice(Command("use", pedestal.name, colour))
        )
    if len(recipe) == 2 and set(recipe) == set(held):
        return Choice(Command("mix"))
    own = [paint for paint in recipe if paint in known.palette and paint not in held[-1:]]
    return Choice(Command("take", own[0])) if own else Choice(Command("go to", "bowl"), request)


Policy = Callable[[Knowledge], Choice]


def at_random(seed: object) -> Policy:
    """Any legal command, and no word."""
    draw = random.Random(f"random {seed}")
    return lambda known: Choice(draw.choice(legal_commands(known)))


def guessing(seed: object) -> Policy:
    """The script in silence. All make the same guess, among the colours that the pedestal's reader cannot make."""

    def choose(known: Knowledge) -> Choice:
        palettes = known.briefing.palettes
        guesses = {
            each.name: random.Random(f"guess {seed} {each.name}").choice(
                unmakeable_colours(palettes[each.reader or ""])
            )
            for each in known.of_kind("pedestal")
        }
        return scripted(known, guesses)

    return choose
