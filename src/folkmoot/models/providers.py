"""Clients for model servers, with each provider's quirks as data."""

import inspect
import os
import warnings
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast
from urllib.parse import urlsplit

import httpx2
from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model as ProviderModel
from pydantic_ai.models import infer_model
from pydantic_ai.native_tools import WebSearchTool
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers import Provider, infer_provider_class
from pydantic_ai.settings import ModelSettings

from folkmoot.errors import InputError, suggestion
from folkmoot.models.adapter import Adapter
from folkmoot.models.additions import filled_in
from folkmoot.models.chat import Request
from folkmoot.models.clouds import azure_address, bedrock_model, vertex_project
from folkmoot.models.compat import LISTING_TIMEOUT, effort_of, weights_in
from folkmoot.models.faults import UNNAMED_KEY, Faults
from folkmoot.models.http import http_client
from folkmoot.models.ollama import Ollama
from folkmoot.models.spec import (
    NO_SEARCH,
    QUEUED_SILENCE,
    SELF_HOSTED,
    SILENCE,
    ModelSpec,
    keys_in_environment,
    price_of,
    read_key,
)
from folkmoot.models.structured import StructuredOutput
from folkmoot.models.tool_use import ToolUse


@dataclass(frozen=True)
class Quirks:
    alias: str | None = None  # pydantic-ai's name for the provider
    borrows_openai: bool = False  # it speaks OpenAI's wire format, and is not OpenAI
    base_url: str | None = None
    base_url_env: str | None = None
    optional_key_env: str | None = None
    context: int | None = None  # the least that it serves
    silence: float = SILENCE
    drops_overflow: bool = False
    body: Mapping[str, object] = field(default_factory=dict)
    temperature_headers: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, object] = field(default_factory=dict)  # pydantic-ai's
    key_envs: tuple[str, ...] = ()  # if pydantic-ai does not name them
    for_search: str | None = None  # the provider that takes its place, as only that one can search the web


AZURE_KEY = "AZURE_OPENAI_API_KEY"
BEDROCK = "bedrock"
QUIRKS = {
    # Plain "openai" there is the Responses API, which stores replies and which proxies often lack.
    "openai": Quirks(alias="openai-chat", for_search="openai-responses"),
    "openai-responses": Quirks(settings={"openai_store": False}),
    "azure": Quirks(base_url_env="AZURE_OPENAI_ENDPOINT", key_envs=(AZURE_KEY,), for_search="azure-responses"),
    "azure-responses": Quirks(
        base_url_env="AZURE_OPENAI_ENDPOINT", key_envs=(AZURE_KEY,), settings={"openai_store": False}
    ),
    "vertex": Quirks(alias="google-cloud"),
    # Later versions of the API take no temperature.
    "anthropic": Quirks(temperature_headers={"anthropic-version": "2023-06-01"}),
    "google": Quirks(),
    "gemini": Quirks(alias="google"),
    # https://openrouter.ai/docs/guides/features/message-transforms
    "openrouter": Quirks(
        borrows_openai=True,
        base_url="https://openrouter.ai/api/v1",
        base_url_env="OPENROUTER_BASE_URL",
        body={"plugins": [{"id": "context-compression", "enabled": False}]},
    ),
    "ollama": Quirks(
        borrows_openai=True,
        base_url="http://127.0.0.1:11434/v1",
        base_url_env="OLLAMA_BASE_URL",
        optional_key_env="OLLAMA_API_KEY",
        context=4096,
        silence=QUEUED_SILENCE,
        drops_overflow=True,
    ),
    "vllm": Quirks(
        borrows_openai=True,
        base_url="http://127.0.0.1:8000/v1",
        base_url_env="VLLM_BASE_URL",
        optional_key_env="VLLM_API_KEY",
    ),
}

