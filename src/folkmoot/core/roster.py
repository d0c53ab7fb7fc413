"""A team's settings, checked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from folkmoot.core.fit import Fit
from folkmoot.core.limits import Limits
from folkmoot.core.member import LONGEST_NAME, Member
from folkmoot.errors import InputError, suggestion
from folkmoot.models.spec import DEFAULT_MODEL

MOST_MEMBERS = 100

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
    fit: Fit | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "members", tuple(self.members))
        if not 1 <= len(self.members) <= MOST_MEMBERS:
            raise InputError(f"a team has from 1 to {MOST_MEMBERS} members, not {len(self.members)}")
        names = Counter(member.name for member in self.members)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise InputError(f'two members are named "{repeated[0]}"; give each its own name')
        if self.chair is not None and self.chair not in names:
            raise InputError(f'the chair "{self.chair}" is not a member; {suggestion(self.chair, names)}')


def names_after(models: Sequence[str]) -> list[str]:
    """Names for members who were given none: each model's own, numbered where they repeat."""
    short = [model.split(":", 1)[-1].rstrip("/").split("/")[-1][: LONGEST_NAME - 5] or "member" for model in models]
    return [f"{name}#{short[: i + 1].count(name)}" if short.count(name) > 1 else name for i, name in enumerate(short)]
