"""A seat in a team."""

import re
from dataclasses import KW_ONLY, dataclass, fields
from urllib.parse import urlsplit

from folkmoot.errors import InputError
from folkmoot.models.gate import Rates
from folkmoot.models.spec import ModelSpec

LONGEST_NAME = 100
MOST_SAMPLES = 100
_SPEC_FIELDS = [field.name for field in fields(ModelSpec)]


@dataclass(frozen=True)
class Member:
    """A name, the model behind it, and how that model is reached. docs/teams.md describes each setting."""

    name: str
    model: str
    persona: str = ""
    _: KW_ONLY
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
        if not re.fullmatch(r"[\w/-]+:\S.*", self.model) or not self.model.isprintable():
            raise InputError(
                f'the model "{self.model}" must be written PROVIDER:MODEL, such as "local:OWNER/REPO", '
                '"compat:MODEL", "ollama:MODEL" or "openai:MODEL"'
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
    def voice(self) -> tuple[object, ...]:
        """All that shapes what it says."""
        temperature = None if self.temperature is None else float(self.temperature)
        return self.model, self.persona.strip(), temperature, self.max_tokens, self.base_url

    @property
    def spec(self) -> ModelSpec:
        return ModelSpec(*(getattr(self, name) for name in _SPEC_FIELDS))

    @property
    def rates(self) -> Rates:
        return Rates(self.concurrency, self.requests_per_minute, self.tokens_per_minute)


def check_number(name: str, value: float | None, *, zero: bool) -> None:
    if value is not None and not ((value > 0 or (zero and value == 0)) and value < 1e12):
        raise InputError(f'"{name}" must be {"zero or more" if zero else "above zero"} and finite, not {value}')
