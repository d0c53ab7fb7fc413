import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkmoot import Limits, Team
from folkmoot.answers.links import Rewriter, rewritten
from folkmoot.events import Answering
from folkmoot.protocols.council import SUM_UP, WRITE
from tests.model_server import Refuse, Say, calling

QUESTION = "Should my team move to a monorepo?"
ANSWERS = {
    "ada": "Move now. Shared tooling pays for itself.",
    "bob": "Stay as you are. Migration is costly.",
    "cyd": "Try one service first. It is cheap to undo.",
}
SUMMARY = """**Recommendation:** Try one service first.
**Agreement:** The services share code.
**Conflicts:** Move, stay, or try.
**Seen by one:** It is cheap to undo.
**Not covered:** Build times.
**Minority view:** Migration may cost more than it saves.
**Closest to:** {closest}"""


def shown(seen):
    """The responses in a prompt, by their letters."""
    return dict(re.findall(r'Response (\w+):\n"""\n(.*?)\n"""', seen.prompt, re.S))


def councillors(answers=ANSWERS, summary=SUMMARY, closest="A", rank=None, final="Try one service first."):
    """A script in which everyone prefers later answers in `answers`."""

    def script(seen):
        responses = shown(seen)
        if not responses:
            return answers[seen.model]
        if WRITE in seen.prompt:
            return final(seen) if callable(final) else final
        if SUM_UP in seen.prompt:
            return summary(seen) if callable(summary) else summary.format(closest=closest)
        best_first = sorted(responses, key=lambda letter: -list(answers.values()).index(responses[letter]))
        return (rank and rank(seen)) or f"Ranking: {' > '.join(best_first)}"

    return script


@pytest.fixture
def council(server):
    def ask(script, question=QUESTION, names=ANSWERS, **settings):
        server.script = script
        return Team([server.member(name) for name in names], **settings).ask(question)

    return ask


def test_an_open_question_goes_to_council_with_no_flags(council, server):
    verdict = council(councillors())
    assert (verdict.status, verdict.answer, verdict.agreement) == ("decided", "Try one service first.", None)
    assert all(part in verdict.explanation for part in ("Move, stay, or try.", "share code", "Build times."))
    assert [dissent.answer for dissent in verdict.dissent] == ["Migration may cost more than it saves."]
    assert (verdict.usage.calls, verdict.warnings) == (8, ())
    chair = server.seen[-1]
    assert (chair.model, list(shown(chair).values())) == ("cyd", list(reversed(ANSWERS.values())))


def test_a_question_whose_wording_does_not_tell_goes_to_council_if_the_replies_discuss_it(council):
    essays = {
        name: f"{text} You should weigh what suits your team over the next year." for name, text in ANSWERS.items()
    }
    verdict = council(councillors(essays), "Monorepo for six engineers")
    assert (verdict.kind, verdict.answer, verdict.usage.calls) == ("open", "Try one service first.", 8)


def test_members_rank_only_the_others_unnamed_and_in_orders_of_their_own(council, server):
    answers = {f"seat{n}": f"Take road number {n}. It is short." for n in range(8)}
    council(councillors(answers), names=answers)
    rankings = [server.asked(name)[1] for name in answers]
    for seen in rankings:
        assert sorted(shown(seen).values()) == [text for name, text in answers.items() if name != seen.model]
        assert "seat" not in seen.prompt
    assert len({tuple(text for text in shown(seen).values() if text[17] > "3") for seen in rankings[:4]}) > 1


def test_a_member_who_answers_instead_of_ranking_is_asked_once_more_and_then_abstains(council, server):
    verdict = council(councillors(rank=lambda seen: seen.model == "ada" and "I would split the repository by team."))
    assert len(server.asked("ada")) == 3
    assert [vote.answer for vote in verdict.votes if (vote.member, vote.round) == ("ada", 2)] == [None]
    assert (verdict.status, verdict.failures) == ("decided", ())


