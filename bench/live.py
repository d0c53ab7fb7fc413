"""One sample, `vote`, `debate` and `moot`, live on the default model.

python -m bench.live DATA [--questions N]

It can be stopped and started again, since replies are reused. Allow two or three minutes a question on two slow cores.
"""

import argparse
import gzip
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from folkmoot import Member, Team
from folkmoot.models.spec import DEFAULT_MODEL


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="labelled questions, as .jsonl.gz")
    parser.add_argument("--questions", type=int, default=100)
    given = parser.parse_args()
    with gzip.open(given.data, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    random.Random(0).shuffle(rows)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "questions.json").write_text(json.dumps(rows[: given.questions]))
        # With no personas, the members' blind replies are also the first three samples of one member.
        Team([Member(name, DEFAULT_MODEL, max_tokens=256) for name in ("ada", "bo", "cy")]).save(
            Path(folder, "team.toml")
        )
        protocols = [f"--protocol={name}" for name in ("vote", "debate", "moot")]
        command = [sys.executable, "-m", "folkmoot", "eval", "questions.json", "--team", "team.toml", *protocols]
        sys.exit(subprocess.call(command, cwd=folder))


if __name__ == "__main__":
    main()
