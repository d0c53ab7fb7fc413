"""A real PostgreSQL on loopback, in a folder of its own."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg


def programs():
    """Their folder, if PostgreSQL is installed. Debian keeps them off the path."""
    found = [*filter(None, [shutil.which("initdb")]), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return Path(found[0]).resolve().parent if found else None


class PostgresServer:
    def __init__(self, *, syncs=False):
        self._folder, self._password = Path(tempfile.mkdtemp(prefix="folkmoot-postgres-")), secrets.token_hex(8)
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        (self._folder / "password").write_text(self._password)
        for path in (self._folder, self._folder / "password") if self._user else ():
            shutil.chown(path, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run(
            "initdb", "--no-sync", "-U", "test", "-A", "password", "--pwfile=password", "-E", "UTF8", "--locale=C.UTF-8"
        )
        settings = f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\nfsync={syncs}\n"
        (self._folder / "data/postgresql.conf").write_text(f"{settings}max_connections=300\n")
        self.start()

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)

    def start(self):
        self._run("pg_ctl", "-l", "log", "start")
        self.started = time.monotonic()

    def stop(self):
        """As in a crash."""
        self._run("pg_ctl", "-m", "immediate", "stop")

    def new_database(self):
        name, root = f"test_{secrets.token_hex(6)}", f"postgresql://test:{self._password}@127.0.0.1:{self.port}"
        with psycopg.connect(f"{root}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{root}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)
