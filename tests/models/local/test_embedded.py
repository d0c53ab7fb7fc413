"""The smallest real model, fetched from the hub, converted and run."""

import json
import os
import re
import urllib.error
import urllib.request
from typing import Literal

import pytest

from folkmoot import Document, InputError, Limits, Member, Memory, MemorySettings, Team, batch, feedback
from folkmoot.models.chat import UNSURE, Line
from folkmoot.models.local import engine
from folkmoot.models.local.grammar import grammar
from folkmoot.team.records import load_record
from tests.support.replies import well_formed

SMALLEST = "local:HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    """The engine's threads wait for each other, so it crawls when another test takes one of their cores."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)


def members(**settings):
    return [Member(name, SMALLEST, **settings) for name in ("ada", "bo", "cy")]


def engines():
    """Tests elsewhere in this process may have loaded other models."""
    return [running for (file, *_), running in engine._engines.items() if "SmolLM2-135M" in file.name]


def test_the_converted_model_knows_a_plain_fact():
    # A fault in the conversion, such as an unpermuted projection, turns this to noise.
    verdict = Team([Member("ada", SMALLEST, temperature=0, max_tokens=40)]).ask(
        "What is the capital of France?", kind="open"
    )
    assert "Paris" in verdict.answer
    assert verdict.usage.cost == 0


def test_a_real_debate_beside_a_server(server):
    server.script = lambda _: "I counted them.\nAnswer: 987654"
    team = Team(
        [*members(max_tokens=25, temperature=1), server.member("remote")], protocol="debate", limits=Limits(rounds=2)
    )
    verdict = team.ask("What is 12 + 30?")
    firsts = [call for call in load_record(verdict.run_id).calls if "/again-" not in call.path]
    calls = [call for call in firsts if call.attempt.place.member != "remote"]
    assert (verdict.failures, len(firsts), len(calls)) == ((), 8, 6)
    assert all(call.attempt.text.strip() and call.attempt.usage.output_tokens for call in calls)
    assert len({call.attempt.text for call in calls[:3]}) > 1
    assert all("987654" in call.request[-1][1] for call in calls[3:])
    assert [running.slots for running in engines()] == [3]


def test_a_real_council_ranks_and_sums_up_in_the_form_asked_for():
    verdict = Team([members(max_tokens=400)[0], *members(max_tokens=40)[1:]], chair="ada").ask(
        "Should I learn to cook?"
    )
    replies = [call.attempt.text for call in load_record(verdict.run_id).calls]
    assert set(replies[3:6]) <= {"Ranking: A > B", "Ranking: B > A"}
    assert re.match(r"Recommendation: .+\nAgreement: They agree that ", replies[6])
    assert verdict.status == "decided"


def replies_in(verdict):
    """By stage. None was asked for again, so each had its form the first time."""
    attempts = [call.attempt for call in load_record(verdict.run_id).calls]
    assert not [attempt.place.path for attempt in attempts if "again" in attempt.place.path]
    return {attempt.place.stage: attempt.text for attempt in attempts}


def test_a_real_hive_invents_a_panel_and_ends_with_a_brief(server):
    """The real model chairs, and has the first of the five seats."""
    server.script = well_formed(Position="Yes.", Would_change="If not.")
    team = Team([members()[0], *map(server.member, "wxyz")], protocol="hive", autopilot=True, limits=Limits(rounds=1))
    verdict = team.ask("Should I learn to cook?")
    assert len({member.persona for member in Team.from_run(verdict.run_id).members}) == 5
    assert "\nQuestion 3: Who " in replies_in(verdict)["summary"]
    assert verdict.brief.recommendation.startswith("The panel recommends")
    assert verdict.brief.stances[0].would_change_if.startswith("I would change my mind if")


def test_a_real_challenger_cannot_give_the_proposers_choice(server):
    server.script = lambda _: "Answer: A"
    team = Team([server.member("far"), *members()[:2]], protocol="duel", limits=Limits(rounds=1))
    verdict = team.ask("Is a whale big?", choices=["yes", "no"])
    assert [vote.answer for vote in verdict.votes] == ["yes", "no"]
    assert re.search(r"\nBetter: [12]\nClear: (yes|no)$", replies_in(verdict)["the judge rules"])


def test_a_real_brainstorm_lists_merges_and_ranks():
    verdict = Team(members()[:1], protocol="brainstorm", limits=Limits(rounds=1)).ask("How could I use a brick?")
    assert sum(1 + len(idea.also) for idea in verdict.ideas) == 6
    assert re.fullmatch(r"Best: \d+( > \d+)*", replies_in(verdict)["rank the ideas"])


