"""What a team has learned from labelled questions."""

import base64
import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Final, Literal

from folkmoot.answers import Kind
from folkmoot.errors import InputError
from folkmoot.schemas import check_schema
from folkmoot.tally import Weighing
from folkmoot.tally.fields import FieldWeighing
from folkmoot.tally.habits import Habits
from folkmoot.tally.pooling import chance_of, logit, mean_log_odds
from folkmoot.types.template import columns_in

FORMAT: Final = 6  # of the digests that a new fit holds
UNFAMILIAR = "the question is unlike those that it was made on"
MARK = 4  # bytes that stand for each question


@dataclass(frozen=True, kw_only=True)
class Calibration:
    calibration: tuple[float, float, float, float]
    answer_above: float | None = None


UNCALIBRATED = Calibration(calibration=(0.0, 0.0, 0.0, 0.0))


@dataclass(frozen=True, kw_only=True)
class FitBasis:
    """What the calibration holds for. Most are digests."""

    format: Literal[5, 6] = 5
    protocol: str
    kinds: tuple[Kind, ...]
    prompts: str
    by_distribution: bool = False  # embedded members voted by their probabilities, and so go on doing
    tally: str
    labels: str | None = None  # if all the questions had the same choices
    pair: tuple[str, ...] = ()  # the two columns, if the questions were pairs; a table is read by them
    memory: str | None = None  # the space
    examples: str | None = None
    members: dict[str, str]
    questions: str = ""  # marks of those that were fitted on, so that they are never scored


@dataclass(frozen=True, kw_only=True)
class Familiarity:
    """What the fitted questions were like. A question that scores less is unfamiliar, and is given no confidence."""

    least_meaning: float = 0.0  # the length of its vector along the directions
    least_words: float = 0.0  # the share of its words that are known, where there are no directions or no embedder
    directions: str = ""  # bytes, in base 64
    words: str = ""  # marks


@dataclass(frozen=True, kw_only=True)
class Fit:
    """The table [fit] of a team file, which `fit` writes.

    Attributes:
        labelled: If false, it was learned from agreement alone, and gives no confidence.
        ask_everyone: Never stop early. It is yours to change, since both ways are calibrated.
        stop_at_lead: The lead in weight, or in points, that ends the asking.
        none_of_these: The score of an answer that nobody gave.
        target_accuracy: How often the team is to be right when it answers.
        choices: Those that all its questions had. They are shown with a question that has no choices or kind, and
            editing them takes the confidence away.
        descriptions: One for each choice, or none.
        schema: The JSON Schema that all its questions had, for a question that has no choices or kind.
        template: The one that its questions were made with, or "" if they had none. It is used where none is given,
            and another takes the confidence away.
        question_column: The column that its questions were in, which a table is read by if it has it.
        attached: "files", if each of its questions had one. A question with none is given no confidence.
        weights: Each member's weight, in the order of asking.
        topics: The same, for each topic that has weights of its own.
        habits: For a fixed set of labels, where it predicts better than `weights`, which then only gives the order and
            counts after a debate. It has the labels' `base_rates`, how many members to `ask_at_least`, and for each of
            its `members`: the points that its `votes` give to each label, the points for its own `probability`, and the
            `scale` on all points when it is the last one asked.
        trust: For each way of asking, its `calibration` and `answer_above`. The first gives the confidence's log-odds:
            a constant, then factors for the leader's log-odds, its weight, and the weight not asked (with `habits`, its
            share of the votes, and the share of members not asked). The second is the confidence
            that is needed to answer, under a target accuracy.
        holds_for: Digests of what the fit holds for, and of the questions that it saw.
        familiar: What its questions were like. A question unlike them is given no confidence, unless this is deleted.
    """

    labelled: bool = True
    ask_everyone: bool = False
    stop_at_lead: float
    none_of_these: float
    target_accuracy: float | None = None
    choices: tuple[str, ...] = ()
    descriptions: tuple[str, ...] = ()
    schema: str = ""
    template: str | None = None
    question_column: str | None = None
    attached: Literal["files"] | None = None
    weights: dict[str, float]
    topics: dict[str, dict[str, float]] = field(default_factory=dict)
    habits: Habits | None = None
    trust: dict[str, Calibration] = field(default_factory=dict)  # by `case`
    holds_for: FitBasis
    familiar: Familiarity | None = None

    def __post_init__(self) -> None:
        weights = [weight for table in (self.weights, *self.topics.values()) for weight in table.values()]
        if not all(0 < weight < 1000 for weight in [*weights, self.stop_at_lead]):
            raise InputError('each weight, and "stop_at_lead", must be above 0 and below 1000')
        if not all(map(math.isfinite, [self.none_of_these, *(n for t in self.trust.values() for n in t.calibration)])):
            raise InputError("its numbers must be finite")
        if len(self.choices) == 1 or not all(choice.strip() for choice in self.choices):
            raise InputError('"choices" are two or more, and none is empty')
        if len(self.descriptions) not in (0, len(self.choices)):
            raise InputError('"descriptions" has one for each of "choices"')
        if self.template and not (columns_in(self.template) or self.attached):
            raise InputError('"template" must name a column, as in "Classify this: {body}"')
        if self.schema:
            check_schema(self.schema)
        if self.habits and (self.topics or list(self.habits.members) != list(self.weights)):
            raise InputError('"habits" has the members of "weights", in the same order, and goes with no "topics"')
        if self.habits and (problem := self.habits.problem):
            raise InputError(f'in "habits", {problem}')
        needed = {case(everyone, by_topic) for everyone in (False, True) for by_topic in {False, bool(self.topics)}}
        if self.labelled and (missing := needed - self.trust.keys()):
            raise InputError(f"[fit.trust.{min(missing)}] is missing; fit the team again")

    def weighing(self, topic: str | None) -> Weighing:
        by_topic = self.topics.get(topic_key(topic) or "")
        trust = self.trust[case(self.ask_everyone, by_topic is not None)] if self.labelled else UNCALIBRATED
        return Weighing(
            weights=by_topic or self.weights,
            stop_at_lead=math.inf if self.ask_everyone else self.stop_at_lead,
            none_of_these=self.none_of_these,
            calibration=trust.calibration,
            answer_above=trust.answer_above,
            target_accuracy=self.target_accuracy,
            habits=self.habits,
        )

    @property
    def tally(self) -> list[object]:
        """The numbers that decide who is asked and who wins, in their order."""
        tables = [[(name, float(w)) for name, w in table.items()] for table in (self.weights, *self.topics.values())]
        habits = [[list(self.habits.base_rates), asdict(self.habits)]] if self.habits else []
        return [float(self.stop_at_lead), float(self.none_of_these), list(self.topics), tables, *habits]

    @property
    def marks(self) -> set[bytes]:
        return unpacked(self.holds_for.questions)


