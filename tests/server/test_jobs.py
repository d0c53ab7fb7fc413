import gzip
import re

import pytest

from folkmoot import Limits, Team
from folkmoot.server import uploads
from tests.model_server import STALL, Refuse
from tests.serving import until

SUMS = "question,answer\n" + "".join(f"What is {n} + 0?,{n}\n" for n in range(40))


def adding(seen):
    """The model "b" is wrong on every third."""
    number = int(re.search("is ([0-9]+)", seen.prompt)[1])
    return f"Answer: {number + (seen.model == 'b' and number % 3 == 0)}"


@pytest.fixture
def app(server, serve):
    server.script = adding
    return serve(Team([server.member("a"), server.member("b")], protocol="vote"), caps=Limits(max_calls=1000))


def job_request(app, job, data=SUMS, **more):
    table = app.ok("POST", "tables?name=my sums.csv", content=data.encode())
    return {"job": job, "table": table["id"], "team": "team", **more}


def test_a_batch_is_estimated_done_downloaded_and_deleted(app, server, home):
    body = job_request(app, "batch")
    assert (app.ok("POST", "estimates", body).partition(",")[0], server.seen) == ("40 questions: 80 calls", [])
    job = app.finished(app.ok("POST", "jobs", body))
    assert job["report"]["summary"].startswith("40 rows: 40 decided.\nEvery vote counts the same")
    assert "Ties broken: 14." in job["report"]["summary"]
    assert app.get(f"/api/jobs/{job['id']}/files/answers.csv").text.splitlines()[2].startswith("What is 1 + 0?,1,1,")
    app.refused(404, "GET", f"jobs/{job['id']}/files/other.csv")
    assert app.delete(f"/api/jobs/{job['id']}").status_code == 204
    assert app.ok("GET", "jobs") == [*home.glob("tables/*"), *home.glob("jobs/*")] == []


def test_a_team_is_fitted_with_no_right_answers(server, serve):
    server.script = adding
    app = serve(Team([server.member(name) for name in "abc"], protocol="vote"), caps=Limits(max_calls=1000))
    body = job_request(app, "fit", "question\n" + "".join(f"What is {n} + 0?\n" for n in range(50)))
    assert app.ok("POST", "estimates", body).startswith("50 questions: 150 calls")
    app.refused(400, "POST", "estimates", {**body, "target_accuracy": 0.9})
    job = app.finished(app.ok("POST", "jobs", body))
    assert "no right answers" in job["report"]["summary"]
    app.ok("POST", f"jobs/{job['id']}/team", {"name": "fitted"})
    verdict = app.ask("What is 300 + 0?", team="fitted")["verdict"]
    assert (verdict["answer"], verdict["confidence"]) == ("300", None)


def test_a_fitted_team_is_saved_and_asked(app):
    job = app.finished(app.ok("POST", "jobs", job_request(app, "fit")))
    assert app.ok("POST", f"jobs/{job['id']}/team", {"name": "fitted"})["teams"][1]["is_fitted"]
    verdict = app.ask("What is 300 + 0?", team="fitted")["verdict"]
    assert (verdict["answer"], verdict["confidence"] > 0.5) == ("300", True)


def test_an_evaluation_of_recorded_replies_calls_nobody(app, server):
    data = "question;answer;replies\n" + "".join(f'What is {n}?;{n};{{"x": {n}, "y": 0}}\n' for n in range(30))
    report = app.finished(app.ok("POST", "jobs", job_request(app, "eval", data, team=None)))["report"]
    assert (["x", "100.0%"] in [row[:2] for row in report["sections"][0]["rows"]], server.seen) == (True, [])
    assert report["plots"][0]["svg"].startswith("<svg")
    assert "choose a team" in app.finished(app.ok("POST", "jobs", job_request(app, "eval", team=None)))["error"]


