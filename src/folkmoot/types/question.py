"""What a team is asked."""

import base64
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import Annotated, Literal, get_args

from pydantic import Field

from folkmoot.answers import Form, Kind, guess_kind, is_conversation
from folkmoot.answers.scales import Scale, stated_ends
from folkmoot.errors import InputError, suggestion
from folkmoot.files import LARGEST_FILE, read_bytes
from folkmoot.models.chat import Image, ToolCall, ToolChoice, ToolResult, ToolSpec, fenced
from folkmoot.schemas import check_schema
from folkmoot.tables.documents import PDF, NoText, text_in
from folkmoot.types.examples import ExampleVote
from folkmoot.types.fit import MARK
from folkmoot.types.template import cells_in

EMPTY = "the question is empty"
NO_SCALE = 'a score needs a scale: put one in the question, as in "from 1 to 5", or give choices from lowest to highest'
LONGEST_QUESTION = 1_000_000  # characters, with its choices and documents
MOST_CHOICES = 1000
MOST_IMAGES = 20
IMAGE_STARTS = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8[79]a", "webp": rb"RIFF....WEBP"}


@dataclass(frozen=True)
class Document:
    """A text that members are shown, such as one of a member's private `documents`.

    Attributes:
        name: The name of its file.
        text: What it says.
        is_file: If false, the name is the whole heading under which it is shown.
        media_type: For an image or a scanned PDF, which has no text: such as "image/png".
        data: That file, in base64.
    """

    name: str
    text: str
    is_file: bool = True
    media_type: str = ""
    data: str = field(default="", repr=False)

    @property
    def stated(self) -> str:
        """Its paragraph in a prompt."""
        if self.data:
            return f"The image {' '.join(self.name.split())} is attached."
        return fenced(f"The file {self.name}" if self.is_file else self.name, self.text)

    @cached_property
    def image(self) -> Image:
        return Image(base64.b64decode(self.data), self.media_type)


@dataclass(frozen=True)
class Exchanged:
    """One message of an agent's conversation."""

    role: Literal["user", "assistant"]
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    results: tuple[ToolResult, ...] = ()


@dataclass(frozen=True)
class AgentStep:
    """Where an agent stands that has the team for its model. The agent runs these tools itself."""

    conversation: tuple[Exchanged, ...]
    tools: tuple[ToolSpec, ...]
    tool_choice: ToolChoice = "auto"
    is_one_call: bool = False  # no more are wanted at once


