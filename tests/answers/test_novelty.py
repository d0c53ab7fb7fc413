import pytest

from folkmoot.answers.novelty import SAME_IDEA, closest, gives_new_reason, likeness

PEER = "The train covers 60 miles in one hour, so it covers 180 in three."


@pytest.mark.parametrize(
    ("reply", "is_new"),
    [
        ("You are right, and I apologise for my mistake.\nAnswer: 180", False),
        (f"I agree. {PEER}\nAnswer: 180", False),
        ("I had used kilometres where the timetable gives miles.\nAnswer: 180", True),
    ],
)
def test_agreeing_or_copying_is_no_new_reason(reply, is_new):
    assert gives_new_reason(reply, [PEER]) is is_new


def test_the_questions_own_words_do_not_make_ideas_alike():
    ideas = (
        "The town library could attract teenagers with games.",
        "The town library could attract teenagers with food.",
    )
    assert likeness(*ideas) >= SAME_IDEA > likeness(*ideas, "How could the town library attract teenagers?")


def test_the_nearest_field_is_found_only_if_it_shares_a_word():
    assert closest("a toxicologist", ["efficacy", "toxicity"]) == 1
    assert closest("the weather", ["efficacy", "toxicity"]) is None
