"""A run's events as OpenTelemetry spans, in the GenAI conventions: the run, each turn, and each call within it."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from opentelemetry import trace
from opentelemetry.trace import Span, SpanKind, StatusCode

from folkmoot.errors import InputError
from folkmoot.extras import check_extra
from folkmoot.models.chat import Message, Text, ToolCall, ToolResult, Usage
from folkmoot.types.config import TeamConfig
from folkmoot.types.events import (
    CallDetails,
    Event,
    EventHandler,
    Replied,
    RoundEnded,
    RoundStarted,
    RunEnded,
    Spent,
    ToolRan,
)

CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
PROVIDERS = {
    "openai-responses": "openai",
    **dict.fromkeys(["azure", "azure-responses"], "azure.ai.openai"),
    **dict.fromkeys(["google", "gemini"], "gcp.gemini"),
    "vertex": "gcp.vertex_ai",
    "bedrock": "aws.bedrock",
}
Attributes = Mapping[str, str | int | float | tuple[str, ...] | None]


@cache
def _own_provider(setting: str) -> trace.TracerProvider:
    """For the command, which has no program around it to set one up. OpenTelemetry's variables say where to."""
    if setting != "otlp":
        raise InputError('FOLKMOOT_TRACES is "otlp", or unset')
    check_extra("traces")
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(
        resource=Resource.create({"service.name": os.environ.get("OTEL_SERVICE_NAME", "folkmoot")})
    )
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    return provider


@contextmanager
def traced(run_id: str, team: TeamConfig, emit: EventHandler) -> Iterator[EventHandler]:
    """`emit`, for one go at a run. It ends with a `RunEnded`, which is not passed on."""
    setting = os.environ.get("FOLKMOOT_TRACES")
    spans = _Spans(
        trace.get_tracer("folkmoot", tracer_provider=_own_provider(setting) if setting else None), run_id, team
    )

    def both(event: Event) -> None:
        if spans.run.is_recording():
            spans.take(event)
        if not isinstance(event, RunEnded):
            emit(event)

    try:
        yield both
    except BaseException as error:
        _fail(spans.run, type(error).__name__)
        raise
    finally:
        spans.end_turns()
        spans.run.end()


class _Spans:
    def __init__(self, tracer: trace.Tracer, run_id: str, team: TeamConfig) -> None:
        self._tracer, self._turns = tracer, dict[str, Span]()
        self._asked: dict[str, tuple[int, float]] = {}  # the round, and when it began, of each turn under way
        self._has_content = os.environ.get(CAPTURE, "").lower() in ("true", "span_only", "span_and_event")
        self._shared = {"gen_ai.conversation.id": run_id}
        name = os.path.basename(team.protocol)
        self.run = self._begun("invoke_workflow", name, None, {"gen_ai.workflow.name": name})

    def _begun(self, operation: str, name: str, parent: Span | None, attributes: Attributes, ago: float = 0) -> Span:
        span = self._tracer.start_span(
            f"{operation} {name}",
            trace.set_span_in_context(parent) if parent else None,
            SpanKind.CLIENT if operation == "chat" else SpanKind.INTERNAL,
            start_time=time.time_ns() - int(ago * 1e9),
        )
        _set(span, {"gen_ai.operation.name": operation, **self._shared, **attributes})
        return span

    def take(self, event: Event) -> None:
        match event:
            case RoundStarted(number, _, members):
                self._asked |= dict.fromkeys(members, (number, time.monotonic()))
            case Spent(usage, CallDetails() as call):
                self._call(call, usage)
            case ToolRan(member, name, arguments, result, seconds, error, seat):
                content = {"gen_ai.tool.call.arguments": arguments, "gen_ai.tool.call.result": result}
                attributes = {"gen_ai.tool.name": name, **(content if self._has_content else {})}
                tool = self._begun("execute_tool", name, self._turn_of(seat or member), attributes, seconds)
                if error:
                    _fail(tool, error)
                tool.end()
            case Replied(turn):
                self._asked.pop(turn.member, None)
                if span := self._turns.pop(turn.member, None):
                    if turn.error:
                        _fail(span, turn.fault or "_OTHER")
                    _set(span, {"folkmoot.answer": turn.answer if self._has_content else None})
                    span.end()
            case RoundEnded():
                self.end_turns()
            case RunEnded(verdict):
                figures = {"folkmoot.agreement": verdict.agreement, "folkmoot.confidence": verdict.confidence}
                _set(self.run, {"folkmoot.status": verdict.status, **figures, "folkmoot.cost": verdict.usage.cost})
                _set(self.run, {"folkmoot.answer": verdict.answer if self._has_content else None})
                if verdict.status == "failed":
                    _fail(self.run, "failed")

    def _turn_of(self, member: str) -> Span:
        """Its span is made at its first call, so that a replayed turn has none. Outside any turn, the run's."""
        if asked := self._asked.pop(member, None):
            number, began = asked
            attributes: Attributes = {"gen_ai.agent.name": member, "folkmoot.round": number}
            self._turns[member] = self._begun("invoke_agent", member, self.run, attributes, time.monotonic() - began)
        return self._turns.get(member, self.run)

    def end_turns(self) -> None:
        self._asked.clear()
        while self._turns:
            self._turns.popitem()[1].end()

    def _call(self, call: CallDetails, usage: Usage) -> None:
        (provider, _, model), request, attempt = call.model.partition(":"), call.request, call.attempt
        finish = "error" if attempt.error else "tool_call" if attempt.calls else "length" if attempt.cut else "stop"
        attributes: Attributes = {
            "gen_ai.provider.name": PROVIDERS.get(provider, provider),
            "gen_ai.request.model": model,
            "gen_ai.request.max_tokens": request.max_tokens,
            "gen_ai.request.temperature": request.temperature,
            "gen_ai.request.top_p": request.top_p,
            "gen_ai.response.model": attempt.source.served_as if attempt.source else None,
            "gen_ai.response.finish_reasons": (finish,),
            "gen_ai.usage.input_tokens": usage.input_tokens,
            "gen_ai.usage.output_tokens": usage.output_tokens,
            "folkmoot.cost": usage.cost,
        }
        span = self._begun("chat", model, self._turn_of(call.seat or attempt.place.member), attributes, attempt.seconds)
        if self._has_content:
            reply = {**_as_json(Message("assistant", [Text(attempt.text), *attempt.calls])), "finish_reason": finish}
            sent = json.dumps(list(map(_as_json, request.messages)))
            _set(span, {"gen_ai.input.messages": sent, "gen_ai.output.messages": json.dumps([reply])})
        if attempt.error:
            _fail(span, attempt.fault or "_OTHER")
        span.end()


def _set(span: Span, attributes: Attributes) -> None:
    span.set_attributes({name: value for name, value in attributes.items() if value is not None})


def _fail(span: Span, code: str) -> None:
    """With no message, since a server's may quote the prompt."""
    span.set_status(StatusCode.ERROR)
    span.set_attribute("error.type", code)


def _as_json(message: Message) -> dict[str, object]:
    parts: list[dict[str, str]] = []
    for part in message.parts:
        match part:
            case Text(text) if text:
                parts.append({"type": "text", "content": text})
            case ToolCall(call_id, name, arguments):
                parts.append({"type": "tool_call", "id": call_id, "name": name, "arguments": arguments})
            case ToolResult(call_id, _, text):
                parts.append({"type": "tool_call_response", "id": call_id, "response": text})
    return {"role": message.role, "parts": parts}
