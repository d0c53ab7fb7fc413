"""How the command ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from folkmoot.cli.text import as_typed, tell
from folkmoot.errors import FolkmootError, InputError
from folkmoot.folders import NeedsOverwrite

DECIDED, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 2, 3, 130


@contextmanager
def reported() -> Iterator[None]:
    """Turn an error that the user can act on into one message and an exit status."""
    try:
        yield
        sys.stdout.flush()
    except NeedsOverwrite as error:
        tell(f"Error: {error.reason}; write to another place, or give --overwrite to replace it")
        raise typer.Exit(BAD_INPUT) from None
    except FolkmootError as error:
        tell(f"Error: {as_typed(str(error))}")
        raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else UNDECIDED) from None
    except OSError as error:
        # Python flushes standard output again on exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            tell(f"Error: cannot use {error.filename or 'the output'}: {error.strerror or error}")
        raise typer.Exit(UNDECIDED) from None
