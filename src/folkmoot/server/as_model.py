"""A team in the place of a model: a client's request as a run, and that run as a reply, in either of OpenAI's APIs."""

import asyncio
import base64
import re
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from folkmoot.answers.novelty import ANSWER_LINE
from folkmoot.display import fenced_code
from folkmoot.errors import InputError
from folkmoot.models.chat import Message, Reasoning, ToolCall, ToolChoice, ToolResult, ToolSpec
from folkmoot.schemas import check_schema
from folkmoot.server.errors import ApiError, NotFound
from folkmoot.server.questions import AnswerFormat, for_unattended_use, schema_text
from folkmoot.server.runs import LiveRun
from folkmoot.server.services import Services
from folkmoot.server.supervisor import Work
from folkmoot.server.threads import history_documents
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.events import Answering, turns_in
from folkmoot.types.question import LONGEST_QUESTION, AgentStep, Document, Exchanged, Question, image_type
from folkmoot.types.verdict import Verdict

Json = dict[str, Any]
MOST_MESSAGES, MOST_TOOLS = 1000, 128
EFFORTS: dict[str, Reasoning] = {"none": "off", "minimal": "low", "low": "low", "medium": "medium", "high": "high"}
IGNORED = (
    "user",
    "metadata",
    "store",
    "safety_identifier",
    "prompt_cache_key",
    "prompt_cache_retention",
)  # which shape no reply
DATA_URL = re.compile(r"data:[\w/+.-]*(?:;[\w=-]+)*;base64,")
RESTART = "\n\n(The answer broke off, and starts again.)\n\n"
NO_TEXT = "(No text.)"


