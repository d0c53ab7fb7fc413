"""The default team, unfitted, against each of its members, live on the engine that ships.

python -m bench.default_team FOLDER test | weights [--sets NAME:QUESTIONS ...]

FOLDER holds questions/ and recorded/. `weights` compares ways of pooling the votes on questions that `test` never
uses. Each reply is stored in Folkmoot's journal and reused, so a run can be stopped and started again.
"""

import argparse
import itertools
import math
from collections import Counter
from pathlib import Path

import numpy as np

from bench import arms
from bench.question_sets import SETS
from folkmoot import Team
from folkmoot.models.local.catalogue import LABEL_NAMES
from folkmoot.stats.intervals import compare, wilson
from folkmoot.tally import commonest
from folkmoot.tally.distributions import pooled


def verdicts(folder, name, count, for_tuning):
    """Each with its right answer."""
    team = Team()
    questions, truths = zip(*itertools.islice(SETS[name](folder, for_tuning), count), strict=True)
    found = arms.each(questions, lambda job, question: arms.asked(job, team, question), [team], None)
    return list(zip(found, truths, strict=True))


def share(right):
    low, high = wilson(np.mean(right), len(right))
    return f"{100 * np.mean(right):.1f} ({100 * low:.0f} to {100 * high:.0f})"


def lead(team, rival):
    gap = compare(team, rival)
    return f"{100 * gap.difference:+.1f} ({100 * gap.interval[0]:+.1f} to {100 * gap.interval[1]:+.1f})"


def test(folder, counts):
    members, marks = [member.name for member in Team().members], []
    print("| Set | Questions |", " | ".join(members), "| Majority | Team | Over the best | Calls | Mended | Spoilt |")
    for name, count in counts.items():
        found = verdicts(folder, name, count, for_tuning=False)
        blind = [({v.member: v.answer for v in verdict.votes if v.round == 1}, truth) for verdict, truth in found]
        alone = [[votes.get(member) == truth for votes, truth in blind] for member in members]
        majority = [max(said := [*map(votes.get, members)], key=said.count) == truth for votes, truth in blind]
        team = [verdict.answer == truth for verdict, truth in found]
        marks.append([*alone, max(alone, key=sum), team])
        changes = [
            (votes[vote.member] == truth, vote.answer == truth)
            for (verdict, truth), (votes, _) in zip(found, blind, strict=True)
            for vote in verdict.votes
            if vote.round == 2
        ]
        print(
            f"| {name} | {len(found)} |",
            " | ".join(f"{100 * np.mean(right):.1f}" for right in (*alone, majority)),
            f"| {share(team)} | {lead(team, max(alone, key=sum))} "
            f"| {np.mean([verdict.usage.calls for verdict, _ in found]):.1f} "
            f"| {changes.count((False, True))} | {changes.count((True, False))} |",
            flush=True,
        )
        if changes:
            debated(found)
        if not any(verdict.votes[0].distribution for verdict, _ in found):
            best = Team().members[alone.index(max(alone, key=sum))]
            at_equal_cost(best, [question for question, _ in SETS[name](folder, False)], found, team)
        if LABEL_NAMES in blind[0][0]:
            with_names(found, team)
    *rivals, team = np.concatenate(marks, axis=1).tolist()
    print(f"All {len(team)} questions: the team gets {share(team)}")
    for name, right in zip([*members, "Each set's best"], rivals, strict=True):
        print(f"{name}: {share(right)}; the team's lead {lead(team, right)}")


def debated(found):
    """What debate did to the verdicts, against the weighted blind vote."""
    weights, outcomes = Team().shipped_weights, Counter()
    for verdict, truth in (each for each in found if any(vote.round == 2 for vote in each[0].votes)):
        blind = Counter()
        for vote in (vote for vote in verdict.votes if vote.round == 1 and vote.answer is not None):
            blind[vote.answer] += weights[vote.member]
        outcomes[max(blind, key=blind.get, default=None) == truth, verdict.answer == truth] += 1
    print(f"Of {outcomes.total()} debated verdicts, {outcomes[False, True]} mended, {outcomes[True, False]} spoilt")


def at_equal_cost(member, questions, found, team):
    """The member's own majority, of as many samples as the team made calls. A tie goes to the earliest answer."""
    size = math.ceil(np.mean([verdict.usage.calls for verdict, _ in found]))
    singles = [Team([member], protocol="vote", seed=seed) for seed in range(1, size)]

    async def work(job, item):
        question, (verdict, truth) = item
        answers = [vote.answer for vote in verdict.votes if (vote.member, vote.round) == (member.name, 1)]
        for single in singles:
            rest = size - len(answers)
            if all(commonest([*answers, *[rival] * rest]) == commonest(answers) for rival in (*answers, "another")):
                break  # no further samples could change it
            answers.append((await arms.asked(job, single, question)).answer)
        return commonest(answers) == truth

    right = arms.each(list(zip(questions, found, strict=False)), work, singles, None)
    print(f"{member.name}'s majority of {size}: {share(right)}; the team's lead {lead(team, right)}")


def with_names(found, team):
    """What the team's gain owes to the vote of the labels' names, which one model could have too."""
    shipped = Team().shipped_weights
    parts = {
        "The labels' names alone": {LABEL_NAMES: 1},
        "The best member and the names": {next(iter(shipped)): 1, LABEL_NAMES: 1},
        "The members without the names": shipped,
    }
    for title, weights in parts.items():
        votes = [[(v.distribution, weights[v.member]) for v in each.votes if v.member in weights] for each, _ in found]
        right = [pooled(own).winner == truth for own, (_, truth) in zip(votes, found, strict=True)]
        print(f"{title}: {share(right)}; the team's lead {lead(team, right)}")


def weights(folder, counts):
    """The best weights by the mean, over the sets, of the Brier score."""
    sets = [verdicts(folder, name, count, for_tuning=True) for name, count in counts.items()]
    sets = [[(each, truth) for each, truth in found if each.votes[0].distribution] for found in sets]

    def scored(weights, found):
        counts = [
            pooled([(v.distribution, w) for v, w in zip(each.votes[:3], weights, strict=True)]) for each, _ in found
        ]
        pairs = [(dict(count.scores), count.winner, truth) for count, (_, truth) in zip(counts, found, strict=True)]
        brier = np.mean(
            [1 - 2 * shares.get(truth, 0) + sum(s**2 for s in shares.values()) for shares, _, truth in pairs]
        )
        return brier, np.mean([winner == truth for _, winner, truth in pairs])

    grid = [(1, *rest) for rest in itertools.product((0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5), repeat=2)]
    scores = {each: [scored(each, found) for found in sets] for each in [*grid, (1, 0, 0), (0, 1, 0), (0, 0, 1)]}
    best = sorted(grid, key=lambda each: np.mean(scores[each], axis=0)[0])[:5]
    print("| Weights | Brier |", " | ".join(counts), "|")
    for each in (*best, (1, 1, 1), (1, 0, 0), (0, 1, 0), (0, 0, 1)):
        accuracies = " | ".join(f"{accuracy:.1%}" for _, accuracy in scores[each])
        print(f"| {each} | {np.mean(scores[each], axis=0)[0]:.3f} | {accuracies} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("measure", choices=["test", "weights"])
    parser.add_argument("--sets", nargs="+", required=True, help=f"of {', '.join(SETS)}")
    given = parser.parse_args()
    counts = {name: int(count) for name, count in (each.split(":") for each in given.sets)}
    {"test": test, "weights": weights}[given.measure](given.folder, counts)
