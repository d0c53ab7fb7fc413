"""Who plays each actor, and who referees."""

from dataclasses import replace
from pathlib import Path

from folkmoot.errors import InputError, suggestion
from folkmoot.models.spec import SMALL_MODEL
from folkmoot.simulation.log import Cast
from folkmoot.simulation.scenario import Actor, Scenario
from folkmoot.simulation.world import Rules
from folkmoot.team.team_file import anchored, read_team_file
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.digests import plain_digest

EMBEDDED_PLAYERS = TeamConfig([Member(name, SMALL_MODEL, max_tokens=300) for name in ("ada", "bo", "cy")])


def cast(scenario: Scenario, team: TeamConfig, *, trust: bool = False) -> tuple[Cast, TeamConfig | None]:
    """With the team of all who have a part. An actor who names nobody gets a member by its own place in the file."""
    named = {member.name: member for member in team.members}

    def member_named(name: str, where: str) -> Member:
        if name not in named:
            raise InputError(f'{where} is the member "{name}", whom the team does not have; {suggestion(name, named)}')
        return named[name]

    def player(place: int, actor: Actor) -> Member:
        if actor.team is not None:
            return Member(f"team {plain_digest(actor.team, 6)}", team=read_team_file(Path(actor.team), trust=trust))
        if actor.model is not None:
            return anchored(Member(f"model {plain_digest(actor.model, 6)}", actor.model), Path.cwd())
        if actor.member is not None:
            return member_named(actor.member, f'actor "{actor.name}"')
        return team.members[place % len(team.members)]

    parts = {actor.name: player(at, actor) for at, actor in enumerate(scenario.actors) if actor.script is None}
    rules = Rules(scenario)
    for action in (action for action in scenario.actions if action.changes and rules.is_computed(action)):
        raise InputError(f'action "{action.name}" has its own effect or rule, so no referee "changes" anything')
    needs_referee = not all(map(rules.is_computed, scenario.actions)) or bool(rules.refereed(scenario))
    referee = (
        member_named(scenario.referee or team.chair or team.members[0].name, "the referee") if needs_referee else None
    )
    members = {member.name: _without_memory(member) for member in (*parts.values(), referee) if member}
    if any(member.needs_a_person or member.only_votes for member in members.values()):
        raise InputError("actors are live models or teams of them: no person or recorded member can play, nor examples")
    # Without the team's memory, nor its limits, which are for one question.
    playing = TeamConfig(list(members.values())) if members else None
    return Cast({name: member.name for name, member in parts.items()}, referee.name if referee else None), playing


def _without_memory(member: Member) -> Member:
    """A team's memory keeps the real clock, so it could tell an actor of the scenario's future."""
    if member.team is None:
        return member
    return replace(
        member, team=replace(member.team, memory=None, members=list(map(_without_memory, member.team.members)))
    )
