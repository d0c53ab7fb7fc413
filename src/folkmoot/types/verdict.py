"""The result of a run."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from pydantic import TypeAdapter

from folkmoot.answers import Kind
from folkmoot.display import Displayable
from folkmoot.models.chat import Fault, ToolCall, Usage

Status = Literal["decided", "split", "abstained", "waiting", "failed"]
Stop = Literal["agreement", "confidence", "rounds", "limit", "person"]
WarningCode = Literal[
    "stopped",  # by a person
    "limit",  # on calls, cost or time
    "cut_off",  # a reply met the cap on output tokens
    "shortened",  # earlier replies, to fit a context
    "fit",  # it gave no confidence or no weights
    "unfamiliar",  # the question is unlike those of the fit, which gave no confidence
    "embedder",  # it is missing, so a question's meaning was compared with neither the fit's nor the labels'
    "guard",  # one that was asked for had no part
    "conformity",
    "chair",  # it departed from the team
    "unsure",  # a member said so
    "remark",  # nobody answered it
    "memory",
    "small_model",
    "vision",  # a member cannot see the images, and had no vote
    "citation",  # the chair gave one that no member did, which was removed
    "other",
]

NO_CALLS = Usage(0, None, None, None)


@dataclass(frozen=True)
class Vote:
    member: str
    round: int
    answer: str | None
    probability: float | None = None
    orders: tuple[str | None, str | None] | None = None
    distribution: dict[str, float] | None = field(default=None, hash=False)


@dataclass(frozen=True)
class Failure:
    member: str
    error: str
    code: Fault | None = None  # if a request to a model failed


@dataclass(frozen=True)
class Dissent:
    """A position other than the verdict's, who holds it, and why, in a holder's words."""

    answer: str
    members: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class WaitingFor:
    member: str
    prompt: str
    step: str  # the path at which their words will be journalled
    kind: Literal["reply", "approval", "steering"] = "reply"
    options: tuple[str, ...] = ()  # for a reply, the question's choices; for steering, the suggested questions
    problem: str = ""  # why what they last said was not taken


@dataclass(frozen=True)
class Idea:
    text: str
    members: tuple[str, ...]  # who had it
    score: float | None = None  # the share of its comparisons that it won, if it was judged
    also: tuple[str, ...] = ()  # the duplicates that were merged into it


@dataclass(frozen=True)
class Reference:
    """A source, and how it came to the team."""

    title: str
    url: str | None
    members: tuple[str, ...]  # who gave it
    step: str | None = None  # the path in the journal of the search or tool's result that held it
    excerpt: str = ""
    label: str = ""  # by which the answer cites it, such as "S1"


@dataclass(frozen=True)
class Stance:
    member: str
    position: str
    would_change_if: str


@dataclass(frozen=True)
class Brief:
    recommendation: str
    agreements: str
    disagreements: str
    stances: tuple[Stance, ...]


@dataclass(frozen=True)
class Spread:
    """Of the members' last estimates of a probability."""

    low: float
    high: float
    crux: str  # the point on which they differ most, in their words; empty if they hardly differ


