"""The truth about past runs: recording it, and reading it back as labelled questions."""

from collections.abc import Sequence

from folkmoot.core.member import Member
from folkmoot.core.turn import Turn
from folkmoot.errors import InputError
from folkmoot.evaluation.examples import Example, checked, read_truth
from folkmoot.evaluation.hearing import Heard
from folkmoot.models.chat import Usage
from folkmoot.store.database import open_database
from folkmoot.store.truths import record_truth, stored_truths
from folkmoot.team.fitted import member_digest
from folkmoot.team.records import Record, load_record


def feedback(run_id: str, answer: str) -> str:
    """Record the right answer to a past run's question, for `fit`. Returns it as it will be counted."""
    record = load_record(run_id)
    verdict = record.listing.verdict
    if "open" in (record.question.form.kind, verdict and verdict.kind):
        raise InputError(f'run "{run_id}" is of an open question, which has no one right answer')
    truth = read_truth(str(answer).strip().encode(errors="replace").decode(), record.question)
    record_truth(open_database(), run_id, truth)
    return truth


def past_examples() -> list[tuple[Example, Record]]:
    """Each run that has feedback, oldest first; of several on one question, the last."""
    latest = {}
    for run_id, truth in stored_truths(open_database()).items():
        record = load_record(run_id)
        if not record.question.schema:
            latest[record.question.mark] = Example(run_id, record.question, truth, record.question.mark), record
    if not latest:
        raise InputError("no run has feedback yet; give some with: folkmoot feedback RUN ANSWER")
    # A choice was stored as its text, which must not be read as a letter again.
    plain = [(e.id, e) for e, _ in latest.values() if not e.question.choices]
    settled = {example.id: example for example in checked(plain)}
    return [(settled.get(example.id, example), record) for example, record in latest.values()]


def heard_in(record: Record, members: Sequence[Member]) -> Heard:
    """The blind answers that these members, under whatever names, already gave in a run."""
    verdict = record.listing.verdict
    votes = {vote.member: vote.answer for vote in verdict.votes if vote.round == 1} if verdict else {}
    seats = [member for member in record.team.members if member.name in votes]
    heard = {}
    for member in members:
        alike = sorted(
            (s for s in seats if member_digest(s) == member_digest(member)), key=lambda s: s.name != member.name
        )
        for seat in alike[:1]:
            seats.remove(seat)
            made = (call.attempt for call in record.calls if call.attempt.place.member == seat.name)
            usage = sum((attempt.usage for attempt in made if attempt.place.round == 1 and not attempt.error), Usage())
            heard[member.name] = Turn(member.name, 1, answer=votes[seat.name], usage=usage)
    return heard
