"""One game in the journal: playing it, reading it back, and replaying it for a watcher."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from folkmoot.errors import InputError
from folkmoot.game.commands import Command
from folkmoot.game.log import EPISODE, FAILURE, Ending, Entry, EpisodeResult, Probe, Scratchpad, Setup
from folkmoot.game.match import Match
from folkmoot.game.observation import SeenPlayer, SeenThing, observe
from folkmoot.game.puzzles import puzzle
from folkmoot.game.rules import Action, IllegalAction
from folkmoot.models.chat import Usage
from folkmoot.runtime.steps import codec
from folkmoot.store.database import open_database
from folkmoot.store.history import RunSummary, results_of, runs_of_kind, stored_run
from folkmoot.store.journal import Journal, NewRun
from folkmoot.team.lifecycle import as_stored, from_stored
from folkmoot.types.config import TeamConfig

LIVE_TURNS = 4  # times as many, where people play, since agents then act whenever something happens
LONGEST_PAUSE = 300.0  # seconds; a longer one counts as this long


class EpisodeState:
    """The state of an episode, as it follows from its entries so far."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.puzzle = setup, puzzle(setup.level, setup.seed, setup.names)
        self.match, self.count = Match(self.puzzle.world), 0
        for known in self.match.known.values():
            known.people = [seat.name for seat in setup.seats if seat.kind == "person"]
        self.turns = Counter[str]()
        self.scratchpads: dict[str, Scratchpad] = {}
        self.last: dict[str, Entry] = {}  # each player's last turn
        self.up = setup.names.index(self.puzzle.world.pedestals[0].reader or "")  # the seat whose turn it is
        self.answered: dict[str, int] = {}  # how many of the messages each script has dealt with
        self._probes: list[Probe] = []
        self._usage, self._seconds, self._refusals = Usage(), 0.0, 0

    def replay(self, entry: Entry) -> None:
        for action in entry.actions:
            self.match.act(entry.player, action)
        if entry.said:
            self.answered[entry.player] = len(self.match.known[entry.player].messages)
        self.note(entry)

    def note(self, entry: Entry) -> None:
        """Count an entry whose actions have already been applied."""
        self.count += 1
        used = (self.puzzle.world.named[action.target] for action in entry.actions if action.verb == "use")
        # Whoever has just read a clue goes again, so that it can be told before anyone guesses.
        if not any(thing.reader == entry.player for thing in used):
            self.up = (self.up + 1) % len(self.setup.seats)
        self._usage, self._seconds = self._usage + entry.usage, self._seconds + entry.seconds
        self._probes += [entry.probe] if entry.probe else []
        if entry.command is not None:
            self.turns[entry.player] += 1
            self.last[entry.player] = entry
        elif entry.refusal and entry.player in self.last:
            self.last[entry.player] = replace(self.last[entry.player], refusal=entry.refusal)
        self._refusals += entry.refusal is not None
        if entry.scratchpad:
            self.scratchpads[entry.player] = entry.scratchpad

    @property
    def most_turns(self) -> int:
        return self.setup.turns or self.puzzle.turns * (1 if self.setup.company == "agents only" else LIVE_TURNS)

    def result(self, ending: Ending) -> EpisodeResult:
        counts = self.match.state.steps, self.puzzle.par, len(self.match.known[self.setup.names[0]].messages)
        return EpisodeResult(ending, *counts, self._refusals, round(self._seconds, 3), self._usage, tuple(self._probes))


