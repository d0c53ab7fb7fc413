"""Read a reply's answer: its last commitment, else its closing sentence, else nothing."""

import re

from folkmoot.answers.choices import exact_choice, read_choice
from folkmoot.answers.clauses import CONCLUSION, first_sentence, main_clause
from folkmoot.answers.closings import WINDOW, closings
from folkmoot.answers.doubt import ALTERNATIVES, declines
from folkmoot.answers.expressions import read_expression
from folkmoot.answers.form import Form
from folkmoot.answers.headlines import headline
from folkmoot.answers.json_fields import ends_inside_object
from folkmoot.answers.markup import LOOKALIKES, plain, sentences
from folkmoot.answers.phrases import LONGEST_PHRASE, read_phrase
from folkmoot.answers.quantities import read_number, read_quantity
from folkmoot.answers.statements import LONGEST_VALUE, Statement, statements
from folkmoot.answers.thinking import visible
from folkmoot.answers.voice import without_echo, without_run_on

SECOND_THOUGHT = re.compile(
    r"""
    (?:^|(?<=[.!,][ ])) [*_]{0,2}
    (?: (?P<retraction> (?:(?:wait|no|actually|oops|sorry|hmm|but)[,.!]?[ ]){0,3}
            (?: (?:that|this)(?:'s|[ ]is|[ ]was)[ ](?:wrong|incorrect|not[ ](?:right|correct))
              | I[ ](?:was[ ]wrong|made[ ]an?[ ](?:mistake|error)) | scratch[ ]that ) )
      | (?:(?:but|no|oh),?[ ])? (?: wait | actually | correction | on[ ](?:second[ ]thoughts?|reflection) ) )
    \b [,.:!*\s—-]{0,6} (?:no[,.][ ])?
    """,
    re.I | re.M | re.X,
)
MATHEMATICAL = re.compile(r"[\d\\^=+/]|^\W*[a-z]\W*$")


def read(reply: str, form: Form, *, cut: bool = False) -> str | None:
    """The reply's answer, or None to abstain. `cut` says that the token cap ended the reply."""
    text = _own_words(reply, form.question)
    if cut and ends_inside_object(text):
        return None
    if form.kind == "open":
        return headline(text.rpartition("\n")[0] if cut else text)
    for statement in statements(text):
        if cut and not statement.complete:
            return None
        if answer := _answer(statement.value, form, stated=True):
            return _after_second_thoughts(answer, statement, text, form, cut)
        if _undecided(statement.value):
            return None
        if statement.labelled:
            # The label may head the working, as in "Answer: Let's see. ...".
            working = statement.value + text[statement.end :]
            return _unmarked(working, form) if not cut and len(sentences(working[:WINDOW])) > 1 else None
    return None if cut else _unmarked(text, form)


def is_prose(reply: str) -> bool:
    """Whether the reply discusses, or answers in a long sentence, where a short answer could have been."""
    text = _own_words(reply, "")
    said = next((each.value for each in statements(text) if each.labelled), None)
    opening = plain((text if said is None else said)[:LONGEST_VALUE])
    if declines(first_sentence(opening)) or read(text, Form("auto")):
        return False
    if said is None and any(declines(plain(each)) for each in sentences(text[-WINDOW:])[-1:]):
        return False
    return len(opening.split()) > LONGEST_PHRASE


def _own_words(reply: str, question: str) -> str:
    text = visible(reply).translate(LOOKALIKES).replace("\r\n", "\n")
    question = question.translate(LOOKALIKES).replace("\r\n", "\n")
    return without_run_on(without_echo(text, question), question)


def _undecided(claim: str) -> bool:
    clause = main_clause(plain(claim))
    return declines(clause) or bool(ALTERNATIVES.search(clause))


def _answer(claim: str, form: Form, *, stated: bool) -> str | None:
    clause = main_clause(plain(claim))
    if form.kind == "choice":
        # "Cannot be determined" may be one of the choices.
        named = read_choice(claim, form)
        return None if declines(clause) and not (named and declines(named)) and clause[1:2] != "." else named
    if declines(clause) or clause.endswith("?"):
        return None
    if form.kind == "number":
        return read_number(claim, form.question)
    if form.kind == "math":
        expression = read_expression(claim)
        return expression if stated or MATHEMATICAL.search(expression or "") else None
    phrase = read_phrase(claim, form.question, stated=stated)
    if form.kind == "text":
        return phrase
    if phrase:
        return read_quantity(phrase) or phrase
    return read_number(claim, form.question) if CONCLUSION.match(claim) and _has_digit(clause) else None


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _unmarked(text: str, form: Form) -> str | None:
    if form.kind == "choice" and len(text) <= LONGEST_VALUE and "\n" not in text.strip():
        whole = exact_choice(text, form.choices)
        if whole and len(whole) > 2:
            return whole
    for count, thought in enumerate(reversed(list(SECOND_THOUGHT.finditer(text[-WINDOW:])))):
        revised = None if count else _closing(text[-WINDOW:][thought.end() :], form)
        if revised or thought["retraction"]:
            return revised
    return _closing(text, form)


def _closing(text: str, form: Form) -> str | None:
    for sentence in closings(text, form.question, result_last=form.kind in {"number", "math"}):
        if answer := _answer(sentence, form, stated=False):
            return answer
        if _undecided(sentence):
            break
    return None


def _after_second_thoughts(answer: str, statement: Statement, text: str, form: Form, cut: bool) -> str | None:
    """The answer, unless the reply goes on to take it back without marking a new one."""
    after = f"{statement.value}\n{text[statement.end :][-WINDOW:]}"
    thoughts = [thought for thought in SECOND_THOUGHT.finditer(after) if thought.start()]
    if not thoughts:
        return answer
    if cut:
        return None
    revised = _closing(after[thoughts[-1].end() :], form)
    return revised or (None if any(thought["retraction"] for thought in thoughts) else answer)
