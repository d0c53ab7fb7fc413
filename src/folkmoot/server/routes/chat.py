"""OpenAI's chat completions, in which each team is a model."""

import json
import time
from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field, JsonValue

from folkmoot.server.as_model import (
    MOST_MESSAGES,
    Answer,
    Asked,
    Conversation,
    Json,
    LenientBody,
    Replying,
    SharedBody,
    effort,
    team_named,
    unsupported,
)
from folkmoot.server.errors import ApiError
from folkmoot.server.request_body import RequestBody
from folkmoot.server.routes.dependencies import ServicesDep, encode_event, event_stream

router = APIRouter(prefix="/v1", tags=["OpenAI-compatible"])
NEUTRAL: dict[str, tuple[object, ...]] = {
    "n": (1,),
    "frequency_penalty": (0,),
    "presence_penalty": (0,),
    "logprobs": (False,),
    "logit_bias": ({},),
    "modalities": (["text"],),
    "service_tier": ("auto", "default"),
    "verbosity": ("medium",),
}


class ChatMessage(LenientBody):
    role: str
    content: str | list[dict[str, JsonValue]] | None = None
    tool_calls: list[dict[str, Any]] | None = None
    tool_call_id: str | None = None

    def add_to(self, conversation: Conversation, where: str) -> None:
        for name in (name for name in ("function_call", "audio") if (self.model_extra or {}).get(name)):
            raise unsupported(f"{where}.{name}", f'a team cannot honour "{name}" in {where}')
        if self.role == "tool":
            conversation.result(self.tool_call_id, self.content, where)
        else:
            conversation.say(self.role, self.content, where)
        for call in self.tool_calls or ():
            function = call["function"] if isinstance(call.get("function"), dict) else {}
            conversation.call(call.get("id"), function.get("name"), function.get("arguments"), f"{where}.tool_calls")


class StreamOptions(RequestBody):
    include_usage: bool | None = None
    include_obfuscation: Literal[False] | None = None


class NamedSchema(LenientBody):
    definition: dict[str, JsonValue] = Field({"type": "object"}, alias="schema")


class ResponseFormat(RequestBody):
    type: Literal["text", "json_object", "json_schema"]
    json_schema: NamedSchema | None = None


class ChatRequest(SharedBody):
    messages: Annotated[list[ChatMessage], Field(min_length=1, max_length=MOST_MESSAGES)]
    stream_options: StreamOptions | None = None
    max_tokens: Annotated[int, Field(gt=0, lt=10**9)] | None = None
    max_completion_tokens: Annotated[int, Field(gt=0, lt=10**9)] | None = None
    seed: int | None = None
    stop: str | Annotated[list[str], Field(max_length=16)] | None = None
    reasoning_effort: str | None = None
    response_format: ResponseFormat | None = None

    def asked(self) -> Asked:
        self.check_extras(NEUTRAL)
        conversation, form = Conversation(), self.response_format
        for at, message in enumerate(self.messages):
            message.add_to(conversation, f"messages[{at}]")
        named = (form.json_schema or NamedSchema.model_validate({})) if form and form.type != "text" else None
        return Asked(
            body=self,
            conversation=conversation,
            param="messages",
            schema=named.definition if named else None,
            max_tokens=min(filter(None, [self.max_tokens, self.max_completion_tokens]), default=None),
            reasoning=effort(self.reasoning_effort, "reasoning_effort"),
            seed=self.seed,
            stop=[self.stop] if isinstance(self.stop, str) else self.stop or (),
        )


@router.get("/models")
async def models(services: ServicesDep) -> Json:
    return {"object": "list", "data": [_model(name) for name in services.catalogue.teams]}


@router.get("/models/{name}")
async def model(services: ServicesDep, name: str) -> Json:
    team_named(services, name)
    return _model(name)


@router.post("/chat/completions", response_class=Response, responses={200: {"content": {"application/json": {}}}})
async def complete(services: ServicesDep, body: ChatRequest, request: Request) -> Response:
    """The message is the team's answer or its tool calls, and `folkmoot` holds the verdict. Leaving stops the run."""
    replying = Replying(services, body.asked())
    head = {"id": f"chatcmpl-{replying.work.id}", "created": int(time.time()), "model": body.model}
    if body.stream:
        includes_usage = bool(body.stream_options and body.stream_options.include_usage)
        return event_stream(
            _chunks(replying, {**head, "object": "chat.completion.chunk"}, includes_usage), replying.stop
        )
    answer = await replying.whole(request)
    message = {"role": "assistant", "content": answer.text, "refusal": answer.refusal, **_calls(answer)}
    choices = [{"index": 0, "message": message, "logprobs": None, "finish_reason": _finish_reason(answer)}]
    rest = {"choices": choices, "usage": _usage(answer), "folkmoot": asdict(answer.verdict)}
    return JSONResponse({**head, "object": "chat.completion", **rest})


async def _chunks(replying: Replying, head: Json, includes_usage: bool) -> AsyncIterator[bytes]:
    def chunk(delta: Json | None, finish: str | None = None, **extra: object) -> bytes:
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
        return encode_event(json.dumps({**head, "choices": choices, **extra}))

    yield chunk({"role": "assistant", "content": ""})
    try:
        async for piece in replying.pieces():
            yield chunk({"content": piece})
        answer = await replying.answer()
    except ApiError as api_error:
        yield encode_event(json.dumps(api_error.body))
        return
    if answer.refusal:
        yield chunk({"refusal": answer.refusal})
    for index, call in enumerate(_calls(answer).get("tool_calls", ())):
        yield chunk({"tool_calls": [{"index": index, **call}]})
    yield chunk({}, _finish_reason(answer), folkmoot=asdict(answer.verdict))
    if includes_usage:
        yield chunk(None, usage=_usage(answer))
    yield encode_event("[DONE]")


def _model(name: str) -> Json:
    return {"id": name, "object": "model", "created": 0, "owned_by": "folkmoot"}


def _calls(answer: Answer) -> Json:
    calls = [
        {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
        for call in answer.verdict.tool_calls
    ]
    return {"tool_calls": calls} if calls else {}


def _finish_reason(answer: Answer) -> str:
    return "tool_calls" if answer.verdict.tool_calls else "length" if answer.is_cut else "stop"


def _usage(answer: Answer) -> Json | None:
    return answer.usage("prompt_tokens", "completion_tokens")
