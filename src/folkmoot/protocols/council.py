"""The protocol `council`, for open questions: answer in full, rank each other, analyse, and write one answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from folkmoot.answers import Form, group, headline, label, read, read_ranking, read_sections
from folkmoot.answers.links import rewritten
from folkmoot.models.chat import Line
from folkmoot.protocols.registry import TurnCount, protocol
from folkmoot.protocols.rounds import anonymous, blind, in_full
from folkmoot.runtime.answer_stream import streamed_answer
from folkmoot.runtime.references import Bibliography, described
from folkmoot.runtime.run import Run
from folkmoot.tally import Count, rank_scores
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.prompt import Prompt, PromptMessage, Quote, shorten, stated
from folkmoot.types.question import Question
from folkmoot.types.turn import Round, RoundPlan, Turn
from folkmoot.types.verdict import Dissent, Verdict, Vote

RANKED_RESPONSES = "A council answered that question. These are its responses, with the best ranked first."
SOURCES = "Their sources"
SECTIONS = {
    "Recommendation": "What is your answer to the question, in a sentence or two?",
    "Agreement": "On what do the responses agree?",
    "Conflicts": "Where do they contradict each other, and which is better supported?",
    "Seen by one": "What that matters is in only one of them?",
    "Not covered": "What does the question need that none of them gives?",
    "Minority view": "What is the strongest case in the responses for another answer?",
    "Closest to": "Which response does your recommendation follow? Give its letter, or none.",
}
SUM_UP = "As the chair, analyse the responses. Answer each of these under exactly its heading.\n" + "\n".join(
    f"{heading}: {meaning}" for heading, meaning in SECTIONS.items()
)
# The embedded engine is made to begin with these words: a small model would copy out the questions instead.
SHAPE = (
    Line("Recommendation"),
    Line("Agreement", opening="They agree that", sentences=1),
    Line("Conflicts", opening="They differ on", sentences=1),
    Line("Seen by one", opening="Only one mentions", sentences=1),
    Line("Not covered", opening="None of them says", sentences=1),
    Line("Minority view", opening="The case against is that", sentences=1),
)
ACCOUNT = ("Agreement", "Conflicts", "Seen by one", "Not covered")
WRITE = (
    "Now write the final answer for the person who asked, who sees nothing else. Make it whole: keep what is right and "
    "useful in every response, settle their conflicts as your analysis does, and say what is still unknown. "
    "Do not mention the responses, the council or the analysis."
)
BRIEFLY = "Use at most 200 words."
CITE = "After each claim that rests on a source, put that source's label, such as [S1]. Cite nothing else."
_NOTHING = re.compile(r"\W*(none|n/a)\W*", re.IGNORECASE)
_LETTER = re.compile(r"\W*(?:[Rr]esponse\s+)?([A-Z]{1,2})\b")


@dataclass(frozen=True)
class Synthesis:
    chair: str
    recommendation: str
    account: str  # where they agree and conflict, what only one saw, and what none covered
    asked: Prompt  # for the analysis, followed by it
    minority: str
    follows: str | None  # a member's name; empty if the chair follows nobody, and `None` if it does not say

    @property
    def position(self) -> str:
        return headline(self.recommendation) or self.recommendation

    def departs_from(self, answer: str | None, form: Form) -> bool:
        """Whether the chair plainly gives a different answer."""
        own = read(self.recommendation, form)
        return own is not None and answer is not None and len(set(group([own, answer], form).values())) > 1

    def overruled(self, answers: Sequence[Turn], leaders: Sequence[str]) -> list[Turn]:
        """The answers that the team favoured, if the chair went against them."""
        form = Form("text")
        short = [read(turn.text, form) for turn in answers]
        if None not in short and len(agreed := set(group([a for a in short if a], form).values())) == 1:
            return list(answers) if self.departs_from(agreed.pop(), form) else []
        favoured = [turn for turn in answers if turn.member in leaders or not leaders]
        return favoured if self.follows is not None and self.follows not in [t.member for t in favoured] else []


async def sum_up(run: Run, question: Question, answers: Sequence[Turn], sources: Bibliography) -> Synthesis | None:
    """The team's chair analyses; if it has none or that one fails, the authors of the best answers, in order."""
    if len(answers) < 2:
        return None
    labels = {label(index): turn.member for index, turn in enumerate(answers)}
    responses = anonymous([replace(turn, text=sources.labelled(turn)) for turn in answers])
    listed = "\n".join(f"[{s.label}] {described(s)} {' '.join(s.excerpt.split())}".strip() for s in sources.sources)
    quotes = [*responses, *[Quote(listed, SOURCES)] * bool(listed)]
    prompt = Prompt(
        (PromptMessage("user", (*stated(question), RANKED_RESPONSES, *quotes, SUM_UP)),),
        read=lambda reply, _: headline(_recommendation(reply)),
        shape=(*SHAPE, Line("Closest to", (*labels, "none"))),
    )
    for chair in dict.fromkeys([*([run.team.chair] if run.team.chair else []), *(turn.member for turn in answers)]):
        for turn in await run.ask_all(_by(chair, "the chair sums up", prompt)):
            if turn.answer is not None:
                return _synthesis(run, replace(turn, text=rewritten(turn.text, sources.checked)), labels, prompt)
    return None


