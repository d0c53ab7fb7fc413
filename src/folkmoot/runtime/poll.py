"""Where members stand on a question with a checkable answer, and what that amounts to."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from folkmoot.answers import group, withdraws
from folkmoot.answers.novelty import gives_new_reason
from folkmoot.models.local.catalogue import LABEL_NAMES, NAMES_SHARE
from folkmoot.runtime import maths
from folkmoot.runtime.choice_prompt import FEW_CHOICES
from folkmoot.runtime.context import RunContext
from folkmoot.schemas import comparable, free_text
from folkmoot.tally import Ballot, Count, by_final_answer
from folkmoot.tally.distributions import pooled
from folkmoot.types.config import TeamConfig
from folkmoot.types.digests import plain_digest
from folkmoot.types.prompt import shorten
from folkmoot.types.question import Question
from folkmoot.types.turn import Round, Turn
from folkmoot.types.verdict import Dissent, Vote

Tally = Callable[[Iterable[Ballot]], Count]
LONGEST_REASON = 600
SETTLED = 2 / 3  # of the weight
UNREASONED = 0.5  # of what a change of answer would count for


@dataclass(frozen=True)
class Poll:
    """The votes so far, as `Run.poll` returns them.

    Attributes:
        rounds: The turns of each round, the blind one first.
        same: Each answer, and the wording that stands for all that are equal to it.
    """

    rounds: tuple[Round, ...]
    same: Mapping[str, str]
    weights: Mapping[str, float] = field(
        default_factory=dict
    )  # by member: the fit's, or those that ship for its models
    question: str = ""
    challenge: Turn | None = None  # an assigned dissenter's case, which is no vote
    wants_reasons: bool = False  # a change of answer that brings no new reason counts for less
    schema: str = ""  # if the answers are JSON
    title: str = "Blind votes"  # what an explanation calls the first round's
    unheard: int = 0  # members who were to answer blind, and whom a limit kept from it

    @cached_property
    def turns(self) -> list[Turn]:
        """Every reply, its answer in the wording that is counted."""
        replies = (turn for turns in self.rounds for turn in turns if turn.error is None)
        counted = ((turn, turn.answer and self.same[turn.answer]) for turn in replies)
        return [turn if answer == turn.answer else replace(turn, answer=answer) for turn, answer in counted]

    @property
    def blind_votes(self) -> dict[str, str | None]:
        """Of all who were asked in the first round, so that a failure counts as an abstention."""
        return {turn.member: turn.answer and self.same[turn.answer] for turns in self.rounds[:1] for turn in turns}

    @property
    def blind_probabilities(self) -> dict[str, float | None]:
        """Each member's own probability for its blind vote."""
        return {turn.member: turn.probability for turns in self.rounds[:1] for turn in turns}

    @cached_property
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
        """All who have replied say the same, even if that is nothing. A record's free text may differ."""
        answers = {turn.answer for turn in self.standing.values()}
        if len(answers) <= 1 or not self.schema or None in answers:
            return len(answers) <= 1
        return len({json.dumps(self.compared(answer or ""), sort_keys=True) for answer in answers}) == 1

    @cached_property
    def free_fields(self) -> set[tuple[str, ...]]:
        firsts = {turn.member: turn.answer for turn in reversed(self.turns) if turn.answer}
        return free_text([json.loads(answer) for answer in firsts.values()], self.schema)

    def compared(self, answer: str) -> object:
        """A JSON answer as it is compared with others, without the wording of its free text."""
        return comparable(json.loads(answer), self.schema, self.free_fields)

    @property
    def votes(self) -> tuple[Vote, ...]:
        return tuple(Vote(t.member, t.round, t.answer, t.probability, t.orders, t.distribution) for t in self.turns)

    @cached_property
    def pooled(self) -> Count | None:
        """The members' probabilities for each choice, pooled by weight, if all voted by those and none has debated."""
        return None if any(self.rounds[1:]) else pooled_votes(self.votes, self.weights)

    @property
    def is_settled(self) -> bool:
        """Whether a debate is not worth its calls: all agree, or those who do not have little of the weight."""
        if self.unanimous or not self.weights:
            return self.unanimous
        scores, weights = by_final_answer(self.ballots).scores, (ballot.weight for ballot in self.ballots)
        return bool(scores) and scores[0][1] >= SETTLED * sum(weights)

    @cached_property
    def conformers(self) -> list[str]:
        """Those who gave up their blind answer for one that they had read, and never gave a new reason for it."""
        blind, found = self.blind_votes, []
        for name, last in self.standing.items():
            if None in (blind.get(name), last.answer) or last.answer == blind[name]:
                continue
            change = next(turn for turn in self.turns if (turn.member, turn.answer) == (name, last.answer))
            read = [turn for turn in (*self.turns, self.challenge) if turn and turn.round < change.round]
            said = " ".join(turn.text for turn in self.turns if turn.member == name and turn.round >= change.round)
            followed = self.challenge or last.answer in (turn.answer for turn in read)
            if followed and not gives_new_reason(said, [self.question, *(turn.text for turn in read)]):
                found.append(name)
        return found

    @cached_property
    def ballots(self) -> list[Ballot]:
        blind, discounted = self.blind_votes, self.conformers if self.wants_reasons else ()
        return [
            Ballot(blind.get(name), turn.answer, self.weights.get(name, 1.0), UNREASONED if name in discounted else 1)
            for name, turn in self.standing.items()
        ]

    @property
    def cast(self) -> list[str]:
        """The blind answers, without abstentions."""
        return [ballot.blind for ballot in self.ballots if ballot.blind is not None]

    @property
    def asked(self) -> int:
        """How many were to give a blind vote, whether or not they did."""
        return sum(map(len, self.rounds[:1])) + self.unheard

    def agreement(self, answer: str) -> float:
        return self.cast.count(answer) / self.asked if self.asked else 0.0

    @property
    def absences(self) -> str:
        """Those of the asked who gave no blind vote, as the end of a sentence."""
        failed = sum(turn.error is not None for turn in self.rounds[0])
        counts = {
            "abstaining": len(self.rounds[0]) - len(self.cast) - failed,
            "failing": failed,
            "not heard": self.unheard,
        }
        parts = " and ".join(f"{count} {how}" for how, count in counts.items() if count)
        return parts and f", with {parts}"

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
            is_by_order = any(turn.orders and None not in turn.orders for turn in self.turns)
            return "No member gave the same answer in both orders." if is_by_order else "No reply held an answer."
        if count.winner is None:
            return f"No answer leads: the tally is level between {' | '.join(count.leaders)}."
        summary = f"{self.title} for this answer: {self.cast.count(count.winner)} of {self.asked}{self.absences}"
        if any(turn.error is None for turns in self.rounds[1:] for turn in turns):
            holders = sum(ballot.final == count.winner for ballot in ballots)
            summary += f". Members who held it after debate: {holders} of {len(ballots)}"
        if count == self.pooled:
            likely = "; ".join(f"{choice} {share:.0%}" for choice, share in count.scores[:3] if share >= 0.005)
            return f"{summary}. Their probabilities, pooled and not calibrated: {likely}."
        if not any(self.rounds[1:]) and max(map(self.cast.count, self.cast), default=0) > self.cast.count(count.winner):
            summary += ". Fewer gave it than another, but their votes count for more"
        if self.challenge:
            summary += f". As all agreed at once, {self.challenge.member} was assigned to dissent"
        if drawn := [f"{turn.member} {turn.samples[0]} of {turn.samples[1]}" for turn in self.turns if turn.samples]:
            summary += f". Samples behind each vote: {', '.join(drawn)}"
        if all(turn.answer != count.winner for turn in self.turns):
            return f"{summary}."
        member, reason = self.reason_for(count.winner)
        return f"{summary}.\n\n{member}: {reason}"


