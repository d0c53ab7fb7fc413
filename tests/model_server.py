"""A loopback server that speaks the streaming wire formats of OpenAI (both APIs), Anthropic, Gemini and Bedrock."""

import json
import struct
import threading
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from folkmoot import Member, Team


@dataclass
class Seen:
    """A request, as the server got it."""

    path: str
    headers: dict
    body: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def wire(self):
        marks = {
            "/messages": "anthropic",
            "GenerateContent": "gemini",
            "/responses": "responses",
            "/converse": "bedrock",
        }
        return next((wire for mark, wire in marks.items() if mark in self.path), "openai")

    @property
    def model(self):
        path = self.path.removesuffix("/converse-stream")
        return self.body.get("model") or path.rpartition("/")[2].partition(":")[0]

    @property
    def messages(self):
        return self.body.get("messages") or self.body.get("input") or self.body["contents"]

    @property
    def roles(self):
        return [message["role"] for message in self.messages]

    @property
    def texts(self):
        contents = [message.get("content") or message.get("parts", "") for message in self.messages]
        return [c if isinstance(c, str) else "".join(part.get("text", "") for part in c) for c in contents]

    @property
    def prompt(self):
        return "\n".join(self.texts)


@dataclass
class Say:
    """A reply. With no `finish` the stream just ends; `then` is an event to end on instead."""

    text: str
    finish: str | None = "stop"
    usage: tuple | None = (100, 20)
    extra_usage: dict = field(default_factory=dict)
    thinking: str | None = None
    then: dict | None = None
    pause: object = None  # called between the text and the end
    calls: tuple = ()  # each a tool's name and its arguments
    cites: tuple = ()  # each an address and a title, for the whole text, from one search


def calling(name, /, **arguments):
    return Say("", calls=((name, arguments),))


@dataclass
class Events:
    """A 200 stream of exactly these events."""

    events: list


@dataclass
class Refuse:
    status: int
    body: object = field(default_factory=lambda: {"error": {"message": "no"}})
    headers: dict = field(default_factory=dict)


SIGNATURE = "c2lnbmVk"  # of a model's thinking, which must come back with its tool calls
STALL = object()
HANG_UP = object()