def test_a_job_is_stopped_and_goes_on_without_paying_twice(app, server, monkeypatch):
    monkeypatch.setattr(app.services.jobs.supervisor, "capacity", 1)
    server.script = lambda seen: STALL if "is 39" in seen.prompt else adding(seen)
    body = job_request(app, "batch")
    job = app.ok("POST", "jobs", body)
    until(lambda: (app.ok("GET", f"jobs/{job['id']}")["progress"] or {}).get("done") == 39 and len(server.seen) == 80)
    app.refused(429, "POST", "jobs", body)
    app.refused(409, "DELETE", f"jobs/{job['id']}")
    assert app.ok("POST", f"jobs/{job['id']}/stop")["status"] == "stopped"
    server.script = adding
    spent = app.finished(app.ok("POST", f"jobs/{job['id']}/resume", {}))["report"]["spent"]
    assert (spent["calls"], spent["earlier_calls"], len(server.seen)) == (82, 80, 82)


def test_a_bad_table_is_named_without_its_path(app, home, monkeypatch):
    job = app.finished(app.ok("POST", "jobs", job_request(app, "eval", "question\nWhy?\n")))
    assert (job["status"], job["error"].startswith('my_sums.csv has no column "answer"')) == ("failed", True)
    monkeypatch.setattr(uploads, "LARGEST_UNPACKED", 1000)
    for name, data, cause in (
        ("a.exe", b"x", "a table's name ends in"),
        ("a.csv", b"\xff\xfe", "not UTF-8"),
        ("a.csv", b"question\n", "from 1 to"),
        ("a.csv", b"", "from 1 to"),
        ("a.xlsx", b"x", "cannot read a.xlsx"),
        ("a.parquet", b"x", "cannot read a.parquet"),
        ("a.csv.gz", gzip.compress(b"x\n" * 1000), "unpacked"),
    ):
        said = app.refused(400, "POST", f"tables?name={name}", content=data)
        assert (cause in said, str(home) in said) == (True, False), said
    assert len(list(home.glob("tables/*"))) == 1


def test_a_job_goes_on_under_a_higher_limit(app, server):
    job = app.finished(app.ok("POST", "jobs", job_request(app, "batch", max_calls=4)))
    assert job["report"]["warnings"][-1].startswith("A limit stopped")
    assert not job["report"]["can_run_again"]
    job = app.finished(app.ok("POST", f"jobs/{job['id']}/resume", {"max_calls": None}))
    assert (job["report"]["warnings"], len(server.seen)) == ([], 80)


@pytest.mark.parametrize("kind", ["batch", "fit", "eval"])
def test_a_job_can_run_again_only_while_an_outage_has_left_gaps(app, server, kind):
    outage = Refuse(503, headers={"retry-after": "0"})
    server.script = lambda seen: outage if seen.model == "a" and "is 7 " in seen.prompt else adding(seen)
    job = app.finished(app.ok("POST", "jobs", job_request(app, kind)))
    assert job["report"]["can_run_again"]
    server.script = adding
    assert not app.finished(app.ok("POST", f"jobs/{job['id']}/resume", {}))["report"]["can_run_again"]


def test_a_labelling_table_is_fitted_with_its_labels_and_the_team_keeps_them_and_its_guard(server, serve):
    server.script = lambda seen: f"Answer: {'AB'[int(re.search('Item ([0-9]+)', seen.prompt)[1]) % 2]}"
    app = serve(Team([server.member("a"), server.member("b")], guards=["reasons"]), caps=Limits(max_calls=1000))
    body = job_request(
        app, "fit", "question,answer\n" + "".join(f"Item {n},{('even', 'odd')[n % 2]}\n" for n in range(20))
    )
    notice = '2 choices: "even", "odd". To ask without them, set Answer to "A few words"'
    assert (notice in app.ok("POST", "estimates", body), server.seen) == (True, [])
    job = app.finished(app.ok("POST", "jobs", body))
    assert notice in job["report"]["warnings"][0]
    assert app.ok("POST", f"jobs/{job['id']}/team", {"name": "fitted"})["teams"][1]["draft"]["guards"] == ["reasons"]
    verdict = app.ask("Item 301", team="fitted")["verdict"]
    assert (verdict["answer"], verdict["confidence"] > 0.5) == ("odd", True)
