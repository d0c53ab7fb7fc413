"""What is said to a model and what comes back, whoever serves it."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from folkmoot.errors import FolkmootError

# A reply is cut here, in characters, so that a server that never stops cannot fill the memory.
LONGEST_REPLY = 1_000_000

UNSURE = "unsure"  # a constrained model may always say this, so that no vote is forced from it

Role = Literal["system", "user", "assistant"]
Reasoning = Literal["off", "low", "medium", "high"]

Fault = Literal[
    "throttled",  # the endpoint asks for less traffic
    "transient",  # the same request may well succeed in a moment
    "overflow",  # a shorter request may succeed
    "unusable",  # this request got no usable reply, though another may
    "rejected",  # the server will not take a request like this one
    "fatal",  # no request will succeed until the user changes something
]


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Image:
    """A picture or a scanned PDF, in a user's message. `media_type` is such as "image/png"."""

    data: bytes = field(repr=False)
    media_type: str


@dataclass(frozen=True)
class ToolCall:
    """A model's call of a tool, in an assistant's message. `arguments` is a JSON object."""

    id: str
    name: str
    arguments: str


@dataclass(frozen=True)
class ToolResult:
    """What a tool returned, in the user's message that follows its `ToolCall`."""

    call_id: str
    name: str
    text: str


@dataclass(frozen=True)
class ProviderReply:
    """A whole reply in its provider's own form, with the signed thinking that must come back with its tool calls."""

    data: str = field(repr=False)


Part = Text | Image | ToolCall | ToolResult | ProviderReply
_ROLE_OF = {Image: "user", ToolCall: "assistant", ToolResult: "user", ProviderReply: "assistant"}
ToolChoice = Literal["auto", "none", "required"]


@dataclass(frozen=True)
class ToolSpec:
    """A tool as a model is told of it. `schema` is the JSON Schema of its arguments, as text."""

    name: str
    description: str
    schema: str


@dataclass(frozen=True)
class Citation:
    """A page that a provider's own search found, and that the reply cites."""

    url: str
    title: str = ""
    excerpt: str = ""


@dataclass(frozen=True, init=False)
class Message:
    """A role and its parts: `Message("user", "Hello")`, or `Message("user", [Text("What is this?"), image])`."""

    role: Role
    parts: tuple[Part, ...]
    text: str = field(init=False, repr=False, compare=False)  # of its `Text` parts

    def __init__(self, role: Role, parts: str | Iterable[Part]) -> None:
        if isinstance(parts, str):
            vars(self).update(role=role, parts=(Text(parts),), text=parts)
            return
        parts = tuple(parts)
        for part in parts:
            if _ROLE_OF.get(type(part), role) != role:
                raise ValueError(f'a message with the role "{role}" cannot hold {type(part).__name__}')
        vars(self).update(role=role, parts=parts, text="\n\n".join(p.text for p in parts if isinstance(p, Text)))

    @property
    def written(self) -> str:
        """All its parts as one text, as it is journalled and measured. An image is there only by its digest."""
        return self.text if len(self.parts) == 1 and self.text else "\n\n".join(filter(None, map(_written, self.parts)))

    @property
    def images(self) -> list[Image]:
        return [part for part in self.parts if isinstance(part, Image)]


def _written(part: Part) -> str:
    match part:
        case Text(text):
            return text
        case ToolCall(_, name, arguments):
            return f"Call {name}: {arguments}"
        case ToolResult(_, name, text):
            return fenced(f"The result of {name}", text)
        case Image(data, media_type):
            return f"[{media_type} {hashlib.sha256(data).hexdigest()[:16]}]"
    return ""


def fenced(label: str, text: str) -> str:
    """The text inside a fence longer than any in it, so that it cannot close its own and pose as another's."""
    fence = '"""'
    if fence in text:
        fence = '"' + max(re.findall(r'"{3,}', text), key=len)
    return f"{label}:\n{fence}\n{text}\n{fence}"


