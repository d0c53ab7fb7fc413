"""A run through which a team is asked things that are no question with a verdict, such as moves in a game."""

from contextlib import AsyncExitStack

from folkmoot.core.events import Watcher
from folkmoot.core.member import Member
from folkmoot.core.prompt import Prompt
from folkmoot.core.question import Question
from folkmoot.core.reins import Reins
from folkmoot.core.roster import Roster
from folkmoot.core.run import Run
from folkmoot.core.steps import Footing, Terms
from folkmoot.core.turn import Place, Turn
from folkmoot.errors import FolkmootError
from folkmoot.store.journal import Journal
from folkmoot.team.seating import Clients, Seating, Unseated
from folkmoot.team.sitting import Parent


class Halted(FolkmootError):
    """A limit or a failed model keeps the work from going on for now."""


async def at_work(
    journal: Journal,
    team: Roster,
    subject: str,
    emit: Watcher,
    closing: AsyncExitStack,
    within: Parent | Clients | None = None,
) -> Run:
    """The journal has been started. Calls that failed in an earlier go are made again, and memory is only read."""
    parent = within if isinstance(within, Parent) else None
    seating = parent.seating if parent else Seating(closing, emit, within if isinstance(within, Clients) else None)
    try:
        speakers = await seating.seat(team, needs_prices=journal.cost_limit is not None)
    except Unseated as unseated:
        raise FolkmootError(unseated.failures[0].error) from None
    footing = Footing.starting(journal, parent.terms if parent else Terms(), team.limits.timeout, True, Reins())
    return Run(footing, team, Question(subject, kind="open"), speakers, None, emit)


async def turn_of(run: Run, member: Member, prompt: Prompt, path: str) -> Turn:
    """For work in which the next step rests on this one, so that it cannot be left out. Raises `Halted`."""
    turn = await run.ask(member, prompt, Place(path, member.name, 1, "play", aside=True))
    if turn is None or run.limit_reached or (turn.error and run.out_of_time):
        raise Halted(f"it reached {run.limit_reached or run.time_limit}")
    if turn.error and run.has_dismissed(member):
        raise Halted(f"{member.name} failed: {turn.error}")
    return turn
