"""How a team uses a memory."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from folkmoot.errors import InputError, suggestion
from folkmoot.memory.notes import check_space

USUAL = ("core", "facts", "insights", "notes")
# Not usual: "documents" shares what members hold in private, and "lessons" cost accuracy (docs/results.md).
LEARNABLE = (*USUAL, "documents", "lessons")
BUDGETS = range(50, 100_001)


@dataclass(frozen=True)
class MemorySettings:
    """The table [memory] of a team file. docs/memory.md describes each key."""

    space: str
    _: KW_ONLY
    budget: int = 600
    learn: Sequence[str] = USUAL

    def __post_init__(self) -> None:
        check_space(self.space)
        if self.budget not in BUDGETS:
            raise InputError(f'"budget" is from {BUDGETS[0]} to {BUDGETS[-1]:,} tokens, not {self.budget}')
        if isinstance(self.learn, str):
            raise InputError('"learn" is a list, even of one item')
        for unknown in sorted(set(self.learn) - set(LEARNABLE)):
            raise InputError(f'a team cannot learn "{unknown}"; {suggestion(unknown, LEARNABLE)}')
        object.__setattr__(self, "learn", tuple(sorted(set(self.learn))))
