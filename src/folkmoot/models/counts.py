"""The `usage` of a reply in OpenAI's wire format, which servers fill in differently."""

from typing import Annotated

from pydantic import BaseModel, Field, OnErrorOmit, TypeAdapter

_Tokens = Annotated[int, Field(ge=0)] | None
_DOLLARS = TypeAdapter(list[OnErrorOmit[Annotated[float, Field(ge=0, allow_inf_nan=False)]]])


class _OutputDetails(BaseModel):
    reasoning_tokens: _Tokens = None


class Counts(BaseModel):
    prompt_tokens: _Tokens = None
    completion_tokens: _Tokens = None
    total_tokens: _Tokens = None
    completion_tokens_details: _OutputDetails | None = None
    # These are in no standard, so a form that we do not know must not spoil the reply.
    cost: object = None
    cost_details: object = None
    is_byok: object = None

    @property
    def output_tokens(self) -> int:
        """With thinking, which Gemini and xAI leave out of `completion_tokens`."""
        wrote = self.completion_tokens or 0
        if self.total_tokens and self.prompt_tokens and self.total_tokens - self.prompt_tokens > wrote:
            return self.total_tokens - self.prompt_tokens
        thought = (self.completion_tokens_details or _OutputDetails()).reasoning_tokens or 0
        return wrote + thought if thought > wrote else wrote

    @property
    def billed(self) -> float | None:
        """US dollars, if the server says. With the user's own key, OpenRouter's `cost` is only its fee."""
        parts = [self.cost.get("total_cost") if isinstance(self.cost, dict) else self.cost]
        if self.is_byok:
            details = self.cost_details if isinstance(self.cost_details, dict) else {}
            parts.append(details.get("upstream_inference_cost"))
        amounts = _DOLLARS.validate_python(parts)
        return sum(amounts) if len(amounts) == len(parts) else None
