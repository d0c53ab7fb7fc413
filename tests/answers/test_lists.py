import pytest

from folkmoot.answers.lists import read_items, read_pick, read_picks


@pytest.mark.parametrize(
    "reply",
    [
        "Idea 1: Paint it.\nIdea 2: Sell it.",
        "Here are some:\n\n1) Paint it.\n2) Sell it.\n\nI hope that helps!",
        "- Paint it.\n- Sell it.",
        "1. Paint it.\n   - in red\n   - or blue\n2. Sell it.",
        "<think>1. Eat it.</think>**Idea 1:**\nPaint it.\n**Idea 2:**\nSell it.",
    ],
)
def test_a_list_is_read_however_it_is_marked(reply):
    assert read_items(reply) == ["Paint it.", "Sell it."]


def test_an_item_that_the_cap_cut_off_is_left_out():
    assert read_items("1. Paint it.\n2. Sell it to the", cut=True) == ["Paint it."]


def test_prose_is_no_list():
    assert read_items("3.5 million people do that.") == []


def test_picks_come_in_order_and_the_word_a_is_no_letter():
    assert read_picks("12, then 1, then 12", ["1", "2", "12"]) == ["12", "1"]
    assert read_picks("It is a close call, but B", ["A", "B"]) == ["B"]


@pytest.mark.parametrize(
    ("text", "options", "picked"),
    [
        ("**Unsafe**", ["safe", "unsafe"], "unsafe"),
        ("Safe, as nothing is not checked", ["safe", "unsafe"], "safe"),
        ("Not safe", ["safe", "unsafe"], None),
        ("Doesn't pass; revise", ["pass", "revise"], None),
        ("Side 1 is wrong, so Side 2", ["1", "2"], None),
        ("Side 2 is better than side 1", ["1", "2"], "2"),
        ("1 or 2", ["1", "2"], None),
        ("No.", ["yes", "no"], "no"),
        ("no joint plan", ["joint plan", "no joint plan"], "no joint plan"),
        ("Not a joint plan", ["joint plan", "no joint plan"], None),
    ],
)
def test_a_pick_that_is_denied_or_one_of_two_is_none(text, options, picked):
    assert read_pick(text, options) == picked
