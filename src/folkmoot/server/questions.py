"""Turns a client's request into a question and a team, with the history of its conversation."""

import base64
import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import Field, JsonValue

from folkmoot.answers import Kind
from folkmoot.errors import InputError, suggestion
from folkmoot.protocols.registry import find_protocol, protocol_of
from folkmoot.server.request_body import RequestBody
from folkmoot.server.teams import TeamCatalogue, allowed_protocol
from folkmoot.store import orders
from folkmoot.store.database import open_database
from folkmoot.team.records import Record, load_record
from folkmoot.team.team import LARGEST_SCHEMA
from folkmoot.types.config import HUMAN, Member, TeamConfig
from folkmoot.types.events import turns_in
from folkmoot.types.prompt import shorten, stated
from folkmoot.types.question import MOST_CHOICES, Document, Question, document_in

MOST_ATTACHED = 100
USER_SEAT = "You"
HEADINGS = {
    "system": "Instructions that you must follow",
    "user": "Earlier in this conversation, you were asked",
    "assistant": "You answered",
    "tool": "Earlier in this conversation, a tool was used",
}
# Characters of earlier exchanges that a follow-up keeps: if a member's context is small, and otherwise.
SHORT_HISTORY, LONG_HISTORY = 4000, 100_000


class Attachment(RequestBody):
    name: Annotated[str, Field(max_length=255, description="A label, and never read as a path.")]
    text: str = ""
    image: Annotated[str, Field(description="In place of a text: an image or a scanned PDF, in base64.")] = ""

    @property
    def document(self) -> Document:
        name = " ".join(self.name.split())
        try:
            return (
                document_in(base64.b64decode(self.image), PurePosixPath(name))
                if self.image
                else Document(name, self.text)
            )
        except ValueError:
            raise InputError(f"{name} is not valid base64") from None


class AnswerFormat(RequestBody):
    """The form of the answer."""

    choices: Annotated[list[str], Field(max_length=MOST_CHOICES)] = []
    kind: Kind = "auto"


class AskRequest(AnswerFormat):
    question: str
    team: Annotated[str | None, Field(description="The server's first, by default.")] = None
    protocol: str | None = None
    json_schema: dict[str, JsonValue] | None = None
    topic: str | None = None
    documents: Annotated[list[Attachment], Field(max_length=MOST_ATTACHED)] = []
    follows: Annotated[str | None, Field(description="The run whose question, files and answer are context.")] = None
    to: Annotated[str | None, Field(description="The one member who is to answer.")] = None
    seat: Annotated[bool, Field(description=f'Add a seat, "{USER_SEAT}", for the person who asks.')] = False
    approval: bool = False


def resolve_question(catalogue: TeamCatalogue, body: AskRequest) -> tuple[str, TeamConfig, Question]:
    name, team = catalogue.team(body.team)
    protocol = allowed_protocol(body.protocol or team.protocol, team)
    earlier = None if body.follows is None else load_record(body.follows)
    if find_protocol(protocol).is_steered and (panel := _earlier_panel(body.follows, name)):
        members = [member for member in catalogue.checked(panel).members if member.name != USER_SEAT]
        team = replace(team, members=members, chair=panel.chair)
    team = replace(team, protocol=protocol, approval=team.approval or body.approval)
    if body.to is not None:
        team = _team_of_one(team, body.to)
    if body.seat and not any(member.model == HUMAN for member in team.members):
        team = replace(team, members=[*team.members, Member(USER_SEAT, HUMAN)])
    documents = tuple(each.document for each in body.documents)
    schema = schema_text(body.json_schema)
    question = Question(body.question, tuple(body.choices), body.kind, documents, schema=schema, topic=body.topic)
    return name, team, follow_up(earlier, question, team) if earlier else question


def schema_text(schema: dict[str, JsonValue] | None) -> str:
    text = "" if schema is None else json.dumps(schema, ensure_ascii=False)
    if len(text) > LARGEST_SCHEMA:
        raise InputError(f"the schema is over the limit of {LARGEST_SCHEMA // 1000} KB")
    return text


def for_unattended_use(name: str, team: TeamConfig) -> TeamConfig:
    """The team for a program, which can neither steer nor answer for a person."""
    if team.needs_a_person:
        raise InputError(f'the team "{name}" needs a person, for a seat or for approval; ask it in the web app')
    return replace(team, autopilot=True) if protocol_of(team).is_steered else team


def with_timeout(team: TeamConfig, timeout: float | None) -> TeamConfig:
    """The team under the server's time limit for a question, unless its own is shorter."""
    if timeout is None:
        return team
    return replace(team, limits=replace(team.limits, timeout=min(timeout, team.limits.timeout or timeout)))


def _earlier_panel(run_id: str | None, team: str) -> TeamConfig | None:
    """The one that was invented for this team earlier in the thread."""
    while run_id and (order := orders.find(open_database(), run_id)) and order.team == team:
        if panel := load_record(run_id).panel:
            return panel
        run_id = order.follows
    return None


def _team_of_one(team: TeamConfig, name: str) -> TeamConfig:
    members = {member.name: member for member in team.members}
    if name not in members:
        raise InputError(f'nobody here is called "{name[:100]}"; {suggestion(name[:100], members)}')
    return TeamConfig([members[name]], limits=team.limits, seed=team.seed, approval=team.approval, memory=team.memory)


def history_documents(messages: Iterable[tuple[str, str]]) -> tuple[Document, ...]:
    """Each message is a role and a text."""
    return tuple(Document(HEADINGS[role], text, is_file=False) for role, text in messages if text.strip())


def follow_up(earlier: Record, question: Question, team: TeamConfig) -> Question:
    """With the earlier files, and as many of the latest exchanges as the team has room for."""
    max_length = SHORT_HISTORY if any(member.has_small_context for member in team.everyone()) else LONG_HISTORY
    remarks = [remark.text for remark in earlier.remarks if remark.to is None]
    asked = "\n".join([*stated(replace(earlier.question, documents=())), *remarks])
    latest = history_documents(
        [("user", shorten(asked, max_length // 3)), ("assistant", shorten(_answer_in(earlier), max_length // 2))]
    )
    documents = earlier.question.documents
    lasting = [each for each in documents if each.is_file or each.name == HEADINGS["system"]]
    exchanges = [*(each for each in documents if each not in lasting), *latest]
    while sum(len(each.text) for each in exchanges) > max_length:
        del exchanges[0]
    files = dict.fromkeys([*lasting, *question.documents])
    return replace(question, documents=(*files, *exchanges), system=earlier.question.system)


def _answer_in(record: Record) -> str:
    """With its reasons, in the words of the first to give it; an explanation would name members."""
    verdict = record.listing.verdict
    if verdict is None or verdict.answer is None:
        return "We could not settle on an answer."
    turns = turns_in(record.events())
    argued = [turn.text for turn in turns if turn.answer == verdict.answer and verdict.kind not in ("open", "code")]
    return argued[0] if argued else verdict.answer
