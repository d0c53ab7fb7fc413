"""A member made from documents: a stand-in for a person or a field."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from folkmoot.errors import InputError
from folkmoot.memory.importing import is_table
from folkmoot.memory.memory import Memory
from folkmoot.memory.notes import id_from
from folkmoot.team.team_file import read_team_file
from folkmoot.types.config import Member, TeamConfig

PERSONA = (
    "You stand in for {name}, and speak in the first person. You hold the views of the passages from your "
    "writings that you are shown. Where they are silent, say so, and do not make up a view."
)


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold()).strip("-")[:60] or "persona"


def persona_team(
    name: str, files: Sequence[Path], model: Member, progress: Callable[[int, int], None], *, trust: bool = False
) -> TeamConfig:
    """A team of the one member, who speaks through `model`. Given team files instead, a team of all their members."""
    member = replace(model, name=name, persona=PERSONA.format(name=name))
    teams = [file for file in files if file.suffix.lower() == ".toml"]
    if teams and len(teams) < len(files):
        raise InputError("give either documents, or the team files of personas to merge, and not both")
    if teams:
        merged = TeamConfig([each for file in teams for each in read_team_file(file, trust=trust).members])
        return TeamConfig([Member(name, team=merged)])
    documents = [file for file in files if not is_table(file)]
    for twin in (file for file in documents if sum(other.name == file.name for other in set(documents)) > 1):
        raise InputError(f'two files are named "{twin.name}", so a citation could mean either; rename one')
    # Named after its files too, so that another persona of this name, or an older one, keeps its own writings.
    space = f"{id_from('persona', sorted({str(file.expanduser().absolute()) for file in files}))[:14]}-{slug(name)}"
    Memory(space).add_all(*files, author=name, progress=progress)
    return TeamConfig([replace(member, writings=space)])
