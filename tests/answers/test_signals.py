import pytest

from folkmoot.answers.signals import Signal, read_signals


@pytest.mark.parametrize(
    ("line", "signal"),
    [
        ("Ask toxicity: Is it safe?", Signal("ask", "toxicity", "Is it safe?")),
        ("- **Ask the lawyer:** May we?", Signal("ask", "lawyer", "May we?")),
        ("Unsure: the dose", Signal("unsure", "", "the dose")),
    ],
)
def test_a_signal_is_taken_out_of_the_reply(line, signal):
    assert read_signals(f"It works.\n{line}", [], []) == ("It works.", [signal])


@pytest.mark.parametrize("reply", ['Call stock: {"n": 1}', 'stock({"n": 1})', 'Call stock:\n```json\n{"n": 1}\n```'])
def test_a_call_is_read_with_its_arguments(reply):
    assert read_signals(reply, ["stock"], [])[1] == [Signal("call", "stock", '{"n": 1}')]


@pytest.mark.parametrize("reply", ["Unsure: none", "Ask FIELD: your question", "stock is low", "Call other: {}"])
def test_what_only_looks_like_a_signal_is_none(reply):
    assert read_signals(reply, ["stock"], [])[1] == []


def test_a_line_that_the_member_was_shown_is_an_echo():
    line = 'Call stock: {"n": 1}'
    assert read_signals(line, ["stock"], [f"A peer wrote:\n{line}"]) == (line, [])