_CHAT_PROFILE = OpenAIModelProfile(
    # Otherwise a stream that was cut passes for a finished reply.
    openai_chat_streaming_requires_finish_reason=True,
    # Servers that send usage more than once send running totals.
    openai_chat_streaming_repeats_usage_totals=True,
    # Tags that never occur: pydantic-ai passes unclosed thinking off as the answer, so we read the raw text.
    thinking_tags=("<\0think>", "</\0think>"),
)
# Every such server reads "max_tokens"; some ignore "max_completion_tokens".
_BORROWED_PROFILE = OpenAIModelProfile(**_CHAT_PROFILE, openai_chat_supports_max_completion_tokens=False)


async def connect(spec: ModelSpec, closing: AsyncExitStack) -> Adapter:
    """A client for the model, open until `closing` ends. Nothing is sent yet."""
    quirks = QUIRKS.get(spec.provider, Quirks())
    if spec.web_search and quirks.for_search:
        spec, quirks = replace(spec, model=f"{quirks.for_search}:{spec.name}"), QUIRKS[quirks.for_search]
    headers, secrets = filled_in(spec.headers)
    # The SDKs of other providers may need a client of another kind, so they make their own.
    http = http_client(closing, headers, spec.extra_body) if spec.provider in QUIRKS else None
    # A model that takes no temperature is sent none, which is no fault in the user's program.
    warnings.filterwarnings("ignore", "Sampling parameters", UserWarning)
    try:
        variables = _key_variables(spec, quirks)
        key = read_key(variables) if variables else None
        model = await _open(spec, quirks, key, http, closing)
    except (UserError, ImportError) as error:
        raise InputError(str(error)) from None

    if spec.web_search and (
        spec.provider in SELF_HOSTED or WebSearchTool not in model.profile.get("supported_native_tools", ())
    ):
        raise InputError(NO_SEARCH)
    silence = spec.timeout or quirks.silence
    ollama = Ollama(http, model.base_url or "", spec.name, silence) if http and spec.provider == "ollama" else None

    async def settings(request: Request) -> ModelSettings:
        # The SDK's retries are off so that every attempt is journalled and counted. Bedrock's client has its own.
        chosen = cast(ModelSettings, {} if spec.provider == BEDROCK else {"timeout": silence, "max_retries": 0})
        chosen.update(cast(ModelSettings, quirks.settings))
        if not http:  # which would add these itself
            body = "bedrock_additional_model_requests_fields" if spec.provider == BEDROCK else "extra_body"
            chosen.update(
                cast(ModelSettings, {k: v for k, v in ((body, spec.extra_body), ("extra_headers", headers)) if v})
            )
        if ollama and request.temperature is None:
            chosen.update(await ollama.sampling())
        if quirks.body:
            chosen["extra_body"] = quirks.body
        if request.reasoning and spec.provider in SELF_HOSTED:  # pydantic-ai knows nothing of these models
            chosen["extra_body"] = {"reasoning_effort": effort_of(request)}
        elif request.reasoning and AZURE_KEY in quirks.key_envs and not model.profile.get("supports_thinking"):
            chosen.update(cast(ModelSettings, {"openai_reasoning_effort": effort_of(request)}))  # the user named it
        elif request.reasoning:
            cannot = "claude" in spec.name and _leaves_claude_no_thinking(request)
            chosen["thinking"] = False if request.reasoning == "off" or cannot else request.reasoning
        if quirks.temperature_headers and request.temperature is not None:
            chosen["extra_headers"] = dict(quirks.temperature_headers)
        return chosen

    async def listed_weights() -> str | None:
        if http and spec.provider == "vllm":
            url, headers = (
                f"{(model.base_url or '').rstrip('/')}/models",
                {"Authorization": f"Bearer {key}"} if key else {},
            )
            with suppress(httpx2.HTTPError, ValueError, ImportError):
                return weights_in((await http.get(url, headers=headers, timeout=LISTING_TIMEOUT)).content, spec.name)
        return None

    async def can_see() -> bool:
        return await ollama.can_see() if ollama else bool(model.profile.get("supports_image_input", True))

    listed_context = None if spec.provider in SELF_HOSTED else model.profile.get("context_window")
    unnamed = "AWS's credentials, and their access to this model" if spec.provider == BEDROCK else UNNAMED_KEY
    faults = Faults(
        server=urlsplit(model.base_url or "").netloc.rpartition("@")[2] or spec.provider,
        key_name=f"the key in {' or '.join(variables)}" if variables else unnamed,
        keys=(*([key] if key else [] if quirks.borrows_openai else keys_in_environment()), *secrets),
    )
    return Adapter(
        model=model,
        settings=settings,
        endpoint=model.base_url or spec.provider,
        faults=faults,
        context=spec.context or quirks.context or listed_context,
        price=price_of(spec, model.system),
        drops_overflow=quirks.drops_overflow,
        structured=StructuredOutput(is_supported=bool(model.profile.get("supports_json_schema_output"))),
        tool_use=ToolUse(is_native=bool(model.profile.get("supports_tools", True))),
        can_see=can_see,
        find_context=ollama.context if ollama and not spec.context else None,
        find_weights=ollama.weights if ollama else listed_weights,
    )


