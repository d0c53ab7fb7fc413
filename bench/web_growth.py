"""How the web app's lists and a results table slow down as they grow, by the requests that their pages make.

python -m bench.web_growth

One real run and one real batch are copied in the store. A thread has five runs, and there is a job for every ten.
"""

import asyncio
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack

import httpx2
import sqlalchemy as sa

from folkmoot import Limits, Member, Team
from folkmoot.server.access import Access
from folkmoot.server.app import create_app
from folkmoot.server.job_records import job_folder
from folkmoot.server.services import open_services
from folkmoot.store.database import open_database
from folkmoot.store.tables import orders, runs

SIZES = ((100, 1000), (10_000, 100_000))  # of runs, and of rows


def copy_rows(run_id, job_id, count, rows):
    with open_database().transaction() as connection:
        run, order, job = (
            dict(connection.execute(sa.select(table).where(table.c.id == key)).mappings().one())
            for table, key in ((runs, run_id), (orders, run_id), (orders, job_id))
        )
        spec = run["spec"].replace("What is 2", "What is NUMBER")
        copies = [run | {"id": f"r{n}", "started": n, "spec": spec.replace("NUMBER", f"n{n}n")} for n in range(count)]
        connection.execute(runs.insert(), copies)
        threads = [order | {"id": f"r{n}", "follows": f"r{n - 1}" if n % 5 else None} for n in range(count)]
        connection.execute(orders.insert(), threads + [job | {"id": f"j{n}", "placed": n} for n in range(count // 10)])
    file = job_folder(job_id) / "answers.csv"
    header, row = csv.reader(file.read_text("utf-8-sig").splitlines())
    with file.open("w", newline="") as written:
        csv.writer(written).writerows([header, *[row] * rows])


async def measure(team, count, rows):
    """Seconds, by the name of each request."""
    async with open_services({"team": team}, Limits()) as services:
        transport = httpx2.ASGITransport(create_app(services, Access()))
        client = httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1/api")
        run_id = (await client.post("runs", json={"question": "What is 2 + 2?"})).json()["run_id"]
        table = (await client.post("tables?name=t.csv", content=b"question\nWhat is 2 + 2?\n")).json()["id"]
        job_id = (await client.post("jobs", json={"job": "batch", "table": table, "team": "team"})).json()["id"]
        while services.runs.supervisor.active or services.jobs.supervisor.active:
            await asyncio.sleep(0.05)
        copy_rows(run_id, job_id, count, rows)

        async def seconds(route):
            started = time.perf_counter()
            assert (await client.get(route)).raise_for_status().json()
            return time.perf_counter() - started

        found = {"A results table, when first opened": await seconds(f"jobs/{job_id}/rows")}
        routes = {
            "Its last page": f"jobs/{job_id}/rows?skip={rows - 50}",
            "History": "threads?limit=20",
            "A search that finds one old run": "threads?q=n7n",
            "The job list": "jobs?limit=10",
        }
        return found | {name: statistics.median([await seconds(r) for _ in range(9)]) for name, r in routes.items()}


def main():
    results = []
    with ExitStack() as closing:
        server = closing.enter_context(
            subprocess.Popen([sys.executable, "-m", "bench.loopback", "0"], stdout=subprocess.PIPE)
        )
        closing.callback(server.kill)
        url = f"http://127.0.0.1:{int(server.stdout.readline())}/v1"
        for sizes in SIZES:
            with tempfile.TemporaryDirectory() as home:
                os.environ["FOLKMOOT_HOME"] = home
                team = Team([Member(name, f"compat:{name}", base_url=url) for name in "abc"])
                results.append(asyncio.run(measure(team, *sizes)))
    print("| | Milliseconds, small | Large | Ratio |")
    for name, small in results[0].items():
        print(f"| {name} | {1000 * small:,.1f} | {1000 * results[1][name]:,.1f} | {results[1][name] / small:.1f} |")


if __name__ == "__main__":
    main()