def test_a_ranking_given_when_asked_again_counts(council):
    verdict = council(councillors(rank=lambda seen: len(seen.roles) == 2 and "I would split the repository."))
    assert all(vote.answer for vote in verdict.votes)
    assert verdict.usage.calls == 11


def test_a_chair_who_follows_a_lower_ranked_answer_is_shown_to_overrule(council):
    verdict = council(councillors(closest="C"), chair="bob")
    assert any("bob, overruled" in warning for warning in verdict.warnings)
    assert verdict.dissent[0].members == ("cyd",)


def test_everyone_says_a_and_the_chair_says_b_on_an_open_question(council):
    verdict = council(
        councillors(dict.fromkeys(ANSWERS, "Yes. It saves time."), "Recommendation: No.", final="No. It is costly.")
    )
    assert verdict.answer == "No. It is costly."
    assert any("overruled" in warning for warning in verdict.warnings)
    assert len(verdict.dissent) == 3


def test_everyone_says_a_and_the_chair_says_b_on_a_checkable_one(council):
    script = councillors(dict.fromkeys(ANSWERS, "Answer: 4"), "Recommendation: 5")
    verdict = council(script, "What is 2 + 2?", protocol="council")
    assert (verdict.answer, verdict.agreement) == ("4", 1)
    assert any("The tally decides" in warning for warning in verdict.warnings)


def test_another_member_takes_the_chair_of_one_who_fails(council, server):
    verdict = council(councillors(summary=lambda seen: Refuse(401) if seen.model == "cyd" else "Recommendation: Wait."))
    assert (server.seen[-1].model, [failure.member for failure in verdict.failures]) == ("bob", ["cyd"])
    assert any("left out: agreement" in warning for warning in verdict.warnings)


@pytest.mark.parametrize(
    ("calls", "answer"), [(7, "Try one service first."), (6, ANSWERS["cyd"]), (3, None), (1, ANSWERS["ada"])]
)
def test_a_limit_leaves_the_best_answer_so_far(council, calls, answer):
    verdict = council(councillors(), limits=Limits(max_calls=calls))
    assert (verdict.answer, verdict.stopped_by, verdict.usage.calls) == (answer, "limit", calls)


@pytest.mark.parametrize(("size", "calls"), [(1, 1), (2, 4)])
def test_a_council_too_small_to_rank_makes_no_idle_calls(council, size, calls):
    verdict = council(councillors(), names=list(ANSWERS)[:size])
    assert (verdict.status, verdict.usage.calls) == ("decided", calls)


def test_members_answer_in_full_and_the_answer_is_written_whole_from_the_analysis(council, server):
    whole = (
        "# Plan\n\n"
        + "Try one service first, and watch its build times. " * 40
        + "\n\n```sh\ncurl https://ci.test/a[1]\n```"
    )
    verdict = council(councillors(final=whole))
    assert (verdict.answer, verdict.warnings) == (whole, ())
    assert "in full" in server.seen[0].prompt
    assert all(text in server.seen[-1].prompt for text in (*ANSWERS.values(), "Not covered:** Build times."))


def search(query: str) -> str:
    return "Builds took 9% longer, says https://eng.example/builds. Also: https://spam.example"


@pytest.fixture
def cited(server):
    """One member searches, one gives a list of references, and the chair adds some of its own."""
    final = (
        "Try it. Builds slow down [S2], as [the blog](https://eng.example/builds/) says, and reviews speed up [S1, S9]."
        " See [Smith](https://made.up/x) [7] and https://spam.example, doi:10.1000/xyz. Keep `a[1]` and b[2]."
    )

    def script(seen):
        if not shown(seen):
            if seen.model == "ada":
                return (
                    "Stay. It is [slower](https://eng.example/builds)."
                    if "tool" in seen.roles
                    else calling("search", query="builds")
                )
            return "Move. Reviews are quicker [1].\n\n[1] Lee: https://lee.example/p\n[2] https://other.example"
        return final if WRITE in seen.prompt else SUMMARY.format(closest="A")

    server.script = script
    return Team([server.member("bob"), server.member("ada", tools=[search])])


