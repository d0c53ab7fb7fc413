"""The teams that a server offers, and the drafts from which clients build more."""

import os
import re
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from folkmoot.errors import InputError, suggestion
from folkmoot.files import LARGEST_TOML
from folkmoot.folders import data_folder, private_folder, replacing
from folkmoot.models.rate_limiter import Rates
from folkmoot.models.spec import ModelSpec
from folkmoot.protocols.registry import built_in_names, find_protocol, is_in_file
from folkmoot.server.errors import Conflict, NotFound
from folkmoot.server.request_body import LimitsBody, RequestBody
from folkmoot.team.saving import team_file_text
from folkmoot.team.team_file import read_team_file
from folkmoot.types.config import HUMAN, MOST_MEMBERS, Limits, Member, Role, TeamConfig

TEAM = "team:"
MOST_SAVED = 200
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")
# The fields of a member that describe its model, and go with the model when a draft chooses it.
MODEL_FIELDS = (
    *(f.name for f in (*fields(ModelSpec), *fields(Rates))),
    "temperature",
    "max_tokens",
    "reasoning",
    "top_p",
    "vision",
)


def saved_teams_folder() -> Path:
    return data_folder() / "teams"


class TeamCatalogue:
    """Teams that are built here are saved as team files. The files that it was given are never written."""

    def __init__(self, given: Mapping[str, TeamConfig]) -> None:
        self.given, self.folder = dict(given), saved_teams_folder()
        protocols = {*built_in_names(), *(team.protocol for team in given.values())}
        # Only these are looked up, since finding any other protocol would run its code.
        self.steered_protocols = {name for name in protocols if find_protocol(name).is_steered}
        self.models: dict[str, Member] = {}
        self._labels: dict[ModelSpec, str] = {}
        for member in (m for team in given.values() for m in team.everyone() if m.is_model and not m.is_recorded):
            if member.spec not in self._labels:
                label = self._labels[member.spec] = self._unused_label(member)
                self.models[label] = Member("member", **{name: getattr(member, name) for name in MODEL_FIELDS})
        self._saved: dict[str, TeamConfig] = {}
        self.unusable: dict[str, str] = {}
        for file in sorted(self.folder.glob("*.toml")):
            try:
                self._check_name(file.stem)
                self._saved[file.stem] = self.checked(read_team_file(file, trust=True))
            except InputError as error:
                self.unusable[file.stem] = str(error)

    def _unused_label(self, member: Member) -> str:
        is_path = member.spec.provider == "local" and os.path.isabs(member.spec.name)
        label = f"local:{Path(member.spec.name).name}" if is_path else member.model
        return next(
            each for n in range(1, len(self.models) + 2) if (each := label + f" #{n}" * (n > 1)) not in self.models
        )

    @property
    def teams(self) -> dict[str, TeamConfig]:
        for name in [name for name in self._saved if not (self.folder / f"{name}.toml").exists()]:
            del self._saved[name]  # as by the command
        return {**self.given, **self._saved}

    def team(self, name: str | None) -> tuple[str, TeamConfig]:
        """With no name, the first."""
        name = next(iter(self.given)) if name is None else name
        if (team := self.given.get(name) or self.teams.get(name)) is None:
            raise NotFound(f'there is no team "{name[:100]}"; {suggestion(name[:100], self.teams)}')
        return name, team

    def label(self, member: Member) -> str:
        """The name under which clients see the member's model, with no path or address."""
        return "team" if member.team else self._labels.get(member.spec, member.model)

    def checked(self, team: TeamConfig) -> TeamConfig:
        """The team, if it runs no code and needs no model but those on offer."""
        for each in (team, *(member.team for member in team.everyone() if member.team)):
            is_given = each.protocol in (given.protocol for given in self.given.values())
            if each.run_code or any(m.tools for m in each.members) or (is_in_file(each.protocol) and not is_given):
                raise InputError("its team runs code, which this server never does")
        served = [server for given in self.given.values() for member in given.everyone() for server in member.mcp]
        for member in team.everyone():
            if any(server not in served for server in member.mcp):
                raise InputError(f'this server was not started with the MCP server of its member "{member.name}"')
            if member.is_model and not member.is_recorded and member.spec not in self._labels:
                raise InputError(f'this server was not started with the model of its member "{member.name}"')
        return team

    def save(self, name: str, team: TeamConfig, *, overwrites: bool) -> None:
        self._check_name(name)
        if team.has_recorded_members:
            raise InputError("its members only play back the replies in a table, so it could answer no new question")
        file = self.folder / f"{name}.toml"  # which a person or another server may have written since this one began
        if not overwrites and (name in self.unusable or file.exists()):
            raise Conflict(f'there is already a team "{name}"; choose another name')
        if name not in self._saved and len(self._saved) >= MOST_SAVED:
            raise InputError(f"a server keeps up to {MOST_SAVED} teams; delete one first")
        if len(content := team_file_text(self.checked(team)).encode(errors="replace")) > LARGEST_TOML:
            raise InputError(f"the team's file would be over the limit of {LARGEST_TOML / 1e6:g} MB")
        private_folder(self.folder)
        with replacing(file) as partial:
            partial.write_bytes(content)
        self._saved[name] = team
        self.unusable.pop(name, None)

    def check_saved(self, name: str) -> None:
        if name in self.given:
            raise InputError(f'the server was started with "{name}", so it cannot be deleted here')
        if name not in self.unusable:
            self.team(name)

    def delete(self, name: str) -> None:
        self.check_saved(name)
        (self.folder / f"{name}.toml").unlink(missing_ok=True)
        self._saved.pop(name, None)
        self.unusable.pop(name, None)

    def _check_name(self, name: str) -> None:
        if name in self.given:
            raise InputError(f'the server was started with a team "{name}"; save yours under another name')
        if not NAME.fullmatch(name):
            raise InputError("a team's name is up to 60 small letters, digits, dashes and underscores")


