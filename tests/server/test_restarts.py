"""An outage of the models' server, and a restart of Folkmoot's, in each phase of each protocol and job."""

import itertools

import pytest

from folkmoot import Limits, Team
from folkmoot.protocols.registry import built_in_names
from tests.model_server import STALL, Refuse
from tests.server.test_jobs import adding, job_request
from tests.serving import until
from tests.support.replies import well_formed
from tests.support.scenarios import acting, scenario


def breaking(server, script, good, fault):
    """Its first `good` calls are answered."""
    calls = itertools.count()
    server.seen.clear()
    server.script = lambda seen: script(seen) if next(calls) < good else fault


@pytest.mark.parametrize("protocol", built_in_names())
def test_a_run_goes_on_after_a_restart_in_any_phase(server, serve, protocol):
    server.script = script = well_formed(lambda seen: "5" if seen.model == "c" else "4", Clear="no")
    app = serve(team := Team([server.member(name) for name in "abc"], protocol=protocol, autopilot=True))
    question = "How should we greet people?" if protocol in ("council", "brainstorm", "hive") else "What is 2 + 2?"
    whole = app.ask(question)
    calls = app.ok("GET", f"runs/{whole['run_id']}/calls")
    phases = {(each["round"], each["path"].count("/")): at for at, each in reversed(list(enumerate(calls)))}
    runs = []
    for good in phases.values():  # one run is left hanging in each phase
        breaking(server, script, good, STALL)
        runs.append(run := app.start(question))
        until(lambda run=run, good=good: len(app.ok("GET", f"runs/{run}/calls")) == good < len(server.seen))
    app.shut()
    server.script, app = script, serve(team)
    assert {(end["status"], end["verdict"]["answer"]) for end in map(app.end, runs)} == {
        (whole["status"], whole["verdict"]["answer"])
    }


@pytest.mark.parametrize("fault", [STALL, Refuse(401)], ids=["restart", "outage"])
@pytest.mark.parametrize("share", [0, 0.5, 0.95])
@pytest.mark.parametrize("kind", ["batch", "fit", "eval"])
def test_a_job_comes_to_its_whole_report_wherever_it_was_broken(server, serve, kind, share, fault):
    team = Team([server.member("a"), server.member("b")], limits=Limits(rounds=2))
    table = "question,answer\n" + "".join(f"What is {n} + 0?,{n}\n" for n in range(12))
    # A fit asks each member once. A batch also debates four rows, and an eval then samples one member.
    breaking(server, adding, good := int(share * {"fit": 24, "batch": 32, "eval": 36}[kind]), fault)
    app = serve(team)
    job = app.ok("POST", "jobs", job_request(app, kind, table, examples=False))
    if fault is STALL:
        until(lambda: len(server.seen) > good)
        app.shut()
        server.script, app = adding, serve(team)
    else:
        broken = app.finished(job)
        assert "answered 401" in str(broken)
        assert broken["status"] == "failed" or broken["report"]["can_run_again"]
        server.script = adding
        app.ok("POST", f"jobs/{job['id']}/resume", {})
    done = app.finished(job)
    assert (done["status"], done["report"]["can_run_again"], "answered 401" in str(done)) == ("done", False, False)


@pytest.mark.parametrize("fault", [STALL, Refuse(401)], ids=["restart", "outage"])
@pytest.mark.parametrize("good", [0, 4, 6], ids=["at first", "in a rollout", "in the direct forecast"])
def test_a_simulation_does_too(server, serve, good, fault):
    breaking(server, script := acting(), good, fault)
    app = serve(team := Team([server.member("m")]))
    with open(scenario(steps=1)) as file:
        route = f"simulations/{app.ok('POST', 'simulations', {'scenario': file.read(), 'rollouts': 2})['about']['id']}"

    def ended():
        return until(lambda: (state := app.ok("GET", route))["about"]["status"] not in ("queued", "running") and state)

    if fault is STALL:
        until(lambda: len(server.seen) > good)
        app.shut()
        server.script, app = script, serve(team)
    else:
        broken = ended()
        assert "answered 401" in str(broken)
        assert broken["error"] or broken["report"]["is_unfinished"]
        server.script = script
        app.ok("POST", f"{route}/resume", {})
    report = ended()["report"]
    assert (report["rollouts"], report["is_unfinished"], report["outcomes"][0]["forecast"]) == (2, False, 0.3)
