"""Find the places where a reply marks something as its answer."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from folkmoot.answers.doubt import PLACEHOLDER
from folkmoot.answers.json_fields import last_field
from folkmoot.answers.voice import is_own

# These two bound the work on a hostile reply; an honest one comes nowhere near them.
MOST_STATEMENTS = 50
LONGEST_VALUE = 600

LABEL = re.compile(
    r"""
    (?: \b(?:answer|(?:final|correct|best)[ ](?:choice|option|result)|respuesta|réponse|antwort|resposta)
        | 答案 | (?<!\w)_{1,2}answer ) [*_]{0,3} [ ]? (?: : | =(?!=) | -(?=[ ]) ) (?:[*_]{1,3}(?=\s))?
    | ^[ \t#*]*+ (?:final[ ])? answer [ \t*]*+ $
    | <answer>(?=[^<]{1,200}</answer>)
    | ^\#{4}(?=[ ]-?[\d,.]++[ ]*+$)
    """,
    re.I | re.M | re.X,
)
PHRASE = re.compile(
    r"""
    \b(?: (?<!this[ ])(?<!that[ ])(?<!second[ -]best[ ])(?<!next[ -]best[ ]) answer
        | (?<!second[ -])(?<!next[ -]) (?:correct|best|right|final|closest)[ ](?:choice|option|letter) )
      (?: [ ](?:to|for)[ ][^\n.:]{1,80}? | ,[ ]\w{1,12}, | [ ](?:here|choice|then|still) )?
      [ ] (?: is | remains | (?:would|should|must|will)[ ]be ) \b [*_]{0,3} :?
    | \bI (?:'ll|'d|[ ]will|[ ]would)? [ ] (?: choose | pick | select | go[ ]with | vote[ ]for
          | (?:change|revise|update)[ ]my[ ]answer[ ](?:from[ ]\S{1,20}[ ])?to | stick[ ]with ) \b :?
    """,
    re.I | re.X,
)
COMMENTARY = re.compile(
    r"\s*(?:(?:also|indeed|not) )?(?:based|correct|right|wrong|incorrect|consistent|supported|given|derived"
    r"|obtained|found|rounded|expressed|in the (?:form|range)|because|well|clear|obvious|reasonable"
    r"|easy|simple|straightforward|(?:quite|very|fairly) \w+|as follows)\b",
    re.I,
)
BOX = re.compile(r"\\(?:boxed|fbox) ?\{")
BOX_JOINT = re.compile(r"[\s$]*+(?:\\text\{)? ?(,|or|and) ?\}?[\s$]*+(?:[a-z] ?= ?\$?)?\\boxed\{")
SUPPOSING = re.compile(r"(?:^|[.!?] )\W*+(?:(?:but|note that|note:) )?(?:if|had|otherwise|rounded)\b[^\n]*$", re.I)
ROOTS = re.compile(r"([a-z]) ?= ?[-\d./]++(?>(?:\s++\1 ?= ?[-\d./]++)+)[ \t]*+$", re.M)
BRACE = re.compile(r"\\.|[{}]")
FIRST_LINE = re.compile(r"(?>(?:[\s*:]*?\n|\s*+(?:\$\$|\\\[|```\w*+)[ \t]*+\n)*)([^\n]*+)")


@dataclass(frozen=True)
class Statement:
    """A stated answer. A `labelled` one is set apart (a label, a box, JSON), not part of a sentence."""

    value: str
    start: int
    end: int
    labelled: bool
    complete: bool
    below: bool = False  # on a line of its own, under the label


def statements(text: str) -> list[Statement]:
    """The writer's own stated answers, the last first."""
    found = [*_marked(text, LABEL), *_marked(text, PHRASE), *_boxed(text)]
    if field := last_field(text):
        # Whatever else the object holds is reasoning, even when it comes after the answer.
        found = [each for each in found if not field.start <= each.start < field.end]
        if is_own(text, field.start, ""):
            found.append(Statement(field.value[:LONGEST_VALUE], field.start, field.end, True, field.closed))
    found = [each for each in found if not PLACEHOLDER.match(each.value)]
    # "If you meant ..., the answer would be 7" does not take back an answer that was set apart.
    settled = min((each.start for each in found if each.labelled), default=len(text))
    found = [each for each in found if each.labelled or each.start < settled or not _supposed(text, each.start)]
    return sorted(found, key=lambda each: each.start, reverse=True)


def _supposed(text: str, start: int) -> bool:
    return bool(SUPPOSING.search(text[max(0, start - LONGEST_VALUE) : start].rpartition("\n")[2]))


def _marked(text: str, marker: re.Pattern[str]) -> Iterator[Statement]:
    for mark in deque(marker.finditer(text), MOST_STATEMENTS):
        line = FIRST_LINE.match(text, mark.end(), mark.end() + LONGEST_VALUE)
        if not line or (marker is PHRASE and COMMENTARY.match(line[1])):
            continue
        value = line[1].partition("</answer>")[0].strip()
        end, below = line.end(), line.start(1) > mark.end()
        if roots := ROOTS.match(text, line.start(1), line.start(1) + LONGEST_VALUE):
            value, end = ", ".join(filter(None, roots[0].splitlines())), roots.end()
        if is_own(text, mark.start(), value):
            yield Statement(value, mark.start(), end, marker is LABEL, _line_ends(text, end), below)


def _boxed(text: str) -> Iterator[Statement]:
    end = 0
    for box in deque(BOX.finditer(text), MOST_STATEMENTS):
        if box.start() < end:
            continue
        value, end = _braced(text, box.end())
        while value and (joint := BOX_JOINT.match(text, end)) and len(value) < LONGEST_VALUE:
            more, end = _braced(text, joint.end())
            value += f" or {more}" if joint[1] == "or" else f", {more}"
        if is_own(text, box.start(), ""):
            yield Statement(value, box.start(), end, True, _line_ends(text, end))


def _braced(text: str, start: int) -> tuple[str, int]:
    depth = 1
    for brace in BRACE.finditer(text, start, start + LONGEST_VALUE):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return text[start : brace.start()].strip(), brace.end()
    return "", start


def _line_ends(text: str, position: int) -> bool:
    return text.find("\n", position) >= 0
