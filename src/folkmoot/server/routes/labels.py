"""People label the turns that a judge has read, without seeing its labels or who spoke."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from folkmoot.behaviour.rubric import RUBRIC, Behaviour, behaviours_named
from folkmoot.memory.notes import storable
from folkmoot.server.errors import NotFound
from folkmoot.server.request_body import RequestBody
from folkmoot.store.database import open_database
from folkmoot.store.labels import Label, is_offered, offered_to, store_labels

router = APIRouter(prefix="/api/labels", tags=["labels"])


@dataclass(frozen=True)
class BlindTurn:
    id: str
    speaker: str
    context: str
    text: str


@dataclass(frozen=True)
class LabellingState:
    rubric: tuple[Behaviour, ...]
    turn: BlindTurn | None
    done: int
    left: int


class LabelRequest(RequestBody):
    labeller: Annotated[str, Field(min_length=1, max_length=60)]
    shown: Annotated[list[str], Field(max_length=20, description="The keys of the behaviours that the turn shows.")]


@router.get("")
async def next_turn(labeller: Annotated[str, Query(min_length=1, max_length=60)]) -> LabellingState:
    """The next turn that this person has not labelled."""
    turn, done, left = offered_to(open_database(), storable(labeller))
    return LabellingState(
        RUBRIC, BlindTurn(turn.id, turn.speaker, turn.context, turn.text) if turn else None, done, left
    )


@router.put("/{turn_id}")
async def label(turn_id: str, body: LabelRequest) -> LabellingState:
    """Label a turn, in place of any earlier labels by the same person."""
    behaviours_named([key.replace("=", " ") for key in body.shown])  # one of the rubric's
    if not is_offered(open_database(), turn_id):
        raise NotFound("there is no such turn")
    name = storable(body.labeller)
    store_labels(open_database(), [Label(turn_id, each.key, name, True, each.key in body.shown) for each in RUBRIC])
    return await next_turn(body.labeller)
