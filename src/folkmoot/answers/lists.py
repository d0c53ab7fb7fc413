"""Read lists out of what models write: of items, and of picks among known options."""

import re
from collections.abc import Sequence

from folkmoot.answers.markup import unstyled
from folkmoot.answers.thinking import visible

MARKED = re.compile(
    r"(?P<indent>[ \t]*+)(?:\#{1,6}[ ])?"
    r"(?:[*_]{0,2}(?:idea[ ]?\d{0,3}[*_]{0,2}:|\d{1,3}[.)](?!\d))|[-*•](?=[ ]))(?P<item>.*)",
    re.I,
)
CLAUSE_END = re.compile(r"[;,(–—]|[.!] | - |\b(?:because|since|but|than|over)\b", re.I)
DENIAL = re.compile(r"\b(?:not|no|never|neither|cannot|wrong|incorrect|worse|fails?)\b|n['’]t\b", re.I)
MOST_LINES = 500
LONGEST_ITEM = 400


def read_items(reply: str, cut: bool = False) -> list[str]:
    """The items of its outermost list, each on one line. An item that is only a title takes what stands under it."""
    lines = visible(reply).splitlines()[:MOST_LINES]
    marks = [MARKED.fullmatch(line) for line in lines]
    numbered = [mark for mark in marks if mark and not mark[0].lstrip().startswith(("- ", "* ", "• "))]
    candidates = numbered or [mark for mark in marks if mark]
    outermost = min((len(mark["indent"]) for mark in candidates), default=0)
    items: list[str] = []
    wants_more = False
    for line, mark in zip(lines, marks, strict=True):
        text = " ".join(unstyled((mark["item"] if mark else line)[: 2 * LONGEST_ITEM]).strip("*_ ").split())
        if mark and mark in candidates and len(mark["indent"]) == outermost:
            items.append(text)
            wants_more = not text or line.rstrip().endswith((":", "**")) or line.startswith("#")
        elif wants_more and text:
            items[-1], wants_more = f"{items[-1].rstrip(':')}: {text}".lstrip(": "), False
    unfinished = cut and items and not items[-1].endswith((".", "!", "?"))
    return [item[:LONGEST_ITEM] for item in (items[:-1] if unfinished else items) if item]


def read_picks(text: str, options: Sequence[str]) -> list[str]:
    """The options that it names, in order. Case matters only to a letter, since "a" is a word."""
    spelt = {option.casefold(): option for option in options}
    patterns = (re.escape(each) if len(each) == 1 else f"(?i:{re.escape(each)})" for each in options)
    found = re.findall(rf"(?<!\w)(?:{'|'.join(sorted(patterns, key=len, reverse=True))})(?!\w)", text)
    return list(dict.fromkeys(spelt[each.casefold()] for each in found if each.casefold() in spelt))


def read_pick(text: str, options: Sequence[str]) -> str | None:
    """The one option that its first clause names and does not deny."""
    clause = CLAUSE_END.split(text.lstrip("( "), maxsplit=1)[0]
    picks = read_picks(clause, options)
    own = " ".join(picks).casefold().split()  # as in "no" and "no joint plan"
    denied = any(found[0].casefold() not in own for found in DENIAL.finditer(clause))
    return picks[0] if len(picks) == 1 and not denied else None
