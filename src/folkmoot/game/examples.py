"""Worked turns of the first level, for the embedded model. Given the rules alone, it never tells its clue."""

from collections.abc import Iterator

from folkmoot.core.prompt import Quote, Say
from folkmoot.game.describing import MOVES

_TAKING = "take red; take yellow; take blue; take orange; take green; take purple"
# The player, what it knows, the messages, its moves; and the five lines of its reply.
TURNS = (
    (
        (
            "Ann",
            "Pedestal 1: you are its reader, and have not read it yet.\nBob holds no paint.\nYou hold no paint.",
            "",
            "use pedestal 1; wait",
        ),
        ("I must read it first.", "Bob knows no colour.", "Read it.", "Nothing.", "use pedestal 1"),
    ),
    (
        ("Bob", "Pedestal 1: Ann knows its colour.\nAnn holds no paint.\nYou hold no paint.", "", f"{_TAKING}; wait"),
        ("I was told no colour.", "Ann knows the colour.", "Ask.", "Which colour is it?", "wait"),
    ),
    (
        (
            "Ann",
            "Pedestal 1 needs green. Only you can see that.\nBob holds no paint.\nYou hold no paint.",
            "Bob: Which colour is it?",
            "wait",
        ),
        ("It needs green.", "Bob does not know.", "Tell the colour.", "It needs green.", "wait"),
    ),
    (
        (
            "Bob",
            "Pedestal 1: Ann knows its colour.\nAnn holds no paint.\nYou hold no paint.",
            "Ann: It needs orange.",
            f"{_TAKING}; wait",
        ),
        ("It needs orange, and I hold no paint.", "Ann knows the colour.", "Take orange.", "Nothing.", "take orange"),
    ),
    (
        (
            "Bob",
            "Pedestal 1: Ann knows its colour.\nAnn holds no paint.\nYou hold blue.",
            "Ann: It needs blue.",
            "use blue on pedestal 1; take red; take green; give blue to Ann; wait",
        ),
        ("It needs blue, and I hold blue.", "Ann knows the colour.", "Use blue.", "Nothing.", "use blue on pedestal 1"),
    ),
)
REPLY = "Assumptions: {}\nPartners: {}\nPlan: {}\nSay: {}\nDo: {}"


def worked_examples(*opening: str) -> Iterator[Say]:
    for at, ((player, known, heard, moves), lines) in enumerate(TURNS):
        talk = [Quote(heard, "The latest messages")] if heard else []
        yield Say("user", (*opening * (at == 0), f"You are {player}.", known, *talk, MOVES.format(moves)))
        yield Say("assistant", (REPLY.format(*lines),))
