"""The events that `Team.stream` gives."""

from folkmoot.models.chat import Progress
from folkmoot.types.events import (
    Answering,
    Aside,
    AskedAgain,
    Event,
    Replied,
    RoundEnded,
    RoundStarted,
    RunEnded,
    RunStarted,
    Spent,
    Streamed,
    ToolRan,
)

__all__ = [
    "Answering",
    "Aside",
    "AskedAgain",
    "Event",
    "Progress",
    "Replied",
    "RoundEnded",
    "RoundStarted",
    "RunEnded",
    "RunStarted",
    "Spent",
    "Streamed",
    "ToolRan",
]
