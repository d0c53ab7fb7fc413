import pytest

from folkmoot.answers import read_ranking


@pytest.mark.parametrize(
    ("reply", "order"),
    [
        ("A is thin.\nRanking: B > A > C", "BAC"),
        ("**Ranking:** Response B, Response A, and Response C.", "BAC"),
        ("ranking: b>a>c", "BAC"),
        ("FINAL RANKING:\n1. Response B - beats A\n2. Response A\n\n3. **Response C** (thin)", "BAC"),
        ("Ranking: 1. B 2. A 3. C", "BAC"),
        ('```json\n{"ranking": [\n"Response B",\n"A", "C"]}\n```', "BAC"),
        ("Ranking: B (clearest) > A (fair) > C", "BAC"),
        ("Ranking: A > B > C\nOn reflection:\nRanking: B > A > C", "BAC"),
        ("So I would say B > A > C.", "BAC"),
        ("1. Response B\n2. Response A", "BA"),
        ("B, A", "BA"),
        ("Ranking: B > A\nC was not worth ranking.", "BA"),
        ("Ranking: B > D > B > A", "BA"),
        ("Response C is best.", "C"),
        ("Answer: B", None),
        ("Ranking: A good question, but I cannot say.", None),
        ("Ranking: A = B", None),
        ("Ranking: <best> > <worst>", None),
        ("1. Response A is clear.\n2. Response B is long.", None),
        ("<think>Ranking: A > B</think>", None),
        ("", None),
    ],
)
def test_rankings(reply, order):
    assert read_ranking(reply, "ABC") == (order and tuple(order))


@pytest.mark.parametrize(
    "reply", ["Response B is best.", "I prefer Response B.", "Response B is better than Response A."]
)
def test_the_better_of_two_ranks_both(reply):
    assert read_ranking(reply, ["A", "B"]) == ("B", "A")


def test_labels_of_two_letters():
    assert read_ranking("Ranking: AA > A", ["A", "AA"]) == ("AA", "A")
