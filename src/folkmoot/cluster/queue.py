"""What a job and its workers agree on."""

import json
import logging
from dataclasses import dataclass, field
from typing import Any, Literal

from dbos import Serializer

from folkmoot.errors import InputError
from folkmoot.models.chat import Usage
from folkmoot.store.database import open_database
from folkmoot.store.postgres import EXAMPLE, Postgres

NAME = "folkmoot"  # of the application, and of its one queue
WORKFLOW = "finish_run"
# DBOS's own is a hash of the code, under which an upgrade would strand queued work. Change it only with the workflow.
VERSION = "1"
POLLING = 0.1  # seconds


class Json(Serializer):
    """DBOS's own is pickle, with which whoever can write to the database could run code on every worker."""

    def serialize(self, data: Any) -> str:
        return json.dumps(data, default=repr)

    def deserialize(self, serialized_data: str) -> Any:
        return json.loads(serialized_data)

    def name(self) -> str:
        return "folkmoot_json"


@dataclass(frozen=True)
class Go:
    """The terms of one go at a job, which is a step of its journal."""

    reuses: bool
    frozen_at: int | None
    ends: float | None  # on the database's clock


@dataclass(frozen=True)
class Outcome:
    """The run's own result is in its journal."""

    spent: Usage = field(default_factory=Usage)
    fault: Literal["halted", "failed"] | None = None
    message: str = ""


def shared_database() -> Postgres:
    if not isinstance(database := open_database(), Postgres):
        raise InputError(f"workers and their jobs meet in PostgreSQL; set FOLKMOOT_DATABASE_URL to {EXAMPLE}")
    return database


class _Briefly(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"Queue: {record.getMessage().strip().partition(chr(10))[0][:300]}"


def log_briefly() -> None:
    """While the database is away, DBOS logs a traceback for each of its retries."""
    (handler := logging.StreamHandler()).setFormatter(_Briefly())
    logger = logging.getLogger("dbos")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.ERROR)
