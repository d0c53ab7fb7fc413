import pytest

from folkmoot.answers import Form, label


def test_labels_never_run_out():
    assert [label(at) for at in (0, 25, 26, 27, 701, 702)] == ["A", "Z", "AA", "AB", "ZZ", "AAA"]
    assert len({label(at) for at in range(2000)}) == 2000


@pytest.mark.parametrize(
    ("choices", "question", "is_lettered"),
    [
        (("positive", "negative"), "", True),
        (("A", "B", "C"), "Which of plan A and plan B?", True),
        (("A cat", "A dog"), "", True),
        (("Lyon", "Paris", "Both A and B"), "", True),
        (("tie", "A", "B"), "", False),
        (("tie", "Response A is much better", "Response B is much better"), "", False),
        (("tie", "model_a", "model_b"), "", False),
        (("A+", "A", "B"), "", False),
        (("tie", "first", "second"), "Response A: 5\nResponse B: 4", False),
        (tuple(f"label {n}" for n in range(27)), "", False),
    ],
)
def test_choices_have_letters_unless_those_could_collide_or_run_out(choices, question, is_lettered):
    assert Form("choice", choices, question).is_lettered is is_lettered
