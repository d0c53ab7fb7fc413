"""Opening the database, bringing it up to date, and transactions on it."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock

from folkmoot.errors import InputError, StorageError
from folkmoot.folders import data_folder

REVISION = "0004"
PATIENCE = 60  # seconds to wait for another process's write


class Database:
    """SQLite in WAL mode, which any number of processes on one machine can share."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.claims = file.with_name(f"{file.name}-claims")
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(file)), connect_args={"timeout": PATIENCE}, hide_parameters=True
        )
        sa.event.listen(self._engine, "connect", _configure)
        sa.event.listen(self._engine, "begin", _begin)
        self._readers = self._engine.execution_options(only_reads=True)
        with self._explained():
            # Questions and replies are private.
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.claims.mkdir(exist_ok=True)
            # The switch to WAL does not wait its turn as writes do, so first connections go one at a time.
            with FileLock(self.claims / "opening"), self.transaction() as connection:
                self._migrate(connection)

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        with self._explained(), self._engine.begin() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent view, which keeps no writer waiting."""
        with self._explained(), self._readers.begin() as connection:
            yield connection

    def scrub(self) -> None:
        """Empty the write-ahead log, in which the earlier content of changed rows lingers."""
        with self._explained(), closing(self._engine.raw_connection()) as connection:
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DatabaseError, OSError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", error)
            raise StorageError(
                f"cannot use the journal {self.file}: {cause}. If the disk is full, free some space; "
                "FOLKMOOT_HOME moves the journal to another folder."
            ) from error

    def _migrate(self, connection: sa.Connection) -> None:
        found = None
        if sa.inspect(connection).has_table("alembic_version"):
            found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if found is not None and found > REVISION:
            raise StorageError(f"the journal {self.file} was written by a newer Folkmoot; upgrade this one.")
        if found != REVISION:
            from alembic import command, config

            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
            command.upgrade(settings, REVISION)


def _begin(connection: sa.Connection) -> None:
    # Taking the write lock first: a reader that upgrades fails at once if another process wrote meanwhile.
    connection.exec_driver_sql("BEGIN" if connection.get_execution_options().get("only_reads") else "BEGIN IMMEDIATE")


def _configure(connection: Any, _: object) -> None:
    connection.isolation_level = None
    # SQLite's own knows only ASCII.
    connection.create_function("lower", 1, lambda text: text and str(text).lower(), deterministic=True)
    # NORMAL survives any death of the process. A power cut may cost the last steps, and damages nothing.
    for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def open_database() -> Database:
    """The database in the data folder, opened once in each process."""
    if os.environ.get("FOLKMOOT_DATABASE_URL"):
        raise InputError("this version stores runs in SQLite only; unset FOLKMOOT_DATABASE_URL")
    return _opened(data_folder() / "folkmoot.db", os.getpid())


@lru_cache(maxsize=4)
def _opened(file: Path, process: int) -> Database:
    return Database(file)
