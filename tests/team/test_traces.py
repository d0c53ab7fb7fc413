import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from folkmoot import Member, Team
from folkmoot.team.traces import CAPTURE
from tests.model_server import Refuse, calling


def stock(item: str) -> str:
    return "zebedee"


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setattr("opentelemetry.trace._TRACER_PROVIDER", provider := TracerProvider())
    return provider


@pytest.fixture
def exporter(provider):
    provider.add_span_processor(SimpleSpanProcessor(exporter := InMemorySpanExporter()))
    return exporter


def with_parents(found):
    names = {span.context.span_id: span.name for span in found}
    return sorted((span.name, names[span.parent.span_id]) for span in found if span.parent)


@pytest.fixture
def spans(server, provider, exporter):
    """Those of a run within a span of the user's own program, by name."""

    def spans():
        server.plays(a=[calling("stock", item="zebedee"), "Answer: zebedee"], b=Refuse(401, "no zebedee"))
        with provider.get_tracer("mine").start_as_current_span("mine"):
            Team([server.member("a", tools=[stock]), server.member("b")]).ask(
                "Who is zebedee?", kind="text", run_id="r"
            )
        return exporter.get_finished_spans()

    return spans


def test_a_run_has_turns_which_have_calls_and_none_has_any_text(spans):
    found = spans()
    assert with_parents(found) == [
        *[("chat a", "invoke_agent a")] * 2,
        ("chat b", "invoke_agent b"),
        ("execute_tool stock", "invoke_agent a"),
        ("invoke_agent a", "invoke_workflow moot"),
        ("invoke_agent b", "invoke_workflow moot"),
        ("invoke_workflow moot", "mine"),
    ]
    by_name = {span.name: span.attributes for span in found}
    assert (by_name["chat a"]["gen_ai.usage.input_tokens"], by_name["chat b"]["error.type"]) == (100, "fatal")
    assert (by_name["chat a"]["gen_ai.conversation.id"], by_name["invoke_workflow moot"]["folkmoot.status"]) == (
        "r",
        "decided",
    )
    assert "zebedee" not in "".join(span.to_json() for span in found)


def test_prompts_are_there_if_the_user_asks(spans, monkeypatch):
    monkeypatch.setenv(CAPTURE, "true")
    last = [span for span in spans() if span.name == "chat a"][-1].attributes
    assert json.loads(last["gen_ai.input.messages"])[-1]["parts"][0]["response"] == "zebedee"
    assert json.loads(last["gen_ai.output.messages"])[0]["parts"] == [{"type": "text", "content": "Answer: zebedee"}]


@pytest.mark.parametrize("is_asked", [False, True])
def test_the_command_exports_only_if_it_is_asked_to(server, spawn, is_asked):
    names = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = ExportTraceServiceRequest.FromString(self.rfile.read(int(self.headers["content-length"])))
            names.extend(
                span.name for each in sent.resource_spans for scope in each.scope_spans for span in scope.spans
            )
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Collector) as collector:
        threading.Thread(target=collector.serve_forever, args=(0.01,), daemon=True).start()
        given = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{collector.server_port}",
            "FOLKMOOT_TRACES": "otlp" * is_asked,
        }
        spawn("ask", "What is 2 + 2?", *server.flags("a"), env=os.environ | given).communicate()
        collector.shutdown()
    assert (len(server.seen), names) == (1, ["chat a", "invoke_agent a", "invoke_workflow moot"] * is_asked)


def test_an_inner_teams_calls_are_under_its_seat_and_a_tool_that_raises_has_failed(server, exporter):
    def broken() -> str:
        raise ValueError("zebedee")

    server.plays(a=[calling("broken"), "Answer: 1"])
    Team([Member("seat", team=Team([server.member("a", tools=[broken])]))]).ask("How many?")
    found = exporter.get_finished_spans()
    assert with_parents(found) == [
        *[("chat a", "invoke_agent seat")] * 2,
        ("execute_tool broken", "invoke_agent seat"),
        ("invoke_agent seat", "invoke_workflow moot"),
    ]
    assert [(span.name, span.attributes["error.type"]) for span in found if not span.status.is_ok] == [
        ("execute_tool broken", "ValueError")
    ]


def test_a_replayed_turn_has_no_span(server, exporter):
    team = Team([server.member("a")], approval=True)
    run = team.ask("What is 2 + 2?").run_id
    exporter.clear()
    team.resume(run, say="yes")
    assert [span.name for span in exporter.get_finished_spans()] == ["invoke_workflow moot"]
