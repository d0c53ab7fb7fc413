"""What stands behind a member: a model here, asked within the run's limits and retried with backoff."""

import asyncio
import itertools
import random
import time
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

from folkmoot.answers import visible
from folkmoot.core.events import AskedAgain, Streamed
from folkmoot.core.limits import LimitReached
from folkmoot.core.member import Member
from folkmoot.core.prompt import SHORTEST_QUOTE, Prompt, likely_tokens, most_tokens
from folkmoot.core.turn import Attempt, Place, Reply
from folkmoot.models.chat import UNKNOWN, Completion, Message, Model, ModelError, Request
from folkmoot.models.gate import gate_for

if TYPE_CHECKING:
    from folkmoot.core.run import Run

MOST_TRIES = {"transient": 5, "throttled": 8}
FIRST_WAIT, LONGEST_WAIT = 0.5, 30.0
LONGEST_STATED_WAIT = 120.0
# Under a cost limit, a reply is capped between these two numbers of tokens.
FEWEST_TOKENS, MOST_TOKENS = 128, 8192
REPLY_ROOM = 1024  # tokens of the context kept free for the reply, if the member sets no cap
TOO_LONG = 'Shorten the question or its files, or give the model a larger "context".'


class Speaker(Protocol):
    async def speak(self, run: "Run", place: Place, prompt: Prompt, among: int) -> Reply:
        """Reply, doing all that could differ a second time through `run.step`. Raises `LimitReached`.

        `among` is how many members, this one included, are yet to take their share of the budget.
        """


