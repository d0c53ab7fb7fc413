"""The warning that a verdict rests on members who only fell into line."""

from dataclasses import replace

from folkmoot.core.poll import Poll, Tally


def conformity_warning(poll: Poll, tally: Tally) -> str | None:
    """Given if they made the team unanimous, or if the answer would not lead without them."""
    if not poll.conformers:
        return None
    winner, ballots = tally(poll.ballots).winner, dict(zip(poll.standing, poll.ballots, strict=True))
    joined = [name for name in poll.conformers if ballots[name].final == winner]
    unmoved = (replace(ballot, final=ballot.blind) if name in joined else ballot for name, ballot in ballots.items())
    if not joined or not (poll.unanimous or tally(unmoved).winner != winner):
        return None
    return (
        f"This verdict may rest on conformity: {', '.join(joined)} changed to the answer and gave no new reason. "
        f"Blind, {poll.cast.count(winner or '')} of {len(poll.cast)} gave it."
    )
