"""A model in a member's seat: its prompt fitted to its context, and retried with backoff."""

import itertools
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from folkmoot.answers import visible
from folkmoot.models.chat import Model, Request, Role, Usage
from folkmoot.models.rate_limiter import limiter_for
from folkmoot.runtime.call import REPLY_ROOM, TOO_LONG, Call
from folkmoot.runtime.context import RunContext
from folkmoot.runtime.limits import LimitReached
from folkmoot.runtime.reuse import ReplyKeys, Reuse
from folkmoot.types.config import Member
from folkmoot.types.digests import digest, voice
from folkmoot.types.events import AskedAgain
from folkmoot.types.format_5 import reply_key_5
from folkmoot.types.prompt import SHORTEST_QUOTE, Prompt, likely_tokens
from folkmoot.types.tools import Tool
from folkmoot.types.turn import Attempt, Reply, TurnPlace

# After so many questions in a row, a model that is out of reach is left alone for so many seconds.
MOST_OUTAGES, REST = 10, 30.0


@dataclass(frozen=True)
class ServedContext:
    """The context that a server said it has, as it is journalled, so that a resumed run shortens its prompts alike."""

    TAG: ClassVar[str] = "servedcontext"
    tokens: int | None


@dataclass
class _Outage:
    """Keeps a dead server or a wrong key from costing every row of a table its full round of retries."""

    count: int = 0
    error: str = ""
    since: float = 0.0

    @property
    def holds(self) -> bool:
        return self.count >= MOST_OUTAGES and time.monotonic() < self.since + REST

    def note(self, attempt: Attempt) -> None:
        if attempt.error is None:
            self.count = 0
        elif attempt.final and attempt.fault in ("fatal", "transient", "throttled"):
            self.count, self.error, self.since = self.count + 1, attempt.error, time.monotonic()


