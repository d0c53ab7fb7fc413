"""Deleting runs, jobs, tables and teams, from the page and from the command."""

import pytest
from playwright.sync_api import expect

from folkmoot import Memory, MemorySettings, Team
from tests.model_server import STALL
from tests.server.test_jobs import adding, job_request
from tests.server.test_web_app import press
from tests.serving import until

TABLE = "question,answer\n" + "".join(f"What is {n} + 0 zebras?,{n}\n" for n in range(12))
DRAFT = {"members": [{"name": "a", "model": "compat:a"}]}


@pytest.fixture
def app(server, serve):
    server.script = adding
    return serve(Team([server.member("a"), server.member("b")], protocol="vote"))


def holds(home, word):
    return [file.name for file in home.rglob("*") if file.is_file() and word.encode() in file.read_bytes()]


def confirm(page, within=None):
    (within or page).get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()


@pytest.fixture(params=["page", "command"])
def delete(request, folkmoot):
    def by_page(app, address, _):
        page = request.getfixturevalue("page")
        page.goto(f"{app.url}/#/{address}")
        confirm(page)
        expect(page.get_by_role("dialog")).to_have_count(0)

    def by_command(app, _, arguments):
        assert arguments[-1] in folkmoot("storage").out + folkmoot("runs").out
        assert folkmoot("delete", *arguments, "--yes").status == 0

    return by_page if request.param == "page" else by_command


def test_a_conversation_goes_with_its_follow_ups_and_what_was_remembered_of_it(server, serve, delete, home):
    server.script = adding
    app = serve(Team([server.member("a")], memory=MemorySettings("s", learn=["notes"])))
    first = app.ask("What is 2 + 0 zebras?")["run_id"]
    last, other = app.ask("What is 3 + 0?", follows=first)["run_id"], Team([server.member("a")]).ask("What is 5 + 0?")
    assert Memory("s").notes()
    delete(app, f"runs/{last}", [first])
    assert ([each["run_id"] for each in app.ok("GET", "runs")], Memory("s").notes()) == ([other.run_id], [])
    assert holds(home, "zebras") == []


def test_a_job_goes_with_its_runs_and_a_table_with_its_jobs(app, delete, home):
    body = job_request(app, "batch", TABLE, examples=False)
    batch, *rest = (app.finished(app.ok("POST", "jobs", {**body, "job": kind})) for kind in ("batch", "fit", "eval"))
    run = app.ok("GET", f"jobs/{batch['id']}/rows")["rows"][0]["run_id"]
    app.ask("What is 1 + 0?", follows=run)
    delete(app, f"evaluate/{batch['id']}", [batch["id"]])
    app.refused(404, "GET", f"runs/{run}")
    assert {each["id"] for each in app.ok("GET", "jobs")} == {each["id"] for each in rest}
    delete(app, f"tables/{body['table']}", ["--table", body["table"]])
    assert app.ok("GET", "jobs") == app.ok("GET", "tables") == holds(home, "zebras") == []


def test_a_team_goes_with_its_work_and_no_others(app, delete, home):
    app.ok("POST", "teams/mine", DRAFT)
    kept = app.ask("What is 1 + 0?")["run_id"]
    app.ask("What is 2 + 0 zebras?", team="mine")
    app.finished(app.ok("POST", "jobs", job_request(app, "batch", team="mine")))
    delete(app, "teams", ["--team", "mine"])
    assert [each["run_id"] for each in app.ok("GET", "runs")] == [kept]
    assert (
        app.ok("GET", "jobs")
        == [*home.glob("teams/*")]
        == app.ok("GET", "teams")["teams"][1:]
        == holds(home, "zebras")
        == []
    )


def test_nothing_is_deleted_while_any_of_it_is_under_way(page, app, server, folkmoot):
    first = app.ask("What is 1 + 0?")["run_id"]
    server.script = lambda _: STALL
    app.start(follows=first)
    until(lambda: len(server.seen) > 2)
    assert "under way" in folkmoot("delete", first, "--yes").err
    page.goto(f"{app.url}/#/runs/{first}")
    confirm(page)
    expect(page.get_by_role("dialog")).to_contain_text("stop it first")
    press(page, "Close")
    assert len(app.ok("GET", "runs")) == 2


def test_another_branch_of_a_thread_and_the_same_work_on_another_upload_stay(app, server):
    first = app.ask("What is 1 + 0?")["run_id"]
    gone, kept = (app.ask(f"What is {n} + 0?", follows=first)["run_id"] for n in (2, 4))
    app.delete(f"/api/runs/{gone}?thread=true")
    assert [each["run_id"] for each in app.ok("GET", "runs")] == [kept, first]
    one, other = (app.finished(app.ok("POST", "jobs", job_request(app, "fit", TABLE, examples=False))) for _ in "ab")
    app.delete(f"/api/jobs/{one['id']}")
    server.seen.clear()
    app.finished(app.ok("POST", f"jobs/{other['id']}/resume", {}))
    assert server.seen == []
