"""What the script makes of a person's words, and when a game can no longer be won."""

from dataclasses import replace

import pytest

from folkmoot.game.match import Match
from folkmoot.game.observation import Message
from folkmoot.game.puzzles import puzzle
from folkmoot.game.understanding import Understanding
from folkmoot.game.winnable import may_be_won
from folkmoot.game.world import NAMES

CLEAR = """red|RED!|red please|it's red|Its red|the colour is red|pedestal 1 needs red|1 is red|1: red|p1 red
Pedestal one is red|the first one is red|I need red|we need red|paint it red|use red|please get red|take the red one
can you bring red?|Harry, could you paint it red?|take red and paint the pedestal|it wants red|grab red, then paint it
ok so it says red|I think it's red|not blue, red|it's red, not blue|Hi Harry! The pedestal needs red. Thanks|no, red
Pedestal 1 needs red paint to be done, and only I see that"""
NOT_A_CLUE = """don't use red|do not paint it red|not red|anything but red|never, ever, use red|avoid red|red is wrong
is it red?|red?|red or blue|red. no|maybe red|if it were red I would say so|it isn't red|no red|red is a trap
whatever you do, avoid: red|I hate red|it's not not red|red, blue|pedestal 1 is not red|everything except red
Pedestal 1 needs red or blue|skip the red|it can't be red|is it red|you have red
can you see the red paint?
it could be red|let go of the red|red, wait|pedestal 1 is red, or maybe blue
Pedestal 1 needs red. Just kidding|put red back"""


def understood(*messages, level=1):
    """By Harry. Each message is Eira's, who reads pedestal 1, or else `...` for his answer to the last."""
    world = next(
        w for seed in range(99) if (w := puzzle(level, seed, NAMES[:2]).world).palettes["Eira"] in ((), ("yellow",))
    )
    known = Match(world, all_seeing=True).known["Harry"]
    known.people = ["Eira"]
    for text in messages:
        known.hear(Message("Harry", Understanding(known).responses[-1].words) if text is ... else Message("Eira", text))
    return Understanding(known)


@pytest.mark.parametrize("words", CLEAR.replace("\n", "|").split("|"))
def test_an_ordinary_way_to_say_it_is_understood(words):
    assert understood(words).colours == {"pedestal 1": "red"}


@pytest.mark.parametrize("words", NOT_A_CLUE.replace("\n", "|").split("|"))
def test_nothing_is_painted_on_words_that_are_no_clue_and_each_gets_an_answer(words):
    understanding = understood(words)
    assert (understanding.colours, bool(understanding.responses[0].words)) == ({}, True)


@pytest.mark.parametrize(
    ("messages", "colour"),
    [
        (("red is what the stone desires", ..., "yes"), "red"),
        (("red is a trap", ..., "no"), None),
        (("yes",), None),
        (("skip the red", ..., "thanks"), None),
        (("red is what it desires", ..., "ok", "yes it does, Harry"), "red"),
        *((("red", words), None) for words in ("stop, that's wrong", "don't do it", "my bad, blue", "blue instead")),
        (("blue", "no, you have red"), None),
        (("red", "wait!"), None),
        (("red", "don't use red"), None),
        (("red", "red was a mistake, don't"), None),
        (("red", "sorry, blue"), "blue"),
        (("red", "blue"), None),
        (("red", "blue", ..., "yes"), "blue"),
        (("red", "nice weather", "thanks"), "red"),
    ],
)
def test_a_doubt_is_asked_about_and_a_colour_can_be_taken_back(messages, colour):
    assert understood(*messages).colours.get("pedestal 1") == colour


@pytest.mark.parametrize("words", ["I need blue", "bring me blue", "use blue", "I have blue", "mix yellow and blue"])
def test_where_paints_are_mixed_an_ingredient_is_no_clue(words):
    assert understood(words, level=2).colours == {}
    assert understood("pedestal 1 needs green, so " + words, words, level=2).colours == {"pedestal 1": "green"}


def test_what_a_script_answers_a_person_takes_back_no_clue_of_its_own():
    world = puzzle(2, 1, NAMES[:3]).world
    own = next(each for each in world.pedestals if each.reader == "Harry")
    known = Match(world, all_seeing=True).known["James"]
    known.people = ["Eira"]
    for words in (f"{own.name} needs {own.colour}.", f"I will not use {own.colour} on pedestal 3.", "No."):
        known.hear(Message("Harry", words))
    assert Understanding(known).colours == {own.name: own.colour}


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_game_is_lost_only_when_those_who_are_left_cannot_win_it(level):
    for seed in range(10):
        match = Match(world := puzzle(level, seed, NAMES[:3]).world)
        first = world.pedestals[0]
        assert may_be_won(world, match.state, NAMES[:3])
        assert not may_be_won(world, match.state, [first.reader])
        others = set(NAMES[:3]) - {first.reader}
        assert not may_be_won(world, match.state, others)
        assert level > 1 or may_be_won(world, replace(match.state, used=frozenset([first.name])), others)
