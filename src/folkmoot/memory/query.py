"""What a query asks for: which words, whose notes, and from when."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from folkmoot.answers.novelty import FILLER
from folkmoot.memory.notes import storable
from folkmoot.memory.times import MONTHS, span_in

LONGEST_QUERY = 2000  # characters that are read: half from the start, and half from the end
MOST_WORDS = 32
_WORD = re.compile(r"[^\W_]+")
_SLIGHT = FILLER | frozenset(
    """after all before being both doing he her hers him his kind likely many much no not she type where while whom
    whose why""".split()  # noqa: SIM905
)
_OF_A_SPAN = frozenset(
    """today yesterday last past week month year happen happened ask asked say said tell told talk talked discuss
    discussed""".split()  # noqa: SIM905
).union(MONTHS)
_ASKS_WHEN = re.compile(r"\W*(?:when|how long|since when|(?:in |on )?(?:what|which) (?:day|date|month|year))\b", re.I)


@dataclass(frozen=True)
class Query:
    text: str
    gist: str  # without authors' names, which would draw its vector towards greetings
    words: tuple[str, ...]
    authors: dict[str, tuple[str, ...]]  # each that it names, with the words that do
    span: tuple[float, float] | None
    asks_when: bool
    asks_only_of_span: bool  # as "What happened yesterday?" does


def read_query(text: str, authors: Iterable[str], now: datetime) -> Query:
    half = LONGEST_QUERY // 2
    text = storable(text if len(text) <= LONGEST_QUERY else f"{text[:half]} {text[-half:]}")
    written = _WORD.findall(text)
    words = list(dict.fromkeys(word.lower() for word in written))
    # "Will" and "May" are names only with their capitals, and not at the start.
    naming = {w.lower() for at, w in enumerate(written) if w.lower() not in {*_SLIGHT, *MONTHS} or (at and w.istitle())}
    named = {}
    for author in authors:
        parts = _WORD.findall(author.lower())
        if parts and parts[0] in naming and len(parts[0]) > 1:
            named[author] = tuple(part for part in parts if part in naming)
    names = {part for parts in named.values() for part in parts}
    gist = re.sub(r"([^\W_]+)(?:['’]s\b)?", lambda word: "" if word[1].lower() in names else word[0], text)
    telling = [word for word in words if word not in _SLIGHT or word in names] or words
    if len(telling) > MOST_WORDS:
        telling = sorted(telling, key=len)[-MOST_WORDS:]
    gist = gist if set(telling) - names else text
    is_bare = all(word in _OF_A_SPAN or word in names or word[0].isdigit() for word in telling)
    return Query(text, gist, tuple(telling), named, span_in(text, now), bool(_ASKS_WHEN.match(text)), is_bare)


def telling_words(text: str) -> list[str]:
    """Those that say what it is about."""
    return [word for word in _WORD.findall(text.lower()) if word not in _SLIGHT]
