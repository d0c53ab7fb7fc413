"""A game in which people play. Everyone acts as soon as they like, so nobody waits for a slow model."""

import asyncio
import json
import secrets
import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import AsyncExitStack, suppress

from folkmoot.background import together
from folkmoot.errors import FolkmootError
from folkmoot.game.commands import WAIT, Command, next_action, read_command
from folkmoot.game.episode import Episode
from folkmoot.game.log import FAILURE, Ending, Entry, Seat, Setup
from folkmoot.game.match import LONGEST_WALK
from folkmoot.game.observation import Knowledge
from folkmoot.game.rules import Action, IllegalAction, apply_action
from folkmoot.game.runner import decide_turn
from folkmoot.game.winnable import may_be_won
from folkmoot.runtime.run import Run
from folkmoot.server.supervisor import cancel_all
from folkmoot.store.journal import Journal
from folkmoot.team.lifecycle import Halted, Sponsor, task_run
from folkmoot.types.config import TeamConfig

PACE = 0.13  # seconds for a step of a walk
IDLE_TIMEOUT = 120.0  # seconds with no person looking, after which it is unloaded until one comes back
MOST_ENTRIES = 20_000
MOST_AGENT_REPLIES = 2  # turns in a row that a model takes only because another agent spoke
REMEMBERED_ACTS = 100
RETRY = 30.0  # seconds
MODEL_STOPPED = f"A partner's model has stopped, and is tried again every {RETRY:g} seconds."


