"""The events of a past run, made again from its journal: those that it gave when live, less the streaming."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from folkmoot.answers import visible
from folkmoot.models.chat import Message, Text, Usage
from folkmoot.runtime.pairs import ORDERS
from folkmoot.runtime.steps import codec
from folkmoot.store.history import StoredStep
from folkmoot.types.config import TeamConfig
from folkmoot.types.events import Aside, AskedAgain, Event, Replied, RoundEnded, RoundStarted
from folkmoot.types.turn import Attempt, Turn, TurnText
from folkmoot.types.verdict import Verdict


@dataclass
class _Round:
    number: int
    title: str
    heard: dict[str, list[Attempt | TurnText]] = field(default_factory=dict)
    asides: list[Aside] = field(default_factory=list)


def replay_events(steps: Sequence[StoredStep], team: TeamConfig, verdict: Verdict | None) -> Iterator[Event]:
    votes = {(v.member, v.round): v.answer for v in verdict.votes} if verdict and verdict.kind != "open" else {}
    cast = {(v.member, v.round): v for v in verdict.votes} if verdict else {}
    seats = {member.name: at for at, member in enumerate(team.members)}
    used = _used(steps)
    for part in _in_order(steps):
        if isinstance(part, Aside):
            yield part
            continue
        members = sorted(part.heard, key=lambda name: seats.get(name, len(seats)))
        yield RoundStarted(part.number, part.title, tuple(members))
        for member in members:
            yield from (aside for aside in part.asides if aside.member == member)
            usage, seconds = used[_turn_of(part.heard[member][-1].place.path)]
            for event in _turn(part.heard[member], votes.get((member, part.number))):
                if isinstance(event, Replied):
                    turn = replace(event.turn, usage=usage, seconds=seconds)
                    if vote := cast.get((member, part.number)):
                        turn = replace(turn, probability=vote.probability, orders=vote.orders)
                        turn = replace(turn, distribution=vote.distribution)
                    event = Replied(turn)
                yield event
        yield from (aside for aside in part.asides if aside.member not in members)
        yield RoundEnded(part.number)


def _turn_of(path: str) -> str:
    return "/".join(path.split("/")[:2])


def _used(steps: Sequence[StoredStep]) -> defaultdict[str, tuple[Usage, float]]:
    """By each turn's replies, with those of any colleagues and of a team that took it."""
    used = defaultdict[str, tuple[Usage, float]](lambda: (Usage(), 0.0))
    for step in (step for step in steps if step.kind == "attempt"):
        if (attempt := codec(Attempt).validate_json(step.result)).final:
            usage, seconds = used[_turn_of(step.path)]
            used[_turn_of(step.path)] = usage + attempt.usage, seconds + attempt.seconds
    return used


def _in_order(steps: Sequence[StoredStep]) -> list[_Round | Aside]:
    """By round; and within one, as they happened. An aside between two turns parts them."""
    parts: list[_Round | Aside] = []
    within: list[Aside] = []
    rounds: dict[tuple[int, str], _Round] = {}
    for step in steps:
        if step.kind == "aside":
            aside = codec(Aside).validate_json(step.result)
            if aside.member is not None:
                within.append(aside)
                continue
            parts.append(aside)
            rounds = {key: each for key, each in rounds.items() if key[0] != aside.round}
        elif step.kind in ("attempt", "said"):
            heard = codec(Attempt if step.kind == "attempt" else TurnText).validate_json(step.result)
            place = heard.place
            # The place of a step in a team that sits as a member is only the end of its path.
            if place.aside or step.path.rpartition("/")[0] != place.path:
                continue
            if (key := (place.round, place.stage)) not in rounds:
                parts.append(rounds.setdefault(key, _Round(*key)))
            rounds[key].heard.setdefault(place.member, []).append(heard)
    for aside in within:
        hosts = [part for part in parts if isinstance(part, _Round) and part.number == aside.round]
        host = next((part for part in hosts if aside.member in part.heard), hosts[0] if hosts else None)
        (host.asides if host else parts).append(aside)
    return sorted(parts, key=lambda part: part.round if isinstance(part, Aside) else part.number)


def _turn(heard: Sequence[Attempt | TurnText], vote: str | None) -> Iterator[Event]:
    last = heard[-1]
    member, number = last.place.member, last.place.round
    attempts = [each for each in heard if isinstance(each, Attempt)]
    if any(each.place.swapped for each in heard):
        said = {each.place.swapped: getattr(each, "error", None) or visible(each.text).strip() for each in heard}
        text = "\n\n".join(f"{ORDERS[swapped]}: {reply}" for swapped, reply in sorted(said.items()))
        yield Replied(Turn(member, number, text, vote))
    elif isinstance(last, TurnText):
        yield Replied(Turn(member, number, last.text, vote))
    elif "/sample-" in last.place.path:
        drawn = sorted(attempts, key=lambda attempt: attempt.place.sample)
        text = "\n\n".join(f"Sample {a.place.sample + 1}: {a.error or visible(a.text)}" for a in drawn)
        yield Replied(Turn(member, number, text, vote))
    else:
        for attempt, following in pairwise(attempts):
            # What a member said before a tool's result or a colleague's reply is told by the aside.
            if attempt.error or not following.place.path.rpartition("/")[2].startswith("after-"):
                yield AskedAgain(member, attempt.error or f"it replied: {attempt.text}")
        yield Replied(
            Turn(
                member,
                number,
                Message("assistant", [Text(visible(last.text).strip()), *last.calls]).written,
                vote,
                last.error,
            )
        )
