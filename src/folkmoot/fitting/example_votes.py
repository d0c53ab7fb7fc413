"""The member "examples" in `fit` and `eval`: its vote on each labelled row, from examples that leave that row out."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from folkmoot.errors import FolkmootError, InputError
from folkmoot.jobs.examples import Example
from folkmoot.models.chat import OnProgress, Progress
from folkmoot.models.embedding import Vectors, embedder_fault, is_embedder_downloaded, vectors_of
from folkmoot.runtime.example_index import ExampleIndex, example_text
from folkmoot.stats.arrays import Floats, Ints
from folkmoot.stats.centroids import class_chances
from folkmoot.stats.intervals import wilson
from folkmoot.stats.resampling import folds_of
from folkmoot.types.config import EXAMPLES, MOST_MEMBERS, Member, TeamConfig
from folkmoot.types.examples import NO_EMBEDDER, ExampleSet, ExampleVote

FOLDS = 10
TRIAL_ROWS = 500  # on which the examples are tried, before all are embedded
MOST_KEPT, MOST_BYTES = 3000, 500_000  # so that the team file stays well under its limit
MANY_LABELS, SHORTLIST = 20, 10
LEAST_RECALL = 0.95  # a shortlist is used only if it holds the right label this often
FEWEST_TEXTS = 10
AT_ONCE = 200  # texts that are embedded between reports of progress
DOWNLOAD = "To try the labelled rows as examples, a 90 MB embedder is downloaded once. It runs on this machine."


@dataclass(frozen=True)
class WithExamples:
    """A team with its examples, and labelled rows that each hold the examples' vote."""

    team: TeamConfig
    rows: Sequence[Example]
    added: Member | None = None  # the member "examples", if the user did not seat it


def shares_labels(rows: Sequence[Example]) -> bool:
    """Whether all have the same choices, and those are more than the letters of an exam's options."""
    choices = rows[0].question.choices
    is_lettered = all(len(choice) == 1 and choice.isalpha() for choice in choices)
    if rows[0].question.is_pair or rows[0].question.scale:  # these are not counted as one text's label
        return False
    return not is_lettered and all({*row.question.choices} == {*choices} for row in rows)


def differ_in_words(rows: Sequence[Example]) -> bool:
    """Whether there is anything for the embedder to tell apart, as there is not in "Item 1", "Item 2" and so on."""
    return len({re.sub(r"\d+", "", example_text(row.question)) for row in rows}) >= FEWEST_TEXTS


