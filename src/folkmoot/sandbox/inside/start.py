"""Split into the solution's process and the tests' process, and put each under its limits."""

import ctypes
import json
import os
import random
import resource
import signal
import struct
import sys

from . import solution, testing

SET_DUMPABLE, SET_SECCOMP, SECCOMP_FILTER = 4, 22, 2  # from linux/prctl.h and linux/seccomp.h


def main() -> None:
    """The arguments are the filter on system calls and the limits. The job comes on standard input."""
    call_filter, limits = bytes.fromhex(sys.argv.pop(1)), json.loads(sys.argv.pop(1))
    _prctl(SET_DUMPABLE, 0)  # so that no other process can read this one's memory or take its descriptors
    (solution_reads, tests_write), (tests_read, solution_writes) = os.pipe(), os.pipe()
    # The job is read after the fork, so that the tests are never in the solution's memory.
    child = os.fork()
    _confine(call_filter, limits)
    random.seed(0)
    if child == 0:
        os.close(tests_read)
        os.close(tests_write)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)  # which closes its copy of the descriptor for results
        solution.serve(solution_reads, solution_writes)
    os.close(solution_reads)
    os.close(solution_writes)
    # This is process 1, which takes from the solution only the signals that it has a handler for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    results = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    job = json.load(sys.stdin)
    link = testing.LinkToSolution(tests_read, tests_write, child, job["seconds"])
    for error, value in testing.outcomes(link, job["program"], job["tests"]):
        print(json.dumps({"error": error, "value": value}), file=results, flush=True)
    os._exit(0)  # without waiting for threads; the solution's process ends with this one


def _confine(call_filter: bytes, limits: dict[str, int]) -> None:
    for name, limit in limits.items():
        resource.setrlimit(getattr(resource, name), (limit, limit))
    steps = ctypes.create_string_buffer(call_filter)
    program = ctypes.create_string_buffer(struct.pack("HP", len(call_filter) // 8, ctypes.addressof(steps)))
    _prctl(SET_SECCOMP, SECCOMP_FILTER, ctypes.addressof(program))


def _prctl(option: int, first: int, second: int = 0) -> None:
    if ctypes.CDLL(None, use_errno=True).prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")
