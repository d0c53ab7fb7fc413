"""Who is running a run. A claim is a file lock, so the system withdraws it the moment its process dies."""

import secrets
from pathlib import Path

from filelock import FileLock, Timeout


class Claim:
    def __init__(self, folder: Path) -> None:
        self.token = secrets.token_hex(12)
        self._file = folder / self.token
        self._lock = FileLock(self._file, thread_local=False)
        self._lock.acquire()

    def release(self) -> None:
        self._lock.release()
        self._file.unlink(missing_ok=True)


def is_held(folder: Path, token: str | None) -> bool:
    """Call inside a transaction: two processes that look at once would take each other for the holder."""
    if token is None or not (folder / token).exists():
        return False
    try:
        with FileLock(folder / token, blocking=False):
            pass
    except Timeout:
        return True
    (folder / token).unlink(missing_ok=True)
    return False
