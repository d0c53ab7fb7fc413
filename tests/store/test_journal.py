import math
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from folkmoot import InputError
from folkmoot.store import budget
from folkmoot.store.database import open_database
from folkmoot.store.history import stored_run, stored_steps
from folkmoot.store.journal import NewRun, claim
from folkmoot.store.tables import metadata, texts
from tests.serving import until

pytestmark = pytest.mark.usefixtures("either_database")

SPAWN = multiprocessing.get_context("spawn")


@contextmanager
def new(run_id, parent=None, **limits):
    with claim(open_database(), NewRun(run_id, "question", "title", "{}", **limits), parent) as journal:
        journal.start()
        yield journal


def adopt(job, *run_ids):
    """Make children of the job, for others to take up under claims of their own."""
    for run_id in run_ids:
        with new(run_id, job) as child:
            child.release_claim()


def differences(database):
    """Between its tables and ours. The full-text index has tables of its own."""
    options = {"include_name": lambda name, *_: not (name or "").startswith("fulltext")}
    with database.transaction() as connection:
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)


def test_the_migrations_build_exactly_the_tables():
    assert differences(open_database()) == []


def test_repeated_text_is_stored_once_and_read_back_whole():
    request = (("system", "Be brief."), ("user", "A\0long '; DROP TABLE runs; -- question"))
    with new("r") as journal:
        for path in "abc":
            journal.record(path, "attempt", request, "{}", 0)
    assert [step.request for step in stored_steps(open_database(), "r")] == [request] * 3
    with open_database().transaction() as connection:
        assert connection.scalar(sa.select(sa.func.count()).select_from(texts).where(texts.c.text != "")) == 2


def test_a_step_whose_request_has_changed_is_reported():
    with new("r") as journal:
        journal.record("a", "attempt", (("user", "one"),), '"done"', 0)
    with new("r") as journal:
        assert journal.replay("a", (("user", "one"),)) == '"done"'
        with pytest.raises(InputError, match="something other than what was journalled"):
            journal.replay("a", (("user", "two"),))


def test_a_run_has_one_owner_at_a_time():
    with new("r"):
        assert stored_run(open_database(), "r")[0].status == "running"
        with pytest.raises(InputError, match="already running"), new("r"):
            pass
    assert stored_run(open_database(), "r")[0].status == "interrupted"


def test_spending_is_charged_to_every_ancestor():
    with (
        new("job", max_cost=1.0) as job,
        new("middle", job) as middle,
        new("one", middle) as one,
        new("two", job) as two,
    ):
        assert one.reserve("a", 0.7, 0.7, 1) == 0.7
        assert two.reserve("a", 0.4, 0.4, 1) == "busy"
        one.record("a", "attempt", (), "{}", 0.1)
        assert two.reserve("a", 0.4, math.inf, 1) == pytest.approx(0.9)
        assert two.reserve("b", 0.4, 0.4, 1) == "cost"


def spend(name):
    with new(name) as journal:
        made = 0
        while journal.reserve(f"call-{made}", 0, 0, 1) != "calls":
            journal.record(f"call-{made}", "attempt", (), "{}", 0)
            made += 1
        return made


def test_a_budget_holds_across_processes():
    with new("job", max_calls=400) as job, ProcessPoolExecutor(4, SPAWN) as pool:
        adopt(job, *"abcd")
        assert sum(pool.map(spend, "abcd")) == 400


def reserve_and_die():
    with new("doomed") as journal:
        os._exit(7 if journal.reserve("a", 0, 0, 1) == 0 else 1)


def test_a_dead_processs_reservations_lapse():
    with new("job", max_calls=1) as job:
        adopt(job, "doomed")
        process = SPAWN.Process(target=reserve_and_die)
        process.start()
        process.join()
        assert process.exitcode == 7
        until(lambda: job.reserve("a", 0, 0, 1) == 0)  # PostgreSQL takes a moment to see that a connection has ended
        assert job.reserve("b", 0, 0, 1) == "calls"


def test_a_call_counts_even_if_its_reservation_lapsed_while_it_was_out():
    with new("r", max_calls=5) as journal:
        journal.reserve("a", 0, 0.5, 1)
        open_database().do(lambda connection: budget.settle(connection, ["r"], "a", 0, 0.0))
        assert journal.charged() == (0, 0)
        journal.record("a", "attempt", (), "{}", 0.25)
        assert journal.charged() == (1, 0.25)


def test_what_was_spent_without_a_limit_counts_against_a_later_one():
    with new("r") as journal:
        journal.reserve("a", 0, 0, 1)
        journal.record("a", "attempt", (), "{}", 0.25)
    with new("r", max_calls=2, max_cost=1.0) as journal:
        assert [journal.reserve(path, 0.1, 5, 1) for path in "bc"] == [0.75, "calls"]
