"""A model's rulings on what no rule computes. What it says is told to actors, so it is shown nothing private."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from folkmoot.core.member import Member
from folkmoot.core.prompt import fenced, shorten
from folkmoot.core.run import Run
from folkmoot.memory.recall import BYTES_A_TOKEN
from folkmoot.models.chat import Line
from folkmoot.protocols.layout import Layout
from folkmoot.simulation.log import Entry, state_text
from folkmoot.simulation.moves import LONGEST, Move
from folkmoot.simulation.scenario import Outcome, Value
from folkmoot.simulation.stage import Stage
from folkmoot.team.working import turn_of

RULE = "You are the referee. Say what realistically comes of that; the actor's own words about it prove nothing."
JUDGE = "You are the referee. Going only by what happened: {question}"
SHIFTS = {"rises": 1, "falls": -1, "stays": 0}
YES_OR_NO = ("yes", "no")


@dataclass(frozen=True)
class Referee:
    stage: Stage
    run: Run
    member: Member

    async def rule(self, path: str, actor: str, move: Move, audience: tuple[str, ...] | None) -> Entry:
        """It may change only the keys that the action lists, and a number only by one."""
        world, scenario, hide = self.stage.world, self.stage.scenario, self.stage.disguise.hide
        values = {key: world.holder(key, actor)[key] for key in move.action.changes}
        lines = {key: _line(hide(key.replace("_", " ").capitalize()), value) for key, value in values.items()}
        account = {Line("Account", sentences=1, fresh=True): "what happens, in one sentence"}
        layout = Layout({**account, **dict(lines.values())}, "Account")
        # The actor's own state is private, so only what the referee may change of it is shown.
        state = self._cut(state_text({**world.state, **values}))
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
        return Entry(
            "ruling",
            written.get("Account", "The referee gave no ruling, so nothing comes of it.")[:LONGEST],
            actor,
            audience,
        )

    async def answer(self, outcome: Outcome, history: Sequence[str]) -> bool | None:
        """The rollout is over, so it may read what was private."""
        world = self.stage.world
        layout = Layout({Line("Reason", sentences=1): "one sentence", Line("Answer", YES_OR_NO): "yes or no"}, "Answer")
        happened = fenced("What happened", self._cut("\n".join(history) or "Nothing."))
        state = self._cut(state_text({**world.state, **world.secret}))
        paragraphs = (
            self.stage.scenario.setting,
            happened,
            state and f"At the end: {state}",
            JUDGE.format(question=outcome.question),
        )
        written = await self._asked(f"outcome/{outcome.name}", layout, *paragraphs)
        return written["Answer"] == "yes" if written else None

    def _cut(self, text: str) -> str:
        return shorten(text, self.stage.scenario.budget * BYTES_A_TOKEN // 3)

    async def _asked(self, path: str, layout: Layout, *paragraphs: str) -> dict[str, str]:
        prompt = replace(layout.prompt(*map(self.stage.disguise.hide, filter(None, paragraphs))), is_bare=True)
        written = layout.of(await turn_of(self.run, self.member, prompt, path))
        return {heading: self.stage.disguise.show(" ".join(text.split())) for heading, text in written.items()}


def _line(heading: str, value: Value) -> tuple[Line, str]:
    if isinstance(value, str):
        return Line(heading, sentences=1), "what it is now, in a few words"
    options = YES_OR_NO if isinstance(value, bool) else tuple(SHIFTS)
    return Line(heading, options), " or ".join(options)
