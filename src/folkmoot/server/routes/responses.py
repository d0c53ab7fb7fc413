"""OpenAI's Responses API, in which each team is a model. It keeps no conversation, so a client sends the whole."""

import itertools
import json
import time
from collections.abc import AsyncIterator, Iterator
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
    unsupported,
)
from folkmoot.server.errors import ApiError
from folkmoot.server.routes.dependencies import ServicesDep, encode_event, event_stream

router = APIRouter(prefix="/v1", tags=["OpenAI-compatible"])
NEUTRAL: dict[str, tuple[object, ...]] = {
    "background": (False,),
    "include": ([], ["reasoning.encrypted_content"]),
    "service_tier": ("auto", "default"),
    "stream_options": ({}, {"include_obfuscation": False}),
    "top_logprobs": (0,),
    "truncation": ("disabled", "auto"),
}


class TextFormat(LenientBody):
    type: Literal["text", "json_object", "json_schema"] = "text"
    definition: dict[str, JsonValue] = Field({"type": "object"}, alias="schema")


class TextSettings(LenientBody):
    format: TextFormat | None = None


class ReasoningSettings(LenientBody):
    effort: str | None = None


class ResponseRequest(SharedBody):
    input: str | Annotated[list[dict[str, Any]], Field(max_length=MOST_MESSAGES)]
    instructions: str | None = None
    max_output_tokens: Annotated[int, Field(gt=0, lt=10**9)] | None = None
    reasoning: ReasoningSettings | None = None
    text: TextSettings | None = None

    def asked(self) -> Asked:
        reasoning, text, conversation = (
            self.reasoning or ReasoningSettings(),
            self.text or TextSettings(),
            Conversation(),
        )
        self.check_extras(NEUTRAL)
        reasoning.check_extras({"summary": ("auto", "concise", "detailed")}, "reasoning.")  # there is none to sum up
        text.check_extras({"verbosity": ("medium",)}, "text.")
        conversation.say("system", self.instructions, "instructions")
        for at, item in enumerate(
            [{"role": "user", "content": self.input}] if isinstance(self.input, str) else self.input
        ):
            where, kind = f"input[{at}]", item.get("type", "message")
            if kind == "message":
                conversation.say(item.get("role"), item.get("content"), where)
            elif kind == "function_call":
                conversation.call(item.get("call_id"), item.get("name"), item.get("arguments"), where)
            elif kind == "function_call_output":
                conversation.result(item.get("call_id"), item.get("output"), where)
            elif kind != "reasoning":  # another model's, which only that one can read
                raise unsupported(
                    f"{where}.type", f'{where} is of the type "{str(kind)[:50]}", which a team cannot take'
                )
        return Asked(
            body=self,
            conversation=conversation,
            param="input",
            schema=text.format.definition if text.format and text.format.type != "text" else None,
            max_tokens=self.max_output_tokens,
            reasoning=effort(reasoning.effort, "reasoning.effort"),
        )


@router.post("/responses", response_class=Response, responses={200: {"content": {"application/json": {}}}})
async def respond(services: ServicesDep, body: ResponseRequest, request: Request) -> Response:
    """The output is the team's answer or its tool calls, and `folkmoot` holds the verdict. Leaving stops the run."""
    replying = Replying(services, body.asked())
    head = {
        "id": f"resp_{replying.work.id}",
        "object": "response",
        "created_at": int(time.time()),
        **body.model_dump(include={"model", "instructions", "temperature", "top_p", "max_output_tokens"}),
        "tools": body.tools or [],
        "tool_choice": body.tool_choice or "auto",
        "parallel_tool_calls": body.parallel_tool_calls is not False,
        "status": "in_progress",
        "output": [],
        **dict.fromkeys(["error", "incomplete_details", "usage"]),
    }
    if body.stream:
        return event_stream(_encoded(_events(replying, head)), replying.stop)
    return JSONResponse(_finished(head, await replying.whole(request)))


def _message(run_id: str, status: str, *content: Json) -> Json:
    return {"id": f"msg_{run_id}", "type": "message", "role": "assistant", "status": status, "content": [*content]}


def _text(text: str) -> Json:
    return {"type": "output_text", "text": text, "annotations": [], "logprobs": []}


def _finished(head: Json, answer: Answer) -> Json:
    verdict, status = answer.verdict, "incomplete" if answer.is_cut else "completed"
    calls = [
        {
            "id": f"fc_{c.id}",
            "type": "function_call",
            "status": status,
            "call_id": c.id,
            "name": c.name,
            "arguments": c.arguments,
        }
        for c in verdict.tool_calls
    ]
    said = {"type": "refusal", "refusal": answer.refusal} if answer.refusal else _text(answer.text or "")
    # Clients need these, though members' cached and thinking tokens are not counted apart.
    details = {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    return {
        **head,
        "status": status,
        "incomplete_details": {"reason": "max_output_tokens"} if answer.is_cut else None,
        "output": calls or [_message(verdict.run_id, status, said)],
        "usage": (usage := answer.usage("input_tokens", "output_tokens")) and usage | details,
        "folkmoot": asdict(verdict),
    }


async def _events(replying: Replying, head: Json) -> AsyncIterator[tuple[str, Json]]:
    """Each by its type, after "response."."""
    run_id, has_begun = replying.work.id, False
    place = {"item_id": f"msg_{run_id}", "output_index": 0, "content_index": 0}

    def beginning(part: Json) -> Iterator[tuple[str, Json]]:
        yield "output_item.added", {"output_index": 0, "item": _message(run_id, "in_progress")}
        yield "content_part.added", {**place, "part": part}

    yield "created", {"response": head}
    yield "in_progress", {"response": head}
    try:
        async for piece in replying.pieces():
            for event in () if has_begun else beginning(_text("")):
                yield event
            has_begun = True
            yield "output_text.delta", {**place, "delta": piece, "logprobs": []}
        response = _finished(head, await replying.answer())
    except ApiError as failed:
        error = {"code": failed.code or "server_error", "message": str(failed)}
        yield "failed", {"response": {**head, **failed.extra, "status": "failed", "error": error}}
        return
    for at, item in enumerate(response["output"]):
        if item["type"] == "function_call":
            own = {"item_id": item["id"], "output_index": at}
            yield "output_item.added", {"output_index": at, "item": {**item, "arguments": "", "status": "in_progress"}}
            yield "function_call_arguments.delta", {**own, "delta": item["arguments"]}
            yield "function_call_arguments.done", {**own, "name": item["name"], "arguments": item["arguments"]}
        else:
            [part] = item["content"]
            for event in () if has_begun else beginning(part):
                yield event
            yield f"{part['type']}.done", {**place, **{key: value for key, value in part.items() if key != "type"}}
            yield "content_part.done", {**place, "part": part}
        yield "output_item.done", {"output_index": at, "item": item}
    yield response["status"], {"response": response}


async def _encoded(events: AsyncIterator[tuple[str, Json]]) -> AsyncIterator[bytes]:
    numbers = itertools.count()
    async for kind, data in events:
        yield encode_event(
            json.dumps({"type": f"response.{kind}", "sequence_number": next(numbers), **data}), f"response.{kind}"
        )
