"""Who may ask what: checks of the host, the origin, the token and the size, before any route sees a request."""

import ipaddress
import secrets
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from folkmoot.errors import InputError
from folkmoot.files import LARGEST_FILE
from folkmoot.server.errors import ApiError
from folkmoot.server.participant_lock import ParticipantLock
from folkmoot.server.uploads import LARGEST_TABLE

LARGEST_BODY = 8_000_000  # bytes
LARGEST_UPLOADS = {"/api/documents": LARGEST_FILE, "/api/tables": LARGEST_TABLE}
SHORTEST_TOKEN = 16
SEATS = "/api/seats/"  # below which a secret in the path takes the place of the token
SECURITY_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


@dataclass(frozen=True)
class Access:
    address: str = "127.0.0.1"
    token: str | None = field(default=None, repr=False)
    names: Sequence[str] = ()  # further ones by which it is reached, as through a proxy

    def __post_init__(self) -> None:
        if self.token is None and (self.names or not _is_loopback(self.address)):
            raise InputError(
                "others could reach that address and spend your money, so it needs a token: "
                f"set FOLKMOOT_TOKEN to a secret of {SHORTEST_TOKEN} characters or more"
            )
        if self.token is not None and not (len(self.token) >= SHORTEST_TOKEN and self.token.isascii()):
            raise InputError(f"FOLKMOOT_TOKEN must be {SHORTEST_TOKEN} or more ASCII characters")
        for name in (name for name in self.names if _hostname(name) != name.lower()):
            raise InputError(f'--allow-host takes a bare name, such as teams.example.org, not "{name}"')

    def allows_host(self, name: str) -> bool:
        """A page elsewhere can point a name of its own at this machine, but never a bare address."""
        if _is_loopback(name) or name in (each.lower() for each in (self.address, *self.names)):
            return True
        return not _is_loopback(self.address) and (_address(name) is not None or name == socket.gethostname().lower())

    def check(self, path: str, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self.allows_host(_hostname(host)):
            raise ApiError(403, "this server does not answer to that Host; --allow-host adds a name", "foreign_host")
        proxied = [f"https://{name.lower()}" for name in self.names]
        if origin not in (None, f"http://{host}", f"https://{host}", *proxied):
            raise ApiError(403, "a page from another origin may not use this server", "foreign_origin")
        if path == "/" or path.startswith("/static/"):
            return
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise ApiError(403, "a page from another origin may not use this server", "foreign_origin")
        if path.startswith(SEATS):
            return
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if self.token and not (
            scheme.lower() == "bearer" and secrets.compare_digest(given.encode(), self.token.encode())
        ):
            raise ApiError(401, 'send the server\'s token, as "Authorization: Bearer TOKEN"', "invalid_api_key")


@dataclass(frozen=True)
class AccessMiddleware:
    app: ASGIApp
    access: Access
    lock: ParticipantLock

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, largest, size = Headers(scope=scope), LARGEST_UPLOADS.get(scope["path"], LARGEST_BODY), 0
        cookie = None
        too_large = f"the body is over the limit of {largest / 1e6:g} MB"

        async def limited_receive() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > largest:
                raise HTTPException(413, too_large)  # the one kind that FastAPI lets through as it reads a body
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SECURITY_HEADERS | ({"set-cookie": cookie} if cookie else {}))
            await send(message)

        try:
            self.access.check(scope["path"], headers)
            if (
                not self.access.token
                and scope["path"].startswith(("/api/", "/v1/"))
                and not scope["path"].startswith(SEATS)
            ):
                cookie = self.lock.admit(headers)
            if int(headers.get("content-length", 0)) > largest:
                raise ApiError(413, too_large)
        except ApiError as error:
            return await error.response(scope, receive, send_with_headers)
        return await self.app(scope, limited_receive, send_with_headers)


def _hostname(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"
