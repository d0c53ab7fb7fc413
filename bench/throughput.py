"""How `folkmoot batch` keeps up: beside AutoGen, beside the waiting alone, and as a table grows.

python -m bench.throughput autogen PYTHON | waiting | growth
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

AT_ONCE = 32
DEBATE = ["-m", "compat:a", "-m", "compat:b", "-m", "compat:c", "--protocol", "debate", "--rounds", "2"]


@dataclass
class Measured:
    seconds: float
    after_start_up: float  # from the first request
    megabytes: float


@contextmanager
def server(delay):
    with subprocess.Popen([sys.executable, "-m", "bench.loopback", str(delay)], stdout=subprocess.PIPE) as process:
        try:
            yield f"http://127.0.0.1:{int(process.stdout.readline())}"
        finally:
            process.kill()


def measured(command, root, calls, **options):
    started = time.time()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    _, status, usage = os.wait4(process.pid, 0)
    ended = time.time()
    stats = json.load(urllib.request.urlopen(f"{root}/stats"))
    if status or stats.get("calls") != calls:
        raise SystemExit(f"{command[:4]} ended with status {status} after {stats.get('calls')} of {calls} calls.")
    return Measured(ended - started, ended - stats["first"], usage.ru_maxrss / 1024)


def batch(root, rows, team, calls_each):
    with tempfile.TemporaryDirectory() as folder:
        with open(Path(folder, "in.csv"), "w") as table:
            table.write("question\n")
            table.writelines(f"What is {number} + 2?\n" for number in range(rows))
        flags = ["--out", "out.csv", "--base-url", f"{root}/v1", "--concurrency", AT_ONCE]
        command = [sys.executable, "-m", "folkmoot", "batch", "in.csv", *team, *flags]
        return measured(command, root, rows * calls_each, cwd=folder, env={**os.environ, "FOLKMOOT_HOME": folder})


def beside_autogen(python, debates=500, repeats=3):
    ratios = []
    with server(0) as root:
        for _ in range(repeats):
            ours = batch(root, debates, DEBATE, 6).seconds
            script = Path(__file__).with_name("autogen_debates.py")
            theirs = measured([python, script, f"{root}/v1", debates, AT_ONCE], root, 6 * debates).seconds
            calls = 6 * debates
            print(f"Calls a second, start-up included: Folkmoot {calls / ours:.0f}, AutoGen {calls / theirs:.0f}")
            ratios.append(theirs / ours)
    print(f"Folkmoot / AutoGen: {median(ratios):.2f} (from {min(ratios):.2f} to {max(ratios):.2f})")


def beside_waiting(debates=500):
    with server(1) as root:
        ours = batch(root, debates, DEBATE, 6).after_start_up
    waiting = 2 * math.ceil(debates / AT_ONCE)
    print(f"Time after start-up / the waiting alone: {ours / waiting:.3f} ({ours:.1f} s / {waiting} s)")


def growth(sizes=(10_000, 100_000)):
    with server(0) as root:
        small, large = (batch(root, rows, ["-m", "compat:a"], 1) for rows in sizes)
    first, second = (1000 * run.seconds / rows for run, rows in zip((small, large), sizes, strict=True))
    print(f"Time for a row, {sizes[1]:,} / {sizes[0]:,} rows: {second / first:.2f} ({second:.2f} / {first:.2f} ms)")
    print(f"Peak memory: {large.megabytes / small.megabytes:.2f} ({large.megabytes:.0f} / {small.megabytes:.0f} MB)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(required=True)
    parts.add_parser("waiting").set_defaults(run=lambda _: beside_waiting())
    parts.add_parser("growth").set_defaults(run=lambda _: growth())
    autogen = parts.add_parser("autogen")
    autogen.add_argument("python", help="of an environment with autogen-agentchat and autogen-ext[openai]")
    autogen.set_defaults(run=lambda given: beside_autogen(given.python))
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
