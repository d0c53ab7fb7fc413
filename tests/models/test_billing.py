"""What is reported and what a limit allows, against the ledger of a server that bills as each provider does."""

import random
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from folkmoot import Limits, Member, Team, batch
from tests.model_server import STALL, Events, Refuse, Say, chunk
from tests.models.test_providers import keys, no_certificates  # noqa: F401

SUM = "What is 2 + 2?"
PRICES = {"input_price": 3, "output_price": 15}
READ, ANSWER = 100, 10  # tokens


@dataclass
class Ledger:
    """A script for a model that thinks before it answers. `style` is how its server reports that."""

    style: str
    thinking: object = 5000  # tokens, or a function that draws them
    obeys_cap: bool = True
    markup: float = 1.0
    bills: list = field(default_factory=list)

    def __call__(self, seen):
        body = seen.body.get("generationConfig") or seen.body
        cap = body.get("max_tokens") or body.get("max_completion_tokens") or body.get("maxOutputTokens") or 10**6
        thought = self.thinking() if callable(self.thinking) else self.thinking
        cut = self.obeys_cap and thought + ANSWER > cap
        thought, said = (cap, 0) if cut else (thought, ANSWER)
        self.bills.append(cost := self.markup * (3 * READ + 15 * (thought + said)) / 1e6)
        total, details = READ + thought + said, {"completion_tokens_details": {"reasoning_tokens": thought}}
        wrote, extra = {
            "inside": (thought + said, details),
            "plain": (thought + said, {}),
            "in the total": (said, {"total_tokens": total}),
            "apart": (said, {"total_tokens": total, **details}),
            "thoughts": (said, {"thoughtsTokenCount": thought}),
            "cost": (thought + said, {"cost": cost}),
            "own key": (
                thought + said,
                {"cost": cost / 21, "is_byok": True, "cost_details": {"upstream_inference_cost": cost * 20 / 21}},
            ),
            "none": (0, {}),
        }[self.style]
        usage = None if self.style == "none" else (READ, wrote)
        return Say("" if cut else "Answer: 4", "length" if cut else "stop", usage, extra)

    @property
    def total(self):
        return sum(self.bills)


def seat(server, provider="compat", names="a", **settings):
    prefix = "v/" if provider == "openrouter" else ""
    return [server.member(prefix + name, provider, **PRICES | settings) for name in names]


def rows(count):
    return [{"question": f"What is 4 + {n} - {n}?"} for n in range(count)]


@pytest.mark.parametrize(
    ("provider", "style"),
    [
        *((p, s) for p in ("compat", "openai", "openrouter", "vllm") for s in ("inside", "in the total", "apart")),
        *((p, s) for p in ("compat", "openai", "openrouter") for s in ("cost", "own key")),
        ("anthropic", "plain"),
        ("google", "thoughts"),
    ],
)
def test_the_reported_cost_is_the_servers_ledger(server, provider, style):
    server.script = ledger = Ledger(style, markup=4 if style in ("cost", "own key") else 1)
    usage = Team(seat(server, provider)).ask(SUM).usage
    assert (usage.output_tokens, usage.cost) == (5010, pytest.approx(ledger.total))


def test_a_billed_cost_needs_no_price_and_one_in_another_form_spoils_nothing(server):
    for cost, reported in [(0.0123, 0.0123), ({"total_cost": 0.5}, 0.5), (0, 0), ("dear", None), (-1, None)]:
        verdict = server.team(a=Say("Answer: 4", extra_usage={"cost": cost})).ask(SUM)
        assert (verdict.answer, verdict.usage.cost) == ("4", reported)


@pytest.mark.parametrize("provider", ["compat", "openai", "vllm"])
def test_running_totals_are_not_added_up(server, provider):
    def counted(wrote):
        return {"prompt_tokens": 100, "completion_tokens": wrote, "total_tokens": 100 + wrote}

    server.plays(a=Events([chunk({"content": "Answer: 4"}, usage=counted(3)), chunk({}, "stop", usage=counted(4))]))
    usage = Team(seat(server, provider)).ask(SUM).usage
    assert (usage.input_tokens, usage.output_tokens) == (100, 4)


def test_a_stated_price_counts_before_the_listed_one(server):
    server.script = ledger = Ledger("inside")
    assert Team(seat(server, "openai", ["gpt-4o-mini"])).ask(SUM).usage.cost == pytest.approx(ledger.total)


@pytest.mark.parametrize(("limit", "thinking", "calls"), [(100, 100_000, 1), (2, 24_000, 1), (2, 50_000, 2)])
def test_a_cost_limit_leaves_room_to_think(server, limit, thinking, calls):
    server.script = ledger = Ledger("inside", thinking)
    verdict = Team(seat(server), limits=Limits(max_cost=limit)).ask(SUM)
    assert (verdict.answer, verdict.usage.calls, verdict.usage.cost) == ("4", calls, pytest.approx(ledger.total))


