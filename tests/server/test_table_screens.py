"""Tables and their jobs, in Chromium."""

import csv
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from folkmoot import Team
from tests.model_server import STALL, Refuse
from tests.server.test_jobs import SUMS, adding, job_request
from tests.server.test_web_app import downloaded, press
from tests.tables.test_headers import workbook

FLAG = re.compile(r"--[a-z]|folkmoot [a-z]")


@pytest.fixture
def app(server, serve):
    server.script = adding
    return serve(Team([server.member("a"), server.member("b")], protocol="vote"))


def upload(page, app, content, name="rows.csv"):
    page.goto(f"{app.url}/#/evaluate")
    page.get_by_label("Table").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def rows_of(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


def test_the_preview_follows_the_sheet_and_header_row_and_the_job_reads_the_same(page, app):
    sums = [["Exported", "today", "by Kim"], ["ref", "text"], *([n, f"What is {n} + 0?"] for n in range(30))]
    sums[21].append("check this")
    upload(page, app, Path(workbook(Notes=[], Sums=sums)).read_bytes(), "sums.xlsx")
    page.get_by_label("Sheet").select_option("Sums")
    expect(page.get_by_role("columnheader").first).to_have_text("Exported")
    page.get_by_label("Header row").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("columnheader")).to_have_text(["ref", "text", "column (3)"])
    page.reload()
    expect(page.get_by_label("Questions")).to_have_value("text")
    press(page, "Start")
    expect(page.locator(".answer")).to_contain_text("30 rows: 30 decided")
    expect(page.locator(".results").get_by_role("row").nth(20)).to_contain_text("1919What is 19 + 0?check this")


def test_a_stopped_batch_gives_its_rows_and_failed_ones_are_retried_while_the_list_keeps_up(page, app, server):
    server.script = lambda seen: STALL if re.search("is 3[0-9] ", seen.prompt) else adding(seen)
    page.goto(f"{app.url}/#/evaluate")
    expect(page.locator("main")).to_contain_text("None yet")
    app.ok("POST", "jobs", job_request(app, "batch"))
    page.get_by_role("link", name=re.compile("running.*30 of 40")).click()
    press(page, "Stop")
    expect(page.locator(".badge")).to_have_text("stopped")
    finished = rows_of(downloaded(page, "Download the finished rows"))
    assert [(row["answer"], row["folkmoot_answer"]) for row in finished] == [(str(n), str(n)) for n in range(30)]
    server.script = lambda seen: Refuse(401) if re.search("is 3[12] ", seen.prompt) else adding(seen)
    press(page, "Go on")
    page.get_by_label("Only rows that failed").check()
    expect(page.locator(".results").get_by_role("row").filter(has_text="401")).to_have_count(2)
    server.script, before = adding, len(server.seen)
    press(page, "Retry 2 failed rows")
    expect(page.locator(".answer")).to_contain_text("40 rows: 40 decided")
    assert len(server.seen) - before == 4


@pytest.mark.parametrize(
    "table",
    [
        ",ticket id,Body\n" + "".join(f"{n},T{n},What is {n} + 0?\n" for n in range(6)),
        "id;text;label\n" + "".join(f"{n};What is {n} + 0?;{n}\n" for n in range(12)),
        "question;replies\n" + "".join(f'What is {n}?;{{"x": {n}, "y": {n}, "z": 0}}\n' for n in range(60)),
    ],
    ids=["no column of questions", "labels", "recorded replies"],
)
def test_the_form_starts_from_values_that_work(page, app, table):
    upload(page, app, table.encode())
    press(page, "Start")
    expect(page.locator(".verdict")).to_be_visible()
    assert not FLAG.search(page.locator("main").inner_text())
    assert page.get_by_role("button", name="Use this team").count() == 0


@pytest.mark.parametrize(
    ("job", "table", "more"),
    [
        ("batch", "text\nWhy?\n", {}),
        ("eval", "question\nWhy?\n", {}),
        ("fit", "question\nWhy?\n", {}),
        ("fit", "question,label\nWhy?,x\n", {}),
        ("eval", "question\nWhy?\n", {"json_schema": {"properties": {"total": {"type": "number"}}}}),
        ("eval", SUMS, {"target_accuracy": 0.9}),
        ("eval", SUMS, {"kind": "code"}),
    ],
)
def test_no_error_names_a_flag(app, job, table, more):
    response = app.post("/api/jobs", json=job_request(app, job, table, **more))
    error = app.finished(response.json())["error"] if response.is_success else response.json()["error"]["message"]
    assert not FLAG.search(error), error


def test_a_team_of_recorded_members_is_not_saved(app):
    data = "question;answer;replies\n" + "".join(f'What is {n}?;{n};{{"x": {n}, "y": 0}}\n' for n in range(30))
    job = app.finished(app.ok("POST", "jobs", job_request(app, "fit", data, team=None, examples=False)))
    assert "only play back" in app.refused(400, "POST", f"jobs/{job['id']}/team", {"name": "fitted"})


def test_a_table_is_labelled_reviewed_fitted_and_downloaded(page, server, serve):
    def parity(text):
        return ("even", "odd")[int(re.search("Item ([0-9]+)", text)[1]) % 2]

    server.script = lambda seen: f"Answer: {parity(seen.prompt)}"
    app = serve(Team([server.member("a"), server.member("b")]))
    upload(page, app, json.dumps([{"text": f"Item {n}"} for n in range(14)]).encode(), "items.json")
    page.get_by_label("Choices").fill("even\nodd")
    page.get_by_label("Template").fill("Which is it? {text}")
    press(page, "Start")
    page.get_by_role("link", name="Review the answers").click()
    for done in range(1, 13):
        page.locator(".labels").get_by_role("button", name=parity(page.locator("blockquote").inner_text())).click()
        expect(page.locator("dd").first).to_contain_text(f"{done} of 14")
    reviewed = json.loads(downloaded(page, "Download the table").read_text())
    assert [row["folkmoot_final"] for row in reviewed] == ["even", "odd"] * 7
    press(page, "Fit on these labels")
    assert "Which is it? {text}" in downloaded(page, "Download team.toml").read_text()
    press(page, "Use this team")
    press(page, "Save team")
    expect(page.get_by_label("fitted").locator(".badge")).to_have_text("fitted")
    assert len(server.seen) == 28