class LiveGame:
    def __init__(self, journal: Journal, setup: Setup) -> None:
        self.episode = Episode(journal, setup, self._on_entry)
        self.ending: Ending | None = None
        self.notices: dict[str, str] = {}  # by player
        self.problem: str | None = None  # in full, for the owner
        self.thinking: set[str] = set()  # the players whose models are being made ready or asked
        self.is_unloaded = False
        self._sent, self._walking = deque[str](maxlen=REMEMBERED_ACTS), set[str]()
        self.last_seen = time.monotonic()
        self._changed, self._walks = asyncio.Event(), dict[str, asyncio.Task[None]]()

    async def changed(self, within: float | None = None) -> None:
        # Not `wait_for`, which in Python 3.11 drops a cancellation that comes together with the change.
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                await self._changed.wait()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _on_entry(self, entry: Entry) -> None:
        self.notices[entry.player] = entry.refusal or ""
        if ending := self.episode.match.state.outcome or (
            "out of turns" if self.episode.count >= MOST_ENTRIES else None
        ):
            self.end(ending)
        self._end_if_lost()
        self._notify()

    def _end_if_lost(self) -> None:
        """A model's last walk may yet win it."""
        match, stopped = self.episode.match, set(self.out_of_turns) - self._walking
        if stopped and not may_be_won(match.world, match.state, match.known.keys() - stopped):
            self.end("out of turns")

    def is_repeated(self, act_id: str) -> bool:
        """Whether a person's page has sent this act before, as it does if no answer reached it."""
        if act_id in self._sent:
            return True
        self._sent.append(act_id)
        return False

    def end(self, ending: Ending) -> None:
        if self.ending is None:
            self.ending = ending
            self.episode.finish(ending)
            self._notify()

    async def run(self, team: TeamConfig | None, sponsor: Sponsor) -> None:
        """Play until the game ends, or no person has looked at it for `IDLE_TIMEOUT`."""
        if outcome := self.episode.match.state.outcome:
            self.end(outcome)
        self._end_if_lost()
        agents = asyncio.create_task(self._play_agents(team, sponsor))
        try:
            while not self.ending and (left := self.last_seen + IDLE_TIMEOUT - time.monotonic()) > 0:
                await self.changed(left)
        finally:
            await cancel_all([agents, *self._walks.values()])
            self.is_unloaded = True
            self._notify()

    def act(self, player: str, move: Action | str) -> None:
        """A person's step or words, or a command. What cannot be done leaves them a notice."""
        match = self.episode.match
        if self.ending:
            return
        if player in self._walks and not (isinstance(move, Action) and move.verb == "say"):
            self._walks.pop(player).cancel()
        try:
            if isinstance(move, str):
                command = read_command(move, match.known[player])
                self.episode.take(Entry(player, command=str(command)))
                self._walks[player] = asyncio.create_task(self._walk(player, command))
            else:
                apply_action(match.world, match.state, player, move)
                self.episode.take(Entry(player, (move,)))
        except IllegalAction as illegal:
            self.notices[player] = str(illegal)
            self._notify()

    async def _walk(self, player: str, command: Command, is_called_off: Callable[[], bool] = lambda: False) -> None:
        for _ in range(LONGEST_WALK):
            if self.ending or is_called_off():
                return
            try:
                action, is_last = next_action(self.episode.match.known[player], command)
            except IllegalAction as illegal:
                self.episode.take(Entry(player, refusal=str(illegal)))
                return
            if action.verb == "wait" or self.episode.take(Entry(player, (action,))).refusal or is_last:
                return
            await asyncio.sleep(PACE)

    async def _play_agents(self, team: TeamConfig | None, sponsor: Sponsor) -> None:
        seats = self.episode.setup.seats
        others = [self._play_agent(seat, None) for seat in seats if seat.kind not in ("person", "model")]
        await together([*others, *([self._play_models(team, sponsor)] if team else [])])

    async def _play_models(self, team: TeamConfig, sponsor: Sponsor) -> None:
        setup, journal = self.episode.setup, self.episode.journal
        while not self.ending:
            try:
                async with AsyncExitStack() as closing:
                    self.thinking |= set() if self.problem else {member.name for member in team.members}
                    run = await task_run(journal, team, setup.subject, lambda _: None, closing, sponsor)
                    self.thinking.clear()
                    await together([self._play_agent(seat, run) for seat in setup.seats if seat.kind == "model"])
                    return
            except FolkmootError as error:
                self.problem = str(error)
                self.thinking.clear()
                if not self.ending:
                    journal.record(f"{FAILURE}-{secrets.token_hex(8)}", FAILURE, (), json.dumps(self.problem), 0.0)
                self._notify()
                await asyncio.sleep(RETRY)

    @property
    def out_of_turns(self) -> list[str]:
        """The models that have no turns left. People may still finish without them."""
        models = (seat.name for seat in self.episode.setup.seats if seat.moves_by_model)
        return [name for name in models if self.episode.turns[name] >= self.episode.most_turns]

    async def _play_agent(self, seat: Seat, run: Run | None) -> None:
        episode, known, agent_replies = self.episode, self.episode.match.known[seat.name], 0
        while not self.ending and seat.name not in self.out_of_turns:
            before, heard = _perceived(known), _messages_from(known, known.partners)
            entry, command = await self._decide(seat, run)
            if self.ending:
                return
            if seat.moves_by_model or entry.actions or command != WAIT:
                await self._carry_out(entry, command or WAIT)
            has_more = entry.said and not seat.moves_by_model  # a script speaks at no cost, and may go on at once
            is_idle = not has_more if command in (None, WAIT) else episode.last[seat.name].refusal
            await asyncio.sleep(3 * PACE)
            # A model costs a call, so it is woken only by what could change its mind.
            ignores_agents = seat.moves_by_model and agent_replies >= MOST_AGENT_REPLIES
            while (
                is_idle
                and _perceived(known) == before
                and (ignores_agents or _messages_from(known, known.partners) == heard)
            ):
                await self.changed()
            agent_replies = agent_replies + 1 if _perceived(known) == before else 0

    async def _decide(self, seat: Seat, run: Run | None) -> tuple[Entry, Command | None]:
        """Raises `Halted` if its model fails, so that people are told and it is tried again."""
        if run:
            self.thinking.add(seat.name)
            self._notify()
        entry, command = await decide_turn(self.episode, seat, run)
        if entry.failure:
            raise Halted(f"{seat.name} failed: {entry.failure}")
        if run:
            self.thinking.discard(seat.name)
            self.problem = None
            self._notify()
        return entry, command

    async def _carry_out(self, entry: Entry, command: Command) -> None:
        """An agent's turn. It stops walking when a person speaks, who may be calling it back."""
        known = self.episode.match.known[entry.player]
        heard = _messages_from(known, known.people)
        self._walking.add(entry.player)
        try:
            self.episode.take(entry)
            await self._walk(entry.player, command, lambda: _messages_from(known, known.people) > heard)
        finally:
            self._walking.discard(entry.player)
        self._end_if_lost()


def _messages_from(known: Knowledge, speakers: Collection[str]) -> int:
    return sum(message.speaker in speakers for message in known.messages)


def _perceived(known: Knowledge) -> object:
    """All that it perceives, but for agents' words and where in the room anyone stands."""
    sight = known.sight
    return (
        sight.things,
        sight.filled,
        {name: each.hands for name, each in sight.figures.items()},
        _messages_from(known, known.people),
    )
