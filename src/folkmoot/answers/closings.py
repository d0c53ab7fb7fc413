"""Find the sentences that may hold the answer of a reply that marks none."""

import re

from folkmoot.answers.clauses import CONCLUSION, LEADING_REASON, main_clause
from folkmoot.answers.doubt import PLACEHOLDER, declines
from folkmoot.answers.markup import plain, sentences, words
from folkmoot.answers.phrases import FILLERS, YES_OR_NO
from folkmoot.answers.statements import LABEL, LONGEST_VALUE
from folkmoot.answers.voice import ENDORSEMENT, OWN_AGAIN, REJECTION, is_reported

UNFINISHED = re.compile(
    r"""
    ^(?: first(?:ly)? | second(?:ly)? | next | step[ ]1 | let | suppose | assume | consider | recall
       | we[ ](?:know|start|are[ ]given) ) [,:\ ] (?!.*\b(?:then|finally)\b)
    | (?: [?:,=+/(×-] | \.\.\. | … | [ ](?:is|the|of|to|and|by|\*) ) $
    """,
    re.I | re.X,
)
INSTRUCTION = re.compile(
    r"""
    \b(?: (?:we|I|you) (?:'ll|[ ]will|[ ]still|[ ]now|[ ]first|[ ]also)? [ ]
            (?: (?:need|have|want)[ ]to | must | should | (?:can[ ])?(?:use|try|check) )
        | let's | let[ ]me )\b
    | (?:^|[,:][ ]|\b(?:we|I|you|then|can)[ ])
        (?: calculate[d]? | compute | find | multiply | divide[d]? | add(?:ed)? | subtract(?:ed)? | solve ) \b
    """,
    re.I | re.X,
)
RESULT = re.compile(r"(?:[=≈]|\b(?:is|get|gets|gives(?: us)?|equals|leaving)) -?[.\d][\d,./]*+[^\d=]{0,60}$", re.I)
AFTERTHOUGHT = re.compile(
    r"\W*+(?:(?:to|let's|let me|we can|you can) )?(?:double[- ])?(?:check|verify|confirm|note)\b", re.I
)
PLEASANTRY = re.compile(
    r"\W*+(?:(?:I )?hope\b|let me know|please\b|feel free|is there anything|would you like"
    r"|do you (?:want|have)|if you (?:have|need|want)|thanks?\b"
    r"|(?:sure(?: thing)?|okay|ok|certainly|of course|hello|hi|hmm+|(?:great|good) (?:question|point|catch))\W*$)",
    re.I,
)
POINTS_AT_CHOICE = re.compile(r"\b(?:is|are) (?:the )?(?:correct|right|best|(?<=the )answer)\b", re.I)
LIST_ITEM = re.compile(r" {0,8}(?:#+|[-*•]|\d+[.)]|\(?[A-Z][.)]) ")
WINDOW = 4000
LAST_FEW = 3
LONGEST_BARE = 3
RESTATED_SHARE = 0.75


def closings(text: str, question: str, *, result_last: bool) -> list[str]:
    """Sentences to try, the likeliest first. A sum has its `result_last`; a fact usually comes first."""
    tail = _substantial(text[-WINDOW:])
    if not tail or declines(plain(tail[-1])):
        return []
    first, last = (_substantial(text[:WINDOW]) or tail)[0], tail[-1]
    lines = text[-WINDOW:].strip().splitlines()
    listing = len(lines) > 1 and all(LIST_ITEM.match(line) for line in lines[-2:])
    alone = [last] if len(tail) == 1 or (_is_bare(last) and not listing) else []
    bare_start = _is_bare(first) and not text.startswith("#") and not (listing and LIST_ITEM.match(text))
    direct = bare_start or YES_OR_NO.match(plain(first)) or _restates(first, question)
    opening = [first] if direct else []
    concluded = _concluded(tail, result_last)
    if result_last:
        finished = last.rstrip("*$\\)] ").endswith((".", "!")) or "=" in last
        # After working in figures, a number in words is mostly an illustration: "Picture two coins."
        aside = not _has_figure(last) and any(map(_has_figure, tail)) and not _restates(last, question)
        candidates = concluded + alone + [first] * bare_start + [last] * (finished and not aside) + opening
        candidates += [each for each in tail[-2:-1] if aside and ends_in_a_sum(each) and not _is_working(plain(last))]
    elif concluded and YES_OR_NO.match(main_clause(plain(concluded[0]))):
        candidates = concluded
    else:
        brief = len(tail) <= LAST_FEW and not _is_working(plain(last))
        candidates = alone + opening + concluded + [first] * (brief and not question)
        if brief and not YES_OR_NO.match(plain(first)):
            # The question turned into a statement says more than a fragment beside it.
            candidates = [each for each in reversed(tail) if _restates(each, question)] + candidates
        candidates += [last] * bool(LEADING_REASON.match(last) or _restates(last, question))
    return [own for each in candidates if (own := _own_part(each))]


