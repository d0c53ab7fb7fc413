import re

import pytest

from folkmoot import Team
from folkmoot.types.digests import plain_digest
from tests.support.replies import well_formed

AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")
BLIND = {
    "ada": "Sure!\n1. **Sell** day-old bread at half price.\n2. Start a loyalty card.",
    "bob": "- Sell the day-old bread for half the price.\n- Reward repeat customers with points.",
    "cyd": "Idea 1: Teach evening classes.\nIdea 2: Deliver to offices.",
}


@pytest.fixture
def verdict(server):
    def script(seen):
        shown = {text.split()[0]: n for n, text in re.findall(r"^(\d+)\. (.*)", seen.prompt, re.M)}
        if "Same:" in seen.prompt:
            return f"Same: {shown['Start']} = {shown['Reward']}"
        if "Best:" in seen.prompt:
            return "Best: " + " > ".join(shown[first] for first in ("Film", "Teach", "Sell") if first in shown)
        return "1. Film the lessons and stream them." if server.asked(seen.model)[1:] else BLIND[seen.model]

    server.script = script
    return Team([server.member(name) for name in BLIND], protocol="brainstorm").ask("What could a bakery try?")


def test_duplicates_merge_by_their_words_and_by_the_chair(verdict):
    ideas = {idea.text.split()[0]: idea for idea in verdict.ideas}
    assert sorted(ideas) == ["Deliver", "Film", "Sell", "Start", "Teach"]
    assert (ideas["Sell"].members, ideas["Start"].also) == (("ada", "bob"), ("Reward repeat customers with points.",))


def test_members_list_apart_from_different_angles_and_rank_only_the_others(verdict, server):
    assert (verdict.answer, verdict.usage.calls) == ("Film the lessons and stream them.", 10)
    assert [idea.text.split()[0] for idea in verdict.ideas[:3]] == ["Film", "Teach", "Sell"]
    listing = [seen.prompt for name in BLIND for seen in server.asked(name)[:2]]
    assert (len(set(listing)), any("loyalty card" in prompt for prompt in listing)) == (6, False)
    assert "Teach evening" not in server.asked("cyd")[2].prompt


def test_of_many_ideas_the_first_of_each_list_is_judged_by_all_the_others(server):
    def script(seen):
        if "Best:" in seen.prompt:
            return "Best: 3 > 1 > 2"
        return "\n".join(f"Idea {n}: {plain_digest([seen.prompt, n]).translate(AS_LETTERS)} {n}." for n in range(1, 7))

    server.script = script
    verdict = Team([server.member(name) for name in BLIND], protocol="brainstorm").ask("What could a bakery try?")
    judging = [seen for seen in server.seen if "Best:" in seen.prompt]
    judges = [{seen.model for seen in judging if idea.text in seen.prompt} for idea in verdict.ideas]
    assert judges == [BLIND.keys() - idea.members for idea in verdict.ideas[:6]] + [set()] * 30
    assert "".join(idea.text[-2] for idea in verdict.ideas) == "".join(place * 6 for place in "123456")
    assert [idea.score is None for idea in verdict.ideas] == [False] * 6 + [True] * 30


def test_an_idea_needs_no_full_stop(server):
    script = well_formed()
    server.script = lambda seen: "1. Sell coffee\n2. Lend tools" if "Idea 1:" in seen.prompt else script(seen)
    verdict = Team([server.member("ada")], protocol="brainstorm").ask("What could a library do?")
    assert {idea.text for idea in verdict.ideas} == {"Sell coffee", "Lend tools"}
