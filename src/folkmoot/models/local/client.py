"""An embedded model as a `Model`."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any

import aiohttp

from folkmoot.background import from_any_thread, in_background
from folkmoot.errors import InputError
from folkmoot.models.chat import Completion, Message, ModelError, OnProgress, Order, Request, ToolCall, Usage, vote_text
from folkmoot.models.compat import ONE_USE, Compatible, open_client
from folkmoot.models.faults import Faults
from folkmoot.models.local import tagged_calls as tagged
from folkmoot.models.local.catalogue import KNOWN
from folkmoot.models.local.engine import CONTEXT, Engine, engine_for
from folkmoot.models.local.files import fetch_known, gguf_file
from folkmoot.models.local.grammar import ANSWER, ending_grammar, grammar, lead
from folkmoot.models.local.processor import using_processor
from folkmoot.models.local.scoring import NoChoice, Tokens, averaged, choice_probabilities
from folkmoot.models.spec import NO_SEARCH, QUEUED_SILENCE, ModelSpec, price_of
from folkmoot.models.structured import StructuredOutput
from folkmoot.models.tool_use import in_text

# The engine's DRY sampler: a penalty on carrying on a run of tokens that it has seen, which grows with the run.
AGAINST_COPYING = {"dry_multiplier": 1.0, "dry_allowed_length": 3}
THINKING_MARKS = ("think>", "enable_thinking", "[THINK]", "<|channel|>")  # in a chat template
NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}}
LISTED_TOKENS = 100  # the likeliest, whose probabilities the engine gives
# The engine gives no probabilities with a token that is part of a character, so what it writes is held to ASCII.
PLAIN_TOKEN = {"grammar": "root ::= [ -~]+"}
PICK = 'Which tool is needed next? Reply with its name, or with "none" if you can answer now.'
NO_TOOL = ("none", "None")
FILL_IN = "Give the arguments with which to call {name} for that, as one JSON object."
MOST_SPELT = 10_000  # texts whose tokens are remembered


async def embed(
    spec: ModelSpec, members: int, team: Sequence[str], closing: AsyncExitStack, report: OnProgress
) -> "EmbeddedModel":
    """Fetch, convert and load the model as needed, with a slot for each of its `members`.

    `team` names all the team's embedded models. The known ones are fetched before any is loaded.
    """
    if spec.web_search:
        raise InputError(NO_SEARCH)
    relay, context = from_any_thread(report), spec.context or CONTEXT
    await in_background(lambda: fetch_known(team, relay))
    engine = await in_background(lambda: engine_for(gguf_file(spec.name, relay), members, context, relay))
    return EmbeddedModel(spec, engine, await open_client(engine.key, spec.timeout or QUEUED_SILENCE, closing))


def _adding(request: Request, paragraph: str) -> Request:
    *earlier, last = request.messages
    return replace(request, messages=(*earlier, Message(last.role, f"{last.text}\n\n{paragraph}")))


def _closed(schema: str) -> dict[str, Any]:
    """Unless a tool's schema asks for further arguments, it takes none: a small model would make some up."""
    given = json.loads(schema)
    return {"additionalProperties": False, **given} if "properties" in given else dict(given)


