import pytest

from folkmoot.answers import guess_kind

QUESTIONS = {
    "number": [
        "What is the difference between 90 and 17?",
        "What is 17% of 240?",
        "12 * 12",
        "What is 9/12 as a percentage?",
        "What is 12/4?",
        "What is 9 / 11?",
        "Calculate 9/11",
        "What is the square root of 144?",
        "How many legs does a spider have?",
        "A crate holds 12 pears. Ann buys three crates. How many pears has she?",
        "A pen costs $3 and Bo buys 4. How much should he pay?",
        "A train covers 90 km in 2 hours. Find its speed.",
        "Convert 5 miles to km.",
    ],
    "math": ["Solve x^2 - 5x + 6 = 0.", "What is the derivative of sin(x)?", r"Simplify \frac{2x}{4}."],
    "text": [
        "What is the capital of France?",
        "Is 221 prime?",
        "Who wrote Emma?",
        "Which planet is largest?",
        "In what year did the Berlin Wall fall?",
    ],
    "open": [
        "What is the difference between Python 2 and Python 3?",
        "What is the product strategy for 2025 and 2026?",
        "What is wrong with my code: x = 5; print(y)",
        "Is Rust better than Go for web servers?",
        "Who was Napoleon?",
        "What's the fastest way to learn Spanish?",
        "What is the plot of Hamlet?",
        "Should my team move to a monorepo?",
        "How many engineers should we hire?",
        "We have 12 engineers and 3 products. How many more should we hire?",
        "Why is the sky blue?",
        "Write a poem about 3 cats.",
        "What is the best way to learn Rust?",
        "How do vaccines work?",
        "What is the difference between TCP and UDP?",
        "Is it worth upgrading to Python 3.13?",
        "Which database is better for analytics?",
    ],
    "auto": [
        "How do you say thank you in French?",
        "Write 0.75 as a fraction.",
        "",
        "monorepo",
        "1984",
        "What is 9/11?",
        "what's 24/7",
        "Quelle est la capitale de la France ?",
        "What is love?",
        "How much does a good laptop cost?",
        "How many moons has Mars, and what are they called?",
        "What is the value of a 4-day week?",
        "What changed between Python 2 and 3?",
    ],
}


@pytest.mark.parametrize(("question", "kind"), [(each, kind) for kind in QUESTIONS for each in QUESTIONS[kind]])
def test_guess(question, kind):
    assert guess_kind(question) == kind
