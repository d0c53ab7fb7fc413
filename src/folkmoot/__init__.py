"""Folkmoot puts a question to a team of language models, and returns a verdict."""

from importlib import import_module
from typing import TYPE_CHECKING

from folkmoot import display

if TYPE_CHECKING:
    from folkmoot.distillation.distill import distill
    from folkmoot.distillation.selfplay import selfplay
    from folkmoot.errors import FolkmootError, InputError
    from folkmoot.evaluation.eval_job import evaluate
    from folkmoot.fitting.feedback import feedback
    from folkmoot.fitting.fit_job import fit
    from folkmoot.jobs.batch import batch
    from folkmoot.memory.memory import Memory
    from folkmoot.memory.notes import Note
    from folkmoot.reviewing.review import review
    from folkmoot.simulation.simulate import simulate
    from folkmoot.team.team import Team
    from folkmoot.types.config import Limits, Member, MemorySettings
    from folkmoot.types.examples import ExampleSet
    from folkmoot.types.mcp import McpServer
    from folkmoot.types.question import Document
    from folkmoot.types.tools import needs_approval
    from folkmoot.types.verdict import Verdict

__all__ = [
    "Document",
    "ExampleSet",
    "FolkmootError",
    "InputError",
    "Limits",
    "McpServer",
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
    "needs_approval",
    "review",
    "selfplay",
    "simulate",
]

# Imported on first use, so that `folkmoot --help` loads none of them.
_HOMES = {
    "Document": "types.question",
    "ExampleSet": "types.examples",
    "FolkmootError": "errors",
    "InputError": "errors",
    "Limits": "types.config",
    "McpServer": "types.mcp",
    "Member": "types.config",
    "Memory": "memory.memory",
    "MemorySettings": "types.config",
    "Note": "memory.notes",
    "Team": "team.team",
    "Verdict": "types.verdict",
    "batch": "jobs.batch",
    "distill": "distillation.distill",
    "evaluate": "evaluation.eval_job",
    "feedback": "fitting.feedback",
    "fit": "fitting.fit_job",
    "needs_approval": "types.tools",
    "review": "reviewing.review",
    "selfplay": "distillation.selfplay",
    "simulate": "simulation.simulate",
}

display.renderer = lambda result, format: import_module("folkmoot.render.results").render(result, format)


def __getattr__(name: str) -> object:
    if name in ("events", "game", "protocols"):
        return import_module(f"folkmoot.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'folkmoot' has no attribute {name!r}")
    return getattr(import_module(f"folkmoot.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