def _leaves_claude_no_thinking(request: Request) -> bool:
    """It refuses to think when a tool is forced, or in no more than 1,024 tokens."""
    return bool(request.tools and request.tool_choice == "required") or 0 < (request.max_tokens or 0) <= 1024


def _key_variables(spec: ModelSpec, quirks: Quirks) -> tuple[str, ...]:
    if spec.api_key_env:
        return (spec.api_key_env,)
    if spec.provider in SELF_HOSTED:
        return (quirks.optional_key_env,) if quirks.optional_key_env and os.environ.get(quirks.optional_key_env) else ()
    if spec.provider == BEDROCK:
        return ()
    return quirks.key_envs or _provider_class(quirks.alias or spec.provider).credential_env_vars


async def _open(
    spec: ModelSpec, quirks: Quirks, key: str | None, http: httpx2.AsyncClient | None, closing: AsyncExitStack
) -> ProviderModel:
    base_url = spec.base_url or os.environ.get(quirks.base_url_env or "") or quirks.base_url
    name = quirks.alias or spec.provider
    if name == BEDROCK:
        return bedrock_model(spec, spec.timeout or quirks.silence)
    kind = _provider_class(name)
    if http and quirks.borrows_openai:
        from folkmoot.models.openai_wire import borrowed_client

        provider = _provider(kind, openai_client=borrowed_client(cast(str, base_url), key, http))
        return _named(name, spec.name, provider, _BORROWED_PROFILE)
    address: Mapping[str, object] = {"base_url": base_url}
    if AZURE_KEY in quirks.key_envs:
        address = azure_address(base_url)
    elif name == "google-cloud" and not key:
        address = {**address, "project": vertex_project()}
    provider = _provider(kind, **address, api_key=key, http_client=http)
    return await closing.enter_async_context(_named(name, spec.name, provider, _CHAT_PROFILE))


def _provider_class(name: str) -> type[Provider[Any]]:
    try:
        return infer_provider_class(name)
    except ValueError:
        raise InputError(
            f'there is no provider "{name}"; {suggestion(name, [*QUIRKS, BEDROCK, "compat", "local", "recorded"])}'
        ) from None


def _provider(kind: Callable[..., Provider[Any]], **options: object) -> Provider[Any]:
    given = {name: value for name, value in options.items() if value}
    if refused := given.keys() - inspect.signature(kind).parameters.keys():
        raise InputError(f'this provider takes no {" or ".join(sorted(refused))}; use "compat:" for such a server')
    return kind(**given)


def _named(provider_name: str, name: str, provider: Provider[Any], chat: OpenAIModelProfile) -> ProviderModel:
    model = infer_model(f"{provider_name}:{name}", lambda _: provider)
    # By name, since importing the class would load OpenAI's SDK for those who use another.
    if any(kind.__name__ == "OpenAIChatModel" for kind in type(model).__mro__):
        from folkmoot.models.openai_wire import with_full_usage

        return cast(ProviderModel, with_full_usage(type(model))(name, provider=provider, profile=chat))
    return model
