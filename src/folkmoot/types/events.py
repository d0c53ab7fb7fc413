"""What a run tells whoever is watching. The terminal, the web app and `Team.stream` are all made from these."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from folkmoot.models.chat import Progress, Request, Usage
from folkmoot.types.turn import Attempt, Turn
from folkmoot.types.verdict import Verdict


@dataclass(frozen=True)
class RunStarted:
    """The run has been stored, and can be resumed by its `run_id`."""

    run_id: str
    question: str


@dataclass(frozen=True)
class RoundStarted:
    """These `members` are being asked. If it `has_person`, they should not see the others' replies until it ends."""

    round: int
    title: str
    members: tuple[str, ...]
    has_person: bool = False


@dataclass(frozen=True)
class Streamed:
    """More `text` of a member's reply has arrived."""

    member: str
    text: str


@dataclass(frozen=True)
class AskedAgain:
    """A member is being asked again, for this `reason`. What it streams next is a new reply."""

    member: str
    reason: str


@dataclass(frozen=True)
class Replied:
    """A member's `turn` is over, with its text and answer, or its error."""

    turn: Turn


@dataclass(frozen=True)
class Aside:
    """Something happened within a member's turn, such as a tool call; or, with no `member`, after the round."""

    TAG: ClassVar[str] = "aside"
    round: int
    member: str | None
    title: str
    text: str = ""


@dataclass(frozen=True)
class RoundEnded:
    """Every member in the round has replied, failed or met a limit."""

    round: int


@dataclass(frozen=True)
class Spent:
    """A call was made just now, with this `usage`. One that is replayed or reused gives no such event."""

    usage: Usage
    call: "CallDetails | None" = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class CallDetails:
    model: str
    request: Request
    attempt: Attempt
    seat: str | None = None  # if the call is an inner team's: the run's member that the team sits as


@dataclass(frozen=True)
class ToolRan:
    """A `member` has just run the tool of this `name`, for so many `seconds`. A replayed call gives no such event.

    If it failed, `error` is a code for how. If the member is in an inner team, `seat` is that team's name in the run.
    """

    member: str
    name: str
    arguments: str
    result: str
    seconds: float
    error: str | None = None
    seat: str | None = None


@dataclass(frozen=True)
class Answering:
    """More `text` of a council's final answer. If it `restarts`, what came before is void."""

    text: str
    restarts: bool = False


@dataclass(frozen=True)
class RunEnded:
    """The last event of a stream, with the run's `verdict`."""

    verdict: Verdict


Event = (
    RunStarted
    | Progress
    | RoundStarted
    | Streamed
    | AskedAgain
    | Replied
    | Aside
    | RoundEnded
    | Spent
    | ToolRan
    | Answering
    | RunEnded
)
EventHandler = Callable[[Event], None]


def turns_in(events: Iterable[Event]) -> list[Turn]:
    return [event.turn for event in events if isinstance(event, Replied)]
