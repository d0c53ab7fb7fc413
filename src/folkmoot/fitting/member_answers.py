"""Asking every member a labelled question, and scoring the answers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from folkmoot.answers import group
from folkmoot.answers.code import bare, program
from folkmoot.background import in_background, together
from folkmoot.fitting.ballots import ABSTAINS, Ballots, Labelling, LabelVotes, numbered
from folkmoot.jobs.examples import Example
from folkmoot.jobs.job import Job
from folkmoot.models.chat import Usage
from folkmoot.runtime import maths
from folkmoot.runtime.example_index import vote_of
from folkmoot.runtime.pairs import both_orders
from folkmoot.runtime.sampling import history_key, recorded_samples
from folkmoot.sandbox import run_in_sandbox
from folkmoot.tally.sampling import (
    QUICK,
    StoppingRule,
    commonest,
    depends_on_rule,
    drawn_from,
    first_two_agree,
    rule_after,
)
from folkmoot.types.config import Member, MemorySettings, TeamConfig
from folkmoot.types.events import Event, Replied
from folkmoot.types.examples import ExampleSet
from folkmoot.types.question import Question
from folkmoot.types.turn import Turn

MemberTurns = Mapping[str, Turn]  # by member
_Recorded = tuple[tuple[str | None, ...], StoppingRule]


class _PlaybackRules:
    """The stopping rules that runs would choose for recorded samples, question after question."""

    def __init__(self) -> None:
        self._agreements = defaultdict[object, list[bool]](list)
        # The question is kept, so that its id stays its own.
        self._chosen: dict[tuple[str, int], tuple[Question, StoppingRule]] = {}

    def rule(self, member: Member, question: Question, samples: Sequence[str | None]) -> StoppingRule:
        if not depends_on_rule(len(samples)):
            return QUICK
        if (key := (member.name, id(question))) not in self._chosen:
            earlier = self._agreements[history_key(member, question)]
            self._chosen[key] = question, rule_after(earlier)
            earlier.append(first_two_agree(recorded_samples(samples[:2], question)))
        return self._chosen[key][1]


@dataclass
class BlindPoll:
    """Asks each member once, without the others' answers. Those in `playback` are read from the table."""

    members: Sequence[Member]
    seed: int
    playback: Mapping[str, str] = field(default_factory=dict)  # from a member's name to its key in the replies
    memory: MemorySettings | None = None
    rules: _PlaybackRules = field(default_factory=_PlaybackRules)  # shared with the copies that `replace` makes

    def __post_init__(self) -> None:
        self.playback = {**self.playback, **{m.name: m.spec.name for m in self.members if m.is_recorded}}
        live = [member for member in self.members if member.name not in self.playback and not member.is_examples]
        self.team = TeamConfig(live, protocol="vote", seed=self.seed, memory=self.memory) if live else None

    def expect(self, questions: Iterable[Question]) -> None:
        """Choose the stopping rules for recorded samples in this order, whatever order they are asked in."""
        for question in questions:
            self._recorded(question)

    def _recorded(self, question: Question) -> dict[str, _Recorded]:
        """Each played-back member's samples, and the rule that stops them."""
        played = (member for member in self.members if member.name in self.playback)
        samples = ((member, question.recorded(self.playback[member.name])[: member.samples]) for member in played)
        return {member.name: (own, self.rules.rule(member, question, own)) for member, own in samples}

    async def ask(self, job: Job, question: Question) -> MemberTurns:
        """Each member's turn. Raises `OutOfBudget` or `MemberUnreachable`."""
        blind_turns: dict[str, Turn] = {}
        played: dict[_Recorded, tuple[str | None, Usage]] = {}
        for name, recorded in self._recorded(question).items():
            if recorded not in played:
                samples, rule = recorded
                drawn = drawn_from(recorded_samples(samples, question), rule)
                played[recorded] = commonest(drawn), Usage(len(drawn), None, None, None)
            answer, usage = played[recorded]
            probability = question.probabilities.get(self.playback[name]) if answer else None
            blind_turns[name] = Turn(name, 1, answer=answer, usage=usage, probability=probability)
            if swapped := question.replies_swapped.get(self.playback[name]):
                most = next(member.samples for member in self.members if member.name == name)
                drawn = drawn_from(recorded_samples(swapped[:most], question), recorded[1])
                other = Turn(name, 1, answer=commonest(drawn), usage=Usage(len(drawn), None, None, None))
                blind_turns[name] = replace(both_orders(blind_turns[name], other, question), text="")

        for member in (member for member in self.members if member.is_examples):
            vote = question.example_vote
            if vote is None and question.choices:
                vote = await in_background(partial(vote_of, ExampleSet(), question))
            answer, probability = (vote.answer, vote.probability) if vote else (None, None)
            blind_turns[member.name] = Turn(member.name, 1, answer=answer, probability=probability)

        def watch(event: Event) -> None:
            if isinstance(event, Replied) and any(member.name == event.turn.member for member in self.members):
                blind_turns[event.turn.member] = replace(event.turn, text="")

        if question.private:
            own = {
                m.name: question.private[m.name]
                for m in self.members
                if m.name in question.private.keys() - blind_turns
            }
            question = replace(question, private=own)
        if self.team:
            await job.ask_in_full(self.team, question, watch)
        return blind_turns


