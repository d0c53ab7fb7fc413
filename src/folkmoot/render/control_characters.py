"""Replacing the characters that a terminal would take for commands."""

import re

# Control characters move the cursor, retitle the window or fill the clipboard; the rest reverse what is read.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))
