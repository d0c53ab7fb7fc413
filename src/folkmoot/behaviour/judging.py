"""A judge says whether a turn shows a behaviour, with a quote or else with a probability."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import quote

from folkmoot.answers.text import sentences
from folkmoot.background import from_any_thread, in_background, together
from folkmoot.behaviour.rubric import Behaviour
from folkmoot.behaviour.thresholds import fitted_labels, shown_if
from folkmoot.display import plural
from folkmoot.errors import FolkmootError, InputError
from folkmoot.jobs.job import Job, JobResult, Observer
from folkmoot.jobs.options import Options
from folkmoot.models.chat import Line
from folkmoot.runtime.choice_prompt import NO, YES, listed_prompt, may_vote_at_once
from folkmoot.runtime.reply_format import ReplyFormat
from folkmoot.runtime.run import Run
from folkmoot.runtime.turns import take_turn
from folkmoot.store.database import open_database
from folkmoot.store.labels import Excerpt, Label, store_labels, stored_labels
from folkmoot.tally.pooling import logit
from folkmoot.team.lifecycle import new_id
from folkmoot.types.config import TeamConfig, names_after
from folkmoot.types.digests import Digest, digest
from folkmoot.types.format_5 import digest_in_use
from folkmoot.types.prompt import Listing, Prompt, PromptMessage, Quote
from folkmoot.types.turn import Turn, TurnPlace

TASK = "You label turns of a conversation for one behaviour. {title}: {definition}"
ASK = "Does that turn show it?"
NONE = "none"
SUREST = 1e-4  # the least probability that the engine keeps
SHORTEST_QUOTE = 2  # words, unless the turn is shorter
MOST_FAILED_TRIES = 20  # a judge that gives no label in so many tries, and never has, is not paid for more


@dataclass
class JudgeLabels(JobResult):
    run_id: str
    judge: str
    labels: dict[tuple[str, str], Label]  # by turn and behaviour
    notes: list[str] = field(default_factory=list)  # what its thresholds were fitted on


def name_of(judge: TeamConfig, by: Digest = digest) -> str:
    """Another model, persona or seed is another judge."""
    names = names_after([member.model or f"team:{member.name}" for member in judge.members])
    return f"{' + '.join(names)[:80]} [{by('judge', [judge.seed, *judge.members], 6)}]"


def _form(turn: Excerpt, behaviour: Behaviour) -> tuple[ReplyFormat, Prompt]:
    """What every turn shares comes first, for the server's cache."""
    # The embedded engine is held to the turn's own sentences.
    quoting = Line("Quote", (*sentences(turn.text)[:50], NONE))
    lines = {
        Line("Shown", ("yes", "no")): "yes or no",
        quoting: f'the exact words of the turn that show it, or "{NONE}"',
    }
    layout = ReplyFormat(lines, gist="Shown", optional=("Quote",))
    return layout, replace(layout.prompt(), conversation=_yes_or_no_messages(turn, behaviour, layout), is_bare=True)


def _yes_or_no_messages(turn: Excerpt, behaviour: Behaviour, layout: ReplyFormat) -> tuple[PromptMessage, ...]:
    opening: tuple[str | Quote, ...] = (TASK.format_map(vars(behaviour)), *layout.prompt().conversation[0].paragraphs)
    conversation: list[PromptMessage] = []
    for text, is_shown in behaviour.examples:
        reply = f"Shown: yes\nQuote: {text}" if is_shown else f"Shown: no\nQuote: {NONE}"
        conversation += [
            PromptMessage("user", (*opening * (not conversation), Quote(text, "The turn"), ASK)),
            PromptMessage("assistant", (reply,)),
        ]
    earlier = [Quote(turn.context, "What came before, which you do not label")] if turn.context else []
    return *conversation, PromptMessage("user", (*earlier, Quote(turn.text, "The turn"), ASK))


def _probability_prompt(turn: Excerpt, behaviour: Behaviour) -> Prompt:
    """The question comes after the turn. Before it, a small model answers the turn itself, and is worse than chance."""
    listing = Listing(f"{behaviour.question} Yes or No.", {answer: (answer, answer.lower()) for answer in (YES, NO)})
    said = f'A speaker says: "{" ".join(turn.text.split())}"'
    return listed_prompt(replace(Prompt.of(), is_bare=True), [listing], said, listing.text)


def is_in(quoted: str, text: str) -> bool:
    """Word for word, whatever the case and punctuation. Parts may be joined by an ellipsis."""

    def spelt(words: str) -> str:
        return " ".join(re.findall(r"[^\W_]+", words.casefold()))

    whole, parts = spelt(text), [part for each in re.split(r"\.\.\.|…", quoted) if (part := spelt(each))]
    if not whole:
        return bool(quoted.strip()) and quoted.strip(' "') in text
    is_enough = (
        sum(len(part.split()) for part in parts) >= SHORTEST_QUOTE
        or whole in parts
        or spelt(quoted) in map(spelt, sentences(text))
    )
    return is_enough and all(f" {part} " in f" {whole} " for part in parts)


def gives_probabilities(judge: TeamConfig) -> bool:
    return all(map(may_vote_at_once, judge.members))


