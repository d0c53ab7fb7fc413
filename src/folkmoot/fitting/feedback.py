"""`feedback`: recording the right answers of past runs, and reading them back as labelled questions."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from folkmoot.answers.signals import read_scratchpad
from folkmoot.background import in_background, wait_for
from folkmoot.errors import InputError, by_front
from folkmoot.fitting.fitter import FEWEST_LABELS
from folkmoot.fitting.member_answers import MemberTurns, score_answers
from folkmoot.jobs.examples import Example, read_truth, with_answers_read
from folkmoot.memory.learning.feedback import Reviewed, review
from folkmoot.memory.learning.note_taker import Sharing
from folkmoot.memory.recall import Recalled
from folkmoot.models.chat import Usage
from folkmoot.runtime.choice_prompt import votes_at_once
from folkmoot.store.database import open_database
from folkmoot.store.truths import record_truth, stored_truths
from folkmoot.team.records import Record, load_record
from folkmoot.types.config import Member
from folkmoot.types.digests import digest
from folkmoot.types.events import turns_in
from folkmoot.types.question import Question
from folkmoot.types.template import wording
from folkmoot.types.turn import Turn


def feedback(run_id: str, answer: str) -> str:
    """Record the right answer to a past run's question.

    `fit` can learn from it. If the run's team has a memory, its notes are corrected now, and the question is kept
    with this answer as a case for like questions. That takes no call.

    Args:
        run_id: The `run_id` of a verdict. Its question must not be an open one.
        answer: The right answer. A choice is given by its text or its letter.

    Returns:
        The answer as it will be counted.

    Example:
        >>> verdict = team.ask("Which city is the capital of France?", choices=["Lyon", "Paris"])
        >>> folkmoot.feedback(verdict.run_id, "B")
        'Paris'
    """
    return wait_for(take_feedback(run_id, answer))


async def take_feedback(run_id: str, answer: str) -> str:
    """Returns the answer as it will be counted."""
    record = load_record(run_id)
    verdict = record.listing.verdict
    if "open" in (record.question.form.kind, verdict and verdict.kind):
        raise InputError(f'run "{run_id}" is of an open question, which has no one right answer')
    truth = read_truth(str(answer).strip().encode(errors="replace").decode(), record.question)
    record_truth(open_database(), run_id, truth)
    # It has no such step if it did not learn, as in an evaluation; and then its answer is not to be learned either.
    sharing = record.kept("sharing", Sharing)
    if verdict is None or not sharing or verdict.kind in ("json", "code", "probability"):
        return truth
    blind = [turn for turn in turns_in(record.events()) if turn.round == 1 and turn.answer is not None]
    answers = [verdict.answer, *(turn.answer for turn in blind)]
    scored = await score_answers(Example(run_id, record.question, truth, record.question.mark), answers, live=True)
    past = Reviewed(
        run_id,
        record.team,
        record.question,
        truth,
        scored[verdict.answer] == truth,
        [replace(turn, text=read_scratchpad(turn.text, set()).rest) for turn in blind],
        {turn.member for turn in blind if scored[turn.answer] == truth},
        record.kept("recalled", Recalled),
        all(each.is_allowed for each in sharing),
    )
    await in_background(partial(review, past))
    return truth


def past_examples(job_id: str | None = None) -> list[tuple[Example, Record]]:
    """Each run that has feedback, oldest first; of several on one question, the last. Or those of one job."""
    latest = {}
    for run_id, truth in stored_truths(open_database()).items():
        if job_id and not run_id.startswith(f"{job_id}."):
            continue
        record = load_record(run_id)
        if not record.question.schema:
            latest[record.question.mark] = Example(run_id, record.question, truth, record.question.mark), record
    if not latest:
        command = "no run has feedback yet; give some with: folkmoot feedback RUN ANSWER"
        raise InputError(by_front(command=command, page="no row has been labelled in the review yet"))
    # A choice was stored as its text, which must not be read as a letter again.
    plain = [(e.id, e) for e, _ in latest.values() if not e.question.choices]
    settled = {example.id: example for example in with_answers_read(plain)}
    return [(settled.get(example.id, example), record) for example, record in latest.values()]


def of_one_task(past: Sequence[tuple[Example, Record]], table: Sequence[Example]) -> list[tuple[Example, Record]]:
    """Those that are of the table's task, or with no table of the latest one's.

    A scale is a task, and so is a batch's set of labels with its template. All other questions are one more.
    """
    batches = defaultdict[str, list[Hashable]](list)
    for example, _ in past:
        if (batch := example.id.rpartition(".")[0]) and example.question.choices:
            batches[batch].append(_asked_as(example.question))
    label_sets = {forms[0] for forms in batches.values() if len(forms) >= FEWEST_LABELS and len(set(forms)) == 1}

    def task(question: Question) -> Hashable:
        return form if (form := _asked_as(question)) in label_sets or question.scale else None

    wanted = {task(example.question) for example in table or [example for example, _ in past[-1:]]}
    return [(example, record) for example, record in past if task(example.question) in wanted]


def _asked_as(question: Question) -> Hashable:
    return frozenset(question.choices), question.scale, question.is_pair, wording(question.template)


def blind_turns_in(record: Record, members: Sequence[Member]) -> MemberTurns:
    """The blind answers that these members, under whatever names, already gave in a run."""
    verdict = record.listing.verdict
    votes = {vote.member: vote for vote in verdict.votes if vote.round == 1} if verdict else {}
    seats = [member for member in record.team.members if member.name in votes]
    blind_turns = {}
    for member in members:
        alike = sorted(
            (s for s in seats if digest("member", s) == digest("member", member)), key=lambda s: s.name != member.name
        )
        for seat in alike[:1]:
            seats.remove(seat)
            own = (call.attempt for call in record.calls if call.attempt.place.member == seat.name)
            made = [attempt for attempt in own if attempt.place.round == 1 and not attempt.error]
            if votes_at_once(member, record.question) and not any(attempt.distribution for attempt in made):
                continue  # it wrote a reply, and the fitted team will vote by its probabilities
            usage = sum((attempt.usage for attempt in made), Usage())
            vote = votes[seat.name]
            blind_turns[member.name] = Turn(
                member.name, 1, answer=vote.answer, usage=usage, probability=vote.probability, orders=vote.orders
            )
    return blind_turns
