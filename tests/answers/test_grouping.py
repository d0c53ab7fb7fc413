import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.answers import Form, group

SAME = [
    ("5 km", "5 kilometres"),
    ("5", "5 km"),
    ("Paris", "It's Paris"),
    ("€50", "50 euros"),
    ("3 pm", "15:00"),
    ("2024-03-15", "March 15th, 2024"),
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
    ("Ann", "Ann, Bob"),
    ("$50", "€50", "£50"),
    ("5 MW", "5 mW"),
    ("CO", "Co"),
    ("año", "ano"),
    ("3:00", "3 am", "3 pm"),
    ("03/04/2024", "2024-03-04", "2024-04-03"),
    ("a.b@example.org", "a-b@example.org"),
    ("7873e5", "787300000"),
    ("+4930123456", "4930123456"),
    ("x > 5", "x < 5"),
    ("5", "5 lakh", "5%", "5!"),
    ("5 Mbps", "5 MBps"),
    ("getUser", "GetUser"),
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


def test_a_place_is_counted_with_its_country_unless_another_is_named():
    form = Form("text", question="What is the capital of France?")
    assert set(group(["Paris", "Paris, France"], form).values()) == {"Paris"}
    assert len(set(group(["Paris", "Paris, France", "Paris, Texas"], form).values())) == 3


def test_the_wording_that_most_gave_stands_for_the_rest():
    assert set(group(["€50", "50", "€50"], Form("text")).values()) == {"€50"}


@pytest.mark.parametrize(
    ("question", "groups"),
    [
        ("Name the colours of the flag.", 1),
        ("List the colours from top to bottom.", 2),
        ("List the colours by area.", 2),
        ("Sortiere die Farben.", 2),
    ],
)
def test_a_list_is_a_set_only_where_the_question_shows_that_order_does_not_matter(question, groups):
    assert (
        len(set(group(["red, green, blue", "blue, green and red"], Form("text", question=question)).values())) == groups
    )
