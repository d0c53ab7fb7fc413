from pathlib import Path

import pytest

from folkmoot import Team
from folkmoot.models.discovery import Lister

DAY = 86_400
LISTS = {
    "/v1/models": {
        "data": [
            {"id": name, "created": day * DAY}
            for day, name in enumerate(
                ["gpt-4o", "gpt-5", "gpt-5-2025-08-07", "gpt-5-pro", "text-embedding-3-large", "gpt-unpriced"]
            )
        ]
    },
    "/v1/models?limit=1000": {"data": [{"id": "claude-sonnet-4-5", "created_at": "2025-09-29T00:00:00Z"}]},
    "/v1beta/models?pageSize=1000": {
        "models": [
            {"name": f"models/{name}", "supportedGenerationMethods": [method]}
            for name, method in {
                "gemini-2.0-flash": "generateContent",
                "gemini-2.5-flash": "generateContent",
                "aqa": "generateAnswer",
            }.items()
        ]
    },
    "/local/models": {
        "data": [
            {"id": name} for name in ["qwen3:8b", "qwen3:4b", "nomic-embed-text", "llama3.2", 'gemma"\n[x]', "phi4"]
        ]
    },
}


@pytest.fixture(autouse=True)
def lists(server):
    server.ollama = lambda path, _: LISTS.get(path)


def seated():
    return [member.model for member in Team.load("team.toml").members]


def test_each_key_gives_one_model_and_the_team_works_unedited(server, folkmoot, monkeypatch):
    for name, address in {"OPENAI": server.url, "ANTHROPIC": server.root, "GOOGLE": server.root}.items():
        monkeypatch.setenv(f"{name}_API_KEY", "sk-test-0123456789")
        monkeypatch.setenv(f"{name.replace('GOOGLE', 'GOOGLE_GEMINI')}_BASE_URL", address)
    done = folkmoot("init")
    assert sorted(seated()) == ["anthropic:claude-sonnet-4-5", "google:gemini-2.5-flash", "openai:gpt-5-2025-08-07"]
    assert ("gpt-5-pro" in done.out, "embedding" in done.out, "costs money" in done.out, server.seen) == (
        True,
        False,
        True,
        [],
    )
    assert "sk-test" not in Path("team.toml").read_text()
    verdict = Team.load("team.toml").ask("What is 2 + 2?")
    assert (verdict.answer, verdict.agreement) == ("4", 1)


def test_a_local_server_gives_models_of_different_makers(server, folkmoot, monkeypatch):
    monkeypatch.setattr("folkmoot.models.discovery.LOCAL", [Lister("compat", f"{server.root}/local")])
    folkmoot("init")
    assert sorted(model[7:10] for model in seated()) == ["lla", "phi", "qwe"]
    assert Team.load("team.toml").ask("What is 2 + 2?").agreement == 1


def test_a_key_that_is_refused_is_named_and_the_embedded_team_is_seated(server, folkmoot, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.root}/wrong")
    assert "check OPENAI_API_KEY" in folkmoot("init").err
    assert Team.load("team.toml").members[0].is_embedded
    assert folkmoot("init", "other.toml", "--embedded").err == ""
