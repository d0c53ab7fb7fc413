"""The protocol `brainstorm`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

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
from folkmoot.types.turn import Round, RoundPlan, Turn
from folkmoot.types.verdict import Idea, Verdict

LISTED, PICKS, MOST_SHOWN = 6, 3, 60  # ideas
FEW = 12  # ideas, all of which every member can judge
LIST = f"Give {LISTED} ideas that are as unlike each other as you can make them."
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
    turns = len(team.members) * (team.limits.rounds + 1 + question.is_pinned) + 2
    return TurnCount.shared(team, turns - 2, turns)  # there may be nothing to merge, and no tie to settle


@protocol(takes_recorded=False, turns=_turns)
async def brainstorm(run: Run, question: Question) -> Verdict:
    """List ideas apart, each time from another angle; only then merge the duplicates, and rank what is left."""
    ideas: list[Idea] = []
    for number in range(run.limits.rounds):
        ideas = _with(question, ideas, await run.ask_all(_from_angles(run, question, number)))
    if not ideas:
        return run.undecided(question, "No reply held a list of ideas.")
    given = sum(1 + len(idea.also) for idea in ideas)
    ideas = await _ranked(run, question, await _merged(run, question, ideas))
    level = "; the best were level in that" if len(ideas) > 1 and ideas[0].score == ideas[1].score else ""
    order = "They were not ranked" if ideas[0].score is None else f"Members ranked each other's{level}"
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


def _with(question: Question, ideas: Sequence[Idea], turns: Round) -> list[Idea]:
    """The ideas and those in these turns, with any that have much the same words as one."""
    ideas = list(ideas)
    for turn in turns:
        whole = int(turn.answer.split()[0]) if turn.answer else 0  # without one that the token cap cut off
        for text in read_items(turn.text)[: min(whole, 2 * LISTED)]:
            alike = (at for at, idea in enumerate(ideas) if likeness(idea.text, text, question.text) >= SAME_IDEA)
            if (at := next(alike, None)) is None:
                ideas.append(Idea(text, (turn.member,)))
            else:
                ideas[at] = _joined(ideas[at], Idea(text, (turn.member,)))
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
    return [*kept.values(), *(idea for idea in ideas if idea not in shown)]


async def _ranked(run: Run, question: Question, ideas: Sequence[Idea]) -> list[Idea]:
    """Each member picks the best of others' ideas, which it sees unnamed and in an order of its own.

    Many ideas are dealt out, so that each is read once. The chair then orders those that are level at the top.
    """
    shown: dict[Member, list[Idea]] = {member: [] for member in run.members}
    for idea in run.shuffled(ideas, "deal"):
        judges = [member for member in run.members if idea.members != (member.name,)] or run.members
        for judge in judges if len(ideas) <= FEW else [min(judges, key=lambda member: len(shown[member]))]:
            shown[judge].append(idea)
    lists = {member.name: run.shuffled(own, f"rank/{member.name}")[:MOST_SHOWN] for member, own in shown.items()}
    plan = RoundPlan("rank the ideas", lambda m: _ranking(question, lists[m.name]) if lists[m.name][1:] else None)
    rankings = [_picks(turn, lists[turn.member]) for turn in await run.ask_all(plan) if turn.answer]
    scores = dict(rank_scores(rankings).scores)
    scored = [replace(idea, score=round(scores[idea.text], 3) if idea.text in scores else None) for idea in ideas]
    scored.sort(key=lambda idea: (-(idea.score or 0), -len(idea.members)))
    level = run.shuffled([idea for idea in scored if idea.score and idea.score == scored[0].score], "level")
    if len(ideas) <= FEW or len(level) < 2:
        return scored
    turn = await run.ask_one(run.in_role("writer", presides=True), "order the best", _ranking(question, level))
    best = _picks(turn, level)[1] if turn and turn.answer else []
    return sorted(scored, key=lambda idea: best.index(idea.text) if idea.text in best else len(best))


def _ranking(question: Question, ideas: Sequence[Idea]) -> Prompt:
    line = Line("Best", tuple(str(n + 1) for n in range(len(ideas))), picks=min(PICKS, len(ideas)))
    layout = ReplyFormat({line: f'the numbers of the best {line.picks}, best first, with " > " between'}, "Best")
    return layout.prompt(*stated(question), _numbered(ideas), RANK)


def _picks(turn: Turn, ideas: Sequence[Idea]) -> tuple[list[str], list[str]]:
    """The ideas that it was shown, and those that it ranked."""
    texts = [idea.text for idea in ideas]
    return texts, [texts[int(number) - 1] for number in (turn.answer or "").split(" > ")]
