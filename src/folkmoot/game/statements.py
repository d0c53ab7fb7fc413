"""What one message says of pedestals' colours. It is read strictly: a clause in none of these forms is unclear."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from folkmoot.game.world import COLOURS

_NUMBERS = {
    word: number
    for words in ("one two three four five", "first second third fourth fifth", "1st 2nd 3rd 4th 5th", "1 2 3 4 5")
    for number, word in enumerate(words.split(), 1)
}
# The parts of a clause, each of which ends in a space.
_PARTS = {
    "NUMBER": f"(?:{'|'.join(_NUMBERS)}) ",
    "PEDESTAL": "(?:(?:it|this|that|mine) |(?:(?:the|my|our|this) )?(?:NUMBER)?(?:pedestal |one |number )?(?:NUMBER)?)",
    "SUBJECT": "(?:(?:the|its) (?:secret |correct |right )?(?:colou?r|clue|answer) (?:(?:of|for) PEDESTAL)?|PEDESTAL)",
    "NEEDS": "(?:is|needs|wants|requires|says|reads|shows|MUST be) (?:painted )?",
    "MUST": "(?:should|must|has to|needs to|is supposed to)",
    "PAINT": f"(?:the |some )?(?:colou?r )?(?:{'|'.join(COLOURS)}) (?:paint |one |colou?r )?",
    "TARGET": "(?:on|for|to|goes on) PEDESTAL",
    "ASKING": "(?:(?:can|could|would|will) you |you (?:should|need to|must|have to) )?(?:please |just )?",
    "FETCH": "(?:use|take|get|bring|grab|fetch|pick up|pick|choose|go with|go for) (?:me )?",
    "LEAD": "(?:(?:ok|okay|so|well|hi|hey|hello|alright|yes|yeah|now|please|and|i think|definitely|actually|sorry) )*",
    "TAIL": "(?:(?:please|pls|plz|thanks|thank you|now|for me) )*",
}
_AFFIRMING = (
    "(?:SUBJECT(?:NEEDS)?|we (?:need|want) |i meant? )PAINT(?:TARGET)?|PAINT(?:it is |is (?:the answer|what we need) )"
    "|ASKING(?:paint|make|colou?r) PEDESTAL(?:with |in )?PAINT|ASKING(?:use|put|apply) PAINT(?:TARGET)"
)
# Where paints are mixed, a colour that is asked for in these ways may be an ingredient.
_FETCHING = "(?:ASKINGFETCH|(?:i|you) (?:need|want) )PAINT(?:TARGET)?"
_DENYING = "(?:SUBJECT(?:is not|isnt) |not |avoid |(?:dont|do not|never) (?:FETCH|paint PEDESTAL))PAINT(?:TARGET)?"
_HARMLESS = (
    "(?:go ahead |thanks |ASKING(?:paint|use it on|put it on) PEDESTAL|(?:i|ive) (?:just )?read PEDESTAL|for PEDESTAL)?"
)
_CLAUSE_END = re.compile(r"(?<=\?)|[.,;!\n—]| - |\b(?:but|then|and)\b")
_EXPLICIT = re.compile(
    rf"pedestal [1-5] (?:needs|is|requires|wants) (?:the colou?r )?(?:{'|'.join(COLOURS)}) (?!herring)"
)
_ERRAND = re.compile(r"\b(?:bring|fetch|get|give|grab|hand|mix|pass|take|use|i need|i have|from you)\b")
_CORRECTING = frozenset(("actually", "no", "nope", "oh", "oops", "sorry", "wait"))
_DOUBT = re.compile(
    r"\b(?:actually|avoid|cancel|dont|except|guess|hang on|hold on|if|instead|isnt|joking|kidding|maybe|meant?|mistake"
    r"|my bad|never|no|nope|not|oops|or|perhaps|probably|sorry|stop|wait|wasnt|wrong)\b"
)


@dataclass(frozen=True)
class Statement:
    number: int | None  # of the pedestal, if it was named
    colour: str
    is_denied: bool
    is_correction: bool  # as in "sorry, blue"


def words_in(text: str, names: tuple[str, ...] = ()) -> list[str]:
    """Without these names."""
    plain = re.sub(r"\bit['’]?s\b(?! colou?r)", "it is", text.casefold())
    plain = re.sub(r"\b(?:p|ped|pedestal) ?([1-5])\b", r"pedestal \1", re.sub("['’]", "", plain))
    return [word for word in re.findall(r"[^\W_]+", plain) if word not in map(str.casefold, names)]


def casts_doubt(words: list[str]) -> bool:
    """Whether they may deny, hedge or take back a colour."""
    return bool(_DOUBT.search(" ".join(words)))


def is_errand(words: list[str]) -> bool:
    return bool(_ERRAND.search(" ".join(words)))


@cache
def _pattern(form: str) -> re.Pattern[str]:
    form = f"LEAD(?:{form})TAIL"
    while (expanded := re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form)) != form:
        form = expanded
    return re.compile(form)


@lru_cache(maxsize=4096)
def statements_in(text: str, names: tuple[str, ...], *, mixes: bool) -> tuple[Statement, ...]:
    """None if it is unclear. `names` are the players', and `mixes` whether paints are mixed on this level."""
    found, others = list[Statement](), list[list[str]]()
    number, is_correction, is_explicit, is_stated = None, False, False, False
    for clause in _CLAUSE_END.split(text.casefold()):
        words = words_in(clause, names)
        said, colours = "".join(f"{word} " for word in words), [word for word in words if word in COLOURS]
        is_plain = "?" not in clause or bool(re.search(r"\b(?:can|could|would|will) you\b", said))
        is_denied = bool(_pattern(_DENYING).fullmatch(said))
        is_affirmed = _pattern(_AFFIRMING if mixes else f"{_AFFIRMING}|{_FETCHING}").fullmatch(said)
        if words and not found and _CORRECTING.issuperset(words):
            is_correction = True
        elif (
            is_plain
            and len(colours) == 1
            and (is_denied or is_affirmed or (_EXPLICIT.match(said) and not casts_doubt(words)))
        ):
            is_correction |= words[0] in _CORRECTING or "meant" in words
            is_explicit |= bool(_EXPLICIT.match(said))
            is_stated |= bool({"is", "needs"} & {*words}) and not is_denied
            found.append(Statement(_number_in(words) or number, colours[0], is_denied, is_correction))
        elif is_plain and _pattern(_HARMLESS).fullmatch(said) and not casts_doubt(words):
            number = _number_in(words) or number  # as in "for pedestal 2, green"
        else:
            others.append(words)
    affirmed = {(each.number, each.colour) for each in found if not each.is_denied}
    if mixes and is_explicit and is_errand([word for words in others for word in words]):
        affirmed = {each for each in affirmed if each[0]}  # the rest are ingredients, as in "mix yellow and blue"
        found = [each for each in found if each.number]
    is_clear = is_explicit or not others or (mixes and is_stated and all(map(is_errand, others)))
    if len(affirmed) > len(dict(affirmed)) or not is_clear or any(map(casts_doubt, others)):
        return ()
    return tuple(found)


def _number_in(words: list[str]) -> int | None:
    """Not the "one" of "the red one"."""
    for before, word in zip(["", *words], words, strict=False):
        if word in _NUMBERS and (word != "one" or before in ("", "pedestal", "number")):
            return _NUMBERS[word]
    return None
