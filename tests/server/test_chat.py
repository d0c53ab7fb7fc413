"""The OpenAI-compatible API, through OpenAI's own client."""

import json
import socket

import openai
import pytest

from folkmoot import Limits, Member, Team
from folkmoot.server.routes import dependencies
from tests.model_server import STALL, Refuse, Say
from tests.serving import until
from tests.support.replies import well_formed

ASKED = [{"role": "user", "content": "What is 2 + 2?"}]


def client_of(app):
    return openai.OpenAI(base_url=f"{app.url}/v1", api_key="unused")


@pytest.fixture
def client(server, serve):
    with client_of(serve(server.team(a="Answer: 4", b="Answer: 4"))) as opened:
        yield opened


def test_a_team_is_a_model(client):
    assert [model.id for model in client.models.list()] == [client.models.retrieve("team").id] == ["team"]
    done = client.chat.completions.create(model="team", messages=ASKED)
    assert (done.choices[0].message.content, done.choices[0].finish_reason) == ("4", "stop")
    assert (done.usage.prompt_tokens, done.usage.completion_tokens, done.usage.total_tokens) == (200, 40, 240)
    assert (done.folkmoot["status"], done.folkmoot["agreement"]) == ("decided", 1)
    with pytest.raises(openai.NotFoundError, match="did you mean") as raised:
        client.chat.completions.create(model="teem", messages=ASKED)
    assert raised.value.code == "model_not_found"


@pytest.mark.parametrize(
    ("written", "kind", "reply"),
    [
        ("It is Paris. Kings lived there.\nAnswer: Paris", "auto", "It is Paris. Kings lived there."),
        ("Kings lived there.\nAnswer: Paris", "auto", "Kings lived there.\nAnswer: Paris"),
        ("Kings lived there.\nAnswer: Paris", "text", "Paris"),
    ],
)
def test_the_reply_is_whole_unless_a_form_was_named(server, serve, written, kind, reply):
    client = client_of(serve(server.team(a="Answer: Lyon", b=written, c=written)))
    asked = [{"role": "user", "content": "What is the capital of France?"}]
    done = client.chat.completions.create(model="team", messages=asked, extra_body={"folkmoot": {"kind": kind}})
    assert (done.choices[0].message.content, done.folkmoot["answer"]) == (reply, "Paris")


def test_it_streams(client):
    options = {"stream": True, "stream_options": {"include_usage": True}}
    *chunks, last = client.chat.completions.create(model="team", messages=ASKED, **options)
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == "4"
    assert (chunks[-1].choices[0].finish_reason, chunks[-1].folkmoot["answer"]) == ("stop", "4")
    assert (last.choices, last.usage.total_tokens) == ([], 240)


def test_members_get_the_conversation_and_the_settings(client, server):
    messages = [
        {"role": "developer", "content": "Count in apples."},
        {"role": "user", "content": [{"type": "text", "text": "I have two."}]},
        {"role": "assistant", "content": "Noted, two."},
        *ASKED,
    ]
    client.chat.completions.create(
        model="team",
        messages=messages,
        temperature=0.5,
        max_tokens=50,
        n=1,
        user="x",
        top_p=0.5,
        reasoning_effort="low",
    )
    assert len(server.seen) == 2
    for seen in server.seen:
        places = [seen.prompt.index(said) for said in ("Count in apples.", "I have two.", "Noted, two.", "2 + 2")]
        assert places == sorted(places)
        assert (seen.body["temperature"], seen.body["max_tokens"]) == (0.5, 50)
        assert (seen.texts[0], seen.body["top_p"], seen.body["reasoning_effort"]) == ("Count in apples.", 0.5, "low")


def test_it_gives_choices_and_json(server, serve):
    client = client_of(serve(server.team(a=["Answer: B", '{"n": 4}'])))
    done = client.chat.completions.create(
        model="team", messages=ASKED, extra_body={"folkmoot": {"choices": ["3", "4"]}}
    )
    assert done.choices[0].message.content == "4"
    form = {"type": "json_schema", "json_schema": {"name": "sum", "schema": {"type": "object", "required": ["n"]}}}
    done = client.chat.completions.create(model="team", messages=ASKED, response_format=form)
    assert json.loads(done.choices[0].message.content) == {"n": 4}
    server.plays(a="No JSON here.")
    said = client.chat.completions.create(model="team", messages=ASKED, response_format=form).choices[0].message
    assert (said.content, said.refusal.startswith("The team gave no answer")) == (None, True)