def held_out_folds(rows: Sequence[Example]) -> list[tuple[Ints, Ints]]:
    """The rows to learn from and those to score, for each fold. Copies of a text, and groups, stay together."""
    has_groups = len({row.group for row in rows}) > 1
    numbers: dict[tuple[str, str], int] = {}
    texts = [numbers.setdefault(("text", _plain(example_text(row.question))), len(numbers)) for row in rows]
    groups = [
        numbers.setdefault(("group", row.group), len(numbers)) if has_groups and row.group else text
        for row, text in zip(rows, texts, strict=True)
    ]
    links = coo_array((np.ones(len(rows)), (texts, groups)), shape=(len(numbers),) * 2)
    joined = connected_components(links, directed=False)[1][texts]
    return folds_of(joined if len(set(joined.tolist())) > 1 else texts, FOLDS)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def for_fitting(
    team: TeamConfig,
    rows: Sequence[Example],
    warn: Callable[[str], None],
    announce: Callable[[str], None],
    report: OnProgress,
    *,
    is_live: bool,
) -> WithExamples:
    """The team with these rows as its examples, if it seats "examples" or they are worth trying.

    Only if its models are all asked afresh (`is_live`) can they be measured with a shortlist.
    """
    is_seated = any(member.is_examples for member in team.members)
    if not _can_vote(rows, is_seated):
        return WithExamples(replace(team, examples=None), rows)
    has_room = len(team.members) < MOST_MEMBERS and all(member.name != EXAMPLES for member in team.members)
    if not (is_seated or (has_room and differ_in_words(rows))):
        return WithExamples(replace(team, examples=None), rows)
    if not (is_seated or is_embedder_downloaded()):
        announce(DOWNLOAD)
    if fault := embedder_fault(report):
        if all(member.is_examples for member in team.members):
            raise FolkmootError(f'"examples" needs the embedder: {fault}')
        warn(f"The labelled rows were not tried as examples, since the embedder is missing: {fault}")
        return WithExamples(team.without_examples(), rows)
    given = _given_pairs(team.examples, rows)
    if not is_seated and not _beats_guessing(rows, given, report):
        return WithExamples(replace(team, examples=None), rows)
    if not is_seated and 1 < (groups := len({row.group for row in rows})) < FOLDS and all(row.group for row in rows):
        warn(
            f"The labelled rows were not tried as examples, since {groups} groups are too few to show how they would "
            f'do on a new one. To try them anyway, seat the member "{EXAMPLES}".'
        )
        return WithExamples(replace(team, examples=None), rows)
    held_out = _HeldOut(rows, given, report)
    examples = held_out.tuned()
    if is_live and len(rows[0].question.choices) > MANY_LABELS and any(member.is_model for member in team.members):
        narrow = replace(examples, shortlist=SHORTLIST)
        listed = [row.truth in vote.shortlist for row, vote in zip(rows, held_out.votes(narrow), strict=True)]
        examples = narrow if np.mean(listed) >= LEAST_RECALL else examples
    added = None if is_seated else Member(EXAMPLES, EXAMPLES)
    team = replace(team, members=[*team.members, *filter(None, [added])], examples=examples)
    return WithExamples(team, _holding(rows, held_out.votes(examples)), added)


def for_scoring(team: TeamConfig, rows: Sequence[Example], report: OnProgress) -> Sequence[Example]:
    """The rows with the votes of the team's own examples, less any of these rows. With none, the other rows vote."""
    examples, is_seated = team.examples, any(member.is_examples for member in team.members)
    if not team.needs_examples:
        return rows
    if not _can_vote(rows, is_seated):
        return rows
    if fault := embedder_fault(report):
        raise FolkmootError(f"{NO_EMBEDDER}: {fault}")
    if examples is None:
        held_out = _HeldOut(rows, [], report)
        return _holding(rows, held_out.votes(held_out.tuned()))
    pairs, like = _given_pairs(examples, rows), rows[0].question
    index = ExampleIndex(like, pairs, _embedded([text for text, _ in pairs], report))
    settings = examples if examples.covers(like.choices) else replace(examples, shortlist=0)
    vectors = _embedded([example_text(row.question) for row in rows], report)
    return _holding(rows, [index.vote(vector, settings) for vector in vectors])


def _can_vote(rows: Sequence[Example], is_seated: bool) -> bool:
    """Whether examples can vote on these rows. If they cannot and are seated, that is an error."""
    has_files, has_labels = any(row.question.has_files for row in rows), shares_labels(rows)
    if is_seated and has_files:
        raise InputError('"examples" cannot read attached files; unseat it')
    if is_seated and not has_labels:
        raise InputError('"examples" votes among labels, so every row needs the same choices; give them, or unseat it')
    return has_labels and not has_files


def _given_pairs(examples: ExampleSet | None, rows: Sequence[Example]) -> list[tuple[str, str]]:
    """The examples that a team came with, less those that are among the rows or have another label than theirs."""
    texts, choices = {_plain(example_text(row.question)) for row in rows}, rows[0].question.choices
    return [
        pair for pair in (examples.pairs if examples else ()) if pair[1] in choices and _plain(pair[0]) not in texts
    ]


def _holding(rows: Sequence[Example], votes: Sequence[ExampleVote]) -> list[Example]:
    return [replace(row, question=replace(row.question, example_vote=v)) for row, v in zip(rows, votes, strict=True)]


