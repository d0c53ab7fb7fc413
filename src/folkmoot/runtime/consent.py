"""Asking a person for a plain yes or no."""

import itertools
import re

from folkmoot.runtime.context import RunContext
from folkmoot.types.verdict import WaitingFor

YES = re.compile(r"(?:y|yes|ok|okay|approved?|lgtm)\W*|(?:yes|approved?)[,.!:;]? .*", re.I | re.S)
BARE_YES = re.compile(r"(?:y|yes|ok|okay|approved?|lgtm)(?:[ ,.!]+(?:please|thanks|thank you))*[ .!]*", re.I)
PROVISO = re.compile(r"\b(?:no|not|if|but|unless|wait|only|once|except|provided)\b|n['’]t\b|\?", re.I)
NO = re.compile(
    r"(?:n|no|reject(?:ed)?)(?:\W*|(?:[,.!:;]\s+|\s+(?:-|because)\s+|\s+(?=(?:that|this|it|the)\b))(?P<why>.*))",
    re.I | re.S,
)
UNCLEAR = 'That was neither a plain "yes" nor "no, because...".'


async def refusal(context: RunContext, question: str, path: str, yes: re.Pattern[str] = YES) -> str | None:
    """`None` if the person agrees; or else their reason, which may be empty. Raises `Waiting` until they say."""
    problem, paths = "", (f"{path}/words-{number}" for number in itertools.count(1))
    while True:
        awaited = WaitingFor("you", f"{question}\n{problem}".strip(), next(paths), "approval", (), problem)
        if refused := NO.fullmatch(said := await context.words_of(awaited)):
            return refused["why"] or ""
        if yes.fullmatch(said) and not PROVISO.search(said):
            return None
        problem = UNCLEAR
