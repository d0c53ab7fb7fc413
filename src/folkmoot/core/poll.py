"""Where members stand on a question with a checkable answer, and what that amounts to."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from folkmoot.answers import withdraws
from folkmoot.core.prompt import shorten
from folkmoot.core.turn import Round, Turn
from folkmoot.core.verdict import Dissent, Vote
from folkmoot.tally import Ballot, Count

Tally = Callable[[Iterable[Ballot]], Count]
LONGEST_REASON = 600


@dataclass(frozen=True)
class Poll:
    """The rounds so far, the blind one first. `same` maps each answer to the wording that stands for its equals."""

    rounds: tuple[Round, ...]
    same: Mapping[str, str]

    @property
    def turns(self) -> list[Turn]:
        """Every reply, its answer in the wording that is counted."""
        replies = (turn for turns in self.rounds for turn in turns if turn.error is None)
        return [replace(turn, answer=turn.answer and self.same[turn.answer]) for turn in replies]

    @property
    def standing(self) -> dict[str, Turn]:
        """Each member's last reply, except that one which cannot be read leaves an earlier answer standing."""
        standing: dict[str, Turn] = {}
        for turn in self.turns:
            earlier = standing.get(turn.member)
            if turn.answer is not None or earlier is None or earlier.answer is None or withdraws(turn.text):
                standing[turn.member] = turn
        return standing

    @property
    def unanimous(self) -> bool:
        """All who have replied say the same, even if that is nothing."""
        return len({turn.answer for turn in self.standing.values()}) <= 1

    @property
    def votes(self) -> tuple[Vote, ...]:
        return tuple(Vote(turn.member, turn.round, turn.answer) for turn in self.turns)

    @property
    def ballots(self) -> list[Ballot]:
        blind = {turn.member: turn.answer for turn in self.turns if turn.round == self.rounds[0][0].round}
        return [Ballot(blind.get(member), turn.answer) for member, turn in self.standing.items()]

    def agreement(self, answer: str) -> float:
        cast = [ballot.blind for ballot in self.ballots if ballot.blind is not None]
        return cast.count(answer) / len(cast) if cast else 0.0

    def reason_for(self, answer: str) -> tuple[str, str]:
        """Who argued it first, and in what words. First, because later replies often only agree."""
        turn = next(turn for turn in self.turns if turn.answer == answer)
        return turn.member, shorten(turn.text, LONGEST_REASON)

    def dissent(self, winner: str | None) -> tuple[Dissent, ...]:
        holders: dict[str, list[str]] = {}
        for turn in self.standing.values():
            if turn.answer is not None and turn.answer != winner:
                holders.setdefault(turn.answer, []).append(turn.member)
        return tuple(Dissent(answer, tuple(who), self.reason_for(answer)[1]) for answer, who in holders.items())

    def explanation(self, count: Count) -> str:
        ballots = self.ballots
        if not ballots:
            return "No member replied."
        if not count.scores:
            return "No reply held an answer."
        if count.winner is None:
            return f"No answer leads: the tally is level between {' | '.join(count.leaders)}."
        cast = [ballot.blind for ballot in ballots if ballot.blind is not None]
        summary = f"Blind votes for this answer: {cast.count(count.winner)} of {len(cast)}"
        if silent := sum(turn.error is None for turn in self.rounds[0]) - len(cast):
            summary += f", with {silent} abstaining"
        if any(turn.error is None for turns in self.rounds[1:] for turn in turns):
            holders = sum(ballot.final == count.winner for ballot in ballots)
            summary += f". Members who held it after debate: {holders} of {len(ballots)}"
        member, reason = self.reason_for(count.winner)
        return f"{summary}.\n\n{member}: {reason}"