def _embedded(texts: Sequence[str], report: OnProgress) -> Vectors:
    parts = [vectors_of([])]
    for start in range(0, len(texts), AT_ONCE):
        parts.append(vectors_of(texts[start : start + AT_ONCE]))
        if len(texts) > TRIAL_ROWS:
            report(Progress("Embedding the rows", min(len(texts), start + AT_ONCE), len(texts)))
    return np.vstack(parts)


def _beats_guessing(rows: Sequence[Example], given: Sequence[tuple[str, str]], report: OnProgress) -> bool:
    """Whether the examples are clearly right more often than the commonest label is."""
    trial = random.Random(0).sample(list(rows), min(len(rows), TRIAL_ROWS))
    held_out = _HeldOut(trial, given, report)
    right = [vote.answer == row.truth for row, vote in zip(trial, held_out.votes(held_out.tuned()), strict=True)]
    commonest = max(Counter(row.truth for row in trial).values()) / len(trial)
    return wilson(float(np.mean(right)), len(trial))[0] > commonest


class _HeldOut:
    """The examples that would be kept of the rows and the `given` pairs, and an index of them without each fold."""

    def __init__(self, rows: Sequence[Example], given: Sequence[tuple[str, str]], report: OnProgress) -> None:
        self._rows, like = rows, rows[0].question
        pairs = [*((example_text(row.question), row.truth) for row in rows), *given]
        self._vectors = _embedded([text for text, _ in pairs], report)
        kept = [at for at in _within_limits(pairs) if pairs[at][1] in like.choices]
        self._pairs = [pairs[at] for at in kept]
        self._folds = []
        for _, scored in held_out_folds(rows):
            known = np.setdiff1d(np.array(kept, int), scored)
            self._folds.append((scored, ExampleIndex(like, [pairs[at] for at in known], self._vectors[known])))

    def tuned(self) -> ExampleSet:
        """With the sharpness and the weight of base rates that give the held-out labels the most likelihood."""
        choices, usual = self._rows[0].question.choices, ExampleSet()
        parts = [(index.centroids, scored) for scored, index in self._folds]
        similarities = np.vstack([each.similarities(self._vectors[scored]) for each, scored in parts])
        log_counts = np.vstack([np.tile(each.log_counts, (len(scored), 1)) for each, scored in parts])
        truths = [self._rows[at].truth for _, scored in parts for at in scored]
        is_right = np.array(truths, object)[:, None] == np.array(choices, object)

        def loss(point: Floats) -> float:
            chances = class_chances(similarities, log_counts, usual.sharpness * np.exp(point[0]), point[1])[is_right]
            return float(point[0] ** 2 / 2 - np.log(chances + 1e-9).sum())

        scale, base_rates = minimize(loss, np.zeros(2), method="L-BFGS-B", bounds=[(-3, 2), (0, 1)]).x.tolist()
        texts = {label: tuple(text for text, own in self._pairs if own == label) for label in choices}
        return ExampleSet(
            sharpness=round(usual.sharpness * float(np.exp(scale)), 2), base_rates=round(base_rates, 2), texts=texts
        )

    def votes(self, settings: ExampleSet) -> list[ExampleVote]:
        votes = {at: index.vote(self._vectors[at], settings) for scored, index in self._folds for at in scored.tolist()}
        return [votes[at] for at in range(len(self._rows))]


def _within_limits(pairs: Sequence[tuple[str, str]]) -> list[int]:
    """The places of the distinct pairs; or if those are too many, of a sample that has every label."""
    places = list({pair: at for at, pair in enumerate(pairs)}.values())
    random.Random(0).shuffle(places)
    firsts = set({pairs[at][1]: at for at in places}.values())
    places = sorted(places, key=lambda at: at not in firsts)[:MOST_KEPT]
    sizes = np.cumsum([len(json.dumps(pairs[at][0], ensure_ascii=False).encode()) for at in places])
    return sorted(places[: int((sizes <= MOST_BYTES).sum())])
