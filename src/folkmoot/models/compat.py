"""Any OpenAI-compatible server, the embedded engine included.

It is spoken to directly, because the SDKs cost several times the CPU for each call and seconds to import.
"""

import base64
import json
import ssl
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cache, partial
from typing import Annotated, Any
from urllib.parse import urlsplit

import aiohttp
import truststore
from pydantic import BaseModel, ConfigDict, Field, OnErrorOmit, TypeAdapter, ValidationError
from pydantic_core import to_json

from folkmoot.errors import InputError
from folkmoot.models.additions import filled_in, merged
from folkmoot.models.chat import (
    LONGEST_REPLY,
    UNKNOWN,
    Completion,
    Image,
    Message,
    ModelError,
    Price,
    Request,
    Text,
    ToolCall,
    ToolResult,
    ToolSpec,
    Usage,
)
from folkmoot.models.citations import Placed, from_annotations, linked
from folkmoot.models.faults import UNNAMED_KEY, Faults, redact, redacting
from folkmoot.models.spec import (
    CONNECT_TIMEOUT,
    NO_SEARCH,
    SILENCE,
    ModelSpec,
    price_of,
    proxy_for,
    read_key,
)
from folkmoot.models.structured import StructuredOutput
from folkmoot.models.tool_use import ToolUse

LONGEST_EVENT = 16 * LONGEST_REPLY  # bytes
KEEP_ALIVE = 4.0  # seconds; many servers close an idle connection after five
LISTING_TIMEOUT = 5.0  # seconds
JSON = {"Content-Type": "application/json"}
ONE_USE = {"Connection": "close"}
_Tokens = Annotated[int, Field(ge=0)] | None
_DOLLARS = TypeAdapter(
    list[OnErrorOmit[Annotated[float, Field(ge=0, allow_inf_nan=False)]]], config=ConfigDict(defer_build=True)
)


class _OutputDetails(BaseModel, defer_build=True):
    reasoning_tokens: _Tokens = None


class Counts(BaseModel):
    """The `usage` of a reply, which servers fill in differently."""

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
        thought = (self.completion_tokens_details and self.completion_tokens_details.reasoning_tokens) or 0
        return wrote + thought if thought > wrote else wrote

    @property
    def billed(self) -> float | None:
        """US dollars, if the server says. With the user's own key, OpenRouter's `cost` is only its fee."""
        if self.cost is None:
            return None
        parts = [self.cost.get("total_cost") if isinstance(self.cost, dict) else self.cost]
        if self.is_byok:
            details = self.cost_details if isinstance(self.cost_details, dict) else {}
            parts.append(details.get("upstream_inference_cost"))
        amounts = _DOLLARS.validate_python(parts)
        return sum(amounts) if len(amounts) == len(parts) else None


_NO_COUNTS = Counts()


class _Part(BaseModel, defer_build=True):
    type: str = "text"
    text: str = ""


class _Function(BaseModel, defer_build=True):
    name: str | None = None
    arguments: str | dict[str, object] | None = None


class _CallDelta(BaseModel, defer_build=True):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Calls:
    """Tool calls, which arrive in pieces. Some servers give no index, or the same one to each, with a new id."""

    def __init__(self) -> None:
        self.found: list[ToolCall] = []
        self._places: dict[int | None, int] = {}

    def add(self, piece: _CallDelta) -> None:
        function, at = piece.function or _Function(), self._places.get(piece.index)
        if at is None or (
            function.name and (piece.id != self.found[at].id or not piece.id) and self.found[at].arguments
        ):
            at = self._places[piece.index] = len(self.found)
            self.found.append(ToolCall(piece.id or f"call_{at}", "", ""))
        call, given = self.found[at], function.arguments
        arguments = json.dumps(given) if isinstance(given, dict) else given or ""
        self.found[at] = ToolCall(call.id, function.name or call.name, call.arguments + arguments)


class _Content(BaseModel, defer_build=True):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    tool_calls: list[_CallDelta] | None = None
    annotations: list[object] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content if part.type == "text")
        return self.content or ""


