"""Our `Model`, over pydantic-ai's direct API."""

import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic_ai import exceptions as raised
from pydantic_ai import messages as wire
from pydantic_ai.direct import model_request_stream
from pydantic_ai.models import Model as ProviderModel
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.native_tools import WebSearchTool
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from folkmoot.models.chat import (
    LONGEST_REPLY,
    UNKNOWN,
    Citation,
    Completion,
    Image,
    Message,
    ModelError,
    Price,
    ProviderReply,
    Request,
    Text,
    ToolCall,
    ToolResult,
    Usage,
)
from folkmoot.models.citations import Placed, citation, from_annotations, linked
from folkmoot.models.faults import Faults, redact, redacting
from folkmoot.models.spec import ListedPrice
from folkmoot.models.structured import StructuredOutput
from folkmoot.models.tool_use import ToolUse


@dataclass(frozen=True, repr=False)
class Adapter:
    model: ProviderModel
    settings: Callable[[Request], Awaitable[ModelSettings]]
    endpoint: str
    faults: Faults
    context: int | None
    price: Price | None
    drops_overflow: bool
    structured: StructuredOutput
    tool_use: ToolUse
    can_see: Callable[[], Awaitable[bool]]
    find_context: Callable[[], Awaitable[int | None]] | None = None
    find_weights: Callable[[], Awaitable[str | None]] | None = None

    async def weights(self) -> str | None:
        return await self.find_weights() if self.find_weights else None

    async def served_context(self) -> int | None:
        return (await self.find_context() if self.find_context else None) or self.context

    async def complete(self, request: Request, on_text: Callable[[str], None]) -> Completion:
        if any(message.images for message in request.messages) and not await self.can_see():
            raise ModelError(
                'it cannot see images. To leave it out of such questions, set its "vision" to false.',
                "unusable",
                Usage(),
            )
        return await self.tool_use.complete(partial(self.structured.complete, self._send), request, on_text)

    async def _send(
        self, request: Request, schema: dict[str, Any] | None, on_text: Callable[[str], None]
    ) -> Completion:
        output = ModelRequestParameters(
            function_tools=[
                ToolDefinition(
                    name=t.name, description=t.description, parameters_json_schema=json.loads(t.schema), strict=False
                )
                for t in request.tools
            ],
            native_tools=[WebSearchTool()] if request.web_search else [],
        )
        if schema:
            shape = OutputObjectDefinition(deepcopy(schema), "reply", strict=True)
            output = replace(output, output_mode="native", output_object=shape)
        settings = ModelSettings()
        if request.max_tokens is not None:
            settings["max_tokens"] = request.max_tokens
        if request.temperature is not None:
            settings["temperature"] = request.temperature
        if request.top_p is not None:
            settings["top_p"] = request.top_p
        if request.tools and request.tool_choice != "auto":
            settings["tool_choice"] = request.tool_choice
        if request.web_search:
            settings["citations"] = True
        settings = await self.settings(request) | settings
        length, on_text = 0, redacting(on_text, self.faults.keys)
        try:
            async with model_request_stream(
                self.model,
                _to_wire(request.messages),
                model_settings=settings,
                model_request_parameters=output,
                instrument=False,
            ) as stream:
                async for event in stream:
                    if text := _text_of(event):
                        on_text(text)
                        if (length := length + len(text)) > LONGEST_REPLY:
                            return Completion(self._clean(stream.get().text or ""), UNKNOWN, cut=True)
                response = stream.get()
        except Exception as error:
            # Not chained: the SDK's exception holds the request, and so the key.
            raise self._diagnosis(error) from None
        return self._completion(response, bool(request.tools))

    def _completion(self, response: wire.ModelResponse, has_tools: bool) -> Completion:
        used, text, details = response.usage, response.text or "", response.provider_details or {}
        cached = used.cache_read_tokens, used.cache_write_tokens
        billed = None if used.cost is None else float(used.cost)
        usage = Usage.counted(used.input_tokens, used.output_tokens, text, self.price, cached, billed)
        if (searches := getattr(used, "web_searches", 0)) and billed is None and usage.cost is not None:
            fee = self.price.of_searches(searches) if isinstance(self.price, ListedPrice) else None
            usage = replace(usage, cost=fee and usage.cost + fee)
        stated = details.get("finish_reason")
        if response.finish_reason == "content_filter" or "block_reason" in details:
            raise self.faults.declined(details.get("refusal") or details.get("block_reason") or stated, usage)
        is_cut, said = response.finish_reason == "length", response.tool_calls if has_tools else ()
        calls = self.faults.whole_calls(
            [ToolCall(c.tool_call_id, c.tool_name, c.args_as_json_str()) for c in said], is_cut
        )
        self.faults.check_finish(None if calls else stated, text, usage)
        if response.finish_reason == "error" or (response.finish_reason is None and stated is None):
            raise self.faults.broke_off()
        text, citations = _with_citations(response)
        original = (
            self._clean(wire.ModelMessagesTypeAdapter.dump_json([response]).decode()) if calls and not is_cut else ""
        )
        return Completion(self._clean(text), usage, is_cut, response.model_name, None, calls, original, citations)

    def _diagnosis(self, error: Exception) -> ModelError:
        if missing := _missing_package(error):  # such as the one for SOCKS proxies
            return ModelError(f"cannot reach {self.faults.server}: {missing}", "fatal")
        match error:
            case raised.ModelQuotaExceededError() if getattr(error, "status_code", None) != 402:
                return self.faults.out_of_credit(error)
            case raised.ModelContextWindowExceededError():
                return self.faults.too_long(error)
            case raised.ModelHTTPError():
                return self.faults.refused(error.status_code, error.body, error.retry_after, midway=error.in_stream)
            case raised.ModelConnectionError(phase="connect" | "pool"):
                return self.faults.unreachable()
            case raised.ModelTimeoutError() | raised.ModelRequestTimeout():
                return self.faults.silent()
            case raised.ContentFilterError():
                return self.faults.declined(error)
            case raised.ModelEmptyResponseError() | raised.ModelInvalidResponseError():
                return self.faults.garbled(error)
            case raised.ModelAPIError():
                return self.faults.broke_off(error)
        return self.faults.other(error)

    def _clean(self, text: str) -> str:
        return redact(text, self.faults.keys)