@dataclass(frozen=True)
class ModelSpeaker:
    member: Member
    model: Model

    async def speak(self, run: "Run", place: Place, prompt: Prompt, among: int) -> Reply:
        room = self._room()
        allowance = prompt.allowance_within(self.member.persona, room)
        gate = gate_for(self.model.endpoint)
        tries, successes, wait = 0, gate.successes, 0.0
        attempt: Attempt | None = None
        for number in itertools.count(1):
            messages = prompt.messages(self.member.persona, allowance)
            if self.model.drops_overflow and room is not None and likely_tokens(messages) > room:
                return Reply(error=f"the prompt would overflow {self.model.context} tokens of context. {TOO_LONG}")
            path = f"{place.path}/attempt-{number}"
            request = Request(
                messages, self.member.max_tokens, self.member.temperature, run.seed_at(path), prompt.shape
            )
            replayed = run.has_step(path)
            call = _Call(self, run, place, path, request, among, tries, allowance > SHORTEST_QUOTE)
            try:
                attempt = await run.step(
                    path, partial(call.make, wait), Attempt, self._parts(messages), lambda done: done.usage
                )
            except LimitReached as limit:
                if attempt is None:
                    raise
                run.reach(str(limit))
                return _reply(attempt)
            went_on = run.has_step(f"{place.path}/attempt-{number + 1}")
            if attempt.starved_at is not None:
                if went_on or attempt.starved_at != run.cost_limit:
                    continue
                run.reach("the limit on cost")
            if attempt.error is None:
                if allowance < prompt.longest_quote:
                    run.warn(f"Earlier replies were shortened to fit {self.member.name}'s context.")
                return _reply(attempt)
            reopened = replayed and (run.retries_failures or went_on)
            if attempt.final and not reopened:
                return _reply(attempt)
            if not run.out_of_time:
                run.emit(AskedAgain(self.member.name, attempt.error))
            if attempt.fault == "overflow":
                allowance = max(SHORTEST_QUOTE, allowance // 2) if allowance > SHORTEST_QUOTE else allowance
            # While an endpoint is serving others, a 429 is a queue and not a failure.
            queueing = attempt.fault == "throttled" and gate.successes > successes
            tries = 0 if attempt.final or queueing else tries + (attempt.fault != "overflow")
            successes, wait, among = gate.successes, 0.0 if replayed else attempt.retry_after, 1
        raise AssertionError("unreachable")

    def _room(self) -> int | None:
        """The tokens that a prompt may take."""
        context = self.model.context
        return None if context is None else context - min(self.member.max_tokens or REPLY_ROOM, context // 4)

    def _parts(self, messages: tuple[Message, ...]) -> tuple[tuple[str, str], ...]:
        return (("model", self.member.model), *((message.role, message.text) for message in messages))


def _reply(attempt: Attempt) -> Reply:
    if attempt.error is None:
        return Reply(visible(attempt.text).strip(), attempt.cut)
    return Reply(error=attempt.error, lasting=attempt.fault not in ("unusable", "overflow"))


@dataclass(frozen=True)
class _Call:
    """One request: reserved, let through the gate, sent, and judged."""

    speaker: ModelSpeaker
    run: "Run"
    place: Place
    path: str
    request: Request
    among: int
    failed_tries: int
    can_shorten: bool

    async def make(self, wait: float) -> Attempt:
        member, model, run = self.speaker.member, self.speaker.model, self.run
        request, starved = self._reserved()
        gate = gate_for(model.endpoint)
        sent = None
        try:
            async with asyncio.timeout_at(run.deadline):
                await asyncio.sleep(wait)
                expected = likely_tokens(request.messages) + (request.max_tokens or REPLY_ROOM)
                async with gate.admit(member.rates, expected) as ticket:
                    sent = time.monotonic()
                    try:
                        done = await model.complete(request, lambda text: run.emit(Streamed(member.name, text)))
                    except ModelError as error:
                        attempt = self._failed(error, time.monotonic() - sent)
                        if error.fault == "throttled" and not attempt.final:
                            gate.throttled(ticket, attempt.retry_after)
                        ticket.tokens = 0 if error.usage.input_tokens == 0 else expected
                        return attempt
                    gate.succeeded()
                    ticket.tokens = (done.usage.input_tokens or 0) + (done.usage.output_tokens or 0) or expected
                    attempt = self._completed(done, time.monotonic() - sent)
                    return replace(attempt, starved_at=run.cost_limit) if starved and done.cut else attempt
        except TimeoutError:
            if sent is None:
                run.release(self.path)
                raise LimitReached(run.time_limit) from None
            seconds = time.monotonic() - sent
            return Attempt(self.place, UNKNOWN, seconds, error="no reply before the time limit.", final=False)

    def _reserved(self) -> tuple[Request, bool]:
        """The request, with as many output tokens as the money reserved can pay for, and whether that is too few."""
        price, context = self.speaker.model.price, self.speaker.model.context
        reading = most_tokens(self.request.messages)
        if self.run.cost_limit is None or price is None or not price.most(reading, 1):
            self.run.reserve(self.path, 0, 0, self.among)
            return self.request, False
        # Some servers refuse a cap that would not fit beside the prompt.
        most = self.request.max_tokens or min(MOST_TOKENS, (context or 4 * MOST_TOKENS) // 4)
        fewest = min(FEWEST_TOKENS, most)
        least_cost, most_cost = price.most(reading, fewest), price.most(reading, most)
        granted = self.run.reserve(self.path, least_cost, most_cost, self.among)
        if granted < most_cost:
            most = fewest + int((most - fewest) * (granted - least_cost) / (most_cost - least_cost))
        return replace(self.request, max_tokens=most), granted < most_cost

    def _completed(self, done: Completion, seconds: float) -> Attempt:
        attempt = Attempt(self.place, done.usage, seconds, done.text, done.cut)
        if visible(done.text).strip():
            return attempt
        error = 'it used all its output tokens on thinking. Raise "max_tokens", or the cost limit.'
        return replace(attempt, error=error if done.cut else "the reply was empty.", fault="unusable")

    def _failed(self, error: ModelError, seconds: float) -> Attempt:
        message, wait = str(error), error.retry_after
        if error.fault == "overflow":
            final, wait = not self.can_shorten, 0.0
            message += f" {TOO_LONG}" if final else ""
        else:
            final = self.failed_tries + 1 >= MOST_TRIES.get(error.fault, 1)
        if wait is None:
            wait = min(LONGEST_WAIT, FIRST_WAIT * 2**self.failed_tries) * random.uniform(0.75, 1)
        elif wait > LONGEST_STATED_WAIT:
            final, message = True, f"{message} The server asks for a wait of {wait:.0f} seconds."
        return Attempt(
            self.place, error.usage, seconds, error=message, fault=error.fault, final=final, retry_after=wait
        )
