"""The REST API's games, as their owner sees them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from folkmoot.background import in_background
from folkmoot.game.episode import Frame, StoredEpisode, frames, load_episode, stored_episodes
from folkmoot.game.generation import LEVELS
from folkmoot.game.log import WITHOUT_MODEL, EpisodeResult, Seat
from folkmoot.game.observation import Briefing, briefing_of
from folkmoot.game.puzzles import puzzle
from folkmoot.server import deletion
from folkmoot.server.errors import Conflict
from folkmoot.server.games import UNASSISTED
from folkmoot.server.request_body import RequestBody
from folkmoot.server.routes.dependencies import ServicesDep
from folkmoot.server.services import Services
from folkmoot.server.teams import TEAM
from folkmoot.store.database import open_database
from folkmoot.store.studies import StoredSeat, Study, stored_seats, stored_studies

router = APIRouter(prefix="/api", tags=["games"])
MOST_LISTED = 100


class NewGame(RequestBody):
    players: Annotated[list[str], Field(max_length=100, description="For each seat, one of the lobby's `players`.")]
    level: int = 1
    seed: Annotated[int | None, Field(ge=0, lt=2**53, description="Drawn at random if left out.")] = None
    probes: Annotated[int, Field(ge=0, le=100)] = 0


@dataclass(frozen=True)
class Link:
    seat: str
    link: str  # the page is at /#/seat/LINK
    stage: str
    participant: int | None  # in a study
    game: str


@dataclass(frozen=True)
class Game:
    id: str
    level: int
    seats: tuple[Seat, ...]
    started: datetime
    status: str
    result: EpisodeResult | None
    problem: str | None
    links: list[Link]


@dataclass(frozen=True)
class Replay:
    game: Game
    seed: int
    briefing: Briefing
    frames: list[Frame]


@dataclass(frozen=True)
class StudyState:
    id: str
    name: str
    links: list[Link]


@dataclass(frozen=True)
class Lobby:
    levels: dict[int, str]
    players: list[str]
    games: list[Game]
    studies: list[StudyState]


def _link(ticket: StoredSeat) -> Link:
    stage = "answered" if ticket.answers else "consented" if ticket.consented else "new"
    return Link(ticket.name, ticket.token, stage, ticket.participant, ticket.episode)


def _game(services: Services, past: StoredEpisode) -> Game:
    summary, result = past.summary, past.result
    is_running = summary.id in services.games.supervisor.active or summary.status == "running"
    status = result.ending if result else "running" if is_running else "paused"
    links = [_link(each) for each in stored_seats(open_database(), episode=summary.id) if not each.study]
    problem = services.games.problem(summary.id)
    started = datetime.fromtimestamp(summary.started, UTC)
    return Game(summary.id, past.setup.level, past.setup.seats, started, status, result, problem, links)


def study_state(study: Study) -> StudyState:
    return StudyState(study.id, study.name, [_link(each) for each in stored_seats(open_database(), study=study.id)])


@router.get("/games")
async def lobby(services: ServicesDep) -> Lobby:
    """The latest games, the studies, and who can take a seat. The baselines of `play` are left out."""
    teams = [f"{TEAM}{name}" for name, team in services.catalogue.teams.items() if not team.needs_a_person]
    unassisted = [UNASSISTED + label for label, model in services.catalogue.models.items() if model.is_embedded]
    pasts = (
        p
        for p in stored_episodes(limit=20 * MOST_LISTED)
        if p.summary.id.startswith("game-") or any(s.model for s in p.setup.seats)
    )
    games = (
        game
        for past in pasts
        if (game := _game(services, past)).result or game.links or past.setup.company == "agents only"
    )
    return Lobby(
        {number: level.title for number, level in LEVELS.items()},
        [*WITHOUT_MODEL, *services.catalogue.models, *unassisted, *teams],
        list(islice(games, MOST_LISTED)),
        [study_state(each) for each in stored_studies(open_database())],
    )


@router.post("/games", status_code=201)
async def create_game(services: ServicesDep, body: NewGame) -> Game:
    """Agents alone begin at once; with people, it begins when one opens their link."""
    past = load_episode(services.games.create(body.players, body.level, body.seed, probes=body.probes)[0])
    if past.setup.company == "agents only":
        services.games.play(past)
    return _game(services, past)


@router.get("/games/{game_id}")
async def replay(services: ServicesDep, game_id: str, skip: Annotated[int, Query(ge=0, le=10**7)] = 0) -> Replay:
    """Everything, clues and scratchpads included; so not while a person is still playing it."""
    past = load_episode(game_id)
    setup, game = past.setup, _game(services, past)
    if past.result is None and setup.company != "agents only":
        raise Conflict("a person is still playing this game, so it cannot be watched until it is over")
    briefing = briefing_of(puzzle(setup.level, setup.seed, setup.names).world)
    return Replay(game, setup.seed, briefing, await in_background(lambda: list(islice(frames(past), skip, None))))


@router.post("/games/{game_id}/stop")
async def stop_game(services: ServicesDep, game_id: str) -> Game:
    """Pause it."""
    await services.games.stop(game_id)
    return _game(services, load_episode(game_id))


@router.post("/games/{game_id}/resume")
async def resume_game(services: ServicesDep, game_id: str) -> Game:
    """Resume a game among agents."""
    if (past := load_episode(game_id)).setup.company != "agents only":
        raise Conflict("this game goes on when a person opens their link")
    services.games.play(past)
    return _game(services, past)


@router.delete("/games/{game_id}", status_code=204)
async def delete_game(services: ServicesDep, game_id: str) -> None:
    """With its links, and any ratings and labels of it."""
    await services.games.stop(load_episode(game_id).summary.id)
    await in_background(lambda: deletion.of_runs([game_id]).carry_out())