class LenientBody(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    def check_extras(self, neutral: Mapping[str, Collection[object]], where: str = "") -> None:
        """Many clients send parameters unasked. Each is refused, unless its value asks for nothing."""
        for name, value in (self.model_extra or {}).items():
            if value is not None and name not in IGNORED and value not in neutral.get(name, ()):
                raise unsupported(where + name[:100], f'a team cannot honour "{where}{name[:100]}"; leave it out')


class SharedBody(LenientBody):
    """The parameters that both APIs have."""

    model: Annotated[str, Field(description="A team's name.")]
    stream: bool | None = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    top_p: Annotated[float, Field(gt=0, le=1)] | None = None
    tools: Annotated[list[dict[str, JsonValue]], Field(max_length=MOST_TOOLS)] | None = None
    tool_choice: str | dict[str, JsonValue] | None = None
    parallel_tool_calls: bool | None = None
    folkmoot: AnswerFormat = AnswerFormat()


def unsupported(param: str, message: str) -> ApiError:
    return ApiError(400, message, "unsupported_parameter", param)


def invalid(param: str, message: str) -> ApiError:
    return ApiError(400, message, "invalid_value", param)


@dataclass
class Conversation:
    """A client's messages, as they are read one by one. `where` names each in an error."""

    system: list[str] = field(default_factory=list)
    messages: list[Exchanged] = field(default_factory=list)
    images: list[Document] = field(default_factory=list)
    _called: dict[str, str] = field(default_factory=dict)  # each call's tool, by its id

    def say(self, role: object, content: object, where: str) -> None:
        if role not in ("system", "developer", "user", "assistant"):
            raise unsupported(f"{where}.role", f'{where} has the role "{str(role)[:50]}", which a team cannot take')
        if not (text := self._text(content, where)).strip():
            return
        if role in ("system", "developer"):
            self.system.append(text)
        else:
            self._add(Exchanged("user" if role == "user" else "assistant", text))

    def call(self, call_id: object, name: object, arguments: object, where: str) -> None:
        if not (isinstance(call_id, str) and isinstance(name, str) and isinstance(arguments, str)):
            raise invalid(where, f"{where} needs an id, a name, and arguments as JSON text")
        self._called[call_id] = name
        self._add(Exchanged("assistant", calls=(ToolCall(call_id, name, arguments or "{}"),)))

    def result(self, call_id: object, content: object, where: str) -> None:
        if not (isinstance(call_id, str) and call_id in self._called):
            raise invalid(where, f"{where} is the result of no tool call before it")
        result = ToolResult(call_id, self._called[call_id], _whole(self._text(content, where)))
        self._add(Exchanged("user", results=(result,)))

    def _add(self, message: Exchanged) -> None:
        """Roles alternate strictly, as some servers demand."""
        if self.messages and (last := self.messages[-1]).role == message.role:
            text = f"{last.text}\n\n{message.text}".strip()
            self.messages[-1] = Exchanged(last.role, text, last.calls + message.calls, last.results + message.results)
        else:
            self.messages.append(message)

    def _text(self, content: object, where: str) -> str:
        texts = []
        for part in content if isinstance(content, list) else [{"text": content or ""}]:
            match part:
                case {"text": str(text)} | {"refusal": str(text)}:
                    texts.append(text)
                case {"image_url": str(url) | {"url": str(url)}}:
                    self.images.append(image_at(url, f"number {len(self.images) + 1}", f"{where}.content"))
                    texts.append(f"(Image {self.images[-1].name}.)")
                case _:
                    kind = str(part.get("type") if isinstance(part, dict) else type(part).__name__)[:50]
                    raise unsupported(
                        f"{where}.content", f'{where} has a part of type "{kind}", which a team cannot read'
                    )
        return "\n".join(texts)


def _whole(text: str) -> str:
    """Without the half of a character that JavaScript leaves when it shortens a text."""
    return text.encode(errors="replace").decode()


def image_at(url: str, name: str, param: str) -> Document:
    if not (start := DATA_URL.match(url)):
        raise unsupported(param, "an image must be a data: URL in base64, since this server fetches nothing")
    try:
        data = base64.b64decode(url[start.end() :])
    except ValueError:
        raise invalid(param, "an image is not valid base64") from None
    if not (media_type := image_type(data) or "application/pdf" * data.startswith(b"%PDF-")):
        raise unsupported(param, "an image must be PNG, JPEG, GIF or WebP")
    return Document(name, "", True, media_type, base64.b64encode(data).decode())


@dataclass(frozen=True, kw_only=True)
class Asked:
    """What a client asks of the team. `param` names its messages."""

    body: SharedBody
    conversation: Conversation
    param: str
    schema: dict[str, JsonValue] | None = None
    max_tokens: int | None = None
    reasoning: Reasoning | None = None
    seed: int | None = None
    stop: Sequence[str] = ()

    def question(self) -> Question:
        messages, form = self.conversation.messages, self.body.folkmoot
        if not messages or messages[-1].role != "user":
            raise invalid(self.param, f"the last of \"{self.param}\" must be the user's, or a tool's result")
        written = [Message(each.role, (*each.calls, *each.results)).written for each in messages]
        if sum(map(len, [*written, *self.conversation.system, *(each.text for each in messages)])) > LONGEST_QUESTION:
            raise ApiError(
                400, f"it is over the limit of {LONGEST_QUESTION:,} characters", "context_length_exceeded", self.param
            )
        tools, choice = self._tools()
        last = max((at for at, each in enumerate(messages) if each.role == "user" and each.text), default=None)
        question = Question(
            NO_TEXT if last is None else messages[last].text,
            tuple(form.choices),
            form.kind,
            tuple(self.conversation.images),
            schema=schema_text(self.schema),
            system="\n\n".join(self.conversation.system),
        )
        if tools:
            opening = [Exchanged("user", NO_TEXT)] * (messages[0].role != "user")
            step = AgentStep((*opening, *messages), tools, choice, self.body.parallel_tool_calls is False)
            return replace(question, agent=step)
        earlier = [
            (role, text)
            for at, each in enumerate(messages)
            for role, text in (("tool", written[at]), (each.role, each.text * (at != last)))
        ]
        return replace(question, documents=(*question.documents, *history_documents(earlier)))

    def _tools(self) -> tuple[tuple[ToolSpec, ...], ToolChoice]:
        tools = tuple(_tool(given, f"tools[{at}]") for at, given in enumerate(self.body.tools or ()))
        if len({tool.name for tool in tools}) < len(tools):
            raise invalid("tools", "two tools have the same name")
        match self.body.tool_choice or "auto":
            case "auto":
                return tools, "auto"
            case "none":
                return tools, "none"
            case "required" if tools:
                return tools, "required"
            case {"type": "function", "function": {"name": name}} | {"type": "function", "name": name}:
                if named := tuple(tool for tool in tools if tool.name == name):
                    return named, "required"
        raise unsupported("tool_choice", '"tool_choice" is "auto", "none", or with tools "required" or one of those')

    def adjusted(self, team: TeamConfig) -> TeamConfig:
        members = [self._adjusted(member) for member in team.members]
        return replace(team, members=members, seed=team.seed if self.seed is None else self.seed)

    def _adjusted(self, member: Member) -> Member:
        if not member.is_model:
            return replace(member, team=member.team and self.adjusted(member.team))
        given: Json = {"temperature": self.body.temperature, "reasoning": self.reasoning}
        given["top_p"] = None if self.body.top_p == 1 else self.body.top_p
        given["max_tokens"] = self.max_tokens and min(self.max_tokens, member.max_tokens or self.max_tokens)
        return replace(member, **{name: value for name, value in given.items() if value is not None})


def _tool(given: Mapping[str, Any], where: str) -> ToolSpec:
    if given.get("type") != "function":
        raise unsupported(f"{where}.type", f'{where} is not of the type "function", which is all that a team takes')
    match given.get("function", given):
        case {"name": str(name), **rest} if re.fullmatch(r"[\w.-]{1,128}", name, re.ASCII):
            if isinstance(parameters := rest.get("parameters") or {"type": "object", "properties": {}}, dict):
                try:
                    check_schema(schema := schema_text(parameters))
                except InputError as error:
                    raise invalid(where, f"{where}: {error}") from None
                return ToolSpec(name, str(rest.get("description") or ""), schema)
    raise invalid(where, f"{where} needs a name of letters, digits, dashes and underscores, and parameters as a schema")


def effort(given: str | None, param: str) -> Reasoning | None:
    if given is not None and given not in EFFORTS:
        raise unsupported(param, f'"{param}" is one of: {", ".join(EFFORTS)}')
    return EFFORTS.get(given or "")


def team_named(services: Services, name: str) -> TeamConfig:
    try:
        return services.catalogue.team(name)[1]
    except NotFound as error:
        raise ApiError(404, str(error), "model_not_found", "model") from None


@dataclass(frozen=True)
class Answer:
    """A verdict as a model's reply. A program that asked for JSON gets a `refusal`, and no prose in its place."""

    verdict: Verdict
    text: str | None = None
    refusal: str | None = None

    @property
    def is_cut(self) -> bool:
        verdict = self.verdict
        was_cut = "cut_off" in verdict.warning_codes and (verdict.answer is None or verdict.kind == "open")
        return not verdict.tool_calls and (verdict.stopped_by == "limit" or was_cut)

    def usage(self, read: str, written: str) -> Json | None:
        """Of every call in the run, under these names."""
        used = self.verdict.usage
        if used.input_tokens is None or used.output_tokens is None:
            return None
        return {
            read: used.input_tokens,
            written: used.output_tokens,
            "total_tokens": used.input_tokens + used.output_tokens,
        }


class Replying:
    """The run that answers one request."""

    def __init__(self, services: Services, asked: Asked) -> None:
        name = asked.body.model
        team = asked.adjusted(for_unattended_use(name, team_named(services, name)))
        self._services, self._stop = services, [each for each in asked.stop if each]
        self._question = asked.question()
        self.work: Work[LiveRun] = services.runs.ask(name, team, self._question)

    async def stop(self, _: object = None) -> None:
        if not self.work.ended.is_set():
            self._services.runs.stop(self.work.id)

    async def whole(self, request: Request) -> Answer:
        """If the client leaves first, the run is stopped."""

        async def stop_on_disconnect() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            await self.stop()

        listener = asyncio.create_task(stop_on_disconnect())
        try:
            return await self.answer()
        finally:
            listener.cancel()

    async def pieces(self) -> AsyncIterator[str]:
        """The answer's text. A council's comes as it is written, and any other once the team has decided."""
        written = sent = ""
        held = max(map(len, self._stop), default=1) - 1  # characters, which could be the start of a stop sequence

        def more(text: str) -> str:
            nonlocal sent
            piece = (
                "" if sent.startswith(text) else text.removeprefix(sent) if text.startswith(sent) else RESTART + text
            )
            sent = text if piece else sent
            return piece

        async for _, event in self.work.state.feed.since(0):
            if isinstance(event, Answering):
                written = event.text if event.restarts else written + event.text
                if piece := more(self._stopped(written)[: max(0, len(written) - held)]):
                    yield piece
        if piece := more((await self.answer()).text or ""):
            yield piece

    def _stopped(self, text: str) -> str:
        return text[: min((text.index(each) for each in self._stop if each in text), default=None)]

    async def answer(self) -> Answer:
        """Raises `ApiError` if the run failed."""
        verdict = await self._verdict()
        if verdict.tool_calls:
            return Answer(verdict)
        if verdict.answer is not None:
            return Answer(verdict, self._stopped(self._in_full(verdict.kind, verdict.answer)))
        why = f"The team gave no answer. {verdict.explanation}"
        if (step := self._question.agent) and step.tool_choice == "required":
            raise ApiError(502, why, "team_failed")
        return Answer(verdict, refusal=why) if verdict.kind == "json" else Answer(verdict, why)

    def _in_full(self, kind: str, answer: str) -> str:
        """Unless the client named a form, it is the reply of the first member to give the answer."""
        if kind == "code":
            return fenced_code(answer, "python")
        if kind == "open" or self._question.is_pinned:
            return answer
        text = next((turn.text for turn in turns_in(self.work.state.feed.events) if turn.answer == answer), "")
        rest = "\n".join(line for line in text.splitlines() if not ANSWER_LINE.match(line)).strip()
        is_said = len(answer) > len("yes") and answer.casefold() in rest.casefold()
        return answer if not rest else rest if is_said else text

    async def _verdict(self) -> Verdict:
        work = self.work
        await work.ended.wait()
        if (verdict := work.state.verdict) is None:
            why = "was stopped before it began" if work.is_stopped else "goes on when the server is started again"
            if work.error:
                raise ApiError(400 if work.is_input_error else 500, work.error)
            raise ApiError(503, f'run "{work.id}" {why}')
        if verdict.status != "failed":
            return verdict
        errors = list(dict.fromkeys(failure.error for failure in verdict.failures))
        failed = ApiError(
            502, " ".join([verdict.explanation, *errors[:3], *verdict.warnings[: not errors]]), "team_failed"
        )
        if verdict.stopped_by == "limit" and not verdict.usage.calls:
            failed.status, failed.code = 429, "insufficient_quota"
        elif errors and all(failure.code == "overflow" for failure in verdict.failures):
            failed.status, failed.code = 400, "context_length_exceeded"
        failed.extra = {"folkmoot": asdict(verdict)}
        raise failed
