"""Adding and searching at 10,000 and 100,000 notes, beside embedding a query and scanning the vectors once.

python -m bench.memory_scale DATA/memory/locomo.jsonl.gz

The notes are sentences of those conversations, drawn again and again, so that a common word is in thousands of them.
"""

import argparse
import gzip
import json
import os
import random
import re
import statistics
import tempfile
import time

import numpy as np

from folkmoot import Memory
from folkmoot.models.embedding import WIDTH, embedder

SIZES, QUERIES, SINGLE_ADDS = (10_000, 100_000), 200, 50


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def bare(query, vectors):
    return np.argpartition(vectors @ embedder()([query])[0], -10)[-10:]


def measured(size, sentences, queries):
    draw, memory = random.Random(size), Memory("bench")
    rows = [{"id": n, "time": 1_600_000_000 + 600 * n, **draw.choice(sentences)} for n in range(size)]
    adding, first = timed(memory.add_all, rows), timed(memory.search, "first")
    vectors = np.random.default_rng(0).standard_normal((size, WIDTH), np.float32)
    floors, searches = zip(
        *((timed(bare, query, vectors), timed(memory.search, query)) for query in queries), strict=True
    )
    one = statistics.median(timed(memory.add, draw.choice(sentences)["text"]) for _ in range(SINGLE_ADDS))
    floor, search, slow = statistics.median(floors), statistics.median(searches), np.percentile(searches, 95)
    cells = [f"{1000 * seconds:.1f} ms" for seconds in (adding / size, one, floor, search, slow)]
    print(f"| {size:,} | {' | '.join(cells)} | {search / floor:.1f} | {first:.1f} s |", flush=True)
    return np.array([adding / size, one])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data")
    parser.add_argument("--sizes", type=int, nargs=2, default=SIZES)
    given = parser.parse_args()
    with gzip.open(given.data, "rt", encoding="utf-8") as lines:
        conversations = [json.loads(line) for line in lines]
    turns = [turn for each in conversations for turn in each["turns"]]
    sentences = [
        {"speaker": t["speaker"], "text": text} for t in turns for text in re.split(r"(?<=[.!?]) +", t["text"].strip())
    ]
    queries = random.Random(0).sample([asked["question"] for each in conversations for asked in each["qa"]], QUERIES)
    embedder()(["warm"])
    print("| Notes | Add, each | Add one more | Embed and scan | Search | 95th percentile | Ratio | First search |")
    costs = []
    for size in given.sizes:
        with tempfile.TemporaryDirectory() as home:
            os.environ["FOLKMOOT_HOME"] = home
            costs.append(measured(size, sentences, queries))
    print(
        "At the larger size, a note takes {:.2f} times as long to add in bulk, and {:.2f} alone.".format(
            *costs[1] / costs[0]
        )
    )


if __name__ == "__main__":
    main()
