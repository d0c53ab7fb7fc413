"""For each kind: a value in its ordinary forms is read as itself or not at all, and two values never merge."""

import json
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from folkmoot.answers import Form, group, read

MANY = settings(max_examples=300)
LINES = st.sampled_from(
    [
        "Answer: {}",
        "I checked 2 things.\n\n**Answer:** {}",
        "**Final answer: {}**",
        "So the answer is {}.",
        "Antwort: {}",
        "答案：{}",
        "<think>Answer: 9</think>Answer: {}",
        "{}",
    ]
)


def is_kept(written, form, value):
    return read(written, form) in (value, None)


def are_apart(one, other, form):
    answers = [read(f"Answer: {each}", form) for each in (one, other)]
    return None in answers or len(set(group(answers, form).values())) == 2


def plainly(number):
    return f"{number.normalize() + 0:f}"


def with_marks(number, thousands, point):
    return f"{number:,f}".translate(str.maketrans({",": thousands, ".": point}))


NUMBERS = st.builds(lambda n, places: Decimal(n).scaleb(-places), st.integers(-(10**9), 10**9), st.integers(0, 4))
ENGLISH = [("What is the total?", *marks) for marks in ((",", "."), ("", "."), (" ", "."), ("'", "."))]
GERMAN = [("Wie hoch ist die Summe?", *marks) for marks in ((".", ","), ("", ","), (" ", ","), (",", "."), ("", "."))]


@MANY
@given(
    NUMBERS, st.sampled_from(ENGLISH + GERMAN), st.sampled_from(["{}", "{} €", "{} kg", "about {}", "**{}**"]), LINES
)
def test_a_number(number, custom, around, line):
    question, *marks = custom
    form = Form("number", question=question)
    assert is_kept(line.format(around.format(with_marks(number, *marks))), form, plainly(number))
    assert read(f"{number:f}", form, alone=True) == plainly(number)


@MANY
@given(
    st.integers(1, 999),
    st.sampled_from(
        [("K", 3), ("k", 3), (" thousand", 3), (" lakh", 5), ("M", 6), (" Mio.", 6), (" mil", 3), ("万", 4)]
    ),
    st.sampled_from(["", "$", "€"]),
    LINES,
)
def test_a_number_with_a_scale(count, scale, currency, line):
    form = Form("number", question="What was the revenue?")
    assert is_kept(line.format(f"{currency}{count}{scale[0]}"), form, str(count * 10 ** scale[1]))


@given(st.integers(1, 10), st.sampled_from(["{}", "{}/10", "{} out of 10", "{} / 10"]), LINES, st.booleans())
def test_a_score(score, around, line, has_choices):
    question = "Rate the essay from 1 to 10."
    form = Form("choice", tuple(map(str, range(1, 11))), question) if has_choices else Form("number", (), question)
    assert read(line.format(around.format(score)), form) == str(score)


@MANY
@given(NUMBERS, NUMBERS, st.sampled_from(["number", "auto", "text", "math"]))
def test_two_numbers(one, other, kind):
    assume(one != other)
    assert are_apart(f"{one:f}", f"{other:f}", Form(kind))


LABELS = [
    *("A", "B", "tie", "Response A", "Response B", "A+", "A-", "A>B", "B>A", "B cell", "relevant", "not relevant"),
    *("toxic", "non-toxic", "correct", "incorrect", "partially correct", "5", "-5", "0.5", "C++", "C#", "lost_card"),
    *("card", "yes", "no", "负面", "New York", "New York City", "Output (a)", "Output (b)", "$5", "€5"),
]
CHOICES = st.lists(st.sampled_from(LABELS), min_size=2, max_size=30, unique=True).map(tuple)
DECORATIONS = st.sampled_from(["{}", "**{}**", '"{}"', "({})", "[[{}]]", "«{}»", "✅ {}", "{}, because it fits best"])


@MANY
@given(CHOICES, st.data(), DECORATIONS, LINES)
def test_a_choice(choices, data, around, line):
    form, at = Form("choice", choices), data.draw(st.integers(0, len(choices) - 1))
    for name in (form.names[at], choices[at]):
        assert is_kept(line.format(around.format(name)), form, choices[at])
        assert read(f"Answer: {name}", form) == choices[at]


@MANY
@given(CHOICES, st.sampled_from([" and ", " or ", ", ", "; ", " / ", " und ", "、", " & "]), LINES)
def test_two_choices_are_never_read_as_one(choices, joint, line):
    form = Form("choice", choices)
    assert read(line.format(joint.join(form.names[:2])), form) is None