def _with_citations(response: wire.ModelResponse) -> tuple[str, tuple[Citation, ...]]:
    parts, found = list[wire.ModelResponsePart](), list[Placed]()
    for part in response.parts:
        if isinstance(part, wire.TextPart) and part.citations:
            placed = [
                (each.anchor.end if each.anchor else None, cited)
                for each in part.citations
                for source in each.sources
                if isinstance(source, wire.WebCitationSource)
                and (cited := citation(source.url, source.title, " ".join(source.excerpts)))
            ]
            part, found = replace(part, content=linked(part.content, placed)), found + placed
        parts.append(part)
    # Those of a chat completion are placed in the whole text, which any links above have moved.
    more = from_annotations((response.provider_details or {}).get("annotations") or ())
    text = linked(replace(response, parts=parts).text or "", [(None if found else end, cited) for end, cited in more])
    return text, tuple(dict.fromkeys(cited for _, cited in (*found, *more)))


def _missing_package(error: BaseException | None) -> ImportError | None:
    while error is not None and not isinstance(error, ImportError):
        error = error.__cause__
    return error


def _to_wire(messages: Sequence[Message]) -> list[wire.ModelMessage]:
    converted: list[wire.ModelMessage] = []
    system = [wire.SystemPromptPart(message.text) for message in messages if message.role == "system"]
    for message in messages:
        if message.role == "user":
            converted.append(wire.ModelRequest([*([] if converted else system), *_request_parts(message)]))
        elif original := next((part for part in message.parts if isinstance(part, ProviderReply)), None):
            converted += wire.ModelMessagesTypeAdapter.validate_json(original.data)
        elif message.role == "assistant":
            calls = [wire.ToolCallPart(p.name, p.arguments, p.id) for p in message.parts if isinstance(p, ToolCall)]
            said = [wire.TextPart(message.text)] if message.text or not calls else []
            converted.append(wire.ModelResponse([*said, *calls]))
    return converted


def _request_parts(message: Message) -> Iterator[wire.ModelRequestPart]:
    """Tools' results come first, as every provider wants them straight after their calls."""
    content: list[wire.UserContent] = []
    for part in message.parts:
        if isinstance(part, ToolResult):
            yield wire.ToolReturnPart(part.name, part.text, part.call_id)
        elif isinstance(part, Image):
            content.append(wire.BinaryContent(part.data, media_type=part.media_type))
        elif isinstance(part, Text):
            content.append(part.text)
    if content:
        yield wire.UserPromptPart(message.text if all(isinstance(each, str) for each in content) else content)


def _text_of(event: object) -> str:
    match event:
        case wire.PartStartEvent(part=wire.TextPart(content=text)):
            return text
        case wire.PartDeltaEvent(delta=wire.TextPartDelta(content_delta=text)):
            return text
    return ""