@pytest.mark.parametrize(
    ("given", "param"),
    [
        ({"n": 2}, "n"),
        ({"logprobs": True}, "logprobs"),
        ({"reasoning_effort": "utmost"}, "reasoning_effort"),
        ({"tool_choice": "required"}, "tool_choice"),
        ({"tools": [{"type": "custom", "custom": {"name": "f"}}]}, "tools[0].type"),
        ({"tools": [{"type": "function", "function": {"name": "f", "parameters": {"type": 7}}}]}, "tools[0]"),
        ({"base_url": "http://127.0.0.1:1"}, "base_url"),
        ({"folkmoot": {"run_code": True}}, "folkmoot.run_code"),
        ({"temperature": "hot"}, "temperature"),
        ({"messages": []}, "messages"),
        ({"messages": [{"role": "assistant", "content": "x"}]}, "messages"),
        ({"messages": [{"role": "tool", "content": "x"}]}, "messages[0]"),
        ({"messages": [{"role": "function", "content": "x"}]}, "messages[0].role"),
        (
            {"messages": [{"role": "user", "content": [{"image_url": {"url": "http://127.0.0.1:1/a.png"}}]}]},
            "messages[0].content",
        ),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, "messages[0].content"),
    ],
)
def test_what_it_cannot_honour_is_refused_by_name(client, server, given, param):
    with pytest.raises(openai.BadRequestError) as raised:
        client.chat.completions.create(model="team", messages=ASKED, extra_body=given)
    assert (raised.value.param, raised.value.type, server.seen) == (param, "invalid_request_error", [])


@pytest.mark.parametrize("stream", [False, True])
def test_a_failed_run_is_an_error_that_is_not_paid_for_again(server, serve, stream):
    client = client_of(serve(server.team(a=Refuse(401))))
    with pytest.raises(openai.APIError, match="No member replied") as raised:
        list(client.chat.completions.create(model="team", messages=ASKED, stream=stream))
    assert (raised.value.code, len(server.seen)) == ("team_failed", 1)


def test_a_question_that_overflows_every_context_has_openais_code(server, serve):
    too_long = {"error": {"message": "the maximum context length is 1024 tokens", "code": "context_length_exceeded"}}
    app = serve(server.team(ada=Refuse(400, too_long)))
    messages = [{"role": "user", "content": "Is this long?"}]
    response = app.post("/v1/chat/completions", json={"model": "team", "messages": messages})
    assert (response.status_code, response.json()["error"]["code"]) == (400, "context_length_exceeded")


def test_a_split_says_so_and_unknown_usage_is_null(server, serve):
    client = client_of(serve(server.team({"protocol": "vote"}, a=Say("Answer: 4", usage=None), b="Answer: 5")))
    done = client.chat.completions.create(model="team", messages=ASKED)
    assert (done.folkmoot["status"], done.usage) == ("split", None)
    assert done.choices[0].message.content.startswith("The team gave no answer.")


def test_a_panel_runs_by_itself_and_a_person_is_refused(server, serve):
    server.script = well_formed()
    teams = {"panel": Team([server.member("a")], protocol="hive"), "ours": Team([Member("sam", "human")])}
    client = client_of(serve(teams))
    assert client.chat.completions.create(model="panel", messages=ASKED).folkmoot["brief"]
    with pytest.raises(openai.BadRequestError, match="needs a person"):
        client.chat.completions.create(model="ours", messages=ASKED)


def test_a_quiet_stream_is_kept_alive(server, serve, hold, monkeypatch):
    monkeypatch.setattr(dependencies, "HEARTBEAT", 0.05)
    app = serve(server.team(a=hold.saying("Answer: 4")))
    with app.stream("POST", "/v1/chat/completions", json={"model": "team", "messages": ASKED, "stream": True}) as sent:
        lines = sent.iter_lines()
        assert next(line for line in lines if line.startswith(":"))
        hold.set()
        assert "data: [DONE]" in list(lines)


@pytest.mark.parametrize("stream", [False, True])
def test_a_client_that_leaves_stops_the_spending(server, serve, stream):
    app = serve(server.team({"limits": Limits(rounds=9)}, a="Answer: 4", b="Answer: 5", c=STALL))
    body = json.dumps({"model": "team", "messages": ASKED, "stream": stream})
    head = f"Host: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    with socket.create_connection(("127.0.0.1", app.port)) as connection:
        connection.sendall(f"POST /v1/chat/completions HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        until(lambda: len(server.seen) == 3)
    verdict = app.end(app.ok("GET", "runs")[0]["run_id"])["verdict"]
    assert (verdict["stopped_by"], len(server.seen)) == ("person", 3)


def test_the_servers_cap_holds_over_all_requests(server, serve):
    client = client_of(serve(server.team(a="Answer: 4", b="Answer: 4"), caps=Limits(max_calls=3)))
    ends = [client.chat.completions.create(model="team", messages=ASKED).choices[0].finish_reason for _ in range(2)]
    with pytest.raises(openai.RateLimitError) as raised:
        client.chat.completions.create(model="team", messages=ASKED)
    assert (ends, raised.value.code, len(server.seen)) == (["stop", "length"], "insufficient_quota", 3)
