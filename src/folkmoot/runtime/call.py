"""One request to a model: its budget is reserved, it waits for the rate limiter, and its outcome is classified."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

from folkmoot.answers import visible
from folkmoot.models.chat import UNKNOWN, Completion, Model, ModelError, Price, Request
from folkmoot.models.rate_limiter import Permit, RateLimiter, Rates, limiter_for
from folkmoot.runtime.allowance import LARGEST_ROOM, Allowance, Billing
from folkmoot.runtime.context import RunContext
from folkmoot.runtime.limits import LimitReached
from folkmoot.store.budget import Need
from folkmoot.store.database import open_database
from folkmoot.store.shared_rates import SharedRates
from folkmoot.store.transactions import Database
from folkmoot.types.config import Member
from folkmoot.types.digests import digest
from folkmoot.types.events import CallDetails, Spent, Streamed
from folkmoot.types.prompt import likely_tokens, most_tokens
from folkmoot.types.turn import Attempt, Source, TurnPlace

MOST_TRIES = {"transient": 5, "throttled": 8}
FIRST_WAIT, LONGEST_WAIT = 0.5, 30.0
LONGEST_STATED_WAIT = 120.0
NO_RATES = Rates()
SAFE_CAP = 4096  # output tokens, which no server refuses as too many
REPLY_ROOM = 1024  # tokens of the context kept free for the reply, if the member sets no cap
TOO_LONG = 'Shorten the question or its files, or give the model a larger "context".'


@dataclass(frozen=True)
class Grant:
    """The output tokens that a call's reservation pays for."""

    allowance: Allowance
    tokens: int

    @property
    def cap(self) -> int | None:
        return self.allowance.cap_for(self.tokens)


