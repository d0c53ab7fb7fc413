"""What one message says of pedestals' colours. It is read strictly: a word that is not known here makes it unclear."""

import re
from dataclasses import dataclass
from functools import lru_cache

from folkmoot.game.world import COLOURS

_NUMBERS = {
    word: number
    for words in ("one two three four five", "first second third fourth fifth", "1st 2nd 3rd 4th 5th", "1 2 3 4 5")
    for number, word in enumerate(words.split(), 1)
}
_PLAIN = """
    a ahead all alright an and answer apply are be believe can clue color colour correct could definitely do for go
    gonna got has have hello here hey hi i im in is it its itll just let lets like look looks make mate mean meant
    mine must my need needed needs now number of ok okay on one our paint painted painting pedestal please pls plz
    put read reads require required requires right say says secret see should shows so thank thanks that thats the
    then there think this time to us want wants was we well will with would yeah yep yes you your
"""
# Where paints are mixed, a colour beside one of these may be an ingredient, and not what a pedestal needs.
_FETCHING = "bring choose fetch from get give grab hand me mix pass pick take try use"
_DENYING = "arent avoid cannot cant doesnt dont isnt never no nope nor not shouldnt wasnt without wont wrong"
_CORRECTING = "actually no nope oh oops sorry wait"
PLAIN, FETCHING, DENYING, CORRECTING = (frozenset(each.split()) for each in (_PLAIN, _FETCHING, _DENYING, _CORRECTING))
_CLAUSE_END = re.compile(r"(?<=\?)|[.,;!\n—]| - |\b(?:but|then)\b|\band (?=pedestal|p?[1-5]\b|paint|put|use)")
_EXPLICIT = re.compile(rf"pedestal [1-5] (?:needs|is|requires|wants) (?:the colou?r )?(?:{'|'.join(COLOURS)})\b")
_REQUEST = re.compile(r"(?:\w+ )?(?:please )?(?:can|could|would|will) you\b")
_OWN_WANT = re.compile(r"\bi (?:need|have|got|want|will|can)\b")


@dataclass(frozen=True)
class Statement:
    number: int | None  # of the pedestal, if it was named
    colour: str
    is_denied: bool
    is_correction: bool  # as in "sorry, blue"


def words_in(text: str) -> list[str]:
    plain = re.sub(r"\b(?:p|pedestal)([1-5])\b", r"pedestal \1", re.sub("['’]", "", text.casefold()))
    return re.findall(r"[^\W_]+", plain)


@lru_cache(maxsize=4096)
def statements_in(text: str, names: tuple[str, ...], *, mixes: bool) -> tuple[Statement, ...] | None:
    """`None` if it is unclear. `names` are the players', and `mixes` whether paints are mixed on this level."""
    found: list[Statement] = []
    is_correction = has_other_words = is_explicit = False
    number = None
    for clause in _CLAUSE_END.split(text.casefold()):
        words = [word for word in words_in(clause) if word not in map(str.casefold, names)]
        said, colours, numbers = " ".join(words), {*words} & {*COLOURS}, _numbers_in(words)
        others = {*words} - colours - PLAIN - _NUMBERS.keys() - (set() if mixes else FETCHING)
        if not colours:
            if others & DENYING and (found or not others <= CORRECTING):
                return None  # as in "never, ever, red", or "red. no"
            is_correction |= bool(others & CORRECTING)
            has_other_words |= bool(others - CORRECTING)
            number = numbers[0] if len(numbers) == 1 else number  # as in "for pedestal 2, green"
            continue
        denials = [word for word in words if word in DENYING]
        is_asked = "?" in clause and not _REQUEST.match(said)
        if len(colours) > 1 or len(numbers) > 1 or len(denials) > 1 or is_asked or said.startswith("no its"):
            has_other_words = True
            if denials or is_asked:
                return None
        elif _EXPLICIT.match(said) and not denials and not {"or", "if", "maybe"} & others:
            found.append(Statement(numbers[0], colours.pop(), False, is_correction))
            is_explicit = True
        elif others <= DENYING | CORRECTING and not (mixes and _OWN_WANT.search(said)):
            is_correction |= bool(others & CORRECTING - DENYING)
            found.append(Statement(numbers[0] if numbers else number, colours.pop(), bool(denials), is_correction))
        elif denials:
            return None
        else:
            has_other_words = True
    affirmed = {(each.number, each.colour) for each in found if not each.is_denied}
    is_at_odds = len(affirmed) > len(dict(affirmed))
    return None if is_at_odds or (has_other_words and not (is_explicit and len(found) == 1)) else tuple(found)


def _numbers_in(words: list[str]) -> list[int]:
    """Not the "one" of "the red one"."""
    named = (
        word
        for before, word in zip(["", *words], words, strict=False)
        if word in _NUMBERS and (word != "one" or before in ("", "pedestal", "number"))
    )
    return list(dict.fromkeys(_NUMBERS[word] for word in named))
