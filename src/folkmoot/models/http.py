"""The HTTP client that the SDKs are given."""

import json
from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Any

import httpx2
from pydantic_ai.models import create_async_httpx2_client

from folkmoot.models.additions import CONVERSATION_KEYS, merged
from folkmoot.models.spec import CONNECT_TIMEOUT, SILENCE, proxy_for


class _Transport(httpx2.AsyncBaseTransport):
    """Adds the member's own headers and body, which not every SDK would, and chooses the proxy.

    It does that for each request, since an SDK may take its address from the environment.
    """

    def __init__(self, headers: Mapping[str, str], body: Mapping[str, Any] | None) -> None:
        self._headers, self._body = headers, body
        self._by_server: dict[str, httpx2.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        request.headers.update(self._headers)
        if (
            self._body
            and request.method == "POST"
            and (body := json.loads(await request.aread())).keys() & {*CONVERSATION_KEYS}
        ):
            del request.headers["content-length"]
            body, kept = merged(body, self._body), request.extensions
            request = httpx2.Request("POST", request.url, headers=request.headers, json=body, extensions=kept)
        server = f"{request.url.scheme}://{request.url.netloc.decode()}"
        if server not in self._by_server:
            limits = httpx2.Limits(max_connections=None, max_keepalive_connections=100)
            self._by_server[server] = httpx2.AsyncHTTPTransport(proxy=proxy_for(server), limits=limits)
        return await self._by_server[server].handle_async_request(request)

    async def aclose(self) -> None:
        for transport in self._by_server.values():
            await transport.aclose()


def http_client(
    closing: AsyncExitStack, headers: Mapping[str, str] = {}, body: Mapping[str, Any] | None = None
) -> httpx2.AsyncClient:
    """Open until `closing` ends. It follows no redirect, which would carry the question to another server."""
    client = create_async_httpx2_client(
        timeout=httpx2.Timeout(SILENCE, connect=CONNECT_TIMEOUT), transport=_Transport(headers, body)
    )
    closing.push_async_callback(client.aclose)
    return client
