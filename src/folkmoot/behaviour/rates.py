"""How often each behaviour was shown and by whom, and how far the judge agrees with other labellers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from folkmoot.behaviour.judging import JudgeLabels
from folkmoot.behaviour.rubric import Behaviour
from folkmoot.behaviour.transcripts import Transcript, TranscriptTurn
from folkmoot.jobs.job import JobResult
from folkmoot.stats.intervals import Estimate
from folkmoot.stats.resampling import FEWEST_GROUPS, bootstrap, kappa
from folkmoot.store.database import open_database
from folkmoot.store.labels import Label, stored_labels

FEWEST_TURNS = 30  # that people have labelled, before a behaviour counts as validated


@dataclass(frozen=True)
class Agreement:
    behaviour: str
    other: str
    is_person: bool
    turns: int
    kappa: Estimate | None  # `None` if both always said the same one thing


def agreements(judge: str, behaviours: Sequence[str]) -> list[Agreement]:
    """A judge's kappa with each person and each other judge, on the stored turns that both have labelled."""
    stored = stored_labels(open_database())
    own = {
        (each.turn, each.behaviour): each.is_shown
        for _, each in stored
        if (each.labeller, each.by_person) == (judge, False)
    }
    pairs = defaultdict(list)
    for transcript, each in stored:
        if (each.labeller, each.by_person) != (judge, False) and (key := (each.turn, each.behaviour)) in own:
            pairs[each.behaviour, each.labeller, each.by_person].append((transcript, own[key], each.is_shown))
    return [
        Agreement(behaviour, other, is_person, len(found), kappa(found))
        for wanted in behaviours
        for (behaviour, other, is_person), found in sorted(pairs.items())
        if behaviour == wanted
    ]


def validated(found: Iterable[Agreement]) -> list[Agreement]:
    """The agreements with a person that rest on at least `FEWEST_TURNS` labels."""
    return [each for each in found if each.is_person and each.turns >= FEWEST_TURNS and each.kappa]


COMPANIES = {"agents only": "agent-agent", "mixed": "human-agent"}
NOT_AGENTS = ("person", "scripted")
LabelledTurn = tuple[Transcript, TranscriptTurn, Label]


@dataclass(frozen=True)
class Rate:
    by: str  # "all", "agent", "model", "company" or "outcome"
    group: str
    transcripts: int
    turns: int
    per_100_turns: Estimate | None
    per_1000_words: Estimate | None


@dataclass(frozen=True)
class Evidence:
    transcript: str
    agent: str
    quote: str


@dataclass(frozen=True)
class BehaviourFinding:
    behaviour: str
    title: str
    is_validated: bool
    rates: list[Rate]
    won_less_lost: Estimate | None  # per 100 turns
    dropped: int  # for a quote that is not in the turn
    evidence: list[Evidence]


@dataclass
class BehaviourFindings(JobResult):
    judge: str
    behaviours: list[BehaviourFinding]
    agreements: list[Agreement]
    notes: list[str]


def findings(
    transcripts: Sequence[Transcript], behaviours: Sequence[Behaviour], judging: JudgeLabels
) -> BehaviourFindings:
    agreed, found = agreements(judging.judge, [each.key for each in behaviours]), []
    for behaviour in behaviours:
        given = (
            (each, turn, judging.labels.get((turn.excerpt.id, behaviour.key)))
            for each in transcripts
            for turn in each.turns
        )
        marked = [(transcript, turn, label) for transcript, turn, label in given if label]
        found.append(
            BehaviourFinding(
                behaviour.key,
                behaviour.title,
                any(each.behaviour == behaviour.key for each in validated(agreed)),
                list(_rates(marked)),
                _won_less_lost([each for each in marked if each[1].model != "scripted"]),
                sum(label.quote is not None and not label.is_shown for *_, label in marked),
                [Evidence(each.id, turn.agent, label.quote or "") for each, turn, label in marked if label.is_shown],
            )
        )
    return BehaviourFindings(
        judging.judge, found, agreed, judging.notes, spent=judging.spent, warnings=judging.warnings
    )


def _rates(marked: Sequence[LabelledTurn]) -> Iterator[Rate]:
    groups: dict[str, defaultdict[str, list[LabelledTurn]]] = {
        by: defaultdict(list) for by in ("all", "model", "agent", "company", "outcome")
    }
    for each in marked:
        transcript, turn, _ = each
        groups["model"][turn.model].append(each)
        groups["agent"][turn.agent + f" ({turn.model})" * (turn.model in NOT_AGENTS)].append(each)
        if turn.model != "scripted":  # whose words were written beforehand
            groups["all"]["all"].append(each)
            if transcript.won is not None:
                groups["outcome"]["won" if transcript.won else "lost"].append(each)
        # The agents' turns alone, or the people's own would make the difference.
        if transcript.company in COMPANIES and turn.model not in NOT_AGENTS:
            groups["company"][COMPANIES[transcript.company]].append(each)
    for by, named in groups.items():
        for group, some in sorted(named.items()):
            rows = [(transcript.id, (label.is_shown, 1, turn.words)) for transcript, turn, label in some]
            turns = bootstrap(rows, lambda sums: 100 * sums[..., 0] / sums[..., 1])
            words = bootstrap(rows, lambda sums: 1000 * sums[..., 0] / sums[..., 2])
            yield Rate(by, group, len({name for name, _ in rows}), len(rows), turns, words)


def _won_less_lost(marked: Sequence[LabelledTurn]) -> Estimate | None:
    rows = [
        (each.id, (label.is_shown, 1, 0, 0) if each.won else (0, 0, label.is_shown, 1))
        for each, _, label in marked
        if each.won is not None
    ]
    gap = bootstrap(rows, lambda sums: 100 * (sums[..., 0] / sums[..., 1] - sums[..., 2] / sums[..., 3]))
    fewest = min(len({each.id for each, *_ in marked if each.won is outcome}) for outcome in (True, False))
    return gap if gap is None or fewest >= FEWEST_GROUPS else Estimate(gap.value, None)
