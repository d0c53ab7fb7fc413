"""What holds of every protocol: who sees what, limits, resuming, tables and estimates."""

import itertools
from dataclasses import replace

import pytest

from folkmoot import Document, Limits, Team, batch, evaluate
from folkmoot.protocols.registry import built_in_names
from folkmoot.team.records import load_record
from tests.model_server import Refuse
from tests.support.replies import well_formed

NAMES = ("quillon", "marzipan", "vesper")
OPEN = "How should we welcome new colleagues?"
every_protocol = pytest.mark.parametrize("protocol", built_in_names())


@pytest.fixture
def team(server, protocol):
    server.script = well_formed(lambda seen: "5" if seen.model == "model-vesper" else "4", Clear="no")
    members = [
        replace(
            server.member(f"model-{name}"), name=name, expertise=field, documents=[Document("notes", f"secret-{n}")]
        )
        for n, (name, field) in enumerate(zip(NAMES, ("law", "money", "food"), strict=True))
    ]
    return Team(members, protocol=protocol, autopilot=True)


def ask(team, **settings):
    if team.protocol == "code":
        return team.ask("Write double(n).", **settings)
    return team.ask(OPEN if team.protocol in ("council", "brainstorm", "hive") else "What is 2 + 2?", **settings)


@every_protocol
def test_nobody_is_sent_a_name_a_model_or_anothers_document(team, server):
    assert ask(team).status == "decided"
    for seen in server.seen:
        own = NAMES.index(seen.model.removeprefix("model-"))
        assert [n for n in range(3) if f"secret-{n}" in seen.prompt] == [own]
        assert not [word for word in (*NAMES, "model-", "compat") if word in seen.prompt]


@every_protocol
def test_a_blind_round_holds_nobodys_answer(team):
    calls = load_record(ask(team).run_id).calls
    # The first round of specialists is the plan, and its parts are the blind ones.
    blind = [c for c in calls if c.attempt.place.round == (2 if team.protocol == "specialists" else 1)]
    blind = [call for call in blind if not call.attempt.place.aside]
    assert len(blind) == (1 if team.protocol == "duel" else 3)
    sent = "\n".join(text for call in blind for _, text in call.request)
    assert not [call for call in blind if call.attempt.text[:30] in sent]


@every_protocol
def test_a_run_stopped_at_any_call_resumes_to_the_unbroken_verdict(team, server):
    whole = ask(team)
    for most in range(1, whole.usage.calls):
        server.seen.clear()
        stopped = ask(replace(team, limits=Limits(max_calls=most)), run_id=f"cut-{most}")
        assert (stopped.stopped_by, len(server.seen)) == ("limit", most)
        resumed = ask(team, run_id=f"cut-{most}")
        assert (replace(resumed, run_id=whole.run_id), len(server.seen)) == (whole, whole.usage.calls)


@every_protocol
def test_one_member_that_fails_does_not_end_it(team, server):
    script = server.script
    server.script = lambda seen: Refuse(401) if seen.model == "model-quillon" else script(seen)
    verdict = ask(team)
    assert verdict.status == ("split" if team.protocol in ("moot", "vote", "debate") else "decided")
    assert len(server.asked("model-quillon")) == len(verdict.failures) == 1


@every_protocol
def test_it_fails_if_all_do_and_then_resumes(team, server):
    script, server.script = server.script, lambda _: Refuse(401)
    assert ask(team, run_id="down").status == "failed"
    server.script = script
    assert ask(team, run_id="down").status == "decided"


@every_protocol
@pytest.mark.parametrize("reply", ["?", "Answer:", "1.\n2.\n```python\n", "Best: 99\nNext: Z\nSame: 0 = 1 = 1"])
def test_replies_that_make_no_sense_give_a_verdict_and_no_crash(team, server, reply):
    server.script = lambda _: reply
    assert ask(team).usage.calls == len(server.seen) <= 45


@every_protocol
def test_one_member_is_a_team(team):
    assert ask(replace(team, members=team.members[:1])).status == "decided"


@every_protocol
def test_show_tells_every_reply(team, folkmoot):
    run_id = ask(team).run_id
    shown = folkmoot("show", run_id).out
    turns = [call.attempt for call in load_record(run_id).calls if not call.attempt.place.aside]
    assert not [turn.text for turn in turns if turn.text.splitlines()[0] not in shown]
    assert folkmoot("show", run_id, "--json").status == 0


@every_protocol
def test_a_batch_needs_no_person_and_keeps_within_its_estimate(team):
    kind = {"code": "code", "forecast": "probability"}.get(team.protocol, "number")
    result = batch([{"question": f"What is 2 + {n}?"} for n in range(2)], replace(team, autopilot=False), kind=kind)
    assert result.statuses == {"decided": 2}
    assert result.estimate.calls[0] <= result.spent.calls <= result.estimate.calls[1]


@pytest.mark.parametrize("protocol", ["duel", "mixture", "brainstorm", "specialists", "hive"])
def test_eval_scores_it(team, server):
    server.script = well_formed(
        Better=lambda seen: "1" if seen.prompt.find("Answer: 4") < seen.prompt.find("Answer: 5") else "2"
    )
    rows = [{"question": f"What is 2 + {n}?", "answer": 2 + n} for n in (2, 7)]
    assert [row["the team: right"] for row in evaluate(rows, team).rows] == [1, 0]


@every_protocol
def test_after_an_outage_from_any_call_on_it_says_so_and_a_retry_gives_the_unbroken_verdict(team, server):
    whole, script = ask(team), server.script
    for good in range(whole.usage.calls):
        calls = itertools.count()
        server.script = lambda seen, calls=calls, good=good: script(seen) if next(calls) < good else Refuse(401)
        broken = ask(team)
        assert broken.failures
        assert load_record(broken.run_id).outages
        server.script = script
        server.seen.clear()
        mended = team.resume(broken.run_id, retry=True)
        assert replace(mended, run_id=whole.run_id, usage=whole.usage) == whole
        assert len(server.seen) == whole.usage.calls - good


@pytest.mark.parametrize("protocol", ["vote"])
def test_a_retry_keeps_within_the_limit_on_calls(team, server):
    script, team = server.script, replace(team, limits=Limits(max_calls=3))
    server.script = lambda seen: Refuse(401) if seen.model == "model-vesper" else script(seen)
    broken = ask(team)
    server.script = script
    assert (team.resume(broken.run_id).failures, team.resume(broken.run_id, retry=True).answer) == (
        broken.failures,
        "4",
    )
    assert len(server.seen) == 3


@pytest.mark.parametrize("protocol", ["council", "hive", "specialists"])
def test_retries_that_meet_new_outages_keep_the_verdict_and_its_exchange_until_one_gets_through(team, server):
    whole, script = ask(team), server.script
    server.script = lambda seen: Refuse(401) if seen.model == "model-quillon" else script(seen)
    broken = ask(team)
    said = [call.attempt.text for call in load_record(broken.run_id).calls]
    assert team.resume(broken.run_id, retry=True).answer == broken.answer
    server.seen.clear()
    server.script = lambda seen: Refuse(401) if server.seen[1:] else script(seen)
    assert team.resume(broken.run_id, retry=True).answer == broken.answer
    assert sorted(call.attempt.text for call in load_record(broken.run_id).calls) == sorted(said)
    server.script = script
    assert team.resume(broken.run_id, retry=True).answer == whole.answer
