"""The citations in a text: links, bare addresses, and markers such as [2] and [S2]. Code has none."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

# It ends at a dash, and at Chinese and Japanese punctuation, which no space follows.
ADDRESS = (
    r"""(?:https?://|www\.)(?:[^\s<>()\[\]"`|\u2013\u2014\u3000-\u303f\uff00-\uffef]|\[\]|\([^\s<>()]{0,200}\))"""
    r"""{1,2000}(?<![.,;:!?'*_’”])"""
)
CITATION = re.compile(
    rf"""
    (?P<code>`[^`\n]*`)
    | (?P<space>[ ]?) (?:
        !?\[(?P<words>[^\[\]\n]{{0,300}})\]\((?P<target>{ADDRESS})[^\s()]{{0,5}}(?:[ ]"[^"\n]{{0,300}}")?\)
        | \((?P<bracketed>{ADDRESS})\) | <(?P<angled>{ADDRESS})> | (?P<bare>{ADDRESS})
        | (?P<doi>\b(?:doi:[ ]?10\.\d{{4,9}}/\S{{1,200}}(?<![.,;)])|arxiv:[ ]?\d{{4}}\.\d{{4,5}}(?:v\d+)?))
        | \[\^?(?P<marks>S?\d{{1,3}}(?:[ ]?[,;][ ]?S?\d{{1,3}}){{0,20}})\]
    )""",
    re.I | re.X,
)
FENCE = re.compile(r"[ \t]*(?:```+(?![^\n]*`)|~~~)")
SENTENCE_END = re.compile(r"\n|(?<=[.!?。])(?=[ ])")


@dataclass(frozen=True)
class Cited:
    """One citation as it is written: an address with any words that link to it, or else markers."""

    written: str
    url: str = ""
    words: str = ""
    marks: tuple[str, ...] = ()

    @property
    def is_bare(self) -> bool:
        """An address that stands by itself, which may be what a sentence is about."""
        return self.written == self.url


Rewrite = Callable[[Cited], str]


class Rewriter:
    """Rewrites the citations of a text that arrives in pieces. However it is cut, the result is the same."""

    def __init__(self, rewrite: Rewrite) -> None:
        self._rewrite, self._held, self._in_code, self._starts_line = rewrite, "", False, True

    def add(self, piece: str, *, is_last: bool = False) -> str:
        """The sentences that this piece completes."""
        self._held += piece
        done, start = [], 0
        for end in [*(found.end() for found in SENTENCE_END.finditer(self._held)), *[len(self._held)] * is_last]:
            sentence = self._held[start:end]
            is_open = sentence.count("[") > sentence.count("]") or sentence.count("(") > sentence.count(")")
            if (
                sentence.endswith("\n")
                or (is_last and end == len(self._held))
                or not (is_open or sentence.count("`") % 2)
            ):
                done.append(self._rewritten(sentence))
                start = end
        self._held = self._held[start:]
        return "".join(done)

    def _rewritten(self, sentence: str) -> str:
        self._in_code ^= bool(self._starts_line and FENCE.match(sentence))
        self._starts_line = sentence.endswith("\n")
        return sentence if self._in_code else CITATION.sub(self._replaced, sentence)

    def _replaced(self, found: re.Match[str]) -> str:
        marks, space, before = found["marks"], found["space"], found.string[found.start() - 1 : found.start()]
        is_index = marks and marks[0].isdigit() and not space and (before.isalnum() or before == "_")  # as in a[1]
        if found["code"] or is_index:
            return found[0]
        url = found["target"] or found["bracketed"] or found["angled"] or found["bare"] or found["doi"] or ""
        listed = tuple(re.findall(r"S?\d+", (marks or "").upper()))
        text = self._rewrite(Cited(found[0].removeprefix(space), url, found["words"] or "", listed))
        return text and space + text


def rewritten(text: str, rewrite: Rewrite) -> str:
    return Rewriter(rewrite).add(text, is_last=True)


def citations_in(text: str) -> list[Cited]:
    found: list[Cited] = []

    def note(cited: Cited) -> str:
        found.append(cited)
        return cited.written

    rewritten(text, note)
    return found


def numbered_addresses(text: str) -> Iterator[tuple[str, str]]:
    """Of a list of references: each line's number, and its address."""
    for number, rest in re.findall(r"^[ \t*-]*\[?\^?(S?\d{1,3})[\].]:?[ ]([^\n]*)", text, re.M):
        yield from ((number, cited.url) for cited in citations_in(rest)[:1] if cited.url)
