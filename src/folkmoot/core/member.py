"""A seat in a team."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args
from urllib.parse import urlsplit

from pydantic import PlainSerializer, PlainValidator

from folkmoot.core.character import STUBBORNNESS, Stubbornness, character
from folkmoot.core.documents import read_document
from folkmoot.core.question import LONGEST_QUESTION, Document
from folkmoot.core.tools import Absent, Function, tool_for
from folkmoot.errors import InputError, suggestion
from folkmoot.memory.notes import check_space
from folkmoot.models.gate import Rates
from folkmoot.models.local.files import weights_mark
from folkmoot.models.spec import ModelSpec

if TYPE_CHECKING:
    from folkmoot.core.roster import Roster

LONGEST_NAME = 100
LONGEST_EXPERTISE = 200
MOST_SAMPLES = 100
HUMAN = "human"
_SPEC_FIELDS = [field.name for field in fields(ModelSpec)]
_FOR_ANY_SEAT = ("name", "model", "team", "persona", "expertise", "role", "documents", "writings", "remembers_as")

Role = Literal[
    "proposer",
    "challenger",
    "judge",
    "writer",
    "planner",
    "reviewer",
    "author",
    "security",
    "tester",
    "orchestrator",
    "dissenter",
]
# The journal holds a tool's name, and never its code.
Named = Annotated[Function, PlainValidator(Absent), PlainSerializer(lambda function: function.__name__)]


@dataclass(frozen=True)
class Member:
    """A name, and the model, team or person behind it. docs/teams.md describes each setting."""

    name: str
    model: str = ""
    persona: str = ""
    _: KW_ONLY
    team: "Roster | None" = field(default=None, hash=False)
    expertise: str = ""
    role: Role | None = None
    documents: Sequence[Document | str | Path] = ()
    tools: Sequence[Named] = ()
    writings: str | None = None
    remembers_as: str | None = None
    framing: str = ""
    stubbornness: Stubbornness | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    samples: int = 1
    temperature: float | None = None
    max_tokens: int | None = None
    context: int | None = None
    timeout: float | None = None
    input_price: float | None = None
    output_price: float | None = None
    concurrency: int | None = None
    requests_per_minute: float | None = None
    tokens_per_minute: int | None = None

    def __post_init__(self) -> None:
        if not (self.name.strip() and self.name.isprintable() and len(self.name) <= LONGEST_NAME):
            raise InputError(f"a member's name must be one line of 1 to {LONGEST_NAME} characters")
        if (
            self.remembers_as is not None
            and not 0 < len(self.remembers_as.strip()) == len(self.remembers_as) <= LONGEST_NAME
        ):
            raise InputError(f'"remembers_as" must be a name of 1 to {LONGEST_NAME} characters')
        self._check_character()
        self._take_belongings()
        if not self.is_model:
            self._check_seat()
        elif not re.fullmatch(r"[\w/-]+:\S.*", self.model) or not self.model.isprintable():
            raise InputError(
                f'the model "{self.model}" must be written PROVIDER:MODEL, such as "local:OWNER/REPO", '
                '"compat:MODEL", "ollama:MODEL" or "openai:MODEL"; or "human" for a person'
            )
        if not 1 <= self.samples <= MOST_SAMPLES:
            raise InputError(f'"samples" must be from 1 to {MOST_SAMPLES}, not {self.samples}')
        for name in ("temperature", "input_price", "output_price"):
            check_number(name, getattr(self, name), zero=True)
        for name in ("max_tokens", "context", "timeout", *(rate.name for rate in fields(Rates))):
            check_number(name, getattr(self, name), zero=False)
        if (self.input_price is None) != (self.output_price is None):
            raise InputError('give both "input_price" and "output_price", in US dollars for a million tokens')
        # Neither value is repeated in its message, since it may be a key that was put in the wrong place.
        if self.api_key_env is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*|[a-z_]+", self.api_key_env):
            raise InputError('"api_key_env" must be the name of an environment variable, such as MY_KEY, not a key')
        self._check_address()

    def _check_character(self) -> None:
        object.__setattr__(self, "expertise", " ".join(self.expertise.split()))
        if len(self.expertise) > LONGEST_EXPERTISE:
            raise InputError(f'"expertise" is up to {LONGEST_EXPERTISE} characters; put the rest in "persona"')
        for key, value, known in (
            ("role", self.role, get_args(Role)),
            ("stubbornness", self.stubbornness, STUBBORNNESS),
        ):
            if value is not None and value not in known:
                raise InputError(f'there is no {key} "{value}"; {suggestion(str(value), known)}')

    def _take_belongings(self) -> None:
        if isinstance(self.documents, str | Path | Document) or callable(self.tools):
            raise InputError('"documents" and "tools" are lists, even of one item')
        read = tuple(each if isinstance(each, Document) else read_document(Path(each)) for each in self.documents)
        if sum(len(document.text) for document in read) > LONGEST_QUESTION:
            raise InputError(f"a member's documents are over the limit of {LONGEST_QUESTION:,} characters")
        object.__setattr__(self, "documents", read)
        if self.writings is not None:
            check_space(self.writings)
        object.__setattr__(self, "tools", tuple(self.tools))
        names = [tool_for(tool).name for tool in self.tools if not isinstance(tool, Absent)]
        if len(set(names)) < len(names):
            raise InputError("two of a member's tools have the same name")

    def _check_seat(self) -> None:
        """That of a team or a person."""
        if self.team is not None and self.model:
            raise InputError('give either "model" or "team", not both')
        if self.team is not None and not hasattr(self.team, "members"):
            raise InputError('"team" is a Team, such as Team.load("economists.toml")')
        for setting in fields(self):
            if setting.name not in _FOR_ANY_SEAT and getattr(self, setting.name) != setting.default:
                raise InputError(f'"{setting.name}" is for a model, and this member is a team or a person')

    def _check_address(self) -> None:
        if self.base_url is None:
            if self.spec.provider == "compat":
                raise InputError('a "compat:" model needs a base URL, such as http://127.0.0.1:8080/v1')
            return
        if self.spec.provider == "local":
            raise InputError('a "local:" model runs in this process and has no base URL; a server is "compat:"')
        try:
            url = urlsplit(self.base_url)
            sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            sound = False
        if not sound or re.search(r"\s", self.base_url):
            raise InputError("the base URL must look like http://127.0.0.1:8080/v1")
        if "@" in url.netloc or url.query:
            raise InputError('the base URL is stored, so it may hold no password or query; use "api_key_env"')

    @property
    def is_recorded(self) -> bool:
        return self.model.startswith("recorded:")

    @property
    def is_embedded(self) -> bool:
        return self.model.startswith("local:")

    @property
    def is_model(self) -> bool:
        return self.team is None and self.model != HUMAN

    @property
    def needs_a_person(self) -> bool:
        return self.team.needs_a_person if self.team else self.model == HUMAN

    @property
    def held(self) -> list[Document]:
        """Its private documents, which are all read by now."""
        return [each for each in self.documents if isinstance(each, Document)]

    @property
    def known_as(self) -> str:
        """The name under which a memory keeps its private notes."""
        return self.remembers_as or self.name

    def character(self, facing_peers: bool = False) -> str:
        """Its system message."""
        return character(self.persona, self.expertise, self.framing, self.stubbornness if facing_peers else None)

    @property
    def voice(self) -> tuple[object, ...]:
        """All that shapes what it says by itself."""
        temperature = None if self.temperature is None else float(self.temperature)
        inner = self.team and (self.team.procedure, [member.voice for member in self.team.members])
        weights = self.is_embedded and weights_mark(self.spec.name)
        more = filter(None, [self.documents, [tool.__name__ for tool in self.tools], inner, self.writings, weights])
        return self.model, self.character(), temperature, self.max_tokens, self.base_url, *map(ascii, more)

    @property
    def spec(self) -> ModelSpec:
        return ModelSpec(*(getattr(self, name) for name in _SPEC_FIELDS))

    @property
    def rates(self) -> Rates:
        return Rates(self.concurrency, self.requests_per_minute, self.tokens_per_minute)


def check_number(name: str, value: float | None, *, zero: bool) -> None:
    if value is not None and not ((value > 0 or (zero and value == 0)) and value < 1e12):
        raise InputError(f'"{name}" must be {"zero or more" if zero else "above zero"} and finite, not {value}')
