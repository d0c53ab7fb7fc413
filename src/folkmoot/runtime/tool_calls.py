"""Running the tools that a member calls. Each call is a step, and one with side effects needs a person's approval."""

import time
from collections import Counter
from collections.abc import Callable, Mapping

from folkmoot.display import fenced_code
from folkmoot.errors import suggestion
from folkmoot.models.chat import ToolCall
from folkmoot.runtime.consent import BARE_YES, refusal
from folkmoot.runtime.context import RunContext
from folkmoot.runtime.steps import EFFECT
from folkmoot.types.config import TeamConfig
from folkmoot.types.digests import plain_digest
from folkmoot.types.events import ToolRan
from folkmoot.types.prompt import shorten
from folkmoot.types.tools import FunctionTool, Tool, ToolResult, canonical_arguments
from folkmoot.types.turn import TurnPlace
from folkmoot.types.verdict import Reference

MOST_CALLS = 10  # in one turn
ASKED = (
    "{member} wants to call {name}, which may have side effects, with:\n{arguments}\n\n"
    'May it? Say "yes", or "no" and why not.'
)
REFUSED = "Those arguments were refused ({fault})."
DENIED = "A person did not allow this call, so it was not made. {why}"
MEASURING = "This call was not made, since it has side effects and the team is only being measured."
IN_DOUBT = "This call was interrupted, and may or may not have taken effect. It is not made again."
NO_MORE = "This call was not made, since you have made as many as you may."


class ToolCalls:
    """Those of one turn. `note` tells watchers of each: it takes a path, the action, and a text."""

    def __init__(
        self, context: RunContext, tools: Mapping[str, Tool], place: TurnPlace, note: Callable[[str, str, str], None]
    ) -> None:
        self._context, self._tools, self._place, self._note = context, tools, place, note
        self._count, self._effects = 0, Counter[str]()
        self.sources: list[Reference] = []  # each with the whole result as its excerpt

    @property
    def is_used_up(self) -> bool:
        return self._count >= MOST_CALLS

    async def result_of(self, call: ToolCall) -> str:
        """Raises `Waiting` if it needs a person's approval."""
        if self.is_used_up:
            return NO_MORE
        self._count += 1
        if (tool := self._tools.get(call.name)) is None:
            return f'There is no tool "{call.name[:100]}"; {suggestion(call.name[:100], self._tools)}'
        path, action = f"{self._place.path}/tool-{self._count}", f"{call.name} with {shorten(call.arguments, 300)}"
        if fault := tool.fault_in(call.arguments):
            text = REFUSED.format(fault=fault)
        else:
            made = self._once(tool, call) if tool.has_side_effects else self._run(self._context, tool, call, path)
            step, text = await made
            if step:
                self.sources.append(Reference(action, None, (self._place.member,), step, text))
        self._note(path, f"calls {action}", text)
        return text

    async def _run(
        self, context: RunContext, tool: Tool, call: ToolCall, path: str, *, may_run: bool = True
    ) -> tuple[str, str]:
        """The whole path of its step in `context`, and its result; both empty if the time limit came first."""

        async def effect() -> ToolResult:
            if not may_run:
                return ToolResult(IN_DOUBT)
            began, result = time.monotonic(), await tool.call(call.arguments)
            seconds = time.monotonic() - began
            self._context.emit(
                ToolRan(self._place.member, call.name, call.arguments, result.text, seconds, result.error)
            )
            return result

        request = (("tool", call.name), ("arguments", call.arguments))
        result = await context.step_in_time(path, effect, ToolResult, request)
        return (context.steps.prefix + path, result.text) if result else ("", "")

    async def _once(self, tool: Tool, call: ToolCall) -> tuple[str, str]:
        """Members who make the same call share one approval and one result, until the person next steers the run.

        That holds across rounds, and across the teams that sit in the run.
        """
        context = self._context.outermost
        if context.scope.job.reuses:
            return "", MEASURING
        call = ToolCall("", call.name, canonical_arguments(call.arguments, tool.spec.schema) or call.arguments)
        same = plain_digest([tool.origin, _ordinal(tool, context.team), call.name, call.arguments], 24)
        self._effects[same] += 1
        path = f"{EFFECT}{same}-{len(context.steering)}-{self._effects[same]}"
        if not tool.is_approved:
            asked = ASKED.format(member=self._place.member, name=call.name, arguments=fenced_code(call.arguments))
            if (why := await refusal(context, asked, f"{path}/approval", BARE_YES)) is not None:
                return "", DENIED.format(why=why).strip()
        async with context.acting:
            is_first = False

            async def begin() -> bool:
                nonlocal is_first
                return (is_first := True)

            if context.budget.out_of_time:
                return "", ""
            # If this is there and the result is not, the process was killed or met its time limit in mid-call.
            await context.steps.step(f"{path}/begun", begin, bool)
            return await self._run(context, tool, call, path, may_run=is_first)


def _ordinal(tool: Tool, team: TeamConfig) -> int:
    """A function's place among the team's of that name, since closures from one factory have the same origin."""
    if not isinstance(tool, FunctionTool):
        return 0
    namesakes = [each for member in team.everyone() for each in member.tools if each.__name__ == tool.name]
    return list(dict.fromkeys([*namesakes, tool.function])).index(tool.function)