@dataclass(frozen=True, kw_only=True)
class Pool:
    """The table [pool] of a team file: a fit, for forecasts.

    Attributes:
        base_rate: The share of yes among the resolved questions, which a forecast starts from.
        neutral: The pooled estimate that leaves a forecast at the base rate.
        sharpening: Multiplies the log-odds by which the pool differs from that. At 0, the members have no say.
        over_prior: From 0 to 1, how far a forecast moves from a prior that you give towards the team's own.
        weights: Each member's weight in the pool.
        by_distribution: Whether the members gave their probabilities for yes and no, and wrote no reasons.
        format: The stored format in which the digests below were made.
        holds_for: A digest of the members, and of how they are asked.
        questions: Digests of the questions that it saw, so that it is never scored on them.
    """

    base_rate: float = 0.5
    neutral: float = 0.5
    sharpening: float = 1.0
    over_prior: float = 0.2
    weights: dict[str, float] = field(default_factory=dict)
    by_distribution: bool = False
    format: Literal[5, 6] = 5
    holds_for: str = ""
    questions: str = ""

    def __post_init__(self) -> None:
        if not (all(0 < weight < 1000 for weight in self.weights.values()) and 0 <= self.sharpening < 1000):
            raise InputError('each weight must be above 0 and below 1000, and "sharpening" from 0 to 1000')
        if not (0 < self.base_rate < 1 and 0 < self.neutral < 1 and 0 <= self.over_prior <= 1):
            raise InputError('"base_rate" and "neutral" are between 0 and 1, and "over_prior" is from 0 to 1')

    def chance(self, estimates: Mapping[str, float], prior: float | None = None) -> float:
        """The forecast, from the members' estimates and any prior that came with the question."""
        own = logit(self.base_rate) + self.sharpening * (mean_log_odds(estimates, self.weights) - logit(self.neutral))
        return chance_of(own if prior is None else logit(prior) + self.over_prior * (own - logit(prior)))


