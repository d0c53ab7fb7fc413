"""A model's settings: its name, its API key, the proxy through which it is reached, and its price."""

import ipaddress
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from folkmoot.errors import InputError
from folkmoot.models.chat import Price
from folkmoot.models.local.catalogue import SMOLLM2

SMALL_MODEL = f"local:{SMOLLM2.repo}"  # the quickest of the default team's

# Seconds without a byte from the server, after which an attempt is given up. Some models think in silence.
SILENCE = 1200.0
QUEUED_SILENCE = 3600.0  # for a server whose requests queue behind others, and are then read slowly
CONNECT_TIMEOUT = 30.0

NO_SEARCH = (
    '"web_search" is the provider\'s own, which this model lacks. Seat one of OpenAI, Azure, Anthropic, Google or '
    "OpenRouter, or give it an MCP server that searches"
)

# Servers that the user runs, and so must give an address for.
SELF_HOSTED = ("compat", "ollama", "vllm")
PRICED_AS = {"gemini": "google", "google-cloud": "google", "bedrock": "aws"}  # in the price list


@dataclass(frozen=True)
class ModelSpec:
    model: str
    base_url: str | None = None
    api_key_env: str | None = None
    context: int | None = None
    input_price: float | None = None
    output_price: float | None = None
    timeout: float | None = None
    extra_body: Mapping[str, Any] | None = field(default=None, hash=False)
    headers: Mapping[str, str] | None = field(default=None, hash=False)
    web_search: bool = False

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def name(self) -> str:
        return self.model.partition(":")[2]


def read_key(variables: Sequence[str]) -> str:
    """The key in the first of these environment variables that is set."""
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            if not re.fullmatch(r"[!-~]+", key):
                raise InputError(f"the key in {variable} holds a space or a special character; copy it again")
            return key
    raise InputError(f"no API key; set the environment variable {' or '.join(variables)}")


def keys_in_environment() -> list[str]:
    """The values that look like credentials, for providers whose SDK reads its own."""
    return [value for name, value in os.environ.items() if re.search(r"(API_KEY|TOKEN|SECRET\w*)$", name)]


def proxy_for(url: str, *, or_all: bool = True) -> str | None:
    """The one that the environment or the system names. A server on this machine is always reached directly."""
    import urllib.request  # slow to load

    parts = urlsplit(url)
    if _is_this_machine(parts.hostname or "") or urllib.request.proxy_bypass(parts.netloc):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(parts.scheme) or (proxies.get("all") if or_all else None)
    return proxy if proxy is None or "://" in proxy else f"http://{proxy}"


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


@dataclass(frozen=True)
class StatedPrice:
    """US dollars for a million tokens."""

    input: float
    output: float

    def most(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6

    def of(self, input_tokens: int, output_tokens: int, cache_read: int, cache_write: int) -> float:
        return self.most(input_tokens, output_tokens)


FREE = StatedPrice(0, 0)


@dataclass(frozen=True)
class ListedPrice:
    """By the price list that ships in `genai-prices`."""

    provider: str
    model: str

    def most(self, input_tokens: int, output_tokens: int) -> float:
        # Writing to a provider's cache can cost more than plain input, and some do it unasked.
        return max(self.of(input_tokens, output_tokens, 0, written) for written in (0, input_tokens))

    def of_searches(self, count: int) -> float | None:
        """`None` if the list has no price for them."""
        import genai_prices

        usage = genai_prices.Usage(web_searches=count)
        return float(genai_prices.calc_price(usage, self.model, provider_id=self.provider).total_price) or None

    def of(self, input_tokens: int, output_tokens: int, cache_read: int, cache_write: int) -> float:
        import genai_prices

        usage = genai_prices.Usage(
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cache_read_tokens=cache_read,
            cache_write_tokens=cache_write,
        )
        return float(genai_prices.calc_price(usage, self.model, provider_id=self.provider).total_price)


def price_of(spec: ModelSpec, provider: str) -> Price | None:
    """The model's price, or `None` if nobody has said."""
    if spec.input_price is not None and spec.output_price is not None:
        return StatedPrice(spec.input_price, spec.output_price)
    if spec.provider in ("local", "examples"):
        return FREE
    if spec.provider in (*SELF_HOSTED, "recorded"):
        return None
    price = ListedPrice(PRICED_AS.get(provider, provider), spec.name)
    try:
        price.most(1, 1)
    except LookupError:
        return None
    return price
