"""Writing one run's journal. Each write is a transaction, so a kill leaves all of it or none."""

import asyncio
import hashlib
import json
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

import sqlalchemy as sa

from folkmoot.errors import InputError
from folkmoot.store import budget
from folkmoot.store.history import Parts, stored_run
from folkmoot.store.tables import MOST, SPONSOR, reusable, runs, steps, texts
from folkmoot.store.transactions import Database, GroupCommit, Statement, upsert

T = TypeVar("T")
Refusal = Literal["calls", "cost", "busy", "turn"]
_ADD_RUN = Statement(runs.insert())
_ADD_TEXT = Statement(upsert(lambda insert: insert(texts).on_conflict_do_nothing()))
_ADD_STEP = Statement(
    upsert(lambda insert: insert(steps).on_conflict_do_nothing().execution_options(preserve_rowcount=True))
)
_OFFER = Statement(upsert(lambda insert: insert(reusable).on_conflict_do_nothing()))
_THE_RUN = runs.c.id == sa.bindparam("the_run")
_FIND_RUN = sa.select(runs).where(_THE_RUN).with_for_update(key_share=True)
_UPDATE_RUN = Statement(runs.update().where(_THE_RUN))
_HAS_RUN = Statement(sa.select(runs.c.id).where(_THE_RUN))
_OWNER = sa.select(runs.c.owner).where(_THE_RUN).with_for_update(key_share=True)
_FIND_STEPS = sa.select(steps).where(steps.c.run == sa.bindparam("the_run")).order_by(steps.c.number)
_THE_STEP = steps.c.run == sa.bindparam("the_run"), steps.c.path == sa.bindparam("the_path")
_MOVE_STEP, _STEP_NUMBER = steps.update().where(*_THE_STEP), Statement(sa.select(steps.c.number).where(*_THE_STEP))
_FIND_TEXT = sa.select(texts.c.text).where(texts.c.hash == sa.bindparam("the_hash"))
_RECALL = sa.select(steps.c.result).join(reusable).where(reusable.c.key == sa.bindparam("the_key"))
_LATEST = (
    sa.select(steps.c.result)
    .join(reusable)
    .where(reusable.c.key.between(sa.bindparam("first_key"), sa.bindparam("last_key")))
    .order_by(reusable.c.key.desc())
    .limit(sa.bindparam("how_many"))
)
_STEP_DIGITS = 12
SUPERSEDED = "superseded-"  # starts the kind and the path of a step that is no longer part of its run


class Entry(NamedTuple):
    kind: str
    request: str  # its fingerprint
    result: str

    @property
    def has_request(self) -> bool:
        return self.request != _fingerprint(())


class RunTaken(InputError):
    """Another process is running the run. It may have taken it from this one, for falling silent."""


@dataclass(frozen=True)
class NewRun:
    id: str
    kind: str
    title: str
    spec: str
    team: str = ""
    max_calls: int | None = None
    max_cost: float | None = None


