"""A person's yes or no, before a verdict stands."""

from dataclasses import replace

from folkmoot.runtime.consent import refusal
from folkmoot.runtime.run import Run
from folkmoot.types.digests import plain_digest
from folkmoot.types.verdict import Verdict

ASKED = 'The team\'s answer is:\n{answer}\n\n{explanation}\n\nDoes it stand? Say "yes", or "no" and why not.'


async def approved(run: Run, verdict: Verdict) -> Verdict:
    if verdict.answer is None:
        return verdict
    question = ASKED.format(answer=verdict.answer, explanation=verdict.explanation)
    # Named by the answer, since a resume with a higher limit may come to another.
    if (why := await refusal(run.context, question, f"approval-{plain_digest(verdict.answer)}")) is None:
        return replace(verdict, explanation=f"{verdict.explanation}\n\nA person approved this answer.".strip())
    explanation = f"A person rejected the team's answer{f' ({why})' if why else ''}. It was: {verdict.answer}"
    withheld = replace(verdict, answer=None, agreement=None, confidence=None, fields={}, explanation=explanation)
    return replace(withheld, status="abstained", stopped_by="person")