def test_a_real_member_cannot_carry_its_last_sentence_past_a_stop():
    Team(members(max_tokens=1)).ask("Hello?", kind="text")
    [running] = engines()

    def completed(sentences):
        rules = grammar([Line("", sentences=sentences)], {"": ()})
        body = {"prompt": "www.example.com\n" * 8, "grammar": rules, "temperature": 0, "n_predict": 6}
        headers = {"authorization": f"Bearer {running.key}"}
        request = urllib.request.Request(running.url.replace("/v1", "/completion"), json.dumps(body).encode(), headers)
        with urllib.request.urlopen(request) as reply:
            return json.load(reply)["content"]

    assert [bool(re.search(r"\.[a-z]", completed(sentences))) for sentences in (1, 2)] == [False, True]


def test_a_real_member_shares_its_facts_word_for_word():
    facts = ["The bridge is shut.", "The ferry leaves at noon."]
    team = Team(members(max_tokens=40, documents=[Document("notes", " ".join(facts))])[:1], guards=["facts"])
    shared = replies_in(team.ask("How do I cross?", choices=["bridge", "ferry"]))["share private facts"]
    assert re.fullmatch(rf"Facts:(,?\s({'|'.join(map(re.escape, facts))}))+", shared)


def test_a_real_member_calls_a_tool_with_arguments_that_fit(monkeypatch):
    asked = []

    def stock(item: Literal["bolts", "nuts"]) -> int:
        """How many are in the warehouse."""
        asked.append(item)
        return 17

    monkeypatch.setattr("folkmoot.models.local.client.NO_TOOL", ("zzz",))  # or so small a model may decline
    Team(members(max_tokens=30, tools=[stock])[:1]).ask("How many bolts are in stock?")
    assert asked[0] in ("bolts", "nuts")


def test_a_model_that_was_trained_on_tagged_calls_is_read_in_that_form(serve, monkeypatch):
    async def template(_):
        return "<tool_call>"

    monkeypatch.setattr("folkmoot.models.local.client.EmbeddedModel._chat_template", template)
    schema = {"type": "object", "properties": {"item": {"enum": ["bolts", "nuts"]}}, "required": ["item"]}
    tools = [{"type": "function", "function": {"name": name, "parameters": schema}} for name in ("stock", "price")]
    body = {"model": "team", "messages": [{"role": "user", "content": "Hello!"}], "tools": tools}
    app = serve(Team(members(max_tokens=30)[:1]))
    free, forced = (
        app.post("/v1/chat/completions", json={**body, "tool_choice": choice}).json()["choices"][0]["message"]
        for choice in ("auto", "required")
    )
    [call] = forced["tool_calls"]
    assert (bool(free["content"]), free.get("tool_calls")) == (True, None)
    assert json.loads(call["function"]["arguments"])["item"] in ("bolts", "nuts")


def test_the_engines_port_serves_nobody_without_its_key():
    Team(members(max_tokens=1)).ask("Hello?", kind="text")
    [running] = engines()
    body = json.dumps({"messages": [{"role": "user", "content": "Hello"}]}).encode()
    with pytest.raises(urllib.error.HTTPError, match="401"):
        urllib.request.urlopen(f"{running.url}/chat/completions", body)
    with pytest.raises(urllib.error.HTTPError):
        urllib.request.urlopen(running.url.removesuffix("v1"))


def test_a_model_that_is_ready_needs_no_hub(spawn):
    Team([Member("ada", SMALLEST, max_tokens=1)]).ask("Hello?", kind="text")
    with open("team.toml", "w") as file:
        file.write(f'[[members]]\nmodel = "{SMALLEST}"\nmax_tokens = 5\n')
    process = spawn("ask", "Hello?", "--team", "team.toml", "--json", env={**os.environ, "HF_HUB_OFFLINE": "1"})
    assert json.loads(process.communicate()[0])["usage"]["output_tokens"] > 0


def test_a_question_too_long_for_the_engine_fails_with_advice():
    verdict = Team([Member("ada", SMALLEST)]).ask("1 2 3 4 5 " * 2000 + "What comes next?")
    assert "Shorten the question" in verdict.failures[0].error


def test_a_file_that_is_no_model_is_named(tmp_path):
    (tmp_path / "page.gguf").write_text("<html>")
    with pytest.raises(InputError, match=r"page\.gguf is not a GGUF file"):
        Team([Member("ada", "local:page.gguf")]).ask("Hello?")
    (tmp_path / "cut.gguf").write_text("GGUF")
    assert "may be damaged" in Team([Member("ada", "local:cut.gguf")]).ask("Hello?").failures[0].error


