"""Find the place where a reply marks something as its answer."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from folkmoot.answers.doubt import PLACEHOLDER
from folkmoot.answers.json_fields import answer_fields
from folkmoot.answers.markup import plain
from folkmoot.answers.remarks import TURN

# These bound the work on a hostile reply; an honest one comes nowhere near them.
MOST_STATEMENTS = 50
LONGEST_VALUE = 600
LOOK_BACK = 200

ANSWER = (
    "answer|respuesta|réponse|antwort|resposta|risposta|antwoord|svar|vastaus|odpowiedź|odpověď|válasz|răspuns|cevap"
    "|yanıt|jawaban|jawapan|đáp án|trả lời|ответ|відповідь|απάντηση|الإجابة|الجواب|پاسخ|תשובה|उत्तर|คำตอบ"
    "|答案|答え|正解|回答|解答|答|정답|답변|답|(?:(?<=final )|(?<=correct )|(?<=best )|(?<=right ))(?:choice|option)"
).replace(" ", "[ ]")
# These may also head a step of the working, so they count only where nothing is marked as the answer.
OUTCOME = (
    "verdict|decision|conclusion|judge?ment|winner|choice|label|class(?:ification)?|category|intent|sentiment|score"
    "|rating|grade|result|probability|estimate|recommendation"
)
QUALIFIER = (
    "the|my|our|final|correct|right|best|closest|short|overall|revised|updated|la|die|a|de|mi|ma|meine|richtige"
    "|endgültige|finale|bonne|correcta|correcte|correta|corretta|правильный|итоговый|最终|正确|最終|최종"
)
COLON = r"[*_]{0,3} [ ]? (?: [:：] | =(?!=) | -(?=[ ]) ) (?:[*_]{1,3}(?=\s))?"
LABEL = re.compile(
    rf"""
    (?:{ANSWER}) (?:[ ](?:{QUALIFIER}))? (?: {COLON} | [ \t*]*+$
      | (?P<verb> (?: [ ](?:to|for)[ ][^\n.:]{{1,80}}? | ,[ ]\w{{1,12}}, | [ ](?:here|choice|then|still) )?
          [ ](?: is | remains | (?:would|should|must|will)[ ]be | es | est | ist | é | è )\b | [是为は] | [은는][ ] )
        [*_]{{0,3}} [:：]? )
    | <answer>(?=[^<]{{1,200}}</answer>) | ^\#{{4}}(?=[ ]-?[\d,.]++[ ]*+$)
    """,
    re.I | re.M | re.X,
)
OTHER_LABEL = re.compile(rf"(?:{OUTCOME}) {COLON} (?P<verb>(?!))?", re.I | re.X)
# What may stand before a label, in its own sentence; and what makes it someone else's, or a supposition.
OWN_LEAD = re.compile(
    r"(?:^|[,，]|\b(?:so|therefore|thus|hence|but|and|then|that|means|think|believe)\b)"
    rf"[\W\d_]*+(?:(?:{QUALIFIER})[ *_]*+){{0,3}}$",
    re.I,
)
DISOWNED = re.compile(
    r"^\s*>|n't|\b(?:if|whether|unless|otherwise|suppos\w+|assum\w+|might|may(?:be)?|could|example|doubt|not think"
    r"|says?|said|wr[io]tes?|claim\w*|argue\w*|state[sd]|thinks|thought)\b",
    re.I,
)
SENTENCE_END = re.compile(r"[.!?](?=\s)|。")
COMMENTARY = re.compile(r"\s*(?:based|consistent|supported|derived|obtained|rounded|expressed|as follows)\b", re.I)
BOX = re.compile(r"\\(?:boxed|fbox) ?\{")
BOX_JOINT = re.compile(r"[\s$]*+(?:\\text\{)? ?(,|or|and) ?\}?[\s$]*+(?:[a-z] ?= ?\$?)?\\boxed\{")
BRACE = re.compile(r"\\.|[{}]")
PLAIN_ENDING = re.compile(r"(?![^\n.]*(?:illion|thousand))[^\n\d.]*+")
FIRST_LINE = re.compile(r"(?>(?:[\s*:]*?\n|\s*+(?:\$\$|\\\[|```\w*+)[ \t]*+\n)*)([^\n]*+)")


@dataclass(frozen=True)
class Statement:
    """A stated answer. A `labelled` one is set apart (a label, a box, JSON), not part of a sentence."""

    value: str
    start: int
    end: int
    labelled: bool
    complete: bool


def stated(text: str) -> list[Statement]:
    """The writer's last statement of its answer; or several, the last last, if none of them replaces the others."""
    fields = [Statement(f.value[:LONGEST_VALUE], f.start, f.end, True, f.closed) for f in answer_fields(text)]
    found = [*_marked(text, LABEL), *_boxed(text)]
    if fields:  # whatever else the object holds is reasoning, even when it comes after the answer
        found = [each for each in found if each.start >= fields[-1].end] or fields
        if found is fields:
            return [each for each in fields if not PLACEHOLDER.match(each.value)]
    found.sort(key=lambda each: each.start)
    if not found:
        return list(_marked(text, OTHER_LABEL))
    last = found[-1]
    # A change of mind has words between the two answers, and is stated as firmly as the first.
    earlier = [each for each in found if each.end <= last.start][-1:]
    between = text[earlier[0].end : last.start].rpartition("\n")[0] if earlier else ""
    if earlier and (last.labelled, any(map(str.isalpha, between))) > (earlier[0].labelled, False):
        return [last]
    return [*earlier, last]