@dataclass(frozen=True, kw_only=True)
class RatingFit:
    """The table [ratings] of a team file: a fit, for ratings on a scale.

    Attributes:
        scale: The lowest and the highest rating, unless the scale is made of choices.
        choices: The choices that make the scale, if any do.
        descriptions: One for each choice, or none.
        template: The template that its questions were made with. A table is read with it, unless another is given.
        question_column: The column that held its questions, if that was named.
        attached: "files", if each of its questions had one. A table must then name a file for each row.
        offsets: How far above the right rating each member's is, on average. It is taken off before pooling.
        weights: Each member's share in the pooled rating.
        holds_for: A digest of the members.
        by_distribution: Embedded members were fitted on their probabilities. If not, they go on writing their reasons.
        questions: Marks of the labelled questions, so that `eval` never scores them.
    """

    scale: tuple[float, ...] = ()
    choices: tuple[str, ...] = ()
    descriptions: tuple[str, ...] = ()
    template: str | None = None
    question_column: str | None = None
    attached: Literal["files"] | None = None
    offsets: dict[str, float]
    weights: dict[str, float]
    holds_for: str = ""
    by_distribution: bool = False
    questions: str = ""

    def __post_init__(self) -> None:
        if not all(0 < weight < 1000 for weight in self.weights.values()):
            raise InputError("each weight must be above 0 and below 1000")
        if not all(map(math.isfinite, self.offsets.values())):
            raise InputError("its numbers must be finite")


@dataclass(frozen=True, kw_only=True)
class RecordFit:
    """The table [records] of a team file: a fit, for JSON objects, field by field.

    Attributes:
        leader: A member whose values stand, since a vote was not shown to improve on them.
        schema: The schema of its questions, if they had only one. It is given to a question that has none.
        template: The template that its questions were made with. A table is read with it, unless another is given.
        question_column: The column that held its questions, if that was named.
        attached: "files", if each of its questions had one. A table must then name a file for each row.
        familiar: What its questions were like. One that is unlike them gets no confidence.
        shared: The weights for a field that was not fitted.
        fields: The weights and the calibration of each field, by its path, such as "address.city".
        holds_for: A digest of the members. If they change, no field has a confidence.
        questions: Marks of the labelled questions, so that `eval` never scores them.
    """

    leader: str | None = None
    schema: str = ""
    template: str | None = None
    question_column: str | None = None
    attached: Literal["files"] | None = None
    familiar: Familiarity | None = None
    shared: FieldWeighing
    fields: dict[str, FieldWeighing]
    holds_for: str = ""
    questions: str = ""

    def __post_init__(self) -> None:
        for each in (self.shared, *self.fields.values()):
            numbers = [*each.weights.values(), each.null, each.none_of_these, *(each.calibration or ())]
            if not all(abs(number) < 1000 for number in numbers):
                raise InputError("its numbers must be between -1000 and 1000")
        if self.schema:
            check_schema(self.schema)

    def is_for(self, schema: str) -> bool:
        """One that was made on several schemas is for any."""
        return bool(schema) and (self.schema in ("", schema) or json.loads(self.schema) == json.loads(schema))


@dataclass(frozen=True)
class AppliedFit:
    """A fit as it applies to one question. With a `doubt`, the weights still count but no confidence is given."""

    weighing: Weighing
    doubt: str | None
    code: Literal["fit", "unfamiliar"] = "fit"  # of the warning that gives the doubt
    by_distribution: bool = False  # its embedded members were fitted on their probabilities, and not on written replies

    def unfamiliar(self) -> "AppliedFit":
        return replace(self, doubt=UNFAMILIAR, code="unfamiliar")


def case(everyone: bool, by_topic: bool) -> str:
    """Each way of asking is calibrated by itself."""
    return ("everyone" if everyone else "waves") + ("_by_topic" if by_topic else "")


def topic_key(topic: str | None) -> str | None:
    return " ".join((topic or "").casefold().split()) or None


def packed(marks: Iterable[bytes]) -> str:
    return base64.encodebytes(b"".join(sorted(set(marks)))).decode()


def unpacked(marks: str) -> set[bytes]:
    try:
        whole = base64.b64decode(marks)
    except ValueError:
        raise InputError('the "questions" of the team\'s fit are damaged; fit the team again') from None
    return {whole[at : at + MARK] for at in range(0, len(whole), MARK)}
