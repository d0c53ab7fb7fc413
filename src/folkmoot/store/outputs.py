"""The files that jobs write for the user: one writer at a time, and no job replaces a file but its own."""

import hashlib
import itertools
import logging
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from folkmoot.errors import InputError
from folkmoot.folders import (
    NeedsOverwrite,
    check_writable,
    data_folder,
    expanded,
    hidden_beside,
    private_folder,
    remove_partials,
    replacing,
)


class Output:
    """A file that this process may replace. `claimed_output` makes one."""

    def __init__(self, path: Path, job: str | None) -> None:
        self.path = path
        self._job = job and _hash(job)
        self._record = data_folder() / "outputs" / _hash(os.path.realpath(path))
        self._replaceable: str | None = None  # the checksum of the content that may be lost

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """A file to write, which takes the output's place once whole. What changed meanwhile is copied first."""
        with replacing(self.path) as partial:
            yield partial
            old, new = _checksum(self.path), _checksum(partial)
            if old not in (None, new, self._replaceable):
                self._keep_copy()
            # Before the file changes, and for both versions, so that a kill leaves it the job's own.
            self._remember(old, new)
        self._replaceable = new

    def write_text(self, text: str) -> None:
        """Replace the output with this text, in UTF-8."""
        with self.replacing() as partial:
            partial.write_text(text, "utf-8", errors="replace")

    def check(self, overwrite: bool, is_from_job: Callable[[], bool]) -> None:
        """Raise `NeedsOverwrite` unless the file may be replaced."""
        found, versions = _checksum(self.path), self._versions()
        if found is None or (self._job, found) in versions:
            self._replaceable = found
        elif overwrite:
            self._replaceable = found
            self._remember(found, found)  # so that resuming the job needs no second leave
        elif any(checksum == found for _, checksum in versions):
            raise NeedsOverwrite(f"{self.path} already exists, from another command or other input or settings")
        elif any(job == self._job for job, _ in versions):
            raise NeedsOverwrite(f"{self.path} has been changed since it was written")
        elif versions or not is_from_job():
            raise NeedsOverwrite(f"{self.path} already exists")

    def _versions(self) -> list[tuple[str, str]]:
        """Each as the job that may replace it, and its checksum."""
        try:
            return [line.partition(" ")[::2] for line in self._record.read_text("ascii", "replace").splitlines()]
        except OSError:
            return []

    def _remember(self, old: str | None, new: str | None) -> None:
        if self._job is None or new is None:
            return
        versions = {(self._job, new), *(version for version in self._versions() if version[1] == old)}
        # With no record the file is only better protected, so a home that cannot be written stops nothing.
        with suppress(OSError):
            private_folder(self._record.parent)
            self._record.touch(0o600)
            self._record.write_text("".join(f"{job} {checksum}\n" for job, checksum in sorted(versions)), "ascii")

    def _keep_copy(self) -> None:
        copies = (self.path.with_name(f"earlier-{number}-{self.path.name}") for number in itertools.count(1))
        with replacing(copy := next(each for each in copies if not os.path.lexists(each))) as partial:
            partial.touch(0o600)
            shutil.copy2(self.path, partial)
        logging.getLogger("folkmoot").warning("%s may have been edited, so it is kept as %s.", self.path, copy)


@contextmanager
def claimed_output(
    path: str | os.PathLike[str],
    job: str | None,
    overwrite: bool,
    inputs: Iterable[object] = (),
    is_from_job: Callable[[], bool] = lambda: False,
) -> Iterator[Output]:
    """Hold a file for a job, or refuse it before anything is spent.

    Args:
        path: The file. It may be missing, empty, or just as this job last wrote it.
        job: The same for every go at one job; `None` for work that has no second go.
        overwrite: Whether any other file may be replaced.
        inputs: What the job reads. None of these is replaced, even with `overwrite`.
        is_from_job: Whether a file of which there is no record came from this job. If so, it is replaced, and a
            copy is kept in case it was edited.
    """
    target = expanded(path)
    check_writable(target, *inputs)
    # Beside the file, so that it also holds between home folders.
    lock = FileLock(hidden_beside(target, "lock"), blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another job is already running and writing {target}; wait for it, or stop it") from None
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror or error}") from None
    try:
        remove_partials(target)
        output = Output(target, job)
        output.check(overwrite, is_from_job)
        yield output
    finally:
        with suppress(OSError):
            os.unlink(lock.lock_file)  # while it is held, or it might be the next holder's
        lock.release()


def _checksum(path: Path) -> str | None:
    """`None` if there is nothing to lose."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() if file.peek(1) else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot read {path}, to see whether it may be replaced: {error.strerror}") from None


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]
