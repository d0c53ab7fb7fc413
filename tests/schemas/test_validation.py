"""No schema can keep a check running, and the replaced keywords mean what the library's do."""

import json

import jsonschema
import pytest

from folkmoot import InputError
from folkmoot.schemas import check_schema, fault_of, fits, time_limit

WORDS, NEARLY = r"^([A-Za-z]+\s?)*$", "a" * 60 + "!"
DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def of_name(**keywords):
    return {"type": "object", "properties": {"name": keywords}}


@pytest.mark.parametrize(
    ("schema", "bad", "good"),
    [
        (of_name(pattern=WORDS), {"name": NEARLY}, {"name": "Ann Lee"}),
        (of_name(pattern="^(a|a)*$", **DIALECT), {"name": NEARLY}, {"name": "aa"}),
        (of_name(pattern=r"^(?=.*\d)(\w)\1"), {"name": "ab1"}, {"name": "aa1"}),
        (of_name(pattern=r"^\<b\>$"), {"name": "b"}, {"name": "<b>"}),
        ({"type": "object", "propertyNames": {"pattern": WORDS}}, {NEARLY: 1}, {"Ann": 1}),
        *(
            ({"type": "object", "patternProperties": {WORDS: {}}, rest: False}, {NEARLY: 1}, {"Ann": 1})
            for rest in ("additionalProperties", "unevaluatedProperties")
        ),
        (
            {**DIALECT, "properties": {"name": {"pattern": WORDS}, "next": {"$ref": "#"}}},
            {"next": {"name": NEARLY}},
            {"next": {"name": "Ann"}},
        ),
        ({"type": "array", "uniqueItems": True}, [{"n": 1}, {"n": 1.0}], [True, 1, *({"n": n} for n in range(9000))]),
    ],
)
def test_a_hard_schema_gets_the_right_answer(schema, bad, good):
    text = json.dumps(schema)
    assert (fits(bad, text), fits(good, text), bool(fault_of(bad, text))) == (False, True, True)


def test_unevaluated_properties_agree_with_the_library():
    schema = {
        "$defs": {"x": {"patternProperties": {"^x": {"type": "integer"}}}},
        "$ref": "#/$defs/x",
        "anyOf": [{"properties": {"a": {"const": 1}}}, {"properties": {"b": True}}],
        "if": {"required": ["b"]},
        "then": {"properties": {"c": True}},
        "dependentSchemas": {"a": {"properties": {"d": True}}},
        "unevaluatedProperties": False,
    }
    names = ("x1", "a", "b", "c", "d", "e")
    for picked in range(3 ** len(names)):
        value = {name: digit for at, name in enumerate(names) if (digit := picked // 3**at % 3)}
        assert fits(value, json.dumps(schema)) == jsonschema.Draft202012Validator(schema).is_valid(value), value


DOUBLING = {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)} | {"40": {}}


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        (of_name(pattern="^(?=a)(a|a)*$"), "too long"),
        ({"$defs": DOUBLING, "$ref": "#/$defs/0"}, "too long"),
        ({"$ref": "#"}, "without end"),
    ],
)
def test_a_check_that_would_not_end_is_refused(schema, message, monkeypatch):
    check_schema(text := json.dumps(schema))
    monkeypatch.setattr(time_limit, "RESERVE", 0.1 if message == "too long" else 60)
    with pytest.raises(InputError, match=message):
        fits({"name": NEARLY}, text)


@pytest.mark.parametrize("pattern", ["(", "a{99999999999}", "(?=((a{999}){999}){999})"])
def test_a_pattern_that_cannot_be_compiled_is_refused_at_once(pattern):
    with pytest.raises(InputError, match="not valid"):
        check_schema(json.dumps(of_name(pattern=pattern)))