class Journal:
    """The journal of a run that this process has claimed. `claim` makes one.

    `spec`, `team` and `result` are as they were stored before that.
    """

    def __init__(
        self, database: Database, connection: sa.Connection, run: NewRun, owner: str, parent: "Journal | None"
    ) -> None:
        self.run_id, self.owner = run.id, owner
        self.spec, self.team = run.spec, run.team
        self.result: str | None = None
        self.cost_limit: float | None = None  # the sum of its own and its ancestors', which changes if any does
        self._database, self._run, self._parent = database, run, parent
        self._lineage: list[str] = [run.id, *(parent._lineage if parent else ())]
        self.is_limited, self._is_held = False, True
        self.is_sponsored: bool = parent is not None and (parent.is_sponsor or parent.is_sponsored)
        self._granted: dict[str, float] = {}  # the money for each request that may be out
        self._prepaid: dict[str, float] = {}  # what of it is charged even if the reply is lost
        self._hashes: dict[str, str] = {}  # of the texts that it has stored
        self._marks: dict[str, str] = {}  # of the requests that are out
        self._steps: dict[str, Entry] = {}
        self._has_superseded = False
        self._group: GroupCommit | None = None  # in which it may have writes waiting
        the_run = {"the_run": run.id}
        row = connection.execute(_FIND_RUN, the_run).first() if _HAS_RUN.run(connection, the_run).fetchall() else None
        self._is_new = row is None
        above = parent.run_id if parent and not parent.is_sponsor else None
        self.job_id: str | None = above if row is None else row.parent
        if row is None:
            fresh = {"id": run.id, "kind": run.kind, "title": run.title, "parent": above}
            counts = {"started": time.time(), "owner": owner, "calls": 0, "cost": 0.0}
            _ADD_RUN.run(connection, {**fresh, **counts, **self._settings(connection)})
            return
        if row.owner != owner and database.is_held(connection, row.owner):
            raise RunTaken(f'run "{run.id}" is already running; wait for it, or stop it first')
        if row.owner is not None:
            budget.release_abandoned(connection, database)
        _UPDATE_RUN.run(connection, {"the_run": run.id, "owner": owner})
        self.spec, self.result = row.spec, row.result
        if row.team != _hash(run.team):
            self.team = connection.scalar(_FIND_TEXT, {"the_hash": row.team}) or ""
        if parent is None and row.parent:
            self._lineage += budget.lineage_of(connection, row.parent)
            self.cost_limit = budget.limits_over(connection, self._lineage[1:])[1]
        stored = connection.execute(_FIND_STEPS, {"the_run": run.id})
        self._steps = {step.path: Entry(step.kind, step.request, step.result) for step in stored}
        self._has_superseded = any(path.startswith(SUPERSEDED) for path in self._steps)

    @property
    def root_id(self) -> str:
        """The outermost run whose budget it draws on."""
        return self._lineage[-1]

    @property
    def is_sponsor(self) -> bool:
        """It lends runs its claim and its budget, but they are not its parts: they are listed and resumed alone."""
        return self._run.kind == SPONSOR

    def start(self) -> None:
        """Begin, or go on, under the spec and limits that were claimed. Limits count all that was ever spent."""
        run, parent = self._run, self._parent
        if self._is_new and run.max_calls is None and run.max_cost is None:
            if parent:
                self.is_limited, self.cost_limit = parent.is_limited, parent.cost_limit
            return

        def begin(connection: sa.Connection) -> tuple[int | None, float | None]:
            settings = self._settings(connection)
            _UPDATE_RUN.run(connection, {"the_run": run.id, "status": None, "result": None, **settings})
            return budget.limits_over(connection, self._lineage)

        calls, self.cost_limit = self._write(begin)
        self.is_limited = calls is not None or self.cost_limit is not None

    def _settings(self, connection: sa.Connection) -> dict[str, object]:
        run = self._run
        _ADD_TEXT.run(connection, {"hash": (team := _hash(run.team)), "text": run.team})
        max_calls = run.max_calls and min(run.max_calls, MOST)
        return {"spec": run.spec, "team": team, "max_calls": max_calls, "max_cost": run.max_cost}

    def _write(self, work: Callable[[sa.Connection], T], *, alone: bool = False) -> T:
        """Only while the run is still this process's, so that one which comes back cannot write over its successor."""

        def fenced(connection: sa.Connection) -> T:
            if self._database.is_shared and connection.scalar(_OWNER, {"the_run": self.run_id}) != self.owner:
                raise RunTaken(f'run "{self.run_id}" was taken over by another process while this one was silent')
            return work(connection)

        self.flush()
        return self._database.do(fenced, alone=alone)

    def flush(self) -> None:
        """Commit now any write of its own that is waiting for others."""
        if self._group:
            self._group.flush()

    async def _write_in_group(self, work: Callable[[sa.Connection], object], then: Callable[[], None]) -> None:
        """`_write`, in one commit with other calls' writes, and `then`.

        Under a limit, what one call is charged decides whether the next is made, so nothing waits. Nor does it in a
        shared database, where one transaction over many runs could deadlock with another machine's.
        """
        if self.is_limited or self._database.is_shared:
            self._write(work)
            then()
        else:
            self._group = _group_commit(self._database, asyncio.get_running_loop())
            await self._group.add(work, then)

    def finish(self, status: str, result: str) -> None:
        ended = {"the_run": self.run_id, "status": status, "result": result, "owner": None}
        try:
            self._write(lambda connection: _UPDATE_RUN.run(connection, ended))
        except RunTaken:
            # It may be this very write, which was committed just as the connection broke.
            if stored_run(self._database, self.run_id)[0].result != result:
                raise
        self._is_held = False

    async def finish_in_group(self, status: str, result: str) -> None:
        """`finish`, in one commit with the writes of other runs that are under way."""
        if self._database.is_shared:
            self.finish(status, result)
            return
        ended = {"the_run": self.run_id, "status": status, "result": result, "owner": None}

        def then() -> None:
            self._is_held = False

        await self._write_in_group(lambda connection: _UPDATE_RUN.run(connection, ended), then)

    def release_claim(self) -> None:
        """Leave the run as it is, with nothing reserved, for anyone to claim."""

        def leave(connection: sa.Connection) -> None:
            for path in budget.held_by(connection, self.run_id) if self.is_limited or self._marks else ():
                budget.abandon(connection, self._lineage, path)
            _UPDATE_RUN.run(connection, {"the_run": self.run_id, "owner": None})

        if self._is_held:
            with suppress(RunTaken):
                self._write(leave)
            self._is_held = False

    def hand_over(self) -> None:
        """`release_claim`, for another process to go on under the team and limits that were claimed just now."""
        if not self._is_new:
            self._write(lambda c: _UPDATE_RUN.run(c, {"the_run": self.run_id, **self._settings(c)}))
        self.release_claim()

    def discard_if_unused(self) -> None:
        """Forget a run that was only just made, and never got as far as a step."""
        if self._is_new and not self._steps:
            self._write(lambda connection: connection.execute(runs.delete().where(runs.c.id == self.run_id)))
            self._is_held = False

    def __contains__(self, path: str) -> bool:
        return path in self._steps

    def has_under(self, path: str) -> bool:
        return any(each.startswith(f"{path}/") for each in self._steps)

    def replay(self, path: str, request: Parts) -> str | None:
        """The stored result of the step, if it has one."""
        if path not in self._steps:
            return None
        _, stored_request, result = self._steps[path]
        if stored_request != _fingerprint(request):
            raise InputError(
                f'run "{self.run_id}" cannot go on: its step {path} would now send something other than what '
                "was journalled. Ask the question again as a new run."
            )
        return result

    @property
    def entries(self) -> Mapping[str, Entry]:
        """Its steps by path, in the order in which they were first stored."""
        return self._steps

    def supersede(self, paths: Sequence[str]) -> None:
        """Take these steps out of the run, which will do them again. They stay stored.

        Their cost stays charged, and so do their calls: to its job if it has one, and then no longer to the run.
        """
        folder = f"{SUPERSEDED}{secrets.token_hex(4)}"
        self._move({path: (f"{folder}/{path}", SUPERSEDED + self._steps[path].kind) for path in paths})
        if self.job_id:
            calls = sum(entry.kind == "attempt" for entry in self._steps.values())
            self._write(lambda connection: _UPDATE_RUN.run(connection, {"the_run": self.run_id, "calls": calls}))
        self._has_superseded = True

    def superseded(self, request: Parts) -> list[tuple[str, str, Entry]]:
        """The superseded steps that made this request: each one's path now, its path before, and its entry."""
        if not self._has_superseded:
            return []
        fingerprint = _fingerprint(request)
        found = (each for each in self._steps.items() if each[0].startswith(SUPERSEDED))
        return [(path, path.partition("/")[2], entry) for path, entry in found if entry.request == fingerprint]

    def restore(self, stored_at: str, path: str) -> None:
        """Make a superseded step part of the run again, at `path`."""
        self._move({stored_at: (path, self._steps[stored_at].kind.removeprefix(SUPERSEDED))})
        if self.job_id and self._steps[path].kind == "attempt":
            self._write(lambda connection: budget.charge(connection, [self.run_id], 1, 0.0))

    def _move(self, moves: Mapping[str, tuple[str, str]]) -> None:
        """Give steps new paths and kinds."""
        rows = [
            {"the_run": self.run_id, "the_path": old, "path": new, "kind": kind} for old, (new, kind) in moves.items()
        ]
        self._write(lambda connection: connection.execute(_MOVE_STEP, rows))
        for old, (new, kind) in moves.items():
            self._steps[new] = self._steps.pop(old)._replace(kind=kind)

    def recall(self, key: str) -> str | None:
        found: str | None = self._database.do(lambda c: c.scalar(_RECALL, {"the_key": key}), alone=False)
        return found

    def latest_in(self, series: str, count: int) -> list[str]:
        """The results of the last steps that any runs added to the series, oldest first."""
        keys = {"first_key": _series_key(series, 0), "last_key": _series_key(series, 10**_STEP_DIGITS - 1)}
        found = self._database.do(lambda c: c.scalars(_LATEST, {**keys, "how_many": count}).all(), alone=False)
        return list(reversed(found))

    def reserve(
        self, path: str, least: float, most: float, among: int, enough: float = 0.0, spare: float = 0.0
    ) -> float | Refusal:
        """Reserve one call, and between `least` and `most` of the money, leaving the rest of `among` as much.

        Where such a share is not `enough`, the run's calls go one at a time, each leaving `spare` for those to come.
        Returns the money reserved; or which limit stands in the way; or that it is better to wait for what other
        calls do not use: "busy" for money that the job's runs share, and "turn" for this run's own.
        """
        if not self.is_limited:
            return self.reserve_unlimited(path, most)

        def hold(connection: sa.Connection) -> float | Refusal:
            if self._database.is_shared:  # where this may be a repeat
                budget.settle(connection, self._lineage, path, 0, 0.0)
            calls, money = budget.remaining(connection, self._lineage)
            if calls < 1 or money < least or money / min(among, calls) < most:
                budget.release_abandoned(connection, self._database)
                calls, money = budget.remaining(connection, self._lineage)
            if calls < 1:
                return "calls"
            others = min(among, calls) - 1
            share = money / (others + 1)
            if most and share < most:
                is_shared = money < budget.remaining(connection, [self.run_id])[1]
                if is_shared and budget.held_by_siblings(connection, self._lineage, self.owner):
                    return "busy"
                if share < enough and self.holds_money:
                    return "busy" if is_shared else "turn"
            if least and money < least:
                return "cost"
            if share < enough:
                share = max(share, min(enough, money - others * spare))
            granted = min(most, max(least, share))
            budget.hold(connection, self._lineage, path, granted)
            return granted

        if not isinstance(granted := self._write(hold, alone=True), str):
            self._granted[path] = granted
        return granted

    def reserve_unlimited(self, path: str, most: float) -> float:
        """`reserve`, for a run that is under no limit. Nothing is stored."""
        self._granted[path] = 0.0
        return most

    @property
    def holds_money(self) -> bool:
        """Whether calls of this run have money reserved."""
        return any(self._granted.values())

    async def mark_sent(self, path: str, charges: tuple[float, float] | None, *, is_free: bool) -> None:
        """Store that a request is going out, so that it counts as a call even if no reply is ever stored.

        Under a cost limit, `charges` are what it then costs, and what it costs if its reply does not say.
        """
        granted, mark = self._granted[path], budget.new_mark(is_free=is_free)
        # Something stays held, which is how other runs know that money may come back.
        held = max(granted - charges[0], 1e-12) if charges else granted

        def note(connection: sa.Connection) -> None:
            if self._database.is_shared:  # where this may be a repeat
                budget.remove_mark(connection, self.run_id, mark)
            budget.add_mark(connection, self.run_id, mark)
            if charges:
                budget.keep_held(connection, self.run_id, path, held)

        try:
            await self._write_in_group(note, lambda: self._marks.update({path: mark}))
        except asyncio.CancelledError:  # so it is never sent
            self._write(lambda connection: budget.remove_mark(connection, self.run_id, mark))
            self._marks.pop(path, None)
            raise
        if charges:
            self._granted[path], self._prepaid[path] = min(granted, charges[1]), granted - held

    def charge_own(self, cost: float) -> Literal["calls", "cost"] | None:
        """Charge a call to this run and not its ancestors, or say which of its limits stands in the way."""

        def charge(connection: sa.Connection) -> Literal["calls", "cost"] | None:
            calls, money = budget.remaining(connection, [self.run_id])
            if calls < 1 or money < cost:
                return "calls" if calls < 1 else "cost"
            budget.charge(connection, [self.run_id], 1, cost)
            return None

        return None if self._run.max_calls is None and self._run.max_cost is None else self._write(charge)

    def is_exhausted(self, needed: float) -> bool:
        """Whether it has no call left, or less money than is `needed`."""
        if not self.is_limited:
            return False
        calls, money = self._write(lambda connection: budget.remaining(connection, self._lineage))
        return calls < 1 or money < needed

    @property
    def is_job_exhausted(self) -> bool:
        """Whether the runs above it have no call or no money left."""
        calls, money = self._write(lambda connection: budget.remaining(connection, self._lineage[1:]))
        return calls < 1 or money <= 0

    def charged(self) -> tuple[int, float]:
        """The calls and the money that it and all below it have ever spent, or now have reserved."""
        row = self._write(lambda connection: connection.execute(_FIND_RUN, {"the_run": self.run_id}).one())
        return row.calls, row.cost

    def release(self, path: str) -> None:
        """Give back the reservation of a request that was never sent."""
        self._granted.pop(path, None)
        self._write(lambda connection: budget.settle(connection, self._lineage, path, 0, 0.0))

    def record(
        self,
        path: str,
        kind: str,
        request: Parts,
        result: str,
        cost: float | None,
        key: str | None = None,
        series: str | None = None,
    ) -> None:
        """Store a step, offer it to other runs under `key` or in `series`, and turn its reservation into its cost."""
        store, then = self._recording(path, kind, request, result, cost, key, series)
        self._write(store)
        then()

    async def record_call(
        self, path: str, kind: str, request: Parts, result: str, cost: float | None, key: str | None = None
    ) -> None:
        """`record`, for a model's reply. It is stored even if the caller is cancelled meanwhile."""
        await self._write_in_group(*self._recording(path, kind, request, result, cost, key, None))

    def _recording(
        self, path: str, kind: str, request: Parts, result: str, cost: float | None, key: str | None, series: str | None
    ) -> tuple[Callable[[sa.Connection], None], Callable[[], None]]:
        """What to write for a step, and what to do once that is committed."""
        unstored = {text: _hash(text) for _, text in request if text not in self._hashes}
        fingerprint = json.dumps([(label, self._hashes.get(text) or unstored[text]) for label, text in request])
        step = {"path": path, "kind": kind, "request": fingerprint, "result": result, "finished": time.time()}
        # In one order, so that two runs which share texts cannot each wait for the other.
        rows = [{"hash": unstored[text], "text": text} for text in sorted(unstored)]

        def store(connection: sa.Connection) -> None:
            for row in rows:
                _ADD_TEXT.run(connection, row)
            if not _ADD_STEP.run(connection, {"run": self.run_id, **step}).rowcount:
                return
            if key is not None or series is not None:
                [(number,)] = _STEP_NUMBER.run(connection, {"the_run": self.run_id, "the_path": path}).fetchall()
                for offered in filter(None, [key, series and _series_key(series, number)]):
                    _OFFER.run(connection, {"key": offered, "step": number})
            mark = self._marks.get(path)
            if mark and not budget.remove_mark(connection, self.run_id, mark):
                budget.charge_lost(connection, self._lineage, -budget.take_back_loss(connection, self.run_id, mark))
            # With no limit nothing was reserved; with one, it may have lapsed while this process was silent.
            if path in self._granted:
                owed = (self._granted[path] if cost is None else cost) - self._prepaid.get(path, 0.0)
                if not (self.is_limited and budget.settle(connection, self._lineage, path, 1, owed)):
                    budget.charge(connection, self._lineage, 1, owed)

        def then() -> None:
            self._granted.pop(path, None)
            self._prepaid.pop(path, None)
            self._marks.pop(path, None)
            self._hashes |= unstored
            self._steps[path] = Entry(kind, fingerprint, result)

        assert path not in self._steps
        return store, then


@contextmanager
def claim(database: Database, run: NewRun, parent: Journal | None = None) -> Iterator[Journal]:
    """Take sole charge of the run with this id, creating it if it is new. A parent's claim covers its children."""
    with ExitStack() as held:
        if parent is None:
            held.callback((mine := database.claim()).release)
        owner = parent.owner if parent else mine.token
        journal = database.do(lambda connection: Journal(database, connection, run, owner, parent))
        if journal.is_sponsored:  # by a claim that outlives it
            held.callback(journal.release_claim)
        held.callback(journal.flush)
        yield journal


@lru_cache(maxsize=8)
def _group_commit(database: Database, loop: asyncio.AbstractEventLoop) -> GroupCommit:
    return GroupCommit(database)


def _series_key(series: str, step_number: int) -> str:
    """Keys sort as their steps were stored, in any collation, so the index of keys finds the latest of a series."""
    return f"{series}{step_number:0{_STEP_DIGITS}}"


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _fingerprint(request: Parts) -> str:
    return json.dumps([(label, _hash(text)) for label, text in request])
