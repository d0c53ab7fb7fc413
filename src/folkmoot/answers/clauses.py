"""Trim a claim to the part that answers."""

import re

from folkmoot.answers.markup import SENTENCE_BREAK

CONCLUSION = re.compile(
    r"^\W{0,3}(?:so|therefore|thus|hence|consequently|finally|in (?:conclusion|total|summary|short)"
    r"|as a result|(?:this|that|which) means(?: that)?|altogether)\b[,:]? ?",
    re.I,
)
OPENER = re.compile(
    r"^(?>(?:(?:well|actually|wait|oh|hmm|okay|sure|of course)[,!:.] "
    r"|(?:I (?:think|believe)|I'd say|I would say)(?: that)? "
    r"|(?:it|that)(?:'s| is| was| must be| should be| would be) (?!not\b)"
    r"|(?:therefore|thus|then|actually|probably|clearly|definitely|indeed|still|simply|most likely),? )+)",
    re.I,
)
LEADING_REASON = re.compile(r"^(?:since|because|as|given|after|based on|if)\b.{1,300}, (?=[a-z]|[A-Z]\w)", re.I)
TRAILING_REASON = re.compile(
    r"[,;]? (?:because|since)\b|, (?:as|which|where|but|not|i\.e\.|given|(?:al)?though|and I|rounded)(?!\w)"
    r"| (?:rather than|instead of|and not)\b| - (?=[a-z]{3})| ?—|; ",
    re.I,
)
ASIDE = re.compile(r"(?<=[\w%.]) \((?!or\b)[^()]{1,200}\)(?! ?[-+*/=×^]| x )")


def first_sentence(text: str) -> str:
    """The text up to its first full stop."""
    return SENTENCE_BREAK.split(text, maxsplit=1)[0]


def main_clause(claim: str) -> str:
    """The claim's first sentence, without its opening words, its reasons or its asides."""
    text = LEADING_REASON.sub("", CONCLUSION.sub("", first_sentence(claim)))
    text = ASIDE.sub("", OPENER.sub("", text.lstrip(", ")))
    return TRAILING_REASON.split(text, maxsplit=1)[0].strip().rstrip(".,;!。")
