"""Settings, tools, images, searches and errors, through each provider's real SDK."""

import base64
import json
from dataclasses import replace
from pathlib import Path

import pytest

from folkmoot import InputError, Member, Team
from folkmoot.models.citations import citation, linked
from folkmoot.team.records import load_record
from tests.model_server import SIGNATURE, Events, Refuse, Say, chunk

KEY, PNG = "sk-test-0123456789abcdef", b"\x89PNG\r\n\x1a\nscan"
# A model that each provider's SDK knows to think, see and search.
MODELS = {
    **dict.fromkeys(["openai", "openai-responses", "azure", "azure-responses"], "gpt-5"),
    **dict.fromkeys(["google", "vertex"], "gemini-2.5-flash"),
    **dict.fromkeys(["ollama", "vllm", "compat"], "m"),
    "anthropic": "claude-sonnet-4-5",
    "bedrock": "us.anthropic.claude-sonnet-4-5",
    "openrouter": "openai/gpt-5",
}
every_provider = pytest.mark.parametrize("provider", MODELS)


@pytest.fixture(autouse=True)
def keys(monkeypatch, tmp_path):
    for name in ("OPENAI", "ANTHROPIC", "GOOGLE", "OPENROUTER", "AZURE_OPENAI"):
        monkeypatch.setenv(f"{name}_API_KEY", KEY)
    aws = {
        "REGION": "us-east-1",
        "ACCESS_KEY_ID": "AKIDTEST",
        "SECRET_ACCESS_KEY": KEY,
        "EC2_METADATA_DISABLED": "true",
    }
    for name, value in aws.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)  # as loading the certificates takes longer than a test
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))


@pytest.fixture
def team(server):
    def team(provider, *responses, **settings):
        server.plays(**{MODELS[provider]: list(responses)})
        key = {"api_key_env": "GOOGLE_API_KEY"} if provider == "vertex" else {}
        return Team([server.member(MODELS[provider], provider, **key, **settings)])

    return team


def stock(item: str) -> int:
    """How many there are."""
    return {"pen": 1212, "ink": 3434}[item]


@every_provider
def test_a_members_own_headers_and_body_arrive_and_its_secret_is_never_stored(team, server, provider, monkeypatch):
    monkeypatch.setenv("GATE", "gate-secret-123")
    added = {"headers": {"X-Team": "risk", "X-Key": "k ${GATE}"}, "extra_body": {"top_k": 5}}
    verdict = team(provider, Say("It is gate-secret-123.\nAnswer: 4", usage=(31, 7)), **added).ask("What is 2 + 2?")
    [seen] = server.seen
    assert (verdict.answer, verdict.usage.input_tokens, verdict.usage.output_tokens) == ("4", 31, 7)
    assert (seen.headers["x-team"], seen.headers["x-key"]) == ("risk", "k gate-secret-123")
    assert seen.body.get("additionalModelRequestFields", seen.body)["top_k"] == 5
    assert "gate-secret" not in load_record(verdict.run_id).to_json()


@pytest.mark.parametrize(
    ("provider", "place", "value"),
    [
        *((provider, "reasoning_effort", "high") for provider in ("openai", "azure", "compat", "ollama", "vllm")),
        *((provider, "reasoning.effort", "high") for provider in ("openai-responses", "azure-responses", "openrouter")),
        *((provider, "generationConfig.thinkingConfig.thinking_budget", 24576) for provider in ("google", "vertex")),
        ("anthropic", "thinking.type", "enabled"),
        ("bedrock", "additionalModelRequestFields.thinking.type", "enabled"),
    ],
)
def test_reasoning_arrives_in_each_providers_own_terms(team, server, provider, place, value):
    team(provider, "Answer: 4", reasoning="high").ask("What is 2 + 2?")
    found = server.seen[0].body
    for key in place.split("."):
        found = found.get(key) or found["thinkingBudget"]
    assert found == value


@every_provider
def test_tools_are_called_natively_and_several_at_once(team, server, provider):
    both = Say("", calls=(("stock", {"item": "pen"}), ("stock", {"item": "ink"})), thinking="Look them up.")
    verdict = team(provider, both, "Answer: 4646", tools=[stock]).ask("How many in all?", kind="number")
    first, second = (json.dumps(seen.body) for seen in server.seen)
    assert (verdict.answer, verdict.usage.input_tokens) == ("4646", 200)
    assert ("How many there are." in first, "Call stock" in first + second) == (True, False)
    assert 0 < second.index("1212") < second.index("3434")
    assert (SIGNATURE in second) == (provider in ("anthropic", "google", "vertex"))


