"""Turns a client's request into a question and a team."""

import base64
import json
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import Field, JsonValue

from folkmoot.answers import Kind
from folkmoot.errors import InputError, suggestion
from folkmoot.protocols.registry import find_protocol, protocol_of
from folkmoot.server.request_body import RequestBody
from folkmoot.server.teams import TeamCatalogue, allowed_protocol
from folkmoot.server.threads import earlier_panel, follow_up
from folkmoot.team.records import load_record
from folkmoot.team.team import LARGEST_SCHEMA
from folkmoot.types.config import HUMAN, Member, TeamConfig
from folkmoot.types.question import MOST_CHOICES, Document, Question, document_in

MOST_ATTACHED = 100
USER_SEAT = "You"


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
    follows: Annotated[str | None, Field(description="The run whose thread, with its files, is context.")] = None
    to: Annotated[str | None, Field(description="The one member who is to answer.")] = None
    seat: Annotated[bool, Field(description=f'Add a seat, "{USER_SEAT}", for the person who asks.')] = False
    approval: bool = False


def resolve_question(catalogue: TeamCatalogue, body: AskRequest) -> tuple[str, TeamConfig, Question]:
    name, team = catalogue.team(body.team)
    protocol = allowed_protocol(body.protocol or team.protocol, team)
    earlier = None if body.follows is None else load_record(body.follows)
    if find_protocol(protocol).is_steered and (panel := earlier_panel(body.follows, name)):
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
    return name, team, follow_up(earlier, question, team, body.to) if earlier else question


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


def _team_of_one(team: TeamConfig, name: str) -> TeamConfig:
    members = {member.name: member for member in team.members}
    if name not in members:
        raise InputError(f'nobody here is called "{name[:100]}"; {suggestion(name[:100], members)}')
    return TeamConfig([members[name]], limits=team.limits, seed=team.seed, approval=team.approval, memory=team.memory)