class EmbeddedModel:
    drops_overflow = False

    def __init__(self, spec: ModelSpec, engine: Engine, client: aiohttp.ClientSession) -> None:
        self.endpoint, self.context, self.price = f"{engine.url}/", engine.context, price_of(spec, "local")
        self._engine, self._client, self._is_known = engine, client, spec.name in KNOWN
        self._faults = Faults("the embedded model", "the engine's key", (engine.key,))
        self._spelt: dict[str, Tokens] = {}
        self._template: str | None = None
        self._chat = Compatible(
            client=client,
            name="local",
            endpoint=self.endpoint,
            faults=self._faults,
            context=self.context,
            price=self.price,
            extras=self._settings,
            keeps_alive=False,
            extra_body=spec.extra_body,
            structured=StructuredOutput(is_supported=False),  # it has a grammar, which needs no JSON
        )

    async def served_context(self) -> int:
        return self.context

    async def weights(self) -> None:
        """Its weights are part of its member's identity."""

    async def complete(self, request: Request, on_text: Callable[[str], None]) -> Completion:
        async with using_processor(self._engine.url):
            if request.tools:
                return await self._with_tools(request, on_text)
            return await (self._vote(request) if request.orders else self._chat.complete(request, on_text))

    async def _with_tools(self, request: Request, on_text: Callable[[str], None]) -> Completion:
        """A small model cannot write a call unaided. So it picks a tool by its probabilities, and then fills it in."""
        plain, tools = in_text(request, ""), {tool.name: tool for tool in request.tools}
        if request.tool_choice == "none":
            return await self._chat.complete(plain, on_text)
        if tagged.TAG in await self._chat_template():
            return await self._with_tagged_calls(request, plain, on_text)
        spellings = {name: (name,) for name in tools} | ({"": NO_TOOL} if request.tool_choice == "auto" else {})
        try:
            found, read, steps = await self._scored(Order(_adding(plain, PICK).messages, spellings))
        except NoChoice:
            found, read, steps = dict.fromkeys(reversed(spellings), 1 / len(spellings)), 1, 1
        if tool := tools.get(max(found, key=found.__getitem__)):
            schema = json.dumps(_closed(tool.schema))
            asked = replace(_adding(plain, FILL_IN.format(name=tool.name)), shape=(), ending=None, schema=schema)
            done = await self._chat.complete(asked, lambda _: None)
            call = ToolCall(f"call_{len(request.messages)}", tool.name, done.text.strip())
            done = done if done.cut else replace(done, text="", calls=(call,))
        else:
            done = await self._chat.complete(plain, on_text)
        return replace(done, usage=done.usage + Usage(0, read, steps), tool_chances=averaged([found]))

    async def _with_tagged_calls(self, request: Request, plain: Request, on_text: Callable[[str], None]) -> Completion:
        """The same, in the form that the model was trained on. Asked in words, it declines tools that it needs."""
        text = (await self._ask("apply-template", {**tagged.for_template(request), **NO_THINKING}))["prompt"]
        prompt, [tag, *_] = await self._prompt(text), await self._prompt(tagged.TAG, is_start=False)
        first, newline = await self._next_tokens(prompt), await self._tokens_of("\n")
        later = first.get(newline[0], 0) * (await self._next_tokens([*prompt, *newline])).get(tag, 0)
        calls = 1.0 if request.tool_choice == "required" else min(1.0, first.get(tag, 0) + later)
        text += "\n" * (later > first.get(tag, 0)) + tagged.TAG + tagged.BEFORE_NAME
        prompt, schemas = await self._prompt(text), {tool.name: tool.schema for tool in request.tools}
        spellings = [(await self._tokens_of(name + tagged.AFTER_NAME), name) for name in schemas]
        try:
            named = await choice_probabilities(spellings, lambda start: self._next_tokens([*prompt, *start]))
        except NoChoice:
            named = dict.fromkeys(schemas, 1 / len(schemas))
        chances = averaged([{"": 1 - calls, **{name: calls * chance for name, chance in named.items()}}])
        if calls < 0.5:
            done = await self._chat.complete(plain, on_text)
            return replace(done, usage=done.usage + Usage(0, len(prompt), 1), tool_chances=chances)
        name = max(named, key=named.__getitem__)
        prompt = await self._prompt(f"{text}{name}{tagged.AFTER_NAME}{tagged.BEFORE_ARGUMENTS} ")
        body = {"prompt": prompt, "json_schema": _closed(schemas[name]), "temperature": request.temperature or 0}
        reply = await self._ask("completion", {**body, "seed": request.seed or 0, "n_predict": self._cap(request)})
        usage = Usage.counted(len(prompt), reply["tokens_predicted"], reply["content"], self.price)
        if reply["stop_type"] == "limit":
            return Completion(reply["content"], usage, cut=True, tool_chances=chances)
        call = ToolCall(f"call_{len(request.messages)}", name, reply["content"].strip())
        return Completion("", usage, calls=(call,), tool_chances=chances)

    async def _vote(self, request: Request) -> Completion:
        """The tokens that it writes are counted as one for each time that its probabilities are read."""
        try:
            distributions, read, written = zip(*[await self._scored(order) for order in request.orders], strict=True)
        except NoChoice:
            message = 'it would not begin its reply with a choice. To have it write its reasons, set reasoning = "low".'
            raise ModelError(message, "unusable", Usage(1)) from None
        text = vote_text(distribution := averaged(distributions))
        return Completion(text, Usage.counted(sum(read), sum(written), text, self.price), distribution=distribution)

    async def _scored(self, order: Order) -> tuple[dict[str, float], int, int]:
        """Each choice's probability, and how many tokens were read and written."""
        messages = [{"role": message.role, "content": message.text} for message in order.messages]
        text = (await self._ask("apply-template", {"messages": messages, **NO_THINKING}))["prompt"] + ANSWER
        prompt, steps = await self._prompt(text), 0

        async def next_tokens(start: Tokens) -> dict[int, float]:
            nonlocal steps
            steps += 1
            return await self._next_tokens([*prompt, *start])

        # After the label, since a word at the start of a text may have other tokens.
        label = len(await self._tokens_of(ANSWER))
        spellings = [
            ((await self._tokens_of(f"{ANSWER} {spelling}"))[label:], choice)
            for choice, own in order.spellings.items()
            for spelling in own
        ]
        return await choice_probabilities(spellings, next_tokens), len(prompt), max(steps, 1)

    async def _prompt(self, text: str, *, is_start: bool = True) -> list[int]:
        return list((await self._ask("tokenize", {"content": text, "add_special": is_start}))["tokens"])

    async def _next_tokens(self, prompt: list[int]) -> dict[int, float]:
        body = {"prompt": prompt, "n_predict": 1, "n_probs": LISTED_TOKENS, "temperature": 0}
        reply = await self._ask("completion", body | PLAIN_TOKEN)
        listed = (each for step in reply.get("completion_probabilities", ()) for each in step["top_logprobs"])
        return {each["id"]: math.exp(each["logprob"]) for each in listed}

    def _cap(self, request: Request) -> int:
        """On the tokens of a reply. There is always one, since small models can loop for ever."""
        return request.max_tokens or self.context // 4

    async def _settings(self, request: Request) -> dict[str, object]:
        most = self._cap(request)
        body: dict[str, object] = {"seed": request.seed, "max_tokens": most}
        # The default models would spend their whole cap on thinking.
        may_think = request.reasoning in ("medium", "high") or not (request.reasoning or self._is_known)
        if request.shape:
            leads = {text: await self._tokens_of(text) for text in map(lead, request.shape)}
            body["grammar"] = grammar(request.shape, leads)
        elif request.schema:
            body["json_schema"] = json.loads(request.schema)
        elif (ending := request.ending) and (
            ending.is_alone or (ending.options and not (may_think and await self._can_think()))
        ):
            body["grammar"] = ending_grammar(ending, await self._tokens_of(ANSWER), most)
        # Under a grammar, all that a thinking model writes would be taken for its thoughts.
        if body.keys() & {"grammar", "json_schema"} or not may_think:
            body |= NO_THINKING
        if any(line.fresh for line in request.shape):
            body |= {**AGAINST_COPYING, "dry_penalty_last_n": self.context}
        return body

    async def _chat_template(self) -> str:
        if self._template is None:
            self._template = str((await self._ask("props")).get("chat_template", ""))
        return self._template

    async def _can_think(self) -> bool:
        template = await self._chat_template()
        return any(mark in template for mark in THINKING_MARKS)

    async def _tokens_of(self, text: str) -> Tokens:
        if text not in self._spelt:
            if len(self._spelt) >= MOST_SPELT:
                self._spelt.clear()
            tokens = (await self._ask("tokenize", {"content": text, "parse_special": False}))["tokens"]
            self._spelt[text] = tuple(tokens)
        return self._spelt[text]

    async def _ask(self, route: str, body: Mapping[str, object] | None = None) -> Any:
        """The reply of one of the engine's own routes."""
        url = f"{self._engine.url.removesuffix('/v1')}/{route}"
        try:
            async with self._client.request("POST" if body else "GET", url, json=body, headers=ONE_USE) as sent:
                reply = json.loads((await sent.read()).decode(errors="replace"))
        except aiohttp.ServerTimeoutError:
            raise self._faults.silent() from None
        except aiohttp.ClientError as error:
            raise self._faults.broke_off(error) from None
        if sent.status != 200:
            raise self._faults.refused(sent.status, reply, None)
        return reply
