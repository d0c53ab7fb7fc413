"""Rounds and turns: how they are planned, what members said in them, and how that is journalled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from folkmoot.background import Pause
from folkmoot.models.chat import Citation, Fault, ToolCall, Usage
from folkmoot.types.config import Member
from folkmoot.types.prompt import Prompt
from folkmoot.types.verdict import Reference, WaitingFor


@dataclass(frozen=True)
class RoundPlan:
    """A round as a protocol plans it.

    Args:
        title: What watchers are told of it.
        prompt: Gives each member's prompt, or `None` for one that sits the round out.
        blind: It is the first round, or a further part of that.
        members: Those who take part, if not the whole team.
        number: Its number, if not the next. Round 0 prepares for the first.
    """

    title: str
    prompt: Callable[[Member], Prompt | None]
    blind: bool = False
    members: Sequence[Member] = ()
    number: int | None = None


@dataclass(frozen=True)
class TurnPlace:
    """Where in a run a member is asked."""

    path: str
    member: str
    round: int
    stage: str
    sample: int = 0
    aside: bool = False  # it is no turn in the round
    swapped: bool = False  # a pair is shown in the other order


@dataclass(frozen=True)
class Source:
    """What could be seen of the model that gave a reply."""

    model: str
    endpoint: str = ""  # a digest of its address
    weights: str | None = None  # as its server lists them
    served_as: str | None = None  # the model's name in the reply


@dataclass(frozen=True)
class Attempt:
    """One request to a model, as it is journalled."""

    TAG: ClassVar[str] = "attempt"
    place: TurnPlace
    usage: Usage
    seconds: float
    text: str = ""
    cut: bool = False
    error: str | None = None
    fault: Fault | None = None
    final: bool = True  # false if another attempt is to follow
    retry_after: float = 0.0
    starved_at: float | None = None  # the cost limit, if that is what cut the reply off
    reuse_key: str | None = None  # under which other runs may have this reply
    reused: str | None = None  # the key under which this run had it from another
    source: Source | None = None
    distribution: dict[str, float] | None = None  # by choice, if it voted by its probabilities
    calls: tuple[ToolCall, ...] = ()
    original: str = ""  # the data of the `ProviderReply` that goes back with them
    citations: tuple[Citation, ...] = ()
    tool_chances: dict[str, float] | None = None

    @property
    def is_outage(self) -> bool:
        """Whether it failed without the model having had its say, as it has in a refusal or an empty reply."""
        if self.fault == "unusable":
            return self.usage.input_tokens is None and not self.cut
        return self.fault in ("throttled", "transient", "rejected", "fatal")


@dataclass(frozen=True)
class PersonInput:
    """What a person typed, as it is journalled."""

    TAG: ClassVar[str] = "words"
    text: str


@dataclass(frozen=True)
class RemarkCount:
    """How many remarks a person had made at some point in the run, as it is journalled."""

    TAG: ClassVar[str] = "remarked"
    remarks: int


@dataclass(frozen=True)
class TurnText:
    """The turn of a person or a team, as it is journalled."""

    TAG: ClassVar[str] = "said"
    place: TurnPlace
    text: str


class Waiting(Pause):
    """The run cannot go on until a person has spoken."""

    def __init__(self, awaited: WaitingFor) -> None:
        self.awaited = awaited


@dataclass(frozen=True)
class Reply:
    text: str = ""
    cut: bool = False
    error: str | None = None
    starved: bool = False  # cut by the cost limit, so that a resume may replace it
    lasting: bool = False  # the error would only happen again, so the member is not asked further
    is_read: bool = False  # the speaker knows its own answer, and is not asked again
    answer: str | None = None
    usage: Usage = field(default_factory=Usage)
    seconds: float = 0.0
    fault: Fault | None = None
    probability: float | None = None  # of the answer, if the speaker knows it
    distribution: dict[str, float] | None = None
    calls: tuple[ToolCall, ...] = ()
    original: str = ""
    citations: tuple[Citation, ...] = ()
    tool_chances: dict[str, float] | None = None
    sources: tuple[Reference, ...] = ()  # of a team in a seat


@dataclass(frozen=True)
class Turn:
    """A member's part in a round.

    Attributes:
        member: Its name.
        round: The round's number. The blind one is 1.
        text: Its reply.
        answer: What was read in the reply. With text and no answer, it abstained.
        error: Why it failed, if it did.
        usage: That of the replies that were used, without failed attempts.
        seconds: How long those took.
        samples: If it drew several: how many gave this answer, and how many were drawn.
        fault: The code of its error.
        probability: The member's own probability for its answer, if it gave one. It is not calibrated.
        orders: For a pair: its answer with the candidates as given, and with them swapped.
        distribution: If it voted by its probabilities: those of the choices that have any to speak of.
        sources: What it drew on: each of its tools' results, and each page that its provider's search cited.
        calls: The calls of an agent's tools that it proposes.
        tool_chances: If it is embedded and was offered tools: its probability for each, with "" for none.
    """

    member: str
    round: int
    text: str = ""
    answer: str | None = None
    error: str | None = None
    usage: Usage = field(default_factory=Usage)
    seconds: float = 0.0
    samples: tuple[int, int] | None = None
    fault: Fault | None = None
    probability: float | None = None
    orders: tuple[str | None, str | None] | None = None
    distribution: dict[str, float] | None = field(default=None, hash=False)
    sources: tuple[Reference, ...] = ()
    calls: tuple[ToolCall, ...] = ()
    tool_chances: dict[str, float] | None = field(default=None, hash=False)


Round = tuple[Turn, ...]
