"""Read answers, rankings and sections out of what models write. Pure: no I/O."""

from folkmoot.answers.form import Form, Kind, label
from folkmoot.answers.given import read_given
from folkmoot.answers.grouping import group
from folkmoot.answers.guessing import guess_kind, is_conversation
from folkmoot.answers.headlines import headline
from folkmoot.answers.objects import fault_in
from folkmoot.answers.rankings import read_ranking
from folkmoot.answers.reading import is_prose, read, withdraws
from folkmoot.answers.sections import read_sections
from folkmoot.answers.thinking import visible

__all__ = [
    "Form",
    "Kind",
    "fault_in",
    "group",
    "guess_kind",
    "headline",
    "is_conversation",
    "is_prose",
    "label",
    "read",
    "read_given",
    "read_ranking",
    "read_sections",
    "visible",
    "withdraws",
]
