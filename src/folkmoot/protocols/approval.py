"""A person's yes or no, before a verdict stands."""

import re
from dataclasses import replace

from folkmoot.display import fenced_code
from folkmoot.runtime.consent import refusal
from folkmoot.runtime.run import Run
from folkmoot.types.digests import plain_digest
from folkmoot.types.verdict import Verdict

ASKED = 'The team\'s answer is:\n{answer}\n\n{explanation}\n\nDoes it stand? Say "yes", or "no" and why not.'
MARKDOWN_SIGN = re.compile(r"[^\w .,%]|_|^\d+\.(?!\d)")
PATH = "approval-"  # starts the paths of what the person says


async def approved(run: Run, verdict: Verdict) -> Verdict:
    if verdict.answer is None:
        return verdict
    # The page reads it as Markdown, which must not change a sign of what is approved.
    is_exact = verdict.kind != "open" and MARKDOWN_SIGN.search(verdict.answer)
    shown = fenced_code(verdict.answer, "python" * (verdict.kind == "code")) if is_exact else verdict.answer
    question = ASKED.format(answer=shown, explanation=verdict.explanation)
    # Named by the answer, since a resume with a higher limit may come to another.
    if (why := await refusal(run.context, question, f"{PATH}{plain_digest(verdict.answer)}")) is None:
        return replace(verdict, explanation=f"{verdict.explanation}\n\nA person approved this answer.".strip())
    explanation = f"A person rejected the team's answer{f' ({why})' if why else ''}. It was: {verdict.answer}"
    withheld = replace(verdict, answer=None, agreement=None, confidence=None, fields={}, explanation=explanation)
    return replace(withheld, status="abstained", stopped_by="person")
