"""Tools for a model whose server has no tool calls: they are described in the prompt, and called in a line of text."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from folkmoot.models.chat import Completion, Message, ModelError, Request, Text

OFFER = "You have these tools:\n{tools}"
HOW = (
    'To use one, reply with nothing but the line "Call NAME: ARGUMENTS", with the arguments as one JSON object. '
    "You will be given its result."
)
MUST = "You must use one now."
BLAMES_TOOLS = re.compile(r"tool|function.call|jinja", re.I)
BLAMES_IMAGE = re.compile(r"image|vision|multimodal|mmproj", re.I)
CANNOT_SEE = 'It may be unable to see images; if so, set its "vision" to false.'

Complete = Callable[[Request, Callable[[str], None]], Awaitable[Completion]]


@dataclass
class ToolUse:
    """Whether one model's server takes tools. That is assumed until it shows otherwise."""

    is_native: bool = True

    async def complete(self, send: Complete, request: Request, on_text: Callable[[str], None]) -> Completion:
        """Send one request. If its tools are why it failed, the error says to try again, with them in the prompt."""
        is_native = self.is_native
        try:
            return await send(request if is_native or not request.tools else in_text(request), on_text)
        except ModelError as error:
            said = str(error) if error.fault in ("rejected", "transient", "fatal") and error.is_refusal else ""
            if BLAMES_IMAGE.search(said) and any(message.images for message in request.messages):
                raise ModelError(f"{error} {CANNOT_SEE}", "unusable", error.usage) from None
            if not (is_native and request.tools and BLAMES_TOOLS.search(said)):
                raise
            self.is_native = False
            raise ModelError("the server may not take tools.", "transient", error.usage, 0.0) from None


def offer(request: Request) -> str:
    listed = "\n".join(f"- {tool.name}: {tool.description} Its arguments: {tool.schema}" for tool in request.tools)
    return OFFER.format(tools=listed)


def in_text(request: Request, how: str = HOW) -> Request:
    """The request with its tools in the system message, and its calls and their results as text."""
    must = MUST if request.tool_choice == "required" else ""
    told = "" if request.tool_choice == "none" else "\n".join(filter(None, [offer(request), how, must]))
    messages = [_flattened(message) for message in request.messages]
    messages[0] = Message(messages[0].role, [Text(f"{messages[0].text}\n\n{told}".strip()), *messages[0].images])
    return replace(request, messages=tuple(messages), tools=())


def _flattened(message: Message) -> Message:
    rest = Message(message.role, [part for part in message.parts if part not in message.images])
    return Message(message.role, [Text(rest.written), *message.images])