def test_money_too_little_to_share_buys_some_answers_and_not_three_stumps(server):
    server.script = ledger = Ledger("inside", 7000)
    verdict = Team(seat(server, names="abc"), limits=Limits(max_cost=0.25)).ask(SUM)
    assert [vote.answer for vote in verdict.votes].count("4") == 2
    assert (verdict.stopped_by, ledger.total <= 0.25) == ("limit", True)


def test_under_a_deadline_a_stalled_member_keeps_no_other_from_the_money(server):
    server.plays(a=STALL, b="Answer: 4")
    assert Team(seat(server, names="ab"), limits=Limits(max_cost=0.1, timeout=1.5)).ask(SUM).answer == "4"


def test_a_teams_own_tight_limit_does_not_make_a_batchs_rows_wait_for_each_other(server):
    together = threading.Barrier(4, timeout=10)
    server.script = lambda _: (together.wait(), "Answer: 4")[1]
    assert batch(rows(4), Team(seat(server), limits=Limits(max_cost=0.1))).spent.calls == 4


@pytest.mark.parametrize(
    "message",
    [
        "max_tokens is too large: 32768. This model supports at most 16384 completion tokens.",
        "This model's maximum context length is 16384 tokens (100 in the messages, 32768 in the completion).",
    ],
)
@pytest.mark.parametrize("provider", ["compat", "vllm"])
def test_a_cap_of_ours_that_the_server_refuses_is_left_out(server, provider, message):
    refusal = Refuse(400, {"error": {"message": message}})
    server.script = lambda seen: refusal if seen.body.get("max_tokens", 0) > 16384 else "Answer: 4"
    result = batch(rows(3), Team(seat(server, provider)), max_cost=5, concurrency=1)
    assert (result.statuses, len(server.seen)) == ({"decided": 3}, 4)


@pytest.mark.parametrize(
    ("style", "ledger", "settings"),
    [
        ("inside", {}, {}),
        ("in the total", {"obeys_cap": False}, {}),
        ("in the total", {"obeys_cap": False}, {"max_tokens": 400}),
        ("cost", {"markup": 15, "thinking": 200}, {}),
        ("cost", {"markup": 15, "thinking": 200}, {"max_tokens": 400}),
        ("none", {"thinking": 200}, {"max_tokens": 400}),
    ],
)
@pytest.mark.parametrize("limit", [0.1, 1.0])
def test_a_batch_stays_within_its_limit_however_it_is_billed(server, style, ledger, settings, limit):
    server.script = ledger = Ledger(style, **ledger)
    result = batch(rows(24), Team(seat(server, names="ab", **settings)), max_cost=limit, concurrency=16)
    # Each model's first call is made before anything is known of it.
    assert ledger.total <= limit + max(ledger.bills)
    assert result.spent.cost == (None if style == "none" else pytest.approx(ledger.total))
    assert ledger.total >= min(limit / 3, 48 * min(ledger.bills) - 1e-9)


def test_a_member_that_was_said_to_be_free_is_stopped_once_it_bills(server):
    server.script = ledger = Ledger("cost")
    batch(rows(20), Team(seat(server, input_price=0, output_price=0)), max_cost=0.2, concurrency=1)
    assert len(ledger.bills) == 2


def test_a_limit_holds_across_kills_and_resumes(server, spawn, folkmoot):
    draw, limit = random.Random(0), 3.0
    ledger = Ledger("in the total", lambda: draw.randint(4000, 5000), obeys_cap=False)
    Team(seat(server, max_tokens=400)).save("team.toml")
    Path("in.csv").write_text("question\n" + "".join(f"{row['question']}\n" for row in rows(80)))
    command = ("batch", "in.csv", "--out", "out.csv", "--team", "team.toml", "--max-cost", limit, "--concurrency", 6)
    for answered in (3, 4):
        stalled, until = threading.Semaphore(0), len(ledger.bills) + answered

        def script(seen, stalled=stalled, until=until):
            reply = ledger(seen)  # billed, whether or not it arrives
            return reply if len(ledger.bills) <= until else stalled.release() or STALL

        server.script = script
        process = spawn(*command)
        assert all(stalled.acquire(timeout=60) for _ in range(3))
        time.sleep(0.1)
        process.kill()
        process.wait()
    server.script = ledger
    folkmoot(*command)
    assert 0.8 * limit < ledger.total <= limit + max(ledger.bills)
    calls = len(ledger.bills)
    folkmoot(*command)
    assert len(ledger.bills) == calls


def test_a_team_that_sits_in_another_shares_its_limit(server):
    server.script = ledger = Ledger("in the total", obeys_cap=False)
    members = [Member("inner", team=Team(seat(server, names="ab"))), *seat(server, names="c")]
    verdict = Team(members, limits=Limits(max_cost=0.3)).ask(SUM)
    assert (verdict.answer, verdict.usage.cost) == ("4", pytest.approx(ledger.total))
    assert ledger.total <= 0.3