class _Choice(BaseModel, defer_build=True):
    delta: _Content | None = None
    message: _Content | None = None  # from a server that does not stream
    finish_reason: str | None = None


class _Event(BaseModel, defer_build=True):
    model: object = None
    choices: list[_Choice] | None = None
    usage: Counts | None = None
    error: dict[str, object] | str | None = None


class _EventSplitter:
    def __init__(self, faults: Faults) -> None:
        self._faults, self._pending, self._body, self._is_stream = faults, b"", bytearray(), False

    def split(self, block: bytes, is_last: bool) -> Iterator[bytes]:
        """The data of each server-sent event that the block completes; or at last the whole body, if it has none."""
        *lines, self._pending = (self._pending + block).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                self._is_stream = True
                if line[5:].strip() not in (b"", b"[DONE]"):
                    yield line[5:]
            elif not self._is_stream and not line.startswith(b":"):
                self._body += line
        if len(self._pending) + len(self._body) > LONGEST_EVENT:
            raise self._faults.garbled("it has no end")
        if is_last and not self._is_stream and (whole := bytes(self._body + self._pending)).strip():
            yield whole


@dataclass(repr=False)
class Compatible:
    client: aiohttp.ClientSession
    name: str
    endpoint: str
    faults: Faults
    context: int | None
    price: Price | None
    extras: Callable[[Request], Awaitable[Mapping[str, object]]] | None = None
    drops_overflow: bool = False
    # Whether connections are used again; if `None`, the first reply tells.
    # llama.cpp offers that, and then closes them after a stream.
    keeps_alive: bool | None = None
    structured: StructuredOutput = field(default_factory=StructuredOutput)
    tool_use: ToolUse = field(default_factory=ToolUse)
    extra_body: Mapping[str, Any] | None = None

    async def served_context(self) -> int | None:
        return self.context

    async def weights(self) -> str | None:
        url, timeout = f"{self.endpoint}models", aiohttp.ClientTimeout(total=LISTING_TIMEOUT)
        with suppress(aiohttp.ClientError, TimeoutError):
            async with self.client.get(url, headers=ONE_USE, timeout=timeout, allow_redirects=False) as sent:
                return weights_in(await _body(sent), self.name)
        return None

    async def complete(self, request: Request, on_text: Callable[[str], None]) -> Completion:
        return await self.tool_use.complete(partial(self.structured.complete, self._send), request, on_text)

    async def _send(
        self, request: Request, schema: dict[str, Any] | None, on_text: Callable[[str], None]
    ) -> Completion:
        output = schema and {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}}
        settings = {
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "top_p": request.top_p,
            "tools": list(map(_tool_to_wire, request.tools)) or None,
            "tool_choice": request.tool_choice if request.tools and request.tool_choice != "auto" else None,
            "response_format": output,
            "reasoning_effort": None if self.extras else effort_of(request),
        }
        body: dict[str, object] = {
            "model": self.name,
            "messages": [sent for message in request.messages for sent in _to_wire(message)],
            "stream": True,
            "stream_options": {"include_usage": True},
            **{name: value for name, value in settings.items() if value is not None},
        }
        url, headers = f"{self.endpoint}chat/completions", JSON if self.keeps_alive else JSON | ONE_USE
        try:
            body |= await self.extras(request) if self.extras else {}
            body = merged(body, self.extra_body) if self.extra_body else body
            # A redirect would carry the question to a server that the user did not name.
            async with self.client.post(url, data=_encoded(body), headers=headers, allow_redirects=False) as sent:
                if self.keeps_alive is None:
                    self.keeps_alive = sent.headers.get("server") != "llama.cpp"
                if sent.status != 200:
                    raise self.faults.refused(sent.status, await _error_body(sent), _stated_wait(sent.headers))
                return await self._read(sent.content, redacting(on_text, self.faults.keys), bool(request.tools))
        except aiohttp.ClientSSLError as error:
            raise ModelError(f"no secure connection to {self.faults.server}: {error}", "fatal") from None
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            raise self.faults.unreachable() from None
        except aiohttp.ServerTimeoutError:
            raise self.faults.silent() from None
        except aiohttp.ClientError as error:
            self.keeps_alive = False
            raise self.faults.broke_off(error) from None

    async def _read(self, stream: aiohttp.StreamReader, on_text: Callable[[str], None], has_tools: bool) -> Completion:
        text, refusal, finish, counts, spoke = "", "", None, _NO_COUNTS, False
        served_as, calls, cited, size = None, _Calls(), list[Placed](), 0
        events, is_ended = _EventSplitter(self.faults), False
        while not is_ended:
            block = await stream.readany()
            is_ended = stream.at_eof()
            for data in events.split(block, is_ended):
                event = self._parsed(data)
                counts = event.usage or counts
                served_as = event.model if event.model and isinstance(event.model, str) else served_as
                for choice in (event.choices or ())[:1]:
                    words, spoke = choice.delta or choice.message or _Content(), True
                    finish = choice.finish_reason or ("stop" if choice.message else finish)
                    refusal += words.refusal or ""
                    if words.tool_calls or words.annotations:
                        size, cited = size + len(data), cited + from_annotations(words.annotations or ())
                        for call in words.tool_calls or ():
                            calls.add(call)
                    if piece := words.text:
                        text += piece
                        on_text(piece)
                if len(text) > LONGEST_REPLY or size > LONGEST_EVENT:
                    return Completion(redact(text[:LONGEST_REPLY], self.faults.keys), UNKNOWN, cut=True)
        usage = Usage.counted(counts.prompt_tokens, counts.output_tokens, text, self.price, billed=counts.billed)
        if not spoke:
            raise self.faults.garbled("it holds no choices")
        if refusal or finish == "content_filter":
            raise self.faults.declined(refusal or finish, usage)
        if finish is None:
            raise self.faults.broke_off()
        made = self.faults.whole_calls(calls.found, finish == "length") if has_tools else ()
        self.faults.check_finish(None if made and finish == "tool_calls" else finish, text, usage)
        text, citations = redact(linked(text, cited) if cited else text, self.faults.keys), tuple(c for _, c in cited)
        return Completion(text, usage, finish == "length", served_as, calls=made, citations=citations)

    def _parsed(self, data: bytes) -> _Event:
        try:
            try:
                event = _Event.model_validate_json(data)
            except ValidationError:  # pydantic's parser refuses half of a character that the next event completes
                event = _Event.model_validate(json.loads(data))
        except (ValueError, ValidationError, RecursionError):
            raise self.faults.garbled(data.decode(errors="replace")) from None
        if event.error:
            code = event.error.get("code") if isinstance(event.error, dict) else None
            if isinstance(code, int) and 400 <= code < 600:
                raise self.faults.refused(code, event.error, None, midway=True)
            raise self.faults.broke_off(event.error)
        return event