def test_the_engine_is_held_to_a_schema():
    schema = {
        "type": "object",
        "required": ["big"],
        "properties": {"big": {"type": "boolean"}},
        "additionalProperties": False,
    }
    verdict = Team([Member("ada", SMALLEST, max_tokens=60)]).ask("Is a whale big?", schema=schema)
    assert (list(json.loads(verdict.answer)), verdict.usage.calls) == (["big"], 1)


def test_a_real_llama_cpp_server_takes_request_after_request_without_a_retry(monkeypatch):
    Team(members(max_tokens=1)).ask("Hello?", kind="text")
    [running] = engines()
    monkeypatch.setenv("ENGINE_KEY", running.key)
    remote = Member("far", "compat:m", base_url=running.url, api_key_env="ENGINE_KEY", max_tokens=2)
    for member in (remote, members(max_tokens=2)[0]):
        result = batch([{"question": f"What is {n} + 2?"} for n in range(8)], Team([member]), concurrency=1)
        assert (result.spent.calls, result.problems) == (8, {})


def test_a_real_model_fills_in_its_notes_and_can_only_quote_facts():
    memory = MemorySettings("s", learn=["core", "facts", "lessons"])
    verdict = Team(members(max_tokens=150)[:1], memory=memory).ask("Nadia manages Otley. What is 2 + 2?", kind="number")
    feedback(verdict.run_id, "987654")
    notes = Memory("s", member="ada").notes()
    assert sorted(note.kind for note in notes if not note.fact) == ["case", "core", "core"]
    read = next(call for call in load_record(verdict.run_id).calls if "/facts-" in call.path)
    assert read.attempt.text in ("Nadia | manages | Otley", "none")


def test_a_real_member_ends_in_one_of_many_labels_even_when_it_rambles_up_to_its_cap():
    labels = [f"topic_{first}{second}" for first in "abcdef" for second in "uvwxyz"]
    verdict = Team(members(max_tokens=40, temperature=1), protocol="vote").ask("Tell a long story.", choices=labels)
    attempts = [call.attempt for call in load_record(verdict.run_id).calls]
    # Members that share the engine draw other samples from run to run, and one may stop early or say that it is unsure.
    endings = {each.text.rpartition("\nAnswer: ")[2].lower() for each in attempts if "\nAnswer: " in each.text}
    assert not any(each.cut for each in attempts)
    assert set() < endings <= {*labels, UNSURE.lower()}
    assert max(each.usage.output_tokens for each in attempts) > 20


def test_a_real_llama_cpp_server_keeps_to_the_schema_for_a_choice(monkeypatch):
    Team(members(max_tokens=1)).ask("Hello?", kind="text")
    [running] = engines()
    monkeypatch.setenv("ENGINE_KEY", running.key)
    remote = Member("far", "compat:m", base_url=running.url, api_key_env="ENGINE_KEY", max_tokens=400, temperature=0)
    verdict = Team([remote]).ask("What is the capital of France?", choices=["Paris", "Rome"])
    [call] = load_record(verdict.run_id).calls
    assert re.fullmatch(r"[^{].*\n\nAnswer: [AB]|Answer: [AB]", call.attempt.text, re.S)


def test_a_real_member_votes_with_its_probabilities_in_a_token_or_two():
    names = ("Paris", "Rome", "Oslo", "Lima", "Cairo", "Delhi", "Tokyo", "Quito", "Accra", "Hanoi", "Sofia")
    cities = [f"the city of {name}" for name in names]
    team = Team(members()[:1])
    for country, capital in (("France", cities[0]), ("Japan", cities[6])):
        [vote] = (verdict := team.ask(f"What is the capital of {country}?", choices=cities)).votes
        assert (vote.answer, sum(vote.distribution.values())) == (capital, pytest.approx(1, abs=0.01))
        assert verdict.usage.output_tokens <= 3
    one, other = (team.ask("Is a whale big?", choices=each).votes[0] for each in (["yes", "no"], ["no", "yes"]))
    assert one.distribution == pytest.approx(other.distribution, abs=0.03)


def test_choices_too_long_for_the_engine_fail_with_advice():
    verdict = Team(members()[:1]).ask("one two three " * 2000, choices=["yes", "no"])
    assert "Shorten the question" in verdict.failures[0].error


def test_a_real_member_gives_the_same_vote_on_a_pair_whichever_column_is_first():
    rows = [{"question": "Which is the capital of France?", "one": "Paris.", "other": "A fish."}]
    pairs = (("one", "other"), ("other", "one"))
    first, second = (batch(rows, Team(members()[:1]), pair=pair).rows[0] for pair in pairs)
    assert first["folkmoot_status"] == "decided"
    assert first["folkmoot_support"] == pytest.approx(second["folkmoot_support"], abs=0.02)