@dataclass(frozen=True)
class Call:
    member: Member
    model: Model
    context: RunContext
    place: TurnPlace
    path: str
    request: Request
    among: int
    failed_tries: int
    can_shorten: bool

    async def make(self, wait: float) -> Attempt:
        """Send it after `wait` seconds. Raises `LimitReached` if it cannot be sent."""
        attempt = await self._send(wait)
        self.context.emit(Spent(attempt.usage, CallDetails(self.member.model, self.request, attempt)))
        return attempt

    async def _send(self, wait: float) -> Attempt:
        context, limiter, sent = self.context, limiter_for(self.model.endpoint), None
        try:
            async with context.budget.in_time():
                grant = await self._reserved()
                request = replace(self.request, max_tokens=grant.cap) if grant else self.request
                if wait:
                    await asyncio.sleep(wait)
                expected = likely_tokens(request.counted) + (self.request.max_tokens or REPLY_ROOM)
                async with admitted(
                    limiter, self.model.endpoint, self.member.rates, expected, context.scope.journal.owner
                ) as permit:
                    await self._mark_sent(grant)
                    sent = time.monotonic()
                    try:
                        done = await self.model.complete(request, self._stream)
                    except ModelError as error:
                        attempt = self._failed(self._noting_refusal(error, grant), time.monotonic() - sent)
                        if error.fault == "throttled" and not attempt.final:
                            limiter.throttled(permit, attempt.retry_after)
                        permit.tokens = 0 if error.usage.input_tokens == 0 else expected
                        return attempt
                    limiter.succeeded()
                    permit.tokens = (done.usage.input_tokens or 0) + (done.usage.output_tokens or 0) or expected
                    self._note_reply(done, grant)
                    return self._completed(done, grant, time.monotonic() - sent)
        except TimeoutError:
            if sent is None:
                context.scope.journal.release(self._whole_path)
                raise LimitReached(context.budget.time_limit) from None
            end = "the run was stopped" if context.budget.time_limit == "stop" else "the time limit"
            return Attempt(self.place, UNKNOWN, time.monotonic() - sent, error=f"no reply before {end}.", final=False)

    async def _mark_sent(self, grant: Grant | None) -> None:
        charges = (grant.allowance.if_lost(grant.tokens), grant.allowance.cost(grant.tokens)) if grant else None
        is_free = not grant and self.model.price is not None and not self.model.price.most(1, 1)
        await self.context.scope.journal.mark_sent(self._whole_path, charges, is_free=is_free)

    def _stream(self, text: str) -> None:
        # A member's samples come at once, and would run together on a screen.
        if not (self.place.sample or self.place.aside):
            self.context.emit(Streamed(self.member.name, text))

    async def _reserved(self) -> Grant | None:
        """Reserve the call. `None` if no money is at stake."""
        price = self.model.price
        if self.context.budget.cost_limit is None or price is None:
            await self.context.budget.reserve(self._whole_path, Need, self.among)
            return None
        granted = await self.context.budget.reserve(self._whole_path, lambda: self._allowance(price).need, self.among)
        allowance = self._allowance(price)
        return Grant(allowance, allowance.tokens_for(granted)) if allowance.cost(1) else None

    def _allowance(self, price: Price) -> Allowance:
        context, messages = self.context, self.request.counted
        # A server that drops what overflows can write on past its context.
        window = None if self.model.drops_overflow else self.model.context
        left = LARGEST_ROOM if window is None else max(window // 4, window - likely_tokens(messages))
        return Allowance(
            price,
            self._billing,
            reading=most_tokens(messages),
            own_cap=self.request.max_tokens,
            ceiling=min(LARGEST_ROOM, left),
            question_limit=None if context.scope.journal.job_id else context.budget.cost_limit,
        )

    @property
    def _whole_path(self) -> str:
        return self.context.steps.prefix + self.path

    @property
    def _billing_series(self) -> str:
        member, root = self.member, self.context.scope.journal.root_id
        return digest("billing", [root, member.model, member.base_url, member.input_price, member.output_price], 32)

    @property
    def _billing(self) -> Billing:
        """What the model's calls have shown under this budget, in any process and before any resume."""
        return next(iter(self.context.steps.latest_in(self._billing_series, 1, Billing)), Billing())

    def _note_reply(self, done: Completion, grant: Grant | None) -> None:
        """Journal what the reply shows of the model's billing, for the reservations that follow."""
        if self.context.budget.cost_limit is None or self.model.price is None or not (grant or done.usage.cost):
            return
        allowance = self._allowance(self.model.price)
        tokens, wrote = grant.tokens if grant else LARGEST_ROOM, done.usage.output_tokens
        if wrote is None:
            wrote = tokens if done.cut else min(tokens, len(done.text.encode()) // 4)
        if (billing := allowance.after(done.usage, wrote, tokens, cut=done.cut)) != allowance.billing:
            self.context.steps.add_to_series(self._billing_series, billing, self.path)

    def _noting_refusal(self, error: ModelError, grant: Grant | None) -> ModelError:
        """A cap of ours that is over the server's own limit is no failure of the member's: it is left out next time."""
        if not (error.blames_cap and grant and not self.request.max_tokens and (grant.cap or 0) > SAFE_CAP):
            return error
        billing = self._billing
        if billing.refused_cap is None or grant.tokens < billing.refused_cap:
            self.context.steps.add_to_series(
                self._billing_series, replace(billing, refused_cap=grant.tokens), self.path
            )
        return ModelError(f"the server takes no cap of {grant.tokens:,} output tokens.", "transient", error.usage, 0.0)

    def _completed(self, done: Completion, grant: Grant | None, seconds: float) -> Attempt:
        source = Source(self.member.model, served_as=done.served_as) if done.served_as else None
        attempt = Attempt(
            self.place, done.usage, seconds, done.text, done.cut, source=source, distribution=done.distribution
        )
        if done.calls or done.citations or done.tool_chances:
            attempt = replace(
                attempt,
                calls=done.calls,
                original=done.original,
                citations=done.citations,
                tool_chances=done.tool_chances,
            )
        if done.cut and grant and grant.cap:
            if grant.tokens < grant.allowance.room:
                attempt = replace(attempt, starved_at=self.context.budget.cost_limit)
            elif not self.request.max_tokens and self._allowance(grant.allowance.price).room > grant.tokens:
                error = f"it needs more than {grant.tokens:,} output tokens."
                return replace(attempt, error=error, fault="unusable", final=False)
        if done.calls or visible(done.text).strip():
            return attempt
        error = 'it used all its output tokens on thinking. Raise "max_tokens", or the cost limit.'
        return replace(attempt, error=error if done.cut else "the reply was empty.", fault="unusable")

    def _failed(self, error: ModelError, seconds: float) -> Attempt:
        message, wait = str(error), error.retry_after
        if error.fault == "overflow":
            final, wait = not self.can_shorten, 0.0
            message += f" {TOO_LONG}" if final else ""
        else:
            final = self.failed_tries + 1 >= (error.most_tries or MOST_TRIES.get(error.fault, 1))
        if wait is None:
            wait = min(LONGEST_WAIT, FIRST_WAIT * 2**self.failed_tries) * random.uniform(0.75, 1)
        elif wait > LONGEST_STATED_WAIT:
            final, message = True, f"{message} The server asks for a wait of {wait:.0f} seconds."
        return Attempt(
            self.place, error.usage, seconds, error=message, fault=error.fault, final=final, retry_after=wait
        )


def admitted(
    limiter: RateLimiter, endpoint: str, rates: Rates, tokens: int, owner: str
) -> AbstractAsyncContextManager[Permit]:
    if rates == NO_RATES or not (database := open_database()).is_shared:
        return limiter.admit(rates, tokens)
    return _admitted_on_all_machines(_shared_rates(database, limiter, endpoint), limiter, rates, tokens, owner)


@asynccontextmanager
async def _admitted_on_all_machines(
    shared: SharedRates, limiter: RateLimiter, rates: Rates, tokens: int, owner: str
) -> AsyncIterator[Permit]:
    async with limiter.admit(rates, tokens) as permit:
        gap = 60 / rates.requests_per_minute if rates.requests_per_minute else 0
        name = await shared.take(owner, rates.concurrency, gap, rates.tokens_per_minute, tokens)
        try:
            yield permit
        finally:
            shared.end(name, permit.tokens)


@lru_cache(maxsize=256)
def _shared_rates(database: Database, limiter: RateLimiter, endpoint: str) -> SharedRates:
    """One for each limiter, as both belong to an event loop."""
    return SharedRates(database, endpoint)
