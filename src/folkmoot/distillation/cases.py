"""A past run as material for training: its question, its verdict and its members' replies."""

import re
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import unquote

from folkmoot.answers import Kind, read, visible
from folkmoot.answers.form import LONGEST_NAME
from folkmoot.answers.signals import read_scratchpad
from folkmoot.models.chat import Message
from folkmoot.protocols.rounds import BLIND, opening, whole_answer
from folkmoot.runtime.choice_prompt import choice_prompt, votes_at_once
from folkmoot.team.records import Call, Record
from folkmoot.types.prompt import PLAIN_PERSONA
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict

SCORED: tuple[Kind, ...] = ("open", "code")  # no tally can check these
_WITHIN_A_TURN = re.compile(r"(?:/(?:after|again)-\d+)?/attempt-\d+$")
_ASKED_AGAIN = re.compile(r"/again-\d+/attempt-\d+$")


@dataclass(frozen=True)
class MemberReply:
    run: str
    member: str
    seat: str  # the member, or the team in which it sits
    model: str
    text: str
    answer: str | None = None
    is_cut: bool = False
    is_private: bool = False  # more than the question was in view
    after: tuple[Message, ...] = ()  # its own first reply and the criticism, if it is a later one


@dataclass(frozen=True)
class TrainingCase:
    record: Record
    verdict: Verdict
    question: Question  # of the kind that the verdict took it to be
    blind: tuple[MemberReply, ...]
    later: tuple[MemberReply, ...]

    @classmethod
    def of(cls, record: Record) -> Self | None:
        """`None` if it has no verdict."""
        if (verdict := record.listing.verdict) is None:
            return None
        question = replace(record.question, kind=verdict.kind) if verdict.kind != "auto" else record.question
        plain = {_asked(each) for each in (record.question, question)}
        plain |= {whole_answer(question).written()}
        voters = (member for member in record.seated.everyone() if votes_at_once(member, record.question))
        plain |= {choice_prompt(opening(record.question), record.question, member).written() for member in voters}
        turns = {_WITHIN_A_TURN.sub("", call.path): call for call in record.calls if _is_a_turn(call)}
        calls = [call for _, call in sorted(turns.items()) if call.attempt.error is None]
        blind = tuple(_reply(record, question, call, plain) for call in calls if call.attempt.place.stage == BLIND)
        later = tuple(_reply(record, question, call, plain) for call in calls if _is_revision(call))
        return cls(record, verdict, question, blind, later)

    @property
    def prompt(self) -> tuple[Message, ...]:
        """What a member with no persona is sent, as the student will be."""
        return Message("system", PLAIN_PERSONA), Message("user", _asked(self.question))

    @property
    def is_scored(self) -> bool:
        return self.verdict.kind in SCORED

    @property
    def is_private(self) -> bool:
        return any(reply.is_private for reply in self.blind)

    @property
    def conclusion(self) -> tuple[MemberReply, ...]:
        """The team's own answer to an open question, as one more candidate."""
        verdict = self.verdict
        if verdict.kind != "open" or verdict.answer is None:
            return ()
        return (
            MemberReply(verdict.run_id, "the team", "", "", verdict.answer, verdict.answer, False, self.is_private),
        )


def _is_a_turn(call: Call) -> bool:
    """Whether a model was asked for it in a round, which a recorded reply was not."""
    return not call.attempt.place.aside and len(call.request) > 1


def _is_revision(call: Call) -> bool:
    """Whether it continues the member's exchange of an earlier round, as after criticism."""
    return call.attempt.place.round > 1 and any(role == "assistant" for role, _ in call.request)


def _asked(question: Question) -> str:
    return opening(question).written()


def answer_line(question: Question, choice: str) -> str:
    """By its name, unless that would be read as another choice. A small student is slow to learn what letters mean."""
    named = f"Answer: {choice}"
    if len(choice) <= LONGEST_NAME and read(named, question.form) == choice:
        return named
    return f"Answer: {dict(zip(question.choices, question.form.names, strict=True)).get(choice, choice)}"


def _reply(record: Record, question: Question, call: Call, plain: set[str]) -> MemberReply:
    (_, model), _, (_, asked), *rest = call.request
    attempt, member = call.attempt, call.attempt.place.member
    is_later = _is_revision(call)
    text = read_scratchpad(visible(attempt.text), set()).rest.strip()
    if attempt.distribution:
        text = answer_line(question, max(attempt.distribution, key=attempt.distribution.__getitem__))
    answer = read(text, question.form, cut=attempt.cut)
    if _ASKED_AGAIN.search(call.path) and len(rest) > 1 and (clarification := opening(question).clarification):
        *rest, (_, first), _ = rest  # the second request showed the member nothing new
        answer = clarification.answer_in(first, text, attempt.cut)
        if question.form.kind != "json":
            text = f"{read_scratchpad(first, set()).rest}\n\nAnswer: {text.removeprefix('Answer:').strip()}"
    is_nested = not call.path.startswith(f"{attempt.place.path}/")
    return MemberReply(
        run=record.listing.run_id,
        member=member,
        seat=unquote(call.path.split("/")[1]) if is_nested else member,
        model=model,
        text=text,
        answer=answer,
        is_cut=attempt.cut,
        is_private=asked not in plain or len(rest) != 2 * is_later,
        after=(Message("assistant", rest[0][1]), Message("user", rest[1][1])) if is_later and len(rest) > 1 else (),
    )
