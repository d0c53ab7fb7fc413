"""Claims across machines. One is held while its process keeps a connection open and a heartbeat going."""

import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

LEASE, HEARTBEAT = 10, 1  # seconds; times are the server's, so machines' clocks need not agree
NOW = "extract(epoch FROM clock_timestamp())"
_RENEW = sa.text(
    f"INSERT INTO leases SELECT unnest(CAST(:tokens AS text[])), pg_backend_pid(), {NOW} "
    "ON CONFLICT (token) DO UPDATE SET backend = excluded.backend, seen = excluded.seen"
)
_END = sa.text(f"DELETE FROM leases WHERE token = :token OR seen < {NOW} - 86400")
# Just after a restart no process has its connection yet, so all are given a lease's time to come back.
_IS_HELD = sa.text(
    f"SELECT extract(epoch FROM pg_postmaster_start_time()) > greatest(seen, {NOW} - {LEASE}) "
    f"OR (seen > {NOW} - {LEASE} AND EXISTS (SELECT FROM pg_stat_get_activity(backend))) "
    "FROM leases WHERE token = :token"
)


class Leases:
    """Those of this process."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine, self._tokens = engine, set[str]()
        self._connection: sa.Connection | None = None
        self._lock, self._is_beating = threading.Lock(), False

    def take(self) -> "Lease":
        lease = Lease(secrets.token_hex(12), self)
        with self._lock:
            self._send(_RENEW, tokens=[lease.token])
            self._tokens.add(lease.token)
            if not self._is_beating:
                self._is_beating = True
                threading.Thread(target=self._beat, name="heartbeat", daemon=True).start()
        return lease

    def is_held(self, connection: sa.Connection, token: str) -> bool:
        return token in self._tokens or bool(connection.scalar(_IS_HELD, {"token": token}))

    def end(self, token: str) -> None:
        """If the server cannot be told, the lease runs out by itself."""
        with self._lock:
            self._tokens.discard(token)
            self._send(_END, token=token)

    def _beat(self) -> None:
        while True:
            time.sleep(HEARTBEAT)
            with self._lock:
                if not self._tokens:
                    self._is_beating = False
                    return self._disconnect()
                self._send(_RENEW, tokens=sorted(self._tokens))

    def _send(self, statement: sa.TextClause, **values: object) -> None:
        for _ in range(2):  # the first may only find out that the server has restarted
            with suppress(sa.exc.DBAPIError):
                self._connected().execute(statement, values)
                return
            self._disconnect()

    def _connected(self) -> sa.Connection:
        if self._connection is None:
            self._connection = self._engine.connect()
            # A lease is worth nothing after a crash, so it need not wait for the disk.
            self._connection.exec_driver_sql("SET synchronous_commit = off")
        return self._connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.invalidate()
            self._connection.close()
        self._connection = None


@dataclass
class Lease:
    token: str
    leases: Leases

    def release(self) -> None:
        self.leases.end(self.token)
