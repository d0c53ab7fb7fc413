"""Games won by a simulated person beside the script alone, and beside the script with an embedded model.

python -m bench.game_partner [--model MODEL] [--skip N] [--questions GAMES]

The person moves as the script would, and words each clue in its own way, once. It answers "yes" or "no" to "do you
mean...?", and never puts a clue in other words or presses the page's button, which a real one would. The wordings are
model-written. The first `FOR_TUNING` were used in writing the prompts, and are skipped by default.
"""

import asyncio
import re
from contextlib import AsyncExitStack
from dataclasses import replace

from bench import arms
from folkmoot import Member
from folkmoot.game.episode import Episode, episode_run
from folkmoot.game.generation import generate_world
from folkmoot.game.log import Entry, Setup
from folkmoot.game.rules import Action
from folkmoot.game.runner import decide_turn, seat_players
from folkmoot.game.scripted import scripted
from folkmoot.game.understanding import CHECKING
from folkmoot.models.local.catalogue import SMOLLM3
from folkmoot.team.lifecycle import claimed, new_id, task_run

FOR_TUNING = 6
THINGS = {
    "red": "blood",
    "yellow": "a lemon",
    "blue": "the sky",
    "orange": "a carrot",
    "green": "grass",
    "purple": "a plum",
}
SPANISH = {
    "red": "rojo",
    "yellow": "amarillo",
    "blue": "azul",
    "orange": "naranja",
    "green": "verde",
    "purple": "morado",
}
SHADES = {
    "red": "scarlet",
    "yellow": "golden",
    "blue": "navy",
    "orange": "tangerine",
    "green": "emerald",
    "purple": "violet",
}
WORDINGS = """\
forget {wrong}, go with {colour}
think of {thing}
{typo}
lo que necesita es {spanish}
{colour} rather than {wrong}
some kind of {shade}
it's {colour}
{colour}!
mine is {colour}
pedestal {number} is {colour}
ok I read it, it needs {colour}
the clue says {colour}
could you paint it {colour}?
we want {colour} on this one
number {number} wants {colour} paint
{colour} goes on pedestal {number}
I checked and the answer's {colour}
yo, {colour} for this thing
gotta be {colour}
alright partner, slap some {colour} on it
the secret colour turns out to be {colour}
{colour} is what we're after
go {colour}
the inscription reads "{colour}"
don't use {wrong}, it needs {colour}
not {wrong}! {colour}
I thought it'd be {wrong} but it's {colour}
{wrong} would crack it, we need {colour}
definitely {colour}, don't even think about {wrong}
it's {colour} and not {wrong}
{wrong}... sorry, I meant {colour}
no need to guess, it's {colour}
it needs {typo}
{typo} pls
same colour as {thing}
the colour of {thing}
es {spanish}
el color es {spanish}
it looks {shade}
paint it {shade}
a sort of {colour}ish colour
{colour}{colour}{colour}""".splitlines()


def worded(wording, pedestal, wrong):
    colour = pedestal.colour
    typo = colour[0] + colour[2] + colour[1] + colour[3:] if colour != "green" else "gren"
    named = {"thing": THINGS[colour], "spanish": SPANISH[colour], "shade": SHADES[colour]}
    return wording.format(colour=colour, wrong=wrong, typo=typo, number=pedestal.name[-1], **named)


def words_of(episode, wording, said):
    """What the person says now, given what the script would have said in its seat."""
    known, world = episode.match.known["Eira"], episode.match.world
    own = next(each for each in world.pedestals if each.reader == "Eira")
    last = known.messages[-1].text if known.messages else ""
    if asked := re.fullmatch(re.escape(CHECKING).replace(r"\{", "(?P<").replace(r"\}", ">.+)"), last):
        return "yes" if asked["colour"] == own.colour else "no"
    if own.name in known.sight.clues and not said:
        said.append(worded(wording, own, "purple" if own.colour == "green" else "green"))
        return said[0]
    return ""


async def play(level, seed, wording, partner):
    seats, team = seat_players(["person", partner])
    setup = Setup(level, seed, (seats[0], replace(seats[1], is_assisted=bool(team))))
    async with AsyncExitStack() as closing:
        journal = closing.enter_context(claimed(episode_run(f"partner-{new_id()}", setup, team)))
        journal.start()
        run = team and await task_run(journal, team, setup.subject, lambda _: None, closing, None)
        episode, said = Episode(journal, setup), []
        for _ in range(episode.puzzle.turns):
            words, command = words_of(episode, wording, said), scripted(episode.match.known["Eira"]).command
            episode.take(Entry("Eira", (Action("say", words),) * bool(words), str(command)), command)
            if not episode.match.state.outcome:
                episode.take(*await decide_turn(episode, setup.seats[1], run))
            if episode.match.state.outcome:
                break
        result = episode.finish(episode.match.state.outcome or "out of turns")
    if result.ending != "won" and team:
        print(*(f"  {each.speaker}: {each.text}" for each in episode.match.known["Eira"].messages), sep="\n")
    return result


def seeds_for(level):
    """Those in which the person has a clue to tell."""
    worlds = ((seed, generate_world(level, seed, ("Eira", "Harry"))) for seed in range(1000))
    return (seed for seed, world in worlds if any(each.reader == "Eira" for each in world.pedestals))


def main():
    parser = arms.parser_for(__doc__, len(WORDINGS))
    parser.add_argument("--model", default=f"local:{SMOLLM3.repo}")
    parser.set_defaults(skip=FOR_TUNING)
    given, seeds = parser.parse_args(), {level: seeds_for(level) for level in (1, 2, 3)}
    games = [(1 + at % 3, next(seeds[1 + at % 3]), wording) for at, wording in enumerate(WORDINGS)]
    games, baseline = games[given.skip :][: given.questions], None
    print(f"{len(games)} games, on levels 1 to 3\n| | Won | Points gained | Calls | Tokens | Painted a wrong colour |")
    for name, partner in {"The script": "scripted", "With the model": Member("model", given.model)}.items():
        results = [asyncio.run(play(*game, partner)) for game in games]
        won, cracked = ([result.ending == ending for result in results] for ending in ("won", "cracked"))
        arms.row(name, won, [result.usage for result in results], baseline, f"{sum(cracked)}")
        baseline = won


if __name__ == "__main__":
    main()