@every_provider
def test_an_image_arrives(team, server, provider):
    Path("scan.png").write_bytes(PNG)
    assert team(provider, "Answer: 4").ask("How many cats?", files=["scan.png"]).answer == "4"
    assert base64.b64encode(PNG).decode() in json.dumps(server.seen[0].body)


@pytest.mark.parametrize(
    ("provider", "tool"),
    [
        *((provider, "web_search") for provider in ("openai", "azure", "anthropic", "openrouter")),
        *((provider, "googleSearch") for provider in ("google", "vertex")),
    ],
)
def test_a_providers_search_is_offered_and_its_citations_are_kept(team, server, provider, tool):
    said = Say("Move now, as it is cheap.", cites=(("https://example.org/a", "A study"),))
    verdict = team(provider, said, web_search=True).ask("Should we move?")
    [source] = verdict.sources
    assert tool in json.dumps(server.seen[0].body["tools"])
    assert (source.url, source.title, source.step) == (
        "https://example.org/a",
        "A study",
        f"round-1/{MODELS[provider].replace('/', '%2F')}",
    )
    assert "(https://example.org/a)" in verdict.answer


@pytest.mark.parametrize("provider", ["openai-responses", "anthropic", "google"])
def test_a_search_is_paid_for(team, provider):
    replies = "Move.", Say("Move.", cites=(("https://example.org/a", "A"),))
    searching = team(provider, *replies, web_search=True)
    plain, searched = (searching.ask("Should we move?").usage.cost for _ in replies)
    assert searched - plain > 0.005


@pytest.mark.parametrize("provider", ["compat", "ollama", "bedrock"])
def test_a_search_that_the_provider_lacks_is_refused_before_any_call(team, server, provider):
    with pytest.raises(InputError, match="MCP server that searches"):
        team(provider, "", web_search=True).ask("Should we move?")
    assert not server.seen


@pytest.mark.parametrize("provider", ["azure", "openai-responses", "vertex", "bedrock"])
def test_a_busy_server_is_tried_again_in_the_journal_and_a_wrong_key_is_not(team, server, provider):
    busy = Refuse(503, {"error": {"code": 503, "message": "busy"}, "message": "busy"}, {"retry-after": "0"})
    verdict = team(provider, busy, Say("Answer: 3", finish=None), "Answer: 4").ask("What is 2 + 2?")
    assert (verdict.answer, verdict.usage.calls, len(server.seen)) == ("4", 3, 3)
    refused = team(provider, Refuse(403, {"error": {"code": 403, "message": f"no {KEY}"}, "message": f"no {KEY}"})).ask(
        "And 1 + 3?"
    )
    assert (refused.failures[0].code, KEY in refused.failures[0].error, len(server.seen)) == ("fatal", False, 4)


@pytest.mark.parametrize(
    ("address", "path"),
    [
        ("", "/openai/v1/chat/completions"),
        ("/openai/v1/", "/openai/v1/chat/completions"),
        (
            "/openai/deployments/x/chat/completions?api-version=2024-10-21",
            "/openai/deployments/gpt-5/chat/completions?api-version=2024-10-21",
        ),
    ],
)
def test_azure_takes_an_address_as_its_portal_shows_it(server, address, path):
    Team([Member("a", "azure:gpt-5", base_url=server.root + address, max_tokens=900)]).ask("What is 2 + 2?")
    [seen] = server.seen
    assert (seen.path, seen.body["max_completion_tokens"], "max_tokens" in seen.body) == (path, 900, False)
    assert KEY in seen.headers.get("api-key", seen.headers.get("authorization"))


def test_the_responses_api_is_told_to_store_nothing(team, server):
    team("openai-responses", "Answer: 4").ask("What is 2 + 2?")
    assert (server.seen[0].path, server.seen[0].body["store"]) == ("/v1/responses", False)


def test_vertex_signs_in_by_project_and_never_with_the_gemini_key(server, monkeypatch):
    from google.oauth2.credentials import Credentials

    member = server.member("gemini-2.5-flash", "vertex")
    with pytest.raises(InputError, match="GOOGLE_CLOUD_PROJECT"):
        Team([member]).ask("What is 2 + 2?")
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "mine")
    monkeypatch.setattr("google.auth.default", lambda **_: (Credentials("a-token"), "mine"))
    assert Team([member]).ask("What is 2 + 2?").answer == "4"
    [seen] = server.seen
    assert ("/projects/mine/" in seen.path, seen.headers["authorization"], KEY in str(seen.headers)) == (
        True,
        "Bearer a-token",
        False,
    )


