"""Agent frameworks, unmodified, with a served team for their model."""

import asyncio
import base64
import json

import openai
import pytest

from folkmoot import Member, Team
from folkmoot.protocols.council import WRITE
from tests.model_server import Say, calling
from tests.support.replies import well_formed

TASK, DONE = "What does Ann's order weigh?", "Ann's order weighs 12 kg."
streamed_or_not = pytest.mark.parametrize("stream", [False, True])
either_api = pytest.mark.parametrize("responses", [False, True])


@pytest.fixture
def ran():
    return []


@pytest.fixture
def tools(ran):
    def find_order(customer: str) -> str:
        """The number of a customer's order."""
        ran.append(customer)
        return "A7"

    def weigh(order: str, unit: str = "kg") -> str:
        """An order's weight."""
        ran.append(order)
        return "12"

    def cancel(order: str) -> str:
        """Cancel an order."""
        ran.append("cancelled")
        return "Cancelled."

    return {tool.__name__: tool for tool in (find_order, weigh, cancel)}


@pytest.fixture
def url(server, serve):
    """Of a team whose first member calls the wrong tool throughout. The others spell their arguments differently."""

    def sound(seen):
        results = [text for role, text in zip(seen.roles, seen.texts, strict=True) if role == "tool"]
        second = calling("weigh", order="A7") if seen.model == "a" else calling("weigh", unit="kg", order="A7")
        return {(): calling("find_order", customer="Ann"), ("A7",): second, ("A7", "12"): DONE}[tuple(results)]

    return serve(server.team(wrong=calling("cancel", order="A7"), a=sound, b=sound)).url + "/v1"


def specs(tools, responses):
    from folkmoot.types.tools import tool_for

    named = [{"name": name, "parameters": json.loads(tool_for(tool).spec.schema)} for name, tool in tools.items()]
    return [{"type": "function", **(each if responses else {"function": each})} for each in named]


