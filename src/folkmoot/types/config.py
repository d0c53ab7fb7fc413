"""A team's settings, checked: its members, its limits and its memory."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, get_args
from urllib.parse import urlsplit

from pydantic import PlainSerializer, PlainValidator

from folkmoot.errors import InputError, suggestion
from folkmoot.models.additions import check_body, check_headers
from folkmoot.models.chat import Reasoning
from folkmoot.models.local.catalogue import KNOWN, models_that_fit
from folkmoot.models.rate_limiter import Rates
from folkmoot.models.spec import SMALL_MODEL, ModelSpec
from folkmoot.types.examples import ExampleSet
from folkmoot.types.fit import Fit, Pool, RatingFit, RecordFit
from folkmoot.types.mcp import McpServer
from folkmoot.types.prompt import STUBBORNNESS, Stubbornness, character
from folkmoot.types.question import LONGEST_QUESTION, Document, read_document
from folkmoot.types.tools import Function, MissingTool, tool_for

WRITINGS_BUDGET = 800  # tokens of a member's own writings in a prompt
LONGEST_NAME = 100
LONGEST_EXPERTISE = 200
MOST_SAMPLES = 100
SMALL_CONTEXT = 8192  # tokens
HUMAN, EXAMPLES = "human", "examples"
DEFAULT_PROTOCOL = "moot"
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
Named = Annotated[Function, PlainValidator(MissingTool), PlainSerializer(lambda function: function.__name__)]


@dataclass(frozen=True)
class Member:
    """A seat in a team: a name, and the model, team or person behind it. A team file has the same keys.

    Args:
        name: Shown to you, and never to other members. In a team file the default is after the model.
        model: "PROVIDER:MODEL", "human" for a person, or "examples" to vote from the team's labelled examples.
        persona: The system message. The default is a careful, honest expert.
        team: A team that sits as this one member, in place of a model. In a team file, the path of its file.
        expertise: Its field, in up to 200 characters. Planners and colleagues know it by this.
        role: "proposer", "challenger", "judge", "writer", "planner", "reviewer", "author", "security", "tester",
            "orchestrator" or "dissenter".
        documents: Text, PDF, docx or xlsx files, or `Document`s, that only it sees.
        tools: Python functions with typed parameters that it may call.
        mcp: `McpServer`s whose tools it may call.
        web_search: It may use its provider's own search of the web, which is billed apart from tokens.
        vision: False keeps images from it, and it then has no vote on a question with one. Embedded models see none.
        writings: A memory space that it argues from and cites.
        remembers_as: The name under which a memory keeps its private notes, if not its own.
        framing: A mood, as one word or a sentence.
        stubbornness: How readily it yields to others: "low", "medium" or "high".
        reasoning: How hard it thinks: "off", "low", "medium" or "high". The default is the model's own. An embedded
            model votes on choices by its probabilities unless they are arithmetic; with "off" it always does, with
            "low" it writes its reasons first, and above that it may think as well.
        base_url: The server's address, which "compat:" needs. It is stored, so it may hold no password.
        api_key_env: The environment variable that holds the key, if not the provider's usual one.
        samples: The most samples behind its blind vote.
        temperature: The default is the server's, the model's own on Ollama, or 0.3 if embedded. It is left out for a
            model that is known to refuse it, as many that think do.
        top_p: Nucleus sampling, above 0 and up to 1. The default is the server's.
        extra_body: Merged into the body of each request.
        headers: Sent with each request. "${NAME}" in a value stands for that environment variable, as a secret must.
        max_tokens: The cap on one reply, thinking included, for which a model may need 25,000. The default is the
            server's, or a quarter of the context if embedded.
        context: Tokens that a prompt and its reply may hold together. The default is the model's if known, what
            Ollama reports, or 4096 if embedded.
        timeout: Seconds of silence after which an attempt is given up: 1200, or 3600 if embedded or on Ollama.
        input_price: US dollars for a million tokens read, if not those of `genai-prices`.
        output_price: Likewise for tokens written. Give both or neither. A cost that the server states comes first.
        concurrency: The most requests in flight to its endpoint. Without it, that adapts to the server.
        requests_per_minute: The most to send to its endpoint.
        tokens_per_minute: Likewise.

    Example:
        >>> Member("ada", "compat:qwen3", base_url="http://127.0.0.1:8080/v1", samples=3)
    """

    name: str
    model: str = ""
    persona: str = ""
    _: KW_ONLY
    team: "TeamConfig | None" = field(default=None, hash=False)
    expertise: str = ""
    role: Role | None = None
    documents: Sequence[Document | str | Path] = ()
    tools: Sequence[Named] = ()
    mcp: Sequence[McpServer] = ()
    web_search: bool = False
    vision: bool = True
    writings: str | None = None
    remembers_as: str | None = None
    framing: str = ""
    stubbornness: Stubbornness | None = None
    reasoning: Reasoning | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    samples: int = 1
    temperature: float | None = None
    top_p: float | None = None
    extra_body: Mapping[str, Any] | None = None
    headers: Mapping[str, str] | None = None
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
                '"compat:MODEL", "ollama:MODEL" or "openai:MODEL"; or "human" for a person, or "examples"'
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
        if self.top_p is not None and not 0 < self.top_p <= 1:
            raise InputError(f'"top_p" must be above 0 and up to 1, not {self.top_p}')
        check_body(self.extra_body or {})
        check_headers(self.headers or {})
        self._check_address()

    def _check_character(self) -> None:
        object.__setattr__(self, "expertise", " ".join(self.expertise.split()))
        if len(self.expertise) > LONGEST_EXPERTISE:
            raise InputError(f'"expertise" is up to {LONGEST_EXPERTISE} characters; put the rest in "persona"')
        for key, value, known in (
            ("role", self.role, get_args(Role)),
            ("stubbornness", self.stubbornness, STUBBORNNESS),
            ("reasoning", self.reasoning, get_args(Reasoning)),
        ):
            if value is not None and value not in known:
                raise InputError(f'there is no {key} "{value}"; {suggestion(str(value), known)}')

    def _take_belongings(self) -> None:
        if isinstance(self.documents, str | Path | Document) or callable(self.tools):
            raise InputError('"documents" and "tools" are lists, even of one item')
        read = tuple(each if isinstance(each, Document) else read_document(Path(each)) for each in self.documents)
        if sum(len(document.text) for document in read) > LONGEST_QUESTION:
            raise InputError(f"a member's documents are over the limit of {LONGEST_QUESTION:,} characters")
        for image in (document for document in read if document.data):
            raise InputError(f"{image.name} holds no text, as a member's own documents must; attach it to the question")
        object.__setattr__(self, "documents", read)
        if not (isinstance(self.mcp, list | tuple) and all(isinstance(server, McpServer) for server in self.mcp)):
            raise InputError('"mcp" is a list of McpServer, even of one')
        object.__setattr__(self, "mcp", tuple(self.mcp))
        if self.writings is not None:
            check_space(self.writings)
        object.__setattr__(self, "tools", tuple(self.tools))
        names = [tool_for(tool).name for tool in self.tools if not isinstance(tool, MissingTool)]
        if len(set(names)) < len(names):
            raise InputError("two of a member's tools have the same name")

    def _check_seat(self) -> None:
        """That of a team, a person or the examples."""
        if self.team is not None and self.model:
            raise InputError('give either "model" or "team", not both')
        if self.team is not None and not hasattr(self.team, "members"):
            raise InputError('"team" is a Team, such as Team.load("economists.toml")')
        for setting in fields(self):
            is_set = getattr(self, setting.name) != setting.default
            if self.is_examples and is_set and setting.name not in ("name", "model"):
                raise InputError(f'the member "examples" is no model, and has no "{setting.name}"')
            if setting.name not in _FOR_ANY_SEAT and is_set:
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
        is_versioned = self.spec.provider.startswith("azure") and re.fullmatch(r"api-version=[\w.-]+", url.query)
        if "@" in url.netloc or (url.query and not is_versioned):
            raise InputError('the base URL is stored, so it may hold no password or query; use "api_key_env"')

    @property
    def is_recorded(self) -> bool:
        return self.model.startswith("recorded:")

    @property
    def is_examples(self) -> bool:
        return self.model == EXAMPLES

    @property
    def only_votes(self) -> bool:
        """Whether it can give a blind vote and nothing else."""
        return self.is_recorded or self.is_examples

    @property
    def is_embedded(self) -> bool:
        return self.model.startswith("local:")

    @property
    def is_model(self) -> bool:
        return self.team is None and self.model not in (HUMAN, EXAMPLES)

    @property
    def sees(self) -> bool:
        """Whether it is given images. Its server may still refuse them."""
        if self.team:
            return any(member.sees for member in self.team.members)
        return self.vision and not (self.is_embedded or self.is_examples)

    @property
    def has_small_context(self) -> bool:
        return self.context <= SMALL_CONTEXT if self.context else self.model.startswith(("local:", "ollama:"))

    @property
    def has_tools(self) -> bool:
        return bool(self.tools or self.mcp or self.web_search)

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

    def __hash__(self) -> int:
        return hash(self.name)  # quick, as members are looked up several times in each turn

    def character(self, facing_peers: bool = False) -> str:
        """Its system message."""
        return character(self.persona, self.expertise, self.framing, self.stubbornness if facing_peers else None)

    @property
    def spec(self) -> ModelSpec:
        return ModelSpec(*(getattr(self, name) for name in _SPEC_FIELDS))

    @property
    def rates(self) -> Rates:
        return Rates(self.concurrency, self.requests_per_minute, self.tokens_per_minute)


def check_space(name: str) -> str:
    if not (isinstance(name, str) and re.fullmatch(r"\w(?:[\w .:@+-]{0,98}[\w.])?", name)):
        raise InputError("a space's name is up to 100 letters, digits, spaces and the signs _ . : @ + -")
    return name


def check_number(name: str, value: float | None, *, zero: bool) -> None:
    if value is not None and not ((value > 0 or (zero and value == 0)) and value < 1e12):
        raise InputError(f'"{name}" must be {"zero or more" if zero else "above zero"} and finite, not {value}')


MOST_ROUNDS = 100


@dataclass(frozen=True)
class Limits:
    """What one run may use. A run that reaches a limit gives its best verdict so far, and can be resumed.

    Args:
        rounds: The most rounds, counting the blind one.
        max_calls: The most model requests, retries included.
        max_cost: The most to spend, in US dollars.
        timeout: Seconds, from when the models are ready.
    """

    _: KW_ONLY
    rounds: int = 2
    max_calls: int | None = None
    max_cost: float | None = None
    timeout: float | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise InputError(f'"rounds" must be from 1 to {MOST_ROUNDS}, not {self.rounds}')
        check_number("max_calls", self.max_calls, zero=False)
        check_number("max_cost", self.max_cost, zero=True)
        check_number("timeout", self.timeout, zero=False)


USUAL = ("core", "facts", "insights", "lessons", "notes")
LEARNABLE = (*USUAL, "documents")  # which shares what members hold in private
BUDGETS = range(50, 100_001)


@dataclass(frozen=True)
class MemorySettings:
    """How a team uses a memory. It is the table [memory] of a team file.

    Args:
        space: The memory space's name. Teams that name the same space share it.
        budget: The most tokens of notes that a member is given for a question, counted at three bytes each.
        learn: What members add to it: any of "notes", "core", "facts", "insights", "lessons" and "documents".
            With none, it is only read, at no extra call.
    """

    space: str
    _: KW_ONLY
    budget: int = 600
    learn: Sequence[str] = USUAL

    def __post_init__(self) -> None:
        check_space(self.space)
        if self.budget not in BUDGETS:
            raise InputError(f'"budget" is from {BUDGETS[0]} to {BUDGETS[-1]:,} tokens, not {self.budget}')
        if isinstance(self.learn, str):
            raise InputError('"learn" is a list, even of one item')
        for unknown in sorted(set(self.learn) - set(LEARNABLE)):
            raise InputError(f'a team cannot learn "{unknown}"; {suggestion(unknown, LEARNABLE)}')
        object.__setattr__(self, "learn", tuple(sorted(set(self.learn))))


MOST_MEMBERS = 100
MOST_SEATS = 1000  # with those of the teams that sit as members
DEEPEST_TEAM = 8
GUARDS = ("dissenter", "facts", "reasons")

# The default player of the game, whose prompts were chosen for this model.
SMALL_MEMBER = Member("ada", SMALL_MODEL, max_tokens=400)


def default_members() -> tuple[Member, ...]:
    """Three different embedded models, or as many as this machine has room for."""
    seats = zip(("ada", "bo", "cy"), models_that_fit()[0], strict=False)
    return tuple(Member(name, f"local:{model.repo}", max_tokens=400) for name, model in seats)


@dataclass(frozen=True)
class TeamConfig:
    """A team's settings, as a team file and the journal hold them. `Team` describes each."""

    TAG: ClassVar[str] = "roster"
    members: Sequence[Member] = field(default_factory=default_members)
    _: KW_ONLY
    protocol: str = DEFAULT_PROTOCOL
    limits: Limits = field(default_factory=Limits)
    seed: int = 0
    chair: str | None = None
    guards: Sequence[str] = ()
    approval: bool = False
    autopilot: bool = False
    run_code: bool = False
    memory: MemorySettings | str | None = None
    fit: Fit | None = field(default=None, repr=False)
    pool: Pool | None = field(default=None, repr=False)
    examples: ExampleSet | None = field(default=None, repr=False)
    ratings: RatingFit | None = field(default=None, repr=False)
    records: RecordFit | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "members", tuple(self.members))
        if not 1 <= len(self.members) <= MOST_MEMBERS:
            raise InputError(f"a team has from 1 to {MOST_MEMBERS} members, not {len(self.members)}")
        names = Counter(member.name for member in self.members)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise InputError(f'two members are named "{repeated[0]}"; give each its own name')
        if self.chair is not None and self.chair not in names:
            raise InputError(f'the chair "{self.chair}" is not a member; {suggestion(self.chair, names)}')
        if isinstance(self.guards, str):
            raise InputError('"guards" is a list, even of one item')
        for guard in set(self.guards) - set(GUARDS):
            raise InputError(f'there is no guard "{guard}"; {suggestion(guard, GUARDS)}')
        object.__setattr__(self, "guards", tuple(sorted(set(self.guards))))
        if self.memory is not None and not isinstance(self.memory, MemorySettings):
            object.__setattr__(self, "memory", MemorySettings(self.memory))
        if sum(1 for _ in islice(self.everyone(), MOST_SEATS + 1)) > MOST_SEATS:
            raise InputError(f"with the teams that sit in it, a team has up to {MOST_SEATS:,} members")
        if self.depth > DEEPEST_TEAM:
            raise InputError(f"teams sit within teams up to {DEEPEST_TEAM} deep")

    def everyone(self) -> Iterator[Member]:
        """Its members, and those of the teams that sit in it."""
        for member in self.members:
            yield member
            yield from member.team.everyone() if member.team else ()

    @property
    def needs_examples(self) -> bool:
        """Whether examples vote in it, or shortlist the choices for its members."""
        return bool(self.examples and self.examples.shortlist) or any(member.is_examples for member in self.members)

    def without_examples(self) -> "TeamConfig":
        """The team without its labelled examples, and the member that votes from them."""
        if not (members := [member for member in self.members if not member.is_examples]):
            raise InputError('this needs a member other than "examples", which can only vote; seat a model')
        chair = self.chair if any(member.name == self.chair for member in members) else None
        return replace(self, members=members, chair=chair, examples=None)

    @property
    def shipped_weights(self) -> dict[str, float]:
        """The weights that ship for the default team's models, if it has no other member, and not just one of those."""
        models = [member.model for member in self.members]
        if not all(m.is_embedded and m.spec.name in KNOWN for m in self.members) or len(set(models)) == 1:
            return {}
        return {m.name: KNOWN[m.spec.name].weight / models.count(m.model) for m in self.members}

    @property
    def memory_settings(self) -> MemorySettings | None:
        """Its memory, which by now is never a bare name."""
        return self.memory if isinstance(self.memory, MemorySettings) else None

    @property
    def uses_memory(self) -> bool:
        """Whether it or a team within it has a memory, or a member with writings."""
        return bool(self.memory) or any(m.writings or (m.team and m.team.uses_memory) for m in self.members)

    @property
    def depth(self) -> int:
        return 1 + max(member.team.depth if member.team else 0 for member in self.members)

    @property
    def needs_a_person(self) -> bool:
        return self.approval or any(member.needs_a_person for member in self.members)

    @property
    def has_recorded_members(self) -> bool:
        return any(member.is_recorded for member in self.everyone())


def names_after(models: Sequence[str]) -> list[str]:
    """Names for members who were given none: each model's own, numbered where they repeat."""
    short = [model.split(":", 1)[-1].rstrip("/").split("/")[-1][: LONGEST_NAME - 5] or "member" for model in models]
    return [f"{name}#{short[: i + 1].count(name)}" if short.count(name) > 1 else name for i, name in enumerate(short)]
