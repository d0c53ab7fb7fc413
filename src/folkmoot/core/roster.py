"""A team's settings, checked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice

from folkmoot.core.fit import Fit, Pool
from folkmoot.core.limits import Limits
from folkmoot.core.member import LONGEST_NAME, Member
from folkmoot.errors import InputError, suggestion
from folkmoot.memory.settings import MemorySettings
from folkmoot.models.spec import DEFAULT_MODEL

MOST_MEMBERS = 100
MOST_SEATS = 1000  # with those of the teams that sit as members
DEEPEST_TEAM = 8
GUARDS = ("dissenter", "facts", "reasons")

EMBEDDED_MEMBERS = tuple(
    Member(name, DEFAULT_MODEL, persona, max_tokens=400)
    for name, persona in (
        ("ada", "You are a careful analyst who works step by step."),
        ("bo", "You are a sceptic who looks for what could be wrong."),
        ("cy", "You are a practical expert who gets to the point."),
    )
)


@dataclass(frozen=True)
class Roster:
    """All that a team is, without what it can do: this is what a team file and the journal hold."""

    members: Sequence[Member] = EMBEDDED_MEMBERS
    _: KW_ONLY
    protocol: str = "moot"
    limits: Limits = field(default_factory=Limits)
    seed: int = 0
    chair: str | None = None
    guards: Sequence[str] = ()
    approval: bool = False
    autopilot: bool = False
    run_code: bool = False
    memory: MemorySettings | str | None = None
    fit: Fit | None = field(default=None, repr=False)
    pool: Pool | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "members", tuple(self.members))
        if not 1 <= len(self.members) <= MOST_MEMBERS:
            raise InputError(f"a team has from 1 to {MOST_MEMBERS} members, not {len(self.members)}")
        names = Counter(member.name for member in self.members)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise InputError(f'two members are named "{repeated[0]}"; give each its own name')
        if self.chair is not None and self.chair not in names:
            raise InputError(f'the chair "{self.chair}" is not a member; {suggestion(self.chair, names)}')
        if isinstance(self.guards, str):
            raise InputError('"guards" is a list, even of one item')
        for guard in set(self.guards) - set(GUARDS):
            raise InputError(f'there is no guard "{guard}"; {suggestion(guard, GUARDS)}')
        object.__setattr__(self, "guards", tuple(sorted(set(self.guards))))
        if self.memory is not None and not isinstance(self.memory, MemorySettings):
            object.__setattr__(self, "memory", MemorySettings(self.memory))
        if sum(1 for _ in islice(self.everyone(), MOST_SEATS + 1)) > MOST_SEATS:
            raise InputError(f"with the teams that sit in it, a team has up to {MOST_SEATS:,} members")
        if self.depth > DEEPEST_TEAM:
            raise InputError(f"teams sit within teams up to {DEEPEST_TEAM} deep")

    def everyone(self) -> Iterator[Member]:
        """Its members, and those of the teams that sit in it."""
        for member in self.members:
            yield member
            yield from member.team.everyone() if member.team else ()

    @property
    def remembering(self) -> MemorySettings | None:
        """Its memory, which by now is never a bare name."""
        return self.memory if isinstance(self.memory, MemorySettings) else None

    @property
    def depth(self) -> int:
        return 1 + max(member.team.depth if member.team else 0 for member in self.members)

    @property
    def needs_a_person(self) -> bool:
        return self.approval or any(member.needs_a_person for member in self.members)

    @property
    def procedure(self) -> tuple[object, ...]:
        """All that shapes its work, but for its members' own voices and its caps."""
        seats = [(member.name, member.role, member.stubbornness, member.samples) for member in self.members]
        fit = self.fit and (self.fit.tally_digest, self.fit.ask_everyone, self.fit.trust)
        switches = self.guards, self.approval, self.autopilot, self.run_code
        memory = [self.memory, [member.known_as for member in self.members]] if self.memory else []
        pool = [self.pool.sharpening, self.pool.weights] if self.pool else []
        shown = [self.fit.choices, self.fit.descriptions] if self.fit and self.fit.choices else []
        return seats, self.protocol, self.limits.rounds, self.seed, self.chair, switches, fit, *memory, *pool, *shown


def names_after(models: Sequence[str]) -> list[str]:
    """Names for members who were given none: each model's own, numbered where they repeat."""
    short = [model.split(":", 1)[-1].rstrip("/").split("/")[-1][: LONGEST_NAME - 5] or "member" for model in models]
    return [f"{name}#{short[: i + 1].count(name)}" if short.count(name) > 1 else name for i, name in enumerate(short)]
