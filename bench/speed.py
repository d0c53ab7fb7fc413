"""Two ratios: a round against its slowest member, and `folkmoot --help` against a bare Python.

Run from the repository's root: python -m bench.speed
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from folkmoot import Team
from tests.model_server import ModelServer

REPEATS = 7
SLOWEST = 2.0  # seconds; the other members' delays are spread evenly below it


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def spread(ratios):
    return f"{median(ratios):.2f} (from {min(ratios):.2f} to {max(ratios):.2f} in {len(ratios)} repeats)"


def round_ratio(server, size):
    delays = {f"m{n}": SLOWEST * (n + 1) / size for n in range(size)}
    server.script = lambda seen: time.sleep(delays[seen.model]) or "Answer: 4"
    whole, alone = (Team([server.member(name) for name in names]) for names in (delays, [f"m{size - 1}"]))

    def ask(team):
        if len(team.ask("What is 2 + 2?").votes) != len(team.members):
            raise SystemExit("A member failed.")

    ask(alone)  # imports the SDK
    ratios = [timed(lambda: ask(whole)) / timed(lambda: ask(alone)) for _ in range(REPEATS)]
    in_turn = sum(delays.values()) / SLOWEST
    print(f"A round of {size} members / its slowest alone: {spread(ratios)}; in turn it would be {in_turn:.1f}")


def help_ratio():
    def python(*arguments):
        return timed(lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True))

    for name, code in (("an empty Python program", ""), ("importing one model SDK", "import openai")):
        ratios = [python("-m", "folkmoot", "--help") / python("-c", code) for _ in range(REPEATS)]
        print(f"folkmoot --help / {name}: {spread(ratios)}")


def main():
    with tempfile.TemporaryDirectory() as home, ModelServer() as server:
        os.environ["FOLKMOOT_HOME"] = home
        for size in (3, 10, 30):
            round_ratio(server, size)
    help_ratio()


if __name__ == "__main__":
    main()
