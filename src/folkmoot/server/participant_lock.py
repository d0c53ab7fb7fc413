"""On a server with no token, keeps a study's participants at the same machine from the owner's routes.

Once a browser has opened a study's link, only browsers that had used those routes before may go on using them, and that
one may not. Any other needs a key, which is printed where the server was started. Programs are not affected.
"""

import logging
import secrets

from starlette.datastructures import Headers
from starlette.requests import cookie_parser

from folkmoot.server.errors import ApiError
from folkmoot.types.digests import plain_digest

PARTICIPANT = "participant"  # the cookie's value in such a browser, which stays locked if the server is restarted


class ParticipantLock:
    def __init__(self) -> None:
        self._key, self._is_locked = secrets.token_hex(8), False

    def lock(self, headers: Headers) -> str | None:
        """For a request that opens a study's link. Returns any cookie to set."""
        self._is_locked |= _is_browser(headers)
        return _cookie(headers, PARTICIPANT) if _is_browser(headers) else None

    def admit(self, headers: Headers) -> str | None:
        """For a request to an owner's route. Returns any cookie to set, or raises `ApiError`."""
        held = cookie_parser(headers.get("cookie", "")).get(_cookie_name(headers), "")
        given = headers.get("authorization", "").partition(" ")[2]
        has_key = any(secrets.compare_digest(each.encode(), self._key.encode()) for each in (held, given))
        if not has_key and (held == PARTICIPANT or (self._is_locked and _is_browser(headers))):
            logging.getLogger("folkmoot").warning("A browser is locked out during a study. Its key is: %s", self._key)
            raise ApiError(401, "a participant's link has been opened, and opens nothing else", PARTICIPANT)
        return _cookie(headers, self._key) if _is_browser(headers) and held != self._key else None


def _is_browser(headers: Headers) -> bool:
    return headers.get("user-agent", "").startswith("Mozilla/")


def _cookie_name(headers: Headers) -> str:
    """A browser sends a cookie to every port of a host."""
    return f"folkmoot-{plain_digest(headers.get('host', ''), 8)}"


def _cookie(headers: Headers, value: str) -> str:
    return f"{_cookie_name(headers)}={value}; Path=/; HttpOnly; SameSite=Strict"
