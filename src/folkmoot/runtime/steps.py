"""A run's only access to the outside: each step is replayed from the journal, or else done and journalled."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from itertools import dropwhile
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from folkmoot.models.chat import Usage
from folkmoot.runtime.recovery import replayed, restored, unused_calls
from folkmoot.store.history import Parts
from folkmoot.store.journal import Journal
from folkmoot.types.digests import digest
from folkmoot.types.turn import Attempt, PersonInput

T = TypeVar("T")
EFFECT = "effect-"  # starts the paths of a call with side effects, which belongs to no one round
codec: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def tag_of(returns: type) -> str:
    """The kind under which a step's result is stored. A class that is read back by its kind has a `TAG`."""
    return getattr(returns, "TAG", "value")


class Steps:
    """The steps of one run, and what its calls have used.

    Args:
        journal: The claimed journal. A team in a member's seat shares that of the `outer` run.
        prefix: What starts each of its paths in the journal.
        is_measuring: Its usage is to be that of a team when nothing goes wrong, so outages are left out.
    """

    def __init__(self, journal: Journal, prefix: str, outer: "Steps | None", *, is_measuring: bool) -> None:
        self.journal, self.prefix, self.usage = journal, prefix, Usage()
        self._outer, self._is_measuring, self._is_resumed = outer, is_measuring, bool(journal.entries)

    async def step(
        self,
        path: str,
        effect: Callable[[], Awaitable[T]],
        returns: type[T],
        request: Parts = (),
        *,
        essentials: Callable[[], Sequence[str]] | None = None,
        reuse_key: str | None = None,
        series: str | None = None,
    ) -> T:
        """The journalled result at `path`; failing that, the effect's, journalled before it is returned.

        A journalled request must equal `request`, or else hold its `essentials` and differ only in the words around
        them. Other runs can `recall` the result by its `reuse_key`, or find it among the `latest_in` its `series`.
        """
        value: T
        journal, path = self.journal, self.prefix + path
        if self._is_resumed:
            stored = replayed(journal, path, request, essentials) or restored(journal, path, request)
        else:
            stored = journal.replay(path, request)
        if stored is not None:
            value = codec(returns).validate_json(stored)
        else:
            value = await effect()
            written = codec(returns).dump_json(value).decode()
            if isinstance(value, Attempt):
                await journal.record_call(path, tag_of(returns), request, written, value.usage.cost, value.reuse_key)
            else:
                journal.record(path, tag_of(returns), request, written, 0.0, reuse_key, series)
        if isinstance(value, Attempt) and not (self._is_measuring and value.is_outage):
            self._add_usage(value.usage)
        return value

    def _add_usage(self, usage: Usage) -> None:
        self.usage += usage
        if self._outer:
            self._outer._add_usage(usage)

    @property
    def total_usage(self) -> Usage:
        """`usage`, with the run's lost and superseded calls."""
        has_unused = self._is_resumed and not (self._is_measuring or self._outer)
        return self.usage + unused_calls(self.journal) if has_unused else self.usage

    def has(self, path: str) -> bool:
        return self.prefix + path in self.journal

    def has_under(self, path: str) -> bool:
        return self.journal.has_under(self.prefix + path)

    def has_calls_under(self, path: str) -> bool:
        start = f"{self.prefix}{path}/"
        return any(at.startswith(start) and entry.kind == Attempt.TAG for at, entry in self.journal.entries.items())

    def went_on_after(self, path: str) -> bool:
        """Whether a resumed run has a reply or a person's words that came after the round in which `path` is."""
        start = f"{self.prefix}{path}/"
        if not (self._is_resumed and start.startswith("round-")):
            return False
        its_round = f"{start.partition('/')[0]}/"
        said = (at for at, entry in self.journal.entries.items() if entry.kind in (Attempt.TAG, PersonInput.TAG))
        later = dropwhile(lambda at: not at.startswith(start), said)
        return any(not at.startswith((its_round, EFFECT)) for at in later)

    def keep(self, path: str, value: object) -> None:
        """Journal, once, a value that follows from other steps, for those who read the run later."""
        if self._outer:
            return
        kind, tag = codec(type(value)), tag_of(type(value))
        start, written = f"{path}/{tag}-", kind.dump_json(value)
        entries = self.journal.entries.items() if self._is_resumed else ()
        # By their values, since an earlier release may have named or written them otherwise.
        earlier = (entry.result for at, entry in entries if at.startswith(start))
        is_kept = any(kind.dump_json(kind.validate_json(each)) == written for each in earlier)
        if not (is_kept or self.has(path := start + digest(tag, written.decode()))):
            self.journal.record(path, tag, (), written.decode(), 0.0)

    def recall(self, key: str, returns: type[T]) -> T | None:
        """The result that some run stored under this key for reuse."""
        stored = self.journal.recall(key)
        return None if stored is None else cast(T, codec(returns).validate_json(stored))

    def add_to_series(self, series: str, value: object, path: str = "") -> None:
        """Journal a value that any run can find among the `latest_in` the series. At a `path`, only once."""
        tag = tag_of(type(value))
        path = f"{self.prefix}{path}/{tag}-{digest(tag, value)}" if path else f"{tag}-{secrets.token_hex(8)}"
        if path not in self.journal:
            self.journal.record(path, tag, (), codec(type(value)).dump_json(value).decode(), 0.0, series=series)

    def latest_in(self, series: str, count: int, returns: type[T]) -> list[T]:
        """The last results that any runs added to the series, oldest first. Call it only in a step's effect."""
        return list(map(codec(returns).validate_json, self.journal.latest_in(series, count)))
