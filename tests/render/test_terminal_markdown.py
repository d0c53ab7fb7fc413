"""Markdown on a terminal says what its source says."""

import pytest
from rich.console import Console

from folkmoot.render.terminal_markdown import for_terminal


def words_shown(text):
    console = Console(width=40, force_terminal=False)
    with console.capture() as shown:
        console.print(for_terminal(text))
    return "".join(shown.get().split())


@pytest.mark.parametrize(
    "text",
    [
        "2**10 + 3**2 = 1033",
        "(a+b)**2 + c**(n) and 2*3*4",
        "f(**kwargs) is 2**3",
        "| a | b |\n|---|---|\n| https://example.org/reports/2024/annual/overview-final.pdf | 1 | 999 |",
    ],
)
def test_only_the_markup_is_taken_out(text):
    assert words_shown(f"A (**bold**) word:\n\n{text}") == "A(bold)word:" + "".join(text.split())


def test_a_list_keeps_its_numbers():
    assert words_shown("**Years**\n\n9. a\n9. b\n2019. c\n2023. d") == "Years9a9b2019c2023d"
