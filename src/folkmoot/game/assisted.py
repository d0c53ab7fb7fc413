"""A small model as a person's partner: the script moves, and the model answers what the script cannot read.

A colour that the model takes a message to mean is only ever asked about, so its mistake cannot lose the game.
"""

import re
from dataclasses import replace

from folkmoot.game.descriptions import rules_of, situation
from folkmoot.game.observation import Knowledge, Message
from folkmoot.game.rules import LONGEST_MESSAGE
from folkmoot.game.scripted import scripted
from folkmoot.game.statements import words_in
from folkmoot.game.understanding import CHECKING, NOT_UNDERSTOOD, Understanding
from folkmoot.game.world import COLOURS
from folkmoot.models.chat import Line, Usage
from folkmoot.runtime.choice_prompt import listed_prompt
from folkmoot.runtime.run import Run
from folkmoot.team.lifecycle import Halted, turn_of
from folkmoot.types.config import Member
from folkmoot.types.prompt import Listing, Prompt, PromptMessage, Quote
from folkmoot.types.turn import Turn

NONE = "none"
MEANING = (
    "Which of these colours is nearest to what the speaker wants: {colours}? "
    'Answer with one word, or "none" if they say nothing of a colour.'
)
NO_COLOUR = "I could not tell a colour from that. What does {pedestal} need?"
LEAST_CHANCE = 0.5
REPLY = "Reply to that in one short sentence."


async def reply_to(run: Run, member: Member, known: Knowledge, message: Message, path: str) -> tuple[str, Usage]:
    """What it says, and what that used. Raises `Halted` if the model fails."""
    understood, reader, usage = Understanding(known), message.speaker, Usage()
    # Both are made before any wait, so that the same path always has the same prompt.
    meaning, chat = _meaning_prompt(message, understood.possible_colours(reader)), _chat_prompt(known, message)
    if untold := understood.untold(reader):
        vote = await _asked(run, member, meaning, f"{path}/meaning")
        if vote.answer in COLOURS and (vote.probability or 0) >= LEAST_CHANCE:
            return CHECKING.format(reader=reader, pedestal=untold[0], colour=vote.answer), vote.usage
        if "?" not in message.text:  # a reply of the model's could sound as if it had understood
            return NO_COLOUR.format(pedestal=untold[0]), vote.usage
        usage = vote.usage
    turn = await _asked(run, member, chat, f"{path}/reply")
    words = re.split(r'(?<=[.!?])["”]', turn.answer or "")[0].strip('"“” ')
    # A person would believe what it said of a colour, so only the script names one.
    is_safe = 0 < len(words) <= LONGEST_MESSAGE and set(COLOURS).isdisjoint(words_in(words))
    return words if is_safe else scripted(known, repeats=True).words or NOT_UNDERSTOOD, usage + turn.usage


async def _asked(run: Run, member: Member, prompt: Prompt, path: str) -> Turn:
    if (turn := await turn_of(run, member, prompt, path)).error:
        raise Halted(f"{member.name} failed: {turn.error}")
    return turn


def _meaning_prompt(message: Message, colours: list[str]) -> Prompt:
    listing = Listing(
        MEANING.format(colours=", ".join(colours)), {each: (each, each.title()) for each in (*colours, NONE)}
    )
    return listed_prompt(
        replace(Prompt.of(), is_bare=True), [listing], Quote(message.text, "A speaker says"), listing.text
    )


def _chat_prompt(known: Knowledge, message: Message) -> Prompt:
    wanted = scripted(known, repeats=True).words
    paragraphs: tuple[str | Quote, ...] = (
        rules_of(known.briefing),
        f"You are {known.name}.\n{situation(known)}",
        *[f"What you want to tell your partners: {wanted}"] * bool(wanted),
        Quote(message.text, f"{message.speaker} says to you"),
        REPLY,
    )
    return Prompt(
        (PromptMessage("user", paragraphs),), lambda text, _: text or None, (Line("", sentences=1),), is_bare=True
    )
