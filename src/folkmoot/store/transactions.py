"""What every kind of database offers: transactions, claims, and migration to the present format."""

import asyncio
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

import sqlalchemy as sa

from folkmoot.errors import StorageError

T = TypeVar("T")
REVISION = "0008"
PATIENCE = 60  # seconds to wait for another process's write, or for a server to come back
RETRY = 0.25  # seconds


class Unreachable(StorageError):
    """The same transaction may well succeed in a moment."""


class Claim(Protocol):
    """A process's hold on what it is running, which ends when the process does."""

    token: str

    def release(self) -> None: ...


class Database(ABC):
    name: str  # for messages, so without a password
    is_shared = False  # between machines, so that a claim can lapse while its process lives

    @abstractmethod
    def transaction(self, *, alone: bool = True) -> AbstractContextManager[sa.Connection]:
        """Of those that are `alone`, one runs at a time. So they may decide what to write by what they read."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[sa.Connection]:
        """One consistent view, which keeps no writer waiting."""

    @abstractmethod
    def claim(self) -> Claim: ...

    @abstractmethod
    def is_held(self, connection: sa.Connection, token: str | None) -> bool: ...

    @abstractmethod
    def scrub(self) -> None:
        """Remove, as far as can be done from here, what lingers of changed and deleted rows."""

    @abstractmethod
    def shrink(self) -> None:
        """Give back the room of deleted rows."""

    @abstractmethod
    def size(self) -> int:
        """In bytes."""

    def do(self, work: Callable[[sa.Connection], T], *, alone: bool = True) -> T:
        """A transaction that outlasts a restart of the server. `work` may be repeated, even after it was committed."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                with self.transaction(alone=alone) as connection:
                    return work(connection)
            except Unreachable:
                if time.monotonic() > deadline:
                    raise
                time.sleep(RETRY)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sqlite3.Error, OSError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", error)
            raise self._fault(error, f"cannot use the journal {self.name}: {' '.join(str(cause).split())}.") from error

    @abstractmethod
    def _fault(self, error: Exception, message: str) -> StorageError: ...

    def _migrate(self, connection: sa.Connection) -> None:
        found = None
        if sa.inspect(connection).has_table("alembic_version"):
            found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if found is not None and found > REVISION:
            raise StorageError(f"the journal {self.name} was written by a newer Folkmoot, or by another program.")
        if found != REVISION:
            from alembic import command, config

            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
            command.upgrade(settings, REVISION)


def upsert(build: Callable[[Any], sa.Insert]) -> Callable[[sa.Connection], sa.Insert]:
    """Each dialect has an `insert` of its own that can say what to do on a conflict. `build` is given that."""
    built = cache(lambda dialect: build(import_module(f"sqlalchemy.dialects.{dialect}").insert))
    return lambda connection: built(connection.dialect.name)


class Statement:
    """A statement that runs for every model call, and so is compiled once and given straight to SQLite's driver.

    That takes a tenth of the time that SQLAlchemy's own execution does. Its columns must be text or numbers, which
    need no conversion. It may be given as an `upsert`.
    """

    def __init__(self, statement: sa.ClauseElement | Callable[[sa.Connection], sa.Insert]) -> None:
        self._statement: Any = statement
        self._compiled: dict[tuple[str, ...], tuple[str, list[str]]] = {}  # the SQL, and its parameters' order

    def run(self, connection: sa.Connection, parameters: Mapping[str, object]) -> Any:
        """Execute it. Returns a cursor, of which `fetchall` and `rowcount` may be used."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self._for(connection), parameters)
        if (names := tuple(parameters)) not in self._compiled:
            compiled = self._for(connection).compile(connection, column_keys=list(names))
            self._compiled[names] = str(compiled), compiled.positiontup
        sql, order = self._compiled[names]
        driver: Any = connection.connection.dbapi_connection
        return driver.execute(sql, [*map(parameters.__getitem__, order)])

    def _for(self, connection: sa.Connection) -> Any:
        return self._statement(connection) if callable(self._statement) else self._statement


class _Write(NamedTuple):
    work: Callable[[sa.Connection], object]
    then: Callable[[], None]
    committed: asyncio.Future[None]


class GroupCommit:
    """Commits in one transaction all the writes that an event loop's tasks ask for in one turn of the loop.

    A commit costs several times what a small write does, so many calls at once then cost little more than one.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Write] = []

    def add(self, work: Callable[[sa.Connection], object], then: Callable[[], None]) -> asyncio.Future[None]:
        """The future ends once `work` is committed and `then` was called. Cancelling it prevents neither."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self.flush)
        self._waiting.append(_Write(work, then, committed := loop.create_future()))
        return committed

    def flush(self) -> None:
        """Commit what is waiting now."""
        writes, self._waiting = self._waiting, []
        if writes:
            self._commit(writes)

    def _commit(self, writes: list[_Write]) -> None:
        try:
            self._database.do(lambda connection: [write.work(connection) for write in writes], alone=False)
        except Exception as error:
            # One that cannot be stored fails alone, unless the database is out of reach.
            if writes[1:] and not isinstance(error.__cause__, sqlite3.OperationalError):
                for write in writes:
                    self._commit([write])
            for write in writes:
                if not write.committed.done():
                    write.committed.set_exception(error)
            return
        for write in writes:
            write.then()
            if not write.committed.done():
                write.committed.set_result(None)
