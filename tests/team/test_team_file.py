import re

import pytest

from folkmoot import InputError, Limits, Member, Team

GOOD = """protocol = "debate"

[limits]
rounds = 3
max_cost = 1

[[members]]
name = "ada"
model = "compat:m"
base_url = "http://127.0.0.1:8080/v1"
persona = \"\"\"Une statisticienne
méfiante.\"\"\"
"""
SECRET = "sk-live-0123456789"


def load(tmp_path, text):
    (tmp_path / "team.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Team.load("team.toml")


@pytest.mark.parametrize("saved", [GOOD, "\ufeff" + GOOD, GOOD.replace("\n", "\r\n"), GOOD.rstrip()])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    ada = Member("ada", "compat:m", "Une statisticienne\nméfiante.", base_url="http://127.0.0.1:8080/v1")
    assert load(tmp_path, saved) == Team([ada], protocol="debate", limits=Limits(rounds=3, max_cost=1))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("model =", "modle =", 'team.toml: member "ada" has "modle"; did you mean "model"?'),
        ("[[members]]", "[[member]]", 'did you mean "members"?'),
        ("[[members]]", "[members]", "a line [[members]]"),
        ('"debate"', '"debat"', 'did you mean "debate"?'),
        ("rounds = 3", 'rounds = "many"', '[limits]: "rounds" should be a valid integer'),
        ("rounds = 3", "rounds = true", "cannot be true or false"),
        ("rounds = 3", "seed = 3", "that belongs at the top of the file"),
        ("max_cost = 1", "max_cost = nan", "finite"),
        ('model = "compat:m"', "", 'member "ada" has no "model"'),
        ('"compat:m"', '"llama3"', "must be written PROVIDER:MODEL"),
        ('"compat:m"', "“compat:m”", "straight quotes"),
        ("http://127.0.0.1", "localhost", "must look like http://"),
        ("http://", f"http://me:{SECRET}@", "no password"),
        ('name = "ada"', f'api_key = "{SECRET}"', "environment variable"),
        ('name = "ada"', f'api_key_env = "{SECRET}"', "not a key"),
        ('name = "ada"', "input_price = 1", "give both"),
        ("[limits]", 'chair = "adda"\n[limits]', 'did you mean "ada"?'),
        ("[limits]", '[[members]]\nname = "ada"\nmodel = "ollama:m"\n[limits]', 'two members are named "ada"'),
        pytest.param("[limits]", f"x = {'[' * 5000}", "not valid TOML", id="deep"),
        pytest.param("[limits]", "#" * 1_000_000, "over the limit of 1 MB", id="large"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_remedy(tmp_path, old, new, message):
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        load(tmp_path, GOOD.replace(old, new))
    assert "team.toml" in str(raised.value)
    assert SECRET not in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_gets_a_message(tmp_path, encoding):
    with pytest.raises(InputError, match="save it as UTF-8"):
        load(tmp_path, GOOD.encode(encoding))


def test_members_without_names_are_named_after_their_models(tmp_path):
    team = load(tmp_path, '[[members]]\nmodel = "ollama:m"\n' * 2 + '[[members]]\nmodel = "openrouter:v/big"\n')
    assert [member.name for member in team.members] == ["m#1", "m#2", "big"]


def test_a_models_path_is_relative_to_the_team_file(tmp_path):
    (tmp_path / "teams").mkdir()
    (tmp_path / "teams/t.toml").write_text('[[members]]\nmodel = "local:models/m.gguf"\n')
    assert Team.load("teams/t.toml").members[0].model == f"local:{tmp_path / 'teams/models/m.gguf'}"
