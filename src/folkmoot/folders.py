"""Where Folkmoot keeps its files, and how it writes the user's."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from folkmoot.errors import InputError, StorageError


def data_folder() -> Path:
    """The folder of the journal."""
    home = os.environ.get("FOLKMOOT_HOME")
    return Path(home).expanduser().absolute() if home else platformdirs.user_data_path("folkmoot")


def cache_folder() -> Path:
    """The folder of converted models, all of which can be made again."""
    cache = os.environ.get("FOLKMOOT_CACHE")
    return Path(cache).expanduser().absolute() if cache else platformdirs.user_cache_path("folkmoot")


def check_writable(path: Path, *inputs: object) -> None:
    """Refuse, before anything is spent, a file that could not be written or that is one of the `inputs`."""
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: it must be a file in a folder that exists and can be written to")
    if any(isinstance(given, str | os.PathLike) and Path(given).resolve() == path.resolve() for given in inputs):
        raise InputError(f"{path} is also an input; write to another file")


def made_folder(path: str | os.PathLike[str]) -> Path:
    """A folder to write to, made now so that it cannot fail once money has been spent."""
    folder = Path(os.path.expanduser(path)).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None
    check_writable(folder / "any file")
    return folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is whole."""
    partial = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        yield partial
        partial.replace(path)
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        partial.unlink(missing_ok=True)


def size_text(count: int) -> str:
    """Of bytes."""
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.{0 if count >= 1e7 else 1}f} MB"
