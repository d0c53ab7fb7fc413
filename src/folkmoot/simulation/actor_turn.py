"""An actor's turn: what it is shown, and the plan, the message and the move that it gives."""

import random
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from urllib.parse import quote

from folkmoot.errors import InputError
from folkmoot.memory.recall import BYTES_A_TOKEN, tokens_in
from folkmoot.models.chat import Line, fenced
from folkmoot.protocols.rounds import opening
from folkmoot.runtime.reply_format import ReplyFormat
from folkmoot.runtime.run import Run
from folkmoot.simulation.environment import Environment
from folkmoot.simulation.log import LogEntry, state_text
from folkmoot.simulation.moves import LONGEST, InvalidMove, Move, first_of, listed, read_move, usage
from folkmoot.simulation.scenario import EVERYONE, NOBODY, Actor
from folkmoot.team.lifecycle import turn_of
from folkmoot.types.config import Member
from folkmoot.types.prompt import shorten
from folkmoot.types.question import Document, Question

TRIES = 3
MOST_LISTED = 26  # moves
FORM_TOKENS = 130  # that a request and the headings of a prompt take
LEAST_ROOM = 100  # tokens, for the others and for memories
ACT, TALK = "It is your turn. Act on your goal.", "Before anyone acts, say what you think."
CHOOSE, SETTLED = "What does {name} do now?", "Your team has settled on this move: {move}."
REFLECT = "What do these events show together, that bears on your goal?"


@dataclass(frozen=True)
class Decision:
    plan: LogEntry | None = None
    message: LogEntry | None = None
    move: Move | None = None
    is_forfeit: bool = False


def scripted_decision(env: Environment, actor: Actor) -> Decision:
    assert actor.script is not None
    [line] = random.Random(env.seed_for("script", actor.name)).choices(list(actor.script), list(actor.script.values()))
    return Decision(move=read_move(line, env.scenario.actions_of(actor.name), env.scenario.contacts_of(actor.name)))


def fixed_part(env: Environment, actor: Actor) -> list[str]:
    """What every prompt of the actor holds. The setting is first, as all actors share it."""
    scenario, goal = env.scenario, f"Your goal, which nobody else knows: {actor.goal}"
    actions = "\n".join(f"- {usage(each)}: {each.about}".rstrip(": ") for each in scenario.actions_of(actor.name))
    you = " ".join(filter(None, [f"You are {actor.name}.", actor.profile, goal * bool(actor.goal)]))
    parts = list(map(env.disguise.hide, [scenario.setting, you, f"Your actions:\n{actions}"]))
    if (needed := sum(map(tokens_in, parts)) + FORM_TOKENS + LEAST_ROOM) > 0.75 * scenario.budget:
        raise InputError(
            f'actor "{actor.name}" has too little room to remember; raise "budget" to {round(needed / 0.7, -2):.0f}'
        )
    return parts


