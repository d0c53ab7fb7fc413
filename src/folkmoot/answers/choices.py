"""Pick out the choice that a claim names, by its letter or in its words."""

import re
from collections.abc import Sequence

from folkmoot.answers.clauses import CONCLUSION, OPENER, main_clause
from folkmoot.answers.form import Form, label
from folkmoot.answers.markup import NUMBERED, plain, words
from folkmoot.answers.phrases import NEGATIONS, NO_VERDICT, polarity
from folkmoot.answers.quantities import read_number, read_quantity

LEADING_LETTER = re.compile(
    r"""
    ["']? (?i:(?:the[ ])?(?:option|choice|letter)[ ])?
    (?: [(\[] (?P<bracketed>[A-Za-z]{1,3}) [)\]]
      | (?P<letter> [A-Z]{1,3} | [a-z](?=[.)]?$|[.)][ ]) ) (?![\w+\#]|['-]\w|\.\w) )
    """,
    re.X,
)
WORD_GOES_ON = re.compile(r" (?!(?:is|because|since|as|or|and|seems|would be)\b)\w")
ANOTHER_LETTER = re.compile(
    r"""["')]? ?(?:,? ?\(?(?:or|and|&|/)|,) ?(?:maybe |possibly |perhaps )?(?:[Oo]ption )?"""
    r"\(?([A-Z]{1,3})\b(?! [a-z]|')"
)
NAMED_LETTER = re.compile(
    r"(?<!\w)\(([A-Z]{1,3})\)|\b(?i:option|choice|letter) ([A-Z]{1,3})\b|\b(?:is|be|with) ([A-Z])(?:[.):]|$)"
)
DISMISSAL = re.compile(
    r"\b(?:is|are|be) (?:wrong|incorrect|eliminated|ruled out)\b|(?:n't|\bnot) (?:be )?(?:right|correct|it)\b"
    r"|\b(?:rule out|eliminate|reject)\b",
    re.I,
)
PEER = re.compile(r"\b[Rr]esponse \(?(?:[A-Z]{1,2}|\d+)\b\)?")
BUT_RIGHT = re.compile(r", but ([^,.]{1,200}?) is (?:the )?(?:right|correct|best)\b")
VERDICTS = {"Yes": {("yes",), ("true",)}, "No": {("no",), ("false",)}}


def exact_choice(claim: str, choices: Sequence[str]) -> str | None:
    """The choice whose text is the whole claim."""
    said = plain(claim).rstrip(".")
    same = [choice for choice in choices if plain(choice).rstrip(".") == said]
    same = same or [choice for choice in choices if words(plain(choice)) == words(said) != ()]
    return same[0] if len(set(same)) == 1 else None


def read_choice(claim: str, form: Form) -> str | None:
    """The text of the one choice that the claim names."""
    lettered = {label(at): choice for at, choice in enumerate(form.choices)}
    text = OPENER.sub("", CONCLUSION.sub("", PEER.sub("one response", plain(claim))).lstrip(":,.… "))
    if turn := BUT_RIGHT.search(text):
        text = turn[1]
    lead = LEADING_LETTER.match(text)
    letter = (lead["bracketed"] or lead["letter"]).upper() if lead else ""
    rest = text[lead.end() :] if lead else ""
    exact = exact_choice(text, form.choices) or exact_choice(claim, form.choices)
    # A lone letter is the label that members were asked for, even when some choice's text is that letter.
    # One that runs on into a choice's own spelling, as in "A cat" or "E. coli", is no label.
    if exact and (letter not in lettered or (words(rest) and (rest[0] == " " or rest[:3] in exact))):
        return exact
    if lead and letter in lettered:
        spelt_out = exact_choice(rest.lstrip(".):- "), form.choices)
        if not (lead[0] in {"A", "I"} and WORD_GOES_ON.match(rest)) or spelt_out == lettered[letter]:
            second = ANOTHER_LETTER.match(rest)
            torn = (second and second[1] in lettered) or DISMISSAL.match(rest.lstrip())
            return None if torn or spelt_out not in {None, lettered[letter]} else lettered[letter]
    return _mentioned(text, lettered, form.question)


def _mentioned(text: str, lettered: dict[str, str], question: str) -> str | None:
    clause = main_clause(text)
    choices = list(lettered.values())
    if exact := exact_choice(clause, choices):
        return exact
    if DISMISSAL.search(clause) or NO_VERDICT.match(clause):
        return None
    if said := "No" if NUMBERED.match(clause) else polarity(clause, question):
        agreeing = [choice for choice in choices if words(choice) in VERDICTS[said]]
        if agreeing:
            return agreeing[0]
    for part in (clause, text):
        named = {
            lettered.get(found[1] or found[2] or found[3])
            for found in NAMED_LETTER.finditer(part)
            if not part[: found.start()].endswith(("not ", "n't "))
        } - {None}
        if named:
            return named.pop() if len(named) == 1 and " or " not in clause else None
    amounts = [read_quantity(choice) for choice in choices]
    if all(amounts):
        number = read_number(text, question)
        return choices[amounts.index(number)] if amounts.count(number) == 1 else None
    return _in_words(clause, choices)


def _in_words(clause: str, choices: Sequence[str]) -> str | None:
    said = f" {' '.join(words(clause))} "
    found = []
    # Longest first, each taken out once found, so that "New York City" does not also count as "New York".
    for choice in sorted(set(choices), key=lambda each: (-len(each), each)):
        wanted = f" {' '.join(words(plain(choice)))} "
        if wanted.strip() and wanted in said and (wanted != " no " or said.endswith(wanted)):
            found.append(choice)
            said = said.replace(wanted, " | ")
    return found[0] if len(found) == 1 and not NEGATIONS & set(said.split()) else None
