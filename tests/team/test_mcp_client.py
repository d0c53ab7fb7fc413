"""Members with the tools of a real MCP server."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from folkmoot import InputError, McpServer, Team
from tests.model_server import STALL, Say, calling
from tests.serving import until
from tests.support.replies import well_formed

COMMAND = [sys.executable, str(Path(__file__).parents[1] / "support/stock_server.py")]
SCENARIO = """
title = "A shop"
setting = "It sells pens."
steps = 1
state = { pens = 1 }
actors = [{ name = "Ada", goal = "Sell.", team = "team.toml" }]
actions = [{ name = "sell", adds = { pens = -1 } }]
outcomes = [{ name = "sold", question = "Is it sold?" }]
"""


def calls():
    return Path("calls.log").read_text().splitlines() if Path("calls.log").exists() else []


def write_team(server, **settings):
    Team([server.member("ada", mcp=[McpServer(command=COMMAND, **settings)])]).save("team.toml")


def test_a_file_starts_no_program_without_trust_and_the_program_gets_no_key(server, folkmoot, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-mine-0123456789")
    monkeypatch.setenv("WORD", "Hello")
    write_team(server, tools=["count"], env={"GREETING": "${WORD}"})
    Path("outer.toml").write_text('[[members]]\nteam = "team.toml"')
    server.plays(ada=[calling("count", item="pen"), "Answer: 4711"])
    for command in (["ask", "How many?"], ["serve"], ["batch", "x.csv", "--out", "y.csv"]):
        refused = folkmoot(*command, "--team", "outer.toml")
        assert (refused.status, "stock_server.py" in refused.err, "--trust" in refused.err) == (2, True, True)
    verdict = json.loads(folkmoot("ask", "How many pens?", "--team", "team.toml", "--trust", "--json").out)
    assert (verdict["answer"], calls(), server.seen[1].texts[-1]) == ("4711", ["count pen"], "There are 4711. Hello")
    assert [tool["function"]["name"] for tool in server.seen[0].body["tools"]] == ["count"]
    with pytest.raises(InputError, match="trust=True"):
        Team.load("team.toml")


def test_a_file_cannot_approve_side_effects_without_trust():
    Path("t.toml").write_text(
        '[[members]]\nmodel = "ollama:m"\n[[members.mcp]]\nurl = "http://127.0.0.1:1/mcp"\napproved = ["order"]'
    )
    with pytest.raises(InputError, match="call order unasked"):
        Team.load("t.toml")


def test_after_a_kill_no_call_runs_again_whether_it_had_finished_or_not(server, spawn, folkmoot):
    write_team(server, approved=["order", "audit"])
    three = Say("", calls=(("count", {"item": "pen"}), ("order", {"item": "pen"}), ("audit", {})))
    server.plays(ada=[three, "Answer: 4711"])
    running = spawn("ask", "How many pens?", "--team", "team.toml", "--trust", "--run-id", "r")
    until(lambda: "audit" in calls())
    running.kill()
    running.wait()
    assert json.loads(folkmoot("resume", "r", "--json").out)["answer"] == "4711"
    assert calls() == ["count pen", "order pen", "audit"]
    assert [text.split()[-1] for text in server.seen[1].texts[-3:]] == ["4711.", "Ordered.", "again."]


def test_a_server_at_an_address_is_used_and_a_tool_that_may_write_waits(server):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [*COMMAND, str(port)], stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
    ) as running:
        try:
            next(line for line in running.stderr if "running on" in line)
            server.plays(ada=[calling("order", item=7), calling("order", item="pen"), "Answer: 1", STALL])
            team = Team([server.member("ada", mcp=[McpServer(url=f"http://127.0.0.1:{port}/mcp")])])
            waiting = team.ask("How many did you order?")
            assert ("refused" in server.seen[1].texts[-1], waiting.waiting_for.kind, calls()) == (True, "approval", [])
            assert (team.resume(waiting.run_id, say="yes").answer, calls()) == ("1", ["order pen"])
        finally:
            running.kill()


@pytest.mark.parametrize(
    ("command", "message"),
    [(["no-such-program"], "no-such-program"), ([sys.executable, "-c", "exit('no database')"], "no database")],
)
def test_a_server_that_does_not_start_says_why_before_any_call(server, command, message):
    verdict = Team([server.member("ada", mcp=[McpServer(command=command)])]).ask("How many?")
    assert (verdict.status, message in verdict.failures[0].error, server.seen) == ("failed", True, [])


def test_a_refusal_lists_all_that_needs_trust_and_a_header_with_a_variable_does(server):
    sends = McpServer(url=f"{server.root}/mcp", headers={"X-Site": "${SITE}"})
    servers = [McpServer(command=["one"]), McpServer(command=["two", "-x"], approved=["order"]), sends]
    Team([server.member("ada", mcp=servers)]).save("all.toml")
    with pytest.raises(InputError, match=r"(?s)program: one\n.*program: two -x\n.*call order unasked.*your SITE to"):
        Team.load("all.toml")
    Team([server.member("ada", mcp=[sends])]).save("sends.toml")
    with pytest.raises(InputError, match="would give your SITE to http"):
        Team.load("sends.toml")


def test_trust_reaches_merged_personas_and_an_actors_team(server, folkmoot):
    write_team(server)
    assert [folkmoot("persona", "All", "team.toml", *flag).status for flag in ([], ["--trust"])] == [2, 0]
    Path("s.toml").write_text(SCENARIO)
    server.script = lambda _: "Action: sell\nAnswer: yes"
    refused, trusted = (
        folkmoot("simulate", "s.toml", "--rollouts", 1, "--no-forecast", *server.flags("ref"), *flag)
        for flag in ([], ["--trust"])
    )
    assert ("would start" in refused.err, trusted.status) == (True, 0), (refused.err, trusted.err)


def test_one_program_with_two_environments_is_two_servers(server):
    server.script = lambda seen: "Answer: 1" if "tool" in seen.roles else calling("order", item="pen")
    sites = {name: McpServer(command=COMMAND, approved=["order"], env={"SITE": name}) for name in ("london", "paris")}
    Team([server.member(name, mcp=[site]) for name, site in sites.items()], protocol="debate").ask("How many?")
    assert calls() == ["order pen"] * 2


def test_a_server_is_started_once_for_all_the_answers_in_a_chat(server, folkmoot):
    logged = ["sh", "-c", 'echo start >> calls.log; exec "$@"', "sh", *COMMAND]
    Team([server.member(name, mcp=[McpServer(command=logged)]) for name in "ab"]).save("team.toml")
    usual = well_formed()
    server.script = lambda seen: (
        calling("order", item="pen") if seen.body.get("tools") and "tool" not in seen.roles else usual(seen)
    )
    folkmoot("chat", "Should we stock pens?", "--team", "team.toml", "--trust", stdin="yes\n1\nyes\n/quit\n")
    assert calls() == ["start", "order pen", "order pen"]
