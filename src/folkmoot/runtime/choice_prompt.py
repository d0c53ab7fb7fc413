"""The prompt with which an embedded member votes on choices by its probabilities, and writes no reasoning."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from folkmoot.answers import label
from folkmoot.answers.form import LONGEST_NAME
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.digests import plain_digest
from folkmoot.types.prompt import CHOICES, Listing, Prompt, PromptMessage, Quote, shown, stated
from folkmoot.types.question import Question

BY_LETTER = "Choose the option that best answers or describes the text below. Reply with its letter."
BY_NAME = "Choose the option that best answers or describes the text below. Reply with its name, exactly as listed."
BY_OUTCOME = "Forecast the outcome of the question below. Reply with the likelier one, Yes or No."
YES, NO = "Yes", "No"
TEXT = "The text:"
FEW_CHOICES = 10  # more are a set of labels, which every row of a table shares
LONGEST_LABEL = 3  # words
REFERS_TO_OTHERS = re.compile(
    r"(?i:\b(?:above|previous|preceding|of these|of them|other options)\W*$)|\b[A-F],? (?:and|or|nor|&) [A-F]\b"
)
NUMBER = re.compile(r"\W{0,3}\d[\d\s.,/:^*x+-]*\S{0,12}(?: \S{1,12})?")
ARITHMETIC = re.compile(
    r"\d ?[*\u00d7\u00f7^=<>] ?\d|\d [-+/x] \d|\d ?% of \d|\d (?:divided|divisible|squared)\b"
    r"|\d (?:plus|minus|times) (?:\W?\d|(?:as|itself|two|three|four|five|six|seven|eight|nine|ten)\b)"
    r"|\d (?:an? )?(?:prime|multiple of|perfect square)\b|\b(?:sum|product|square root|average) of -?\d"
    r"|\d (?:greater|larger|bigger|smaller|less) than -?\d",
    re.I,
)


def may_vote_at_once(member: Member) -> bool:
    """Samples, a temperature, tools and citations all ask for a written reply.

    So does a model in a folder, unless told otherwise: it may be a student, which was trained on the written prompt.
    """
    if not member.is_embedded or member.samples > 1 or member.temperature or member.has_tools or member.writings:
        return False
    return member.reasoning == "off" or not (member.reasoning or os.path.isdir(member.spec.name))


def votes_at_once(member: Member, question: Question) -> bool:
    if question.kind == "probability":
        return may_vote_at_once(member)
    if not (question.choices and may_vote_at_once(member)):
        return False
    return member.reasoning == "off" or not needs_working_out(question)


def estimates_at_once(team: TeamConfig) -> bool:
    """Whether its members forecast by their probabilities for yes and no. If any must write reasons, all do."""
    if team.pool and team.pool.holds_for and not team.pool.by_distribution:
        return False
    return all(map(may_vote_at_once, team.members))


def any_vote_at_once(members: Sequence[Member], questions: Iterable[Question]) -> bool:
    return any(votes_at_once(member, question) for question in questions for member in members)


def needs_working_out(question: Question) -> bool:
    """Whether it is arithmetic, at which a model does far better if it writes its steps first."""
    if question.kind == "score" or question.is_pair or len(question.choices) > FEW_CHOICES:
        return False
    are_numbers = 2 * sum(bool(NUMBER.fullmatch(choice)) for choice in question.choices) > len(question.choices)
    return bool(ARITHMETIC.search(question.text) or (are_numbers and len(re.findall(r"\d+", question.own_text)) > 1))


def choice_prompt(written: Prompt, question: Question, member: Member) -> Prompt:
    """`written` is the prompt that asks for reasons. What questions share comes first, where the engine caches it."""
    if question.candidates and written.swapped:
        given = choice_prompt(written, shown(question), member)
        return replace(given, swapped=choice_prompt(written.swapped, shown(question, swapped=True), member))
    if question.kind == "probability":
        listing = Listing(BY_OUTCOME, {outcome: (outcome, outcome.lower()) for outcome in (YES, NO)})
        return listed_prompt(written, [listing], listing.text, *stated(question), shared=1)
    choices, text = question.choices, stated(replace(question, choices=(), descriptions=(), kind="text"))
    can_be_named = max(map(len, choices)) <= LONGEST_NAME
    is_first = can_be_named and (len(choices) > FEW_CHOICES or any(question.descriptions))
    is_named = is_first or not question.form.is_lettered
    listings = tuple(_listing(question, order, is_named) for order in _orders(question, member, is_once=is_first))
    instruction = BY_NAME if is_named else BY_LETTER
    paragraphs = (listings[0].text, instruction, TEXT, *text) if is_first else (instruction, *text, listings[0].text)
    return listed_prompt(written, listings, *paragraphs, shared=2 * is_first)


def listed_prompt(like: Prompt, listings: Sequence[Listing], *paragraphs: str | Quote, shared: int = 0) -> Prompt:
    """A prompt for probabilities. One of the paragraphs is the text of the first listing."""
    conversation = (PromptMessage("user", paragraphs),)
    return replace(
        like, conversation=conversation, listings=tuple(listings), shape=(), clarification=None, shared=shared
    )


def _orders(question: Question, member: Member, *, is_once: bool) -> list[Sequence[str]]:
    """None depends on the order in which the choices were given, unless that order means something.

    A few choices are shown forwards and backwards, so that each has the same mean place. A long list is shown once, so
    that it stays in the cache. Each member has an order of its own, so that members' leanings do not add up.
    """
    choices = tuple(dict.fromkeys(question.choices))
    if any(map(REFERS_TO_OTHERS.search, choices)) or choices == tuple(map(label, range(len(choices)))):
        return [choices]
    order = choices if question.kind == "score" else sorted(choices, key=lambda c: plain_digest([member.name, c]))
    return [order] if is_once else [order, order[::-1]]


def _listing(question: Question, order: Sequence[str], is_named: bool) -> Listing:
    abouts, letters = dict(zip(question.choices, question.descriptions, strict=False)), map(label, range(len(order)))
    lines, spellings = [f"{CHOICES}:"] if is_named else [], {}
    for letter, choice in zip(letters, order, strict=True):
        name, about = " ".join(choice.split()), abouts.get(choice)
        names = [name, name[0].upper() + name[1:]]
        lines.append((f"- {name}" if is_named else f"{letter}. {choice}") + (f": {about}" if about else ""))
        # Asked for a letter, a model may give a label's name, unless that too begins with a letter by itself.
        is_label = len(name.split()) <= LONGEST_LABEL and not re.match(r"[A-Za-z]\b", name)
        spellings[choice] = tuple(names if is_named else [letter, *names * is_label])
    owners = Counter(spelling for own in spellings.values() for spelling in set(own))  # as for "turkey" and "Turkey"
    own_alone = {choice: (own[0], *(s for s in own[1:] if owners[s] == 1)) for choice, own in spellings.items()}
    return Listing("\n".join(lines), own_alone)
