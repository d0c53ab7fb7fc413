"""The verdict on a JSON answer, which is put together field by field."""

import json
from dataclasses import replace

from folkmoot.answers import fits
from folkmoot.core.poll import Poll
from folkmoot.core.verdict import Verdict
from folkmoot.tally import Count, by_field, least_support, same_value


def by_fields(verdict: Verdict, poll: Poll, count: Count, schema: str) -> Verdict:
    """`verdict` is that on whole answers. It stands if the fields' winners together would break the schema."""
    if not count.scores:
        return verdict
    merged = by_field([(json.loads(answer), score) for answer, score in count.scores])
    if merged.ties:
        explanation = f"No value leads in: {', '.join(merged.ties)}."
        return replace(
            verdict, status="split", answer=None, agreement=None, explanation=explanation, dissent=poll.dissent(None)
        )
    if not fits(merged.value, schema):
        return verdict
    cast = [json.loads(answer) for answer in poll.cast]
    agreement = least_support(merged.value, cast)
    return replace(
        verdict,
        status="decided",
        answer=json.dumps(merged.value, ensure_ascii=False),
        agreement=agreement,
        explanation=f"Voted field by field. Blind votes in the closest: {round(agreement * len(cast))} of {len(cast)}.",
        dissent=tuple(other for other in poll.dissent(None) if not same_value(json.loads(other.answer), merged.value)),
    )
