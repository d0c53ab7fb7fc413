import pytest

from folkmoot.answers import visible


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("plain", "plain"),
        ("[THINK]a[/THINK]b", "b"),
        ("analysisa.assistantfinalb", "b"),
        ("<think>a</think>```json", "```json"),
        ("Write `<think>` first.", "Write `<think>` first."),
        ("<think>a</think>\none <THINK>b</THINK>two", "one two"),
        ("hidden</think>shown", "shown"),
        ("shown<think>hidden", "shown"),
        ("hidden</think>shown<think>hidden<think>too", "shown"),
    ],
)
def test_thinking_is_hidden(reply, shown):
    assert visible(reply) == shown
