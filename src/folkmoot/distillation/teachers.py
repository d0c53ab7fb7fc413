"""Which of a team's members a topic's data may come from."""

from collections.abc import Sequence
from dataclasses import replace

from folkmoot.answers.novelty import substance
from folkmoot.errors import InputError
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.fit import topic_key

RELIABLE = 0.5  # of the weight of the topic's best member


def reliable_on(team: TeamConfig, topic: str | None) -> Sequence[Member]:
    """As a fit measured it; for an unfitted team, as their expertise declares it."""
    if team.fit:
        weights = team.fit.topics.get(topic_key(topic) or "", team.fit.weights)
        teachers = [member for member in team.members if not member.is_examples]
        best = max((weights.get(member.name, 0) for member in teachers), default=0)
        return [member for member in teachers if weights.get(member.name, 0) >= RELIABLE * best]
    wanted = set(substance(topic or ""))
    return [member for member in team.members if wanted and wanted <= set(substance(member.expertise))] or team.members


def asked_about(team: TeamConfig, topic: str | None) -> TeamConfig:
    """A fit already weighs its members by topic. Without one, the others could outvote the specialists."""
    members = reliable_on(team, topic)
    if team.fit or len(members) == len(team.members):
        return team
    return replace(team, members=members, chair=next((m.name for m in members if m.name == team.chair), None))


def check_teachers(team: TeamConfig) -> None:
    if team.needs_a_person or team.has_recorded_members:
        raise InputError("teachers are live models: no person, approval or recorded member can take part")
