import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.answers import Form, group

SAME = [
    ("5 km", "5 kilometres"),
    ("5", "5 km"),
    ("Paris", "It's Paris, France"),
    ("Paris", "PARIS."),
    ("Yes", "Yes, it is"),
    ("Beatles", "the Beatles"),
    ("Sao Paulo", "São Paulo"),
    ("USA", "U.S.A."),
    ("1000", "1,000"),
    ("Mercury", "Mercury (the planet)"),
    ("Jane Austen", "Jane-Austen"),
]
DIFFERENT = [
    ("5 km", "5 miles", "5 m", "5"),
    ("007", "7"),
    ("York", "New York"),
    ("prime", "not prime"),
    ("C", "C++"),
    ("C#", "C++"),
    ("-5", "5"),
    ("1.5", "15"),
    ("No", "No Country for Old Men"),
    ("vitamin A", "vitamin"),
    ("red", "red, blue"),
    ("O+", "O-"),
    ("O", "O-"),
    ("काम", "कोम"),
    ("Paris, Texas", "Paris, France", "Paris"),
]


@pytest.mark.parametrize("kind", ["text", "auto"])
@pytest.mark.parametrize("answers", SAME)
def test_variants_share_the_shortest_as_representative(answers, kind):
    assert group(answers, Form(kind)) == dict.fromkeys(answers, answers[0])


@pytest.mark.parametrize("answers", DIFFERENT)
def test_different_answers_stay_apart(answers):
    assert group(answers, Form("text")) == {answer: answer for answer in answers}


def test_mathematics_is_grouped_by_spelling_alone():
    grouped = group([r"2\sqrt{3}", "2 sqrt(3)", "x^{2}+1", "x^2 + 1", "1+x^2", "X^2+1"], Form("math"))
    assert grouped[r"2\sqrt{3}"] == grouped["2 sqrt(3)"]
    assert grouped["x^{2}+1"] == grouped["x^2 + 1"]
    assert len(set(grouped.values())) == 4


def test_choices_are_never_merged():
    assert len(set(group(["Polish", "polish"], Form("choice", ("Polish", "polish"))).values())) == 2


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([each for row in SAME + DIFFERENT for each in row]) | st.text(max_size=8)),
    st.sampled_from(["auto", "text", "math", "number", "open"]),
    st.data(),
)
def test_order_never_matters(answers, kind, data):
    grouped = group(answers, Form(kind))
    assert grouped == group(data.draw(st.permutations(answers)), Form(kind))
    assert set(grouped) == set(answers)
    assert all(grouped[representative] == representative for representative in grouped.values())


def test_a_numbered_name_is_not_a_no():
    assert len(set(group(["No", "No. 10", "No. 11"], Form("text")).values())) == 3