def _by(chair: str, title: str, prompt: Prompt) -> RoundPlan:
    return RoundPlan(title, lambda member: prompt if member.name == chair else None)


async def _final_answer(run: Run, synthesis: Synthesis, answers: Sequence[Turn], sources: Bibliography) -> str | None:
    """Written by the chair from its analysis; or if it fails, by the authors of the best answers, in order."""
    members = {member.name: member for member in run.members}
    with streamed_answer(run.context, sources) as ending:
        for name in dict.fromkeys([synthesis.chair, *(turn.member for turn in answers)]):
            request = " ".join([WRITE, *[CITE] * bool(sources.sources), *[BRIEFLY] * members[name].is_embedded])
            for turn in await run.ask_all(_by(name, "the final answer", synthesis.asked.between([], [request]))):
                if turn.answer is not None and (text := rewritten(turn.text, sources.checked).strip()):
                    ending(text + sources.listed(text))
                    return text
    return None


def _recommendation(reply: str) -> str:
    sections = read_sections(reply, list(SECTIONS))
    return sections.get("Recommendation") or sections.get("") or reply


def _synthesis(run: Run, turn: Turn, labels: dict[str, str], asked: Prompt) -> Synthesis:
    sections = read_sections(turn.text, list(SECTIONS))
    if missing := [heading.lower() for heading in (*ACCOUNT, "Minority view") if not sections.get(heading)]:
        run.warn(f"The chair left out: {', '.join(missing)}.")
    closest, minority = sections.get("Closest to", ""), sections.get("Minority view", "")
    letter = _LETTER.match(closest)
    return Synthesis(
        chair=turn.member,
        recommendation=_recommendation(turn.text),
        account="\n\n".join(f"{heading}: {sections[heading]}" for heading in ACCOUNT if sections.get(heading)),
        asked=replace(asked.followed_by(turn.text), shape=()),
        minority="" if _NOTHING.fullmatch(minority) else minority,
        follows="" if _NOTHING.fullmatch(closest) else labels.get(letter[1]) if letter else None,
    )


RESPONSES = "Here are some responses to that question."
RANK = (
    "Do not answer the question yourself. Judge how correct and useful each response is. "
    'End with a line that starts with "Ranking:" and lists the letters {letters}, best first, with " > " between them.'
)
RANK_AGAIN = 'That is not a ranking. Reply with one line: "Ranking:", then the letters {letters}, best first.'
MOST_LISTED = 4  # responses whose every order is spelled out for the embedded engine


@dataclass(frozen=True)
class Rankings:
    count: Count  # of members' names
    firsts: tuple[Vote, ...]  # each reader's vote, for the position that it ranked first


def _turns(team: TeamConfig, question: Question, member: Member) -> TurnCount:
    ranks, chairs = len(team.members) > 2, len(team.members) > 1 and member is team.members[0]
    later = ranks + chairs * (1 + (question.form.kind in ("open", "auto")))
    return TurnCount(True, later, later)


@protocol(replays_as_vote=True, turns=_turns)
async def council(run: Run, question: Question) -> Verdict:
    if question.form.kind in ("open", "auto"):
        question = replace(question, kind="open")
        return await deliberate(run, question, await run.ask_all(in_full(question)))
    # The answer is checkable, so the tally decides, whatever the chair may say.
    poll = await run.poll(question, blind(question))
    answers = [turn for turn in poll.turns if turn.answer is not None]
    ordered = _best_first(answers, (await _rank(run, question, answers)).count)
    synthesis = await sum_up(run, question, ordered, _bibliography(question, ordered))
    verdict = run.decide(question, poll)
    if synthesis is None:
        return verdict
    if verdict.spread is None and synthesis.departs_from(verdict.answer, question.form):
        run.warn(f'The chair, {synthesis.chair}, recommended "{synthesis.position}". The tally decides.', "chair")
        return run.finish(verdict)
    return replace(verdict, explanation=f"{verdict.explanation}\n\n{synthesis.account}".strip())