def pooling_weights(team: TeamConfig, question: Question) -> dict[str, float]:
    """What the default models' probabilities count for. It is empty for any other team.

    Among a few choices each model counts alike: which is best changes from task to task, and one that is unsure
    weighs little anyway. On a long list the weaker ones are sure and wrong, so the shipped weights hold.
    """
    shipped = team.shipped_weights
    if not shipped or len(question.choices) > FEW_CHOICES:
        return shipped
    models = [member.model for member in team.members]
    return {member.name: 1 / models.count(member.model) for member in team.members}


def pooled_votes(votes: Sequence[Vote], weights: Mapping[str, float]) -> Count | None:
    """`None` unless every vote has its distribution."""
    weights = {LABEL_NAMES: NAMES_SHARE * sum(weights.values()), **weights} if weights else {}
    given = [(vote.distribution, weights.get(vote.member, 1.0)) for vote in votes if vote.distribution]
    return pooled(given) if given and len(given) == len(votes) else None


def conformity_warning(poll: Poll, tally: Tally) -> str | None:
    """Given if they made the team unanimous, or if the answer would not lead without them."""
    if not poll.conformers:
        return None
    winner, ballots = tally(poll.ballots).winner, dict(zip(poll.standing, poll.ballots, strict=True))
    joined = [name for name in poll.conformers if ballots[name].final == winner]
    unmoved = (replace(ballot, final=ballot.blind) if name in joined else ballot for name, ballot in ballots.items())
    if not joined or not (poll.unanimous or tally(unmoved).winner != winner):
        return None
    return (
        f"This verdict may rest on conformity: {', '.join(joined)} changed to the answer and gave no new reason. "
        f"Blind, {poll.cast.count(winner or '')} of {len(poll.cast)} gave it."
    )


async def poll_of(context: RunContext, question: Question, rounds: Sequence[Round]) -> Poll:
    same = await equal_answers(context, question, (turn.answer for turns in rounds for turn in turns))
    wants_reasons = "reasons" in context.team.guards
    return Poll(tuple(rounds), same, question=question.text, wants_reasons=wants_reasons, schema=question.schema)


async def equal_answers(context: RunContext, question: Question, answers: Iterable[str | None]) -> dict[str, str]:
    """Each answer, and the wording that stands for all that are equal to it."""
    same = group([answer for answer in answers if answer is not None], question.form)
    if question.form.kind != "math" or all(member.is_recorded for member in context.members):
        return same
    if not maths.worth_comparing(distinct := sorted(set(same.values()))):
        return same
    # Named by its input, since a round that a limit cut short may hold more answers after a resume.
    path = f"maths/{plain_digest(distinct, 16)}"
    async with context.comparing:
        equal = await context.steps.step(path, lambda: maths.merge_equal(distinct), dict[str, str])
    return {answer: equal.get(first, first) for answer, first in same.items()}
