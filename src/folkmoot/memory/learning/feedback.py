"""What a memory makes of the right answer to a past run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from folkmoot.memory.learning.episodes import LONGEST_PART, episode, episode_id
from folkmoot.memory.marks import mark_of
from folkmoot.memory.notes import Draft, id_from
from folkmoot.memory.recall import Recalled
from folkmoot.memory.writer import Writer
from folkmoot.store.tables import notes
from folkmoot.types.config import TeamConfig
from folkmoot.types.prompt import shorten
from folkmoot.types.question import Question
from folkmoot.types.turn import Turn

OVERTURNED = "feedback overturned the answer that it was drawn from"


@dataclass(frozen=True)
class Reviewed:
    """A past run, with the truth about it."""

    run_id: str
    team: TeamConfig
    question: Question
    truth: str
    verdict_was_right: bool
    blind: Sequence[Turn]
    right: Collection[str]  # the members whose blind answers were
    recalled: Sequence[Recalled]
    may_share: bool


def review(past: Reviewed) -> None:
    """Score the cases that were given, correct the notes, and keep the question as a case."""
    settings, run_id, question = past.team.memory_settings, past.run_id, past.question
    if settings is None or not settings.learn:
        return
    writer = Writer(settings.space)
    own = (note for each in past.recalled if each.space == settings.space for note in each.notes)
    cases = {note.number for note in own if note.kind == "case"}
    writer.count(cases, run_id, "helped" if past.verdict_was_right else "harmed")
    mistaken = [member.known_as for member in past.team.members if member.name not in past.right]
    writer.retire(
        sa.and_(notes.c.thread == run_id, notes.c.kind == "note", notes.c.private_to.in_(mistaken)), OVERTURNED
    )
    told = Draft(
        episode(question.text, "The right answer is", past.truth),
        id=episode_id(run_id),
        thread=run_id,
        run=run_id,
        question=mark_of(question.text),
        source=f"run {run_id}",
        author="user",
        importance=0.7,
        layer="middle",
    )
    asked = writer.add([told]).numbers if "notes" in settings.learn else ()
    # A question's words are no case without the texts that came with them.
    if "lessons" in settings.learn and not (question.documents or question.candidates or question.private):
        case = replace(told, text=_worked(past), id=id_from("case", run_id), kind="case", found_by=question.own_text)
        writer.add([replace(case, cites=asked)])


def _worked(past: Reviewed) -> str:
    """The question and its answer, with the shortest working by which a member came to that, if it is short."""
    workings = [turn.text for turn in past.blind if turn.member in past.right and not turn.distribution]
    short = [text for text in workings if past.may_share and len(past.truth) + 20 < len(text) <= LONGEST_PART]
    working = f" ({min(short, key=len)})" if short else ""
    return f"{shorten(past.question.own_text, LONGEST_PART)} => {shorten(past.truth, LONGEST_PART)}{working}"
