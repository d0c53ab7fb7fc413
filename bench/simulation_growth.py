"""Prompts, time and memory for each action, as a scenario grows tenfold in actors and in steps.

python -m bench.simulation_growth

Every actor says something new to everyone at every step, on a loopback server. Each size runs in a process of its own.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tomlkit

from folkmoot import Member, Team, simulate
from folkmoot.memory.recall import tokens_in
from folkmoot.store.database import open_database
from folkmoot.store.history import stored_steps

SIZES, BUDGET = ((10, 10), (10, 100), (100, 10), (100, 100)), 1500


def played(folder, url, actors, steps):
    scenario = {
        "setting": "Traders share a market.",
        "steps": steps,
        "reflect": 0,
        "budget": BUDGET,
        "state": {"sold": 0},
        "actors": [{"name": f"Trader {n}", "profile": "Sells cloth.", "goal": "Sell more."} for n in range(actors)],
        "actions": [{"name": "sell", "adds": {"sold": 1}}],
        "outcomes": [{"name": "sold", "question": "How much is sold?"}],
    }
    (file := Path(folder, "scenario.toml")).write_text(tomlkit.dumps(scenario))
    found = simulate(file, Team([Member("m", "compat:m", base_url=url)]), rollouts=1)
    assert found.outcomes[0].estimate.value == actors * steps
    return found.run_id


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def measure(url, actors, steps):
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOLKMOOT_HOME"] = home
        played(home, url, 5, 8)  # which loads the embedding model
        before, start = peak(), time.perf_counter()
        run_id = played(home, url, actors, steps)
        seconds, grown, count = time.perf_counter() - start, peak() - before, actors * steps
        calls = [step for step in stored_steps(open_database(), f"{run_id}.0") if step.kind == "attempt"]
        largest = max(tokens_in(step.request[-1][1]) for step in calls)
        print(largest, 1000 * seconds / count, grown / count, (before + grown) / 1000)


def main():
    with subprocess.Popen([sys.executable, "-m", "bench.loopback", "0"], stdout=subprocess.PIPE, text=True) as server:
        url, first = f"http://127.0.0.1:{int(server.stdout.readline())}/v1", None
        print(f"| Actors | Steps | Largest prompt, of {BUDGET} | Time an action | Ratio | Memory an action | Peak |")
        for actors, steps in SIZES:
            command = [sys.executable, "-m", "bench.simulation_growth", url, str(actors), str(steps)]
            tokens, each, kilobytes, whole = map(float, subprocess.check_output(command).split())
            first = first or each
            cells = f"{tokens:,.0f} | {each:.1f} ms | {each / first:.2f} | {kilobytes:.0f} kB | {whole:.0f} MB"
            print(f"| {actors} | {steps} | {cells} |", flush=True)
        server.kill()


if __name__ == "__main__":
    measure(sys.argv[1], *map(int, sys.argv[2:])) if sys.argv[1:] else main()
