import hashlib
import json
import random
import signal
import sqlite3
import threading
import time
from contextlib import closing
from dataclasses import replace

import pytest

from folkmoot import InputError, Limits
from folkmoot.team.records import list_runs, load_record
from tests.model_server import STALL, Refuse

SUM = "What is 2 + 2?"


def by_prompt(seen):
    """A reply that depends on every word sent, so that any difference after a resume shows in the verdict."""
    digest = hashlib.sha256(f"{seen.model} {seen.prompt}".encode()).hexdigest()
    if "Ranking:" in seen.texts[-1]:
        return "Ranking: A > B" if digest < "8" else "Ranking: C > A"
    return f"Take road {digest[:8]}.\nAnswer: {int(digest, 16) % 1000}"


def journalled(run_id):
    return {(call.attempt.place.member, *(text for _, text in call.request[1:])) for call in load_record(run_id).calls}


def is_sound(home):
    with closing(sqlite3.connect(home / "folkmoot.db")) as connection:
        return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize(
    ("question", "flags", "kills"),
    [(SUM, ["--protocol", "debate", "--rounds", 8, "--max-calls", 64], 8), ("Should we move?", [], 3)],
)
def test_a_run_killed_at_random_moments_resumes_to_the_same_verdict(
    server, spawn, folkmoot, home, question, flags, kills
):
    ask = ["ask", question, *server.flags(*"abcd"), *flags, "--json", "--run-id"]
    server.script = by_prompt
    unbroken = json.loads(folkmoot(*ask, "unbroken").out)
    dice, progress = random.Random(kills), []
    for life in range(kills):
        done = journalled("killed") if life else set()
        server.seen.clear()
        replied = threading.Event()

        def slowly(seen, replied=replied):
            time.sleep(dice.uniform(0, 0.15))
            replied.set()
            return by_prompt(seen)

        server.script = slowly
        process = spawn("resume", "killed") if life else spawn(*ask, "killed")
        while process.poll() is None and not replied.wait(0.05):
            pass
        time.sleep(dice.uniform(0, 0.12))
        process.kill()
        process.wait()
        assert not done & {(seen.model, *seen.texts) for seen in server.seen}
        assert is_sound(home)
        progress.append(len(journalled("killed")))
    assert any(0 < calls < unbroken["usage"]["calls"] for calls in progress)
    done = journalled("killed")
    server.seen.clear()
    resumed = json.loads(folkmoot("resume", "killed", "--json").out)
    assert resumed == {**unbroken, "run_id": "killed", "usage": resumed["usage"]}
    lost = sum(step.kind == "lost" for step in load_record("killed").steps)
    assert resumed["usage"]["calls"] == unbroken["usage"]["calls"] + lost
    assert not done & {(seen.model, *seen.texts) for seen in server.seen}


def test_eight_processes_share_one_new_database(server, spawn, home):
    together = threading.Barrier(24, timeout=300)

    def script(seen):
        if len(seen.roles) == 2:
            together.wait()
        return f"Answer: {ord(seen.model)}"

    server.script = script
    processes = [spawn("ask", f"What is {n} + 2?", *server.flags(*"abc"), "--rounds", 5, "--json") for n in range(8)]
    verdicts = [json.loads(process.communicate()[0]) for process in processes]
    assert [(verdict["status"], verdict["usage"]["calls"]) for verdict in verdicts] == [("split", 15)] * 8
    assert [len(load_record(listing.run_id).calls) for listing in list_runs(20)] == [15] * 8
    assert is_sound(home)


def test_ctrl_c_leaves_a_resumable_run_and_says_how(server, spawn, folkmoot):
    server.plays(a="Answer: 4", b=[STALL, "Answer: 4"])
    default_interrupt = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    process = spawn("ask", SUM, *server.flags("a", "b"), "--run-id", "stopped", preexec_fn=default_interrupt)
    next(line for line in process.stderr if line.startswith("a [4]"))
    while not server.asked("b"):
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert process.stderr.read().endswith("Interrupted. To go on: folkmoot resume stopped\n")
    assert "interrupted" in folkmoot("runs").out
    assert folkmoot("resume", "stopped").status == 0
    assert len(server.asked("a")) == 1


def test_a_full_disk_gives_one_message_and_loses_nothing(server, spawn, folkmoot, home):
    resource = pytest.importorskip("resource", reason="this system cannot limit a file's size")
    server.script = lambda seen: f"{'Words. ' * 3000}{by_prompt(seen)}"
    ask = ["ask", SUM, *server.flags(*"abc"), "--rounds", 6, "--run-id"]
    full = spawn(*ask, "full", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000)))
    _, err = full.communicate()
    assert full.returncode == 3
    assert err.count("Error:") == 1
    assert "Traceback" not in err
    assert all(part in err.splitlines()[-1] for part in ("folkmoot.db", "disk is full", "resume full"))
    assert is_sound(home)
    assert journalled("full")
    resumed = json.loads(folkmoot("resume", "full", "--json").out)
    assert resumed["usage"]["calls"] >= len(server.seen)  # with those whose replies could not be stored
    unbroken = json.loads(folkmoot(*ask, "unbroken", "--json").out)
    assert resumed == {**unbroken, "run_id": "full", "usage": resumed["usage"]}


def test_the_same_id_again_returns_the_stored_verdict(server):
    team = server.team(a="Answer: 4")
    assert team.ask(SUM, run_id="once") == team.ask(SUM, run_id="once")
    assert len(server.seen) == 1


def test_an_id_is_not_reused_for_another_question_or_team(server):
    team = server.team(a="Answer: 4")
    verdict = team.ask(SUM, run_id="taken")
    for other, question in ((team, "What is 3 + 3?"), (replace(team, protocol="vote"), SUM)):
        with pytest.raises(InputError, match="another question or team"):
            other.ask(question, run_id="taken")
    assert load_record("taken").listing.verdict == verdict


@pytest.mark.parametrize("question", [SUM, "Should we move?"])
@pytest.mark.parametrize("first_limit", range(1, 9))
def test_a_run_stopped_by_a_limit_goes_on_under_a_higher_one(server, question, first_limit):
    team = server.team({"limits": Limits(rounds=3)}, **dict.fromkeys("abcd"))
    server.script = by_prompt
    assert replace(team, limits=Limits(rounds=3, max_calls=first_limit)).ask(question, run_id="r").stopped_by == "limit"
    resumed, calls = team.ask(question, run_id="r"), len(server.seen)
    assert resumed == replace(team.ask(question), run_id="r")
    assert calls == resumed.usage.calls


def test_a_failed_run_tries_again_once_the_cause_is_mended(server):
    team = server.team(a=[Refuse(401), "Answer: 4"])
    assert team.ask(SUM, run_id="r").status == "failed"
    verdict = team.ask(SUM, run_id="r")
    assert (verdict.answer, verdict.failures, verdict.usage.calls) == ("4", (), 2)
