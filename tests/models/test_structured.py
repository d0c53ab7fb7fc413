"""Structured output, through each provider's real client."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkmoot import Team, batch
from folkmoot.models.structured import _Stream
from tests.model_server import Refuse, Say

SUM = "What is 2 + 2?"
MODELS = {
    "compat": "m",
    "openai": "gpt-4o",
    "ollama": "m",
    "anthropic": "claude-sonnet-5-5",
    "google": "gemini-3.8-flash",
}
INVOICE = {"type": "object", "properties": {"total": {"type": "number"}}, "required": ["total"]}


@pytest.fixture(autouse=True)
def keys(monkeypatch, tmp_path):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"):
        monkeypatch.setenv(name, "a-key-for-tests")
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))


def schema_in(seen):
    body = seen.body
    return (
        body.get("response_format", {}).get("json_schema", {}).get("schema")
        or body.get("output_config", {}).get("format", {}).get("schema")
        or body.get("generationConfig", {}).get("responseJsonSchema")
    )


def reply(answer):
    return json.dumps({"analysis": 'It is 13 × 17.\nSo "no".', "answer": answer})


@pytest.mark.parametrize("provider", MODELS)
def test_a_choice_is_constrained_after_room_to_reason_and_is_shown_as_text(server, provider):
    server.script = lambda _: reply("B")
    verdict = Team([server.member(MODELS[provider], provider)]).ask("Is 221 prime?", choices=["yes", "no"])
    parts = schema_in(server.seen[0])["properties"]
    assert (list(parts), parts["answer"]["enum"]) == (["analysis", "answer"], ["A", "B", "unsure"])
    assert verdict.answer == "no"
    assert verdict.explanation.endswith('It is 13 × 17.\nSo "no".\n\nAnswer: B')


@pytest.mark.parametrize(("answer", "read"), [("4", "4"), (0, "0"), ("unsure", None), (None, None)])
def test_a_constrained_member_may_still_abstain(server, answer, read):
    verdict = server.team(a=reply(answer)).ask(SUM)
    assert (verdict.answer, verdict.usage.calls) == (read, 1)


@pytest.mark.parametrize("said", [reply({"total": 5}), '{"total": 5}'])
def test_a_record_is_read_whether_or_not_the_server_kept_to_the_schema(server, said):
    assert server.team(a=said).ask("Read it.", schema=INVOICE).answer == '{"total": 5}'
    assert schema_in(server.seen[0])["properties"]["answer"]["required"] == ["total"]


@pytest.mark.parametrize("schema", [{"type": "object"}, {**INVOICE, "required": []}])
def test_a_schema_that_a_strict_server_would_distort_is_not_sent(server, schema):
    assert server.team(a='{"total": 5}').ask("Read it.", schema=schema).answer == '{"total": 5}'
    assert not schema_in(server.seen[0])


@pytest.mark.parametrize("provider", ["compat", "openai"])
@pytest.mark.parametrize("refusal", [Refuse(400), Refuse(422), Refuse(500, "no grammar"), Say("", thinking="4")])
def test_a_server_that_cannot_do_it_is_asked_plainly_from_then_on(server, provider, refusal):
    server.script = lambda seen: refusal if schema_in(seen) else "Answer: 4"
    team = Team([server.member(MODELS[provider], provider)])
    rows = batch([{"question": SUM}] * 3, team, concurrency=1).rows
    assert [(row["folkmoot_answer"], row["folkmoot_calls"]) for row in rows] == [("4", 2), ("4", 1), ("4", 1)]


def test_a_refusal_for_another_cause_is_reported_as_itself(server):
    [failure] = server.team(a=Refuse(400, {"error": "bad temperature"})).ask(SUM).failures
    assert ("bad temperature" in failure.error, len(server.seen)) == (True, 2)


def test_a_member_with_tools_is_free_to_call_them(server):
    def add(a: int, b: int) -> int:
        """Add two numbers."""
        return a + b

    Team([server.member("a", tools=[add])]).ask(SUM)
    assert not schema_in(server.seen[0])


@given(st.text(), st.integers(1, 9), st.booleans())
def test_the_reasoning_streams_without_its_json_however_it_is_cut_up(text, size, escapes):
    whole, heard = json.dumps({"analysis": text, "answer": "B"}, ensure_ascii=escapes, indent=1), []
    stream = _Stream(heard.append)
    for at in range(0, len(whole), size):
        stream.add(whole[at : at + size])
    assert "".join(heard) == text


def test_a_draft_in_the_reasoning_does_not_cost_the_answer(server):
    said = json.dumps({"analysis": 'At first {"total": 1}.', "answer": {"total": 5}})
    assert server.team(a=said).ask("Read it.", schema=INVOICE).answer == '{"total": 5}'


def test_a_cap_that_fits_only_a_bare_answer_is_not_spent_on_json(server):
    Team([server.member("a", max_tokens=10)]).ask(SUM)
    assert not schema_in(server.seen[0])


def test_a_row_that_is_refused_for_another_cause_costs_no_other_row_its_schema(server):
    server.script = lambda seen: Refuse(400) if "1 + 1" in seen.prompt else "Answer: 4"
    batch([{"question": "What is 1 + 1?"}, {"question": SUM}], Team([server.member("a")]), concurrency=1)
    assert [bool(schema_in(seen)) for seen in server.seen] == [True, False, True]
