"""Read the lines in which a member calls a tool, asks a colleague, or says that it is unsure."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

LEAD = r"[ \t]*+(?:[-*•][ ])?[*_`]{0,2}"
ASK = re.compile(rf"{LEAD}ask[ ](?:the[ ]|@)?(?P<to>[^:\n]{{1,200}}?)[*_]{{0,2}}:[*_]{{0,2}}\s*+(?P<text>\S.*)", re.I)
UNSURE = re.compile(rf"{LEAD}unsure[*_]{{0,2}}:[*_]{{0,2}}\s*+(?P<text>\S.*)", re.I)
CALL = re.compile(rf"{LEAD}(?P<said>call:?[ ])?[*_`]{{0,2}}(?P<to>\w{{1,100}})[*_`]{{0,2}}[ ]?(?P<rest>.*)", re.I)
NOTHING = re.compile(r"\W*(?:none|no|n/a|nothing|about what|your question)\W*", re.I)  # or the offer's own words
MOST_LINES = 2000


@dataclass(frozen=True)
class Signal:
    kind: Literal["call", "ask", "unsure"]
    to: str
    text: str  # for a call, its arguments


def read_signals(reply: str, tools: Sequence[str], shown: Iterable[str]) -> tuple[str, list[Signal]]:
    """The reply without its signals, and those. A line that the member was `shown` is an echo, and no signal."""
    echoes = {line.strip() for text in shown for line in text.splitlines()}
    lines, kept, signals = reply.splitlines(), [], []
    for at, line in enumerate(lines):
        signal = None if at >= MOST_LINES or line.strip() in echoes else _signal(line, lines, at, tools)
        if signal is None:
            kept.append(line)
        elif signal.kind == "call":
            return "", [signal]
        elif not NOTHING.fullmatch(signal.text):
            signals.append(signal)
    return "\n".join(kept).strip(), signals


def _signal(line: str, lines: Sequence[str], at: int, tools: Sequence[str]) -> Signal | None:
    call = CALL.fullmatch(line)
    if call and call["to"] in tools and (call["said"] or call["rest"].lstrip(":( ").startswith("{")):
        return Signal("call", call["to"], _arguments(call["rest"], "\n".join(lines[at + 1 : at + 200])))
    if ask := ASK.fullmatch(line):
        return Signal("ask", ask["to"].strip(), ask["text"])
    unsure = UNSURE.fullmatch(line)
    return Signal("unsure", "", unsure["text"]) if unsure else None


def _arguments(rest: str, below: str) -> str:
    """The JSON object that follows a tool's name, which may run over several lines; or else what stands there."""
    rest = rest.strip(":()` ")
    text = f"{rest}\n{below}"
    if "{" not in (rest or below[:20]):
        return rest
    text = text[text.index("{") :]
    try:
        return text[: json.JSONDecoder().raw_decode(text)[1]]
    except (ValueError, RecursionError):
        return rest
