"""The HTTP client under OpenAI's SDK, for the servers that borrow its wire format."""

from contextlib import AsyncExitStack, suppress
from typing import Any

import openai

_NEEDED_HEADERS = {"host", "accept", "content-type", "content-length", "user-agent"}


def borrowed_client(base_url: str, key: str | None, closing: AsyncExitStack) -> openai.AsyncOpenAI:
    """A client that sends `key`, if there is one, and nothing from the user's OpenAI account."""

    async def only_our_headers(request: Any) -> None:
        # The SDK adds headers from OPENAI_* variables, and insists on a key.
        for header in set(request.headers) - _NEEDED_HEADERS:
            del request.headers[header]
        if key:
            request.headers["authorization"] = f"Bearer {key}"

    hooks: dict[str, list[Any]] = {"request": [only_our_headers], "response": [_own_up]}
    # A redirect would carry the question to a server that the user did not name.
    transport = openai.DefaultAsyncHttpxClient(event_hooks=hooks, follow_redirects=False)
    client = openai.AsyncOpenAI(base_url=base_url, api_key="unused", http_client=transport)
    closing.push_async_callback(client.close)
    return client


async def _own_up(response: Any) -> None:
    """Give an error in a 200 body, as OpenRouter sends, its status: the SDK would take it for an empty stream."""
    if response.status_code == 200 and response.headers.get("content-type", "").startswith("application/json"):
        await response.aread()
        with suppress(ValueError):
            match response.json():
                case {"error": {"code": int(code)}} if 400 <= code < 600:
                    response.status_code = code
                case {"error": dict() | str()}:
                    response.status_code = 502
