"""Nothing raises or stalls. No test is timed: work that is quadratic in these inputs would never finish."""

import re
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot import answers
from folkmoot.answers import Form, Kind

PIECES = [
    *(
        "Answer: ",
        "the answer is ",
        "\\boxed{",
        '{"answer": "',
        "<think>",
        "</think>",
        "Ranking: ",
        "Options",
    ),
    *(
        "Response B says ",
        "Question: ",
        "Wait, ",
        "So ",
        " or ",
        " is ",
        "one ",
        "hundred ",
        "\\frac",
        "A > ",
    ),
    *("1", "0", "9" * 50, "1,", "e", "^", "/", "-", ".", "=", "A", "ſix", "٣", "²", "\ud800", "\x00"),
    *("\n", " ", "*", "_", "#", "(", ")", "{", "}", '"', "$", "\\", "```"),
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def use_everything(reply, question="", choices=("yes", "no"), kinds=("auto", "choice")):
    for kind in kinds:
        form = Form(kind, choices, question)
        answers.read(reply, form, cut=True)
        answers.group([reply, answers.read(reply, form) or question], form)
    answers.is_prose(reply, question)
    answers.guess_kind(reply)
    assert len(answers.headline(reply) or "") <= 200
    assert set(answers.read_ranking(reply, choices) or ()) <= set(choices)
    assert set(answers.read_sections(reply, choices)) <= {"", *choices}


@SEEDED
@given(TEXT, TEXT, st.lists(TEXT, max_size=3).map(tuple))
def test_nothing_raises(reply, question, choices):
    use_everything(reply, question, choices, get_args(Kind))


@SEEDED
@given(TEXT)
def test_an_answer_has_the_shape_of_its_kind(reply):
    assert re.fullmatch(r"-?[0-9]+(\.[0-9]*[1-9])?", answers.read(reply, Form("number")) or "0")
    assert answers.read(reply, Form("choice", ("1", "one A"))) in {None, "1", "one A"}


@SEEDED
@given(st.decimals(-(10**12), 10**12, places=4))
def test_a_number_survives_being_written_out(number):
    assert answers.read(f"Answer: {number:,f} kg", Form("number")) == f"{number.normalize() + 0:f}"


@pytest.mark.parametrize("piece", ["Answer: ", "\\boxed{", '{"answer": "', "1,", " ", "*", "_"])
def test_a_megabyte_of_one_thing(piece):
    use_everything("Answer: " + piece * (2**20 // len(piece)), kinds=["auto"])