async def deliberate(run: Run, question: Question, blind_round: Round) -> Verdict:
    """All of a council after its blind round."""
    replies = [replace(turn, answer=headline(turn.text)) for turn in blind_round if turn.error is None]
    answers = [turn for turn in replies if turn.answer is not None]
    rankings = await _rank(run, question, answers)
    ordered = _best_first(answers, rankings.count)
    synthesis = await sum_up(run, question, ordered, sources := _bibliography(question, ordered))
    verdict = Verdict(
        run_id=run.id,
        status="decided",
        stopped_by="rounds",
        kind="open",
        explanation="",
        sources=sources.sources,
        votes=(*(Vote(turn.member, turn.round, turn.answer) for turn in replies), *rankings.firsts),
    )
    if synthesis is not None:
        if (answer := await _final_answer(run, synthesis, ordered, sources)) is None:
            run.warn("No final answer was written, so this is only the chair's recommendation.", "chair")
        if removed := shorten(", ".join(sorted(sources.removed)), 300):
            run.warn(f"The chair cited what no member did, which was removed: {removed}", "citation")
        answer = answer or synthesis.recommendation
        verdict = replace(verdict, answer=answer + sources.listed(answer))
        return run.finish(_by_chair(run, verdict, synthesis, ordered, rankings.count))
    if not answers:
        explanation = "No reply held an answer." if replies else "No member replied."
        verdict = replace(verdict, status="abstained" if replies else "failed", stopped_by=None)
    elif len(answers) == 1 or rankings.count.winner:
        verdict = replace(verdict, answer=ordered[0].text, dissent=_positions(ordered[1:]))
        why = "the only one" if len(answers) == 1 else "ranked first by its peers; no chair summed up"
        explanation = f"This is {ordered[0].member}'s answer, {why}."
    else:
        verdict = replace(verdict, status="split", dissent=_positions(ordered))
        explanation = "No chair summed up, and no answer was ranked above the rest."
    return run.finish(replace(verdict, explanation=explanation))


def _bibliography(question: Question, answers: Sequence[Turn]) -> Bibliography:
    return Bibliography(answers, "\n".join([question.system, *stated(question)]))


def _by_chair(run: Run, verdict: Verdict, synthesis: Synthesis, ordered: Sequence[Turn], count: Count) -> Verdict:
    dissent = [Dissent(synthesis.minority, (), "The chair's account.")] if synthesis.minority else []
    if overruled := synthesis.overruled(ordered, count.leaders):
        names = ", ".join(turn.member for turn in overruled)
        run.warn(f"The chair, {synthesis.chair}, overruled the answer that the team favoured ({names}).", "chair")
        dissent = [*_positions(overruled), *dissent]
    # Always given, so that a reader can see an overruling that the chair does not admit to.
    positions = "\n".join(f"- {turn.member}: {turn.answer}" for turn in ordered)
    order = "best ranked first" if count.winner else "none ranked above all the rest"
    explanation = f"{synthesis.account}\n\nThe blind answers, {order}:\n{positions}".strip()
    return replace(verdict, explanation=explanation, dissent=tuple(dissent))


async def _rank(run: Run, question: Question, answers: Sequence[Turn]) -> Rankings:
    """Each member ranks the others' answers, which it sees unnamed and in an order of its own."""
    shown = {
        member.name: run.shuffled([a for a in answers if a.member != member.name], f"ranking/{member.name}")
        for member in run.members
    }

    def ranked(reader: str, reply: str) -> list[Turn]:
        by_label = {label(index): turn for index, turn in enumerate(shown[reader])}
        return [by_label[letter] for letter in read_ranking(reply, list(by_label)) or ()]

    def prompt(member: Member) -> Prompt | None:
        labels = [label(index) for index in range(len(shown[member.name]))]
        if len(labels) < 2:
            return None
        letters = f"{', '.join(labels[:-1])} and {labels[-1]}"
        paragraphs: tuple[str | Quote, ...] = (
            *stated(question),
            RESPONSES,
            *anonymous(shown[member.name]),
            RANK.format(letters=letters),
        )
        orders = map(" > ".join, permutations(labels, len(labels) if len(labels) <= MOST_LISTED else 2))
        return Prompt(
            (PromptMessage("user", paragraphs),),
            read=lambda reply, cut: None if cut else " > ".join(t.member for t in ranked(member.name, reply)) or None,
            shape=(Line("Ranking", tuple(orders)),),
            reask=RANK_AGAIN.format(letters=letters),
        )

    turns = [turn for turn in await run.ask_all(RoundPlan("rank the others", prompt)) if turn.error is None]
    orders = {turn.member: ranked(turn.member, turn.text) for turn in turns if turn.answer}
    return Rankings(
        rank_scores(([t.member for t in shown[reader]], [t.member for t in order]) for reader, order in orders.items()),
        tuple(Vote(t.member, t.round, orders[t.member][0].answer if t.answer else None) for t in turns),
    )


def _best_first(answers: Sequence[Turn], count: Count) -> list[Turn]:
    scores = dict(count.scores)
    return sorted(answers, key=lambda turn: -scores.get(turn.member, 0.5))


def _positions(turns: Sequence[Turn]) -> tuple[Dissent, ...]:
    return tuple(Dissent(turn.answer or "", (turn.member,), turn.text) for turn in turns)