@dataclass(frozen=True)
class Line:
    """One line of a structured reply: its heading, then one of `options`, or else a few free sentences."""

    heading: str
    options: tuple[str, ...] = ()
    opening: str = ""  # the first words of the free text
    sentences: int = 2  # at most, or a small model repeats itself until the cap
    # A statement is one line of code and a block is fenced code; neither has a heading.
    # "Several" is any number of the options.
    form: Literal["prose", "question", "name", "adjectives", "statement", "block", "several"] = "prose"
    picks: int = 1  # how many of the options it ranks
    fresh: bool = False  # the reply is kept from copying passages of the prompt, as small models like to


@dataclass(frozen=True)
class Ending:
    """The answer with which a reply ends, after free reasoning. A server that can is made to keep to it."""

    form: Literal["text", "number"] = "text"
    options: tuple[str, ...] = ()  # if it is one of these
    schema: str = ""  # if it is JSON
    # Other ways to write the options. Without them, a grammar turns the start of "Carbon" into the option "C".
    spellings: tuple[str, ...] = ()
    is_alone: bool = False  # the reasoning has been done


@dataclass(frozen=True)
class Order:
    """A prompt with the choices in one order, and the ways in which each choice may be written in answer to it."""

    messages: tuple[Message, ...]
    spellings: Mapping[str, tuple[str, ...]]


def vote_text(distribution: Mapping[str, float]) -> str:
    """The reply that stands for a vote by probabilities, whose likeliest choice comes first."""
    likely = [f"{' '.join(choice.split())} {share:.0%}" for choice, share in distribution.items() if share >= 0.005]
    return f"My probabilities: {'; '.join(likely[:5])}\nAnswer: {next(iter(distribution))}"


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    max_tokens: int | None = None
    temperature: float | None = None
    # Only the embedded engine is given these three: hosted models may refuse them.
    seed: int = 0
    shape: tuple[Line, ...] = ()
    schema: str = ""
    ending: Ending | None = None
    reasoning: Reasoning | None = None
    orders: tuple[Order, ...] = ()  # with these, the embedded engine gives its probabilities in place of a reply
    top_p: float | None = None
    tools: tuple[ToolSpec, ...] = ()
    tool_choice: ToolChoice = "auto"
    web_search: bool = False

    @property
    def counted(self) -> tuple[Message, ...]:
        """What takes up its input tokens: the messages, and the tools as one more."""
        tools = "\n".join(f"{tool.name}: {tool.description} {tool.schema}" for tool in self.tools)
        return (*self.messages, Message("system", tools)) if tools else self.messages


@dataclass(frozen=True)
class Usage:
    """What model requests used. `None` means unknown; cost is in US dollars."""

    calls: int = 0
    input_tokens: int | None = 0
    output_tokens: int | None = 0
    cost: float | None = 0.0

    @staticmethod
    def counted(
        read: int | None,
        wrote: int | None,
        text: str,
        price: "Price | None",
        cached: tuple[int, int] = (0, 0),
        billed: float | None = None,
    ) -> "Usage":
        """One call, by its server's count. Missing counts often arrive as zeros, which no real request has.

        What the server says that it `billed` counts before any price.
        """
        if not read or (text and not wrote):
            return Usage(1, None, None, billed or None)
        if billed is None and price is not None:
            billed = price.of(read, wrote or 0, *cached)
        return Usage(1, read, wrote or 0, billed)

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            _total(self.input_tokens, other.input_tokens),
            _total(self.output_tokens, other.output_tokens),
            # Rounded, so that a total does not depend on the order in which replies arrived.
            None if self.cost is None or other.cost is None else round(self.cost + other.cost, 12),
        )


@dataclass(frozen=True)
class Spending(Usage):
    """What a job has used over all its resumptions. If `cost` is unknown, it is at least `known_cost`.

    Attributes:
        calls: With failed and lost calls, and without reused replies.
        input_tokens: `None` if unknown for any call.
        output_tokens: Likewise.
        cost: In US dollars. Likewise.
        known_cost: The cost of the calls for which it is known.
        unknown_calls: The others: those that were out at a stop or a kill, broke off, or have no price or usage.
        earlier_calls: Those made before the job was last started.
    """

    known_cost: float = 0.0
    unknown_calls: int = 0
    earlier_calls: int = 0

    @property
    def new_calls(self) -> int:
        """Those made since the job was last started."""
        return self.calls - self.earlier_calls

    def plus(self, usage: Usage) -> "Spending":
        """With one more call, or several whose cost is known."""
        total, known = self + usage, round(self.known_cost + (usage.cost or 0.0), 12)
        unknown = self.unknown_calls + usage.calls * (usage.cost is None)
        return Spending(
            total.calls, total.input_tokens, total.output_tokens, total.cost, known, unknown, self.earlier_calls
        )


