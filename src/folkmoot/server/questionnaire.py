"""What a study asks its participants afterwards, and its results as a table."""

import json
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from pydantic import Field

from folkmoot.game.episode import load_episode
from folkmoot.server.request_body import RequestBody
from folkmoot.store.database import open_database
from folkmoot.store.studies import Study, stored_seats
from folkmoot.tables.writing import writing

STATEMENTS = {
    "helpful": "My partners were helpful.",
    "understood": "My partners understood what I knew and needed.",
    "clear": "I understood what my partners were doing.",
    "again": "I would play with these partners again.",
}
RESULT_COLUMNS = ("ending", "steps", "par", "messages", "seconds")
COLUMNS = (
    "study",
    "participant",
    "consented",
    "game",
    "seat",
    "level",
    "seed",
    "team",
    *RESULT_COLUMNS,
    *STATEMENTS,
    "comment",
    "model_failures",
)
Rating = Annotated[int, Field(ge=1, le=5, description="From 1, strongly disagree, to 5, strongly agree.")]


class Answers(RequestBody):
    helpful: Rating
    understood: Rating
    clear: Rating
    again: Rating
    comment: Annotated[str, Field(max_length=2000)] = ""


def results_csv(study: Study) -> bytes:
    """As CSV, with a row for each participant who consented, and no link."""
    with tempfile.TemporaryDirectory() as folder:
        with writing(file := Path(folder, "study.csv"), COLUMNS, {}) as write:
            for ticket in stored_seats(open_database(), study=study.id):
                if ticket.consented is None:
                    continue
                past, answers = load_episode(ticket.episode), json.loads(ticket.answers or "{}")
                when, setup = datetime.fromtimestamp(ticket.consented, UTC).isoformat(timespec="seconds"), past.setup
                game = (ticket.episode, ticket.name, setup.level, setup.seed, setup.lineup)
                result = (getattr(past.result, figure, None) for figure in RESULT_COLUMNS)
                rated = map(answers.get, (*STATEMENTS, "comment"))
                write([study.name, ticket.participant, when, *game, *result, *rated, past.failures])
        return file.read_bytes()
