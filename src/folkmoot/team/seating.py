"""Putting a ready model behind each member."""

from collections.abc import Sequence
from contextlib import AsyncExitStack

from folkmoot.core.member import Member
from folkmoot.core.speaker import ModelSpeaker, RecordedSpeaker, Speaker
from folkmoot.core.verdict import Failure
from folkmoot.errors import InputError
from folkmoot.models.chat import Model, ModelError, OnProgress
from folkmoot.models.spec import ModelSpec


class Unseated(Exception):
    """A model could not be made ready, though nothing is wrong with the team."""

    def __init__(self, failures: Sequence[Failure]) -> None:
        self.failures = tuple(failures)


class Seating:
    """Members who name the same model share it, until `closing` ends."""

    def __init__(self, closing: AsyncExitStack, report: OnProgress) -> None:
        self._closing, self._report = closing, report
        self._models: dict[ModelSpec, Model] = {}
        self._speakers: dict[Member, Speaker] = {}

    async def seat(self, members: Sequence[Member], *, needs_prices: bool) -> dict[Member, Speaker]:
        # Embedded models last, so that a missing key is found before a download and not after.
        for member in sorted((m for m in members if m not in self._speakers), key=lambda m: m.spec.provider == "local"):
            if member.is_recorded:
                self._speakers[member] = RecordedSpeaker(member)
                continue
            sharing = [other for other in members if other.model == member.model]
            try:
                if member.spec not in self._models:
                    self._models[member.spec] = await self._open(member.spec, sum(min(m.samples, 2) for m in sharing))
            except InputError as error:
                raise InputError(f'member "{member.name}" ({member.model}): {error}') from None
            except ModelError as error:
                raise Unseated([Failure(other.name, str(error)) for other in sharing]) from None
            if needs_prices and self._models[member.spec].price is None:
                raise InputError(
                    f'member "{member.name}" ({member.model}) has no known price, so a cost limit cannot hold. '
                    'In a team file, give it "input_price" and "output_price" (US dollars for a million tokens), '
                    "or limit calls instead."
                )
            self._speakers[member] = ModelSpeaker(member, self._models[member.spec])
        return {member: self._speakers[member] for member in members}

    async def _open(self, spec: ModelSpec, at_once: int) -> Model:
        """Each kind is imported only when it is needed, as the SDKs take seconds."""
        if spec.provider == "local":
            from folkmoot.models.local.client import embed

            return await embed(spec, at_once, self._closing, self._report)
        if spec.provider == "compat":
            from folkmoot.models.compat import compatible

            return await compatible(spec, self._closing)
        from folkmoot.models.providers import connect

        return await connect(spec, self._closing)