async def score_answers(example: Example, answers: Iterable[str | None], *, live: bool) -> dict[str | None, str | None]:
    """Each answer as it is scored: the truth's own wording if it is right, else one wording for each wrong answer.

    Recorded answers are taken to be normalised already, so only `live` ones meet `math-verify`.
    """
    form, truth = example.question.form, example.truth
    given = sorted({answer for answer in answers if answer is not None} - {truth})
    if form.kind == "choice":
        return {None: None, truth: truth, **{answer: answer for answer in given}}
    if form.kind == "code":
        trials = await together([run_in_sandbox(program(form.question, code), [example.test]) for code in given])
        same = group(given, form)
        marks = ((c, same[c] if t.tests[0].error else truth) for c, t in zip(given, trials, strict=True))
        return dict([(None, None), (truth, None), *marks])  # the mark of a pass is no code
    same = group([truth, *given], form)
    # By itself against the truth as well, so that what others said cannot make a right answer wrong.
    right = {a for a in given if form.kind == "text" and _agree(a, truth, example)}
    if live and form.kind == "math" and maths.worth_comparing(distinct := sorted(set(same.values()))):
        equal = await maths.merge_equal(distinct)
        same = {answer: equal.get(first, first) for answer, first in same.items()}
    right |= {answer for answer in same if same[answer] == same[truth]}
    return {None: None, **{answer: truth if answer in right else same[answer] for answer in same}}


def _agree(answer: str, truth: str, example: Example) -> bool:
    return len(set(group([answer, truth], example.question.form).values())) == 1


@dataclass(frozen=True)
class ScoredExample:
    """A labelled question with every member's scored answer. Only a turn of code keeps its text."""

    example: Example
    blind_turns: MemberTurns
    is_written: bool = False  # it is from an earlier run, in which no member voted by its probabilities


async def score_members(job: Job, poll: BlindPoll, example: Example, known: MemberTurns) -> ScoredExample:
    """Ask the poll's members and score their answers. Those with a `known` answer are not asked again."""
    if known:
        poll = replace(poll, members=[member for member in poll.members if member.name not in known])
    blind_turns = {**known, **await poll.ask(job, example.question)}
    scored = await score_answers(example, (turn.answer for turn in blind_turns.values()), live=bool(known or poll.team))
    if example.test:
        blind_turns = {member: replace(turn, text=bare(turn.answer or "")) for member, turn in blind_turns.items()}
    return ScoredExample(
        example,
        {m: t if scored[t.answer] == t.answer else replace(t, answer=scored[t.answer]) for m, t in blind_turns.items()},
    )


def ballots_of(
    scored_examples: Sequence[ScoredExample], members: Sequence[str], unlabelled: Sequence[MemberTurns] = ()
) -> Ballots:
    answers = [
        numbered([each.blind_turns[member].answer for member in members], each.example.truth)
        for each in scored_examples
    ]
    questions = [each.example.question for each in scored_examples]
    groups = np.array([int.from_bytes(each.example.mark) for each in scored_examples])
    topics, labelling = tuple(each.topic for each in questions), _labelling(scored_examples, members, unlabelled)
    return Ballots(tuple(members), np.array(answers), topics, groups, labelling)


def _labelling(
    scored_examples: Sequence[ScoredExample], members: Sequence[str], unlabelled: Sequence[MemberTurns]
) -> Labelling | None:
    examples = [each.example for each in scored_examples]
    labels = tuple(dict.fromkeys(examples[0].question.choices)) if examples else ()
    places: dict[str | None, int] = {label: at for at, label in enumerate(labels)}
    if len(labels) < 2 or any(e.truth not in places or places.keys() != {*e.question.choices} for e in examples):
        return None

    def arrays(rows: Sequence[MemberTurns]) -> LabelVotes:
        turns = [row[member] for row in rows for member in members]
        votes = np.array([places.get(turn.answer, ABSTAINS) for turn in turns], int).reshape(-1, len(members))
        own = np.array([turn.probability for turn in turns], float).reshape(votes.shape)
        return LabelVotes(votes, np.where(votes == ABSTAINS, np.nan, own))

    whole = [row for row in unlabelled if row.keys() >= {*members}]
    truths = np.array([places[example.truth] for example in examples])
    are_pairs = all(example.question.is_pair for example in examples)
    return Labelling(labels, truths, arrays([each.blind_turns for each in scored_examples]), arrays(whole), are_pairs)