def heads_working(line: str, below: str) -> bool:
    """Whether a line under the heading "Answer" is only the first of the steps that go on `below` it."""
    following = below[:LONGEST_VALUE].strip().partition("\n")[0]
    both = [bool(LIST_ITEM.match(each) or "=" in each) for each in (line, following)]
    return all(both) or (bool(following) and _is_working(plain(line)))


def ends_in_a_sum(text: str) -> bool:
    """Whether the text closes on a numerical result."""
    return any("=" in each and RESULT.search(plain(each)) for each in _substantial(text[-WINDOW:])[-1:])


def _substantial(text: str) -> list[str]:
    lines = (line for line in text.splitlines() if not line.lstrip().startswith((">", "```")))
    found = [each for each in sentences("\n".join(lines)) if not PLEASANTRY.match(each)]
    for at in range(1, len(found)):
        if AFTERTHOUGHT.match(found[at]) and at >= len(found) - LAST_FEW:
            return found if any(map(CONCLUSION.match, found[at:])) else found[:at]
    return found


def _concluded(tail: list[str], result_last: bool) -> list[str]:
    """The conclusions that no further working follows, the last first."""
    found = []
    for sentence in reversed(tail[-LAST_FEW:]):
        if _is_working(plain(sentence)):
            break
        if CONCLUSION.match(sentence) or POINTS_AT_CHOICE.search(sentence):
            found.append(sentence)
        if result_last and _has_figure(sentence):
            break
    return found


def _is_working(sentence: str) -> bool:
    text = CONCLUSION.sub("", sentence)
    return bool(UNFINISHED.search(text) or (INSTRUCTION.search(text) and not RESULT.search(text)))


def _has_figure(sentence: str) -> bool:
    return any(map(str.isdigit, sentence))


def _is_bare(sentence: str) -> bool:
    """Whether it is a fragment that could be an answer. Beside other sentences, "Cheers!" is not."""
    exclaimed = sentence.endswith("!") and not _has_figure(sentence)
    return len(sentence.split()) <= LONGEST_BARE and "=" not in sentence and not exclaimed


def _restates(sentence: str, question: str) -> bool:
    """Whether it is the question turned into a statement."""
    asked = set(words("".join(sentences(question[-500:])[-1:]))) - FILLERS - {"how", "many", "much"}
    said = {word[:4] for word in words(sentence)}
    shared = sum(word[:4] in said for word in asked)
    return shared > 0 and shared >= min(RESTATED_SHARE * len(asked), max(len(asked) - 1, 1))


def _own_part(sentence: str) -> str | None:
    text = plain(sentence[:LONGEST_VALUE])
    if len(sentence) > LONGEST_VALUE or PLACEHOLDER.match(text) or LABEL.search(text) or _is_working(text):
        return None
    turn = OWN_AGAIN.search(text, 1)
    if turn and (is_reported(text[: turn.start()]) or declines(text[: turn.start()])):
        text = sentence = text[turn.end() :].lstrip(", ")
        if not _has_figure(text) and not re.search(r"\b[A-Z]\w*\W*$", text):
            return None
    disowned = (is_reported(text) and not ENDORSEMENT.search(text)) or REJECTION.search(text)
    return None if disowned or declines(text) else sentence