def chunk(delta, finish=None, **more):
    choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
    return {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": choices, **more}


def _pieces(text):
    size = max(7, len(text) // 20)
    return [text[at : at + size] for at in range(0, len(text), size)]


def _openai(say, seen):
    yield chunk({"role": "assistant", "content": None})
    if say.thinking:
        yield chunk({"reasoning_content": say.thinking})
    yield from (chunk({"content": piece}) for piece in _pieces(say.text))
    for at, (name, arguments) in enumerate(say.calls):
        first = {"index": at, "id": f"call_{at}", "type": "function", "function": {"name": name, "arguments": ""}}
        yield chunk({"tool_calls": [first]})
        for piece in _pieces(json.dumps(arguments)):
            yield chunk({"tool_calls": [{"index": at, "function": {"arguments": piece}}]})
    for url, title in say.cites:
        cited = {"url": url, "title": title, "start_index": 0, "end_index": len(say.text)}
        yield chunk({"annotations": [{"type": "url_citation", "url_citation": cited}]})
    if say.pause:
        say.pause()
    if say.then:
        yield say.then
    elif say.finish:
        yield chunk({}, "tool_calls" if say.calls and say.finish == "stop" else say.finish)
        # OpenRouter always sends usage; the others only when asked.
        if say.usage and (seen.body.get("stream_options", {}).get("include_usage") or "plugins" in seen.body):
            read, wrote = say.usage
            counts = {"prompt_tokens": read, "completion_tokens": wrote, "total_tokens": read + wrote}
            yield chunk(None, usage={**counts, **say.extra_usage})
        yield "[DONE]"


def _anthropic(say, seen):
    read, wrote = say.usage or (0, 0)
    searches = {"server_tool_use": {"web_search_requests": 1, "web_fetch_requests": 0}} if say.cites else {}
    usage = {"input_tokens": read, "output_tokens": 1, **searches, **say.extra_usage}
    message = {"id": "m", "type": "message", "role": "assistant", "model": seen.model, "content": [], "usage": usage}
    yield {"type": "message_start", "message": message}
    yield {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}}
    for piece in _pieces(say.text):
        yield {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": piece}}
    for url, title in say.cites:
        cited = {
            "type": "web_search_result_location",
            "url": url,
            "title": title,
            "cited_text": "So.",
            "encrypted_index": "x",
        }
        yield {"type": "content_block_delta", "index": 0, "delta": {"type": "citations_delta", "citation": cited}}
    if say.then:
        yield say.then
    elif say.finish:
        yield {"type": "content_block_stop", "index": 0}
        blocks = [
            (
                {"type": "tool_use", "id": f"toolu_{at}", "name": name, "input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(given)},
            )
            for at, (name, given) in enumerate(say.calls)
        ]
        if say.thinking and say.calls:
            blocks.insert(
                0,
                (
                    {"type": "thinking", "thinking": say.thinking, "signature": ""},
                    {"type": "signature_delta", "signature": SIGNATURE},
                ),
            )
        for at, (block, delta) in enumerate(blocks, 1):
            yield {"type": "content_block_start", "index": at, "content_block": block}
            yield {"type": "content_block_delta", "index": at, "delta": delta}
            yield {"type": "content_block_stop", "index": at}
        reason = {"stop": "tool_use" if say.calls else "end_turn", "length": "max_tokens"}.get(say.finish, say.finish)
        yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": wrote}}
        yield {"type": "message_stop"}


def _gemini(say, seen):
    def candidate(part, **more):
        return {"candidates": [{"content": {"role": "model", "parts": [part]}, **more}], "modelVersion": seen.model}

    if say.thinking:
        yield candidate({"text": say.thinking, "thought": True})
    yield from (candidate({"text": piece}) for piece in _pieces(say.text))
    for name, arguments in say.calls:
        yield candidate({"functionCall": {"name": name, "args": arguments}, "thoughtSignature": SIGNATURE})
    if say.then:
        yield say.then
    elif say.finish:
        last = candidate(
            {"text": ""}, finishReason={"stop": "STOP", "length": "MAX_TOKENS"}.get(say.finish, say.finish)
        )
        if say.cites:
            segment = {"endIndex": len(say.text.encode()), "text": say.text}
            last["candidates"][0]["groundingMetadata"] = {
                "webSearchQueries": ["it"],
                "groundingChunks": [{"web": {"uri": url, "title": title}} for url, title in say.cites],
                "groundingSupports": [{"segment": segment, "groundingChunkIndices": list(range(len(say.cites)))}],
            }
        if say.usage:
            read, wrote = say.usage
            last["usageMetadata"] = {"promptTokenCount": read, "candidatesTokenCount": wrote, **say.extra_usage}
        yield last


def _responses(say, seen):
    head = {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": seen.model,
        "status": "in_progress",
        "output": [],
    }
    notes = [
        {"type": "url_citation", "url": u, "title": t, "start_index": 0, "end_index": len(say.text)}
        for u, t in say.cites
    ]
    part, place = (
        {"type": "output_text", "text": say.text, "annotations": notes},
        {"item_id": "msg_1", "output_index": 0, "content_index": 0},
    )
    search = {
        "id": "ws_1",
        "type": "web_search_call",
        "status": "completed",
        "action": {"type": "search", "query": "it"},
    }
    items = [{"id": "msg_1", "type": "message", "role": "assistant", "status": "completed", "content": [part]}] * bool(
        say.text
    )
    items += [
        {
            "id": f"fc_{at}",
            "type": "function_call",
            "call_id": f"call_{at}",
            "name": name,
            "arguments": json.dumps(given),
        }
        for at, (name, given) in enumerate(say.calls)
    ]
    yield {"type": "response.created", "response": head}
    for at, item in enumerate(items):
        is_text = item["type"] == "message"
        yield {
            "type": "response.output_item.added",
            "output_index": at,
            "item": item | ({"content": []} if is_text else {}),
        }
        if is_text:
            yield from ({"type": "response.output_text.delta", **place, "delta": piece} for piece in _pieces(say.text))
            for index, note in enumerate(notes):
                yield {
                    "type": "response.output_text.annotation.added",
                    **place,
                    "annotation_index": index,
                    "annotation": note,
                }
            yield {"type": "response.output_text.done", **place, "text": say.text}
        yield {"type": "response.output_item.done", "output_index": at, "item": item}
    if say.finish:
        (read, wrote), status = say.usage, "incomplete" if say.finish == "length" else "completed"
        usage = {"input_tokens": read, "output_tokens": wrote, "total_tokens": read + wrote}
        usage |= {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
        why = {"reason": "max_output_tokens"} if say.finish == "length" else None
        ended = {"status": status, "incomplete_details": why, "output": [search] * bool(notes) + items, "usage": usage}
        yield {"type": f"response.{status}", "response": head | ended}


def _bedrock(say, seen):
    yield "messageStart", {"role": "assistant"}
    yield from (
        ("contentBlockDelta", {"contentBlockIndex": 0, "delta": {"text": piece}}) for piece in _pieces(say.text)
    )
    for at, (name, given) in enumerate(say.calls, 1):
        yield (
            "contentBlockStart",
            {"contentBlockIndex": at, "start": {"toolUse": {"toolUseId": f"use_{at}", "name": name}}},
        )
        yield "contentBlockDelta", {"contentBlockIndex": at, "delta": {"toolUse": {"input": json.dumps(given)}}}
        yield "contentBlockStop", {"contentBlockIndex": at}
    if say.finish:
        yield (
            "messageStop",
            {"stopReason": "tool_use" if say.calls else {"stop": "end_turn", "length": "max_tokens"}[say.finish]},
        )
        read, wrote = say.usage
        yield "metadata", {"usage": {"inputTokens": read, "outputTokens": wrote, "totalTokens": read + wrote}}


def _aws_frame(kind, data):
    """One message of AWS's binary event stream."""
    named = {":event-type": kind, ":content-type": "application/json", ":message-type": "event"}
    headers = b"".join(
        bytes([len(k)]) + k.encode() + struct.pack(">BH", 7, len(v)) + v.encode() for k, v in named.items()
    )
    payload = json.dumps(data).encode()
    prelude = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
    message = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + payload
    return message + struct.pack(">I", zlib.crc32(message))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        if len(body) < int(self.headers["content-length"]):
            return  # the client was killed
        if self.path.startswith("/api/"):
            self._as_ollama(json.loads(body))
            return
        seen = Seen(self.path, {name.lower(): value for name, value in self.headers.items()}, json.loads(body))
        self.server.seen.append(seen)
        response = self.server.script(seen)
        with suppress(ConnectionError):
            self._respond(Say(response) if isinstance(response, str) else response, seen)

    def do_GET(self):
        self._as_ollama({})

    def _as_ollama(self, body):
        answer = self.server.ollama(self.path, body)
        self._begin(404 if answer is None else 200, "application/json", {})
        self.wfile.write(json.dumps(answer).encode())

    def _respond(self, response, seen):
        if response is STALL:
            self.server.closing.wait()
        elif isinstance(response, Refuse):
            is_text = isinstance(response.body, str)
            self._begin(response.status, "text/html" if is_text else "application/json", response.headers)
            self.wfile.write((response.body if is_text else json.dumps(response.body)).encode())
        elif response is not HANG_UP and seen.wire == "bedrock":
            self._begin(200, "application/vnd.amazon.eventstream", {})
            self.wfile.write(b"".join(_aws_frame(*event) for event in _bedrock(response, seen)))
        elif response is not HANG_UP:
            self._begin(200, "text/event-stream", {})
            write = {"openai": _openai, "anthropic": _anthropic, "gemini": _gemini, "responses": _responses}[seen.wire]
            for event in response.events if isinstance(response, Events) else write(response, seen):
                name = f"event: {event['type']}\n" if seen.wire == "anthropic" else ""
                self.wfile.write(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())

    def _begin(self, status, content_type, headers):
        self.send_response(status)
        for name, value in {"content-type": content_type, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    """`script` maps each request to a text, a `Say`, `Events`, a `Refuse`, `STALL` or `HANG_UP`."""

    request_queue_size = 256

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.seen = []
        self.script = lambda _: "Answer: 4"
        self.ollama = lambda path, body: None  # the answers of Ollama's own API
        self.closing = threading.Event()
        self.root = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.root}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def plays(self, **scripts):
        """Each model gives its responses in order, and then the last one for ever. A function is given the request."""

        def script(seen):
            responses = scripts[seen.model] if isinstance(scripts[seen.model], list) else [scripts[seen.model]]
            response = responses[min(len(self.asked(seen.model)), len(responses)) - 1]
            return response(seen) if callable(response) else response

        self.script = script

    def asked(self, model):
        return [seen for seen in self.seen if seen.model == model]

    def member(self, name, provider="compat", **settings):
        """A member named after its model."""
        address = (
            self.root
            if provider in ("anthropic", "google", "vertex", "bedrock", "azure", "azure-responses")
            else self.url
        )
        return Member(name, f"{provider}:{name}", base_url=address, **settings)

    def team(self, settings=None, /, **scripts):
        """A team with a member for each script."""
        self.plays(**scripts)
        return Team([self.member(name) for name in scripts], **(settings or {}))

    def flags(self, *models):
        """The same, for the command line."""
        return [*(part for model in models for part in ("-m", f"compat:{model}")), "--base-url", self.url]
