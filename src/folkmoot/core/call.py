"""One request to a model: reserved, let through the gate, sent, and judged."""

import asyncio
import random
import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from folkmoot.answers import visible
from folkmoot.core.events import Spent, Streamed
from folkmoot.core.limits import LimitReached
from folkmoot.core.member import Member
from folkmoot.core.pacing import admitted
from folkmoot.core.prompt import likely_tokens, most_tokens
from folkmoot.core.steps import STOP
from folkmoot.core.turn import Attempt, Place
from folkmoot.models.chat import UNKNOWN, Completion, Model, ModelError, Request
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


@dataclass(frozen=True)
class Call:
    member: Member
    model: Model
    run: "Run"
    place: Place
    path: str
    request: Request
    among: int
    failed_tries: int
    can_shorten: bool

    async def make(self, wait: float) -> Attempt:
        """Send it after `wait` seconds. Raises `LimitReached` if it cannot be sent."""
        attempt = await self._send(wait)
        self.run.emit(Spent(attempt.usage))
        return attempt

    async def _send(self, wait: float) -> Attempt:
        run, gate, sent = self.run, gate_for(self.model.endpoint), None
        try:
            async with run.in_time():
                request, starved = await self._reserved()
                if wait:
                    await asyncio.sleep(wait)
                expected = likely_tokens(request.messages) + (request.max_tokens or REPLY_ROOM)
                async with admitted(
                    gate, self.model.endpoint, self.member.rates, expected, run.footing.journal.owner
                ) as ticket:
                    sent = time.monotonic()
                    try:
                        done = await self.model.complete(request, self._stream)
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
            end = "the run was stopped" if run.time_limit == STOP else "the time limit"
            return Attempt(self.place, UNKNOWN, time.monotonic() - sent, error=f"no reply before {end}.", final=False)

    def _stream(self, text: str) -> None:
        # A member's samples come at once, and would run together on a screen.
        if not (self.place.sample or self.place.aside):
            self.run.emit(Streamed(self.member.name, text))

    async def _reserved(self) -> tuple[Request, bool]:
        """The request, with as many output tokens as the money reserved can pay for, and whether that is too few."""
        price, context = self.model.price, self.model.context
        reading = 0 if self.run.cost_limit is None else most_tokens(self.request.messages)
        if self.run.cost_limit is None or price is None or not price.most(reading, 1):
            await self.run.reserve(self.path, 0, 0, self.among)
            return self.request, False
        # Some servers refuse a cap that would not fit beside the prompt.
        most = self.request.max_tokens or min(MOST_TOKENS, (context or 4 * MOST_TOKENS) // 4)
        fewest = min(FEWEST_TOKENS, most)
        least_cost, most_cost = price.most(reading, fewest), price.most(reading, most)
        granted = await self.run.reserve(self.path, least_cost, most_cost, self.among)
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
