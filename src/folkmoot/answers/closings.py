"""Find the sentences that may hold the answer of a reply that marks none."""

import re

from folkmoot.answers.clauses import CONCLUSION, main_clause
from folkmoot.answers.doubt import PLACEHOLDER, declines
from folkmoot.answers.markup import plain, sentences, words
from folkmoot.answers.phrases import FILLERS, YES_OR_NO
from folkmoot.answers.statements import LABEL, LONGEST_VALUE
from folkmoot.answers.voice import ENDORSEMENT, OWN_AGAIN, REJECTION, is_reported

WORKING = re.compile(
    r"""
    ^(?: first(?:ly)? | second(?:ly)? | next | now | then | step[ ]\d+ | let(?:'s)? | suppose | assume
       | consider | recall | note | given | we[ ](?:know|start|are[ ]given) | calculate | find | multiply
       | divide | add | subtract ) (?: , | : | [ ] )
    | \b(?:we|I|you) (?:'ll|[ ]will|[ ]still|[ ]now|[ ]first|[ ]also)? [ ]
        (?: (?:need|have|want)[ ]to | must | should | (?:can[ ])?(?:use|try|check) ) \b
    | (?: [?:,=+/(×-] | \.\.\. | … | [ ](?:is|the|of|to|and|by|\*) ) $
    """,
    re.I | re.X,
)
PLEASANTRY = re.compile(
    r"\W*+(?:(?:I )?hope\b|let me know|please\b|feel free|is there anything|would you like|do you (?:want|have)"
    r"|if you (?:have|need|want)|thanks?\b|(?:sure|okay|ok|certainly|hello|hi|hmm+|great question)\W*$)",
    re.I,
)
POINTS_AT_CHOICE = re.compile(r"\b(?:is|are) (?:the )?(?:correct|right|best)\b", re.I)
WINDOW = 4000
LAST_FEW = 3
LONGEST_BARE = 3


def closings(text: str, question: str, *, result_last: bool) -> list[str]:
    """Sentences to try, the likeliest first. A sum has its `result_last`; a fact usually comes first."""
    tail = _substantial(text[-WINDOW:])
    if not tail or declines(plain(tail[-1])):
        return []
    first, last = (_substantial(text[:WINDOW]) or tail)[0], tail[-1]
    concluded = []
    for sentence in reversed(tail[-LAST_FEW:]):
        if WORKING.search(plain(sentence)):
            break
        if CONCLUSION.match(sentence) or POINTS_AT_CHOICE.search(sentence):
            concluded.append(sentence)
    alone = [last] if len(tail) == 1 or _is_bare(last, text) else []
    direct = _is_bare(first, text) or YES_OR_NO.match(plain(first)) or _restates(first, question)
    opening = [first] if direct else []
    if result_last:
        finished = last.rstrip("*$\\)] ").endswith((".", "!")) or "=" in last
        candidates = concluded + alone + opening[: _is_bare(first, text)] + [last] * finished + opening
    else:
        candidates = alone + opening + concluded + [first] * (len(tail) <= LAST_FEW and not question)
        if concluded and YES_OR_NO.match(main_clause(plain(concluded[0]))):
            candidates.insert(0, concluded[0])
    return [own for each in candidates if (own := _own_part(each))]


def _substantial(text: str) -> list[str]:
    lines = (line for line in text.splitlines() if not line.lstrip().startswith((">", "```")))
    return [each for each in sentences("\n".join(lines)) if not PLEASANTRY.match(each)]


def _is_bare(sentence: str, text: str) -> bool:
    """Whether it is a word or three and not a heading or one item of a list."""
    listed = re.search(rf"(?m)^ {{0,8}}(?:#+|[-*•]|\d+[.)]) {re.escape(sentence[:40])}", text[-WINDOW:])
    return len(sentence.split()) <= LONGEST_BARE and not listed and "=" not in sentence


def _restates(sentence: str, question: str) -> bool:
    """Whether it is the question turned into a statement."""
    asked = set(words("".join(sentences(question[-500:])[-1:]))) - FILLERS - {"how", "many", "much"}
    return bool(asked) and len(asked & set(words(sentence))) >= 0.6 * len(asked)


def _own_part(sentence: str) -> str | None:
    text = plain(sentence[:LONGEST_VALUE])
    if len(sentence) > LONGEST_VALUE or PLACEHOLDER.match(text) or LABEL.search(text):
        return None
    if WORKING.search(CONCLUSION.sub("", text)):
        return None
    turn = OWN_AGAIN.search(text, 1)
    if turn and (is_reported(text[: turn.start()]) or declines(text[: turn.start()])):
        text = sentence = text[turn.end() :].lstrip(", ")
        if not any(map(str.isdigit, text)) and not re.search(r"\b[A-Z]\w*\W*$", text):
            return None
    disowned = (is_reported(text) and not ENDORSEMENT.search(text)) or REJECTION.search(text)
    return None if disowned or declines(text) else sentence
