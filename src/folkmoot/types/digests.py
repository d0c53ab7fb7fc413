"""Digests that are stored: ids of jobs and runs, keys of reusable replies, and what a fit holds for.

Each is made from an explicit tag and canonical JSON, so that renaming a class or rewording a prompt changes none.
A setting that is empty is left out, so that adding one changes none either. To change a tag or a key below is to
change the stored format.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from datetime import datetime
from numbers import Integral
from typing import Protocol

from folkmoot.models.local.files import weights_mark
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.question import Question


class Digest(Protocol):
    """`digest`, or its counterpart for an earlier format."""

    def __call__(self, tag: str, value: object, length: int = 12) -> str: ...


def digest(tag: str, value: object, length: int = 12) -> str:
    """So many hex digits for a value. A member, a team or a question in it stands for its identity."""
    return hashlib.sha256(canonical([tag, value]).encode()).hexdigest()[:length]


def canonical(value: object) -> str:
    """JSON in ASCII, with sorted keys and no spaces, in which 1.0 is 1."""
    return json.dumps(_data(value), sort_keys=True, separators=(",", ":"))


def plain_digest(value: object, length: int = 12) -> str:
    """A digest of text, numbers and times in lists and tuples, written as ASCII literals.

    It is for what can never be computed again: seeds, steps' paths, and the ids and marks of notes and turns.
    """
    _check_plain(value)
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:length]


def members_digest(team: TeamConfig) -> str:
    """What a fit for ratings or records holds for."""
    return digest("members", {member.name: member for member in team.members})


def voice(member: Member) -> str:
    """Equal for members whose replies to a prompt are samples of the same thing, whatever their names."""
    inner = member.team and [member.team, list(map(voice, member.team.members))]
    return canonical([_voice(member), member.base_url, inner])


def _voice(member: Member) -> dict[str, object]:
    return _given(
        model=member.model,
        weights=member.is_embedded and weights_mark(member.spec.name),
        team=member.team,
        persona=member.persona.strip(),
        expertise=member.expertise,
        framing=member.framing.strip(),
        temperature=member.temperature,
        max_tokens=member.max_tokens,
        reasoning=member.reasoning,
        documents=member.held,
        tools=[tool.__name__ for tool in member.tools],
        writings=member.writings,
        top_p=member.top_p,
        extra_body=member.extra_body,
        web_search=member.web_search,
        mcp=[[server.command, server.url, server.tools] for server in member.mcp],
    )


def _team(team: TeamConfig) -> dict[str, object]:
    """What may not change within a run or a job. Caps, addresses and keys may, since a resume often mends them."""
    memory, fit = team.memory_settings, team.fit
    seats = [
        _given(name=m.name, member=m, role=m.role, stubbornness=m.stubbornness, known_as=memory and m.known_as)
        for m in team.members
    ]
    return _given(
        members=seats,
        protocol=team.protocol,
        rounds=team.limits.rounds,
        seed=team.seed,
        chair=team.chair,
        guards=team.guards,
        approval=team.approval,
        autopilot=team.autopilot,
        run_code=team.run_code,
        # Lessons come from feedback, so they are left out as the notes themselves are.
        memory=memory and [memory.space, memory.budget, [each for each in memory.learn if each != "lessons"]],
        fit=fit and [fit.tally, fit.ask_everyone, fit.trust, fit.choices, fit.descriptions],
        wording=fit and _given(template=fit.template, schema=fit.schema),
        familiar=fit and fit.familiar and [fit.familiar.least_meaning, fit.familiar.least_words],
        examples=team.examples and team.examples.mark,
        pool=team.pool and replace(team.pool, questions=""),
        ratings=team.ratings and replace(team.ratings, questions=""),
        records=team.records and replace(team.records, questions=""),
    )


def _question(question: Question) -> dict[str, object]:
    return _given(
        text=question.text,
        choices=question.choices,
        kind=question.kind,
        documents=question.documents,
        descriptions=question.descriptions,
        schema=question.schema,
        topic=question.topic,
        replies=question.replies,
        probabilities=question.probabilities,
        private=question.private,
        example_vote=question.example_vote,
        ends=question.ends,
        candidates=question.candidates,
        replies_swapped=question.replies_swapped,
        prior=question.prior,
        system=question.system,
        agent=question.agent,
    )


def _given(**settings: object) -> dict[str, object]:
    """Those that are not empty. The number 0 is not empty."""
    return {key: value for key, value in settings.items() if value or type(value) in (int, float)}


def _data(value: object) -> object:
    match value:
        case None | bool() | int() | str():
            return value
        case Integral():  # such as NumPy's
            return int(value)
        case float():
            return int(value) if value.is_integer() else value
        case list() | tuple():
            return list(map(_data, value))
        case Mapping():
            return {str(key): _data(inner) for key, inner in value.items()}
        case bytes():
            return value.hex()
        case Member():
            return _data({**_voice(value), "samples": value.samples})
        case TeamConfig():
            return _data(_team(value))
        case Question():
            return _data(_question(value))
    if is_dataclass(value):  # by the keys under which it is stored
        return _data(_given(**{field.name: getattr(value, field.name) for field in fields(value)}))
    raise TypeError(f"a {type(value).__name__} has no canonical form")


def _check_plain(value: object) -> None:
    if isinstance(value, list | tuple):
        for inner in value:
            _check_plain(inner)
    elif not isinstance(value, str | int | float | datetime | None):
        raise TypeError(f"a {type(value).__name__} is not plain data")
