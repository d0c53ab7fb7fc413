"""The REST API's teams."""

from dataclasses import dataclass, replace
from typing import get_args

from fastapi import APIRouter

from folkmoot.background import in_background
from folkmoot.protocols.registry import built_in_names
from folkmoot.server import deletion
from folkmoot.server.routes.dependencies import ServicesDep
from folkmoot.server.teams import TeamCatalogue, TeamDraft, build_team, draft_of
from folkmoot.types.config import GUARDS, Role
from folkmoot.types.template import columns_in

router = APIRouter(prefix="/api/teams", tags=["teams"])


@dataclass(frozen=True)
class ListedTeam:
    name: str
    is_editable: bool
    is_fitted: bool
    can_answer: bool  # it has no recorded member
    needs_a_person: bool
    draft: TeamDraft
    template: str  # by which the table that it was fitted on was read, if any
    columns: list[str]  # that the template names


@dataclass(frozen=True)
class TeamList:
    teams: list[ListedTeam]
    unusable: dict[str, str]  # saved teams that this server cannot seat, and why
    models: list[str]
    protocols: list[str]
    guards: list[str]
    roles: list[str]


def _listed(catalogue: TeamCatalogue, name: str) -> ListedTeam:
    team = catalogue.teams[name]
    fit = team.fit or team.ratings or team.records
    template = (fit and (fit.template or (fit.question_column and f"{{{fit.question_column}}}"))) or ""
    is_editable, draft = name not in catalogue.given, draft_of(catalogue, name)
    can_answer = not team.has_recorded_members
    return ListedTeam(
        name, is_editable, team.fit is not None, can_answer, team.needs_a_person, draft, template, columns_in(template)
    )


def team_list(catalogue: TeamCatalogue) -> TeamList:
    teams = [_listed(catalogue, name) for name in catalogue.teams]
    return TeamList(
        teams, catalogue.unusable, list(catalogue.models), built_in_names(), list(GUARDS), list(get_args(Role))
    )


@router.get("")
async def list_teams(services: ServicesDep) -> TeamList:
    """The teams, and what others can be built from."""
    return team_list(services.catalogue)


@router.post("/{name}", status_code=201)
async def create_team(services: ServicesDep, name: str, draft: TeamDraft) -> TeamList:
    """Save a new team."""
    services.catalogue.save(name, build_team(services.catalogue, draft), overwrites=False)
    return team_list(services.catalogue)


@router.put("/{name}")
async def replace_team(services: ServicesDep, name: str, draft: TeamDraft) -> TeamList:
    """Save a team over one that was built here."""
    services.catalogue.save(name, build_team(services.catalogue, draft), overwrites=True)
    return team_list(services.catalogue)


@router.delete("/{name}")
async def delete_team(services: ServicesDep, name: str, derived: bool = False) -> TeamList:
    """Delete a team that was built here. With `derived`, also the runs, jobs and simulations that it did here."""
    services.catalogue.check_saved(name)
    if derived:
        await in_background(lambda: replace(deletion.of_team(name), team=None).carry_out())
    services.catalogue.delete(name)
    return team_list(services.catalogue)
