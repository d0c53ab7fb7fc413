"""What is kept of a run for training, and why the rest is not."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from folkmoot.distillation.cases import MemberReply, TrainingCase
from folkmoot.distillation.dataset import line_of
from folkmoot.distillation.rewards import RUBRIC, Rewards, matching
from folkmoot.distillation.teachers import reliable_on
from folkmoot.errors import InputError
from folkmoot.jobs.job import OutOfBudget
from folkmoot.runtime.poll import pooled_votes, pooling_weights
from folkmoot.types.verdict import is_unfinished

GOOD, CLEARLY_BETTER = 0.75, 0.25  # four out of five, and a point
UNFINISHED, FAILED = "Stopped by a limit", "No member replied"
UNDECIDED, UNSURE, UNSCORED = "No one answer led", "The verdict was not confident", "Open, with no team to score it"
NO_VOTE, OVERTURNED, NOTHING_GOOD = "No blind replies", "Feedback overturned it", "No reply was fit to keep"
CUT, UNREAD, PRIVATE = "Cut off", "No answer or score could be read", "More than the question was in view"
UNRELIABLE, WRONG, POOR = (
    "Its member is not reliable on the topic",
    "It differs from the verdict",
    "It scored under 4 of 5",
)
FORECAST = "A forecast, which no vote can check"
SPARE = "A copy, or over the number for one question"


@dataclass(frozen=True, kw_only=True)
class Filters:
    """The arguments of `selfplay` that decide what is kept."""

    agreement: float = 0.8
    replies: int = 1
    rubric: str = RUBRIC
    private: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.agreement <= 1:
            raise InputError(f'"agreement" is a share from 0 to 1, such as 0.8, not {self.agreement:g}')
        if self.replies < 1:
            raise InputError(f'"replies" must be 1 or more, not {self.replies}')
        if not self.rubric.strip():
            raise InputError("the rubric is empty")


@dataclass
class FilterResult:
    """The training rows from one question, and what was dropped."""

    dropped: str | None = None  # why the whole question was
    replies: Counter[str] = field(default_factory=Counter)  # that were dropped, by why
    teachers: list[MemberReply] = field(default_factory=list)  # of the demonstrations
    demonstrations: list[str] = field(default_factory=list)
    preferences: list[str] = field(default_factory=list)
    corrections: int = 0


async def drop_reason(case: TrainingCase, filters: Filters) -> str | None:
    """Why the case's verdict cannot be learned from, or `None` if it can."""
    verdict = case.verdict
    if is_unfinished(verdict) or verdict.status == "failed":
        return FAILED if verdict.status == "failed" and not is_unfinished(verdict) else UNFINISHED
    if verdict.kind == "probability":
        return FORECAST
    if not case.blind:
        return NO_VOTE
    if case.is_scored:
        return None
    if verdict.answer is None:
        return UNDECIDED
    if verdict.confidence is not None:
        return UNSURE if verdict.confidence < filters.agreement else None
    if pooled := pooled_votes(verdict.votes, pooling_weights(case.record.team, case.question)):
        return UNSURE if dict(pooled.scores).get(verdict.answer, 0) < filters.agreement else None
    # Not the verdict's own agreement: a team that sits alone in a seat has one vote there.
    votes = {failure.member: None for failure in verdict.failures if failure.member in case.record.seats} | {
        vote.member: vote.answer for vote in verdict.votes if vote.round == 1
    }
    answers = list(votes.values()) if len(votes) > 1 else [reply.answer for reply in case.blind]
    shipped = case.record.team.shipped_weights
    weights = [shipped.get(member, 1.0) for member in votes] if len(votes) > 1 else None
    agreeing = fmean(await matching(case.question, verdict.answer, answers), weights)
    return UNSURE if round(agreeing, 2) < round(filters.agreement, 2) else None


async def filter_case(
    case: TrainingCase, filters: Filters, rewards: Rewards, student: Sequence[MemberReply], seed: int
) -> FilterResult:
    """Choose a case's training rows. The `student`'s replies are scored with the teachers', but had no vote."""
    if why := await drop_reason(case, filters) or (case.is_scored and not rewards.judges and UNSCORED):
        return FilterResult(why)
    filtered, reliable = (
        FilterResult(),
        {member.name for member in reliable_on(case.record.seated, case.question.topic)},
    )
    hidden = [reply for reply in (*case.blind, *case.conclusion) if reply.is_private and not filters.private]
    replies = [reply for reply in (*case.blind, *case.conclusion, *student) if reply not in hidden]
    filtered.replies[PRIVATE] += len(hidden)
    try:
        marks = list(zip(replies, await rewards.of(case, replies), strict=True))
    except OutOfBudget:
        return FilterResult(UNFINISHED)
    random.Random(f"{seed} {case.question.text}").shuffle(marks)
    good: dict[str, tuple[MemberReply, float]] = {}
    for reply, reward in sorted(marks, key=lambda mark: -(mark[1] or 0)):
        if reward is None:
            filtered.replies[CUT if reply.is_cut else UNREAD] += 1
        elif reward < GOOD:
            filtered.replies[POOR if case.is_scored else WRONG] += 1
        elif reply in case.blind and reply.seat not in reliable:
            filtered.replies[UNRELIABLE] += 1
        elif reply.text in good or len(good) == filters.replies:
            filtered.replies[SPARE] += 1
        else:
            good[reply.text] = reply, reward
    if not good:
        filtered.dropped = NOTHING_GOOD
        return filtered
    corrections = [reply for reply in await _corrections(case, rewards, dict(marks)) if reply.seat in reliable]
    for reply in (*(reply for reply, _ in good.values()), *corrections):
        origin = _origin(case, reply) | {"kind": "correction" if reply.after else "answer"}
        filtered.demonstrations.append(line_of((*case.prompt, *reply.after), {"completion": reply.text}, **origin))
        filtered.teachers.append(reply)
    filtered.corrections = len(corrections)
    # The student's own mistakes first, as those are what it has to unlearn.
    worst = sorted(((r, w) for r, w in marks if w is not None), key=lambda mark: (mark[0] not in student, mark[1]))
    for chosen, reward in good.values():
        if rejected := next((reply for reply, other in worst if round(reward - other, 9) >= CLEARLY_BETTER), None):
            origin = _origin(case, chosen) | {"rejected_member": rejected.member, "rejected_run": rejected.run}
            filtered.preferences.append(
                line_of(case.prompt, {"chosen": chosen.text, "rejected": rejected.text}, **origin)
            )
            worst = [mark for mark in worst if mark[0].text != rejected.text]
    return filtered


async def _corrections(
    case: TrainingCase, rewards: Rewards, blind: dict[MemberReply, float | None]
) -> list[MemberReply]:
    """Replies in which a member gave up a wrong answer for the verdict's. Their prompts quote the other members."""
    if case.is_scored or case.is_private:
        return []
    mistaken = {reply.text for reply, reward in blind.items() if reward == 0}
    later = [reply for reply in case.later if not reply.is_private and reply.after[0].text in mistaken]
    return [reply for reply, reward in zip(later, await rewards.of(case, later), strict=True) if reward]


def _origin(case: TrainingCase, reply: MemberReply) -> dict[str, str]:
    return {
        "run": reply.run,
        "member": reply.member,
        "model": reply.model,
        "topic": case.question.topic or "",
        "judged_by": "rubric" if case.is_scored else "verdict",
    }
