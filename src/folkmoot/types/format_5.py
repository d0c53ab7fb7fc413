"""The digests of stored format 5, by which its jobs, reusable replies and fits are still found.

They cannot be rewritten by a migration: they are one-way, and their inputs, such as the path of a batch's output, were
not stored. They were made from Python's `repr`, so this file spells out the names, the order and the wording that
format 5 had. Nothing in it may follow a change elsewhere.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from folkmoot.models.chat import Line
from folkmoot.models.local.files import weights_mark
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.digests import Digest, digest, voice
from folkmoot.types.question import Document, Question

_QUESTION = ("text", "choices", "kind", "documents", "descriptions", "schema", "topic", "replies", "private")
_LINE = ("heading", "options", "opening", "sentences", "form", "picks", "fresh")
# By the tag of a digest: the class of the records in its value, and its fields.
_RECORDS = {"lineup": ("Seat", "name", "kind", "model"), "scenario": ("Cast", "parts", "referee")}


def digest_5(tag: str, value: object, length: int = 12) -> str:
    """What format 5 made of the arguments of `digest`."""
    if tag == "member" and isinstance(value, Member):
        return _member(value)
    return _hashed(_converted(value, tag), length)


def digest_in_use(is_stored: Callable[[Digest], bool]) -> Digest:
    """The digest by which to name something: that of format 5 if it `is_stored` under that, or else today's."""
    return digest_5 if is_stored(digest_5) else digest


def reply_key_5(member: Member, seed: int, sample: int, sent: Sequence[tuple[str, str]], shape: Sequence[Line]) -> str:
    lines = [tuple(getattr(line, name) for name in _LINE) for line in shape]
    return _hashed([_voice(member), seed, sample, list(sent), lines], 32)


@dataclass(frozen=True)
class _Literal:
    text: str

    def __repr__(self) -> str:
        return self.text


def _record(value: object, name: str, *fields: str) -> _Literal:
    written = (f"{field}={_converted(getattr(value, field), '')!a}" for field in fields)
    return _Literal(f"{name}({', '.join(written)})")


def _converted(value: object, tag: str) -> object:
    match value:
        case None | int() | float() | str() | bytes():
            return value
        case list() | tuple():
            return type(value)(_converted(inner, tag) for inner in value)
        case dict():
            return {key: _converted(inner, tag) for key, inner in value.items()}
        case Member():
            return _member(value)
        case TeamConfig():
            return _procedure(value), [_member(member) for member in value.members]
        case Question():
            return _record(value, "Question", *_QUESTION)
        case Document():
            return _record(value, "Document", "name", "text", "is_file")
    return _record(value, *_RECORDS[tag])


def _hashed(value: object, length: int = 12) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:length]


def _member(member: Member) -> str:
    return _hashed([_voice(member, "http://server"), member.samples])


def _voice(member: Member, address: str | None = None) -> tuple[object, ...]:
    feeling, persona, team = member.framing.strip(), member.persona.strip(), member.team
    added = [
        member.expertise and f"Your field is {member.expertise}.",
        f"You feel {feeling}." if feeling.isalpha() else feeling,
    ]
    character = (
        " ".join(filter(None, [persona or "You are a careful, honest expert.", *added])) if any(added) else persona
    )
    temperature = None if member.temperature is None else float(member.temperature)
    inner = team and (_procedure(team), [_voice(each, address) for each in team.members])
    documents, tools = _converted(tuple(member.held), ""), [tool.__name__ for tool in member.tools]
    more = filter(
        None, [documents, tools, inner, member.writings, member.is_embedded and weights_mark(member.spec.name)]
    )
    # Format 5 had no such settings, so nothing that it stored is of a member that has one.
    newer = (
        [voice(member)]
        if any([member.reasoning, member.top_p, member.extra_body, member.web_search, member.mcp])
        else []
    )
    url = member.base_url and (address or member.base_url)
    return member.model, character, temperature, member.max_tokens, url, *map(ascii, more), *newer


def _procedure(team: TeamConfig) -> tuple[object, ...]:
    seats = [(member.name, member.role, member.stubbornness, member.samples) for member in team.members]
    switches = team.guards, team.approval, team.autopilot, team.run_code
    fit, more = None, list[object]()
    if team.fit:
        trust = {case: _record(each, "Trust", "calibration", "answer_above") for case, each in team.fit.trust.items()}
        fit = _hashed(team.fit.tally), team.fit.ask_everyone, trust
    if memory := team.memory_settings:
        more += _record(memory, "MemorySettings", "space", "budget", "learn"), [m.known_as for m in team.members]
    if team.pool:
        more += team.pool.sharpening, team.pool.weights
        more += [team.pool.base_rate, team.pool.neutral] * (team.pool.format != 5)  # so that it matches nothing stored
    return seats, team.protocol, team.limits.rounds, team.seed, team.chair, switches, fit, *more
