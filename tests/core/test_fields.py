"""Answers of the kind json."""

import json

import pytest

from folkmoot import InputError
from tests.model_server import Say

PERSON = {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}, "age": {"type": "number"}}}


def ask(server, schema=PERSON, **replies):
    return server.team({"protocol": "vote"}, **replies).ask("Who wrote in?", schema=schema)


def test_each_field_is_voted_on_by_itself(server):
    verdict = ask(
        server,
        a='First {"x": 1}, then:\n```json\n{"name": "Ann", "age": 31, "home": {"city": "Oslo", "floor": 1}}\n```',
        b='{"age": 30.0, "name": "Bo", "home": {"city": "oslo", "floor": 2}, "pet": "cat"}',
        c='{"name": "ann", "age": 30, "home": {"city": "Rome", "floor": 2}} That is all [1].',
    )
    assert json.loads(verdict.answer.lower()) == {"name": "ann", "age": 30, "home": {"city": "oslo", "floor": 2}}
    assert (verdict.status, verdict.agreement, len(verdict.dissent)) == ("decided", 2 / 3, 3)
    assert json.dumps(PERSON) in server.seen[0].prompt


def test_a_tie_in_one_field_is_a_split(server):
    verdict = ask(server, a='{"name": "Ann", "ok": true}', b='{"name": "Ann", "ok": 1}')
    assert (verdict.status, verdict.answer, verdict.explanation) == ("split", None, "No value leads in: ok.")


@pytest.mark.parametrize(
    "reply",
    [
        '{"name": 7}',
        '{"name": "Ann", "age": NaN}',
        '{"x": {"name": "Ann"}, "name": "B',
        Say('{"name": "Ann"}', "length"),
        "[" * 5000,
    ],
    ids=range(5),
)
def test_what_is_broken_or_does_not_fit_is_asked_for_once_more_and_never_repaired(server, reply):
    assert (ask(server, a=reply).status, len(server.seen)) == ("abstained", 2)
    server.seen.clear()
    assert ask(server, a=[reply, '{"name": "Cy"}']).answer == '{"name": "Cy"}'


def test_fields_that_together_break_the_schema_are_not_the_answer(server):
    verdict = ask(
        server,
        {"type": "object", "minProperties": 1},
        a='{"x": 1}',
        b='{"x": 1}',
        c='{"y": 1}',
        d='{"z": 1}',
        e='{"w": 1}',
    )
    assert verdict.answer == '{"x": 1}'


def test_a_schema_fetches_nothing(server):
    with pytest.raises(InputError, match="which is not in it"):
        ask(server, {"properties": {"a": {"$ref": f"{server.root}/other.json"}}}, a="{}")
    assert not server.seen


@pytest.mark.parametrize("schema", [{"type": "thing"}, {"name": "Ann"}, {"properties": 3}])
def test_what_is_no_schema_is_refused(server, schema):
    with pytest.raises(InputError, match="schema"):
        ask(server, schema, a="{}")