class ActorTurn:
    def __init__(self, env: Environment, run: Run, actor: Actor, member: Member, name: str) -> None:
        self._env, self._run, self._actor, self._member = env, run, actor, member
        self._path = f"step-{env.world.step}/{quote(actor.name, safe='')}/{name}"
        self._hide, self._show = env.disguise.hide, env.disguise.show
        self._actions, self._contacts = env.scenario.actions_of(actor.name), env.scenario.contacts_of(actor.name)
        self._shown: list[str] = []  # the contacts that there was room for

    async def _situation(self) -> list[str]:
        env, actor, budget = self._env, self._actor, self._env.scenario.budget
        setting, you, actions = fixed_part(env, actor)
        state = state_text({**env.world.state, **env.world.own(actor.name)})
        plan = env.plans.get(actor.name)
        now = f"Now: {env.label()}, turn {env.world.step} of {env.world.steps}. {state}".strip()
        now = _cut(self._hide(f"{now}\nYour plan so far: {plan}" if plan else now), budget // 4)
        room = budget - FORM_TOKENS - sum(map(tokens_in, (setting, you, actions, now)))
        others = self._others(room // 3)
        query = self._hide(f"{actor.goal or actor.profile} {plan or ''} {state}")
        path, room = f"{self._path}/recall", room - tokens_in(others)
        known = "\n".join(await env.memories.recall(self._run, path, actor.name, query, env.world.now, room))
        return list(filter(None, [setting, you, others, actions, known and fenced("What you remember", known), now]))

    def _others(self, room: int) -> str:
        """Of a crowd, a different few each time."""
        order = self._run.shuffled(self._contacts, self._path)[: room // 3]
        lines = [self._hide(f"- {name}: {self._env.scenario.cast[name].profile}".rstrip(": ")) for name in order]
        self._shown = sorted(order[: sum(tokens <= room for tokens in accumulate(map(tokens_in, lines)))]) or order[:1]
        if not self._shown:
            return ""
        crowd = f", of {len(self._contacts)}" * (len(self._shown) < len(self._contacts))
        return _cut("\n".join([f"The others{crowd}:", *sorted(lines[: len(self._shown)])]), room + 8)

    async def decide(self, *, acts: bool) -> Decision:
        """An invalid move or address is sent back with the reason. After `TRIES`, the turn is lost."""
        situation, member = await self._situation(), self._member
        legal = self._legal() if acts and (member.is_embedded or member.team) else []
        request = ACT if acts else TALK
        if member.team and len(legal) > 1 and (settled := await self._settled(situation, legal)):
            legal, request = [settled], SETTLED.format(move=settled)
        layout = self._layout(acts, legal)
        prompt = replace(layout.prompt(*situation, request), about=self._actor.goal or self._actor.name)
        for number in range(1, TRIES + 1):
            turn = await turn_of(self._run, member, prompt, f"{self._path}/try-{number}")
            if not (lines := {heading: self._show(text) for heading, text in layout.of(turn).items()}):
                break
            try:
                return self._read(lines, acts)
            except InvalidMove as invalid:
                prompt = prompt.followed_by(turn.text, self._hide(str(invalid)), layout.request)
        return Decision(is_forfeit=True)

    def _legal(self) -> list[str]:
        found = []
        for action in self._actions:
            for move in islice(listed(action, self._shown), MOST_LISTED):
                with suppress(InvalidMove):
                    self._env.rules.tried(self._env.world, self._actor.name, move, "")
                    found.append(self._hide(str(move).strip()))
        return self._run.shuffled(found, self._path)

    async def _settled(self, situation: Sequence[str], legal: Sequence[str]) -> str | None:
        """By the team's own protocol."""
        told = (Document("The situation", "\n\n".join(situation), is_file=False),)
        question = Question(
            self._hide(CHOOSE.format(name=self._actor.name)), tuple(legal[:MOST_LISTED]), documents=told
        )
        return (await turn_of(self._run, self._member, opening(question), f"{self._path}/team")).answer

    def _layout(self, acts: bool, legal: Sequence[str]) -> ReplyFormat:
        messages = self._env.scenario.messages
        lines = {Line("Plan", opening="I will", sentences=1): "your plan, in private"}
        if acts:
            lines[Line("Do", tuple(legal))] = "one of your actions"
            if any("text" in action.takes.values() for action in self._actions):
                lines[Line("Details", sentences=1)] = "its text, if it takes one"
        recipients = [EVERYONE] * (messages in ("both", "public"))
        recipients += map(self._hide, self._shown if messages in ("both", "private") else ())
        if recipients and recipients != [EVERYONE]:
            public = f'"{EVERYONE}", ' * (EVERYONE in recipients)
            lines[Line("To", (*recipients, NOBODY))] = f'{public}one name for a private message, or "{NOBODY}"'
        if recipients:
            lines[Line("Say", fresh=True)] = "your message, in your own voice"
        needed = "Do" if acts else "Say" if recipients else "Plan"
        return ReplyFormat(
            lines, needed, tuple(line.heading for line in lines if line.heading != needed or line.options)
        )

    def _read(self, lines: dict[str, str], acts: bool) -> Decision:
        """Only a heading's first line counts, as what follows it may be meant for other ears."""
        name, env = self._actor.name, self._env
        plan, words, details = (
            " ".join(lines.get(key, "")[: 10 * LONGEST].partition("\n")[0].split()).strip('"“” ')[:LONGEST]
            for key in ("Plan", "Say", "Details")
        )
        move = None
        if acts:
            move = read_move(lines["Do"].partition("\n")[0], self._actions, self._contacts, details)
            env.rules.tried(env.world, name, move, "")
        is_silent = words.casefold().strip(".()") in ("", "nothing", "none")
        return Decision(
            LogEntry("plan", plan, name, (name,)) if plan else None,
            None if is_silent else self._message(words, lines.get("To")),
            move,
        )

    def _message(self, words: str, to: str | None) -> LogEntry | None:
        """One whose address is in doubt is never made public."""
        name, may_be_public = self._actor.name, self._env.scenario.messages != "private"
        if to and "\n" in to.strip():
            raise InvalidMove('You have one message a turn: write "To" once, on one line.')
        address = EVERYONE if to is None else to[:LONGEST].strip("*`\"'. ")
        if address.casefold() in (NOBODY, "no one", "none"):
            return None
        if may_be_public and address.casefold() in (EVERYONE, "all", "public"):
            return LogEntry("message", words, name)
        found = first_of(self._contacts, address)
        if not found or re.search(r"\b(?:except|but|not)\b", address, re.I) or first_of(self._contacts, found[1]):
            raise InvalidMove(f'"To" is one name of someone you know{f", or {EVERYONE}" * may_be_public}, or {NOBODY}.')
        return LogEntry("message", words, name, (name, found[0]))

    async def reflect(self) -> LogEntry | None:
        layout = ReplyFormat(
            {Line("Insight", opening="I see that", sentences=1, fresh=True): "one sentence"}, "Insight"
        )
        prompt = replace(layout.prompt(*await self._situation(), REFLECT), about=self._actor.goal or self._actor.name)
        turn = await turn_of(self._run, self._member, prompt, self._path)
        text = self._show(shorten(turn.answer or "", LONGEST))
        return LogEntry("insight", text, self._actor.name, (self._actor.name,)) if text else None


def _cut(text: str, tokens: int) -> str:
    return text.encode()[: BYTES_A_TOKEN * max(0, tokens - 2)].decode(errors="ignore")
