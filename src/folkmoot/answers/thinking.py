"""Take a model's thinking out of its reply."""

import re

# Not a tag that is spoken of, as in "the <think> tag".
THINK_TAG = re.compile(r"<(/?)think(?:ing)?>(?!`|[ ](?:tags?|blocks?|element)\b)", re.I)


def visible(reply: str) -> str:
    """The reply without paired think blocks, what precedes a lone close, or what follows a lone open."""
    kept: list[str] = []
    start = 0
    thinking = False
    for tag in THINK_TAG.finditer(reply):
        closes = bool(tag[1])
        if not thinking:
            if closes:
                kept.clear()
            else:
                kept.append(reply[start : tag.start()])
        thinking = not closes
        start = tag.end()
    if not thinking:
        kept.append(reply[start:])
    # Trailing space stays: a last newline is how a cut reply shows that its last line was complete.
    return "".join(kept).lstrip()
