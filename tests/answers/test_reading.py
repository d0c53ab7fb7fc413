import pytest

from folkmoot.answers import Form, is_prose, read

NUMBER = Form("number")
CITIES = Form("choice", ("Lyon", "Paris", "Nice", "Lille"))
CAPITAL = "What is the capital of France?"
PERCENT = "What is 17% of 240?"
PRIME = "Is 221 prime?"


@pytest.mark.parametrize(
    "reply",
    [
        "Six sevens.\nAnswer: 42",
        "**Answer:** 42",
        "**Final Answer: 42**",
        "__Answer__: `42`",
        "Answer: **42**.",
        "## Final answer\n\n42",
        "Answer:\n$$\n42\n$$",
        "Six sevens.\r\nAnswer: 42\r\n",
        "<answer>42</answer>",
        "6 * 7 = 42\n#### 42",
        "答案：42",
        r"So we get $\boxed{42}$.",
        r"Answer: \(\boxed{\text{42 km}}\)",
        "The answer to your question is 42, because 6 x 7 = 42.",
        '{"reasoning": "6 by 7", "answer": 42}',
        '```json\n{"reasoning": "one\ntwo \\(x\\)", "answer": "42"}\n```',
        '{"answer": "42", "reasoning": "At a glance the answer is 41."}',
        "{'final_answer': '42'}",
        "42",
        "Answer: 6 * 7 = 42",
    ],
)
def test_an_answer_is_found_however_it_is_marked(reply):
    assert read(reply, NUMBER) == "42"


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: 12\nNo, I slipped.\nAnswer: 15",
        "The answer is 12. I slipped. The answer is 15.",
        "The answer is 12.\nAnswer: 15",
        "<think>Answer: 12</think>Answer: 15",
        "Answer: 15\n\nQuestion: What is 3 * 4?\nAnswer: 12",
        "So there are 15.\n\nQ: And 3 * 4?\nA: The answer is 12.",
        "Answer: 15<|im_end|>\nAnswer: 12",
        "Response B is wrong, the answer is 15.",
        "I agree with Response B that the answer is 15.",
        "After reading Response B, the answer is 15.",
        "Response A and Response B both make sense. Answer: 15",
        "Response B forgot a row, Answer: 15",
        "I'm not sure, but the answer is 15.",
        "Answer: 15\n\nResponse A is correct.",
        "Answer: 15\nConfidence: 80%",
        "If she eats 3 of 18, we get:\nAnswer: 15",
        "That is $\\boxed{18-3}$\n\nAnswer: 15",
    ],
)
def test_the_last_commitment_of_its_own_wins(reply):
    assert read(reply, NUMBER) == "15"


@pytest.mark.parametrize(
    "reply",
    [
        r"\boxed{12}. Hmm, the answer is 15.",
        "The answer is 12. Wait, that's wrong. 3 * 5 = 15, so it is 15.",
        "Answer: 12\nActually, it's 15.",
        "Answer: 12\nMoment, nein, fünfzehn.",
        "Answer: 12\nAnswer: 15",
        "The answer is 12.\n\nThe answer is 15.",
        "The answer is 12, no wait, 15.",
        "Answer: 15\nResponse B says the answer is 12, but it forgot a row.",
        "Answer: 15\n> Answer: 12",
        'Answer: 15\nOne of them wrote "Answer: 12" by mistake.',
        "Answer: 15\n\nIf you round it, the answer is 20.",
        "The answer is not 12 but 15.",
        "Wrong answer: 12",
        r"Revenue is \boxed{3} mil",
        r"Net: $-\boxed{450}$",
        r"They made a \boxed{450} loss.",
        "Answer: 42\n\nCheck: 42 / 7 = \\boxed{6}",
        "Answer: 42\n\nAnd 6 x 8?\nAnswer: 48",
        "The pupil's answer: 12",
        "Try 1 of the other tools",
        "I can only look at 3 files.",
        "1. Count the rows.",
        "She sells 9 a day. Therefore, she has 27 coins after 3 days.",
        "Clarity score: 4\nScore: 5\nScore: 3",
        "Answer: 42 pears in 3 crates",
        "Answer: 450 loss",
        "Answer: 12 (thousand)",
        "Answer: 3 mil",
        "Answer: 5m",
        "Answer: 0.5M",
        "Answer: 78181fcd",
        "Answer: one hundred and five",
        "**Answer:**\n1. Convert it: 0.17\n2. 0.17 × 240 = 40.8",
    ],
)
def test_a_number_that_could_be_another_is_left_for_a_second_request(reply):
    assert read(reply, NUMBER) is None


