"""Made-up replies of the kinds that readers get wrong. Their right values are model-labelled."""

import json
from pathlib import Path

from folkmoot import Team

CASES = [json.loads(line) for line in Path(__file__).with_name("misread.jsonl").read_text("utf-8").splitlines()]


def outcomes(server, second_reply):
    """For each case: "right", "wrong", or "none" where it has an answer and the team gave none."""
    for case in CASES:
        replies = dict(zip("abc", case["replies"], strict=False))
        server.script = lambda seen, case=case, first=replies: (
            second_reply(case, first[seen.model]) if len(seen.roles) > 2 else first[seen.model]
        )
        team = Team([server.member(name) for name in replies], protocol="vote")
        given = {key: case[key] for key in ("choices", "schema") if case.get(key)}
        answer = team.ask(case["question"], kind=case["kind"], **given).answer
        accepted = [case["expected"], *case.get("also_acceptable", ())]
        is_right = json.loads(answer) == json.loads(accepted[0]) if answer and "schema" in given else answer in accepted
        yield case["replies"], "right" if is_right else "none" if answer is None else "wrong"


def test_members_who_only_repeat_themselves_bring_no_wrong_verdict(server):
    found = list(outcomes(server, lambda _, first: first))
    assert [replies for replies, outcome in found if outcome == "wrong"] == []
    assert sum(outcome == "right" for _, outcome in found) >= 82


def test_members_who_answer_the_second_request_bring_every_verdict_right(server):
    found = outcomes(server, lambda case, _: case["expected"] or "unsure")
    assert [replies for replies, outcome in found if outcome != "right"] == []