def effort_of(request: Request) -> str | None:
    """The request's `reasoning`, as OpenAI's `reasoning_effort`."""
    return "none" if request.reasoning == "off" else request.reasoning


async def compatible(spec: ModelSpec, closing: AsyncExitStack) -> Compatible:
    """A client for a `compat:` model, open until `closing` ends. Nothing is sent yet."""
    key = read_key([spec.api_key_env]) if spec.api_key_env else None
    url = urlsplit(spec.base_url or "")
    proxy = proxy_for(url.geturl())
    if proxy and not proxy.startswith("http"):
        proxy = proxy_for(url.geturl(), or_all=False)  # ALL_PROXY is commonly SOCKS, and set for other programs
    if proxy and not proxy.startswith("http"):
        raise InputError(
            f'"compat:" cannot use a SOCKS proxy; add {url.hostname} to NO_PROXY, or seat the model as "vllm:"'
        )
    if spec.web_search:
        raise InputError(NO_SEARCH)
    headers, secrets = filled_in(spec.headers)
    key_name = f"the key in {spec.api_key_env}" if key else UNNAMED_KEY
    return Compatible(
        client=await open_client(key, spec.timeout or SILENCE, closing, proxy, headers),
        extra_body=spec.extra_body,
        name=spec.name,
        endpoint=f"{url.geturl().rstrip('/')}/",
        faults=Faults(url.netloc, key_name, (key, *secrets) if key else secrets),
        context=spec.context,
        price=price_of(spec, spec.provider),
    )


