"""Which turns stand behind a claim. It goes by their words, so a loose paraphrase is left untraced."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from folkmoot.answers.markup import LINE_PREFIX, SENTENCE_BREAK, sentences
from folkmoot.answers.novelty import WINDOW, substance
from folkmoot.core.turn import Turn
from folkmoot.core.verdict import Verdict

SHARED = 0.5  # of a claim's words of substance, which a turn must have
MOST_SOURCES = 3
MOST_CLAIMS = 300  # in one part
# The explanation's own statements of the count, for which the votes are the source.
COUNT = re.compile(
    r"Blind votes for|Votes after your|Members who held|Samples behind|It leads by weight|No answer leads"
)
OWN_WORDS = re.compile(r"This is [^.]*(?:answer|brief)|A person (?:approved|rejected)|The blind answers,|No [a-z]+ ")
NOT_PROSE = re.compile(r"\s*(?:\||\$\$|\\[\[\]])")


@dataclass(frozen=True)
class Source:
    member: str
    round: int
    quote: str = ""  # its sentence that is nearest to the claim


@dataclass(frozen=True)
class Claim:
    text: str
    end: int  # its place in the part's text
    sources: Sequence[Source]


class Tracer:
    def __init__(self, turns: Sequence[Turn], verdict: Verdict) -> None:
        self._turns = [(turn, set(substance(turn.text))) for turn in turns if turn.text]
        self._verdict = verdict

    def vote(self, text: str, *, blind: bool | None = None) -> Claim:
        """The votes for the verdict's answer: the blind ones, each member's last, or else each one's first."""
        verdict, cast = self._verdict, dict[str, Source]()
        for vote in reversed(verdict.votes) if blind is False else verdict.votes:
            if verdict.answer in (None, vote.answer) and (vote.round == 1 or not blind):
                cast.setdefault(vote.member, Source(vote.member, vote.round))
        return Claim(text, len(text), list(cast.values()))

    def claims(self, text: str, by: Sequence[str] = ()) -> list[Claim]:
        found = []
        for sentence, end in list(_sentences(text[:WINDOW]))[:MOST_CLAIMS]:
            if COUNT.match(sentence):
                blind = not sentence.startswith(("Members", "Votes", "No"))
                found.append(Claim(sentence, end, self.vote(sentence, blind=blind).sources))
            elif len(words := set(substance(sentence))) > 1:
                sources = self._sources(sentence, words, by)
                found += [Claim(sentence, end, sources)] if sources or not OWN_WORDS.match(sentence) else []
        return found

    def _sources(self, sentence: str, words: set[str], by: Sequence[str]) -> list[Source]:
        """Where it was written, if it is a quotation; and before that, the turns that have most of its words."""
        named = [turn.member for turn, _ in self._turns if sentence.startswith(f"{turn.member}: ")]
        sentence = sentence.removeprefix(f"{named[0]}: ") if named else sentence
        words, by = (set(substance(sentence)) or words, named[:1]) if named else (words, by)
        turns = [(turn, len(words & own) / len(words)) for turn, own in self._turns if not by or turn.member in by]
        written = next((turn for turn, _ in turns if sentence in turn.text), None)
        before = [(t, share) for t, share in turns if share >= SHARED and (not written or t.round < written.round)]
        nearest = [turn for turn, _ in sorted(before, key=lambda each: (-each[1], each[0].round))]
        chosen = [*nearest[: MOST_SOURCES - bool(written)], *filter(None, [written])]
        return [Source(turn.member, turn.round, _quote(turn.text, words)) for turn in chosen]


def _quote(text: str, words: set[str]) -> str:
    return max(sentences(text[:WINDOW]), key=lambda each: len(words & set(substance(each))), default="")[:300]


def _sentences(text: str) -> Iterator[tuple[str, int]]:
    """Each with the place of its end. Code, tables and displayed maths have none."""
    start, in_code = 0, False
    for line in text.splitlines(keepends=True):
        is_fence = line.lstrip().startswith(("```", "~~~"))
        in_code ^= is_fence
        if not (in_code or is_fence or NOT_PROSE.match(line)):
            at = bullet.end() if (bullet := LINE_PREFIX.match(line)) else 0
            for end in [*(each.start() for each in SENTENCE_BREAK.finditer(line, at)), len(line.rstrip())]:
                if sentence := line[at:end].strip():
                    yield sentence, start + end
                at = end
        start += len(line)
