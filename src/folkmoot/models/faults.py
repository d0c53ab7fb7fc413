"""What went wrong with a request, as a cause, a remedy, and whether to try again. No API key is shown."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from folkmoot.models.chat import TURNED_AWAY, UNKNOWN, Fault, ModelError, ToolCall, Usage

_OVERFLOW = re.compile(
    r"context[_ ](length|size|window)|prompt is too long|exceeds the maximum number of tokens", re.IGNORECASE
)
_BLAMES_CAP = re.compile(r"max_?(completion_|output_?|new_)?tokens|in the (completion|output)", re.IGNORECASE)
_FLAGGED = re.compile(r"flagged|moderation", re.IGNORECASE)
# Finish reasons of a reply that the server gave up: OpenRouter's, vLLM's and DeepSeek's.
_ABORTED = ("error", "abort", "insufficient_system_resource")
_TOOL_CALLS = ("tool_calls", "function_call", "tool_use")
# Gemini gives its delay in the body, as a RetryInfo detail.
_BODY_DELAY = re.compile(r"""retryDelay['"]: ['"](\d+(?:\.\d+)?)s""")
LONGEST_DETAIL = 300
# Shorter values are placeholders such as "none", and hiding those would garble ordinary words.
SHORTEST_SECRET = 8
NO_CREDIT = "The account is out of credit or quota: add some, or seat another model."
UNNAMED_KEY = 'the key: "api_key_env" names the environment variable that holds it'


@dataclass(frozen=True, repr=False)
class Faults:
    """The errors of one server. `key_name` says where its key comes from, and `keys` are kept out of messages."""

    server: str
    key_name: str
    keys: tuple[str, ...]

    def refused(self, status: int, body: object, wait: float | None, *, midway: bool = False) -> ModelError:
        if wait is None and (stated := _BODY_DELAY.search(str(body))):
            wait = float(stated[1])
        fault, remedy = self._by_status(status, str(body), wait)
        message = f"{self.server} answered {status}: {self._detail(body)}. {remedy}".strip()
        blames_cap = fault in ("rejected", "overflow") and bool(_BLAMES_CAP.search(str(body)))
        return ModelError(
            message, fault, UNKNOWN if midway else TURNED_AWAY, wait, blames_cap=blames_cap, is_refusal=True
        )

    def check_finish(self, reason: object, text: str, usage: Usage) -> None:
        """Raise if the server's finish `reason` means that `text` is no reply."""
        if reason in _ABORTED:
            raise self.broke_off(f'it ended with "{reason}"', usage)
        if reason in _TOOL_CALLS and not text.strip():
            message = "the model called a tool of its server's instead of answering. Seat it without those tools."
            raise ModelError(message, "unusable", usage)

    def whole_calls(self, calls: Sequence[ToolCall], is_cut: bool) -> tuple[ToolCall, ...]:
        """Without keys, and without the last if the cap on tokens cut the reply."""
        kept = (call for call in calls[: len(calls) - is_cut] if call.name)
        return tuple(ToolCall(*(redact(each, self.keys) for each in (c.id, c.name, c.arguments or "{}"))) for c in kept)

    def out_of_credit(self, cause: object) -> ModelError:
        return ModelError(f"{self.server} answered: {self._detail(cause)}. {NO_CREDIT}", "fatal")

    def unreachable(self) -> ModelError:
        return ModelError(f"cannot reach {self.server}. Check that it is running, and its address.", "transient")

    def silent(self) -> ModelError:
        message = f'{self.server} went silent. If it needs longer, raise the member\'s "timeout".'
        return ModelError(message, "transient", UNKNOWN, most_tries=2)  # each may be billed in full

    def broke_off(self, cause: object = "it has no proper end", usage: Usage = UNKNOWN) -> ModelError:
        return ModelError(f"the reply from {self.server} broke off: {self._detail(cause)}.", "transient", usage)

    def declined(self, cause: object, usage: Usage = UNKNOWN) -> ModelError:
        return ModelError(f"the model declined to answer: {self._detail(cause)}.", "unusable", usage)

    def too_long(self, cause: object) -> ModelError:
        message = f"{self.server} found the prompt too long: {self._detail(cause)}."
        return ModelError(message, "overflow", blames_cap=bool(_BLAMES_CAP.search(str(cause))))

    def garbled(self, cause: object) -> ModelError:
        message = f"{self.server} sent no usable reply: {self._detail(cause)}."
        return ModelError(f"{message} Check the address, which often ends in /v1.", "unusable", UNKNOWN)

    def other(self, cause: object) -> ModelError:
        return ModelError(f"the request to {self.server} failed: {self._detail(cause)}.", "unusable", UNKNOWN)

    def _by_status(self, status: int, body: str, wait: float | None) -> tuple[Fault, str]:
        if status == 402 and wait is not None:
            # OpenRouter's 402 with a delay means that credit is held by requests still under way.
            return "throttled", "Add credit to the account."
        if status == 402 or "insufficient_quota" in body:
            return "fatal", NO_CREDIT
        if status == 429:
            return "throttled", 'Try later, or set the member\'s "requests_per_minute".'
        if status == 403 and _FLAGGED.search(body):
            return "unusable", "The provider's moderation refused this question."
        if status in (401, 403) or "API_KEY_INVALID" in body:  # Gemini says so with a 400
            return "fatal", f"Check {self.key_name}."
        if status == 404 or 300 <= status < 400:
            return "fatal", "Check the model's name and the server's address."
        if _OVERFLOW.search(body):
            return "overflow", ""
        if status in (408, 409) or (status >= 500 and status != 501):
            return "transient", "Try again later."
        return "rejected", "Check the member's model and settings."

    def _detail(self, cause: object) -> str:
        said = getattr(cause, "body", None) or getattr(cause, "message", None) or cause
        while isinstance(said, Mapping) and (inner := said.get("error") or said.get("message")):
            said = inner
        return " ".join(redact(str(said), self.keys).split())[:LONGEST_DETAIL].rstrip(".") or "no reason given"


def redact(text: str, keys: Iterable[str]) -> str:
    """The text without keys, and without the half characters that JSON allows and UTF-8 does not."""
    for key in keys:
        if len(key) >= SHORTEST_SECRET:
            text = text.replace(key, "[key]")
    return text.encode(errors="replace").decode()


def redacting(on_text: Callable[[str], None], keys: Sequence[str]) -> Callable[[str], None]:
    """`on_text` for a stream, in which a key may be split: what could be the start of one waits for the rest."""
    secrets = [key for key in keys if len(key) >= SHORTEST_SECRET]
    if not secrets:
        return lambda piece: on_text(redact(piece, ()))
    held = ""

    def relay(piece: str) -> None:
        nonlocal held
        text = redact(held + piece, secrets)
        starts = (
            at for key in secrets for at in range(max(0, len(text) - len(key)), len(text)) if key.startswith(text[at:])
        )
        cut = min(starts, default=len(text))
        held = text[cut:]
        on_text(text[:cut])

    return relay
