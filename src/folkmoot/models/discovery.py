"""Which chat models the user's keys and this machine's servers offer. Listing them costs nothing."""

import asyncio
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from typing import Any

import httpx2

from folkmoot.errors import InputError
from folkmoot.models.http import http_client
from folkmoot.models.spec import ModelSpec, price_of, read_key

TIMEOUT, LOCAL_TIMEOUT = 15.0, 2.0  # seconds
DEAREST = 30.0  # US dollars for a million tokens written; a dearer model is listed, and never seated unasked
NOT_CHAT = re.compile(
    r"embed|rerank|whisper|tts|audio|transcribe|realtime|speech|image|dall-e|sora|veo|moderation|guard|"
    r"(?<!re)search|computer-use|codex|robotics|babbage|davinci|turbo-instruct|live|minilm|\b(?:bge|e5|gte|paraphrase)-",
    re.I,
)
PASSING = re.compile(r"preview|exp\b|beta|nano|lite|:free", re.I)


@dataclass(frozen=True)
class Lister:
    """Where one provider lists its models."""

    provider: str
    url: str
    url_env: str = ""
    key_envs: tuple[str, ...] = ()  # with none, it is a server on this machine
    path: str = "/models"
    key_header: str = "authorization"
    headers: Mapping[str, str] = field(default_factory=dict)
    optional_key_env: str = ""


HOSTED = (
    Lister("openai", "https://api.openai.com/v1", "OPENAI_BASE_URL", ("OPENAI_API_KEY",)),
    Lister(
        "anthropic",
        "https://api.anthropic.com",
        "ANTHROPIC_BASE_URL",
        ("ANTHROPIC_API_KEY",),
        "/v1/models?limit=1000",
        "x-api-key",
        {"anthropic-version": "2023-06-01"},
    ),
    Lister(
        "google",
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "/v1beta/models?pageSize=1000",
        "x-goog-api-key",
    ),
    # Its plain list needs no key, and so would not show a wrong one.
    Lister(
        "openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_BASE_URL", ("OPENROUTER_API_KEY",), "/models/user"
    ),
)
# At the usual ports of Ollama, vLLM, llama.cpp and LM Studio.
LOCAL = (
    Lister("ollama", "http://127.0.0.1:11434/v1", "OLLAMA_BASE_URL", optional_key_env="OLLAMA_API_KEY"),
    Lister("vllm", "http://127.0.0.1:8000/v1", "VLLM_BASE_URL", optional_key_env="VLLM_API_KEY"),
    Lister("compat", "http://127.0.0.1:8080/v1"),
    Lister("compat", "http://127.0.0.1:1234/v1"),
)


@dataclass(frozen=True)
class Offered:
    model: str  # as a member names it
    base_url: str | None
    maker: str  # models of one maker are alike
    created: float
    price: float | None  # of a million tokens written, if it is listed
    is_hosted: bool

    @property
    def merit(self) -> tuple[object, ...]:
        """No name of a hosted model is built in. So the best is the newest lasting one that has a known price."""
        version = [float(each) for each in re.findall(r"(?<![\d.])\d(?:\.\d+)?(?![\db])", self.model)[:1]]
        return self.price is not None, not PASSING.search(self.model), self.created // 86_400, version, self.price or 0

    @property
    def may_be_seated(self) -> bool:
        return (self.price or 0) <= DEAREST and not (self.price is None and re.search(r"-pro\b", self.model))


async def offered_models() -> tuple[list[Offered], list[str]]:
    """The best first; and why a provider whose key or address is set gave none."""
    listers = [*(each for each in HOSTED if any(map(os.environ.get, each.key_envs))), *LOCAL]
    async with AsyncExitStack() as closing:
        http = http_client(closing)
        found = await asyncio.gather(*(_listed(http, lister) for lister in listers))
    models = [model for each in found if not isinstance(each, str) for model in each]
    return sorted(models, key=lambda model: model.merit, reverse=True), [
        each for each in found if isinstance(each, str)
    ]


async def _listed(http: httpx2.AsyncClient, lister: Lister) -> list[Offered] | str:
    address = lister.url_env and os.environ.get(lister.url_env)
    url, headers = (address or lister.url).rstrip("/"), dict(lister.headers)
    try:
        if names := lister.key_envs or tuple(filter(os.environ.get, filter(None, [lister.optional_key_env]))):
            headers[lister.key_header] = "Bearer " * (lister.key_header == "authorization") + read_key(names)
        sent = await http.get(url + lister.path, headers=headers, timeout=TIMEOUT if lister.key_envs else LOCAL_TIMEOUT)
        if sent.status_code == 200:
            listing = sent.json()
            return [
                model
                for each in listing.get("data") or listing.get("models") or ()
                if (model := _read(each, lister, url))
            ]
        why = f"it answered {sent.status_code}" + f"; check {' or '.join(lister.key_envs)}" * bool(lister.key_envs)
    except InputError as error:
        why = str(error)
    except (httpx2.HTTPError, httpx2.InvalidURL, ImportError):
        why = "it cannot be reached"
    except (ValueError, AttributeError, TypeError):
        why = "its answer is no list of models"
    return f"{lister.provider} lists no models: {why}." if lister.key_envs or address else []


def _read(entry: Mapping[str, Any], lister: Lister, url: str) -> Offered | None:
    name = str(entry.get("id") or entry.get("name") or "").removeprefix("models/" * (lister.provider == "google"))
    can_chat = "generateContent" in entry.get("supportedGenerationMethods", ["generateContent"])
    is_team = entry.get("owned_by") == "folkmoot"
    if not (name.strip() and name.isprintable() and can_chat) or is_team or NOT_CHAT.search(name):
        return None
    created = entry.get("created_at") or entry.get("created") or 0
    model = f"{lister.provider}:{name}"
    listed = price_of(ModelSpec(model), lister.provider)
    price = listed and listed.of(0, 1000, 0, 0) * 1000
    if stated := (entry.get("pricing") or {}).get("completion"):
        price = float(stated) * 1e6 if float(stated) >= 0 else 2 * DEAREST  # a router's is not known beforehand
    family = (
        name.partition("/")[0]
        if lister.provider == "openrouter"
        else re.split(r"[^a-z]", name.rpartition("/")[2].lower())[0]
    )
    return Offered(
        model,
        url if lister.provider == "compat" else None,
        lister.provider if lister.key_envs and lister.provider != "openrouter" else family,
        datetime.fromisoformat(created).timestamp() if isinstance(created, str) else float(created),
        price if isinstance(price, float) else None,
        bool(lister.key_envs),
    )


def chosen(models: Sequence[Offered], count: int = 3) -> list[Offered]:
    """Of different makers where there are enough, and hosted ones first. A dated copy of a model is that model."""
    seatable = sorted(
        (each for each in models if each.may_be_seated), key=lambda each: (not each.is_hosted, "/" in each.model)
    )
    taken: list[Offered] = []
    for kind_of in (attrgetter("maker"), _undated):
        for model in seatable:
            taken += [model] * (len(taken) < count and kind_of(model) not in map(kind_of, taken))
    return taken


def _undated(offered: Offered) -> str:
    name = offered.model.partition(":")[2].rpartition("/")[2]
    return re.sub(r"[-:](?:\d{4}-?\d\d-?\d\d|\d{3,4}|latest)$", "", name)
