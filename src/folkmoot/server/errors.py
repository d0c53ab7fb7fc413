"""The errors with which a server refuses a request, each with its response in OpenAI's shape."""

from pydantic import BaseModel
from starlette.responses import JSONResponse

from folkmoot.errors import FolkmootError
from folkmoot.team.lifecycle import Sponsor

INTERNAL_ERROR = "Folkmoot itself failed; the server's log has the details."
ERROR_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}


class ErrorDetail(BaseModel):
    message: str
    type: str
    param: str | None
    code: str | None


class ErrorResponse(BaseModel):
    error: ErrorDetail


class ApiError(FolkmootError):
    def __init__(self, status: int, message: str, code: str | None = None, param: str | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.param = status, code, param
        self.extra: dict[str, object] = {}

    @property
    def body(self) -> dict[str, object]:
        kind = ERROR_TYPES.get(self.status, "server_error" if self.status >= 500 else "invalid_request_error")
        message, param = (text and text.encode(errors="replace").decode() for text in (str(self), self.param))
        return {"error": {"message": message, "type": kind, "param": param, "code": self.code}, **self.extra}

    @property
    def response(self) -> JSONResponse:
        # OpenAI's clients would repeat a failed run, and pay for it, twice more.
        headers = {"retry-after": "5"} if self.code == "busy" else {"x-should-retry": "false"}
        challenge = {"www-authenticate": "Bearer"} if self.status == 401 else {}
        return JSONResponse(self.body, self.status, headers | challenge)


class NotFound(ApiError):
    def __init__(self, message: str) -> None:
        super().__init__(404, message, "not_found")


class Conflict(ApiError):
    """The run, job, game or team is not in a state that allows the request."""

    def __init__(self, message: str) -> None:
        super().__init__(409, message, "conflict")


class Busy(ApiError):
    """A queue or a store is full."""

    def __init__(self, message: str) -> None:
        super().__init__(429, message, "busy")


def check_budget(sponsor: Sponsor) -> None:
    if sponsor.journal.is_exhausted(0):
        message = "the server has used up the calls or the money that it was allowed; start it again to go on"
        raise ApiError(429, message, "insufficient_quota")
