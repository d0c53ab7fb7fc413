"""The protocol `brainstorm`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, zip_longest

from folkmoot.answers.lists import read_items
from folkmoot.answers.novelty import SAME_IDEA, likeness
from folkmoot.models.chat import Line
from folkmoot.protocols.endings import put_to_the_vote
from folkmoot.protocols.registry import TurnCount, protocol
from folkmoot.runtime.reply_format import ReplyFormat
from folkmoot.runtime.run import Run
from folkmoot.tally import rank_scores
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.prompt import Prompt, PromptMessage, Quote, stated
from folkmoot.types.question import Question
from folkmoot.types.turn import RoundPlan, Turn
from folkmoot.types.verdict import Idea, Verdict

LISTED, PICKS, MOST_SHOWN = 6, 3, 60  # ideas
FEW, SHORTLIST = 12, 6  # ideas: so many are all judged, and of more, at least so many are
LIST = f"Give {LISTED} ideas, the best first, that are as unlike each other as you can make them."
FORM = 'Give each on one line, in at most twelve words, as "Idea 1: ...".'
# Models that are asked the same give the same, and those shown a list retell it. So each list has a subject of its own.
ANGLES = (
    "the simplest things that anyone could do today",
    "technology, tools and data",
    "people's motives, habits and rewards",
    "the playful, the artistic and the surprising",
    "removing, forbidding or reversing something",
    "what works in other trades or countries",
    "working with others",
    "timing and surroundings",
    "those who are usually left out",
    "what is usually wasted",
    "teaching and stories",
    "a very large budget and ten years",
)
MERGE = "Find those that are the same idea in other words. Ideas that are only related are not the same."
RANK = "Judge how useful and how original each idea is."
SUSPECT = 0.5  # the likeness from which the chair is asked whether two ideas are the same


def _turns(team: TeamConfig, question: Question, member: Member) -> TurnCount:
    turns = len(team.members) * (team.limits.rounds + 1 + question.is_pinned) + 1
    return TurnCount.shared(team, turns - 1, turns)  # there may be nothing to merge


@protocol(takes_recorded=False, turns=_turns)
async def brainstorm(run: Run, question: Question) -> Verdict:
    """List ideas apart, each time from another angle; only then merge the duplicates, and rank what is left."""
    turns: list[Turn] = []
    for number in range(run.limits.rounds):
        turns += await run.ask_all(_from_angles(run, question, number))
    if not (ideas := _ideas_in(question, turns)):
        return run.undecided(question, "No reply held a list of ideas.")
    given = sum(1 + len(idea.also) for idea in ideas)
    ideas = await _merged(run, question, ideas)
    judged = len(ideas) if len(ideas) <= FEW else min(max(SHORTLIST, len(turns)), MOST_SHOWN)
    ideas = [*await _ranked(run, question, ideas[:judged]), *ideas[judged:]]
    which = " favourites" if judged < len(ideas) else ""
    level = "; the best were level in that" if len(ideas) > 1 and ideas[0].score == ideas[1].score else ""
    order = "They were not ranked" if ideas[0].score is None else f"Members ranked each other's{which}{level}"
    verdict = Verdict(
        run_id=run.id,
        status="decided",
        stopped_by="rounds",
        kind="open",
        answer=ideas[0].text,
        explanation=f"Of {given} ideas, {len(ideas)} were distinct. {order}.",
        ideas=tuple(ideas),
    )
    best = "\n".join(idea.text for idea in ideas[:LISTED])
    return await put_to_the_vote(run, question, run.finish(verdict), "The ideas that your team ranked best", best)


def listing(question: Question, *request: str) -> Prompt:
    return Prompt(
        (PromptMessage("user", (*stated(question), " ".join([LIST, FORM, *request]))),),
        read=lambda reply, cut: f"{len(items)} ideas" if (items := read_items(reply, cut)) else None,
        shape=tuple(Line(f"Idea {number + 1}", sentences=1, fresh=True) for number in range(LISTED)),
        reask=FORM,
    )


def _ideas_in(question: Question, turns: Sequence[Turn]) -> list[Idea]:
    """The first of each list, then the second of each, and so on. Those with much the same words are one."""

    def listed(turn: Turn) -> list[Idea]:
        whole = int(turn.answer.split()[0]) if turn.answer else 0  # without one that the token cap cut off
        return [Idea(text, (turn.member,)) for text in read_items(turn.text)[: min(whole, 2 * LISTED)]]

    ideas: list[Idea] = []
    for new in (idea for row in zip_longest(*map(listed, turns)) for idea in row if idea):
        alike = (at for at, idea in enumerate(ideas) if likeness(idea.text, new.text, question.text) >= SAME_IDEA)
        if (at := next(alike, None)) is None:
            ideas.append(new)
        else:
            ideas[at] = _joined(ideas[at], new)
    return ideas


def _joined(kept: Idea, other: Idea) -> Idea:
    members = tuple(dict.fromkeys([*kept.members, *other.members]))
    return replace(kept, members=members, also=(*kept.also, other.text, *other.also))


def _numbered(ideas: Sequence[Idea]) -> Quote:
    return Quote("\n".join(f"{number}. {idea.text}" for number, idea in enumerate(ideas, 1)), "The ideas so far")


def _from_angles(run: Run, question: Question, number: int) -> RoundPlan:
    def prompt(member: Member) -> Prompt:
        angle = ANGLES[(number * len(run.members) + run.members.index(member)) % len(ANGLES)]
        return listing(question, f"Your angle is {angle}.")

    return RoundPlan("list ideas from another angle" if number else "list ideas blind", prompt, blind=not number)


async def _merged(run: Run, question: Question, ideas: list[Idea]) -> list[Idea]:
    """The chair looks for duplicates among the ideas that share some of their words, or among all if they are few."""

    def is_suspect(one: Idea, other: Idea) -> bool:
        return one is not other and likeness(one.text, other.text, question.text) >= SUSPECT

    shown = [idea for idea in ideas if len(ideas) <= FEW or any(is_suspect(idea, other) for other in ideas)][
        :MOST_SHOWN
    ]
    if len(shown) < 2:
        return ideas
    likely = [f"{m} = {n}" for (m, one), (n, other) in combinations(enumerate(shown, 1), 2) if is_suspect(one, other)]
    meaning = 'each pair as its two numbers with "=" between them, with commas between pairs; or "none"'
    layout = ReplyFormat({Line("Same"): meaning}, gist="Same")
    prompt = layout.prompt(question.text, _numbered(shown), MERGE)
    prompt = replace(prompt, shape=(Line("Same", ("none", *likely), form="several"),))
    named = layout.of(await run.ask_one(run.in_role("writer", presides=True), "merge duplicates", prompt))
    kept = dict(enumerate(shown, 1))
    for chain in re.findall(r"\b\d{1,3}(?: ?= ?\d{1,3})+", named.get("Same", "")):
        first, *others = sorted(set(map(int, chain.split("="))))
        for other in others:
            if first in kept and other in kept:
                kept[first] = _joined(kept[first], kept.pop(other))
    joined = {idea.text: idea for idea in kept.values()}
    return [joined.get(idea.text, idea) for idea in ideas if idea.text in joined or idea not in shown]


async def _ranked(run: Run, question: Question, ideas: Sequence[Idea]) -> list[Idea]:
    """Each member picks the best of others' ideas, which it sees unnamed and in an order of its own."""
    lists = {
        name: run.shuffled([i for i in ideas if i.members != (name,) or len(run.members) == 1], f"rank/{name}")
        for name in (member.name for member in run.members)
    }
    plan = RoundPlan("rank the ideas", lambda m: _ranking(question, lists[m.name]) if lists[m.name][1:] else None)
    rankings = [_picks(turn, lists[turn.member]) for turn in await run.ask_all(plan) if turn.answer]
    scores = dict(rank_scores(rankings).scores)
    scored = [replace(idea, score=round(scores[idea.text], 3) if idea.text in scores else None) for idea in ideas]
    return sorted(scored, key=lambda idea: (-(idea.score or 0), -len(idea.members)))


def _ranking(question: Question, ideas: Sequence[Idea]) -> Prompt:
    line = Line("Best", tuple(str(n + 1) for n in range(len(ideas))), picks=min(PICKS, len(ideas)))
    layout = ReplyFormat({line: f'the numbers of the best {line.picks}, best first, with " > " between'}, "Best")
    return layout.prompt(*stated(question), _numbered(ideas), RANK)


def _picks(turn: Turn, ideas: Sequence[Idea]) -> tuple[list[str], list[str]]:
    """The ideas that it was shown, and those that it ranked."""
    texts = [idea.text for idea in ideas]
    return texts, [texts[int(number) - 1] for number in (turn.answer or "").split(" > ")]
