"""What runs in the sandbox: it reads a program and its tests, and writes a line of JSON for each as it ends."""

import ast
import contextlib
import json
import os
import random
import re
import resource
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

LONGEST = 300  # characters of a value or an error


class OutOfTime(BaseException):
    pass


def describe(value: object) -> str:
    text = repr(round(value, 9) if isinstance(value, float) else value)
    return re.sub(r" at 0x\w+", "", text[:LONGEST])


def run_test(source: str, names: dict[str, Any], seen: list[str]) -> None:
    """If it ends in `assert LEFT == ...`, the left side's value goes into `seen`: that is what the program did."""

    def observed(value: object) -> object:
        seen.append(describe(value))
        return value

    tree = ast.parse(source)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Assert) and isinstance(last.test, ast.Compare):
        last.test.left = ast.Call(ast.Name("__observed__", ast.Load()), [last.test.left], [])
    exec(compile(ast.fix_missing_locations(tree), "test", "exec"), {**names, "__observed__": observed})


def attempt(work: Callable[[], object], seconds: float) -> str | None:
    """What went wrong, if anything did."""
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            work()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except OutOfTime:
        return f"it was stopped after {seconds:g} s"
    except BaseException as error:
        return f"{type(error).__name__}: {error}".removesuffix(": ")[:LONGEST]
    return None


def out_of_time(*_: object) -> None:
    raise OutOfTime


def main() -> None:
    job = json.load(sys.stdin)
    for name, limit in job["limits"].items():
        resource.setrlimit(getattr(resource, name), (limit, limit))
    results = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    signal.signal(signal.SIGPROF, out_of_time)
    random.seed(0)

    def report(error: str | None, seen: list[str]) -> None:
        with contextlib.suppress(Exception):
            sys.stdout.flush()
        print(json.dumps({"error": error, "value": seen[0] if seen else None}), file=results, flush=True)

    module = sys.modules["candidate"] = type(sys)("candidate")
    error = attempt(lambda: exec(compile(job["program"], "candidate", "exec"), vars(module)), job["seconds"])
    report(error, [])
    for test in () if error else job["tests"]:
        seen: list[str] = []
        report(attempt(partial(run_test, test, vars(module), seen), job["seconds"]), seen)
    os._exit(0)  # without waiting for the program's threads


if __name__ == "__main__":
    main()
