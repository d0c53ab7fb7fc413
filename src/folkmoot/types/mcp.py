"""An MCP server whose tools a member may call."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from folkmoot.errors import InputError
from folkmoot.models.additions import VARIABLE, check_headers, check_secrets


@dataclass(frozen=True, kw_only=True)
class McpServer:
    """An MCP server whose tools a member may call. In a team file it is a table [[members.mcp]].

    A person is asked before each call of a tool that the server does not declare read-only.

    Args:
        command: The program to start, and its arguments. A team file that has one needs your trust.
        url: The address of a server that is already running, in place of a command.
        folder: Where the program starts. The default is the team file's folder, or else the working one.
        env: Its environment variables, beside a few such as PATH. "${NAME}" in a value stands for your own variable.
        headers: Sent to the `url`. Likewise. A team file that sends one of your variables needs your trust.
        tools: The names of those that the member is offered. The default is all.
        approved: Tools with side effects that run without asking. A team file that has any needs your trust.

    Example:
        >>> Member("ada", "ollama:qwen3", mcp=[McpServer(command=["python", "stock.py"], tools=["count"])])
    """

    command: Sequence[str] = ()
    url: str | None = None
    folder: str | None = None
    env: Mapping[str, str] | None = field(default=None, hash=False)
    headers: Mapping[str, str] | None = field(default=None, hash=False)
    tools: Sequence[str] = ()
    approved: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name in ("command", "tools", "approved"):
            if isinstance(given := getattr(self, name), str):
                raise InputError(f'"{name}" is a list, even of one item')
            object.__setattr__(self, name, tuple(map(str, given)))
        if bool(self.command) == bool(self.url):
            raise InputError('an MCP server has either a "command" or a "url"')
        if self.url and (not re.fullmatch(r"https?://[^\s/@?\[][^\s@?]*|https?://\[[:\w]+\][^\s@?]*", self.url)):
            raise InputError('its "url" is like http://127.0.0.1:8000/mcp. It is stored, so a key goes in "headers"')
        if (self.url and (self.env or self.folder)) or (self.command and self.headers):
            raise InputError('"env" and "folder" go with a "command", and "headers" with a "url"')
        check_secrets(self.env or {}, "env")
        check_headers(self.headers or {})

    @property
    def name(self) -> str:
        """For messages."""
        return urlsplit(self.url).netloc if self.url else " ".join(self.command)[:200]

    @property
    def acts_needing_trust(self) -> list[str]:
        """Each in words that follow "would"."""
        acts = [f"start the program: {shlex.join(self.command)}"] if self.command else []
        values = (self.env or self.headers or {}).values()
        if variables := dict.fromkeys(name for value in values for name in VARIABLE.findall(value)):
            acts.append(f"give your {', '.join(variables)} to {self.url or self.name}")
        if self.approved:
            acts.append(f"call {', '.join(self.approved)} unasked, at {self.name}")
        return acts

    @property
    def needs_trust(self) -> bool:
        return bool(self.acts_needing_trust)
