"""A provider's error as a cause, a remedy, and whether to try again."""

import re
from collections.abc import Callable, Mapping

from pydantic_ai import exceptions as provider

from folkmoot.models.chat import TURNED_AWAY, UNKNOWN, Fault, ModelError

_OVERFLOW = re.compile(
    r"context[_ ](length|size|window)|prompt is too long|exceeds the maximum number of tokens", re.IGNORECASE
)
# Gemini gives its delay in the body, as a RetryInfo detail.
_BODY_DELAY = re.compile(r"""retryDelay['"]: ['"](\d+(?:\.\d+)?)s""")
LONGEST_DETAIL = 300


def diagnose(error: Exception, *, server: str, key_name: str, hide: Callable[[str], str]) -> ModelError:
    """`key_name` says where the key comes from, and `hide` takes keys out of what the server said."""
    detail = " ".join(hide(_detail(error)).split())[:LONGEST_DETAIL].rstrip(".")
    if isinstance(error, provider.ModelHTTPError):
        wait = error.retry_after
        if wait is None and (stated := _BODY_DELAY.search(str(error.body))):
            wait = float(stated[1])
        fault, remedy = _by_status(error, wait, key_name)
        message = f"{server} answered {error.status_code}: {detail}." + (f" {remedy}" if remedy else "")
        return ModelError(message, fault, UNKNOWN if error.in_stream else TURNED_AWAY, wait)
    if isinstance(error, provider.ModelConnectionError) and error.phase in ("connect", "pool"):
        return ModelError(f"cannot reach {server}. Check that it is running, and its address.", "transient")
    if isinstance(error, provider.ModelTimeoutError | provider.ModelRequestTimeout):
        message = f'{server} went silent. If it needs longer, raise the member\'s "timeout".'
        return ModelError(message, "transient", UNKNOWN)
    if isinstance(error, provider.ContentFilterError):
        return ModelError(f"the model declined to answer: {detail}.", "unusable", UNKNOWN)
    if isinstance(error, provider.ModelContextWindowExceededError):
        return ModelError(f"{server} found the prompt too long: {detail}.", "overflow")
    if isinstance(error, provider.ModelEmptyResponseError | provider.ModelInvalidResponseError):
        message = f"{server} sent no usable reply: {detail}. Check the address, which often ends in /v1."
        return ModelError(message, "unusable", UNKNOWN)
    if isinstance(error, provider.ModelAPIError):
        return ModelError(f"the reply from {server} broke off: {detail}.", "transient", UNKNOWN)
    return ModelError(f"the request to {server} failed: {detail}.", "unusable", UNKNOWN)


def _by_status(error: provider.ModelHTTPError, wait: float | None, key_name: str) -> tuple[Fault, str]:
    status = error.status_code
    if status == 402 and wait is not None:
        # OpenRouter's 402 with a delay means that credit is held by requests still under way.
        return "throttled", "Add credit to the account."
    if status == 402 or isinstance(error, provider.ModelQuotaExceededError):
        return "fatal", "The account is out of credit or quota: add some, or seat another model."
    if status == 429:
        return "throttled", 'Try later, or set the member\'s "requests_per_minute".'
    if status in (401, 403) or isinstance(error, provider.ModelAuthenticationError):
        return "fatal", f"Check {key_name}."
    if status == 404:
        return "fatal", "Check the model's name and the server's address."
    if isinstance(error, provider.ModelContextWindowExceededError) or _OVERFLOW.search(str(error.body)):
        return "overflow", ""
    if status in (408, 409) or (status >= 500 and status != 501):
        return "transient", "Try again later."
    return "fatal", "Check the member's model and settings."


def _detail(error: Exception) -> str:
    body = getattr(error, "body", None)
    while isinstance(body, Mapping) and (inner := body.get("error") or body.get("message")):
        body = inner
    return str(body or getattr(error, "message", None) or error) or type(error).__name__
