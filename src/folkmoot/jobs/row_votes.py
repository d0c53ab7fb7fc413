"""A batch's row as the table's weights see it: its votes, whether they may change its answer, and its support."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from folkmoot.protocols.registry import protocol_of
from folkmoot.runtime.poll import pooled_votes, pooling_weights
from folkmoot.schemas import fits
from folkmoot.tally import Ballot, by_final_answer, by_shared_vote
from folkmoot.tally.unlabelled import AgreementTally, Votes
from folkmoot.types.config import TeamConfig
from folkmoot.types.prompt import shorten
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict

COUNTED_KINDS = ("auto", "choice", "number", "math", "text")
LONGEST_QUOTED = 200  # characters


@dataclass(frozen=True)
class Recount:
    """A row's answer after the table's weights. `agreement` and `note` are given only with a `change`."""

    answer: str | None
    support: float | None
    change: Literal["tie", "overturned"] | None = None
    agreement: float | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class RowVotes:
    """What is kept of a verdict until the whole table has been answered."""

    answer: str | None = None
    support: float | None = None  # if it does not come from the weights
    may: Literal["break_tie", "overturn"] | None = None
    blind: Votes = field(default_factory=dict)
    final: Votes = field(default_factory=dict)
    agreements: Mapping[str, float] = field(default_factory=dict)  # for each answer that the row could be given

    def reworded(self, wording: Mapping[str | None, str | None]) -> "RowVotes":
        """With each answer as `wording` has it."""
        blind, final = ({member: wording[said] for member, said in each.items()} for each in (self.blind, self.final))
        agreements = {wording[answer] or answer: share for answer, share in self.agreements.items()}
        return replace(self, answer=wording[self.answer], blind=blind, final=final, agreements=agreements)

    def recount(self, tally: AgreementTally) -> Recount:
        if not self.final:
            return Recount(self.answer, self.support)
        first_scores, last = tally.scores(self.blind), tally.scores(self.final)
        leads = {answer: round(first_scores.get(answer, 0) + last.get(answer, 0), 6) for answer in first_scores | last}
        if self.answer is None:
            supports = {answer: leads[answer] for answer in last if answer in self.final.values()}
            answer = max(supports, key=supports.__getitem__)
            note = "The run ended in a tie, which the table's weights broke."
            if list(supports.values()).count(supports[answer]) > 1:
                first = next(member for member in tally.weights if self.final.get(member) == answer)
                note = f"The run ended in a tie, which went to {first}, as the earlier member of the team."
            return Recount(answer, self._support(tally, answer), "tie", self.agreements.get(answer), note)
        # What a debate settled stays settled: the weights must favour the other answer in the last votes too.
        best = tally.winner(self.final)
        is_open = self.may == "overturn" and not tally.doubt
        if is_open and best and leads[best] > leads.get(self.answer, 0) and last[best] > last.get(self.answer, -1e9):
            note = f"The table's weights chose this over the run's own \"{shorten(self.answer, LONGEST_QUOTED)}\"."
            return Recount(best, self._support(tally, best), "overturned", self.agreements.get(best), note)
        return Recount(self.answer, self._support(tally, self.answer))

    def _support(self, tally: AgreementTally, answer: str) -> float:
        if self.support is not None:
            return self.support
        counts = [tally.support(votes, answer) for votes in (self.blind, self.final) if votes]
        return round(sum(counts) / len(counts), 4)


def row_votes(team: TeamConfig, question: Question, verdict: Verdict) -> RowVotes:
    """The weights may change only an answer that a plain count gave, and that no person has had a say in."""
    if verdict.status not in ("decided", "split"):
        return RowVotes(support=0.0 if verdict.status == "abstained" else None)
    blind, final = blind_votes(verdict), {vote.member: vote.answer for vote in verdict.votes if vote.answer is not None}
    kept = RowVotes(answer=verdict.answer, support=_own_support(verdict))
    protocol, weights = protocol_of(team).for_kind(verdict.kind), team.shipped_weights
    if protocol.is_judged or not final or verdict.kind not in (*COUNTED_KINDS, "json"):
        return kept
    pooled = None if team.fit else pooled_votes(verdict.votes, pooling_weights(team, question))
    if pooled and verdict.answer:
        return replace(kept, support=round(dict(pooled.scores).get(verdict.answer, 0.0), 4))
    ballots = [Ballot(blind.get(member), last, weights.get(member, 1)) for member, last in final.items()]
    leaders = [count(ballots).leaders for count in (by_shared_vote, by_final_answer)]
    is_free = not (team.approval or verdict.stopped_by == "person" or (team.fit and team.fit.target_accuracy))
    is_tie = verdict.status == "split" and (protocol.replays_as_vote or any(len(each) > 1 for each in leaders))
    if verdict.kind == "json":
        return _tied_record(question, verdict, blind, final, len(team.members)) if is_free and is_tie else kept
    if verdict.status == "split" and not (is_free and is_tie):
        return kept
    asked = len(blind) if team.fit else len(team.members)
    agreements = {answer: [*blind.values()].count(answer) / asked for answer in final.values() if blind}
    counted = RowVotes(answer=verdict.answer, blind=blind, final=final, agreements=agreements)
    if is_tie:
        return replace(counted, may="break_tie", support=round(pooled.scores[0][1], 4) if pooled else None)
    # Where members know different things, it is no fault to disagree.
    is_plain = protocol.replays_as_vote and not question.private and (verdict.answer,) in leaders
    is_plain = is_plain and not weights
    return replace(counted, may="overturn") if is_free and is_plain else counted


def blind_row(votes: Votes, weights: Mapping[str, float]) -> RowVotes:
    """What `row_votes` gives for a plain vote with no debate."""
    cast = {member: answer for member, answer in votes.items() if answer is not None}
    winner = by_final_answer(Ballot(answer, answer, weights.get(member, 1)) for member, answer in cast.items()).winner
    agreements = {answer: [*cast.values()].count(answer) / len(votes) for answer in cast.values()}
    may: Literal["break_tie", "overturn"] | None = "break_tie" if winner is None else None if weights else "overturn"
    return RowVotes(answer=winner, may=may, blind=votes, final=cast, agreements=agreements)


def blind_votes(verdict: Verdict) -> dict[str, str | None]:
    return {vote.member: vote.answer for vote in verdict.votes if vote.round == 1}


def evidence_in(question: Question, verdict: Verdict) -> list[Votes]:
    """The blind votes to learn from. A record has some for each field that was voted on."""
    blind = blind_votes(verdict)
    if not blind or question.private or all(vote.distribution for vote in verdict.votes):
        return []
    if verdict.kind in COUNTED_KINDS:
        return [blind]
    records = {member: _record(answer) for member, answer in blind.items() if verdict.fields}
    return [
        {member: blind[member] and json.dumps([name, record.get(name)]) for member, record in records.items()}
        for name, own in verdict.fields.items()
        if own.agreement is not None or own.value is None
    ]


def _own_support(verdict: Verdict) -> float | None:
    """For a verdict that is not counted again. A forecast has the more, the closer the members' estimates are."""
    if verdict.status == "split":
        return 0.0
    if verdict.spread:
        return round(1 - (verdict.spread.high - verdict.spread.low), 4)
    return verdict.agreement and round(verdict.agreement, 4)


