"""Making each member's speaker ready: its model, team or person."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial

from folkmoot.background import from_any_thread, in_background
from folkmoot.errors import FolkmootError, InputError
from folkmoot.models.chat import Model, ModelError, OnProgress, Progress
from folkmoot.models.local.catalogue import KNOWN, lack_of_memory
from folkmoot.models.spec import ModelSpec
from folkmoot.protocols.registry import find_protocol
from folkmoot.runtime.context import Speaker
from folkmoot.runtime.example_speaker import ExampleSpeaker
from folkmoot.runtime.model_speaker import ModelSpeaker
from folkmoot.runtime.person import PersonSpeaker
from folkmoot.runtime.recorded import RecordedSpeaker
from folkmoot.runtime.reuse import Reuse
from folkmoot.sandbox import check_sandbox
from folkmoot.team.nesting import TeamSpeaker
from folkmoot.types.config import EXAMPLES, Member, TeamConfig
from folkmoot.types.examples import NO_EMBEDDER
from folkmoot.types.mcp import McpServer
from folkmoot.types.tools import MissingTool, Tool, tool_for
from folkmoot.types.verdict import Failure


class ModelUnavailable(FolkmootError):
    """A model could not be made ready, though nothing is wrong with the team."""

    def __init__(self, failures: Sequence[Failure]) -> None:
        super().__init__(failures[0].error)
        self.failures = tuple(failures)


class Clients:
    """The clients of model servers, each opened once and kept, with its connections, until `closing` ends."""

    def __init__(self, closing: AsyncExitStack) -> None:
        self._closing = closing
        self._open: dict[ModelSpec, Model] = {}

    async def client(self, spec: ModelSpec) -> Model:
        """Each kind is imported only when it is needed, as the SDKs take seconds."""
        if spec not in self._open and spec.provider == "compat":
            from folkmoot.models.compat import compatible

            self._open[spec] = await compatible(spec, self._closing)
        elif spec not in self._open:
            from folkmoot.models.providers import connect

            self._open[spec] = await connect(spec, self._closing)
        return self._open[spec]


class SpeakerPool:
    """Members who name the same model share it, until `closing` ends."""

    def __init__(self, closing: AsyncExitStack, report: OnProgress, clients: Clients | None = None) -> None:
        self._closing, self._report, self._clients = closing, report, clients or Clients(closing)
        self._models: dict[ModelSpec, Model] = {}
        self._reuses: dict[ModelSpec, Reuse] = {}
        self._served_tools: dict[McpServer, Sequence[Tool]] = {}
        self._speakers: dict[Member, Speaker] = {}
        self._checked: set[Member] = set()  # that their writings are there
        self._embedded: list[str] = []  # the names of the embedded models that are being made ready
        self._has_sandbox = self._embeds = False
        self._lock = asyncio.Lock()

    async def seat(self, team: TeamConfig, *, needs_prices: bool) -> dict[Member, Speaker]:
        async with self._lock:
            is_new = any(member not in self._speakers for member in team.members)
            if is_new or needs_prices or (team.run_code and not self._has_sandbox):
                await self._make_ready(team, needs_prices)
            await self._open_memory(team)
            return self.speakers_of(team)

    async def _open_memory(self, team: TeamConfig) -> None:
        everyone = list(team.everyone())
        writers = [member for member in everyone if member.writings and member not in self._checked]
        if writers or (not self._embeds and any(each and each.memory for each in (team, *(m.team for m in everyone)))):
            from folkmoot.memory.reader import names_of_spaces
            from folkmoot.models.embedding import embedder

            for member in writers:
                if member.writings not in names_of_spaces():
                    raise InputError(
                        f'member "{member.name}": the space "{member.writings}" holds no writings on this machine; '
                        'make the member again with "folkmoot persona"'
                    )
            try:
                await in_background(partial(embedder, from_any_thread(self._report)))
            except ModelError as error:
                raise ModelUnavailable([Failure("memory", str(error))]) from None
            self._checked.update(writers)
            self._embeds = True

    def speakers_of(self, team: TeamConfig) -> dict[Member, Speaker]:
        for member in (m for m in team.members if m not in self._speakers):
            self._speakers[member] = self._speaker(member)
        return {member: self._speakers[member] for member in team.members}

    def _speaker(self, member: Member) -> Speaker:
        if member.team:
            return TeamSpeaker(member.team, self.speakers_of(member.team))
        if member.is_recorded:
            return RecordedSpeaker()
        if member.is_examples:
            return ExampleSpeaker()
        if not member.is_model:
            return PersonSpeaker()
        model = self._models[member.spec]
        return ModelSpeaker(model, self._reuses.setdefault(member.spec, Reuse(model)), self._tools(member))

    def _tools(self, member: Member) -> dict[str, Tool]:
        tools = [*map(tool_for, member.tools), *(tool for server in member.mcp for tool in self._served_tools[server])]
        named: dict[str, Tool] = {}
        for tool in (tool for tool in tools if named.setdefault(tool.spec.name, tool) is not tool):
            raise InputError(f'two tools are named "{tool.spec.name}"; choose among a server\'s with "tools"')
        return named

    async def _connect_tools(self, member: Member) -> None:
        """Members who name the same server share it."""
        for server in (server for server in member.mcp if server not in self._served_tools):
            from folkmoot.team.mcp_client import tools_of

            self._served_tools[server] = await tools_of(server, self._closing)
        self._tools(member)

    async def _make_ready(self, team: TeamConfig, needs_prices: bool) -> None:
        """All that could refuse is found out here, before anything is spent."""
        everyone = list(team.everyone())
        inner = [member.team for member in everyone if member.team]
        for each in inner:
            find_protocol(each.protocol)
            if any(member.is_recorded for member in each.members):
                raise InputError('a "recorded:" member cannot be in a team that sits in another')
        for tool in (tool for member in everyone for tool in member.tools if isinstance(tool, MissingTool)):
            raise InputError(f'the tool "{tool.__name__}" is a Python function; go on with team.resume in its program')
        if any(each.run_code for each in (team, *inner)) and not self._has_sandbox:
            await check_sandbox()
            self._has_sandbox = True
        await self._load_embedder([team, *inner])
        models = [member for member in everyone if member.is_model and not member.is_recorded]
        self._embedded = list(dict.fromkeys(member.spec.name for member in models if member.is_embedded))
        known = [KNOWN[name] for name in self._embedded if name in KNOWN]
        if len(known) > 1 and any(m.spec not in self._models for m in models) and (lack := lack_of_memory(known)):
            self._report(Progress(f"The team's models need {lack}. If the system ends Folkmoot, seat fewer."))
        # Embedded models last, so that a missing key is found before a download and not after.
        for member in sorted(models, key=lambda m: m.spec.provider == "local"):
            sharing = [other for other in models if other.model == member.model]
            try:
                await self._connect_tools(member)
                if member.spec not in self._models:
                    self._models[member.spec] = await self._open(member.spec, sum(min(m.samples, 2) for m in sharing))
            except InputError as error:
                raise InputError(f'member "{member.name}" ({member.model}): {error}') from None
            except ModelError as error:
                raise ModelUnavailable([Failure(other.name, str(error)) for other in sharing]) from None
            if needs_prices and self._models[member.spec].price is None:
                raise InputError(
                    f'member "{member.name}" ({member.model}) has no known price, so a cost limit cannot hold. '
                    'In a team file, give it "input_price" and "output_price" (US dollars for a million tokens), '
                    "or limit calls instead."
                )

    async def _load_embedder(self, teams: Sequence[TeamConfig]) -> None:
        """Examples cannot do without it. The check for unfamiliar questions can."""
        is_needed = any(team.needs_examples for team in teams)
        if is_needed or any(team.fit and team.fit.familiar and team.fit.familiar.directions for team in teams):
            from folkmoot.models.embedding import embedder_fault

            fault = await in_background(partial(embedder_fault, from_any_thread(self._report)))
            if fault and is_needed:
                raise ModelUnavailable([Failure(EXAMPLES, f"{NO_EMBEDDER}: {fault}")])

    async def _open(self, spec: ModelSpec, at_once: int) -> Model:
        if spec.provider == "local":
            from folkmoot.models.local.client import embed

            return await embed(spec, at_once, self._embedded, self._closing, self._report)
        return await self._clients.client(spec)
