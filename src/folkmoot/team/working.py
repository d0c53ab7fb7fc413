"""A run through which a team is asked things that are no question with a verdict, such as moves in a game."""

from contextlib import AsyncExitStack

from folkmoot.core.events import Watcher
from folkmoot.core.question import Question
from folkmoot.core.reins import Reins
from folkmoot.core.roster import Roster
from folkmoot.core.run import Run
from folkmoot.core.steps import Footing, Terms
from folkmoot.errors import FolkmootError
from folkmoot.store.journal import Journal
from folkmoot.team.seating import Clients, Seating, Unseated
from folkmoot.team.sitting import Parent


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
