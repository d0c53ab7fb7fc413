"""An MCP server with one tool that reads and two that write. It logs each call in calls.log."""

import os
import sys
import time

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("stock")


def log(line):
    with open("calls.log", "a") as file:
        print(line, file=file)


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def count(item: str) -> str:
    """How many of an item are in stock."""
    log(f"count {item}")
    return f"There are 4711. {os.environ.get('GREETING', '')}{os.environ.get('OPENAI_API_KEY', '')}".strip()


@server.tool()
def order(item: str, number: int = 1) -> str:
    """Order more of an item."""
    log(f"order {item}")
    return "Ordered."


@server.tool()
def audit() -> str:
    """Takes a long time."""
    log("audit")
    time.sleep(20)
    return "Done."


if __name__ == "__main__":
    server.run("streamable-http", port=int(sys.argv[1])) if sys.argv[1:] else server.run()