@MANY
@given(CHOICES, st.sampled_from(["not {}", "nicht {}", "pas {}", "anything but {}", "{}? No.", "不是{}"]), LINES)
def test_a_choice_that_is_denied_is_not_read(choices, denial, line):
    assert read(line.format(denial.format(choices[0])), Form("choice", choices)) != choices[0]


IDS = st.from_regex(
    r"[0-9a-f]{7,9}|\+[1-9][0-9]{9}|0[0-9]{4}|[A-Z]{2}-[0-9]{3}|[a-z]{3}[._-][a-z]{2}@b\.org", fullmatch=True
)
AMOUNTS = st.builds(
    str.format, st.sampled_from(["${}", "€{}", "£{}", "{} MW", "{} mW", "{} km", "{}%"]), st.integers(1, 3)
)
NAMES = st.lists(st.sampled_from(["Ann", "Bob", "Cy"]), min_size=1, unique=True).map(sorted).map(", ".join)
TEXTS = IDS | AMOUNTS | NAMES | st.dates().map(str)


@MANY
@given(TEXTS, LINES, st.sampled_from(["text", "auto"]))
def test_a_text(text, line, kind):
    assert is_kept(line.format(text), Form(kind), text)
    assert read(f"Answer: {text}", Form(kind)) == text


@MANY
@given(TEXTS, TEXTS, st.sampled_from(["text", "auto"]), st.sampled_from(["", "Who signed the letter?"]))
def test_two_texts(one, other, kind, question):
    assume(one != other)
    assert are_apart(one, other, Form(kind, question=question))


@given(st.dates().filter(lambda day: day.year > 999), st.sampled_from(["%B %d, %Y", "%d %B %Y", "%d %b %Y"]))
def test_a_date_is_one_answer_in_all_its_forms(day, pattern):
    answers = [read(f"Answer: {each}", Form("text")) for each in (day, day.strftime(pattern))]
    assert set(group(answers, Form("text")).values()) == {str(day)}


@given(st.integers(2, 99), st.sampled_from(["{}%", "{} percent", "0.{:02}", "0,{:02}", "about {}%", "{}/100"]), LINES)
def test_a_probability(percent, around, line):
    form, chance = Form("probability"), f"{percent / 100:g}"
    assert is_kept(line.format(around.format(percent)), form, chance)
    assert read(f"Answer: {percent}%", form) == chance
    assert are_apart(f"{percent}%", f"{percent - 1}%", form)


TERMS = st.builds(
    str.format,
    st.sampled_from([r"{}\sqrt{{{}}}", "x^{} + {}", "({}, {})", "[{}, {})", r"\frac{{{}\pi}}{{{}}}", "{},{}"]),
    st.integers(2, 5),
    st.integers(2, 5),
)


@MANY
@given(TERMS, TERMS, st.sampled_from(["{}", "${}$", r"\({}\)", r"$\boxed{{{}}}$"]), LINES)
def test_an_expression(term, other, around, line):
    assert is_kept(line.format(around.format(term)), Form("math"), term)
    assert read(f"Answer: {term}", Form("math")) == term
    assert term == other or are_apart(term, other, Form("math"))


@given(st.fractions(-20, 20, max_denominator=12), st.sampled_from(["{}/{}", r"\frac{{{}}}{{{}}}"]))
def test_a_fraction(fraction, written):
    answer = read("Answer: " + written.format(fraction.numerator, fraction.denominator), Form("math"))
    assert abs(Fraction(answer) - fraction) < 1e-9


RECORDS = st.fixed_dictionaries({"id": IDS | AMOUNTS, "total": st.integers(0, 3), "lines": st.lists(st.booleans())})


@given(
    RECORDS, RECORDS, st.sampled_from(["{0}", "Here it is:\n```json\n{0}\n```", "{0}\nOr else: {1}", "Draft: {1}\n{0}"])
)
def test_a_record(record, other, around):
    form, written = Form("json"), [json.dumps(each, ensure_ascii=False) for each in (record, other)]
    assert is_kept(around.format(*written), form, written[0])
    assert read(written[0], form) == written[0]
    assert record == other or are_apart(*written, form)


@pytest.mark.parametrize(
    "around", ["```python\n{}\n```", "Here:\n```\n{}\n```\nUse it so:\n```python\nf(1)\n```", "{}"]
)
@given(st.integers(0, 9), st.integers(0, 9))
def test_code(around, one, other):
    programs = [f"def f(x):\n    return x + {each}" for each in (one, other)]
    assert read(around.format(programs[0]), Form("code")) == programs[0]
    assert len(set(group(programs, Form("code")).values())) == len({one, other})
