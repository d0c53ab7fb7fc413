"""Many streaming clients of `folkmoot serve` at once, against the same calls made straight to the model server.

python -m bench.serving [--clients 200] [--delay 2]

Each client asks a question of its own, of a team of three that agrees in one round. Each member has an
endpoint of its own, since one is sent at most 256 requests at once. The last wave is killed midway.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import numpy as np

from folkmoot import Member, Team

MODELS = ("a", "b", "c")
WAVES = 5


async def streamed(session, url, model, ticket):
    """The text, and the verdict if there is one."""
    messages = [{"role": "user", "content": f"What is the number of ticket {ticket}?"}]
    async with session.post(
        f"{url}/v1/chat/completions", json={"model": model, "messages": messages, "stream": True}
    ) as sent:
        chunks = [json.loads(line[5:]) async for line in sent.content if line.startswith(b"data: {")]
    return "".join(each["choices"][0]["delta"].get("content", "") for each in chunks), chunks[-1].get("folkmoot")


async def timed(work):
    start = time.perf_counter()
    result = await work
    return time.perf_counter() - start, result


async def wave(session, models, ours, tickets):
    """Seconds for each client: straight to the models, and through the server."""

    async def straight(ticket):
        await asyncio.gather(*(streamed(session, f"{models}/{model}", model, ticket) for model in MODELS))

    plain = await asyncio.gather(*(timed(straight(ticket)) for ticket in tickets))
    served = await asyncio.gather(*(timed(streamed(session, ours, "team", ticket)) for ticket in tickets))
    for ticket, (_, (text, verdict)) in zip(tickets, served, strict=True):
        if text != str(ticket) or [vote["answer"] for vote in verdict["votes"]] != [text] * len(MODELS):
            sys.exit(f"the client with ticket {ticket} got {text!r}: {verdict}")
    return [[seconds for seconds, _ in each] for each in (plain, served)]


async def stored(session, ours):
    runs = []
    while page := await (await session.get(f"{ours}/api/runs?limit=200&skip={len(runs)}")).json():
        runs += page
    return runs


async def measure(given, models, start):
    server, ours = start()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, force_close=True)) as session:
        await wave(session, models, ours, [0])
        asked = 1
        print("| Clients | Straight, median | Served, median | Ratio | Added, median | Added, 95th percentile |")
        for clients in (1, given.clients):
            waves = []
            for _ in range(WAVES):
                waves.append(await wave(session, models, ours, range(asked, asked := asked + clients)))
            plain, served = np.concatenate(waves, axis=1)
            middle, high = (np.percentile(served, at) - np.percentile(plain, at) for at in (50, 95))
            medians = (
                f"{np.median(plain):.2f} s | {np.median(served):.2f} s | {np.median(served) / np.median(plain):.2f}"
            )
            print(f"| {clients} | {medians} | {middle:.3f} s | {high:.3f} s |", flush=True)
        for ticket in range(asked, asked := asked + given.clients):
            body = {"question": f"What is the number of ticket {ticket}?"}
            (await session.post(f"{ours}/api/runs", json=body)).raise_for_status()
        server.kill()
        server.wait()
        server, ours = start()
        while any(run["status"] in ("queued", "running") for run in await stored(session, ours)):
            await asyncio.sleep(0.5)
        runs = await stored(session, ours)
    right = {run["answer"] for run in runs if run["question"].endswith(f" {run['answer']}?")}
    print(f"After a kill and a restart: {asked:,} asked, {len(runs):,} stored, {len(right):,} with their own answer.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--delay", default="2", help="seconds that each reply takes")
    given = parser.parse_args()
    with ExitStack() as closing:
        environment = {**os.environ, "FOLKMOOT_HOME": closing.enter_context(tempfile.TemporaryDirectory())}

        def started(*arguments):
            process = subprocess.Popen(
                [sys.executable, "-m", *arguments], stdout=subprocess.PIPE, text=True, env=environment
            )
            closing.enter_context(process)
            closing.callback(process.kill)
            return process, process.stdout.readline().strip()

        models = f"http://127.0.0.1:{started('bench.loopback', given.delay)[1]}"
        team = Path(environment["FOLKMOOT_HOME"], "team.toml")
        Team([Member(model, f"compat:{model}", base_url=f"{models}/{model}/v1") for model in MODELS]).save(team)
        asyncio.run(measure(given, models, lambda: started("folkmoot", "serve", f"--team={team}", "--port=0")))


if __name__ == "__main__":
    main()