@streamed_or_not
def test_openais_client_with_chat_completions(url, tools, ran, stream):
    chat, messages = openai.OpenAI(base_url=url, api_key="-").chat.completions, [{"role": "user", "content": TASK}]
    given = {"model": "team", "tools": specs(tools, False)}
    while True:
        if stream:
            with chat.stream(messages=messages, **given) as streaming:
                choice = streaming.until_done().current_completion_snapshot.choices[0]
        else:
            choice = (done := chat.create(messages=messages, **given)).choices[0]
            agreement = 2 / 3 if choice.message.tool_calls else None
            assert (done.usage.total_tokens, done.folkmoot["agreement"]) == (360, agreement)
        if choice.finish_reason != "tool_calls":
            break
        messages.append(choice.message.model_dump())
        for call in choice.message.tool_calls:
            result = tools[call.function.name](**json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    assert (choice.message.content, ran) == (DONE, ["Ann", "A7"])


@streamed_or_not
def test_openais_client_with_responses(url, tools, ran, stream):
    api, items = openai.OpenAI(base_url=url, api_key="-").responses, [{"role": "user", "content": TASK}]
    given = {"model": "team", "tools": specs(tools, True), "instructions": "Be exact."}
    while True:
        if stream:
            with api.stream(input=items, **given) as streaming:
                done = streaming.get_final_response()
        else:
            done = api.create(input=items, **given)
        assert (done.usage.total_tokens, done.folkmoot["run_id"] in done.id) == (360, True)
        if done.output_text:
            break
        for call in done.output:
            result = tools[call.name](**json.loads(call.arguments))
            items += [call, {"type": "function_call_output", "call_id": call.call_id, "output": result}]
    assert (done.output_text, ran) == (DONE, ["Ann", "A7"])


@streamed_or_not
@either_api
def test_pydantic_ai(url, tools, ran, responses, stream, monkeypatch):
    from pydantic_ai import Agent

    monkeypatch.setenv("OPENAI_BASE_URL", url)
    monkeypatch.setenv("OPENAI_API_KEY", "-")
    agent = Agent(f"openai-{'responses' if responses else 'chat'}:team", tools=tools.values(), instructions="Be exact.")

    async def run():
        if not stream:
            return (await agent.run(TASK)).output
        async with agent.run_stream(TASK) as result:
            return await result.get_output()

    assert (asyncio.run(run()), ran) == (DONE, ["Ann", "A7"])


@streamed_or_not
@either_api
def test_langchain(url, tools, ran, responses, stream):
    from langchain.agents import create_agent
    from langchain_openai import ChatOpenAI

    model = ChatOpenAI(model="team", base_url=url, api_key="-", streaming=stream, use_responses_api=responses)
    agent = create_agent(model, [*tools.values()], system_prompt="Be exact.")
    assert (agent.invoke({"messages": [("user", TASK)]})["messages"][-1].text, ran) == (DONE, ["Ann", "A7"])


@pytest.fixture
def proposed(server, serve, tools):
    """What the team makes of its members' replies: its calls, or its text."""

    def propose(*replies, nested=False, **given):
        team = server.team(**{f"m{at}": reply for at, reply in enumerate(replies)})
        app = serve(Team([Member("inner", team=team)]) if nested else team)
        body = {"model": "team", "messages": [{"role": "user", "content": TASK}], "tools": specs(tools, False), **given}
        reply = app.post("/v1/chat/completions", json=body)
        assert reply.status_code == 200, reply.text
        message = reply.json()["choices"][0]["message"]
        calls = [call["function"] for call in message.get("tool_calls", ())]
        return [(call["name"], *json.loads(call["arguments"]).values()) for call in calls] or message["content"]

    return propose


def weighing(*orders):
    return Say("", calls=tuple(("weigh", {"order": order}) for order in orders))


@pytest.mark.parametrize(
    ("replies", "given", "result"),
    [
        ([weighing("B2"), weighing("A7"), weighing("A7")], {}, [("weigh", "A7")]),
        ([weighing("B2"), weighing("A7"), weighing("A7")], {"nested": True}, [("weigh", "A7")]),
        ([weighing("A7", "B2"), weighing("B2", "A7", "C1"), weighing("A7")], {}, [("weigh", "A7"), ("weigh", "B2")]),
        ([weighing("C1", "A7 x", "A7 y", "C1")] * 2, {}, [("weigh", each) for each in ("C1", "A7 x", "A7 y", "C1")]),
        ([weighing("C1", "A7 x", "A7 y")] * 2, {"parallel_tool_calls": False}, [("weigh", "C1")]),
        (["It weighs 12 kg, and ships today."], {"tool_choice": "none"}, "It weighs 12 kg, and ships today."),
        ([weighing("A7", "B2")] * 2, {"parallel_tool_calls": False}, [("weigh", "A7")]),
        (
            ["It is heavy.", weighing("blue chair"), weighing("red oak table"), weighing("the red table")],
            {},
            [("weigh", "red oak table")],
        ),
        ([calling("weigh", order=7), calling("rm", path="/"), weighing("A7")], {}, [("weigh", "A7")]),
        (["It is heavy.", "It is heavy.", weighing("A7")], {"tool_choice": "required"}, [("weigh", "A7")]),
        ([weighing("A7"), "It is 3 kg.", "It weighs 12 kg.", "It weighs 12 kg in all."], {}, "It weighs 12 kg."),
        (["It is 12.\nObservation: no"], {"stop": "\nObservation:"}, "It is 12."),
        ([["It is 12.", '{"kg": 12}']], {"response_format": {"type": "json_object"}}, '{"kg": 12}'),
    ],
)
def test_the_vote_is_on_the_tool_and_then_on_its_arguments(proposed, replies, given, result):
    assert proposed(*replies, **given) == result


def test_the_winning_arguments_keep_their_order_and_a_forced_call_that_nobody_makes_is_an_error(server, serve):
    sort = {"type": "function", "function": {"name": "sort", "parameters": {"type": "object"}}}
    body = {
        "model": "team",
        "messages": [{"role": "user", "content": TASK}],
        "tools": [sort],
        "tool_choice": "required",
    }
    app = serve(server.team(a=[calling("sort", year=-1, author=1), "No."]))
    [call] = app.post("/v1/chat/completions", json=body).json()["choices"][0]["message"]["tool_calls"]
    assert [*json.loads(call["function"]["arguments"])] == ["year", "author"]
    assert app.post("/v1/chat/completions", json=body).status_code == 502


def test_a_named_tool_is_the_only_one_offered(proposed, server):
    proposed(weighing("A7"), tool_choice={"type": "function", "function": {"name": "weigh"}})
    body = server.seen[0].body
    assert ([tool["function"]["name"] for tool in body["tools"]], body["tool_choice"]) == (["weigh"], "required")


@either_api
def test_an_image_reaches_the_members(server, serve, responses):
    client = openai.OpenAI(base_url=serve(server.team(a="Answer: 4")).url + "/v1", api_key="-")
    url = "data:image/png;base64," + base64.b64encode(b"\x89PNG\r\n\x1a\n").decode()
    if responses:
        content = [{"type": "input_text", "text": "How many cats?"}, {"type": "input_image", "image_url": url}]
        client.responses.create(model="team", input=[{"role": "user", "content": content}])
    else:
        content = [{"type": "text", "text": "How many cats?"}, {"type": "image_url", "image_url": {"url": url}}]
        client.chat.completions.create(model="team", messages=[{"role": "user", "content": content}])
    assert url in json.dumps(server.seen[0].body)


@either_api
def test_an_open_answer_streams_while_it_is_written_and_ends_at_a_stop(server, serve, hold, responses):
    usual = well_formed()
    server.script = lambda seen: (
        hold.saying("Move now. It pays. Soon. END Never.") if WRITE in seen.prompt else usual(seen)
    )
    client = openai.OpenAI(base_url=serve(Team([server.member("a"), server.member("b")])).url + "/v1", api_key="-")
    asked = [{"role": "user", "content": "Should we move?"}]
    if responses:
        pieces = (
            getattr(event, "delta", "") for event in client.responses.create(model="team", input=asked, stream=True)
        )
    else:
        chunks = client.chat.completions.create(model="team", messages=asked, stream=True, stop=[" END"])
        pieces = (chunk.choices[0].delta.content or "" for chunk in chunks)
    first = next(filter(None, pieces))
    hold.set()
    assert (len(first) < 20, first + "".join(pieces)) == (True, "Move now. It pays. Soon." + " END Never." * responses)


@pytest.mark.parametrize(
    ("given", "param"),
    [
        ({"previous_response_id": "resp_1"}, "previous_response_id"),
        ({"tools": [{"type": "web_search"}]}, "tools[0].type"),
        ({"text": {"verbosity": "low"}}, "text.verbosity"),
        ({"input": [{"type": "item_reference", "id": "1"}]}, "input[0].type"),
        ({"input": []}, "input"),
    ],
)
def test_what_responses_cannot_honour_is_refused_by_name(server, serve, given, param):
    sent = serve(server.team(a="")).post("/v1/responses", json={"model": "team", "input": "Hello", **given})
    assert (sent.status_code, sent.json()["error"]["param"], server.seen) == (400, param, [])