class ModelSpeaker:
    def __init__(self, model: Model, reuse: Reuse, tools: Mapping[str, Tool]) -> None:
        self.model, self.tools, self.outage, self._reuse = model, tools, _Outage(), reuse

    async def speak(self, context: RunContext, member: Member, place: TurnPlace, prompt: Prompt, among: int) -> Reply:
        limiter, persona = limiter_for(self.model.endpoint), member.character(prompt.quotes_peers)
        window = await self._context_window(context, member, place, prompt, persona)
        room, offered = _room(member, window), _offered(prompt)
        room = room and max(1, room - sum(len(text) for _, text in offered) // 3)
        allowance = prompt.allowance_within(persona, room)
        tries, successes, wait = 0, limiter.successes, 0.0
        attempts: list[Attempt] = []
        for number in itertools.count(1):
            messages = prompt.messages(persona, allowance)
            if self.model.drops_overflow and room is not None and likely_tokens(messages) > room:
                return Reply(
                    error=f"the prompt would overflow {window} tokens of context. {TOO_LONG}", fault="overflow"
                )
            path = f"{place.path}/attempt-{number}"
            sent = [*((message.role, message.written) for message in messages), *offered]
            keys = _reuse_keys(context, member, place, sent, prompt) if context.scope.job.reuses else None
            seed = context.seed_at(keys.today if keys else path) if member.is_embedded else 0  # no other is given one
            form = prompt.shape, prompt.schema, prompt.ending, member.reasoning
            orders = prompt.orders(persona, allowance) if prompt.listings else ()
            request = Request(
                messages,
                member.max_tokens,
                member.temperature,
                seed,
                *form,
                orders,
                member.top_p,
                prompt.tools,
                prompt.tool_choice,
                prompt.web_search,
            )
            replayed, went_on = context.steps.has(path), context.steps.has(f"{place.path}/attempt-{number + 1}")
            call = Call(member, self.model, context, place, path, request, among, tries, allowance > SHORTEST_QUOTE)
            parts = (("model", member.model), *sent)
            essentials = partial(prompt.essentials, allowance) if context.accepts_rewording else None
            try:
                effect = partial(self._attempt, call, wait, keys)
                attempt = await context.steps.step(path, effect, Attempt, parts, essentials=essentials)
            except LimitReached as reached:
                if not attempts:
                    raise
                context.budget.reach(reached.limit)
                break
            attempts.append(attempt)
            if attempt.starved_at is not None:
                if went_on or attempt.starved_at != context.budget.cost_limit:
                    continue
                context.budget.reach("cost")
            if attempt.error is None or (
                attempt.final and not (went_on or (replayed and context.scope.retries_failures))
            ):
                break
            if not (context.budget.out_of_time or place.aside):
                context.emit(AskedAgain(member.name, attempt.error))
            if attempt.fault == "overflow":
                allowance = max(SHORTEST_QUOTE, allowance // 2) if allowance > SHORTEST_QUOTE else allowance
            # While an endpoint is serving others, a 429 is a queue and not a failure.
            queueing = attempt.fault == "throttled" and limiter.successes > successes
            tries = 0 if attempt.final or queueing else tries + (attempt.fault != "overflow")
            successes, wait, among = limiter.successes, 0.0 if replayed else attempt.retry_after, 1
        if attempts[-1].error is None and (room is not None or number > 1) and allowance < prompt.longest_quote:
            context.warnings[f"Earlier replies were shortened to fit {member.name}'s context."] = "shortened"
        return reply_of(attempts[-1])

    async def _attempt(self, call: Call, wait: float, keys: ReplyKeys | None) -> Attempt:
        if keys is None:
            return await self._made(call, wait)
        source = await self._reuse.source(call.member)
        if isinstance(found := self._reuse.find(call.context, keys, source), Attempt):
            usage = found.usage
            # The price may have been stated or changed since; but OpenRouter's replies say what they cost.
            is_repriced = call.member.input_price is not None or self.model.price is None
            if usage.cost is None or (is_repriced and call.member.spec.provider != "openrouter"):
                usage = Usage.counted(usage.input_tokens, usage.output_tokens, found.text, self.model.price)
            call.context.budget.charge_reused(usage.cost)
            return replace(found, place=call.place, usage=usage, reuse_key=None, reused=found.reuse_key)
        attempt = await self._made(call, wait)
        is_refusal = attempt.fault == "unusable" and attempt.final and not (attempt.is_outage or attempt.cut)
        if (attempt.error is not None and not is_refusal) or attempt.starved_at is not None:
            return attempt
        return replace(self._reuse.noted(call.context, attempt, source), reuse_key=found)

    async def _made(self, call: Call, wait: float) -> Attempt:
        if self.outage.holds:
            return Attempt(call.place, Usage(), 0.0, error=self.outage.error, fault="fatal")
        attempt = await call.make(wait)
        self.outage.note(attempt)
        return attempt

    async def _context_window(
        self, context: RunContext, member: Member, place: TurnPlace, prompt: Prompt, persona: str
    ) -> int | None:
        """A server that drops what overflows is asked for its context, if the prompt is too long for the least."""
        least, path = self.model.context, f"{place.path}/context"
        if not self.model.drops_overflow or member.context:
            return least
        found = least
        if not context.steps.has(path):
            fits = likely_tokens(prompt.messages(persona, prompt.longest_quote)) <= (_room(member, least) or 0)
            if fits or context.steps.has(f"{place.path}/attempt-1"):
                return least
            try:
                async with context.budget.in_time():
                    found = await self.model.served_context()
            except TimeoutError:
                raise LimitReached(context.budget.time_limit) from None
            if found == least:  # perhaps the server was down, so a resume asks again
                return least

        async def served() -> ServedContext:
            return ServedContext(found)

        return (await context.steps.step(path, served, ServedContext)).tokens


def _offered(prompt: Prompt) -> list[tuple[Role, str]]:
    """Its tools, as one more message in the journal."""
    if not prompt.tools:
        return []
    listed = (f"{tool.name}: {tool.description} {tool.schema}" for tool in prompt.tools)
    return [("system", "\n".join([f"Tools, with the choice {prompt.tool_choice}:", *listed]))]


def _room(member: Member, window: int | None) -> int | None:
    """The tokens that a prompt may take."""
    return None if window is None else window - min(member.max_tokens or REPLY_ROOM, window // 4)


def _reuse_keys(
    context: RunContext, member: Member, place: TurnPlace, sent: list[tuple[Role, str]], prompt: Prompt
) -> ReplyKeys:
    """Members who differ only in name draw different samples, which one member sampled again draws too."""
    own, seed = voice(member), context.team.seed
    twins = [m for m in dict.fromkeys([*context.members, member]) if m.model == member.model and voice(m) == own]
    sample = place.sample * len(twins) + twins.index(member)
    key = digest("reply", [own, seed, sample, sent, prompt.shape], 32)
    return ReplyKeys(key, reply_key_5(member, seed, sample, sent, prompt.shape))


def reply_of(attempt: Attempt) -> Reply:
    if attempt.error is None and attempt.distribution:
        answer, probability = max(attempt.distribution.items(), key=lambda each: each[1])
        vote = Reply(attempt.text, is_read=True, answer=answer, usage=attempt.usage, seconds=attempt.seconds)
        return replace(vote, probability=probability, distribution=attempt.distribution)
    if attempt.error is None:
        text, starved = visible(attempt.text).strip(), attempt.starved_at is not None
        return Reply(
            text,
            attempt.cut,
            starved=starved,
            usage=attempt.usage,
            seconds=attempt.seconds,
            calls=attempt.calls,
            original=attempt.original,
            citations=attempt.citations,
            tool_chances=attempt.tool_chances,
        )
    lasting = attempt.fault not in ("unusable", "overflow")
    return Reply(
        error=attempt.error, lasting=lasting, usage=attempt.usage, seconds=attempt.seconds, fault=attempt.fault
    )
