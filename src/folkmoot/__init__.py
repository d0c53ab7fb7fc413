"""Folkmoot puts a question to a team of language models, and returns a verdict."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from folkmoot.core.limits import Limits
    from folkmoot.core.member import Member
    from folkmoot.core.question import Document
    from folkmoot.core.verdict import Verdict
    from folkmoot.distillation.distill import distill
    from folkmoot.distillation.selfplay import selfplay
    from folkmoot.errors import FolkmootError, InputError
    from folkmoot.evaluation.batching import batch
    from folkmoot.evaluation.eval_job import evaluate
    from folkmoot.evaluation.feedback import feedback
    from folkmoot.evaluation.fit_job import fit
    from folkmoot.memory.memory import Memory
    from folkmoot.memory.notes import Note
    from folkmoot.memory.settings import MemorySettings
    from folkmoot.simulation.simulating import simulate
    from folkmoot.team.team import Team

__all__ = [
    "Document",
    "FolkmootError",
    "InputError",
    "Limits",
    "Member",
    "Memory",
    "MemorySettings",
    "Note",
    "Team",
    "Verdict",
    "batch",
    "distill",
    "evaluate",
    "feedback",
    "fit",
    "selfplay",
    "simulate",
]

# Imported on first use, so that `folkmoot --help` loads none of them.
_HOMES = {
    "Document": "core.question",
    "FolkmootError": "errors",
    "InputError": "errors",
    "Limits": "core.limits",
    "Member": "core.member",
    "Memory": "memory.memory",
    "MemorySettings": "memory.settings",
    "Note": "memory.notes",
    "Team": "team.team",
    "Verdict": "core.verdict",
    "batch": "evaluation.batching",
    "distill": "distillation.distill",
    "evaluate": "evaluation.eval_job",
    "feedback": "evaluation.feedback",
    "fit": "evaluation.fit_job",
    "selfplay": "distillation.selfplay",
    "simulate": "simulation.simulating",
}


def __getattr__(name: str) -> object:
    if name == "game":
        return import_module("folkmoot.game")
    if name not in _HOMES:
        raise AttributeError(f"module 'folkmoot' has no attribute {name!r}")
    return getattr(import_module(f"folkmoot.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