@dataclass(frozen=True)
class Question:
    """What a team is asked. A protocol is given one, and may pass on a changed copy.

    Attributes:
        text: The asker's words.
        choices: The answers to choose among, if any.
        kind: The kind of answer that the asker named, or "auto". `form.kind` is the kind that it is taken to be.
        documents: Files and other texts that every member is shown.
        descriptions: One for each choice, or none.
        schema: The JSON Schema of the answer, as text, for the kind "json".
        topic: The subject, for a fit that has weights by topic.
        private: Facts that one member alone is told, by its name.
        candidates: Two texts to choose between, if it is a pair. The first two choices name them, but not to members.
        ends: The lowest and the highest rating, for the kind "score", if neither the choices nor the text give them.
        prior: For a forecast, the probability to start from, such as a market's price. Members are not shown it.
        system: The asker's own system prompt, which is added to each member's.
        agent: If the asker is an agent: its tools and its conversation so far. The team may then vote for a call.
    """

    text: str
    choices: tuple[str, ...] = ()
    kind: Kind = "auto"
    documents: tuple[Document, ...] = ()
    descriptions: tuple[str, ...] = ()
    schema: str = ""
    topic: str | None = None
    replies: dict[str, tuple[str | None, ...]] = field(default_factory=dict)  # samples, by recorded model
    probabilities: dict[str, float] = field(default_factory=dict)  # each recorded model's own, for its reply
    private: dict[str, str] = field(default_factory=dict)
    template: str = field(default="", compare=False)  # that the text was made with
    example_vote: ExampleVote | None = None  # where it is being measured, from examples that leave it out
    ends: tuple[float, ...] = ()
    candidates: tuple[str, ...] = ()
    replies_swapped: dict[str, tuple[str | None, ...]] = field(default_factory=dict)  # with a pair in the other order
    prior: float | None = None
    system: str = ""
    agent: AgentStep | None = None
    is_kind_assumed: bool = field(default=False, compare=False)  # by a protocol that counts, and not by the asker
    # Says what is wrong with a JSON answer that fits the schema, or nothing. It is code, and so is never stored.
    validator: Annotated[Callable[[str], str] | None, Field(exclude=True)] = field(
        default=None, compare=False, repr=False
    )

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise InputError(f'there is no kind "{self.kind}"; {suggestion(self.kind, get_args(Kind))}')
        if not self.text.strip():
            raise InputError(EMPTY)
        attached = [*(document.text for document in self.documents), *self.private, *self.private.values()]
        whole = "".join([self.text, *self.choices, *self.descriptions, self.schema, *self.candidates, *attached])
        if len(whole) > LONGEST_QUESTION:
            raise InputError(f"the question with its files is over the limit of {LONGEST_QUESTION:,} characters")
        try:
            "".join(
                [whole, self.topic or "", *(r or "" for replies in self.replies.values() for r in replies)]
            ).encode()
        except UnicodeEncodeError:
            raise InputError("the question is not valid UTF-8 text") from None
        if self.choices or self.kind == "choice":
            self._check_choices()
        if self.schema and (self.choices or self.kind not in ("auto", "json")):
            raise InputError('a schema goes with the kind "json" only')
        if self.kind == "json" and not self.schema:
            raise InputError('the kind "json" needs a schema')
        if self.ends and not (len(self.ends) == 2 and -1e9 < self.ends[0] < self.ends[1] < 1e9):
            raise InputError("a scale is its lowest rating and then its highest, such as 1 and 5")
        if len(self.images) > MOST_IMAGES:
            raise InputError(f"a question has up to {MOST_IMAGES} images, not {len(self.images)}")
        if self.prior is not None and not 0 <= self.prior <= 1:
            raise InputError(f"a prior is a probability from 0 to 1, not {self.prior:g}")
        if self.schema:
            check_schema(self.schema)

    def _check_choices(self) -> None:
        if self.kind not in ("auto", "choice", "score"):
            raise InputError(f'choices do not go with the kind "{self.kind}"; leave one of the two out')
        if not 2 <= len(self.choices) <= MOST_CHOICES:
            raise InputError(f"give from 2 to {MOST_CHOICES} choices, not {len(self.choices)}")
        if not all(choice.strip() for choice in self.choices):
            raise InputError("one of the choices is empty")

    @cached_property
    def form(self) -> Form:
        """How replies are read. Its kind is still "auto" only if the question's words do not tell."""
        kind: Kind = "choice" if self.choices else "json" if self.schema else self.kind
        kind = "number" if kind == "score" else kind
        return Form(guess_kind(self.text) if kind == "auto" else kind, self.choices, self.text, self.schema)

    @property
    def answer_kind(self) -> Kind:
        """That of its verdict. A score is read as a number or a choice is, but is pooled."""
        return "score" if self.kind == "score" else self.form.kind

    @cached_property
    def scale(self) -> Scale | None:
        """For the kind "score": from the choices, the `ends` or the text."""
        if self.kind != "score" or self.choices:
            return Scale.of(self.choices) if self.kind == "score" else None
        ends = self.ends or stated_ends(self.text)
        return Scale(ends[0], ends[1]) if ends else None

    @property
    def mark(self) -> bytes:
        """The same for copies of a question that differ only in case, spacing or the order of choices."""
        attached = [*(each.text or each.data for each in self.documents), *sorted(self.private.values())]
        attached += sorted(self.candidates)
        said = " ".join(" ".join([self.text, *sorted(self.choices), *attached]).casefold().split())
        return hashlib.sha256(said.encode()).digest()[:MARK]

    @property
    def images(self) -> list[Document]:
        return [document for document in self.documents if document.data]

    @property
    def has_files(self) -> bool:
        """Whether a file is attached, so that its text alone does not tell what is asked."""
        return any(document.is_file for document in self.documents)

    @property
    def own_text(self) -> str:
        """The text without the words of its template, or all of it if the template names no column."""
        cells = cells_in(self.text, self.template) if self.template else None
        return "\n".join(cells or [self.text]).strip()

    def recorded(self, model: str) -> tuple[str | None, ...]:
        """What the model answered earlier. One that the row leaves out abstains."""
        return self.replies.get(model) or (None,)

    @property
    def is_pair(self) -> bool:
        """Whether it is a choice between two candidates that is made in both orders."""
        return bool(self.candidates or self.replies_swapped)

    @property
    def is_never_debated(self) -> bool:
        """Whether the default protocol stops at the blind answers.

        Peers' replies on a pair would fix one order, and ratings, which seldom agree, have their offsets when blind.
        """
        return self.is_pair or self.kind == "score"

    @property
    def is_pinned(self) -> bool:
        """Whether it was given a checkable kind, and did not merely seem to have one."""
        return bool(self.choices or self.schema) or self.kind not in ("auto", "open")

    @property
    def may_be_open(self) -> bool:
        """Whether it may have no short answer, for all that the asker said."""
        is_unstated = self.kind == "auto" or self.is_kind_assumed
        return is_unstated and self.form.kind in ("auto", "text") and not self.replies

    @property
    def is_conversation(self) -> bool:
        """Whether its words show that it asks for no short answer, though they do not read as a request for advice."""
        return self.may_be_open and is_conversation(self.text)

    def settled(self) -> "Question":
        """The question for a protocol that must know its kind at the start. If its words do not tell, it is open."""
        return replace(self, kind="open") if self.form.kind == "auto" else self

    def told(self, heading: str, text: str) -> "Question":
        """The question with one more text, under a heading, that every member is shown."""
        return replace(self, documents=(*self.documents, Document(heading, text, is_file=False)))

    def forecast(self) -> "Question":
        """The question for the protocol that asks how likely it is."""
        if self.is_pinned and self.kind != "probability":
            raise InputError(
                "a forecast is one probability; ask a question of yes or no, with no choices or other kind"
            )
        return replace(self, kind="probability")

    def countable(self) -> "Question":
        """The question for a protocol that can only count, which asks even "Should we...?" for a short answer."""
        if self.kind == "open":
            raise InputError('open answers cannot be counted; use the protocol "moot" or "council" for them')
        return replace(self, kind="text", is_kind_assumed=True) if self.form.kind == "open" else self


def read_document(path: Path) -> Document:
    return document_in(read_bytes(path, LARGEST_FILE), path)


def document_in(data: bytes, path: PurePath) -> Document:
    """A PDF that holds no text is taken for a scan, and goes to members as an image does."""
    name = path.name.encode(errors="replace").decode()
    if not (media_type := image_type(data)):
        try:
            return Document(name, text_in(data, path))
        except NoText:
            if not data.startswith(PDF):
                raise
    return Document(name, "", True, media_type or "application/pdf", base64.b64encode(data).decode())


def image_type(data: bytes) -> str | None:
    """By its first bytes, if it is of a kind that every provider takes."""
    return next((f"image/{kind}" for kind, start in IMAGE_STARTS.items() if re.match(start, data, re.S)), None)
