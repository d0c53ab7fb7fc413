import pytest

from folkmoot.answers import headline


@pytest.mark.parametrize(
    ("reply", "position"),
    [
        ("There are costs.\n\n**Recommendation:** Move in *stages*. Start small.", "Move in stages."),
        ("## Recommendation\n\n- Move in stages.", "Move in stages."),
        ("# Monorepos\nGreat question! Here is my view:\n1. Move in stages.", "Move in stages."),
        ("Yes. Sharing gets easier. Builds slow down.", "Yes. Sharing gets easier."),
        ('{"answer": "Move in stages."}', "Move in stages."),
        ("Move in stages.\nRecommendation: <one sentence>", "Move in stages."),
        ("I'm not sure. A trial with one team would settle it.", "A trial with one team would settle it."),
        ("It depends on the size of your team.", "It depends on the size of your team."),
        ("```python\nprint(1)\n```", "print(1)"),
        ('"Move in stages. Start small."', "Move in stages."),
        ("", None),
        ("Unsure.", None),
        ("Answer: unsure", None),
        ("<think>Move.", None),
    ],
)
def test_headline(reply, position):
    assert headline(reply) == position


def test_a_long_sentence_is_shortened_between_words():
    position = headline("Move " + "slowly " * 100)
    assert len(position) <= 200
    assert position.endswith("slowly…")
