"""The sources that members gave, each traced to the result that held it; and a chair's text held to those."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from folkmoot.answers.links import ADDRESS, Cited, citations_in, numbered_addresses, rewritten
from folkmoot.types.prompt import shorten
from folkmoot.types.turn import Turn
from folkmoot.types.verdict import Reference

LONGEST_EXCERPT = 500  # characters
MOST_SOURCES = 200
THIS_MACHINE = re.compile(r"(?:localhost|127\.0\.0\.1)(?:[:/]|$)")
REMOVED = "(address removed)"


def _page(url: str) -> str:
    return url.rstrip("/").removeprefix("https://").removeprefix("http://")


def _pages_in(text: str) -> set[str]:
    """In code too."""
    return set(map(_page, re.findall(ADDRESS, text)))


def _given_by(turn: Turn) -> Iterable[Reference]:
    """The pages that it cites, each with the result that held it if one did; and its tools' results."""
    for source in turn.sources:
        if source.url:
            yield source
    for cited in (cited for cited in citations_in(turn.text) if cited.url):
        own = Reference(cited.words, cited.url, (turn.member,))
        holding = (each for each in turn.sources if not each.url and _page(cited.url) in each.excerpt)
        if result := next(holding, None):
            at = max(0, result.excerpt.index(_page(cited.url)) - LONGEST_EXCERPT // 2)
            own = replace(own, step=result.step, excerpt=result.excerpt[at : at + LONGEST_EXCERPT])
        yield own
    yield from (replace(s, excerpt=shorten(s.excerpt, LONGEST_EXCERPT)) for s in turn.sources if not s.url)


def _merged(given: Iterable[Reference]) -> tuple[Reference, ...]:
    found: dict[object, Reference] = {}
    for each in given:
        first = found.setdefault(key := _page(each.url) if each.url else (each.title, each.excerpt), each)
        best = each if each.step and not first.step else first
        members = tuple(dict.fromkeys([*first.members, *each.members]))
        found[key] = replace(best, title=best.title or first.title or each.title, members=members)
    return tuple(found.values())[:MOST_SOURCES]


def references_in(turns: Sequence[Turn]) -> tuple[Reference, ...]:
    """Those of the members who used a tool or a search."""
    return _merged(source for turn in turns if turn.sources for source in _given_by(turn))


class Bibliography:
    """The sources of a council's answers, under labels such as S1. `asked` is all that the asker wrote."""

    def __init__(self, answers: Sequence[Turn], asked: str) -> None:
        self._asked, self._askers = asked, _pages_in(asked)
        self._written = {page for turn in answers for page in _pages_in(turn.text)}
        given = (each for turn in answers for each in _given_by(turn) if each.step or not self._is_askers(each.url))
        self.sources = tuple(replace(each, label=f"S{at}") for at, each in enumerate(_merged(given), 1))
        self._labels = {_page(each.url): each.label for each in self.sources if each.url}
        self.removed: set[str] = set()  # from what the chair wrote

    def _is_askers(self, url: str | None) -> bool:
        """Or this machine's, which is an instruction and no source."""
        return bool(url and (_page(url) in self._askers or THIS_MACHINE.match(_page(url))))

    def labelled(self, turn: Turn) -> str:
        """A member's answer, citing by these labels in place of its own numbers and links."""
        own = {number: self._labels.get(_page(url)) for number, url in numbered_addresses(turn.text)}
        return rewritten(turn.text, partial(self._relabelled, own))

    def _relabelled(self, own: dict[str, str | None], cited: Cited) -> str:
        if cited.is_bare or cited.written in self._asked:
            return cited.written
        if label := self._labels.get(_page(cited.url)):
            is_named = cited.words and not cited.words.isdigit() and cited.words not in cited.url
            return f"{cited.words} [{label}]" if is_named else f"[{label}]"
        if any(own.get(mark) or mark.startswith("S") for mark in cited.marks):
            return "".join(f"[{own[mark]}]" for mark in cited.marks if own.get(mark))
        return cited.written

    def checked(self, cited: Cited) -> str:
        """A citation of the chair's: as a label, if a member gave it, and otherwise without it.

        Plain numbers in brackets are left, since [0, 1] is more often an interval than two sources.
        """
        if _page(cited.url) in self._labels or cited.written in self._asked:
            return self._relabelled({}, cited)
        is_numbers = cited.marks and not any(mark.startswith("S") for mark in cited.marks)
        if is_numbers or self._is_askers(cited.url) or _page(cited.url) in self._written:
            return cited.written
        known = [mark for mark in cited.marks if any(mark == source.label for source in self.sources)]
        self.removed |= {cited.url} if cited.url else {f"[{mark}]" for mark in cited.marks if mark not in known}
        words = "" if "//" in cited.words or "www." in cited.words else cited.words
        return REMOVED if cited.is_bare else "".join(f"[{mark}]" for mark in known) or words

    def listed(self, answer: str) -> str:
        """What follows the answer: the sources that it cites, and then the pages that only members did."""
        pages = _pages_in(answer)
        cited = [
            source for source in self.sources if f"[{source.label}]" in answer or _page(source.url or " ") in pages
        ]
        lists = {"Sources": cited, "Also cited by members": [s for s in self.sources if s.url and s not in cited]}
        return "".join(f"\n\n{title}:\n" + "\n".join(map(_line, own)) for title, own in lists.items() if own)


def described(source: Reference) -> str:
    title = " ".join(source.title.replace("[", "(").replace("]", ")").split())
    if not source.url:
        return f"The result of `{title.replace('`', '')}`"
    is_host = not title or title.isdigit() or title == _page(source.url).partition("/")[0]
    return source.url if is_host else f"{title}: {source.url}"


def _line(source: Reference) -> str:
    return f"- [{source.label}] {described(source)}{'' if source.step else ' (not looked up)'}"
