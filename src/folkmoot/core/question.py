"""What a team is asked."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

from folkmoot.answers import Form, Kind, guess_kind
from folkmoot.errors import InputError, suggestion

LONGEST_QUESTION = 1_000_000  # characters, with its choices and documents
MOST_CHOICES = 1000


@dataclass(frozen=True)
class Document:
    name: str
    text: str


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...] = ()
    kind: Kind = "auto"
    documents: tuple[Document, ...] = ()

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise InputError(f'there is no kind "{self.kind}"; {suggestion(self.kind, get_args(Kind))}')
        if not self.text.strip():
            raise InputError("the question is empty")
        whole = "".join([self.text, *self.choices, *(document.text for document in self.documents)])
        if len(whole) > LONGEST_QUESTION:
            raise InputError(f"the question with its files is over the limit of {LONGEST_QUESTION:,} characters")
        try:
            whole.encode()
        except UnicodeEncodeError:
            raise InputError("the question is not valid UTF-8 text") from None
        if self.choices or self.kind == "choice":
            self._check_choices()

    def _check_choices(self) -> None:
        if self.kind not in ("auto", "choice"):
            raise InputError(f'choices do not go with the kind "{self.kind}"; leave one of the two out')
        if not 2 <= len(self.choices) <= MOST_CHOICES:
            raise InputError(f"give from 2 to {MOST_CHOICES} choices, not {len(self.choices)}")
        if not all(choice.strip() for choice in self.choices):
            raise InputError("one of the choices is empty")

    @cached_property
    def form(self) -> Form:
        """How replies are read. Its kind is still "auto" only if the question's words do not tell."""
        kind = "choice" if self.choices else guess_kind(self.text) if self.kind == "auto" else self.kind
        return Form(kind, self.choices, self.text)

    def countable(self) -> "Question":
        """The question for a protocol that can only count, which asks even "Should we...?" for a short answer."""
        if self.kind == "open":
            raise InputError('open answers cannot be counted; use the protocol "moot" or "council" for them')
        return replace(self, kind="text") if self.form.kind == "open" else self
