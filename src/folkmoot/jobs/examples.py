"""Labelled questions, from a table or from feedback on past runs."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from folkmoot.answers import Kind, fault_in, read_given
from folkmoot.answers.chances import probability_in, read_outcome
from folkmoot.answers.form import NAMING_LETTER
from folkmoot.answers.quantities import is_code, read_quantity
from folkmoot.answers.reading import by_letter, by_text
from folkmoot.errors import InputError, suggestion
from folkmoot.jobs.options import Options
from folkmoot.jobs.pairs import TIE, PairNames
from folkmoot.jobs.rows import Row, Rows
from folkmoot.jobs.scales import rating_in
from folkmoot.tables.error_values import ErrorRows
from folkmoot.tables.numbers import decimal_pointer
from folkmoot.tables.reading import Data
from folkmoot.types.config import MOST_MEMBERS, Member
from folkmoot.types.question import EMPTY, Question

MOST_EXAMPLES = 100_000
FEWEST_GROUPS = 10
PASSES = "(passes the test)"
NUMERIC = re.compile(r"[-+−$€£ ]*[\d.][\d.,/ eE+-]*[%€]?")
GROUPED = re.compile(r"-?(?:\d+|\d{1,3}(?: \d{3})+)(?:[.,]\d+)?", re.ASCII)
LATEX = re.compile(r"\\[a-z]+|\^")


@dataclass(frozen=True)
class Example:
    """A question with its right answer."""

    id: str
    question: Question
    truth: str  # as answers are counted
    mark: bytes  # the same for copies of a question
    test: str = ""  # for code, which is right if it passes this
    group: str = ""  # the same for questions whose answers go together
    # The next two are for forecasts.
    market: float | None = None
    resolved: str = ""
    words: str = ""  # the row's own, if a template made the question

    def mark_with(self, choices: Sequence[str]) -> bytes:
        """The mark that it would have with these choices in the place of its own."""
        text = self.words or self.question.text
        return replace(self.question, text=text, choices=tuple(choices), kind="auto", schema="").mark


def read_examples(
    data: Data, options: Options, warnings: list[str], *, may_lack_choices: bool = False
) -> list[Example]:
    """The labelled rows of a table. An unclear label is an error, since every figure depends on the labels."""
    rows = Rows(data, options, may_lack_choices=may_lack_choices)
    rows.check_labelled()
    found, unlabelled, errors = list[tuple[str, Example]](), 0, ErrorRows()
    for row in rows:
        answer = (PASSES if row.test else "") if options.kind == "code" else row.answer
        if row.error_value:
            errors.add(row.place, row.error_value)
        elif not answer and (row.question or row.problem == EMPTY):
            unlabelled += 1
        elif row.question is None:
            raise InputError(f"{rows.table.name}, {row.place}: {row.problem}")
        elif len(found) == MOST_EXAMPLES:
            raise InputError(f"{rows.table.name} has over {MOST_EXAMPLES:,} labelled rows; use a sample of them")
        else:
            mark, words = rows.mark(row, row.question), rows.words(row) if options.template else ""
            example = Example(
                row.id or row.place, row.question, answer, mark, row.test, rows.cell(row, "group"), words=words
            )
            place = f"{rows.table.name}, {row.place}"
            found.append(
                (place, _as_forecast(example, rows, row, place) if row.question.kind == "probability" else example)
            )
    if not found:
        raise InputError(". ".join([f"{rows.table.name} has no row with a question and its answer", *errors.warnings]))
    warnings += [*rows.warnings, *errors.warnings]
    if unlabelled:
        warnings.append(f"Rows with no answer were left out: {unlabelled:,}.")
    found = [
        (place, replace(e, truth=_plain_number(e.truth))) if not e.question.choices else (place, e)
        for place, e in found
    ]
    found = _with_ties(found)
    distinct: dict[object, Example] = {}
    for example in with_answers_read(_with_decimal_points(found, rows.table.semicolons)):
        question = example.question
        # Copies with other replies are other trials of that question.
        asked = (
            question.text,
            question.choices,
            tuple(each.text or each.data for each in question.documents),
            example.resolved,
            example.market,
            question.prior,
            *question.private.items(),
        )
        distinct.setdefault((asked, question.candidates, example.truth, *question.replies.items()), example)
    texts = [example for example in distinct.values() if example.question.kind == "text" != options.kind]
    odd = [example for example in texts if not NUMERIC.fullmatch(example.truth)]
    if 0 < len(odd) < len(texts) / 2:
        warnings.append(f'Answers are taken as text, since that of {odd[0].id} is no number: "{odd[0].truth[:80]}".')
    if len(distinct) < len(found):
        warnings.append(
            f"Rows that repeat another are no further evidence, and were left out: {len(found) - len(distinct):,}."
        )
    return list(distinct.values())


def _with_ties(found: list[tuple[str, Example]]) -> list[tuple[str, Example]]:
    """If the right answer on any pair is a tie, members may call any pair a tie."""
    if not any(e.question.is_pair and e.truth == TIE and TIE not in e.question.choices for _, e in found):
        return found
    return [
        (place, replace(e, question=replace(e.question, choices=(*e.question.choices, TIE)[:3]))) for place, e in found
    ]


def _as_forecast(example: Example, rows: Rows, row: Row, place: str) -> Example:
    market = probability_in(rows.cell(row, "market_p", "market"), f"{place}: the market's price")
    return replace(example, market=market, resolved=rows.cell(row, "resolved"))


def _plain_number(text: str) -> str:
    """Without full-width digits, or spaces between thousands. Anything else is left as it is."""
    plain = "".join(str(unicodedata.decimal(each, each)) for each in " ".join(text.split()))
    return plain.replace(" ", "") if GROUPED.fullmatch(plain) else text


def _with_decimal_points(given: Sequence[tuple[str, Example]], semicolons: bool) -> list[tuple[str, Example]]:
    plain = [example.truth for _, example in given if not example.question.choices]
    if not all(NUMERIC.fullmatch(truth) for truth in plain):
        return list(given)
    pointed, result = decimal_pointer(plain, semicolons), []
    for place, example in given:
        try:
            result.append(
                (place, example if example.question.choices else replace(example, truth=pointed(example.truth)))
            )
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    return result


def with_answers_read(given: Sequence[tuple[str, Example]]) -> list[Example]:
    """The examples, each given with its place, with their kind settled and their answers read."""
    examples = [example for _, example in given]
    kind = _kind_of([e.truth for e in examples if not e.question.choices and not e.question.schema])
    with_choices = [(e.truth, e.question.choices) for e in examples if e.question.choices]
    letters = all(by_letter(*each) for each in with_choices)
    texts = all(by_text(*each) for each in with_choices)
    result = []
    for place, example in given:
        question = example.question
        if question.kind == "open":
            raise InputError('open answers cannot be scored; name another kind, such as "text"')
        if question.kind == "auto" and not (question.choices or question.schema):
            question = replace(question, kind=kind)
        try:
            truth = read_truth(example.truth, question, None if letters == texts else letters)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        result.append(replace(example, question=question, truth=truth))
    return result


def read_truth(text: str, question: Question, lettered: bool | None = None) -> str:
    """`lettered` says whether the other rows give choices by letter or by text, if they all do the one."""
    if question.kind == "probability":
        if (outcome := read_outcome(text)) is None:
            raise InputError(f'the outcome of a forecast is yes or no (or 1 or 0), not "{text[:80]}"')
        return outcome
    if question.scale:
        if (rating := rating_in(text, question, "the answer")) is None:
            raise InputError(f'the answer "{text[:80]}" is no rating on the scale from {question.scale}')
        return rating
    if question.is_pair:
        return PairNames(question.choices, texts=question.candidates).truth(text)
    if not question.choices:
        truth = read_given(text, question.form)
        if truth is None and question.schema:
            fault = fault_in(text, question.schema) or "It is not JSON."
            raise InputError(f'the answer "{text[:80]}" does not fit the schema. {fault}')
        if truth is None or (question.form.kind == "number" and read_quantity(truth) is None):
            raise InputError(f'the answer "{text[:80]}" is not of the kind "{question.form.kind}"')
        return truth
    letter, own = by_letter(text, question.choices), by_text(text, question.choices)
    if letter and own and letter != own:
        # Where several choices are named by letters, as "A" and "B" beside "tie" are, a letter is a name.
        if lettered is None and sum(bool(NAMING_LETTER.search(choice)) for choice in question.choices) < 2:
            remedy = f'write both, as in "{text.upper()}. {letter[:80]}"'
            raise InputError(f"the answer \"{text}\" is one choice's letter and another's text; {remedy}")
        return letter if lettered else own
    letter_part, _, rest = text.partition(" ")
    both = by_letter(letter_part, question.choices)  # "B. Paris"
    if choice := letter or own or (both if both == by_text(rest, question.choices) else None):
        return choice
    raise InputError(f'the answer "{text[:80]}" is none of the choices; {suggestion(text, question.choices)}')


def _kind_of(truths: Sequence[str]) -> Kind:
    """What the right answers look like says more than the questions' wording does."""
    if any(is_code(truth, "") for truth in truths):
        return "text"
    if all(NUMERIC.fullmatch(truth) and read_quantity(truth) for truth in truths):
        return "number"
    return "math" if any(LATEX.search(truth) for truth in truths) else "text"


def recorded_members(examples: Iterable[Example]) -> list[Member]:
    names = dict.fromkeys(name for example in examples for name in example.question.replies)
    if len(names) > MOST_MEMBERS:
        raise InputError(f"the replies are of {len(names)} models; name up to {MOST_MEMBERS} with -m recorded:NAME")
    return [Member(name, f"recorded:{name}") for name in names]


def check_recorded(members: Iterable[Member], known: set[str]) -> None:
    for name in (member.spec.name for member in members if member.is_recorded):
        if name not in known:
            advice = suggestion(name, known) if known else 'it needs a column "replies"'
            raise InputError(f'the table has no replies by "{name}"; {advice}')


def groups_of(examples: Sequence[Example]) -> list[int]:
    """A number for each, the same for those that must not be split between fitting and scoring."""
    names = [example.group or example.mark.hex() for example in examples]
    if len(set(names)) < FEWEST_GROUPS:  # then they are parts of the table, and no copies
        names = [example.mark.hex() for example in examples]
    numbers = {name: at for at, name in enumerate(sorted(set(names)))}
    return [numbers[name] for name in names]
