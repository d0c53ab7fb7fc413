"""A person's seat in a game. Its link is all the authority that it needs, and gives none over anything else."""

import json
import time
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from folkmoot.errors import InputError
from folkmoot.game.commands import WAIT, legal_commands
from folkmoot.game.episode import EpisodeState, load_episode
from folkmoot.game.generation import LEVELS
from folkmoot.game.log import Ending, Player
from folkmoot.game.observation import Briefing, Message, Observation, SeenThing
from folkmoot.game.rules import Action
from folkmoot.game.world import Cell
from folkmoot.memory.notes import storable
from folkmoot.server.access import SEATS
from folkmoot.server.errors import Conflict, NotFound
from folkmoot.server.live_game import MODEL_STOPPED, LiveGame
from folkmoot.server.questionnaire import STATEMENTS, Answers
from folkmoot.server.request_body import RequestBody
from folkmoot.server.routes.dependencies import ServicesDep
from folkmoot.server.services import Services
from folkmoot.store.database import open_database
from folkmoot.store.studies import StoredSeat, stored_seats, stored_studies, update_seat
from folkmoot.types.digests import digest

router = APIRouter(prefix=SEATS.rstrip("/"), tags=["seats"])
LONGEST_WAIT = 20.0  # seconds that a request for a change is held
MOST_MESSAGES = 100


@dataclass(frozen=True)
class Scene:
    """Made from the player's knowledge alone."""

    title: str
    you: str
    players: dict[str, Player]  # without models' names, which could sway a participant
    briefing: Briefing
    sight: Observation
    rooms: list[Cell]
    things: list[SeenThing]
    messages: list[Message]
    heard: int
    moves: list[str]
    assisted: list[str]  # the models for which the script moves


@dataclass(frozen=True)
class SeatView:
    consent: str | None = None  # to be agreed to before anything else
    is_study: bool = False
    waiting_for: list[str] | None = None  # the people without whom a study's game does not begin
    scene: Scene | None = None
    notice: str = ""
    problem: str = ""  # of a partner's model
    thinking: list[str] | None = None  # the partners whose models are at work
    ending: Ending | None = None
    steps: tuple[int, int] | None = None  # the team's and the solver's, once it is over
    statements: dict[str, str] | None = None  # to be rated
    replay: str | None = None  # the game's id, once it is over, unless it is in a study
    version: str = ""


class MoveRequest(RequestBody):
    step: Literal["north", "south", "west", "east"] | None = None
    command: Annotated[str | None, Field(max_length=200, description='Such as "take red" or "go to 3,4".')] = None
    say: str | None = None
    give_up: bool = False
    id: Annotated[str | None, Field(max_length=64, description="An act that is sent again with it is done once.")] = (
        None
    )


def _ticket(link: str) -> StoredSeat:
    if not (found := link.isascii() and stored_seats(open_database(), token=link)):
        raise NotFound("this link is not that of any game here")
    return found[0]


def _absent(services: Services, ticket: StoredSeat) -> list[str]:
    """Those for whom a study's game is waiting."""
    if not ticket.study or services.games.loaded(ticket.episode):
        return []
    past = load_episode(ticket.episode)
    return [] if past.result or any(past.entries()) else services.games.waiting_room.absent(ticket)


def _live(services: Services, ticket: StoredSeat) -> LiveGame | None:
    if ticket.study and ticket.consented is None:
        raise Conflict("agree to take part first")
    if (game := services.games.loaded(ticket.episode)) is None:
        past = load_episode(ticket.episode)
        if _absent(services, ticket):
            raise Conflict("the game begins when all the people in it are here")
        game = None if past.result else services.games.load(past)
    if game:
        game.last_seen = time.monotonic()
    return game


