"""Who is let in, and what they cannot make the server do."""

import asyncio
import re
import socket

import pytest

from folkmoot.errors import InputError
from folkmoot.server import access
from folkmoot.server.access import Access

TOKEN = "a-token-of-some-length"


@pytest.fixture
def app(server, serve):
    return serve(server.team(a="Answer: 4"))


def test_any_address_but_loopback_needs_a_token(folkmoot):
    for flags in (["--host", "0.0.0.0"], ["--allow-host", "teams.example"]):
        outcome = folkmoot("serve", *flags)
        assert (outcome.status, "FOLKMOOT_TOKEN" in outcome.err) == (2, True)
    with pytest.raises(InputError, match="16 or more"):
        Access(token="short")


def test_the_command_names_teams_after_their_files(folkmoot, server, tmp_path, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.main_loop", lambda _: asyncio.sleep(0))
    server.team(a="Answer: 4").save(tmp_path / "sums.toml")
    outcome = folkmoot("serve", "--port", 0, "--team", "sums.toml", *server.flags("b"))
    assert (outcome.status, "Teams: sums, team" in outcome.err) == (0, True)
    assert outcome.out.startswith("http://127.0.0.1:")
    assert "two teams" in folkmoot("serve", "--team", "sums.toml", "--team", "sums.toml").err
    assert "cannot listen" in folkmoot("serve", "--port", server.server_port).err


def test_a_token_guards_all_but_the_apps_own_files(server, serve):
    app = serve(server.team(a="Answer: 4"), access=Access(token=TOKEN))
    paths = ("/api/runs", "/v1/models", "/openapi.json", "/", "/static/main.js")
    for given, guarded in (("", 401), (f"Bearer {TOKEN}x", 401), (f"Bearer {TOKEN}", 200)):
        statuses = [app.get(path, headers={"authorization": given}).status_code for path in paths]
        assert statuses == [guarded, guarded, guarded, 200, 200]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "evil.example"},
        {"host": "127.0.0.1.evil.example"},
        {"host": "evil.example@127.0.0.1"},
        {"origin": "http://evil.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(app, server, headers):
    app.refused(403, "POST", "runs", {"question": "What is 2 + 2?"}, headers=headers)
    assert app.ok("GET", "runs", headers={"origin": app.url}) == server.seen == []


def test_the_names_that_it_answers_to():
    wide = Access("0.0.0.0", TOKEN, ["Teams.example"])
    assert [wide.allows_host(name) for name in ("192.0.2.7", "teams.example", "evil.example", "")] == [
        True,
        True,
        False,
        False,
    ]
    assert [Access().allows_host(name) for name in ("localhost", "::1", "192.0.2.7")] == [True, True, False]


def test_no_request_has_a_place_for_a_path_an_address_a_variable_or_code(app):
    description = app.get("/openapi.json").json()
    bodies = str([route.get("requestBody") for path in description["paths"].values() for route in path.values()])
    schemas, waiting, keys = description["components"]["schemas"], re.findall(r"schemas/([\w-]+)", bodies), set()
    for name in waiting:
        keys |= schemas[name].get("properties", {}).keys()
        waiting += set(re.findall(r"schemas/([\w-]+)", str(schemas[name]))) - set(waiting)
    assert {"persona", "question", "table"} <= keys
    keys -= {"timeout", "tools", "tool_choice", "tool_calls", "tool_call_id", "parallel_tool_calls"}  # the client's own
    assert not [key for key in keys if re.search("file|path|url|env|tool|mcp|code|out$", key)]


def test_names_are_never_read_as_paths(app, server, tmp_path):
    (tmp_path / "mine.py").write_text("open('ran', 'w')\nasync def go(run, question): pass")
    server.team(a="x").save(tmp_path / "mine.toml")
    asked = {"question": "What is 2 + 2?"}
    app.refused(400, "POST", "runs", {**asked, "protocol": "mine.py:go"})
    app.refused(404, "POST", "runs", {**asked, "team": "mine.toml"})
    app.refused(400, "POST", "runs", {**asked, "json_schema": "mine.toml"})
    app.refused(400, "POST", "runs", {**asked, "json_schema": {"$ref": f"{server.root}/schema"}})
    app.refused(400, "POST", "runs", {**asked, "documents": ["mine.toml"]})
    app.refused(400, "POST", "runs", {**asked, "run_code": True})
    for seat in ({"model": f"local:{tmp_path}"}, {"model": "compat:a", "base_url": server.url}):
        app.refused(400, "POST", "teams/new", {"members": [{"name": "x", **seat}]})
    seats = [{"name": "x", "model": "compat:a"}]
    app.refused(400, "POST", "teams/new", {"members": seats, "protocol": "mine.py:go"})
    app.refused(400, "POST", "teams/..%5Cout", {"members": seats})
    app.refused(400, "POST", "tables?name=../mine.csv", content=b"question\nx")
    app.refused(404, "POST", "jobs", {"job": "batch", "team": "team", "table": str(tmp_path)})
    assert app.get("/static/..%2Fapp.py").status_code == 404
    assert (server.seen, (tmp_path / "ran").exists()) == ([], False)


def test_a_large_body_is_refused_before_it_is_sent(app):
    with socket.create_connection(("127.0.0.1", app.port)) as connection:
        connection.sendall(
            b"POST /api/tables?name=a.csv HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50000001\r\n\r\n"
        )
        assert b" 413 " in connection.recv(100)


def test_a_body_of_no_stated_size_is_cut_off(app, monkeypatch, home):
    monkeypatch.setattr(access, "LARGEST_BODY", 100)
    monkeypatch.setitem(access.LARGEST_UPLOADS, "/api/tables", 100)
    for path in ("runs", "tables?name=a.csv"):
        assert "over the limit" in app.refused(413, "POST", path, content=iter([b"x" * 60] * 2))
    assert not list(home.glob("tables/*"))


@pytest.mark.parametrize(
    "body", ["", "{", "[1]", "[" * 100_000, '{"question": " "}', '{"question": "\\ud800"}'], ids=len
)
def test_a_bad_body_gets_a_message(app, body):
    assert app.refused(400, "POST", "runs", content=body, headers={"content-type": "application/json"})