@pytest.mark.parametrize(
    ("question", "written", "answer"),
    [
        ("How many pears are left?", "42 pears", "42"),
        ("How many laps does she run in each race?", "about 18 laps per race", "18"),
        ("What was the revenue, in millions?", "12 million", None),
        ("What is the boiling point?", "373K", None),
        ("Wie hoch ist der Betrag?", "1.234", None),
        ("Wie hoch ist der Betrag?", "1,234", None),
        ("Wie hoch ist der Betrag?", "2 Billion", None),
        ("What is the total? Summe: 1.234 €", "1.234", None),
        ("How many hours did it take?", "120 minutes", None),
        ("What is pi?", "3.142", "3.142"),
        ("What is the chance that a number from 1 to 10 is over 7?", "3/10", "0.3"),
        ("Wie gut ist der Text, von 1 bis 10?", "8/10", None),
        ("Rate the essay.", "7/10", "7"),
        ("Rate it from 1 to 5.", "8/10", None),
    ],
)
def test_the_question_tells_what_a_number_may_mean(question, written, answer):
    assert read(f"Answer: {written}", Form("number", question=question)) == answer


def test_a_number_that_was_asked_for_alone_has_a_decimal_point():
    assert read("1.234", Form("number", question="Wie lang ist es?"), alone=True) == "1.234"
    for written in ("2,375", "12.500", "1.234 €"):
        assert read(written, Form("number", question="Wie viel ist es?"), alone=True) is None


@pytest.mark.parametrize("text", ["*.txt", "COUNT(*)", "**kwargs", "a*b*", "Brown v. Board of Education", "3.10"])
def test_a_text_is_not_cut_short_or_rewritten(text):
    form = Form("auto", question="Which is it?")
    assert read(f"Answer: {text}", form) in (text, None)
    assert read(text, form, alone=True) == text


@pytest.mark.parametrize("kind", ["auto", "number", "math", "text", "choice"])
@pytest.mark.parametrize(
    "reply",
    [
        "",
        "unsure",
        "Answer: unsure",
        "**Answer:** Unsure.",
        "I don't know.",
        "I'm sorry, but I can't help with that.",
        "Answer: 12\nAnswer: I don't know",
        "Answer: 12 or 15",
        "Answer: A or B",
        r"\boxed{12} or \boxed{15}",
        "Answer: <number>",
        "Answer: [your answer]",
        "Answer: ...",
        "Answer:",
        '{"answer": null}',
        "<think>Answer: 12",
        "First, 3 * 4 = 12. Next we need to add the rest.",
        "Let me think.",
        "Response B says the answer is 12, but that is wrong.",
        "Response B says the answer is 12, but ...",
        "Response B wrote:\nAnswer: 12\nI doubt it.",
        "The answer is 12. Wait, that's wrong.",
        "Is it 12?",
        "Hard to say.",
        "Answer: no one knows",
        "Each crate holds 12. Therefore, we divide 60 by 12.",
        "We would have to count them.\n\nQuestion: What is 3 * 4?\nAnswer: 12",
    ],
)
def test_nothing_is_guessed(reply, kind):
    assert read(reply, Form(kind, ("12", "15") if kind == "choice" else ())) is None


@pytest.mark.parametrize("question", ["What is 2 + 3? Answer: 7", "What is 2 + 3?\nAnswer: 7\nIs that so?"])
def test_an_echo_of_the_question_casts_no_vote(question):
    form = Form("number", question=question)
    assert read(question, form) is None
    assert read(f"Question: {question}\nAnswer: 5", form) == "5"
    assert read(f"Answer: 5\nYou asked: {question}", form) == "5"
    assert read("I make it seven.\nAnswer: 7", form) == "7"


def test_one_as_a_pronoun_is_no_number():
    assert read("This is a hard one.", NUMBER) is None
    assert read("Answer: one", NUMBER) == "1"


