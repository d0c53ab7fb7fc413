"""What the routes share: access to the services, and server-sent events."""

from collections.abc import AsyncIterable, Awaitable, Callable
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from sse_starlette import EventSourceResponse, ServerSentEvent

from folkmoot.errors import IS_SERVING
from folkmoot.server.services import Services

HEARTBEAT = 5.0  # seconds between comments on a quiet stream
RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


async def _services(request: Request) -> Services:
    IS_SERVING.set(True)  # each request has a context of its own
    services: Services = request.app.state.services
    return services


ServicesDep = Annotated[Services, Depends(_services)]
Skip = Annotated[int, Query(ge=0, le=10**9)]
PageSize = Annotated[int, Query(ge=1, le=200)]


def encode_event(data: str, event: str | None = None, id: str | None = None) -> bytes:
    return ServerSentEvent(data, event=event, id=id, sep="\n").encode()


def event_stream(
    events: AsyncIterable[bytes], on_leaving: Callable[[Any], Awaitable[None]] | None = None
) -> EventSourceResponse:
    return EventSourceResponse(events, ping=HEARTBEAT, sep="\n", client_close_handler_callable=on_leaving)
