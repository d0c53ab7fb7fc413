import pytest

from folkmoot.answers import read_sections

HEADINGS = ["Options", "What to check", "Minority view"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Options: ", "OPTIONS:\n", "**Options**\n", "**Options:** ", "**Options**: ", "## Options\n"),
        *("2. Options: ", "### 2. **Options**\n", "**2. Options:** ", "- Options: ", "Options\r\n"),
    ],
)
def test_headings_in_any_style(heading):
    reply = f"Move.\n{heading}stay or go\n\nwhat to check: **build** times"
    assert read_sections(reply, HEADINGS) == {
        "": "Move.",
        "Options": "stay or go",
        "What to check": "**build** times",
    }


def test_a_sentence_that_starts_like_a_heading_is_not_one():
    assert read_sections("Options are few.", HEADINGS) == {"": "Options are few."}


def test_a_repeated_heading_keeps_both_passages():
    assert read_sections("Options: stay\nOptions: go", HEADINGS) == {"Options": "stay\n\ngo"}