def test_an_answer_may_be_the_same_as_a_whole_short_question():
    assert read("Answer: 17", Form("number", question="7")) == "17"


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Answer: 42\nTo check this, we", "42"),
        ("Answer: 4", None),
        ("Answer: 12\nNo, sorry.\nAnswer: 1", None),
        ("Answer: 12\nWait, I missed a", None),
        ("So the total is 42.\nAnd", None),
        ("Answer: 42\n\nQuestion: What is", "42"),
        ('{"answer": "42"} As you', "42"),
        ('{"answer": "42",\n"reasoning": "Six', None),
        ('{"reasoning": "The answer is 42.\nNow', None),
    ],
)
def test_a_cut_reply_votes_only_with_a_complete_line(reply, answer):
    assert read(reply, NUMBER, cut=True) == answer


@pytest.mark.parametrize(
    ("written", "answer"),
    [
        *[(each, "1000") for each in ("1,000", "$1000.00", "1e3", "1 000", "10^3", r"1{,}000", "one thousand")],
        *[(each, "0.5") for each in ("1/2", ".50", r"\frac{1}{2}", r"$\dfrac12$", "½", "0,5")],
        *[(each, "-41") for each in ("-41", "−41", "-$41", "minus forty-one", "-41 °C", r"-41^\circ")],
        ("2.5 million", "2500000"),
        ("1 1/2 cups", "1.5"),
        (r"1.6 \times 10^{-3} J", "0.0016"),
        ("3 × 10⁸ m/s", "300000000"),
        ("1/3", "0.3333333333"),
        ("25%", "25"),
        ("12 cm^2", "12"),
        ("USD 12", "12"),
        ("Rs 12", "12"),
        ("-0.0", "0"),
        ("123456789012345678901234567890123", "123456789012345678901234567890123"),
        *[(each, None) for each in ("1e999999999", "1e-999999999", "1/0", "3-5", "3 to 5", "3:30", "4, 9")],
        *[(each, None) for each in (r"2\sqrt{3}", "2π", "3 + 4", "not 5", "between 3 and 5", "4 and 9")],
        ("3 hours 20 minutes", None),
    ],
)
def test_numbers_become_plain_decimals(written, answer):
    assert read(f"Answer: {written}", NUMBER) == answer


@pytest.mark.parametrize("kind", ["number", "auto"])
@pytest.mark.parametrize(
    ("question", "reply", "answer"),
    [
        (PERCENT, "So, 17% of 240 is 40.8.", "40.8"),
        (PERCENT, "To find it, we multiply. 17% of 240 is 40.8.", "40.8"),
        (PERCENT, "Answer: 0.17 * 240 = 40.8", "40.8"),
        ("", "Answer: 1,000", "1000"),
    ],
)
def test_the_question_may_be_restated_before_a_number(question, reply, answer, kind):
    assert read(reply, Form(kind, question=question)) == answer


@pytest.mark.parametrize("kind", ["text", "auto"])
@pytest.mark.parametrize(
    ("question", "reply", "answer"),
    [
        (CAPITAL, "Paris", "Paris"),
        (CAPITAL, "It's Paris, France.", "Paris, France"),
        (CAPITAL, "The capital of France is Paris.", "Paris"),
        (CAPITAL, "The capital of France is **Paris**. It lies on the Seine.", "Paris"),
        (CAPITAL, "Answer: The capital of France is Paris.", "Paris"),
        (CAPITAL, "Answer: Paris (on the Seine)", "Paris (on the Seine)"),
        (CAPITAL, "The capital of France is not Lyon.", None),
        (CAPITAL, "France is a country in Europe. It has many cities.", None),
        ("What is the capital of Mexico?", "The capital of Mexico is Mexico City.", "Mexico City"),
        ("Who wrote The Hobbit?", "Answer: J. R. R. Tolkien", "J. R. R. Tolkien"),
        (PRIME, "No, 221 is not prime.", "No"),
        (PRIME, "Answer: 221 is prime", None),
        (PRIME, "Answer: Not prime", None),
        ("", "Answer: not prime", "not prime"),
        ("", "Answer: No. 10", "No. 10"),
        ("Where does the prime minister live?", "No. 10", "No. 10"),
        ("Where does the prime minister live?", "Answer: No. 10 Downing Street.", "No. 10 Downing Street"),
        ("Which symphony has a choir?", "Answer: Symphony No. 9, because of its finale.", "Symphony No. 9"),
        ("", "Answer: No. 221 is 13 times 17.", "No"),
        ("", "Answer: No. 3, 5 and 7 divide it.", "No"),
        (CAPITAL, "Answer: Lyon\nNein, doch Paris.", None),
        (CAPITAL, "Answer: Paris, because it is the seat of government", "Paris"),
        (CAPITAL, "Try another tool.", None),
        ("Which is larger, Mars or Venus?", "Answer: Venus is larger", "Venus is larger"),
        ("", "Answer: C++", "C++"),
        ("", "Answer: Apollo 11", "Apollo 11"),
        ("", "Answer: 7 December 1941", "7 December 1941"),
        ("", "Answer: Tender Is the Night", "Tender Is the Night"),
        ("", "Answer: __init__", "__init__"),
        ("", "Answer: 東京", "東京"),
    ],
)
def test_short_text(question, reply, answer, kind):
    assert read(reply, Form(kind, question=question)) == answer


