"""Protocols: who speaks when, and who sees what. Each is a plain async function over a `Run`."""

from collections.abc import Awaitable, Callable
from importlib.metadata import entry_points
from typing import cast

from folkmoot.core.question import Question
from folkmoot.core.run import Run
from folkmoot.core.verdict import Verdict
from folkmoot.errors import InputError, suggestion
from folkmoot.protocols.blind import blind
from folkmoot.protocols.council import council
from folkmoot.protocols.debate import debate
from folkmoot.protocols.moot import moot
from folkmoot.protocols.vote import vote

__all__ = ["blind"]

Protocol = Callable[[Run, Question], Awaitable[Verdict]]
BUILT_IN: dict[str, Protocol] = {"moot": moot, "vote": vote, "debate": debate, "council": council}
COUNTING = ("vote", "debate")


def find_protocol(name: str) -> Protocol:
    if name in BUILT_IN:
        return BUILT_IN[name]
    added = entry_points(group="folkmoot.protocols")
    if name not in added.names:
        raise InputError(f'there is no protocol "{name}"; {suggestion(name, [*BUILT_IN, *added.names])}')
    return cast(Protocol, added[name].load())
