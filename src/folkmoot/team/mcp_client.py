"""Connecting to an MCP server, whose tools then serve as a member's."""

import asyncio
import json
import tempfile
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import IO, Any, TextIO, cast

from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, EmbeddedResource, ResourceLink, TextContent, TextResourceContents

from folkmoot.errors import InputError, suggestion
from folkmoot.models.additions import filled_in
from folkmoot.models.chat import ModelError, ToolSpec
from folkmoot.models.faults import redact
from folkmoot.types.digests import plain_digest
from folkmoot.types.mcp import McpServer
from folkmoot.types.tools import ToolResult, fault_in_arguments

STARTING, CALLING = 120.0, 600.0  # seconds; a server may first have to install itself
MOST_TOOLS = 128  # which is as many as OpenAI takes
LONGEST_LOG = 500  # characters


@dataclass(frozen=True)
class McpTool:
    spec: ToolSpec
    has_side_effects: bool
    is_approved: bool
    origin: str
    own_name: str
    client: Client
    secrets: tuple[str, ...]

    def fault_in(self, arguments: str) -> str:
        return fault_in_arguments(arguments, self.spec.schema)

    async def call(self, arguments: str) -> ToolResult:
        try:
            result = await self.client.call_tool(self.own_name, json.loads(arguments), CALLING)
            text, code = _text_of(result), "tool_error" if result.is_error else None
        except Exception as error:
            text, code = f"It failed with {type(error).__name__}: {error}", type(error).__name__
        return ToolResult.of(redact(text, self.secrets), code)


def _text_of(result: CallToolResult) -> str:
    parts = []
    for block in result.content:
        match block:
            case TextContent(text=text) | EmbeddedResource(resource=TextResourceContents(text=text)):
                parts.append(text)
            case ResourceLink():
                parts.append(f"{block.name}: {block.uri}")
            case _:
                parts.append(f"(A part of the type {block.type}, which cannot be passed on.)")
    text = "\n".join(parts) or json.dumps(result.structured_content, ensure_ascii=False)
    return f"It failed: {text}" if result.is_error else text


async def tools_of(server: McpServer, closing: AsyncExitStack) -> list[McpTool]:
    """Those that the member is offered. The server runs until `closing` ends."""
    given, secrets = filled_in(server.env or server.headers)
    listed: asyncio.Future[list[McpTool]] = asyncio.get_running_loop().create_future()
    is_over, log = asyncio.Event(), closing.enter_context(tempfile.TemporaryFile("w+", errors="replace"))  # noqa: SIM115

    async def hold() -> None:
        """In a task of its own, since the SDK must be left in the task that entered it."""
        async with AsyncExitStack() as held:
            client = await held.enter_async_context(_client(server, given, log, held))
            listed.set_result(await _listed(server, client, secrets))
            await is_over.wait()

    holding = asyncio.create_task(hold())

    async def close() -> None:
        is_over.set()
        if not listed.done():
            holding.cancel()
        await asyncio.gather(holding, return_exceptions=True)

    closing.push_async_callback(close)
    either: list[asyncio.Future[Any]] = [listed, holding]
    await asyncio.wait(either, timeout=STARTING, return_when=asyncio.FIRST_COMPLETED)
    if not listed.done():
        cause = holding.exception() if holding.done() else TimeoutError(f"no answer in {STARTING:.0f} seconds")
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        log.seek(0)
        said = redact(f"{cause or type(cause).__name__}. {' '.join(log.read().split())[-LONGEST_LOG:]}", secrets)
        raise ModelError(f'the MCP server "{server.name}" could not be used: {said}'.strip(), "fatal")
    return _chosen(server, listed.result())


def _client(server: McpServer, given: dict[str, str], log: IO[str], held: AsyncExitStack) -> Client:
    if server.url:
        from folkmoot.models.http import http_client

        return Client(streamable_http_client(server.url, http_client=http_client(held, given)))
    program, *arguments = server.command
    started = StdioServerParameters(command=program, args=arguments, env=given, cwd=server.folder)
    return Client(stdio_client(started, cast(TextIO, log)))


async def _listed(server: McpServer, client: Client, secrets: tuple[str, ...]) -> list[McpTool]:
    tools, cursor = list[McpTool](), None
    settings = sorted((server.env or server.headers or {}).items())  # as written, so with no secret in them
    origin = plain_digest([server.command, server.folder or "", server.url or "", settings], 24)
    for _ in range(MOST_TOOLS):
        page = await client.list_tools(cursor=cursor)
        for each in page.tools:
            name = "".join(c if c.isascii() and c.isalnum() else "_" for c in each.name)[:64]  # as every provider takes
            spec = ToolSpec(name, " ".join((each.description or "").split()), json.dumps(each.input_schema))
            only_reads = bool(each.annotations and each.annotations.read_only_hint)
            tools.append(
                McpTool(
                    spec,
                    not only_reads,
                    each.name in server.approved,
                    origin,
                    each.name,
                    client,
                    secrets,
                )
            )
        if not (cursor := page.next_cursor):
            break
    return tools


def _chosen(server: McpServer, tools: list[McpTool]) -> list[McpTool]:
    names = [tool.own_name for tool in tools]
    for name in (name for name in (*server.tools, *server.approved) if name not in names):
        raise InputError(f'the MCP server "{server.name}" has no tool "{name}"; {suggestion(name, names)}')
    if len(chosen := [tool for tool in tools if not server.tools or tool.own_name in server.tools]) > MOST_TOOLS:
        raise InputError(f'the MCP server "{server.name}" has over {MOST_TOOLS} tools; choose some with "tools"')
    return chosen
