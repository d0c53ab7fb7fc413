import itertools

import pytest

from folkmoot import Member
from folkmoot.protocols.rounds import blind
from folkmoot.runtime.pairs import both_orders
from folkmoot.types.question import Question
from folkmoot.types.turn import Turn

ADA, BO = Member("ada", "local:our/model"), Member("bo", "local:our/model")
LABELS = ("billing", "bug", "other")
MANY = tuple(f"topic {n}" for n in range(12))


def orders(question, member=ADA):
    return blind(question, at_once=True).prompt(member).orders("", 0)


def test_the_order_in_which_choices_are_given_changes_nothing():
    first, *rest = (orders(Question("I was charged twice.", each)) for each in itertools.permutations(LABELS))
    assert all(each == first for each in rest)
    forwards, backwards = ([*order.spellings] for order in first)
    assert forwards == backwards[::-1]
    for order in first:
        for choice, (letter, *_) in order.spellings.items():
            assert f"\n{letter}. {choice}" in order.messages[-1].text


@pytest.mark.parametrize("choices", [("x", "y", "None of the above"), ("x", "y", "Both A and B"), ("A", "B", "C")])
def test_choices_that_refer_to_their_places_keep_them(choices):
    assert [tuple(order.spellings) for order in orders(Question("Which?", choices))] == [choices]


def test_many_labels_come_before_the_text_in_an_order_that_is_the_members_own():
    [one], [other] = (orders(Question(text, MANY)) for text in ("First row.", "Second row."))
    assert one.messages[-1].text.removesuffix("First row.") == other.messages[-1].text.removesuffix("Second row.")
    assert one.spellings["topic 3"] == ("topic 3", "Topic 3")
    assert [*orders(Question("First row.", MANY), BO)[0].spellings] != [*one.spellings]


def test_no_spelling_belongs_to_two_choices():
    for order in orders(Question("Which?", ("turkey", "Turkey", "a rock"))):
        spellings = [spelling for own in order.spellings.values() for spelling in set(own)]
        assert len(spellings) == len(set(spellings))


@pytest.mark.parametrize(
    ("text", "choices", "reasons"),
    [
        ("Is 221 prime?", ("yes", "no"), True),
        ("Ann has 3 boxes of 12 eggs. How many eggs?", ("15", "36 eggs", "$48"), True),
        ("Is 17 * 3 over 50?", ("yes", "no"), True),
        ("I was charged $20 twice on 2026-03-04, order 55-12.", LABELS, False),
        ("I have tried 5 times to pay, after 2 plus years with you.", LABELS, False),
        ("Is 17 times 3 over 50?", ("yes", "no"), True),
        ("Is 17 minus three even?", ("yes", "no"), True),
        ("In which year did the war end?", ("1944", "1945"), False),
    ],
)
def test_a_member_reasons_first_only_for_arithmetic(text, choices, reasons):
    assert bool(orders(Question(text, choices))) != reasons
    assert orders(Question(text, choices), Member("ada", ADA.model, reasoning="off"))


@pytest.mark.parametrize("settings", [{"reasoning": "low"}, {"samples": 3}, {"temperature": 1}, {"model": "ollama:m"}])
def test_a_member_whose_settings_ask_for_a_reply_writes_one(settings):
    assert not orders(Question("Which?", LABELS), Member("ada", **{"model": ADA.model, **settings}))


def test_a_student_in_a_folder_is_asked_as_it_was_trained(tmp_path):
    assert not orders(Question("Which?", LABELS), Member("student", f"local:{tmp_path}"))


def test_a_choice_that_is_given_twice_is_listed_once():
    assert orders(Question("Which?", ("Paris", "Paris", "Lyon"))) == orders(Question("Which?", ("Paris", "Lyon")))


def test_a_pair_is_decided_by_the_mean_of_both_orders_though_each_favours_the_first_place():
    given = Turn("ada", 1, answer="old", distribution={"old": 0.55, "new": 0.45})
    swapped = Turn("ada", 1, answer="new", distribution={"new": 0.9, "old": 0.1})
    turn = both_orders(given, swapped, Question("Which?", ("old", "new"), candidates=("x", "y")))
    assert (turn.answer, turn.probability, turn.orders) == ("new", 0.675, ("old", "new"))