@dataclass(frozen=True)
class Field:
    """One field of a JSON answer.

    Attributes:
        value: What won the vote on it, as JSON data. `None` if the vote was tied.
        agreement: The share of blind votes for that value. `None` for a tie, and for free text, which has no vote.
        confidence: The calibrated chance that it is right. `None` unless the team was fitted on records with this
            field, and for free text and an object, whose own fields have one.
        fields: Those of the value, if it is an object.
    """

    value: Any
    agreement: float | None = None
    confidence: float | None = None
    fields: "dict[str, Field]" = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Verdict(Displayable):
    """The result of a run. `to_json` and the command's `--json` give the same keys.

    Attributes:
        run_id: The run's id, for `show` and `resume`.
        status: "decided" (one answer leads), "split" (a tie), "abstained" (no reply held an answer, or a target
            accuracy or a person withheld it), "waiting" (for a person) or "failed" (nobody replied).
        stopped_by: "agreement", "confidence", "rounds", "limit", "person" or `None`.
        kind: The kind of answer that the question was taken to want.
        answer: Text or `None`. A choice is its own text, and a number is a plain decimal. `value` gives it typed.
        agreement: The share of blind votes for that answer. `None` for an open question or a forecast, and where
            there was no blind vote among several, as in a duel.
        confidence: The calibrated chance that the answer is right. `None` unless the team is fitted.
        explanation: The count and a member's reasons, or the chair's account.
        fields: Each field of a JSON answer by its name, with its `value`, `agreement` and `confidence`. A split
            verdict still has those that were settled.
        dissent: Other positions, each with its `answer`, `members` and `reason`.
        votes: Each has its `member`, `round` (the blind one is 1) and `answer` (`None` abstains), and the
            member's own `probability` for that answer if it gave one, which is not calibrated. For a pair, `orders`
            holds its answer with the candidates as given, and with them swapped. An embedded member's
            `distribution` gives each choice's probability, if that is how it voted.
        failures: Each has its `member`, `error`, and `code`: "throttled", "transient", "overflow", "unusable",
            "rejected", "fatal" or `None`.
        warnings: Messages for a person.
        warning_codes: One for each warning, for a program: "stopped", "limit", "cut_off", "shortened", "fit",
            "unfamiliar", "embedder", "guard", "conformity", "chair", "unsure", "remark", "memory", "small_model",
            "vision", "citation" or "other".
        usage: `calls`, `input_tokens`, `output_tokens`, and `cost` in US dollars. Each is `None` where unknown.
        waiting_for: If the run is waiting: the `member`, the `prompt`, its `step` in the journal, its `kind`
            ("reply", "approval" or "steering"), any `options`, and any `problem` with what was last said.
        brief: A hive's `recommendation`, `agreements`, `disagreements` and `stances`.
        ideas: A brainstorm's, best first: `text`, `members`, `score`, and `also` (the duplicates merged into it).
        rating: For a score, the pooled rating as a number. Choices that are not numbers count from 1.
        spread: A forecast's `low`, `high` and `crux`.
        sources: Each has a `title`, any `url`, the `members` who gave it, the `step` in the journal of the search or
            tool's result that held it (`None` if a member only wrote its address), and an `excerpt`. A council's
            answer cites it by its `label`.
        tool_calls: For an agent that has the team for its model: those that won the vote.
    """

    run_id: str
    status: Status
    stopped_by: Stop | None = None
    kind: Kind = "auto"
    answer: str | None = None
    agreement: float | None = None
    confidence: float | None = None
    explanation: str
    fields: dict[str, Field] = field(default_factory=dict, hash=False)
    dissent: tuple[Dissent, ...] = ()
    votes: tuple[Vote, ...] = ()
    failures: tuple[Failure, ...] = ()
    warnings: tuple[str, ...] = ()
    warning_codes: tuple[WarningCode, ...] = ()  # one for each warning
    usage: Usage = NO_CALLS
    waiting_for: WaitingFor | None = None
    brief: Brief | None = None
    ideas: tuple[Idea, ...] = ()
    spread: Spread | None = None
    rating: float | None = None
    sources: tuple[Reference, ...] = ()
    tool_calls: tuple[ToolCall, ...] = ()

    def __post_init__(self) -> None:
        if len(self.warning_codes) != len(self.warnings):  # a protocol of the user's has set the messages alone
            codes = (*self.warning_codes, *["other"] * len(self.warnings))
            object.__setattr__(self, "warning_codes", codes[: len(self.warnings)])

    @cached_property
    def value(self) -> Any:
        """The answer as a Python value, or `None` if there is none.

        It is an instance of the pydantic model that was given as the schema, or other JSON as data; an `int` or a
        `float` for a number, a probability or a numeric score; and otherwise the text.
        """
        if self.answer is not None and self.kind in ("json", "number", "probability", "score"):
            with suppress(ValueError):  # a number may be a fraction, or have a unit
                return json.loads(self.answer)
        return self.answer

    def to_json(self, indent: int | None = 2) -> str:
        """The verdict as JSON, on one line if `indent` is `None`."""
        return _VERDICT.dump_json(self, indent=indent, ensure_ascii=True).decode()


_VERDICT = TypeAdapter(Verdict)


def verdict_from_json(text: str) -> Verdict:
    return _VERDICT.validate_json(text)


def is_unfinished(verdict: Verdict) -> bool:
    """Whether a resume would take it further."""
    return verdict.stopped_by == "limit" or verdict.status == "waiting" or "stopped" in verdict.warning_codes
