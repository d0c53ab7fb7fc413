"""Putting a ready model behind each member."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack

from folkmoot.core.member import Member
from folkmoot.core.speaker import ModelSpeaker, Speaker
from folkmoot.core.verdict import Failure
from folkmoot.errors import InputError
from folkmoot.models.chat import Model, ModelError, OnProgress
from folkmoot.models.spec import ModelSpec


class Unseated(Exception):
    """A model could not be made ready, though nothing is wrong with the team."""

    def __init__(self, failures: Sequence[Failure]) -> None:
        self.failures = tuple(failures)


async def seat(
    members: Sequence[Member], closing: AsyncExitStack, report: OnProgress, *, needs_prices: bool
) -> dict[Member, Speaker]:
    """Members who name the same model share it, until `closing` ends."""
    from folkmoot.models.local.client import embed
    from folkmoot.models.providers import connect

    sharing = Counter(member.model for member in members)
    models: dict[ModelSpec, Model] = {}
    # Embedded models last, so that a missing key is found before a download and not after.
    for member in sorted(members, key=lambda member: member.spec.provider == "local"):
        spec = member.spec
        try:
            if spec not in models:
                local = spec.provider == "local"
                models[spec] = await (
                    embed(spec, sharing[spec.model], closing, report) if local else connect(spec, closing)
                )
        except InputError as error:
            raise InputError(f'member "{member.name}" ({member.model}): {error}') from None
        except ModelError as error:
            raise Unseated([Failure(m.name, str(error)) for m in members if m.model == member.model]) from None
        if needs_prices and models[spec].price is None:
            raise InputError(
                f'member "{member.name}" ({member.model}) has no known price, so a cost limit cannot hold. '
                'In a team file, give it "input_price" and "output_price" (US dollars for a million tokens), '
                "or limit calls instead."
            )
    return {member: ModelSpeaker(member, models[member.spec]) for member in members}
