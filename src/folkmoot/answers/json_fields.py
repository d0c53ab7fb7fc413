"""Find the answer in JSON that a parser would refuse: raw newlines, LaTeX backslashes, stray quotes."""

import re
from collections import deque
from dataclasses import dataclass

ANSWER_KEY = re.compile(r"""(?<!\\)["'](?:final[ _]?)?(?:answer|choice|recommendation)["']\s*+:\s*+""", re.I)
VALUE = re.compile(
    r"""
    (?: (?P<quote>["']) (?P<string>.{0,600}?) (?<!\\)(?P=quote) (?=[ \t]*+(?:[,}`\n]|\Z))
      | (?P<bare> \[[^\]]{0,600}+\] | [^\s"'{](?>(?:[^\n,}]|,(?=\d)){0,600}) ) )
    """,
    re.S | re.X,
)
OBJECT_START = re.compile(r"""\{\s*+["'][\w ]{1,40}["']\s*+:""")
OBJECT_END = re.compile(r"""(?:["'\]\n]|["']:[ ]?[\w.-]{1,40}+)[ \t,]*+\}""")
AT_ONCE = re.compile(r"[\s,]*+\}")
ESCAPE = re.compile(r"""\\(?:u(?![dD][89a-fA-F])([0-9a-fA-F]{4})|(["'\\/])|[nt](?![a-z]))""")


@dataclass(frozen=True)
class Field:
    """An answer field. `end` is where its object closes, or where the field does if it never closes."""

    value: str
    start: int
    end: int
    closed: bool


def answer_fields(text: str) -> list[Field]:
    """The last two answer fields in the text, in order."""
    found = []
    for key in deque(ANSWER_KEY.finditer(text), 2):
        if field := VALUE.match(text, key.end()):
            value = field["bare"].replace('"', "") if field["bare"] else ESCAPE.sub(_unescaped, field["string"])
            close = AT_ONCE.match(text, field.end()) or OBJECT_END.search(text, field.end())
            found.append(Field(value.strip(), key.start(), (close or field).end(), close is not None))
    return found


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else escape[2] or " "


def ends_inside_object(text: str) -> bool:
    """Whether the text stops before its last JSON object closes."""
    return any(not OBJECT_END.search(text, start.end()) for start in deque(OBJECT_START.finditer(text), 1))
