import json
import os
import socket
import subprocess
import sys

import pytest

from folkmoot import Team
from tests.model_server import ModelServer, Refuse

SUM = "What is 2 + 2?"


def test_help_imports_no_sdk_database_or_numpy():
    for arguments in (["--help"], ["ask", "--help"]):
        command = [sys.executable, "-X", "importtime", "-m", "folkmoot", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
        assert "typer" in imported
        heavy = "openai anthropic google pydantic_ai xllamacpp huggingface_hub sqlalchemy sqlite3 numpy"
        assert not imported & set(heavy.split())


def test_the_exchange_goes_to_standard_error_and_the_verdict_to_standard_output(server, folkmoot):
    server.plays(a="Answer: 4", b=["Answer: 5", "Answer: 4"], c="By my fingers.\nAnswer: 6", d=Refuse(401))
    done = folkmoot("ask", SUM, *server.flags(*"abcd"))
    assert done.status == 0
    assert all(part in done.err for part in ("Round 1", "Round 2", "b [5]", "d failed"))
    rows = ("Answer:     4\n", "Agreement:  25%", "b: 5 -> 4", "c for 6: By my fingers.", "Failed:     d: ", "7 calls")
    assert all(row in done.out for row in rows)
    assert "\x1b" not in done.out + done.err


@pytest.mark.parametrize(
    ("second", "status", "code"),
    [("Answer: 4", "decided", 0), ("Answer: 5", "split", 3), ("unsure", "abstained", 3), (Refuse(404), "failed", 3)],
)
def test_json_is_always_printed_and_the_exit_status_follows_the_verdict(server, folkmoot, second, status, code):
    server.plays(a="Answer: 4" if status in ("decided", "split") else second, b=second)
    done = folkmoot("ask", SUM, *server.flags("a", "b"), "--json")
    assert (done.status, json.loads(done.out)["status"]) == (code, status)


@pytest.mark.parametrize("argument", [[], ["-"]])
def test_the_question_can_come_from_standard_input(server, folkmoot, argument):
    assert folkmoot("ask", *argument, *server.flags("a"), stdin="\ufeffCafé: 2 + 2?\r\n".encode()).status == 0
    assert server.seen[0].texts[1].startswith("Café: 2 + 2?\n\n")


def test_runs_and_show_read_the_journal_back(server, folkmoot):
    assert "No runs yet" in folkmoot("runs").err
    server.plays(a=[Refuse(503), "Two pairs.\nAnswer: 4"], b=["Answer: 5", "Answer: 4"])
    asked = json.loads(folkmoot("ask", SUM, *server.flags("a", "b"), "--run-id", "first", "--json").out)
    folkmoot("ask", "What is 3 + 1?", *server.flags("a"), "--run-id", "second")
    assert [row["run_id"] for row in json.loads(folkmoot("runs", "--json").out)] == ["second", "first"]
    assert folkmoot("runs").out.splitlines()[2].split()[3:] == ["decided", "4", *SUM.split()]
    record = json.loads(folkmoot("show", "first", "--json").out)
    assert asked.items() <= record.items()
    sent = sorted([message["content"] for message in call["messages"]] for call in record["calls"])
    assert sent == sorted(seen.texts for seen in server.seen[:5])
    assert all(part in folkmoot("show", "first").out for part in (SUM, "503", "Two pairs.", "b [5]", "Answer:     4"))


def test_a_flag_cannot_loosen_a_team_files_limit_but_resume_can(server, folkmoot, tmp_path):
    members = "".join(f'[[members]]\nmodel = "compat:{name}"\nbase_url = "{server.url}"\n' for name in "abc")
    (tmp_path / "t.toml").write_text(f"[limits]\nmax_calls = 2\n{members}")
    assert "resume r" in folkmoot("ask", SUM, "--team", "t.toml", "--max-calls", 9, "--run-id", "r").out
    assert len(server.seen) == 2
    (tmp_path / "t.toml").unlink()
    assert json.loads(folkmoot("resume", "r", "--max-calls", 9, "--json").out)["stopped_by"] == "agreement"
    assert len(server.seen) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", ""], "empty"),
        (["ask", SUM, "--team", "nowhere.toml"], "cannot read nowhere.toml"),
        (["ask", SUM, "--team", "t.toml", "-m", "ollama:m"], "either --team or -m"),
        (["ask", SUM, "-m", "compat:m"], "needs --base-url"),
        (["ask", SUM, "--base-url", "http://127.0.0.1:1"], "goes with -m"),
        (["ask", SUM, "-m", "anthropic:m"], "ANTHROPIC_API_KEY"),
        (["ask", SUM, "-m", "local:./missing.gguf"], "no file or folder"),
        (["ask", SUM, "--protocol", "vot"], 'did you mean "vote"'),
        (["ask", SUM, "--rounds", "0"], "from 1 to 100"),
        (["show", "nothing"], 'no run "nothing"'),
        (["resume", "nothing"], 'no run "nothing"'),
    ],
)
def test_bad_input_is_one_message_and_leaves_no_run(folkmoot, arguments, message):
    done = folkmoot(*arguments)
    assert (done.status, done.out, done.err.count("Error:")) == (2, "", 1)
    assert message in done.err
    assert folkmoot("runs", "--json").out == "[]\n"


def test_a_server_that_is_down_is_named_and_the_run_resumes_once_it_is_up(folkmoot):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        done = folkmoot("ask", SUM, "-m", "compat:a", "--base-url", f"http://127.0.0.1:{port}/v1", "--run-id", "r")
    assert done.status == 3
    assert done.out.count(f"cannot reach 127.0.0.1:{port}") == 1
    with ModelServer(port):
        assert folkmoot("resume", "r").status == 0


def test_a_console_that_lacks_a_character_does_not_crash_and_json_keeps_it(server, spawn, folkmoot):
    server.script = lambda _: "2 + 2 → 4 🎉\nAnswer: 4"
    cp1252 = {"env": {**os.environ, "PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
    process = spawn("ask", SUM, *server.flags("a"), "--run-id", "r", **cp1252)
    assert "2 + 2 ? 4" in process.communicate()[0]
    assert process.returncode == 0
    assert "→ 4 🎉" in json.loads(spawn("show", "r", "--json", **cp1252).communicate()[0])["explanation"]


def test_init_writes_a_team_that_loads_and_overwrites_nothing(folkmoot, tmp_path):
    assert folkmoot("init").status == 0
    assert [member.model for member in Team.load("team.toml").members] == [member.model for member in Team().members]
    assert all(offer in (tmp_path / "team.toml").read_text() for offer in ("anthropic:", "ollama:", "GGUF"))
    (tmp_path / "team.toml").write_text("mine")
    assert (folkmoot("init").status, (tmp_path / "team.toml").read_text()) == (2, "mine")
