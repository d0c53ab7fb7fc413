"""Clients for model servers, with each provider's quirks as data."""

import inspect
import os
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any, cast
from urllib.parse import urlsplit

from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model as ProviderModel
from pydantic_ai.models import infer_model
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers import Provider, infer_provider_class
from pydantic_ai.settings import ModelSettings

from folkmoot.errors import InputError, suggestion
from folkmoot.models.adapter import Adapter
from folkmoot.models.keys import keys_in_environment, read_key
from folkmoot.models.prices import price_of
from folkmoot.models.spec import SELF_HOSTED, ModelSpec

SILENCE = 300.0  # seconds without a byte from the server, after which an attempt is given up


@dataclass(frozen=True)
class Quirks:
    alias: str | None = None  # pydantic-ai's name for the provider
    base_url: str | None = None
    base_url_env: str | None = None
    context: int | None = None
    drops_overflow: bool = False
    body: Mapping[str, object] = field(default_factory=dict)


QUIRKS = {
    # Plain "openai" there is the Responses API, which stores replies and which proxies often lack.
    "openai": Quirks(alias="openai-chat"),
    "anthropic": Quirks(),
    "google": Quirks(),
    "gemini": Quirks(alias="google"),
    # https://openrouter.ai/docs/guides/features/message-transforms
    "openrouter": Quirks(
        base_url_env="OPENROUTER_BASE_URL", body={"plugins": [{"id": "context-compression", "enabled": False}]}
    ),
    "ollama": Quirks(
        base_url="http://127.0.0.1:11434/v1", base_url_env="OLLAMA_BASE_URL", context=4096, drops_overflow=True
    ),
    "vllm": Quirks(base_url_env="VLLM_BASE_URL"),
    "compat": Quirks(),
}

_CHAT_PROFILE = OpenAIModelProfile(
    # Otherwise a stream that was cut passes for a finished reply.
    openai_chat_streaming_requires_finish_reason=True,
    # Tags that never occur: pydantic-ai passes unclosed thinking off as the answer, so we read the raw text.
    thinking_tags=("<\0think>", "</\0think>"),
)


async def connect(spec: ModelSpec, closing: AsyncExitStack) -> Adapter:
    """A client for the model, open until `closing` ends. Nothing is sent yet."""
    quirks = QUIRKS.get(spec.provider, Quirks())
    base_url = spec.base_url or os.environ.get(quirks.base_url_env or "") or quirks.base_url
    settings = ModelSettings(timeout=spec.timeout or SILENCE)
    if quirks.body:
        settings["extra_body"] = quirks.body
    variables: tuple[str, ...] = (spec.api_key_env,) if spec.api_key_env else ()
    try:
        if spec.provider == "compat":
            key = read_key(variables) if variables else None
            model = compatible(spec.name, cast(str, base_url), key, closing)
        else:
            name = quirks.alias or spec.provider
            kind = _provider_class(name)
            variables = variables or kind.credential_env_vars
            key = read_key(variables) if variables else None
            model = await closing.enter_async_context(_named(name, spec.name, _provider(kind, base_url, key)))
    except (UserError, ImportError) as error:
        raise InputError(str(error)) from None
    address = urlsplit(model.base_url or "").netloc.rpartition("@")[2] or spec.provider
    listed_context = None if spec.provider in SELF_HOSTED else model.profile.get("context_window")
    return Adapter(
        model=model,
        settings=lambda _: settings,
        endpoint=model.base_url or spec.provider,
        server=address,
        context=spec.context or quirks.context or listed_context,
        price=price_of(spec, model.system),
        drops_overflow=quirks.drops_overflow,
        keys=(key,) if key else tuple(keys_in_environment()) if spec.provider != "compat" else (),
        key_name=f"the key in {' or '.join(variables)}"
        if variables
        else 'the key: "api_key_env" names the environment variable that holds it',
    )


def compatible(name: str, base_url: str, key: str | None, closing: AsyncExitStack, **http: Any) -> ProviderModel:
    """A model on any OpenAI-compatible server, which is sent nothing from the user's OpenAI account."""
    import openai
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    async def only_our_headers(request: Any) -> None:
        # The SDK adds headers from OPENAI_* variables, and insists on a key.
        for header in set(request.headers) - {"host", "accept", "content-type", "content-length", "user-agent"}:
            del request.headers[header]
        if key:
            request.headers["authorization"] = f"Bearer {key}"

    # A redirect would carry the key, and the question, to a server that the user did not name.
    transport = openai.DefaultAsyncHttpxClient(
        event_hooks={"request": [only_our_headers]}, follow_redirects=False, **http
    )
    client = openai.AsyncOpenAI(base_url=base_url, api_key="unused", http_client=transport)
    closing.push_async_callback(client.close)
    # Every such server reads "max_tokens"; some ignore "max_completion_tokens".
    profile = OpenAIModelProfile(**_CHAT_PROFILE, openai_chat_supports_max_completion_tokens=False)
    return OpenAIChatModel(name, provider=OpenAICompatibleProvider("compat", openai_client=client), profile=profile)


def _provider_class(name: str) -> type[Provider[Any]]:
    try:
        return infer_provider_class(name)
    except ValueError:
        raise InputError(f'there is no provider "{name}"; {suggestion(name, [*QUIRKS, "local"])}') from None


def _provider(kind: Callable[..., Provider[Any]], base_url: str | None, key: str | None) -> Provider[Any]:
    given = {name: value for name, value in (("base_url", base_url), ("api_key", key)) if value}
    if refused := given.keys() - inspect.signature(kind).parameters.keys():
        raise InputError(f'this provider takes no {" or ".join(sorted(refused))}; use "compat:" for such a server')
    return kind(**given)


def _named(provider_name: str, name: str, provider: Provider[Any]) -> ProviderModel:
    model = infer_model(f"{provider_name}:{name}", lambda _: provider)
    # By name, since importing the class would load OpenAI's SDK for those who use another.
    if any(kind.__name__ == "OpenAIChatModel" for kind in type(model).__mro__):
        return cast(Callable[..., ProviderModel], type(model))(name, provider=provider, profile=_CHAT_PROFILE)
    return model