class Episode(EpisodeState):
    """An episode that this process has claimed and journals. `on_entry` is called with each new entry."""

    def __init__(self, journal: Journal, setup: Setup, on_entry: Callable[[Entry], None] = lambda _: None) -> None:
        super().__init__(setup)
        self.journal, self._on_entry, self._since = journal, on_entry, time.monotonic()
        while (stored := journal.replay(self._path, ())) is not None:
            self.replay(codec(Entry).validate_json(stored))

    @property
    def _path(self) -> str:
        return f"entry-{self.count + 1}"

    def take(self, entry: Entry, command: Command | None = None) -> Entry:
        """Do the entry's actions, and then the whole command. It is journalled with what came of them."""
        done: list[Action] = []
        try:
            for action in entry.actions:
                self.match.act(entry.player, action)
                done.append(action)
            for action in self.match.carrying_out(entry.player, command) if command else ():
                done.append(action)
        except IllegalAction as illegal:
            entry = replace(entry, refusal=str(illegal))
        entry = replace(entry, actions=tuple(done), seconds=self._lap())
        self.journal.record(self._path, "entry", (), codec(Entry).dump_json(entry).decode(), 0.0)
        self.note(entry)
        self._on_entry(entry)
        return entry

    def _lap(self) -> float:
        """The seconds since it was last asked."""
        earlier, self._since = self._since, time.monotonic()
        return round(min(LONGEST_PAUSE, self._since - earlier), 3)

    def finish(self, ending: Ending) -> EpisodeResult:
        if ending == "given up":  # which is no entry
            self._seconds += self._lap()
        self.journal.finish(ending, codec(EpisodeResult).dump_json(result := self.result(ending)).decode())
        return result


def episode_run(episode_id: str, setup: Setup, team: TeamConfig | None) -> NewRun:
    """`team` holds the members behind the seats of models, under the seats' names."""
    caps = (team.limits.max_calls, team.limits.max_cost) if team else ()
    return NewRun(episode_id, EPISODE, setup.title, codec(Setup).dump_json(setup).decode(), as_stored(team), *caps)


@dataclass(frozen=True)
class StoredEpisode:
    """An episode as it is stored, finished or not."""

    summary: RunSummary
    setup: Setup

    @property
    def result(self) -> EpisodeResult | None:
        return None if self.summary.result is None else codec(EpisodeResult).validate_json(self.summary.result)

    @property
    def team(self) -> TeamConfig | None:
        return from_stored(stored_run(open_database(), self.summary.id)[1])

    @property
    def failures(self) -> int:
        """How often a model failed while people were playing."""
        return len(results_of(open_database(), self.summary.id, FAILURE))

    def progress(self) -> EpisodeState:
        progress = EpisodeState(self.setup)
        for entry in self.entries():
            progress.replay(entry)
        return progress

    def entries(self) -> Iterable[Entry]:
        return map(codec(Entry).validate_json, results_of(open_database(), self.summary.id, "entry"))


def load_episode(episode_id: str) -> StoredEpisode:
    summary, _, spec = stored_run(open_database(), episode_id)
    if summary.kind != EPISODE:
        raise InputError(f'"{episode_id}" is not a game')
    return StoredEpisode(summary, codec(Setup).validate_json(spec))


def stored_episodes(parent: str | None = None, limit: int | None = None) -> list[StoredEpisode]:
    """Newest first."""
    return [
        StoredEpisode(summary, codec(Setup).validate_json(spec))
        for summary, spec in runs_of_kind(open_database(), EPISODE, parent, limit)
    ]


@dataclass(frozen=True)
class Frame:
    """The first of an entry's frames has its words."""

    figures: dict[str, SeenPlayer]
    things: tuple[SeenThing, ...] | None  # if they have changed
    player: str | None = None
    command: str | None = None
    said: str = ""
    refusal: str | None = None
    scratchpad: Scratchpad | None = None
    probe: Probe | None = None


def frames(stored: StoredEpisode) -> Iterator[Frame]:
    match, shown = EpisodeState(stored.setup).match, None

    def frame(entry: Entry | None) -> Frame:
        nonlocal shown
        sight = observe(match.world, match.state, None)
        words = (entry.player, entry.command, entry.said, entry.refusal, entry.scratchpad, entry.probe) if entry else ()
        changed, shown = None if sight.things == shown else sight.things, sight.things
        return Frame(sight.figures, changed, *words)

    yield frame(None)
    for entry in stored.entries():
        for at, action in enumerate(entry.actions):
            match.act(entry.player, action)
            yield frame(None if at else entry)
        if not entry.actions:
            yield frame(entry)
