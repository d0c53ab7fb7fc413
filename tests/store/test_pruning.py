import json
import time
from pathlib import Path

import pytest
import sqlalchemy as sa

from folkmoot import Team, batch, evaluate, feedback
from folkmoot.store.database import open_database
from folkmoot.store.tables import metadata
from folkmoot.team.records import list_runs, load_record
from tests.store.test_journal import adopt, new

pytestmark = pytest.mark.usefixtures("either_database")


def stored():
    with open_database().reading() as connection:
        return str([connection.execute(sa.select(table)).all() for table in metadata.sorted_tables])


def test_a_deleted_run_leaves_nothing_and_takes_nothing_from_another(server, folkmoot, home):
    team = Team([server.member("a", persona="Shared persona.")])
    team.ask("What is 2 + 2, Zanzibar?", run_id="gone")
    feedback("gone", "4")
    kept = load_record(team.ask("What is 3 + 1?").run_id)
    assert "give --yes" in folkmoot("delete", "gone").err
    assert "Zanzibar" in stored()
    assert folkmoot("delete", "gone", "--yes").status == 0
    assert "Zanzibar" not in stored()
    assert not any(b"Zanzibar" in file.read_bytes() for file in home.glob("folkmoot.db*") if file.is_file())
    assert load_record(kept.listing.run_id) == kept


def test_old_runs_go_with_their_parts_but_not_those_with_feedback_or_under_way(server, folkmoot, monkeypatch):
    team, rows = server.team(a="Answer: 4"), [{"question": "What is 2 + 2?", "answer": 4}]
    with monkeypatch.context() as earlier:
        then = time.time() - 40 * 86_400
        earlier.setattr(time, "time", lambda: then)
        team.ask("Old: 1 + 3?")
        feedback(team.ask("Marked: 3 + 1?", run_id="marked").run_id, "4")
        evaluate(rows, team)
        batch(rows, team)
    team.ask("New: 0 + 4?", run_id="new")
    assert json.loads(folkmoot("storage", "--json").out)["runs"] == {"batch": 1, "eval": 1, "question": 6}
    with new("busy"):
        assert "under way, so nothing was deleted" in folkmoot("delete", "new", "busy", "--yes").err
        assert "Deleted 3 runs and jobs" in folkmoot("delete", "--older-than", 30, "--yes").out
    assert {listing.run_id for listing in list_runs(9)} == {"marked", "new", "busy"}
    assert "Runs, since" in folkmoot("storage").out
    assert evaluate(rows, team).spent.calls == 1


def test_a_queued_row_of_a_job_under_way_is_kept(folkmoot):
    with new("job") as job:
        adopt(job, "row")
        assert "under way, so nothing was deleted" in folkmoot("delete", "row", "--yes").err
    assert "Deleted 1 run or job" in folkmoot("delete", "row", "--yes").out


def test_imported_turns_go_with_the_job_that_judged_them(server, folkmoot):
    Path("talk.csv").write_text("transcript,speaker,text\nt,A,Where is Zanzibar?\n")
    server.script = lambda _: "Shown: no\nQuote: none"
    assert folkmoot("behaviours", "talk.csv", *server.flags("a")).status == 0
    assert "Zanzibar" in stored()
    folkmoot("delete", "--older-than", 0, "--yes")
    assert "Zanzibar" not in stored()
