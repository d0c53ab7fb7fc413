"""Creates, starts and stops a server's games."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace

from folkmoot.errors import InputError
from folkmoot.game.episode import StoredEpisode, episode_run
from folkmoot.game.generation import check_game
from folkmoot.game.log import WITHOUT_MODEL, Player, Setup
from folkmoot.game.runner import play_episode, seat_players
from folkmoot.server.errors import check_budget
from folkmoot.server.live_game import LiveGame
from folkmoot.server.supervisor import Supervisor, Work
from folkmoot.server.teams import MemberDraft, TeamCatalogue, build_member
from folkmoot.server.waiting_room import WaitingRoom
from folkmoot.store import studies
from folkmoot.store.database import open_database
from folkmoot.team.lifecycle import Sponsor, claimed, new_id
from folkmoot.types.config import Member, TeamConfig

MOST_RUNNING = 100
UNASSISTED = "unassisted:"  # before an embedded model that is to choose its own moves beside people


class GameService:
    def __init__(self, catalogue: TeamCatalogue, sponsor: Sponsor) -> None:
        # A game among agents alone has no `LiveGame`.
        self.supervisor = Supervisor[LiveGame | None]("game", sponsor.journal.owner, MOST_RUNNING)
        self.waiting_room = WaitingRoom()
        self._errors: dict[str, str] = {}
        self._catalogue, self._sponsor = catalogue, sponsor

    def create(
        self,
        players: Sequence[str],
        level: int,
        seed: int | None,
        games: int = 1,
        probes: int = 0,
        study: studies.Study | None = None,
    ) -> list[str]:
        """Games on successive seeds, with a ticket for each person. Nothing is played yet."""
        check_game(level, len(players))
        if study and "person" not in players:
            raise InputError("a study needs a seat for a person")
        seats, team = seat_players([self._player(each) for each in players])
        if team and "person" in players:
            embedded = [member.name for member in team.members if member.is_embedded]
            seats = tuple(
                replace(seat, is_assisted=seat.name in embedded and not named.startswith(UNASSISTED))
                for seat, named in zip(seats, players, strict=True)
            )
        first, ids = secrets.randbelow(10**9) if seed is None else seed, [f"game-{new_id()}" for _ in range(games)]
        for number, episode_id in enumerate(ids):
            run = episode_run(episode_id, Setup(level, first + number, seats, probes), team)
            with claimed(run, self._sponsor.journal):
                pass
        studies.add_seats(
            open_database(), ((each, seat.name) for each in ids for seat in seats if seat.kind == "person"), study
        )
        return ids

    def _player(self, named: str) -> Member | Player:
        if plain := next((each for each in WITHOUT_MODEL if each == named), None):
            return plain
        named = named.removeprefix(UNASSISTED)
        return build_member(self._catalogue, MemberDraft(name=named.removeprefix("team:")[:100] or "?", model=named))

    def _team_of(self, past: StoredEpisode) -> TeamConfig | None:
        team = past.team
        return team and self._catalogue.checked(team)

    def play(self, past: StoredEpisode) -> None:
        """Start or resume a game among agents alone."""
        game_id = past.summary.id
        if game_id not in self.supervisor.active and past.result is None:
            if team := self._team_of(past):
                check_budget(self._sponsor)
            self.supervisor.check_capacity()
            self._submit(game_id, None, lambda: play_episode(game_id, past.setup, team, self._sponsor), ExitStack())

    def load(self, past: StoredEpisode) -> LiveGame:
        """Start or resume an unfinished game with people, which must not be loaded already."""
        self.supervisor.check_capacity()
        game_id, team = past.summary.id, self._team_of(past)
        with ExitStack() as held:
            journal = held.enter_context(claimed(episode_run(game_id, past.setup, team), self._sponsor.journal))
            journal.start()
            game = LiveGame(journal, past.setup)
            self._submit(game_id, game, lambda: game.run(team, self._sponsor), held.pop_all())
        return game

    def _submit(
        self, game_id: str, game: LiveGame | None, run: Callable[[], Awaitable[object]], held: ExitStack
    ) -> None:
        def on_end(work: Work[LiveGame | None]) -> None:
            if work.error:
                self._errors[game_id] = work.error
            held.close()

        self._errors.pop(game_id, None)
        self.supervisor.submit(Work(game_id, game), run, on_end=on_end)

    def loaded(self, game_id: str) -> LiveGame | None:
        work = self.supervisor.active.get(game_id)
        return work.state if work else None

    def problem(self, game_id: str) -> str | None:
        """Why the game, or the models in it, stopped."""
        game = self.loaded(game_id)
        return game.problem if game else self._errors.get(game_id)

    async def stop(self, game_id: str) -> None:
        if game_id in self.supervisor.active:
            await self.supervisor.stop(game_id).ended.wait()
