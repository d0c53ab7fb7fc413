"""Protocols that users write, with the public names alone."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import folkmoot.protocols
from folkmoot import InputError, Limits, batch
from folkmoot.protocols.registry import built_in_names

CHECKED = """
from folkmoot.protocols import Prompt, Question, Quote, RoundPlan, Run, Verdict, informed, protocol

@protocol(kind="number", has_one_round=True, takes_recorded=False)
async def checked(run: Run, question: Question) -> Verdict:
    async def look_up() -> list[int]:
        with open("lookups", "a") as file:
            file.write("x")
        return [2, 2]

    figures = await run.step("figures", look_up, list[int])
    hint = await run.ask_one(run.in_role("planner"), "hint", Prompt.of(f"WORDING {figures}"))
    prompt = informed(question, Quote(hint.text, "A hint"))
    return run.decide(question, await run.poll(question, RoundPlan("vote", lambda member: prompt)))
"""


@pytest.fixture
def checked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(CHECKED)
    return {"protocol": "mine.py:checked", "limits": Limits(max_calls=2)}


def test_a_declared_protocol_resumes_without_repeating_a_step(server, checked):
    team = server.team(checked, a="Answer: 4", b="Answer: 4")
    stopped = team.ask("What is 2 + 2?")
    assert (stopped.stopped_by, stopped.warning_codes) == ("limit", ("limit",))
    verdict = replace(team, limits=Limits()).resume(stopped.run_id)
    assert (verdict.answer, verdict.agreement, len(server.seen), Path("lookups").read_text()) == ("4", 1, 3, "x")


def test_its_declaration_is_kept_to(server, checked):
    team = server.team(checked, a="Answer: 4", b="Answer: 4")
    assert batch([{"question": "2 + 2?"}], team, dry_run=True).estimate.calls == (2, 2)
    with pytest.raises(InputError, match="can only vote"):
        batch([{"question": "2 + 2?", "a": "4"}], replace(team, members=[folkmoot.Member("a", "recorded:a")]))


def test_a_run_does_not_go_on_after_its_own_protocol_was_reworded(server, checked):
    team = server.team(checked, a="Answer: 4", b="Answer: 4")
    run_id = team.ask("What is 2 + 2?").run_id
    Path("mine.py").write_text(CHECKED.replace("WORDING", "Something else"))
    with pytest.raises(InputError, match="would now send something other"):
        replace(team, limits=Limits()).resume(run_id)


def stopped_with_a_changed_reply(server, home, protocol, reply):
    """As if a later release read c's first reply otherwise than when the others were shown it."""
    team = server.team({"protocol": protocol, "limits": Limits(max_calls=5)}, a="", b="", c="")
    server.script = reply
    run_id = team.ask("What is 2 + 2?").run_id
    with closing(sqlite3.connect(home / "folkmoot.db")) as database, database:
        [(path, result)] = database.execute("SELECT path, result FROM steps WHERE path = 'round-1/c/attempt-1'")
        changed = json.dumps({**json.loads(result), "text": "For another reason.\nAnswer: 99"})
        database.execute("UPDATE steps SET result = ? WHERE path = ?", [changed, path])
    return lambda: replace(team, limits=Limits()).resume(run_id)


def own_answer(seen):
    return f"Because {seen.model}.\nAnswer: {ord(seen.model)}"


def test_a_stored_answer_stands_whatever_its_member_would_now_be_shown(server, home):
    assert stopped_with_a_changed_reply(server, home, "debate", own_answer)().usage.calls == len(server.seen) == 6


def test_a_stored_ranking_is_never_read_against_other_responses(server, home):
    def reply(seen):
        return own_answer(seen) if len(server.seen) <= 3 else "Ranking: A > B"

    with pytest.raises(InputError, match="would now send something other"):
        stopped_with_a_changed_reply(server, home, "council", reply)()


def test_a_protocol_that_returns_no_verdict_is_told_so(server, checked):
    Path("mine.py").write_text("async def checked(run, question):\n    return '4'\n")
    with pytest.raises(InputError, match="must return a Verdict"):
        server.team(checked, a="Answer: 4").ask("What is 2 + 2?")


def test_built_in_protocols_are_found_by_their_files(server):
    names = built_in_names()
    assert (names[0], len(names)) == ("moot", 11)
    for name in ("pooled_vote", "registry"):
        with pytest.raises(InputError, match="there is no protocol"):
            server.team({"protocol": name}, a="Answer: 4").ask("What is 2 + 2?")
