"""The debates of bench/throughput.py, in AutoGen: three agents, two turns each, with one shared client per model.

It is run by the Python of another environment, which has autogen-agentchat and autogen-ext[openai].
"""

import asyncio
import sys

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_ext.models.openai import OpenAIChatCompletionClient

INFO = {
    "vision": False,
    "function_calling": False,
    "json_output": False,
    "structured_output": False,
    "family": "unknown",
}


async def main(url, debates, concurrency):
    clients = {m: OpenAIChatCompletionClient(model=m, base_url=url, api_key="none", model_info=INFO) for m in "abc"}
    free = asyncio.Semaphore(concurrency)

    async def debate(number):
        async with free:
            agents = [AssistantAgent(name, client) for name, client in clients.items()]
            await RoundRobinGroupChat(agents, max_turns=6).run(task=f"What is {number} + 2?")

    await asyncio.gather(*map(debate, range(debates)))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
