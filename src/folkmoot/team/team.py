"""The team, as a program uses it."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from folkmoot.answers import Kind
from folkmoot.core.question import Question
from folkmoot.core.verdict import Verdict
from folkmoot.errors import InputError
from folkmoot.team.blocking import wait_for
from folkmoot.team.documents import read_document
from folkmoot.team.roster import Roster
from folkmoot.team.sitting import sit
from folkmoot.team.team_file import read_team_file

StrPath = str | os.PathLike[str]


class Team(Roster):
    """Members, a protocol and limits. `Team()` is three members on the embedded model."""

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """The team in a team file."""
        return cls(**vars(read_team_file(Path(path))))

    async def aask(
        self,
        question: str,
        *,
        choices: Sequence[str] = (),
        kind: Kind = "auto",
        files: Iterable[StrPath] = (),
        run_id: str | None = None,
    ) -> Verdict:
        """Put a question to the team. Asking again with the same `run_id` resumes that run."""
        return await sit(self, pose(question, choices, kind, files), run_id)

    def ask(
        self,
        question: str,
        *,
        choices: Sequence[str] = (),
        kind: Kind = "auto",
        files: Iterable[StrPath] = (),
        run_id: str | None = None,
    ) -> Verdict:
        """`aask`, for code that is not async. It also works in a notebook."""
        return wait_for(self.aask(question, choices=choices, kind=kind, files=files, run_id=run_id))


def pose(text: str, choices: Sequence[str], kind: Kind, files: Iterable[StrPath]) -> Question:
    if isinstance(choices, str) or isinstance(files, str | os.PathLike):
        raise InputError('"choices" and "files" are lists, even of one item')
    return Question(text, tuple(map(str, choices or ())), kind, tuple(read_document(Path(file)) for file in files))
