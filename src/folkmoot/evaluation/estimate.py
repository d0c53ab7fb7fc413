"""What a team is likely to use on a table, worked out before anything is sent."""

from dataclasses import dataclass, replace

from folkmoot.core.prompt import PLAIN_PERSONA
from folkmoot.core.question import Question
from folkmoot.core.roster import Roster
from folkmoot.models.prices import price_of
from folkmoot.protocols.blind import instruction, stated

USUAL_REPLY = 300  # tokens
BYTES_IN_TOKEN = 4


@dataclass(frozen=True)
class Outlay:
    """From the least, if members agree at once, to the most, if they never do. Retries are not counted."""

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
        return f"{self.questions:,} questions: {calls} calls, {cost}."


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 1 or not amount else f"${amount:.{max(2, 2 - int(f'{amount:e}'[-3:]))}f}"


def prompt_tokens(question: Question) -> int:
    parts = (PLAIN_PERSONA, *stated(question), instruction(question.form.kind))
    return sum(len(part.encode()) for part in parts) // BYTES_IN_TOKEN


class Estimator:
    def __init__(self, team: Roster) -> None:
        self.outlay = Outlay()
        self._team = team
        self._prices = {m.name: price_of(m.spec, m.spec.provider) for m in team.members}
        self._rates = {n: (p.most(1000, 0) / 1000, p.most(0, 1000) / 1000) for n, p in self._prices.items() if p}

    def add(self, question: Question) -> None:
        team, size = self._team, len(self._team.members)
        council = team.protocol == "council" or (team.protocol == "moot" and question.form.kind == "open")
        first = team.fit.weighing(question.topic).next_wave({}) if team.fit and not council else self._prices
        later = (size > 2) if council else 0 if team.protocol == "vote" or size == 1 else team.limits.rounds - 1
        calls, cost, prompt = [0, 0], [0.0, 0.0], prompt_tokens(question)
        for member in team.members:
            reply = min(USUAL_REPLY, member.max_tokens or USUAL_REPLY)
            reading, writing = self._rates.get(member.name, (0.0, 0.0))
            blind = (prompt + len(member.persona) // BYTES_IN_TOKEN) * reading + reply * writing
            turns = 0 if member.is_recorded else later + (council and size > 1 and member is team.members[0])
            ends = (min(2, member.samples) * (member.name in first), turns * council), (member.samples, turns)
            for end, (samples, rounds) in enumerate(ends):
                calls[end] += samples + rounds
                cost[end] += samples * blind + rounds * (blind + size * reply * reading)
        before, cap = self.outlay, team.limits.max_calls or calls[1]
        priced = before.cost if len(self._rates) == size else None
        self.outlay = replace(
            before,
            questions=before.questions + 1,
            calls=(before.calls[0] + min(cap, calls[0]), before.calls[1] + min(cap, calls[1])),
            cost=priced and (priced[0] + cost[0], priced[1] + cost[1]),
        )
