"""Estimating a team's calls and cost on a table, before anything is sent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from folkmoot.display import plural
from folkmoot.models.spec import price_of
from folkmoot.protocols.registry import protocol_of
from folkmoot.protocols.rounds import instruction
from folkmoot.runtime.pairs import orders_for
from folkmoot.tally.sampling import HISTORY, further_samples, rule_after
from folkmoot.types.config import WRITINGS_BUDGET, Member, TeamConfig
from folkmoot.types.prompt import PLAIN_PERSONA, stated
from folkmoot.types.question import Question

USUAL_REPLY = 300  # tokens
BYTES_IN_TOKEN = 4


@dataclass(frozen=True)
class CostEstimate:
    """Calls and cost, from the least (members agree at once) to the most (they never do), without retries."""

    questions: int = 0
    calls: tuple[int, int] = (0, 0)
    cost: tuple[float, float] | None = (0.0, 0.0)  # US dollars; `None` if a price is unknown

    def __str__(self) -> str:
        calls = " to ".join(dict.fromkeys(f"{calls:,}" for calls in self.calls))
        if self.cost is None:
            cost = 'cost unknown (a team file can give "input_price" and "output_price")'
        elif not self.cost[1]:
            cost = "no cost"
        else:
            amounts = " to ".join(dict.fromkeys(map(dollars, self.cost)))
            cost = f"about {amounts} if replies run to {USUAL_REPLY} tokens (thinking can be many times that)"
        return f"{plural(self.questions, 'question')}: {calls} calls, {cost}."


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 1 or not amount else f"${amount:.{max(2, 2 - int(f'{amount:e}'[-3:]))}f}"


def prompt_tokens(question: Question) -> int:
    parts = (PLAIN_PERSONA, *stated(question), instruction(question.form))
    return sum(len(part.encode()) for part in parts) // BYTES_IN_TOKEN


@cache
def _fewest_samples(most: int, earlier: int) -> int:
    """The samples of a member that always agrees with itself, after so many `earlier` questions."""
    return further_samples([], most, rule_after([True] * earlier))


class CostEstimator:
    """Adds up a `CostEstimate`, one question at a time."""

    def __init__(self, team: TeamConfig, *, learns: bool = False) -> None:
        self.estimate = CostEstimate()
        self._team, self._memory, self._protocol = team, team.memory_settings, protocol_of(team)
        self._learns = self._memory.learn if self._memory and learns else ()
        self._inner = {member.name: CostEstimator(member.team) for member in team.members if member.team}
        prices = {m.name: price_of(m.spec, m.spec.provider) for m in team.members if m.is_model}
        self._rates = {n: (p.most(1000, 0) / 1000, p.most(0, 1000) / 1000) for n, p in prices.items() if p}
        self._is_priced: bool = len(self._rates) == len(prices) and all(e._is_priced for e in self._inner.values())

    def add(self, question: Question) -> None:
        (fewest, least), (most, dearest) = self._range(question, self.estimate.questions)
        before, cap = self.estimate, self._team.limits.max_calls or round(most)
        priced = before.cost if self._is_priced else None
        self.estimate = replace(
            before,
            questions=before.questions + 1,
            calls=(before.calls[0] + min(cap, round(fewest)), before.calls[1] + min(cap, round(most))),
            cost=priced and (priced[0] + least, priced[1] + dearest),
        )

    def _range(self, question: Question, earlier: int) -> list[tuple[float, float]]:
        """The calls and their cost after so many `earlier` questions: at the least, and at the most."""
        calls, cost, prompt = [0.0, 0.0], [0.0, 0.0], prompt_tokens(question)
        for member, ends in self._turns(question, earlier):
            reply = min(USUAL_REPLY, member.max_tokens or USUAL_REPLY)
            reading, writing = self._rates.get(member.name, (0.0, 0.0))
            own = len(member.persona) + sum(len(document.text) for document in member.held)
            remembered = (self._memory.budget if self._memory else 0) + WRITINGS_BUDGET * bool(member.writings)
            blind = (prompt + own // BYTES_IN_TOKEN + remembered) * reading + reply * writing
            inner = self._inner.get(member.name)
            each = inner._range(question, earlier) if inner else [(member.is_model, blind)] * 2
            for end, (alone, informed) in enumerate(ends):
                # At the least, a team's later turns are forms, which its chair fills in alone.
                turns = alone + self._note_taking(member)[end] + informed / (max(1, each[0][0]) if end == 0 else 1)
                calls[end] += turns * each[end][0]
                cost[end] += turns * each[end][1] + informed * len(self._team.members) * reply * reading
        return list(zip(calls, cost, strict=True))

    def _note_taking(self, member: Member) -> tuple[int, int]:
        """Its calls after a verdict: at the least, and at the most if there is no long text to read for facts."""
        if not member.is_model or member.is_recorded:
            return 0, 0
        own, shared = ("core", "insights"), ("facts", "insights") * (member is self._team.members[0])
        return "core" in self._learns, sum(each in self._learns for each in (*own, *shared))

    def _turns(self, question: Question, earlier: int) -> Iterator[tuple[Member, list[tuple[float, float]]]]:
        """Each member's turns, blind and after reading others: at the least, and at the most."""
        team, protocol = self._team, self._protocol
        is_weighed = protocol.for_kind(question.form.kind).uses_fit
        first = team.fit.weighing(question.topic).next_wave({}) if team.fit and is_weighed else None
        for member in team.members:
            shares = "facts" in team.guards and bool(member.documents or member.name in question.private)
            is_blind_first, least, most = protocol.count_turns(team, question, member)
            if not is_blind_first:
                yield member, [(shares, least), (shares, most)]
                continue
            asked, is_live = first is None or member.name in first, not member.only_votes
            fewest = _fewest_samples(member.samples, min(earlier, HISTORY))
            orders = orders_for(member, question)
            blind = orders * fewest * asked, orders * member.samples
            yield member, [(shares + blind[0], least * is_live), (shares + blind[1], most * is_live)]