async def open_client(
    key: str | None, silence: float, closing: AsyncExitStack, proxy: str | None = None, headers: Mapping[str, str] = {}
) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=KEEP_ALIVE, ssl=_trusted())
    return await closing.enter_async_context(
        aiohttp.ClientSession(
            connector=connector,
            headers={
                **({"authorization": f"Bearer {key}"} if key else {}),
                **{k.lower(): v for k, v in headers.items()},
            },
            timeout=aiohttp.ClientTimeout(sock_connect=min(silence, CONNECT_TIMEOUT), sock_read=silence),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=proxy,
        )
    )


@cache
def _trusted() -> ssl.SSLContext:
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _encoded(body: Mapping[str, object]) -> bytes:
    try:
        return to_json(body)
    except ValueError:  # half of a character, which only the slower encoder will write
        return json.dumps(body).encode()


def _to_wire(message: Message) -> Iterator[dict[str, object]]:
    """Each tool's result is a message of its own, straight after its call."""
    if len(message.parts) == 1 and message.text:
        yield {"role": message.role, "content": message.text}
        return
    content: list[Text | Image] = []
    calls = []
    for part in message.parts:
        if isinstance(part, ToolResult):
            yield {"role": "tool", "tool_call_id": part.call_id, "content": part.text}
        elif isinstance(part, ToolCall):
            calls.append(
                {"id": part.id, "type": "function", "function": {"name": part.name, "arguments": part.arguments}}
            )
        elif isinstance(part, Text | Image):
            content.append(part)
    if calls:
        yield {"role": message.role, "content": message.text or None, "tool_calls": calls}
    elif Image in map(type, content):
        yield {"role": message.role, "content": list(map(_content_to_wire, content))}
    elif content:
        yield {"role": message.role, "content": message.text}


def _content_to_wire(part: Text | Image) -> dict[str, object]:
    if isinstance(part, Text):
        return {"type": "text", "text": part.text}
    url = f"data:{part.media_type};base64,{base64.b64encode(part.data).decode()}"
    if part.media_type == "application/pdf":
        return {"type": "file", "file": {"filename": "scan.pdf", "file_data": url}}
    return {"type": "image_url", "image_url": {"url": url}}


def _tool_to_wire(tool: ToolSpec) -> dict[str, object]:
    function = {"name": tool.name, "description": tool.description, "parameters": json.loads(tool.schema)}
    return {"type": "function", "function": function}


async def _body(response: aiohttp.ClientResponse) -> bytes:
    data = b""
    while len(data) < LONGEST_REPLY and (more := await response.content.readany()):
        data += more
    return data


async def _error_body(response: aiohttp.ClientResponse) -> object:
    data = await _body(response)
    with suppress(ValueError, RecursionError):
        return json.loads(data)
    return data.decode(errors="replace")


def _stated_wait(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) * unit)
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


class _Listed(BaseModel, defer_build=True):
    id: str
    root: str | None = None  # vLLM: the weights that it serves under this name
    meta: dict[str, object] | None = None  # llama.cpp


class _Listing(BaseModel, defer_build=True):
    data: list[_Listed]


def weights_in(listing: bytes, name: str) -> str | None:
    """A text that changes with the weights, or `None` if the server's list of models shows nothing of them."""
    try:
        models = _Listing.model_validate_json(listing).data
    except ValidationError:
        return None
    # llama.cpp answers to any name with the one model that it has loaded.
    found = [model for model in models if model.id == name] or [m for m in models if len(models) == 1 and m.meta]
    if not found or not (found[0].root or found[0].meta):
        return None
    sizes = [(found[0].meta or {}).get(key) for key in ("n_params", "size")]
    return json.dumps([found[0].id, found[0].root, *sizes])
