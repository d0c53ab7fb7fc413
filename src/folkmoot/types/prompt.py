"""What a member is told and asked, and how that is fitted into its model's context."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from folkmoot.models.chat import (
    Ending,
    Image,
    Line,
    Message,
    Order,
    Part,
    Role,
    Text,
    ToolChoice,
    ToolResult,
    ToolSpec,
    fenced,
)
from folkmoot.types.question import Question

Stubbornness = Literal["low", "medium", "high"]
PLAIN_PERSONA = "You are a careful, honest expert."
STUBBORNNESS: dict[Stubbornness, str] = {
    "low": "You change your mind readily when others disagree with you.",
    "medium": "You change your mind only for a good reason, and never because you are outnumbered.",
    "high": "You hold to your own view unless someone proves it wrong.",
}


def character(persona: str, expertise: str, framing: str, stubbornness: Stubbornness | None) -> str:
    """Empty if nothing is set."""
    feeling = framing.strip()
    additions = [
        expertise and f"Your field is {expertise}.",
        f"You feel {feeling}." if feeling.isalpha() else feeling,
        STUBBORNNESS[stubbornness] if stubbornness else "",
    ]
    return " ".join(filter(None, [persona.strip() or PLAIN_PERSONA, *additions])) if any(additions) else persona.strip()


SHORTENED = "\n[... shortened ...]\n"
SHORTEST_QUOTE = 100
IMAGE_TOKENS = 5000  # about the most that providers count for one
CHOICES = "The choices"
MANY_CHOICES = 26
SHOWN_AS = ("Response A", "Response B", "Tie")  # the choices of a pair, as members see them
COMPARE = "Choose between the two responses. Unless you were told above how to choose, choose the better one."
SCHEMA = "The answer must fit this JSON Schema"


@dataclass(frozen=True)
class Quote:
    """A member's words in a prompt. These, and never the question, are what is shortened to fit a context.

    Args:
        text: The words.
        label: Their heading, such as "Response A". With one they are fenced, so they cannot pose as an instruction.
    """

    text: str
    label: str | None = None


@dataclass(frozen=True)
class PromptMessage:
    role: Role
    paragraphs: tuple[str | Quote, ...]
    parts: tuple[Part, ...] = ()  # images, tool calls and tools' results. A result is shortened as a quote is.

    def sent(self, allowance: int) -> Message:
        text = "\n\n".join([_written(paragraph, allowance) for paragraph in self.paragraphs])
        if not self.parts:
            return Message(self.role, text)
        results = [replace(p, text=shorten(p.text, allowance)) for p in self.parts if isinstance(p, ToolResult)]
        others = (part for part in self.parts if not isinstance(part, ToolResult))
        return Message(self.role, [*results, *[Text(text)] * bool(text), *others])

    @property
    def results(self) -> list[str]:
        return [part.text for part in self.parts if isinstance(part, ToolResult)]


@dataclass(frozen=True)
class Listing:
    """The paragraph that lists the choices in one order, and the ways in which each may then be written."""

    text: str
    spellings: Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Clarification:
    """A second request, for the answer alone."""

    request: Callable[[str], str | None]  # given the first reply; `None` if that has no answer to clarify
    read: Callable[[str, bool], str | None]

    def answer_in(self, first: str, second: str, cut: bool) -> str | None:
        """The answer that the second reply gives. One that only repeats the first gives none."""
        return None if second == first else self.read(second, cut)


@dataclass(frozen=True)
class Prompt:
    """What a member is asked, and how its reply is read. `Prompt.of` and `informed` make one."""

    conversation: tuple[PromptMessage, ...]
    read: Callable[[str, bool], str | None]  # given the reply, and whether the token cap cut it
    shape: tuple[Line, ...] = ()
    schema: str = ""
    ending: Ending | None = None
    reask: str | None = None  # sent once if nothing can be read; the new reply replaces the first
    clarification: Clarification | None = None  # likewise, but the new reply adds to the first
    fault: str = "the reply was not in the form asked for."  # why, as a person is told
    question: Question | None = None  # if the reply is an answer to it
    may_consult: bool = False  # the member may signal to colleagues
    about: str = ""  # what to search the member's memory for, if not the question
    is_bare: bool = False  # nothing that the member alone knows or remembers is added to it
    swapped: "Prompt | None" = None  # for a pair, the same with the candidates in the other order
    listings: tuple[Listing, ...] = ()  # for a vote by probabilities. The conversation holds the first.
    shared: int = 0  # how many paragraphs it begins with that every row of a table has, for the server's cache
    tools: tuple[ToolSpec, ...] = ()  # that the member may call
    tool_choice: ToolChoice = "auto"
    web_search: bool = False
    system: str = ""  # the asker's own system prompt, which follows the member's persona

    @staticmethod
    def of(*paragraphs: str | Quote) -> "Prompt":
        """A prompt of just these paragraphs, for a reply in free text. The turn's `answer` is the whole reply."""
        return Prompt((PromptMessage("user", paragraphs),), lambda reply, _: reply or None)

    @property
    def is_free(self) -> bool:
        """Whether the member may do other things before it replies, and is not filling in a form."""
        return self.may_consult or self.question is not None

    @property
    def texts(self) -> Iterator[str]:
        """All that it puts before the member, which is not the member's own earlier words."""
        told = (p for s in self.conversation if s.role == "user" for p in (*s.paragraphs, *s.results))
        return (p if isinstance(p, str) else p.text for p in told)

    @property
    def images(self) -> list[Image]:
        return [part for message in self.conversation for part in message.parts if isinstance(part, Image)]

    @property
    def quotes_peers(self) -> bool:
        return any(isinstance(p, Quote) and p.label for message in self.conversation for p in message.paragraphs)

    def between(self, first: Sequence[str], last: Sequence[str]) -> "Prompt":
        """With these paragraphs at its start, after only the `shared` ones, and those at its very end."""
        conversation, own, at = list(self.conversation), self.conversation[0].paragraphs, self.shared
        conversation[0] = replace(conversation[0], paragraphs=(*own[:at], *first, *own[at:]))
        conversation[-1] = replace(conversation[-1], paragraphs=(*conversation[-1].paragraphs, *last))
        return replace(self, conversation=tuple(conversation))

    def led_by(self, paragraphs: Sequence[str]) -> "Prompt":
        """With these paragraphs at the start of its last message."""
        *earlier, last = self.conversation
        return replace(self, conversation=(*earlier, replace(last, paragraphs=(*paragraphs, *last.paragraphs))))

    def showing(self, images: Sequence[Image]) -> "Prompt":
        first, *later = self.conversation
        return replace(self, conversation=(replace(first, parts=(*first.parts, *images)), *later))

    def followed_by(self, reply: str, *paragraphs: str | Quote) -> "Prompt":
        return replace(
            self,
            conversation=(
                *self.conversation,
                PromptMessage("assistant", (Quote(reply),)),
                PromptMessage("user", paragraphs),
            ),
        )

    @property
    def longest_quote(self) -> int:
        quotes = [len(p.text) for m in self.conversation for p in m.paragraphs if isinstance(p, Quote)]
        return max([0, *quotes, *[len(text) for m in self.conversation if m.parts for text in m.results]])

    def messages(self, persona: str, allowance: int) -> tuple[Message, ...]:
        """The messages to send, with no quote longer than `allowance` characters."""
        system = f"{persona.strip()}\n\n{self.system}".strip() or PLAIN_PERSONA
        return (Message("system", system), *[message.sent(allowance) for message in self.conversation])

    def orders(self, persona: str, allowance: int) -> tuple[Order, ...]:
        """The messages with each of the listings in turn."""

        def order(listing: Listing) -> Order:
            *earlier, last = self.conversation
            paragraphs = tuple(listing.text if p is self.listings[0].text else p for p in last.paragraphs)
            listed = replace(self, conversation=(*earlier, replace(last, paragraphs=paragraphs)))
            return Order(listed.messages(persona, allowance), listing.spellings)

        return tuple(map(order, self.listings))

    def essentials(self, allowance: int) -> list[str]:
        """The texts in `messages` without which a reply cannot be read, however the rest is worded.

        An answer to the question needs none. Any other reply, such as a ranking, refers to the quotes.
        """
        paragraphs = () if self.question else (p for message in self.conversation for p in message.paragraphs)
        return [_written(paragraph, allowance) for paragraph in paragraphs if isinstance(paragraph, Quote)]

    def written(self, without: Sequence[str | Quote] = ()) -> str:
        """As one text, for a person or a team."""
        paragraphs = (
            (message.role, p)
            for message in self.conversation
            for p in (*filter(None, [Message(message.role, message.parts).written]), *message.paragraphs)
            if p not in without
        )
        whole = ((role, _written(paragraph, self.longest_quote)) for role, paragraph in paragraphs)
        return "\n\n".join(text if role == "user" else fenced("You said", text) for role, text in whole)

    def allowance_within(self, persona: str, tokens: int | None) -> int:
        """About the largest allowance with which the messages fit in `tokens`, or else the smallest."""
        allowance = self.longest_quote
        while tokens is not None and allowance > SHORTEST_QUOTE:
            if likely_tokens(self.messages(persona, allowance)) <= tokens:
                break
            allowance = max(SHORTEST_QUOTE, allowance * 4 // 5)
        return allowance


def shown(question: Question, swapped: bool = False) -> Question:
    """A pair as members see it: in one order, and without the candidates' names."""
    texts = map(fenced, SHOWN_AS, question.candidates[::-1] if swapped else question.candidates)
    text, choices = "\n\n".join([question.text, *texts, COMPARE]), SHOWN_AS[: len(question.choices)]
    return replace(question, text=text, choices=choices, candidates=(), replies_swapped={})


def stated(question: Question) -> tuple[str, ...]:
    """The question's paragraphs: its documents, its own text unchanged, and its choices."""
    question = shown(question) if question.candidates else question
    documents = (each.stated for each in question.documents)
    form, abouts = question.form, question.descriptions or [""] * len(question.choices)
    lines = zip(form.names, question.choices, abouts, strict=True)
    choices = "\n".join(
        f"{f'{name}. {choice}' if form.is_lettered else f'- {name}'}{about and f': {about}'}"
        for name, choice, about in lines
    )
    if not form.is_lettered:
        choices = f"{CHOICES}:\n{choices}"
    if len(question.choices) > MANY_CHOICES:  # first, where a server's prompt cache keeps them from row to row
        return (choices, *documents, question.text)
    schema = question.schema and f"{SCHEMA}:\n{question.schema}"
    scale = "" if question.choices or not question.scale else f"Give a rating from {question.scale}."
    return (*documents, question.text, *filter(None, [choices, schema, scale]))


def most_tokens(messages: Sequence[Message]) -> int:
    """No token is shorter than a byte, and a chat template adds a few to each message."""
    return sum(len(message.written.encode()) + 16 + IMAGE_TOKENS * len(message.images) for message in messages)


def likely_tokens(messages: Sequence[Message]) -> int:
    """On the high side for prose, which runs to about four bytes a token."""
    return most_tokens(messages) // 3


def shorten(text: str, length: int) -> str:
    """The start and the end, where the position and the answer are."""
    if len(text) <= length:
        return text
    keep = max(1, length - len(SHORTENED))
    return text[: keep // 2] + SHORTENED + text[-(keep - keep // 2) :]


def _written(paragraph: str | Quote, allowance: int) -> str:
    if isinstance(paragraph, str):
        return paragraph
    text = shorten(paragraph.text, allowance)
    return text if paragraph.label is None else fenced(paragraph.label, text)
