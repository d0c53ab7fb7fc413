"""A protocol's declaration of what it supports, and finding a protocol by its name."""

import inspect
import os
import pkgutil
import runpy
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from importlib import import_module
from typing import NamedTuple, TypedDict, Unpack

from folkmoot.answers import Kind
from folkmoot.errors import InputError, suggestion
from folkmoot.runtime.run import Run
from folkmoot.types.config import DEFAULT_PROTOCOL, Member, TeamConfig
from folkmoot.types.question import Question
from folkmoot.types.verdict import Verdict

ProtocolFunction = Callable[[Run, Question], Awaitable[Verdict]]


class TurnCount(NamedTuple):
    """One member's turns in a run, for an estimate of its cost."""

    is_blind_first: bool  # it answers blind, with its samples, before the turns that are counted here
    fewest: float
    most: float

    @staticmethod
    def shared(team: TeamConfig, fewest: int, most: int) -> "TurnCount":
        """An equal share of all the turns in the run."""
        return TurnCount(False, fewest / len(team.members), most / len(team.members))


CountTurns = Callable[[TeamConfig, Question, Member], TurnCount]


class Supports(TypedDict, total=False):
    """The arguments of `protocol`."""

    kind: Kind | None
    counts_only: bool
    uses_fit: bool
    debates: bool
    has_one_round: bool
    is_steered: bool
    is_judged: bool
    takes_recorded: bool
    replays_as_vote: bool
    delegates: "Mapping[Kind, Protocol]"
    turns: CountTurns | None


@dataclass(frozen=True, eq=False)
class Protocol:
    """A protocol's function and its declaration. Awaiting `protocol(run, question)` runs it.

    Attributes:
        kind: The one kind of answer that it gives, if it has one. A table's rows are then read as that kind.
        counts_only: It can only count short answers, so even an open-sounding question is asked for one.
        uses_fit: It weighs the votes by `run.fit`.
        debates: Its later rounds argue over the blind votes, so the guards "dissenter" and "reasons" apply.
        has_one_round: It ignores the team's `rounds`.
        is_steered: A person steers it, unless the team has `autopilot`. That is set where nobody can.
        is_judged: A judge's ruling decides, and not the members' last answers.
        takes_recorded: Members that play back recorded replies may take part.
        replays_as_vote: With recorded members alone it is a blind vote, which `evaluate` counts without a run.
        delegates: The protocols to which it hands questions of these kinds.
        turns: Counts a member's turns, for estimates. Without it, each member has one turn in each round.
    """

    name: str
    function: ProtocolFunction
    _: KW_ONLY
    kind: Kind | None = None
    counts_only: bool = False
    uses_fit: bool = False
    debates: bool = False
    has_one_round: bool = False
    is_steered: bool = False
    is_judged: bool = False
    takes_recorded: bool = True
    replays_as_vote: bool = False
    delegates: "Mapping[Kind, Protocol]" = field(default_factory=dict)
    turns: CountTurns | None = None

    def __call__(self, run: Run, question: Question) -> Awaitable[Verdict]:
        return self.function(run, question)

    @property
    def can_vote_blind(self) -> bool:
        """Whether it stops at the blind votes on a question that `is_never_debated`."""
        return self.uses_fit and self.replays_as_vote

    def for_kind(self, kind: Kind) -> "Protocol":
        """The protocol that does the work on a question of this kind."""
        return self.delegates.get(kind, self)

    def count_turns(self, team: TeamConfig, question: Question, member: Member) -> TurnCount:
        """The member's turns if all agree at once, and if they never do."""
        if turns := self.for_kind(question.form.kind).turns:
            return turns(team, question, member)
        if question.is_never_debated and self.can_vote_blind:
            return TurnCount(True, 0, 0)
        dissents = "dissenter" in team.guards and self.debates and team.limits.rounds > 1
        later = team.limits.rounds - 1 if not self.has_one_round and (team.members[1:] or dissents) else 0
        return TurnCount(True, 0, later + (dissents and member is team.members[0]))


def protocol(**supports: Unpack[Supports]) -> Callable[[ProtocolFunction], Protocol]:
    """Declare what a protocol supports. A plain async function is a protocol too, with the defaults.

    Args:
        **supports: Any of the attributes of `Protocol`.

    Example:
        >>> @protocol(counts_only=True, has_one_round=True)
        ... async def plurality(run: Run, question: Question) -> Verdict:
        ...     return run.decide(question, await run.poll(question, blind(question)))
    """
    return lambda function: Protocol(function.__name__, function, **supports)


@cache
def _modules() -> frozenset[str]:
    return frozenset(module.name for module in pkgutil.iter_modules([os.path.dirname(__file__)]))


@cache
def built_in(name: str) -> Protocol | None:
    """The protocol NAME in this package's module NAME, if there is one. It runs no code of the user's."""
    found = getattr(import_module(f"folkmoot.protocols.{name}"), name, None) if name in _modules() else None
    return found if isinstance(found, Protocol) else None


def built_in_names() -> list[str]:
    """The names that users may choose from, with the default first."""
    return sorted(filter(built_in, _modules()), key=lambda name: (name != DEFAULT_PROTOCOL, name))


def find_protocol(name: str) -> Protocol:
    """A built-in protocol, one that a package adds, or `FILE.py:FUNCTION`. The last two run the user's code."""
    if found := built_in(name):
        return found
    if is_in_file(name):
        file, _, function = name.rpartition(":")
        return _from_file(os.path.abspath(file), function)
    from importlib.metadata import entry_points

    added = entry_points(group="folkmoot.protocols")
    if name not in added.names:
        raise InputError(f'there is no protocol "{name}"; {suggestion(name, [*built_in_names(), *added.names])}')
    loaded = added[name].load()
    return loaded if isinstance(loaded, Protocol) else Protocol(name, loaded)


def protocol_of(team: TeamConfig) -> Protocol:
    return find_protocol(team.protocol)


def is_in_file(name: str) -> bool:
    return ".py:" in name


def _from_file(file: str, function: str) -> Protocol:
    if not os.path.isfile(file):
        raise InputError(f"there is no file {file}")
    found = _names_in(file, os.path.getmtime(file)).get(function)
    if isinstance(found, Protocol):
        return found
    if not inspect.iscoroutinefunction(found):
        raise InputError(f'{file} has no "async def {function}(run, question)"')
    return Protocol(function, found)


@cache
def _names_in(file: str, changed: float) -> dict[str, object]:
    return runpy.run_path(file)
