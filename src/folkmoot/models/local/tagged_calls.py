"""Tool calls as JSON within <tool_call> tags, which is how SmolLM3 and Qwen were trained to make them."""

import json

from folkmoot.models.chat import Message, Request, ToolCall

TAG = "<tool_call>"
BEFORE_NAME, AFTER_NAME = '\n{"name": "', '",'
BEFORE_ARGUMENTS = ' "arguments":'


def for_template(request: Request) -> dict[str, object]:
    """Earlier calls and results are given as text, since SmolLM3's template drops them otherwise."""
    tools = [
        {"name": tool.name, "description": tool.description, "parameters": json.loads(tool.schema)}
        for tool in request.tools
    ]
    return {
        "messages": [{"role": message.role, "content": _text(message)} for message in request.messages],
        "tools": [{"type": "function", "function": tool} for tool in tools],
    }


def _text(message: Message) -> str:
    calls = [part for part in message.parts if isinstance(part, ToolCall)]
    tagged = (f"{TAG}{BEFORE_NAME}{c.name}{AFTER_NAME}{BEFORE_ARGUMENTS} {c.arguments}}}\n</tool_call>" for c in calls)
    return "\n".join([message.text, *tagged]).strip() if calls else message.written