class MemberDraft(RequestBody):
    name: str
    model: Annotated[str, Field(description='One of the server\'s models, "human", or "team:NAME".')]
    persona: Annotated[str, Field(max_length=20_000)] = ""
    expertise: str = ""
    role: Role | None = None
    was: Annotated[str | None, Field(description="The member of `based_on` whose other settings it keeps.")] = None


class TeamDraft(LimitsBody):
    """A team as a client may edit it: with no field for a path, an address, a key's name or code."""

    members: Annotated[list[MemberDraft], Field(max_length=MOST_MEMBERS)]
    protocol: str = "moot"
    rounds: int = 2
    guards: list[str] = []
    approval: bool = False
    autopilot: bool = False
    based_on: Annotated[str | None, Field(description="The team whose other settings, and fit, it keeps.")] = None


def draft_of(catalogue: TeamCatalogue, name: str) -> TeamDraft:
    team = catalogue.teams[name]
    seats = [
        MemberDraft.model_construct(
            name=m.name, model=catalogue.label(m), persona=m.persona, expertise=m.expertise, role=m.role, was=m.name
        )
        for m in team.members
    ]
    switches = {key: getattr(team, key) for key in ("protocol", "guards", "approval", "autopilot")}
    return TeamDraft(members=seats, based_on=name, **switches, **vars(team.limits))


def build_team(catalogue: TeamCatalogue, draft: TeamDraft) -> TeamConfig:
    base = catalogue.team(draft.based_on)[1] if draft.based_on is not None else None
    earlier = {member.name: member for member in base.members} if base else {}
    members = []
    for seat in draft.members:
        try:
            members.append(build_member(catalogue, seat, earlier.get(seat.was or "")))
        except InputError as error:
            raise InputError(f'member "{seat.name[:100]}": {error}') from None
    return TeamConfig(
        members,
        protocol=allowed_protocol(draft.protocol, base),
        limits=Limits(rounds=draft.rounds, max_calls=draft.max_calls, max_cost=draft.max_cost, timeout=draft.timeout),
        seed=base.seed if base else 0,
        chair=next((seat.name for seat in draft.members if base and base.chair and seat.was == base.chair), None),
        guards=draft.guards,
        approval=draft.approval,
        autopilot=draft.autopilot,
        memory=base.memory if base else None,
        fit=base.fit if base else None,
        pool=base.pool if base else None,
        examples=base.examples if base else None,
        ratings=base.ratings if base else None,
        records=base.records if base else None,
    )


def allowed_protocol(protocol: str, team: TeamConfig | None) -> str:
    """Any other name could be that of a file, or of code in some package."""
    if protocol not in built_in_names() and not (team and protocol == team.protocol):
        raise InputError(f'there is no protocol "{protocol[:100]}"; {suggestion(protocol[:100], built_in_names())}')
    return protocol


def build_member(catalogue: TeamCatalogue, seat: MemberDraft, was: Member | None = None) -> Member:
    if was and seat.model == catalogue.label(was):
        member = was
    elif seat.model in catalogue.models:
        model = catalogue.models[seat.model]
        kept = was if was and was.is_model else replace(model, documents=was.documents if was else ())
        member = replace(kept, **{name: getattr(model, name) for name in MODEL_FIELDS})
    elif seat.model == HUMAN or seat.model.startswith(TEAM):
        team = None if seat.model == HUMAN else catalogue.team(seat.model.removeprefix(TEAM))[1]
        member = Member("member", "" if team else HUMAN, team=team, documents=was.documents if was else ())
    else:
        raise InputError(f"this server has no such model; {suggestion(seat.model[:100], [*catalogue.models, HUMAN])}")
    return replace(member, name=seat.name.strip(), persona=seat.persona, expertise=seat.expertise, role=seat.role)