def test_an_azure_deployment_of_any_name_is_told_how_hard_to_think(server):
    server.plays(mine="Answer: 4")
    Team([server.member("mine", "azure", reasoning="high")]).ask("What is 2 + 2?")
    assert server.seen[0].body["reasoning_effort"] == "high"


def test_claude_is_not_asked_to_think_in_too_few_tokens(team, server):
    team("anthropic", "Answer: 4", reasoning="medium", max_tokens=1000).ask("What is 2 + 2?")
    assert "budget_tokens" not in str(server.seen[0].body)


def test_a_plain_word_from_the_environment_can_still_be_an_answer(team, monkeypatch):
    monkeypatch.setenv("STAGE", "production")
    asked = team("compat", "Answer: production", headers={"X-Stage": "${STAGE}"})
    assert asked.ask("Which stage?", kind="text").answer == "production"


def test_bedrock_signs_its_requests_and_sends_no_key_in_the_clear(team, server, monkeypatch):
    team("bedrock", "Answer: 4").ask("What is 2 + 2?")
    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", "bedrock-key-123")
    [failure] = team("bedrock", "Answer: 4").ask("What is 2 + 2?").failures
    assert "Bearer authorization requires an HTTPS endpoint" in failure.error
    assert [seen.headers["authorization"][:16] for seen in server.seen] == ["AWS4-HMAC-SHA256"]


@pytest.mark.parametrize("provider", ["compat", "ollama", "vllm"])
def test_a_server_with_no_tool_calls_is_told_of_them_in_the_prompt(team, server, provider):
    refusal = Refuse(400, {"error": {"message": "this model does not support tools"}})
    verdict = team(provider, refusal, 'Call stock: {"item": "pen"}', "Answer: 1212", tools=[stock]).ask(
        "How many pens?"
    )
    assert (verdict.answer, ["tools" in seen.body for seen in server.seen]) == ("1212", [True, False, False])
    assert (server.seen[2].roles, '"""\n1212' in server.seen[2].prompt) == (
        ["system", "user", "assistant", "user"],
        True,
    )


def test_whole_calls_with_no_index_are_kept_apart(team, server):
    calls = [{"function": {"name": "stock", "arguments": {"item": item}}} for item in ("pen", "ink")]
    team("compat", Events([chunk({"tool_calls": calls}, "stop")]), "Answer: 4", tools=[stock]).ask("How many?")
    assert server.seen[1].texts[-2:] == ["1212", "3434"]


def test_a_model_that_ollama_knows_to_be_blind_is_not_asked_about_an_image(team, server):
    Path("scan.png").write_bytes(PNG)
    server.ollama = lambda path, body: {"capabilities": ["completion"]} if path.endswith("show") else None
    verdict = team("ollama", "Answer: 4", context=32000).ask("How many cats?", files=["scan.png"])
    assert (verdict.answer, "cannot see" in verdict.failures[0].error, server.seen) == (None, True, [])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"headers": {"Authorization": "Bearer abc"}}, "would be stored"),
        ({"headers": {"X-Team": "a\r\nHost: b"}}, "one line"),
        ({"headers": {"X-Key": "${NOT_SET}"}}, "set the environment variable NOT_SET"),
        ({"extra_body": {"messages": []}}, "set by Folkmoot"),
        ({"top_p": 0}, "above 0"),
    ],
)
def test_a_bad_addition_is_named(team, settings, message):
    with pytest.raises(InputError, match=message):
        team("compat", "", **settings).ask("What is 2 + 2?")


def test_additions_are_saved_and_a_changed_body_is_another_member(team):
    given = team("compat", "Answer: 4", extra_body={"a": {"b": [1, True]}}, headers={"X-Team": "risk"}, vision=False)
    given.save("team.toml")
    assert Team.load("team.toml") == given
    given.ask("What is 2 + 2?", run_id="r")
    with pytest.raises(InputError, match="another"):
        Team([replace(given.members[0], extra_body={"a": 1})]).ask("What is 2 + 2?", run_id="r")


def test_a_citation_never_spoils_an_answers_line():
    assert (
        linked("So.\nAnswer: 4", [(13, citation("https://a.org/x (y)"))])
        == "So.\n[a.org](https://a.org/x%20%28y%29)\nAnswer: 4"
    )
    assert citation("javascript:alert(1)") is None
