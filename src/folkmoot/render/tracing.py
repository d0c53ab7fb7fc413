"""Which turns stand behind a claim. It goes by their words, so a loose paraphrase is left untraced."""

import re
from collections.abc import Iterator, Sequence

from folkmoot.answers.novelty import WINDOW, substance
from folkmoot.answers.text import LINE_PREFIX, SENTENCE_BREAK, sentences
from folkmoot.render.view import Claim, Source
from folkmoot.types.turn import Turn
from folkmoot.types.verdict import Verdict

SHARED = 0.6  # of a claim's words of substance, which a turn must have
MOST_SOURCES = 3
MOST_CLAIMS = 300  # in one part
# The explanation's own statements of the count, for which the votes are the source.
COUNT = re.compile(
    r"Blind votes for|Votes after your|Members who held|Samples behind|It leads by weight|No answer leads"
    r"|Their probabilities, pooled"
)
OWN_WORDS = re.compile(r"This is [^.]*(?:answer|brief)|A person (?:approved|rejected)|The blind answers,|No [a-z]+ ")
NOT_PROSE = re.compile(r"\s*(?:\||\$\$|\\[\[\]])")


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
        return Claim(text, len(text), list(cast.values())[:: -1 if blind is False else 1])

    def claims(self, text: str, by: Sequence[str] = ()) -> list[Claim]:
        found, said = [], list(_sentences(text[:WINDOW]))[:MOST_CLAIMS]
        # A short sentence is in many turns, so the one from which most of this text comes is tried first.
        turns = sorted(self._turns, key=lambda each: -sum(sentence in each[0].text for sentence, _ in said))
        for sentence, end in said:
            if COUNT.match(sentence):
                blind = not sentence.startswith(("Members", "Votes", "No"))
                found.append(Claim(sentence, end, self.vote(sentence, blind=blind).sources))
            elif len(words := set(substance(sentence))) > 1:
                sources = _sources(sentence, words, [each for each in turns if not by or each[0].member in by])
                found += [Claim(sentence, end, sources)] if sources or not OWN_WORDS.match(sentence) else []
        return found


def _sources(sentence: str, words: set[str], turns: Sequence[tuple[Turn, set[str]]]) -> list[Source]:
    """Where it was written, if it is a quotation; and before that, the turns that have most of its words."""
    if named := [each for each in turns if sentence.startswith(f"{each[0].member}: ")]:
        turns, sentence = named, sentence.removeprefix(f"{named[0][0].member}: ")
        words = set(substance(sentence)) or words
    shares = [(turn, len(words & own) / len(words)) for turn, own in turns]
    written = next((turn for turn, share in shares if share >= SHARED and sentence in turn.text), None)
    before = [
        (turn, share) for turn, share in shares if share >= SHARED and not (written and turn.round >= written.round)
    ]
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
