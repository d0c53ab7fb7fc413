"""What is stored of a server's job: its order, and a folder for its files."""

import json
from pathlib import Path

from pydantic import BaseModel

from folkmoot.folders import data_folder
from folkmoot.server.job_requests import JobRequest
from folkmoot.store import orders
from folkmoot.store.database import open_database

KINDS = ("batch", "fit", "eval")


class JobSpec(BaseModel):
    order: JobRequest
    name: str  # of the table
    team: str | None  # as the journal holds one


def spec_of(order: orders.Order) -> JobSpec:
    return JobSpec.model_validate_json(order.spec or "")


def job_folder(job_id: str) -> Path:
    return data_folder() / "jobs" / job_id


def command_of(job_id: str) -> str:
    """What the journal holds, for the job's runs, in the place of a command line."""
    return json.dumps({"order": job_id})


def tables_in_use() -> set[str]:
    return {spec_of(order).order.table for order in orders.of_kinds(open_database(), KINDS)}