def _marked(text: str, marker: re.Pattern[str]) -> Iterator[Statement]:
    for mark in deque(marker.finditer(text), MOST_STATEMENTS):
        line = FIRST_LINE.match(text, mark.end(), mark.end() + LONGEST_VALUE)
        if not line or (mark["verb"] and COMMENTARY.match(line[1])):
            continue
        value, lead = line[1].partition("</answer>")[0].strip(), _lead(text, mark.start())
        if value and OWN_LEAD.search(lead) and _is_own(text, mark.start()) and not PLACEHOLDER.match(plain(value)):
            yield Statement(value, mark.start(), line.end(), not mark["verb"], _line_ends(text, line.end()))


def _boxed(text: str) -> Iterator[Statement]:
    end = 0
    for box in deque(BOX.finditer(text), MOST_STATEMENTS):
        if box.start() < end:
            continue
        value, end = _braced(text, box.end())
        while value and (joint := BOX_JOINT.match(text, end)) and len(value) < LONGEST_VALUE:
            more, end = _braced(text, joint.end())
            value += f" or {more}" if joint[1] == "or" else f", {more}"
        if (ending := PLAIN_ENDING.match(text, end, end + LOOK_BACK)) and not TURN.search(ending[0]):
            end = ending.end()  # as in "there are \boxed{6} ways"
        is_denied = _lead(text, box.start()).rstrip(" $\\(").endswith("not")
        if value and _is_own(text, box.start()) and not is_denied and not PLACEHOLDER.match(value):
            yield Statement(value, box.start(), end, True, _line_ends(text, end))


def _lead(text: str, start: int) -> str:
    """The words before this place in its sentence."""
    return SENTENCE_END.split(text[max(0, start - LOOK_BACK) : start].rpartition("\n")[2])[-1]


def _is_own(text: str, start: int) -> bool:
    """Whether the writer stands behind what it states here: it is not quoted, reported or supposed."""
    above, _, line = text[max(0, start - LOOK_BACK) : start].rpartition("\n")
    introduction = _lead(above, len(above.rstrip())) if above.rstrip(" *\n").endswith(":") else ""
    is_quoted = line.rstrip().endswith(('"', "'")) and "{" not in text[:start]
    return not (
        is_quoted or DISOWNED.search(_lead(text, start) if any(map(str.isalpha, line)) else line + introduction)
    )


def _braced(text: str, start: int) -> tuple[str, int]:
    depth = 1
    for brace in BRACE.finditer(text, start, start + LONGEST_VALUE):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return text[start : brace.start()].strip(), brace.end()
    return "", start


def _line_ends(text: str, position: int) -> bool:
    return text.find("\n", position) >= 0