async def _replies(run: Run, turn: Excerpt, behaviour: Behaviour, prompt: Prompt) -> list[Turn] | None:
    """Every member's, or `None` if a limit kept any from giving one."""
    if run.limit_reached:
        return None
    place, context = f"{turn.id}/{quote(behaviour.key, safe='')}", run.context
    places = {m: TurnPlace(f"{place}/{quote(m.name, safe='')}", m.name, 1, "label", aside=True) for m in run.members}
    replies = await together([take_turn(context, member, prompt, place) for member, place in places.items()])
    for member, reply in zip(places, replies, strict=True):
        if reply and reply.error and context.has_dismissed(member) and not context.budget.out_of_time:
            raise FolkmootError(f"the judge's member {member.name} failed: {reply.error} The labels so far are kept.")
    given = [reply for reply in replies if reply and not (reply.error and context.budget.out_of_time)]
    return given if len(given) == len(replies) else None


async def _label_by_probability(run: Run, judge: str, turn: Excerpt, behaviour: Behaviour) -> Label | None:
    replies, weights = (
        await _replies(run, turn, behaviour, _probability_prompt(turn, behaviour)),
        run.team.shipped_weights,
    )
    if not (chances := {each.member: each.distribution.get(YES, 0.0) for each in replies or () if each.distribution}):
        return None
    odds = sum(weights.get(member, 1) * logit(chance, SUREST) for member, chance in chances.items())
    probability = round(1 / (1 + math.exp(-odds / sum(weights.get(member, 1) for member in chances))), 6)
    return shown_if(probability > 0.5, Label(turn.id, behaviour.key, judge, False, False, None, probability), turn)


async def _label_by_quotes(run: Run, judge: str, turn: Excerpt, behaviour: Behaviour) -> Label | None:
    """It is shown if most of the members who answered say so with a true quote."""
    layout, prompt = _form(turn, behaviour)
    if not (
        votes := [vote for reply in await _replies(run, turn, behaviour, prompt) or () if (vote := layout.of(reply))]
    ):
        return None
    quotes = [vote["Quote"].strip() for vote in votes if vote["Shown"] == "yes"]
    true = [each for each in quotes if is_in(each, turn.text)]
    is_shown, was_claimed = 2 * len(true) > len(votes), 2 * len(quotes) > len(votes)
    evidence = (
        true[0] if is_shown else next(each for each in quotes if each not in true)[:1000] if was_claimed else None
    )
    return Label(turn.id, behaviour.key, judge, False, is_shown, evidence)


async def label_turns(
    turns: Sequence[Excerpt], behaviours: Sequence[Behaviour], judge: TeamConfig, options: Options, observer: Observer
) -> JudgeLabels:
    """The judge's labels. Where it gives probabilities, people's labels set its threshold."""
    judged = await _judged(turns, behaviours, judge, options, observer)
    for behaviour in behaviours if gives_probabilities(judge) else ():
        own = {turn: label for (turn, key), label in judged.labels.items() if key == behaviour.key}
        labels, note = await in_background(
            partial(fitted_labels, behaviour, own, turns, from_any_thread(observer.tell))
        )
        store_labels(open_database(), labels)
        judged.labels |= {(label.turn, label.behaviour): label for label in labels}
        judged.notes.append(note)
    return judged


async def _judged(
    turns: Sequence[Excerpt], behaviours: Sequence[Behaviour], judge: TeamConfig, options: Options, observer: Observer
) -> JudgeLabels:
    """Labels are stored as they come, and those that this judge has given before are not asked for again."""
    if judge.needs_a_person or judge.has_recorded_members:
        raise InputError("a judge is made of models; people label turns in the web app")
    database = open_database()
    stored = [label for _, label in stored_labels(database)]
    labellers = {label.labeller for label in stored}
    name = name_of(judge, digest_in_use(lambda by: name_of(judge, by) in labellers))
    labels = {(each.turn, each.behaviour): each for each in stored if (each.labeller, each.by_person) == (name, False)}
    label_of = _label_by_quotes
    if gives_probabilities(judge):
        label_of, labels = (
            _label_by_probability,
            {at: each for at, each in labels.items() if each.probability is not None},
        )
    wanted = [(turn, behaviour) for behaviour in behaviours for turn in turns if (turn.id, behaviour.key) not in labels]
    store_labels(database, (), [turn for turn in turns if any((turn.id, each.key) in labels for each in behaviours)])
    if not wanted:
        return JudgeLabels("", name, labels)
    observer.tell(f"{len(wanted):,} labels to give, at {len(wanted) * len(judge.members):,} calls or more.")
    async with Job("behaviours", options, observer) as job:
        await job.start(new_id(), plural(len(turns), "turn"), [judge])
        run = await job.open_run(judge, "Labelling turns")

        async def one(item: tuple[Excerpt, Behaviour]) -> bool:
            if not labels and len(missed) >= MOST_FAILED_TRIES:
                return True
            if label := await label_of(run, name, *item):
                store_labels(database, [label], [item[0]])
                labels[label.turn, label.behaviour] = label
            return label is None

        missed: list[bool] = []
        await job.each("Labelling", wanted, len(wanted), one, missed.append)
    why = (
        f"it reached {run.context.budget.describe(run.limit_reached)}"
        if run.limit_reached
        else "the judge's reply could not be read"
    )
    advice = "Run it again to go on." if labels or run.limit_reached else "None could, so try another judge."
    warnings = [f"{sum(missed):,} labels are missing and left out: {why}. {advice}"] * any(missed)
    return job.complete(JudgeLabels(job.id, name, labels, warnings=warnings))
