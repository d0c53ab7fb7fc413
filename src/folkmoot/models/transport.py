"""The HTTP client under the providers' SDKs."""

from contextlib import AsyncExitStack

import httpx2
from pydantic_ai.models import create_async_httpx2_client

from folkmoot.models.proxies import proxy_for
from folkmoot.models.spec import CONNECT_TIMEOUT, SILENCE


class _ByProxy(httpx2.AsyncBaseTransport):
    """Chooses the proxy for each request, since an SDK may take its address from the environment."""

    def __init__(self) -> None:
        self._by_server: dict[str, httpx2.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        server = f"{request.url.scheme}://{request.url.netloc.decode()}"
        if server not in self._by_server:
            limits = httpx2.Limits(max_connections=None, max_keepalive_connections=100)
            self._by_server[server] = httpx2.AsyncHTTPTransport(proxy=proxy_for(server), limits=limits)
        return await self._by_server[server].handle_async_request(request)

    async def aclose(self) -> None:
        for transport in self._by_server.values():
            await transport.aclose()


def http_client(closing: AsyncExitStack) -> httpx2.AsyncClient:
    """Open until `closing` ends. It follows no redirect, which would carry the question to another server."""
    client = create_async_httpx2_client(timeout=httpx2.Timeout(SILENCE, connect=CONNECT_TIMEOUT), transport=_ByProxy())
    closing.push_async_callback(client.aclose)
    return client
