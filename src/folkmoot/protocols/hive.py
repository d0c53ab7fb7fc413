"""The protocol `hive`: a panel that a person steers."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from folkmoot.answers import headline, label
from folkmoot.answers.novelty import SAME_IDEA, likeness, repeats
from folkmoot.errors import suggestion
from folkmoot.models.chat import Line, fenced
from folkmoot.protocols.endings import put_to_the_vote
from folkmoot.protocols.registry import TurnCount, protocol
from folkmoot.runtime.reply_format import ReplyFormat
from folkmoot.runtime.run import Run
from folkmoot.runtime.turns import ask_aside
from folkmoot.types.config import MOST_ROUNDS, Member, TeamConfig, names_after
from folkmoot.types.events import Aside
from folkmoot.types.prompt import Prompt, PromptMessage, Quote, shorten, stated
from folkmoot.types.question import Question
from folkmoot.types.turn import RoundPlan, Turn
from folkmoot.types.verdict import Brief, Stance, Stop, Verdict, Vote, WaitingFor

# Each seat has its own angle, so that they differ however alike a model would have made them.
ANGLES = {
    "champion": "look for what could be gained, and press for it",
    "sceptic": "look for what could go wrong, and say so bluntly",
    "analyst": "care about costs, numbers and evidence",
    "stakeholder": "speak for the people who must live with the outcome",
    "outsider": "question the premise, and bring ideas from another field",
}
# How the embedded engine begins each background, or it would seat five business analysts.
STARTS = ("Founded", "Spent thirty years as", "Works as", "Is directly affected, being", "Is, surprisingly, a")
INVENT = (
    "Do not answer that. Invent a panel of five people who are well placed to discuss it, "
    "and as unlike each other as can be in their work, age and temper."
)
PERSONA = "Your background: {background} You are {traits}. You {angle}."
LAYOUT = ReplyFormat(
    {
        line: meaning
        for seat, start in zip(map(str.title, ANGLES), STARTS, strict=True)
        for line, meaning in {
            Line(f"{seat} name", form="name"): "a first name",
            Line(f"{seat} background", opening=start, sentences=1, fresh=True): "their job and experience",
            Line(f"{seat} traits", opening="By nature", form="adjectives"): "their temper",
        }.items()
    },
    gist="Champion name",
)


def wants_personas(members: Sequence[Member]) -> bool:
    """If no model was given a persona or a field by the user."""
    models = tuple(member for member in members if member.is_model)
    return bool(models) and not any(m.persona or m.expertise for m in models)


async def panel_for(run: Run, question: Question, members: Sequence[Member], chairs: Sequence[Member]) -> list[Member]:
    """Invented personas take the models in turn. People, teams and any further models keep their seats."""
    # An earlier release invented them for its default team too, whose members had personas.
    if not (wants_personas(members) or run.context.steps.has_under("round-0/personas")):
        return list(members)
    models = [member for member in members if member.is_model][: len(ANGLES)]
    invented = LAYOUT.of(await ask_aside(run.context, chairs, LAYOUT.prompt(*stated(question), INVENT), 0, "personas"))
    if not invented and not run.limit_reached:
        run.warn("No personas could be invented, so each seat has only its angle.")
    kept, seats = [member for member in members if member not in models], [angle.title() for angle in ANGLES]
    called = [
        "".join(filter(str.isalpha, invented.get(f"{seat} name", seat).split()[0]))[:30] or seat for seat in seats
    ]
    taken = {member.name.casefold() for member in kept}
    names = [
        seat if name.casefold() in taken or called.count(name) > 1 else name
        for name, seat in zip(called, seats, strict=True)
    ]
    panel, introductions = [], []
    for name, seat, model in zip(names_after(names), seats, cycle(models)):
        background, traits = (" ".join(invented.get(f"{seat} {part}", "").split()) for part in ("background", "traits"))
        angle, traits = ANGLES[seat.lower()], traits.removeprefix("By nature ")
        persona = PERSONA.format(
            background=f"{background.rstrip('.')}.", traits=traits.rstrip(".").lower(), angle=angle
        )
        panel.append(
            run.context.add_alias(
                model, replace(model, name=name, persona=persona if invented else f"You {angle}.", role=None)
            )
        )
        introductions.append(f"{panel[-1].name}, the {seat.lower()}. {background} {traits.capitalize()}".strip())
    if not run.limit_reached:
        chairing = [member for member in run.members if member not in members]
        everyone, team = [*panel, *kept, *chairing], run.team
        chair = team.chair if team.chair in [member.name for member in everyone] else None
        saved = TeamConfig(
            everyone, protocol="hive", limits=team.limits, seed=team.seed, chair=chair, memory=team.memory
        )
        run.context.steps.keep("panel", replace(saved, guards=team.guards, approval=team.approval))
        run.context.note("panel", Aside(0, None, "The panel", "\n".join(introductions)))
    return [*panel, *kept]


GOAL = "That is the goal of a panel's discussion."
TOLD = "What the person who set it has said since, oldest first"
SHORT_TOLD, LONG_TOLD = 3000, 100_000  # characters of that, for a small context and for any other
CALL = "You chair it. Who should speak next? Choose whoever is likeliest to add something new that serves the goal."
SUM_UP = "You chair it. Sum up, and suggest three new questions for the panel that would bring it nearer to its goal."
CIRCLING = "The panel is repeating itself, so turn to something that nobody has raised."
SUMMARY = ReplyFormat(
    {
        Line("Summary", opening="So far, the panel", fresh=True): "where the panel agrees and where it differs",
        Line("Question 1", opening="What if", form="question"): "a question on what divides them",
        Line("Question 2", opening="How much", form="question"): "a question on what to do",
        Line("Question 3", opening="Who", form="question"): "a question on what nobody has raised",
    },
    gist="Summary",
)
# For when the orchestrator's own have been asked before.
STAND_INS = (
    "What is the strongest reason to think that the panel is wrong?",
    "What is the cheapest way to find out who is right?",
    "What has nobody mentioned that could matter most?",
)
LETTERS = r"[A-Z]{1,2}\b(?:(?:,| and|, and) [A-Z]\b)*"
BY_LETTER = re.compile(rf"\b[Pp]anell?ists? (?:(?P<bare>{LETTERS})|\({LETTERS}\))")


@dataclass(frozen=True)
class Summary:
    text: str = ""
    questions: Sequence[str] = ()
    circling: bool = False  # most of the round repeated what had been said


class Orchestrator:
    """It and the panelists know each other by letters. A person reads names."""

    def __init__(self, run: Run, question: Question, panel: Sequence[Member], chairs: Sequence[Member]) -> None:
        self._told: list[str] = []  # what the person has typed
        self.latest_summary = Summary()
        self._run, self._chairs, self._question = run, chairs, question
        self._letters = {m.name: label(at) for at, m in enumerate(run.shuffled(panel, "letters"))}
        self._heard: list[Turn] = []
        self._asked: list[str] = []

    @property
    def goal(self) -> tuple[str, ...]:
        """With the latest of what the person has said since, word for word, as a summary would lose it."""
        is_small = any(member.has_small_context for member in self._run.members)
        told = "\n".join(f"- {shorten(each, SHORT_TOLD // 2) if is_small else each}" for each in self._told)
        kept = shorten(told, SHORT_TOLD if is_small else LONG_TOLD)
        return (*stated(self._question), GOAL, *[fenced(TOLD, kept)] * bool(told))

    def hear(self, topic: "NextTopic") -> None:
        self._told += [topic.topic] * topic.is_typed

    def quoted(self, turns: Sequence[Turn]) -> list[Quote]:
        return [Quote(turn.text, f"Panelist {self._letters[turn.member]}") for turn in turns if turn.answer]

    @property
    def so_far(self) -> list[Quote]:
        return [Quote(self.latest_summary.text, "The discussion so far")] if self.latest_summary.text else []

    def named(self, text: str) -> str:
        names = {letter: name for name, letter in self._letters.items()}

        def name_all(found: re.Match[str]) -> str:
            listed = found["bare"] or found[0]
            return re.sub(r"\b[A-Z]{1,2}\b", lambda letter: names.get(letter[0], letter[0]), listed)

        # What a team in a seat concludes is read by other members.
        return text if self._run.context.outer else BY_LETTER.sub(name_all, text)

    async def asked(self, prompt: Prompt, path: str, number: int | None = None) -> Turn | None:
        return await ask_aside(self._run.context, self._chairs, prompt, number or self._run.context.next_round, path)

    async def next_speaker(self, topic: str, free: Sequence[Member], said: Sequence[Turn], number: int) -> Member:
        """If it cannot say, whoever has spoken least."""
        by_letter = dict(sorted((self._letters[member.name], member) for member in free))
        layout = ReplyFormat({Line("Next", tuple(by_letter)): "one panelist's letter"}, gist="Next")
        listed = "\n".join(
            f"{at}: {shorten(m.character() or 'No background is given.', 300)}" for at, m in by_letter.items()
        )
        asked: tuple[str | Quote, ...] = (
            *self.goal,
            *self.so_far,
            Quote(topic, "The question now"),
            *self.quoted(said),
        )
        prompt = layout.prompt(*asked, Quote(listed, "The panelists who have yet to speak on it"), CALL)
        turn = await self.asked(prompt, f"call-{len(free)}", number) if free[1:] else None
        quietest = min(free, key=lambda member: sum(turn.member == member.name for turn in self._heard))
        return by_letter[turn.answer] if turn and turn.answer else quietest

    async def sum_up(self, topic: str | None, said: Sequence[Turn], number: int) -> None:
        run, spoken, repeating = self._run, [turn for turn in said if turn.answer], []
        for turn in spoken:
            if number > 1 and repeats(turn.text, [earlier.text for earlier in self._heard]):
                repeating.append(turn.member)
            self._heard.append(turn)
        if repeating:
            run.context.note(f"round-{number}", Aside(number, None, f"Repeating what was said: {', '.join(repeating)}"))
        circling = 2 * len(repeating) > len(spoken)
        self._asked += [topic] if topic else []
        asked = [Quote("\n".join(self._asked[-10:]), "Questions already discussed")] if self._asked else []
        request = f"{SUM_UP} {CIRCLING * circling}".strip()
        prompt = SUMMARY.prompt(*self.goal, *self.so_far, *asked, *self.quoted(said), request)
        summary = SUMMARY.of(await self.asked(prompt, "summary", number))
        fresh: list[str] = []
        for each in (*(" ".join(summary.get(f"Question {n}", "").split()) for n in (1, 2, 3)), *STAND_INS):
            if each and all(likeness(each, old) < SAME_IDEA for old in (self._question.text, *self._asked, *fresh)):
                fresh.append(each)
        self.latest_summary = Summary(
            summary.get("Summary") or self.latest_summary.text, [*fresh, *STAND_INS][:3], circling
        )
        if summary:
            run.context.note(f"round-{number}", Aside(number, None, "Summary", self.named(self.latest_summary.text)))


HOW = 'Pick a question by its number, type your own, put one to a member with "@{name} ...", or say "end".'
ENDS = ("end", "done", "stop", "quit", "exit", "finish", "q")


@dataclass(frozen=True)
class NextTopic:
    topic: str
    to: Member | None = None
    is_typed: bool = False


async def ask_for_topic(
    run: Run, panel: Sequence[Member], suggested: Sequence[str], shown: Sequence[str], number: int
) -> NextTopic | None:
    """`None` ends the discussion. The `suggested` questions are `shown` with names in them."""
    listed = "\n".join(f"{at}. {each}" for at, each in enumerate(shown, 1))
    offer, problem = f"{listed}\n{HOW.format(name=panel[0].name)}", ""
    paths = (f"round-{number}/steer/words-{attempt}" for attempt in itertools.count(1))
    while True:
        awaited = WaitingFor("you", f"{offer}\n{problem}".strip(), next(paths), "steering", tuple(shown), problem)
        if not isinstance(next_topic := _read_topic(await run.context.words_of(awaited), panel, suggested), str):
            return next_topic
        problem = next_topic


def _read_topic(said: str, panel: Sequence[Member], suggested: Sequence[str]) -> NextTopic | str | None:
    """Or, as text, what is wrong with it."""
    if said.casefold().strip(' ./"!') in ENDS:
        return None
    if re.fullmatch(r"/\w*|\?|help", said, re.I):  # meant for the program, and not worth a round of calls
        return f'"{said[:50]}" was not put to the panel.'
    to = None
    if said.startswith("@"):
        named = (m for m in panel if said[1:].casefold().startswith(m.name.casefold()))
        to = max(
            (m for m in named if not said[1 + len(m.name) :][:1].isalnum()), key=lambda m: len(m.name), default=None
        )
        if to is None:
            name = said[1:].partition(" ")[0][:50]
            return f'Nobody here is called "{name}"; {suggestion(name, [member.name for member in panel])}'
        if not (said := said[1 + len(to.name) :].lstrip(" ,:")):
            return f"Put your question after @{to.name}."
    by_number = {str(at): each for at, each in enumerate(suggested, 1)}
    if said.strip(".)").isdigit() and said.strip(".)") not in by_number:
        return f"There is no question {said[:20]}."
    return NextTopic(by_number.get(said.strip(".)"), said), to, said.strip(".)") not in by_number)


SPEAKERS = 3  # in a round that is put to the whole panel
VIEW = "You are on a panel. Give your own view of that, from your own background, in three sentences at most."
SPEAK = (
    "You are on that panel. Answer the question now, from your own background, in three sentences at most. "
    "Add something new, and say so if you disagree."
)
CLOSE = "You are on that panel, and the discussion is over."
STANCE = ReplyFormat(
    {
        Line("Position", opening="I recommend"): "what you now recommend, in a sentence or two",
        Line("Would change", opening="I would change my mind if", sentences=1, fresh=True): "what would change it",
    },
    gist="Position",
)
WRITE = "You chair it, and it is over. Write a short brief from the panelists' last positions."
BRIEF = ReplyFormat(
    {
        Line("Recommendation", opening="The panel recommends", sentences=3): "what to do, and the main reason",
        Line("Agreements", opening="They agree that"): "what the panelists agree on",
        Line("Disagreements", opening="They still differ on", fresh=True): "what is still open between them",
    },
    gist="Recommendation",
)


def _turns(team: TeamConfig, question: Question, member: Member) -> TurnCount:
    seated, rounds = panelists_among(team.members), team.limits.rounds
    invents = wants_personas(seated)
    panel = len(seated) + invents * max(0, len(ANGLES) - sum(each.is_model for each in seated))
    fixed = invents + 2 * (panel + 1) + len(team.members) * question.is_pinned
    further = min(SPEAKERS, panel) + min(SPEAKERS, panel - 1) + 1
    return TurnCount.shared(team, fixed + further * (rounds > 1), fixed + further * (rounds - 1))


@protocol(is_steered=True, takes_recorded=False, turns=_turns)
async def hive(run: Run, question: Question) -> Verdict:
    """Give views blind; then, question by question, speak as the orchestrator calls; and end with a brief."""
    seated = panelists_among(run.members)
    chairs = run.in_role("orchestrator", seated, presides=True)
    panel = await panel_for(run, question, seated, chairs)
    chair, first = Orchestrator(run, question, panel, chairs), _speaking(*stated(question), VIEW)
    said: Sequence[Turn] = await run.ask_all(
        RoundPlan("first views, blind", lambda _: first, blind=True, members=panel)
    )
    if not any(turn.answer for turn in said):
        return run.undecided(question, "No panelist gave a view.")
    await chair.sum_up(None, said, 1)
    stop: Stop = "rounds"
    for number in range(2, 1 + (run.limits.rounds if run.team.autopilot else MOST_ROUNDS)):
        suggested = chair.latest_summary.questions
        if run.limit_reached or (run.team.autopilot and chair.latest_summary.circling):
            break
        shown = list(map(chair.named, suggested))
        next_topic = (
            NextTopic(suggested[0]) if run.team.autopilot else await ask_for_topic(run, panel, suggested, shown, number)
        )
        if not run.team.autopilot:
            await run.context.readmit(f"round-{number}")
        if next_topic is None:
            stop = "person"
            break
        said = await _discuss(run, chair, panel, next_topic, number)
        chair.hear(next_topic)
        await chair.sum_up(next_topic.topic, said, number)
    verdict, unnamed = await _briefed(run, chair, panel)
    verdict = run.finish(replace(verdict, stopped_by=stop))
    return await put_to_the_vote(run, question, verdict, "What a panel concluded", unnamed)


def panelists_among(members: Sequence[Member]) -> list[Member]:
    return [member for member in members if member.role != "orchestrator"] or list(members)


def _speaking(*paragraphs: str | Quote) -> Prompt:
    shape = (Line("", opening="Speaking as", sentences=3, fresh=True),)
    return Prompt((PromptMessage("user", paragraphs),), lambda reply, _: headline(reply), shape, may_consult=True)


async def _discuss(
    run: Run, chair: Orchestrator, panel: Sequence[Member], next_topic: NextTopic, number: int
) -> list[Turn]:
    title, free, said = (
        chair.named(" ".join(next_topic.topic.split())),
        [next_topic.to] if next_topic.to else list(panel),
        list[Turn](),
    )
    while free and len(said) < SPEAKERS and not run.limit_reached:
        free.remove(member := await chair.next_speaker(next_topic.topic, free, said, number))
        earlier = [Quote(turn.text, "You said earlier") for turn in run.turns if turn.member == member.name][-1:]
        heard = (*chair.so_far, *earlier, *chair.quoted(said), Quote(next_topic.topic, "The question now"))
        prompt = replace(_speaking(*chair.goal, *heard, SPEAK), about=next_topic.topic)
        said += await run.ask_all(_alone(member, title, prompt, number))
    return said


def _alone(member: Member, title: str, prompt: Prompt, number: int) -> RoundPlan:
    return RoundPlan(title, lambda _: prompt, members=(member,), number=number)


async def _briefed(run: Run, chair: Orchestrator, panel: Sequence[Member]) -> tuple[Verdict, str]:
    """The verdict, and its answer with no names in it."""

    def closing(member: Member) -> Prompt:
        own = [turn.text for turn in run.turns if turn.member == member.name and turn.answer]
        return STANCE.prompt(*chair.goal, *chair.so_far, Quote("\n".join(own[-3:]), "You said"), CLOSE)

    last = [turn for turn in await run.ask_all(RoundPlan("last positions", closing, members=panel)) if turn.answer]
    stances = [Stance(t.member, chair.named(t.answer or ""), chair.named(STANCE.of(t)["Would change"])) for t in last]
    prompt = BRIEF.prompt(*chair.goal, *chair.so_far, *chair.quoted(last), WRITE)
    unnamed = BRIEF.of(await chair.asked(prompt, "brief"))
    written = {part: chair.named(text) for part, text in unnamed.items()}
    votes = tuple(Vote(turn.member, turn.round, turn.answer) for turn in run.turns if turn.error is None)
    verdict = Verdict(run_id=run.id, status="decided", kind="open", explanation="", votes=votes)
    if not written:
        answer = chair.named(chair.latest_summary.text) or None
        explanation = "No brief was written" + (", so this is the last summary." if answer else ".")
        verdict = replace(verdict, status="decided" if answer else "abstained", answer=answer, explanation=explanation)
        return verdict, chair.latest_summary.text
    brief = Brief(written["Recommendation"], written["Agreements"], written["Disagreements"], tuple(stances))
    explanation = f"This is the orchestrator's brief of a discussion among {len(panel)}."
    verdict = replace(verdict, answer=brief.recommendation, explanation=explanation, brief=brief)
    return verdict, unnamed["Recommendation"]