@pytest.mark.parametrize(
    "reply",
    [
        "B",
        "b",
        "(B)",
        "Paris.",
        "B. Paris",
        "Answer: B",
        "Answer: **B)** Paris",
        "Answer: option B",
        "Answer: paris",
        "Answer: B because Lyon is smaller",
        "Answer: I think B",
        "The answer is ... B",
        r"\boxed{\text{B}}",
        "The correct option is (B).",
        "Based on what the text states:\nAnswer: B",
        "Prediction: B",
        "Both are large. [[B]]",
        "The answer is A. Actually, the answer is B.",
        '{"answer": "B"}',
    ],
)
def test_a_choice_by_letter_or_words(reply):
    assert read(reply, CITIES) == "Paris"


@pytest.mark.parametrize(
    ("choices", "reply", "answer"),
    [
        *[(CITIES.choices, f"Answer: {each}", None) for each in ("Z", "A, B", "A/B", "not Paris", "A. Paris")],
        (CITIES.choices, "Answer: A big city", None),
        (CITIES.choices, "A. Lyon\nB. Paris\nC. Nice\nD. Lille", None),
        (tuple("123456789"), "Answer: I am unable to choose", None),
        (tuple("123456789"), "Answer: I", "9"),
        (("O", "A", "B"), "Answer: A", "A"),
        (("O", "A", "B"), "Answer: O", "O"),
        (("O", "A", "B"), "Answer: B. A", "A"),
        (("C++", "C#", "Go"), "Answer: C++", "C++"),
        (("5", "-5", "0.5"), "Answer: -5", "-5"),
        (("yes", "no"), "No, 221 is not prime.", "no"),
        (("True", "False"), "Answer: no", "False"),
        (("No. 10", "No. 11"), "So it is No. 11.", "No. 11"),
        (("New York", "New York City"), "Answer: New York", "New York"),
        (("A cat", "A dog"), "Answer: A dog", "A dog"),
        (("4", "Cannot be determined"), "Answer: cannot be determined", "Cannot be determined"),
        (
            ("4", "Not enough information"),
            "Answer: (B) there is not enough information",
            "Not enough information",
        ),
        (tuple(f"item {at}" for at in range(30)), "Answer: AB", None),
        (("5", "-5", "0.5"), "Answer: 1/2", "0.5"),
        (("€50", "€60"), "Answer: $50", None),
        (("correct", "partially correct"), "Answer: correct (partially)", None),
        (("relevant", "irrelevant"), "Answer: relevant, not really", None),
        (("spam", "légitime"), "Answer: spam (pas vraiment)", None),
        (("yes", "no"), "Yes, I can help with that.", None),
        (("tie", "model_a", "model_b"), "Answer: A", "model_a"),
        (("tie", "Response A", "Response B"), "Answer: C", None),
        (CITIES.choices, "Answer: A, as well as C", None),
        (CITIES.choices, "Answer: B\nAuch C ist richtig.", None),
        (CITIES.choices, "Answer: ❌ B", None),
        (CITIES.choices, "(a) The first part of the question is about size.", None),
        (("7", "-7"), "Answer: A) -7", None),
        (("A>B", "A=B", "B>A"), "Answer: B > A", "B>A"),
        (("spam", "not spam"), "Answer: non-spam", "not spam"),
        (("toxic", "non-toxic"), "**Toxic**\n\nThe comment is friendly, so this label does not apply.", None),
        (CITIES.choices, "Answer: A\n\nEdit: I misread; it is the one on the Seine.", None),
        ((), "Answer: A", None),
    ],
)
def test_awkward_choices(choices, reply, answer):
    assert read(reply, Form("choice", choices)) == answer


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        (r"So $\boxed{\dfrac{\sqrt{3}}{2}}$.", r"\frac{\sqrt{3}}{2}"),
        (r"Answer: $\left(1, 2\right]$", "(1, 2]"),
        (r'{"answer": "\frac{\pi}{2}"}', r"\frac{\pi}{2}"),
        (r'{"answer": "2\\theta"}', r"2\theta"),
        (r"Answer: \frac{1}{2}", "0.5"),
        ("Answer: x = 4", "4"),
        ("Answer: 2x", "2x"),
        ("Answer: 2xy", "2xy"),
        ("Answer: 5!", "5!"),
        ("Answer: 2*x**2 + y**2", "2*x**2 + y**2"),
        ("Answer: (x - 1) (x + 1)", "(x - 1) (x + 1)"),
        ("Answer: y = 2x + 1", "y = 2x + 1"),
        ("Answer: x = 2 or x = 3", "x = 2 or x = 3"),
        ("Answer: 30 degrees", "30"),
        (r"The roots are \boxed{2} and \boxed{3}.", "2, 3"),
    ],
)
def test_mathematics(reply, answer):
    assert read(reply, Form("math")) == answer