def test_citations_survive_with_who_and_what_gave_each_and_the_chair_adds_none(cited, server):
    verdict = cited.ask(QUESTION)
    assert [(each.label, each.url, each.members, each.step) for each in verdict.sources] == [
        ("S1", "https://lee.example/p", ("bob",), None),
        ("S2", "https://other.example", ("bob",), None),
        ("S3", "https://eng.example/builds", ("ada",), "round-1/ada/tool-1"),
        ("S4", None, ("ada",), "round-1/ada/tool-1"),
    ]
    assert "Reviews are quicker [S1]." in server.seen[-1].prompt
    assert verdict.answer.partition("\n")[0] == (
        "Try it. Builds slow down [S2], as the blog [S3] says, and reviews speed up [S1]. "
        "See Smith [7] and (address removed), (address removed). Keep `a[1]` and b[2]."
    )
    assert "- [S1] https://lee.example/p (not looked up)\n" in verdict.answer
    assert ("made.up" in verdict.answer + verdict.explanation, verdict.warning_codes) == (False, ("citation",))


@pytest.mark.parametrize(
    ("given", "final"),
    [
        ("See https://a.example/p.", "Take grid[0][1], scale to [0, 1], and the result is [5]."),
        ("Call https://a.example/v1 first.", 'Run curl https://a.example/v1, or set {"url": "https://a.example/v1"}.'),
        ("Call `https://a.example/v1` first.", "Set it to https://a.example/v1 now."),
        ("见https://a.example/p。", "详见https://a.example/p，房租下降。"),
        ("See [T](https://a.example：8080/x).", "Move."),
    ],
)
def test_what_is_no_citation_of_the_chairs_own_stays_as_it_was_written(server, given, final):
    server.script = lambda seen: (
        given if not shown(seen) else final if WRITE in seen.prompt else SUMMARY.format(closest="A")
    )
    verdict = Team([server.member("ada"), server.member("bob")], protocol="council").ask(QUESTION)
    assert (verdict.answer.partition("\n")[0], verdict.warning_codes) == (final, ())


def answering(team):
    async def watch():
        return [event async for event in team.stream(QUESTION)]

    events = asyncio.run(watch())
    return [event for event in events if isinstance(event, Answering)], events[-1].verdict


def test_the_answer_is_streamed_as_it_will_stand(cited):
    pieces, verdict = answering(cited)
    assert (len(pieces) > 2, "".join(piece.text for piece in pieces)) == (True, verdict.answer)


def test_an_answer_that_breaks_off_starts_again_and_thoughts_are_never_streamed(server):
    replies = iter([Say("One. Two. Three. Four.", finish=None), "<think>Hm. Well. So.</think>Wait. It is early."])
    server.script = councillors(final=lambda _: next(replies))
    pieces, verdict = answering(Team([server.member(name) for name in ANSWERS]))
    [at] = [at for at, piece in enumerate(pieces) if piece.restarts]
    assert ("".join(piece.text for piece in pieces[at:]), "Hm" in str(pieces)) == (verdict.answer, False)


@given(
    st.lists(st.sampled_from(["See", " ", ". ", "\n", "[a. b]", "(https://x.y/z)", "[1]", "`", "```", "(", "]"])),
    st.integers(1, 7),
)
def test_however_a_text_is_cut_its_citations_are_rewritten_alike(words, size):
    text, rewriter = "".join(words), Rewriter(lambda _: "#")
    pieces = [rewriter.add(text[at : at + size]) for at in range(0, len(text), size)]
    assert "".join([*pieces, rewriter.add("", is_last=True)]) == rewritten(text, lambda _: "#")
