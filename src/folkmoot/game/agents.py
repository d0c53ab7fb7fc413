"""A turn by a player who is no person: a model, the script, or chance."""

from dataclasses import replace

from folkmoot.core.member import Member
from folkmoot.core.prompt import Prompt
from folkmoot.core.run import Run
from folkmoot.core.turn import Place, Turn
from folkmoot.errors import FolkmootError
from folkmoot.game.asking import move_prompt, probe_prompt, read_move
from folkmoot.game.baselines import at_random
from folkmoot.game.commands import Command, read_command
from folkmoot.game.episode import Progress
from folkmoot.game.log import Entry, Seat
from folkmoot.game.rules import Action, Illegal
from folkmoot.game.scripted import scripted


class Halted(FolkmootError):
    """A limit or a failed model keeps the episode from going on for now."""


async def decided(progress: Progress, seat: Seat, run: Run | None) -> tuple[Entry, Command | None]:
    """The entry holds what it says, and the command is yet to be carried out."""
    known = progress.match.known[seat.name]
    if seat.kind != "model":
        choice = (
            scripted(known) if seat.kind == "scripted" else at_random(f"{progress.setup.seed} {progress.count}")(known)
        )
        return Entry(seat.name, _saying(choice.words), str(choice.command)), choice.command
    assert run is not None
    # Both are made before any wait, so that the same path always has the same prompt.
    member, path = next(each for each in run.members if each.name == seat.name), f"after-{progress.count}/{seat.name}"
    prompt = move_prompt(progress, seat.name, held=member.is_embedded)
    every, probe = progress.setup.probes, None
    if every and (progress.turns[seat.name] + 1) % every == 0:
        asked, probe = probe_prompt(progress, seat.name)
        probe = replace(probe, answer=(await _turn(run, member, asked, f"{path}/probe")).answer)
    turn = await _turn(run, member, prompt, f"{path}/move")
    move = read_move(turn.text)
    entry = Entry(seat.name, _saying(move.words), move.command, None, move.scratchpad, probe, turn.usage)
    try:
        if not move.command:
            raise Illegal('No move could be read. End with a line that starts with "Do:".')
        return entry, read_command(move.command, known)
    except Illegal as illegal:
        return replace(entry, refusal=str(illegal)), None


async def _turn(run: Run, member: Member, prompt: Prompt, path: str) -> Turn:
    turn = await run.ask(member, prompt, Place(path, member.name, 1, "play", aside=True))
    if turn is None or run.limit_reached or (turn.error and run.out_of_time):
        raise Halted(f"it reached {run.limit_reached or run.time_limit}")
    if turn.error and run.has_dismissed(member):
        raise Halted(f"{member.name} failed: {turn.error}")
    return turn


def _saying(words: str) -> tuple[Action, ...]:
    return (Action("say", words),) if words else ()
