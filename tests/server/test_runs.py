"""Asking, watching and looking back, through the REST API."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from folkmoot import Limits, Member, Team
from folkmoot.server import runs as run_service
from tests.model_server import STALL
from tests.serving import Client, until

pytestmark = pytest.mark.usefixtures("either_database")


def test_a_run_streams_and_ends_in_a_traced_verdict(server, serve, hold):
    reply = "Two pairs of **apples** make four apples.\nAnswer: 4"
    app = serve(server.team({"protocol": "vote"}, a=hold.saying(reply), b=reply, c="Pairs overlap badly.\nAnswer: 3"))
    events = app.events(app.start())
    seen = [next(events), next(events)]
    hold.set()
    seen += events
    assert [name for _, name, _ in seen if name not in ("text", "spent")] == [
        *("started", "round", "turn", "turn", "turn", "round_ended", "end")
    ]
    assert "".join(data["text"] for _, name, data in seen if name == "text" and data["member"] == "a") == reply
    assert any("<strong>apples</strong>" in data["html"] for _, name, data in seen if name == "turn")
    sources = {p["heading"]: [[s["member"] for s in c["sources"]] for c in p["claims"]] for p in seen[-1][2]["summary"]}
    assert sources == {"Answer": [["a", "b"]], "Dissent: c, for 3": [["c"], ["c"]], "Why": [["a", "b"], ["a"], ["a"]]}


def test_a_watcher_rejoins_where_it_left_off(server, serve, hold):
    app = serve(server.team(a=hold.saying("Some reasons first.\nAnswer: 4")))
    run = app.start()
    before = [event for event, _ in zip(app.events(run), range(3), strict=False)]
    rejoined = app.events(run, before[-1][0])
    first = next(rejoined)
    hold.set()
    whole = [*before, first, *rejoined]
    assert [int(each[0].rpartition("-")[2]) for each in whole[:-1]] == list(range(1, len(whole)))
    assert list(app.events(run, before[-1][0])) == whole[3:]
    stored = list(app.events(run, "of-another-go-7"))
    assert (stored[0][1], stored[-1][2]) == ("started", whole[-1][2])
    assert list(app.events(run, stored[1][0])) == stored[2:]


def test_a_run_of_another_process_is_followed(server, serve, spawn, hold):
    app = serve(server.team(a=hold.saying("Answer: 4")))
    spawn("ask", "What is 2 + 2?", *server.flags("a"), "--run-id", "theirs")
    until(lambda: server.seen)
    events = app.events("theirs")
    assert next(events)[1] == "started"
    assert "not under way" in app.refused(409, "POST", "runs/theirs/stop")
    hold.set()
    assert list(events)[-1][2]["verdict"]["answer"] == "4"


def test_a_follow_up_keeps_files_and_answers_and_names_nobody(server, serve):
    app = serve(server.team(ada="Pairs add up.\nAnswer: 4", bob="Pairs add up.\nAnswer: 4"))
    read = app.ok("POST", "documents?name=notes.txt", content="\ufeffThe café sells pears.".encode())
    first = app.ask(documents=[read])
    second = app.ask("What is that times 1?", follows=first["run_id"])
    third = app.ask("What is half of twice that?", follows=second["run_id"], to="bob")
    prompt = server.seen[-1].prompt
    assert (third["follows"], third["members"], third["files"]) == (second["run_id"], ["bob"], ["notes.txt"])
    assert re.search("café sells pears.*2 . 2.*Pairs add up.*times 1.*half of twice", prompt, re.S)
    assert not re.search("ada|bob", prompt)


def test_a_small_context_keeps_only_the_latest_exchanges(server, serve):
    server.script = lambda _: f"{'Reasons. ' * 150}\nAnswer: 4"
    app, run = serve(Team([server.member("a", context=4096)])), None
    for number in range(6):
        run = app.ask(f"What is {number} + 2?", follows=run)["run_id"]
    assert ("is 4 + 2" in server.seen[-1].prompt, "is 0 + 2" in server.seen[-1].prompt) == (True, False)


def test_history_is_searched_inspected_marked_and_exported(server, serve, folkmoot):
    app = serve(server.team(a="Answer: Zürich"))
    run = app.ask("Which city is 100% ÉLITE?", kind="text")["run_id"]
    server.plays(a="Answer: 4")
    other = app.ask()["run_id"]
    found = {q: [r["run_id"] for r in app.ok("GET", "runs", params={"q": q})] for q in ("", "élite zürich", "%", "_")}
    assert found == {"": [other, run], "élite zürich": [run], "%": [run], "_": []}
    assert [r["run_id"] for r in app.ok("GET", "runs?skip=1&limit=1")] == [run]
    assert app.ok("GET", f"runs/{run}/calls")[0]["messages"] == server.seen[0].body["messages"]
    assert app.ok("PUT", f"runs/{other}/right-answer", {"answer": "5"})["right_answer"] == "5"
    assert "not of the kind" in app.refused(400, "PUT", f"runs/{other}/right-answer", {"answer": "many"})
    assert all("Zürich" in app.get(f"/api/runs/{run}/export.{ending}").text for ending in ("md", "html"))
    assert [line.split()[0] for line in folkmoot("runs").out.splitlines()[1:]] == [other, run]
    assert app.refused(404, "GET", "runs/none") == app.refused(404, "GET", "runs/none/events") == "there is no such run"


def test_a_missing_key_is_told_and_can_be_mended(server, serve, monkeypatch):
    app = serve(Team([server.member("a", api_key_env="MY_KEY")]))
    run = app.ask()
    assert ("MY_KEY" in run["error"], run["can_resume"]) == (True, True)
    monkeypatch.setenv("MY_KEY", "a-key-of-some-length")
    app.ok("POST", f"runs/{run['run_id']}/resume", {})
    assert [app.end(run["run_id"])[key] for key in ("status", "error")] == ["decided", None]


def test_a_limit_is_raised(server, serve):
    app = serve(server.team({"limits": Limits(max_calls=1)}, a="Answer: 4", b="Answer: 4"))
    run = app.ask()["run_id"]
    app.ok("POST", f"runs/{run}/resume", {"max_calls": None})
    assert (app.end(run)["verdict"]["stopped_by"], len(server.seen)) == ("agreement", 2)


def test_a_full_queue_refuses_and_a_queued_run_is_not_lost(server, serve, hold, monkeypatch):
    monkeypatch.setattr(run_service, "MOST_RUNNING", 1)
    monkeypatch.setattr(run_service, "MOST_QUEUED", 2)
    team = server.team(a=hold.saying("Answer: 4"))
    app = serve(team)
    first, second, third = app.start(), app.start(), app.start()
    assert "queued" in app.refused(429, "POST", "runs", {"question": "One more?"})
    assert app.ok("GET", f"runs/{second}")["status"] == "queued"
    assert app.ok("POST", f"runs/{third}/stop")["status"] == "stopped"
    app.shut()
    hold.set()
    again = serve(team)
    assert [again.end(run)["status"] for run in (first, second, third)] == ["decided", "decided", "stopped"]


def test_a_second_server_leaves_the_first_ones_runs_alone(server, serve):
    team = server.team(a=STALL)
    serve(team).start()
    assert serve(team).services.recovered == 0


def test_many_at_once_are_not_mixed(server, serve):
    server.script = lambda seen: f"Answer: {re.search('is ([0-9]+)', seen.prompt)[1]}"
    app = serve(Team([server.member("a"), server.member("b")]))
    with ThreadPoolExecutor(20) as pool:
        runs = pool.map(lambda number: app.ask(f"What is {number} + 0?"), range(40))
    assert [run["verdict"]["answer"] for run in runs] == list(map(str, range(40)))


def test_killed_and_restarted_it_finishes_what_was_under_way(server, spawn):
    server.plays(a="Answer: 4", b=STALL)
    flags = ("serve", "--port", 0, *server.flags("a", "b"), "--max-calls", 100)
    process = spawn(*flags)
    with Client(process.stdout.readline().strip()) as app:
        runs = [app.start() for _ in range(3)]
        table = app.ok("POST", "tables?name=sums.csv", content=b"question\nWhat is 1 + 3?\n")
        job = app.ok("POST", "jobs", {"job": "batch", "table": table["id"], "team": "team"})
        until(lambda: len(server.seen) == 8 and all(app.ok("GET", f"runs/{run}/calls") for run in runs))
    process.kill()
    process.wait()
    server.plays(a="Answer: 4", b="Answer: 4")
    with Client(spawn(*flags).stdout.readline().strip()) as app:
        assert [app.end(run)["verdict"]["agreement"] for run in runs] == [1, 1, 1]
        assert app.finished(job)["report"]["summary"].startswith("1 row: 1 decided.\n")
    assert sum("2 + 2" in seen.prompt for seen in server.asked("a")) == 3


@pytest.mark.parametrize("change", [{"run_code": True}, {"members": [Member("a", "ollama:other")]}])
def test_a_run_that_it_could_not_have_started_is_not_resumed(server, serve, change):
    from folkmoot.team.runner import Runner
    from folkmoot.types.question import Question

    team = server.team(a="Answer: 4")
    Runner(replace(team, **change)).enrol(Question("What is 2 + 2?"), "theirs")
    assert "cannot go on here" in serve(team).refused(400, "POST", "runs/theirs/resume", {})
