"""A row as a review shows it, with the key for each label."""

import string
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import isnan

from folkmoot.answers.scales import Scale
from folkmoot.models.chat import fenced
from folkmoot.reviewing.label_file import Reason
from folkmoot.reviewing.refit import Answers
from folkmoot.reviewing.results import Results, reasons_of

DIGITS, LETTERS = "123456789", "abcefghij"  # the keys for labels
KEYS = len(DIGITS)


@dataclass(frozen=True, kw_only=True)
class ReviewRow:
    """A row to be labelled.

    Attributes:
        key: Names it to `label` and `skip`.
        place: Where it is in the table, such as "row 7".
        reason: Why it is shown: "random", "doubtful" or "disputed".
        text: The question, as the members had it.
        choices: All its labels. Empty if the answer is free.
        shortcuts: The nine or fewer labels that a front offers with one key, by that key.
        votes: Each member's blind vote. `None` abstains.
        reasons: What members wrote with their votes, if the run is on this machine.
        answer: The team's. If the row has a label, it is from a fit that did not see it.
        confidence: The calibrated chance that the answer is right, once there is one.
        label: The label that it has now, if any.
    """

    key: str
    place: str
    reason: Reason
    text: str
    choices: tuple[str, ...]
    shortcuts: Mapping[str, str]
    votes: Mapping[str, str | None]
    reasons: Mapping[str, str]
    answer: str | None
    confidence: float | None
    label: str | None


def shown_row(results: Results, at: int, reason: Reason, answers: Answers, label: str | None) -> ReviewRow:
    row, answer, confidence = results.rows[at], answers.answers[at], float(answers.confidence[at])
    question, votes = row.question, {name: turn.answer for name, turn in row.turns.items()}
    said = (vote for vote, _ in Counter(votes.values()).most_common())
    options = tuple(dict.fromkeys(filter(None, [answer, label, *said])))[:KEYS]
    # A label keeps its key from row to row wherever they all fit.
    if 0 < len(whole := question.choices or _points(question.scale)) <= KEYS:
        options = whole
    elif not whole and len(results.votes) <= KEYS:
        options = results.votes
    files = [document.stated for document in question.documents]
    return ReviewRow(
        key=row.key,
        place=row.place,
        reason=reason,
        text="\n\n".join([*files, question.text, *map(fenced, question.choices, question.candidates)]),
        choices=question.choices,
        shortcuts=_shortcuts(options, is_whole_set=options == whole),
        votes=votes,
        reasons=reasons_of(row),
        answer=answer,
        confidence=None if isnan(confidence) else confidence,
        label=label,
    )


def _points(scale: Scale | None) -> tuple[str, ...]:
    """The whole numbers of a short scale."""
    is_short = scale is not None and scale.low % 1 == 0 and scale.high - scale.low in range(2, KEYS)
    return tuple(map(str, range(int(scale.low), int(scale.high) + 1))) if scale and is_short else ()


def _shortcuts(labels: tuple[str, ...], *, is_whole_set: bool) -> dict[str, str]:
    """A digit never stands for another number: it is its own key, or else the keys are letters."""
    if is_whole_set and all(label in tuple(string.digits) for label in labels):
        return {label: label for label in labels}
    are_numbers = any(label.lstrip("-+")[:1].isdigit() for label in labels)
    return dict(zip(LETTERS if are_numbers else DIGITS, labels, strict=False))
