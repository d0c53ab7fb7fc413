"""Playing an episode among agents, who take turns in the order of their seats."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from folkmoot.errors import InputError
from folkmoot.game.assisted import reply_to
from folkmoot.game.commands import WAIT, Command, read_command
from folkmoot.game.episode import Episode, EpisodeState, episode_run
from folkmoot.game.log import WITHOUT_MODEL, Entry, EpisodeResult, Player, Seat, Setup
from folkmoot.game.prompts import move_prompt, probe_prompt, read_move
from folkmoot.game.rules import LONGEST_MESSAGE, Action, IllegalAction
from folkmoot.game.scripted import at_random, scripted
from folkmoot.game.understanding import Understanding
from folkmoot.game.world import NAMES
from folkmoot.models.chat import Usage
from folkmoot.runtime.run import Run
from folkmoot.store.journal import Journal
from folkmoot.team.lifecycle import Parent, run_task, turn_of
from folkmoot.types.config import Member, TeamConfig, names_after
from folkmoot.types.events import EventHandler


def seat_players(
    players: Sequence[Member | Player], like: TeamConfig | None = None
) -> tuple[tuple[Seat, ...], TeamConfig | None]:
    """The seats under their usual names, and the team behind the models, with the limits and memory of `like`."""
    seats, members = [], []
    for name, player in zip(NAMES, players, strict=False):
        if not isinstance(player, Member):
            seats.append(Seat(name, player))
            continue
        if player.needs_a_person or player.only_votes:
            raise InputError(
                f'"{player.name}" cannot play: a person plays in the web app, and one that only votes not at all'
            )
        seats.append(
            Seat(name, "model", f"team {player.name}" if player.team else _told_apart(names_after([player.model])[0]))
        )
        members.append(replace(player, name=name, remembers_as=player.known_as))
    team = TeamConfig(members) if members else None
    if team and like:
        team = replace(team, limits=like.limits, seed=like.seed, memory=like.memory)
    return tuple(seats), team


def _told_apart(model: str) -> str:
    return f"model {model}" if model in WITHOUT_MODEL else model


async def play_episode(
    episode_id: str,
    setup: Setup,
    team: TeamConfig | None,
    within: Parent = None,
    emit: EventHandler = lambda _: None,
    on_entry: Callable[[Entry], None] = lambda _: None,
) -> EpisodeResult:
    """Raises `Halted` if it cannot be finished now. The same id again goes on from there."""

    async def play(journal: Journal, asking: Run | None) -> EpisodeResult:
        episode = Episode(journal, setup, on_entry)
        while not episode.match.state.outcome and episode.count < episode.most_turns * len(setup.seats):
            episode.take(*await decide_turn(episode, setup.seats[episode.up], asking))
            await asyncio.sleep(0)  # a script never waits, and would keep other work from its turn
        return episode.finish(episode.match.state.outcome or "out of turns")

    return await run_task(episode_run(episode_id, setup, team), team, setup.subject, emit, within, play, EpisodeResult)


async def decide_turn(progress: EpisodeState, seat: Seat, run: Run | None) -> tuple[Entry, Command | None]:
    """The turn of a model, the script or a random player: its log entry, and the command to carry out."""
    known = progress.match.known[seat.name]
    if seat.kind == "random":
        command = at_random(f"{progress.setup.seed} {progress.count}")(known).command
        return Entry(seat.name, (), str(command)), command
    if not seat.moves_by_model:
        words, usage = await _answer_to_people(progress, seat, run)
        choice = scripted(known)
        command = WAIT if words else choice.command  # so that a person can put it right first
        return Entry(seat.name, _saying(words or choice.words), str(command), usage=usage), command
    assert run is not None
    # Both are made before any wait, so that the same path always has the same prompt.
    member, path = next(each for each in run.members if each.name == seat.name), f"after-{progress.count}/{seat.name}"
    prompt = move_prompt(progress, seat.name, held=member.is_embedded)
    every, probe = progress.setup.probes, None
    if every and (progress.turns[seat.name] + 1) % every == 0:
        asked, probe = probe_prompt(progress, seat.name)
        probe = replace(probe, answer=(await turn_of(run, member, asked, f"{path}/probe")).answer)
    turn = await turn_of(run, member, prompt, f"{path}/move")
    move = read_move(turn.text)
    entry = Entry(
        seat.name, _saying(move.words), move.command, None, move.scratchpad, probe, turn.usage, failure=turn.error
    )
    try:
        if not move.command:
            raise IllegalAction('No move could be read. End with a line that starts with "Do:".')
        return entry, read_command(move.command, known)
    except IllegalAction as illegal:
        return replace(entry, refusal=str(illegal)), None


async def _answer_to_people(progress: EpisodeState, seat: Seat, run: Run | None) -> tuple[str, Usage]:
    """To their last new message that calls for one. Of several scripts one answers, and one with a model first."""
    seats, known = progress.setup.seats, progress.match.known[seat.name]
    heard, responses = len(known.messages), Understanding(known).responses
    new = [at for at in range(progress.answered.get(seat.name, 0), heard) if responses[at].words]
    scripts = (each for each in seats if each.kind == "scripted" or each.is_assisted)
    if not new or seat != max(scripts, key=lambda each: each.is_assisted):
        return "", Usage()
    response = responses[new[-1]]
    words, usage = response.words[:LONGEST_MESSAGE], Usage()
    if response.is_unclear and run:
        member = next(each for each in run.members if each.name == seat.name)
        words, usage = await reply_to(
            run, member, known, known.messages[new[-1]], f"after-{progress.count}/{seat.name}"
        )
    progress.answered[seat.name] = heard
    return words, usage


def _saying(words: str) -> tuple[Action, ...]:
    return (Action("say", words),) if words else ()
