"""Our `Model`, over pydantic-ai's direct API."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic_ai import messages as wire
from pydantic_ai.direct import model_request_stream
from pydantic_ai.models import Model as ProviderModel
from pydantic_ai.settings import ModelSettings

from folkmoot.models.chat import UNKNOWN, Completion, Message, ModelError, Price, Request, Usage
from folkmoot.models.faults import LONGEST_DETAIL, diagnose
from folkmoot.models.keys import redact, redacting

# A reply is cut here, in characters, so that a server that never stops cannot fill the memory.
LONGEST_REPLY = 1_000_000


@dataclass(frozen=True, repr=False)
class Adapter:
    model: ProviderModel
    settings: Callable[[Request], ModelSettings]
    endpoint: str
    server: str  # the endpoint as messages name it
    context: int | None
    price: Price | None
    drops_overflow: bool
    keys: tuple[str, ...]
    key_name: str

    async def complete(self, request: Request, on_text: Callable[[str], None]) -> Completion:
        # The SDK's retries are off so that every attempt is journalled and counted.
        settings = ModelSettings(max_retries=0)
        if request.max_tokens is not None:
            settings["max_tokens"] = request.max_tokens
        if request.temperature is not None:
            settings["temperature"] = request.temperature
        settings.update(self.settings(request))
        length, on_text = 0, redacting(on_text, self.keys)
        try:
            async with model_request_stream(
                self.model, _to_wire(request.messages), model_settings=settings, instrument=False
            ) as stream:
                async for event in stream:
                    if text := _text_of(event):
                        on_text(text)
                        if (length := length + len(text)) > LONGEST_REPLY:
                            return Completion(self._clean(stream.get().text or ""), UNKNOWN, cut=True)
                response = stream.get()
        except Exception as error:
            # Not chained: the SDK's exception holds the request, and so the key.
            raise diagnose(error, server=self.server, key_name=self.key_name, hide=self._clean) from None
        return self._completion(response)

    def _completion(self, response: wire.ModelResponse) -> Completion:
        usage = self._usage(response)
        details = response.provider_details or {}
        stated = details.get("finish_reason")
        if response.finish_reason == "content_filter" or "block_reason" in details:
            why = self._clean(str(details.get("refusal") or details.get("block_reason") or stated))
            raise ModelError(f"the model declined to answer: {why[:LONGEST_DETAIL]}", "unusable", usage)
        if response.finish_reason == "error" or (response.finish_reason is None and stated in (None, "error")):
            raise ModelError(f"the reply from {self.server} broke off.", "transient", UNKNOWN)
        return Completion(self._clean(response.text or ""), usage, cut=response.finish_reason == "length")

    def _usage(self, response: wire.ModelResponse) -> Usage:
        used = response.usage
        # Missing usage arrives as zeros, and no real request is read in no tokens.
        if not used.input_tokens or (response.text and not used.output_tokens):
            return UNKNOWN
        usage = Usage(1, used.input_tokens, used.output_tokens, None)
        if self.price is None:
            return usage
        cached = used.cache_read_tokens, used.cache_write_tokens
        return replace(usage, cost=self.price.of(used.input_tokens, used.output_tokens, *cached))

    def _clean(self, text: str) -> str:
        return redact(text, self.keys)


def _to_wire(messages: Sequence[Message]) -> list[wire.ModelMessage]:
    converted: list[wire.ModelMessage] = []
    system = [wire.SystemPromptPart(message.text) for message in messages if message.role == "system"]
    for message in messages:
        if message.role == "user":
            lead = [] if converted else system
            converted.append(wire.ModelRequest([*lead, wire.UserPromptPart(message.text)]))
        elif message.role == "assistant":
            converted.append(wire.ModelResponse([wire.TextPart(message.text)]))
    return converted


def _text_of(event: object) -> str:
    match event:
        case wire.PartStartEvent(part=wire.TextPart(content=text)):
            return text
        case wire.PartDeltaEvent(delta=wire.TextPartDelta(content_delta=text)):
            return text
    return ""