def test_an_open_reply_is_read_as_its_headline():
    reply = "It has costs.\nRecommendation: Stay with separate repositories."
    assert read(reply, Form("open")) == "Stay with separate repositories."
    assert read(reply + "\nThe reas", Form("open"), cut=True) == "Stay with separate repositories."
    assert read("Recommendation: Stay wi", Form("open"), cut=True) is None


@pytest.mark.parametrize(
    ("reply", "prose"),
    [
        ("A monorepo eases sharing but slows builds. Overall, it is a trade-off for your team.", True),
        ("Answer: Move only once your build tooling can cope with the size of the whole tree.", True),
        ("Answer: Yes, but only once your build tooling can cope with the size of the whole tree.", True),
        ("It depends. Small teams gain from sharing code, and large ones pay for it in tooling.", True),
        ("Tooling matters most here. So, with 5 engineers a monorepo would probably suit you.", True),
        ("It has been the seat of government for many centuries.\nAnswer: Paris", False),
        ("The capital of France is Paris.", False),
        ("So, 17% of 240 is 40.8.", False),
        ("Answer: A or B", False),
        ("unsure", False),
        ("I'm sorry, but I can't help with that request, as it could cause harm.", False),
        ("", False),
    ],
)
def test_prose(reply, prose):
    assert is_prose(reply, CAPITAL if "France" in reply else PERCENT if "240" in reply else "") is prose


AUSTRALIA = "What is the capital of Australia?"
YES_NO = Form("choice", ("yes", "no"), PRIME)


@pytest.mark.parametrize(
    ("reply", "form", "answer"),
    [
        ("Answer: 3.10", Form("auto", (), "In what version did it come?"), "3.10"),
        ("Answer: 02108", Form("auto"), "02108"),
        ("Answer: 45 minutes", Form("auto"), "45 minutes"),
        ("Of course! The capital of Australia is Canberra.", Form("text", (), AUSTRALIA), "Canberra"),
        ("Nice one. The capital of Australia is Canberra.", Form("text", (), AUSTRALIA), "Canberra"),
        ("Sydney is the largest city, but Canberra is the capital.", Form("text", (), AUSTRALIA), None),
        ("Answer: Use the <think> tag", Form("text"), "Use the <think> tag"),
        ("Therefore, Response (A) is correct.", CITIES, None),
        ("Answer:\nA. Lyon - no\nB. Paris - yes", Form("choice", CITIES.choices, CAPITAL), None),
        ("Answer:\nB. Paris\n\nIt has been since 987.", CITIES, "Paris"),
        ("Answer:\nx = 2\nx = -2", Form("math"), None),
        (r"x = \boxed{2} or x = \boxed{-2}", NUMBER, None),
        ("Answer: $1.5M", NUMBER, "1500000"),
        ("Answer: £2.5bn", NUMBER, "2500000000"),
        ("Answer: 2 dozen", NUMBER, "24"),
        (r"Answer: 0.\overline{3}", NUMBER, None),
        ("Yes, I agree with Response A: 221 is not prime.", YES_NO, None),
        ("Yes, it looks prime at first, but 221 = 13 × 17, so it is not.", YES_NO, None),
    ],
)
def test_what_stands_near_an_answer_is_not_taken_for_it(reply, form, answer):
    assert read(reply, form) == answer
