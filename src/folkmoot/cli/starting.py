"""The command `init`."""

import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from folkmoot.cli.exits import reported
from folkmoot.cli.text import command, inert
from folkmoot.errors import InputError


def init(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="Where to write it.")] = Path("team.toml"),
) -> None:
    """Write a commented team file, which shows how to seat hosted, Ollama and larger embedded models."""
    with reported():
        try:
            opened = file.open("xb")
        except FileExistsError:
            raise InputError(f"{file} already exists; name another file, or delete that one") from None
        except OSError as error:
            raise InputError(f"cannot write {file}: {error.strerror}") from None
        try:
            with opened:
                opened.write(files("folkmoot.team").joinpath("starter.toml").read_bytes())
        except OSError as error:
            file.unlink()
            raise OSError(error.errno, error.strerror, str(file)) from None
        ask = f'{command()} ask --team {shlex.quote(str(file))} "your question"'
        print(inert(f"Wrote {file}. Choose its models, then: {ask}"))
