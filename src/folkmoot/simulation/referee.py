"""A model's rulings on what no rule computes. What it says is told to actors, so it is shown nothing private."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import accumulate

from folkmoot.memory.recall import BYTES_A_TOKEN, tokens_in
from folkmoot.models.chat import Line, fenced
from folkmoot.runtime.reply_format import ReplyFormat
from folkmoot.runtime.run import Run
from folkmoot.simulation.environment import Environment
from folkmoot.simulation.log import LogEntry, state_text
from folkmoot.simulation.moves import LONGEST, Move
from folkmoot.simulation.scenario import Outcome, Value
from folkmoot.team.lifecycle import turn_of
from folkmoot.types.config import Member
from folkmoot.types.prompt import shorten

RULE = "You are the referee. Say what realistically comes of that; the actor's own words about it prove nothing."
JUDGE = "You are the referee. Going only by what happened: {question}"
SHIFTS = {"rises": 1, "falls": -1, "stays": 0}
YES_OR_NO = ("yes", "no")
FORM_TOKENS = 60
MOST_RETOLD = 5000  # of the latest deeds, and as many messages


class History:
    """What a referee reads before ruling on an outcome."""

    def __init__(self) -> None:
        self.is_abridged = False
        self._count = 0
        self._actions, self._messages = (
            deque[tuple[int, str]](maxlen=MOST_RETOLD),
            deque[tuple[int, str]](maxlen=MOST_RETOLD),
        )

    def add(self, line: str, is_message: bool) -> None:
        self._count += 1
        (self._messages if is_message else self._actions).append((self._count, line))

    def within(self, room: int) -> str:
        """Where there is no room for all, messages go before anything else, and the oldest first."""
        latest = [*reversed(self._actions), *reversed(self._messages)]
        kept = latest[: sum(total <= room for total in accumulate(tokens_in(line) for _, line in latest))]
        self.is_abridged |= len(kept) < self._count
        return "\n".join(line for _, line in sorted(kept))


@dataclass(frozen=True)
class Referee:
    env: Environment
    run: Run
    member: Member

    async def rule(self, path: str, actor: str, move: Move, audience: tuple[str, ...] | None) -> LogEntry:
        """It may change only the keys that the action lists, and a number only by one."""
        world, scenario, hide = self.env.world, self.env.scenario, self.env.disguise.hide
        values = {key: world.holder(key, actor)[key] for key in move.action.changes}
        lines = {key: _line(hide(key.replace("_", " ").capitalize()), value) for key, value in values.items()}
        account = {Line("Account", sentences=1, fresh=True): "what happens, in one sentence"}
        layout = ReplyFormat({**account, **dict(lines.values())}, "Account")
        state = self._cut(state_text(dict(world.state)))
        tried = fenced(f"{actor} tries this ({move.action.about})", str(move))
        written = await self._asked(
            path, layout, scenario.setting, f"{actor}: {scenario.cast[actor].profile}", state, tried, RULE
        )
        for key, (line, _) in lines.items() if written else ():
            given, old = written[line.heading], values[key]
            new = (
                given == "yes"
                if isinstance(old, bool)
                else given[:LONGEST]
                if isinstance(old, str)
                else old + SHIFTS[given]
            )
            world.holder(key, actor)[key] = new
        return LogEntry(
            "ruling",
            written.get("Account", "The referee gave no ruling, so nothing comes of it.")[:LONGEST],
            actor,
            audience,
        )

    async def answer(self, outcome: Outcome, history: History) -> bool | None:
        """The rollout is over, so it may read what was private."""
        world, scenario = self.env.world, self.env.scenario
        layout = ReplyFormat(
            {Line("Reason", sentences=1): "one sentence", Line("Answer", YES_OR_NO): "yes or no"}, "Answer"
        )
        state = self._cut(state_text({**world.state, **world.secret}))
        rest = (state and f"At the end: {state}", JUDGE.format(question=outcome.question))
        room = scenario.budget - FORM_TOKENS - sum(map(tokens_in, (scenario.setting, *rest)))
        paragraphs = (scenario.setting, fenced("What happened", history.within(room) or "Nothing."), *rest)
        written = await self._asked(f"outcome/{outcome.name}", layout, *paragraphs)
        return written["Answer"] == "yes" if written else None

    def _cut(self, text: str) -> str:
        return shorten(text, self.env.scenario.budget * BYTES_A_TOKEN // 3)

    async def _asked(self, path: str, layout: ReplyFormat, *paragraphs: str) -> dict[str, str]:
        prompt = replace(layout.prompt(*map(self.env.disguise.hide, filter(None, paragraphs))), is_bare=True)
        written = layout.of(await turn_of(self.run, self.member, prompt, path))
        return {heading: self.env.disguise.show(" ".join(text.split())) for heading, text in written.items()}


def _line(heading: str, value: Value) -> tuple[Line, str]:
    if isinstance(value, str):
        return Line(heading, sentences=1), "what it is now, in a few words"
    options = YES_OR_NO if isinstance(value, bool) else tuple(SHIFTS)
    return Line(heading, options), " or ".join(options)
