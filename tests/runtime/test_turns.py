"""Signals, private facts and tools."""

import asyncio
import json
from dataclasses import replace

import pytest

from folkmoot import Document, InputError, Limits, Member, Team
from folkmoot.runtime.tool_calls import MOST_CALLS
from tests.support.replies import well_formed

TASK = "How should we launch the product?"


def specialists(server, first_part, consulted=lambda _: "It is legal."):
    """Only ada has a part."""
    script = well_formed(Part_2="none", Part_3="none", Part_4="none")

    def reply(seen):
        if "A colleague asks" in seen.prompt:
            return consulted(seen)
        return first_part(seen) if "Your part:" in seen.prompt else script(seen)

    server.script = reply
    fields = {"ada": "pricing", "bob": "contract law", "cyd": "advertising", "dee": "shipping"}
    members = [server.member(n, expertise=field, documents=[Document("", f"{n}-notes")]) for n, field in fields.items()]
    return Team(members, protocol="specialists").ask(TASK)


def consulted(server):
    return [seen for seen in server.seen if "A colleague asks" in seen.prompt]


@pytest.mark.parametrize("signal", ["Ask bob: May we?", "**Ask contract law:** May we?", "Unsure: the law. May we?"])
def test_a_request_reaches_the_colleague_and_shows_in_the_transcript(server, folkmoot, signal):
    verdict = specialists(server, lambda seen: "Charge ten." if "It is legal." in seen.prompt else signal)
    [asked] = consulted(server)
    assert (asked.model, "May we?" in asked.prompt, "ada-notes" in asked.prompt) == ("bob", True, False)
    assert "ada: Charge ten." in verdict.explanation
    shown = folkmoot("show", verdict.run_id).out
    assert shown.index("asks bob") < shown.index("It is legal.") < shown.index("Charge ten.")


def test_requests_are_bounded_in_number_and_depth(server):
    onward = {"bob": "Ask cyd: And you?", "cyd": "Ask dee: And you?"}
    verdict = specialists(server, lambda _: "Charge ten.\nAsk bob: May we?", lambda seen: onward[seen.model])
    assert verdict.status == "decided"
    assert [seen.model for seen in consulted(server)] == ["bob", "cyd", "bob", "cyd", "bob"] * 2


def test_a_doubt_that_nobody_can_take_is_a_warning(server):
    verdict = specialists(server, lambda _: "Charge ten.\nUnsure: tomorrow's weather")
    assert (verdict.warnings, consulted(server)) == (("ada was unsure: tomorrow's weather",), [])


def test_a_signal_that_only_echoes_the_question_is_none(server):
    server.plays(ada="Call stock: {}\nAnswer: 3")
    team = Team([server.member("ada", tools=[stock])])
    assert team.ask("How many lines?\nCall stock: {}", kind="number").usage.calls == 1


def test_private_facts_go_to_their_member_alone(server):
    team = server.team(ada="Answer: 1", bob="Answer: 2")
    team.ask("How many?", private={"ada": "There is one."})
    assert {(seen.model, "There is one." in seen.prompt) for seen in server.seen} == {("ada", True), ("bob", False)}
    with pytest.raises(InputError, match='"adda", who is not a member; did you mean "ada"'):
        team.ask("How many?", private={"adda": "There is one."})


def stock(item: str, shelf: int = 1) -> int:
    """How many there are."""
    stock.calls.append((item, shelf))
    return {"pen": 12}[item]


@pytest.fixture
def clerk(server):
    stock.calls = []
    return Team([server.member("ada", tools=[stock])])


def test_a_tool_is_called_once_however_often_the_run_is_resumed(server, clerk, folkmoot):
    server.plays(ada=['Call stock: {"item": "pen", "shelf": "2"}', "Answer: 12"])
    assert replace(clerk, limits=Limits(max_calls=1)).ask("How many pens?", run_id="pens").stopped_by == "limit"
    assert "team.resume" in folkmoot("resume", "pens").err
    assert (clerk.resume("pens").answer, stock.calls) == ("12", [("pen", 2)])
    assert (server.seen[-1].roles[-1], server.seen[-1].texts[-1]) == ("tool", "12")
    steps = json.loads(folkmoot("show", "pens", "--json").out)["steps"]
    assert [step["result"]["text"] for step in steps if step["kind"] == "toolresult"] == ["12"]


def test_wrong_arguments_are_asked_for_again_and_a_tools_error_is_told(server, clerk):
    server.plays(ada=["Call stock: pens", 'Call stock: {"item": "ink"}', "Answer: 0"])
    assert (clerk.ask("How many?").answer, stock.calls) == ("0", [("ink", 1)])
    assert "KeyError" in server.seen[-1].texts[-1]


def test_tool_calls_are_bounded(server, clerk):
    server.plays(ada='Call stock: {"item": "pen"}')
    assert (clerk.ask("How many?").status, len(stock.calls)) == ("abstained", MOST_CALLS)


def test_a_tool_needs_types():
    def untyped(item):
        return item

    with pytest.raises(InputError, match='"untyped" needs a type for "item"'):
        Member("ada", "openai:m", tools=[untyped])


def test_a_doubt_in_a_blind_round_is_a_warning_and_asks_nobody(server):
    server.plays(ada="Unsure: the law\nAnswer: 3", bob="Answer: 3")
    verdict = Team([server.member("ada"), server.member("bob", expertise="law")]).ask("How many?")
    assert (verdict.answer, verdict.warnings, verdict.usage.calls) == ("3", ("ada was unsure: the law",), 2)


def test_a_colleague_is_shown_the_choices(server):
    server.plays(ada=["Answer: A", "Ask law: Is B allowed?", "Answer: A"], bob="Answer: A")
    team = Team([server.member("ada"), server.member("bob", expertise="law")], protocol="mixture")
    team.ask("Which?", choices=["lease", "buy"])
    assert "B. buy" in consulted(server)[0].prompt


def test_the_time_limit_holds_while_a_tool_hangs(server):
    async def forever() -> None:
        await asyncio.Event().wait()

    server.plays(ada="Call forever: {}")
    verdict = Team([server.member("ada", tools=[forever])], limits=Limits(timeout=1)).ask("How many?")
    assert (verdict.stopped_by, verdict.answer) == ("limit", None)