def _tied_record(question: Question, verdict: Verdict, blind: Votes, final: Mapping[str, str], asked: int) -> RowVotes:
    """Each member is taken to vote for the fields that were settled, together with its own values for the rest."""
    tied = [name for name, own in verdict.fields.items() if own.value is None and own.agreement is None]
    settled = [own.agreement for own in verdict.fields.values() if own.agreement is not None]
    firsts = [_record(answer) for answer in blind.values() if answer]
    votes, agreements = {}, {}
    for member, answer in final.items():
        own = _record(answer)
        kept = (name for name in verdict.fields if name in own or name not in tied)
        value = {name: own[name] if name in tied else verdict.fields[name].value for name in kept}
        text = json.dumps(value, ensure_ascii=False)
        if tied and fits(value, question.schema) and not (question.validator and question.validator(text)):
            shares = [sum(first.get(name) == own.get(name) for first in firsts) / asked for name in tied]
            votes[member], agreements[text] = text, min(shares + settled)
        else:
            votes[member], agreements[answer] = answer, [*blind.values()].count(answer) / asked
    return RowVotes(may="break_tie", final=votes, agreements=agreements, support=round(min(agreements.values()), 4))


def _record(answer: str | None) -> dict[str, Any]:
    value = json.loads(answer or "null")
    return value if isinstance(value, dict) else {}
