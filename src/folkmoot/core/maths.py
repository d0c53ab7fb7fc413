"""Which mathematical answers are equal. `math-verify` can hang, so it runs in a process that can be killed."""

import asyncio
import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

PATIENCE = 30.0
LONGEST_EXPRESSION = 500
_DECIMAL = re.compile(r"-?\d+(\.\d+)?")


def worth_comparing(answers: Sequence[str]) -> bool:
    return len(answers) > 1 and not all(_DECIMAL.fullmatch(answer) for answer in answers)


async def merge_equal(answers: Sequence[str], patience: float = PATIENCE) -> dict[str, str]:
    """Map answers to an equal one. Those that could not be compared in time are left out, and so stay apart."""
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", __file__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    assert worker.stdin is not None
    assert worker.stdout is not None
    merged = {}
    try:
        worker.stdin.write(json.dumps([a for a in answers if len(a) <= LONGEST_EXPRESSION]).encode())
        worker.stdin.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                async for line in worker.stdout:
                    answer, equal = json.loads(line)
                    merged[answer] = equal
                await worker.wait()
    finally:
        if worker.returncode is None:
            worker.kill()
            await worker.wait()
    return merged


def _work() -> None:
    from math_verify import LatexExtractionConfig, parse, verify

    # Its equality is loose and not transitive: each answer, in a fixed order, meets only the first of each group.
    answers = sorted(json.load(sys.stdin), key=lambda answer: (not _DECIMAL.fullmatch(answer), len(answer), answer))
    firsts: dict[str, object] = {}
    for answer in answers:
        # As LaTeX only: its reader of plain expressions evaluates them as Python.
        parsed = parse(f"$\\boxed{{{answer}}}$", [LatexExtractionConfig()], "no_fallback", "first_match")
        # Plain decimals come first and are all different, however close.
        rivals = {} if _DECIMAL.fullmatch(answer) else firsts
        equal = next((first for first, other in rivals.items() if verify(other, parsed) or verify(parsed, other)), None)
        if equal is None:
            firsts[answer] = parsed
        else:
            print(json.dumps([answer, equal]), flush=True)


if __name__ == "__main__":
    _work()