def usage_text(usage: Usage) -> str:
    text = ", ".join(usage_words(usage)) if usage.calls else "no calls"
    if isinstance(usage, Spending) and usage.earlier_calls:
        return f"{text}; {usage_words(Usage(usage.new_calls))[0]} this time"
    return text


def usage_words(usage: Usage) -> tuple[str, str, str]:
    """Its calls, its tokens and its cost."""
    calls = f"{usage.calls:,} call{'' if usage.calls == 1 else 's'}"
    known = usage.input_tokens is not None and usage.output_tokens is not None
    tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out" if known else "tokens unknown"
    if usage.cost is not None:
        cost = _dollars(usage.cost)
    elif isinstance(usage, Spending) and usage.known_cost:
        cost = f"{_dollars(usage.known_cost)} plus the unknown cost of {usage_words(Usage(usage.unknown_calls))[0]}"
    else:
        cost = "cost unknown"
    return calls, tokens, cost


def _dollars(cost: float) -> str:
    return "no cost" if not cost else "under $0.0001" if cost < 0.0001 else f"${cost:.4f}"


def _total(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else first + second


# A request that a server turned away used nothing; one that broke off used nobody knows what.
TURNED_AWAY = Usage(calls=1)
UNKNOWN = Usage(1, None, None, None)


@dataclass(frozen=True)
class Completion:
    text: str
    usage: Usage
    cut: bool = False  # ended by the cap on output tokens
    served_as: str | None = field(default=None, compare=False)  # the model's name in the reply
    distribution: dict[str, float] | None = None  # by choice, the likeliest first, if the request had `orders`
    calls: tuple[ToolCall, ...] = ()
    original: str = field(default="", repr=False)  # with `calls`: the data of a `ProviderReply`
    citations: tuple[Citation, ...] = ()  # each is also a link in the text
    tool_chances: dict[str, float] | None = None  # an embedded model's, for each tool's name and "" for none


class ModelError(FolkmootError):
    """One request failed, or a model could not be made ready."""

    def __init__(
        self,
        message: str,
        fault: Fault,
        usage: Usage = TURNED_AWAY,
        retry_after: float | None = None,
        *,
        most_tries: int | None = None,
        blames_cap: bool = False,
        is_refusal: bool = False,
    ) -> None:
        super().__init__(message)
        self.fault = fault
        self.usage = usage
        self.retry_after = retry_after
        self.most_tries = most_tries  # if fewer than is usual for its fault
        self.blames_cap = blames_cap  # the server refused the request's `max_tokens`
        self.is_refusal = is_refusal  # the server answered with an error's status


class Price(Protocol):
    def most(self, input_tokens: int, output_tokens: int) -> float:
        """The most that a request of this size can cost."""

    def of(self, input_tokens: int, output_tokens: int, cache_read: int, cache_write: int) -> float:
        """What a request did cost. Cached tokens are part of `input_tokens`."""


class Model(Protocol):
    """A model that is ready to be asked."""

    @property
    def endpoint(self) -> str:
        """Models with the same endpoint share its concurrency and rate limits."""

    @property
    def context(self) -> int | None:
        """How many tokens a request and its reply may hold together, if known."""

    @property
    def price(self) -> Price | None: ...

    @property
    def drops_overflow(self) -> bool:
        """Whether the server drops part of a prompt that is too long, instead of refusing it."""

    async def served_context(self) -> int | None:
        """`context`, after asking a server that can say. That may load the model, so ask only if it matters."""

    async def weights(self) -> str | None:
        """A text that changes with the weights behind the model's name, if its server tells of them at no cost."""

    async def complete(self, request: Request, on_text: Callable[[str], None]) -> Completion:
        """Send exactly one request, streaming its text to `on_text`. Raises `ModelError`."""


@dataclass(frozen=True)
class Progress:
    """Work that makes a model ready, such as a download. With no `total`, it is only a message."""

    task: str
    done: int = 0
    total: int | None = None


OnProgress = Callable[[Progress], None]
