"""Text on its way to a terminal, where it must stay text."""

import os
import re
import sys

# Control characters move the cursor, retitle the window or fill the clipboard; the rest reverse what is read.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_OUR_COMMAND = re.compile(r'(?<=")folkmoot(?= (?:init|runs)")')


def inert(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str, width: int) -> str:
    line = " ".join(inert(text).split())
    return line if len(line) <= width else f"{line[: width - 3]}..."


def command() -> str:
    """What the user types to run us, which differs under start.py."""
    return os.environ.get("FOLKMOOT_COMMAND", "folkmoot")


def as_typed(message: str) -> str:
    """A message of ours, with the commands that it suggests as this user would type them."""
    return _OUR_COMMAND.sub(lambda _: command(), message)


def tell(message: str) -> None:
    print(inert(message), file=sys.stderr, flush=True)
