"""Read a reply's answer: its last commitment, else its closing sentence, else nothing."""

import re
from dataclasses import replace

from folkmoot.answers.chances import is_about_chance, read_chance
from folkmoot.answers.choices import exact_choice, read_choice
from folkmoot.answers.clauses import CONCLUSION, first_sentence, main_clause
from folkmoot.answers.closings import WINDOW, closings, ends_in_a_sum, heads_working
from folkmoot.answers.code import read_code
from folkmoot.answers.doubt import ALTERNATIVES, REFUSAL, declines
from folkmoot.answers.expressions import read_expression
from folkmoot.answers.form import Form
from folkmoot.answers.guessing import guess_kind
from folkmoot.answers.headlines import headline
from folkmoot.answers.json_fields import ends_inside_object
from folkmoot.answers.markup import LOOKALIKES, plain, sentences
from folkmoot.answers.objects import read_object
from folkmoot.answers.phrases import LONGEST_PHRASE, YES_OR_NO, read_phrase
from folkmoot.answers.quantities import read_number, read_quantity
from folkmoot.answers.statements import LONGEST_VALUE, statements
from folkmoot.answers.thinking import visible
from folkmoot.answers.units import is_code, unit_of
from folkmoot.answers.voice import without_echo, without_run_on

SECOND_THOUGHT = re.compile(
    r"""
    (?:^|(?<=[.!,][ ])) [*_]{0,2}
    (?: (?P<retraction> (?:(?:wait|no|actually|oops|sorry|hmm|but)[,.!]?[ ]){0,3}
            (?: (?:that|this)(?:'s|[ ]is|[ ]was)[ ](?:wrong|incorrect|not[ ](?:right|correct))
              | I[ ](?:was[ ]wrong|made[ ]an?[ ](?:mistake|error)) | scratch[ ]that ) )
      | (?:(?:but|no|oh),?[ ])? (?: wait | actually | correction | on[ ](?:second[ ]thoughts?|reflection) )
      | (?:however|but) (?=,?[ ](?:that|this|I)[ ](?:ignore|forg[eo]t|miss|overlook)) )
    \b [,.:!*\s—-]{0,6} (?:no[,.][ ])?
    """,
    re.I | re.M | re.X,
)
CHECKING = re.compile(r"[^\n.]{0,30}\b(?:check|verify|note)\b", re.I)
ADVISES = re.compile(r"\b(?:should|recommend|depends|suits?|advis\w+|worth it|trade-?offs?|your)\b", re.I)
LONG_SENTENCE = 12
MATHEMATICAL = re.compile(r"[\d\\^=+/]|^\W*[a-z]\W*$")


def read(reply: str, form: Form, *, cut: bool = False) -> str | None:
    """The reply's answer, or None to abstain. `cut` says that the token cap ended the reply."""
    if form.kind == "json":
        return None if cut else read_object(visible(reply), form.schema)
    if form.kind == "code":
        return read_code(reply, form.question, cut)
    text = _own_words(reply, form.question)
    if cut and ends_inside_object(text):
        return None
    if form.kind == "open":
        return headline(text.rpartition("\n")[0] if cut else text)
    for statement in statements(text):
        if cut and not statement.complete:
            return None
        if statement.below and heads_working(statement.value, text[statement.end :]):
            return None if cut else _unmarked(statement.value + text[statement.end :], form)
        if answer := _answer(statement.value, form, stated=True):
            after = f"{statement.value}\n{text[statement.end :][-WINDOW:]}"
            return None if cut and SECOND_THOUGHT.search(after, 1) else _revised(answer, after, form)
        if _undecided(statement.value):
            return None
        if statement.labelled:
            # The label may head the working, as in "Answer: Let's see. ...".
            working = statement.value + text[statement.end :]
            return _unmarked(working, form) if not cut and len(sentences(working[:WINDOW])) > 1 else None
    return None if cut else _unmarked(text, form)


def withdraws(reply: str) -> bool:
    """Whether the reply says that its writer has no answer, as opposed to holding none that can be read."""
    text = _own_words(reply, "")
    return any(declines(plain(each.value)) for each in statements(text)[:1]) or _bows_out(plain(text[:LONGEST_VALUE]))


def is_prose(reply: str) -> bool:
    """Whether the reply discusses, or answers in a long sentence, where a short answer could have been."""
    text = _own_words(reply, "")
    answer = read(text, Form("auto"))
    if said := next((each for each in statements(text) if each.labelled or answer), None):
        sentence = first_sentence(plain(said.value))
        longest = LONG_SENTENCE if answer else LONGEST_PHRASE
        return len(sentence.split()) > longest and not _bows_out(sentence) and not read_quantity(answer or "")
    opening = plain(text[:LONGEST_VALUE])
    if len(opening.split()) <= LONGEST_PHRASE or _bows_out(opening) or ends_in_a_sum(text):
        return False
    return answer is None or bool(ADVISES.search(opening))


def _bows_out(text: str) -> bool:
    """Whether the text is a refusal or a brief "I don't know". "It depends" opens a discussion."""
    brief = len(text.split()) <= 2 * LONG_SENTENCE and "depends" not in text
    return bool(REFUSAL.search(first_sentence(text))) or (brief and declines(text))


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
    if form.kind == "probability":
        chance = read_chance(clause, stated=stated) or read_chance(plain(claim), stated=False)
        return chance if stated or is_about_chance(claim) else None
    if form.kind == "math":
        expression = read_expression(claim)
        return expression if stated or MATHEMATICAL.search(expression or "") else None
    phrase = read_phrase(claim, form.question, stated=stated)
    if form.kind == "text":
        return phrase
    if phrase and (amount := read_quantity(phrase)):
        return phrase if unit_of(phrase) or is_code(phrase, form.question) else amount
    counts = guess_kind(form.question) == "number" or (not phrase and CONCLUSION.match(claim))
    if ends_in_a_sum(claim) or (counts and any(map(str.isdigit, clause)) and not ADVISES.search(clause)):
        return read_number(claim, form.question) or phrase
    return phrase


def _unmarked(text: str, form: Form) -> str | None:
    if form.kind == "probability" and len(text.split()) == 1:
        return read_chance(text)
    if form.kind == "choice" and len(text) <= LONGEST_VALUE and "\n" not in text.strip():
        whole = exact_choice(text, form.choices)
        if whole and len(whole) > 2:
            return whole
    return _revised(_closing(text, form), text[-WINDOW:], form)


def _closing(text: str, form: Form) -> str | None:
    if form.kind == "auto" and _wants_number(text, form.question):
        form = replace(form, kind="number")
    for sentence in closings(text, form.question, result_last=form.kind in {"number", "math", "probability"}):
        if answer := _answer(sentence, form, stated=False):
            return answer
        if _undecided(sentence):
            break
    return None


def _wants_number(text: str, question: str) -> bool:
    wanted = guess_kind(question)
    return wanted == "number" or (wanted == "auto" and ends_in_a_sum(text) and not YES_OR_NO.match(text))


def _revised(answer: str | None, text: str, form: Form) -> str | None:
    """The answer, unless the text goes on to take it back, with or without giving another."""
    thoughts = list(SECOND_THOUGHT.finditer(text, 1))
    if not thoughts:
        return answer
    after = text[thoughts[-1].end() :]
    retracted = any(thought["retraction"] for thought in thoughts)
    if answer and not retracted and CHECKING.match(after) and not any(map(CONCLUSION.match, sentences(after))):
        return answer
    return _closing(after, form) or (None if retracted else answer)