def _scene(progress: EpisodeState, name: str) -> Scene:
    known, setup = progress.match.known[name], progress.setup
    return Scene(
        f"Level {setup.level}: {LEVELS[setup.level].title}",
        name,
        {seat.name: seat.kind for seat in setup.seats},
        known.briefing,
        known.sight,
        sorted(known.rooms),
        [thing for _, thing in sorted(known.things.items())],
        known.messages[-MOST_MESSAGES:],
        len(known.messages),
        [str(each) for each in legal_commands(known) if each != WAIT],
        [seat.name for seat in setup.seats if seat.is_assisted],
    )


def _view(ticket: StoredSeat, game: LiveGame | None) -> SeatView:
    if game and not game.ending:
        out_of_turns = " ".join(f"{name} has no turns left." for name in game.out_of_turns)
        problem = game.problem and (MODEL_STOPPED if ticket.study else f"{MODEL_STOPPED} The cause: {game.problem}")
        view = SeatView(
            scene=_scene(game.episode, ticket.name),
            notice=game.notices.get(ticket.name) or problem or out_of_turns,
            problem=problem or "",
            thinking=sorted(game.thinking),
        )
    else:
        past = load_episode(ticket.episode)
        result = past.result
        assert result is not None
        view = SeatView(
            scene=_scene(game.episode if game else past.progress(), ticket.name),
            ending=result.ending,
            steps=(result.steps, result.par),
            statements=STATEMENTS if ticket.study and not ticket.answers else None,
            replay=None if ticket.study else ticket.episode,
        )
    # Of the view itself, so that it does not betray what happens out of sight.
    return replace(view, is_study=bool(ticket.study), version=digest("view", view))


@router.get("/{link}")
async def get_seat(services: ServicesDep, request: Request, response: Response, link: str, after: str = "") -> SeatView:
    """What the player sees. With `after`, a version, it waits up to 20 seconds for another."""
    ticket = _ticket(link)
    if ticket.study and not after and (cookie := request.app.state.lock.lock(request.headers)):
        response.headers["set-cookie"] = cookie
    if ticket.study and ticket.consented is None:
        return SeatView(consent=stored_studies(open_database(), id=ticket.study)[0].consent, is_study=True)
    if (absent := _absent(services, ticket)) and after == digest("view", absent):
        await services.games.waiting_room.arrival()
        absent = _absent(services, ticket)
    if absent:
        return SeatView(is_study=True, waiting_for=absent, version=digest("view", absent))
    game, deadline = _live(services, ticket), time.monotonic() + LONGEST_WAIT
    while (view := _view(ticket, game)).version == after and game and not game.ending:
        if (left := deadline - time.monotonic()) <= 0 or game.is_unloaded:
            break
        await game.changed(left)
    return view


@router.post("/{link}/consent", status_code=204)
async def consent(link: str) -> None:
    """Agree to the study's terms."""
    if _ticket(link).consented is None:
        update_seat(open_database(), link, consented=time.time())


@router.post("/{link}/acts", status_code=204)
async def act(services: ServicesDep, link: str, move: MoveRequest) -> None:
    """One step, command or message. If it cannot be done, the view's `notice` says why."""
    ticket = _ticket(link)
    moves = [move.step and Action(move.step), move.command, move.say and Action("say", storable(move.say))]
    if sum(map(bool, [*moves, move.give_up])) != 1:
        raise InputError('give one of "step", "command", "say" and "give_up"')
    if (game := _live(services, ticket)) and not (move.id and game.is_repeated(f"{link} {move.id}")):
        if move.give_up:
            game.end("given up")
        for each in filter(None, moves):
            game.act(ticket.name, each)


@router.put("/{link}/answers", status_code=204)
async def answer_questionnaire(link: str, answers: Answers) -> None:
    """The questionnaire, once the game is over."""
    ticket = _ticket(link)
    if ticket.consented is None or ticket.answers or load_episode(ticket.episode).result is None:
        raise Conflict("the questionnaire is answered once, after a study's game")
    update_seat(open_database(), link, answers=json.dumps(answers.model_dump()))
