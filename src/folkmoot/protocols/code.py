"""The protocol `code`: authors, a tester and a security reviewer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from folkmoot.answers.code import answering_to, bare, entry_point, examples_in, parsed, read_tests, signature
from folkmoot.background import together
from folkmoot.errors import InputError, by_front
from folkmoot.models.chat import Line
from folkmoot.protocols.endings import by_one
from folkmoot.protocols.registry import TurnCount, protocol
from folkmoot.protocols.rounds import ENDINGS, blind, opening
from folkmoot.runtime.poll import Poll
from folkmoot.runtime.reply_format import ReplyFormat
from folkmoot.runtime.run import Run
from folkmoot.sandbox import Outcome, Trial, run_in_sandbox
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.digests import plain_digest
from folkmoot.types.events import Aside
from folkmoot.types.prompt import Prompt, PromptMessage, Quote, stated
from folkmoot.types.question import Question
from folkmoot.types.turn import Round, RoundPlan, Turn
from folkmoot.types.verdict import Verdict

MOST_REPORTED = 4  # failures


@dataclass(frozen=True)
class Suite:
    """The question's own `examples` are trusted. The tester's `tests` may be wrong."""

    name: str | None = None  # of the function that they call
    examples: Sequence[str] = ()
    tests: Sequence[str] = ()

    @property
    def all(self) -> list[str]:
        return [*self.examples, *self.tests]


@dataclass(frozen=True)
class Candidate:
    turn: Turn
    code: str
    suite: Suite
    trial: Trial

    @property
    def behaviour(self) -> object:
        """The same for candidates that did the same on every test, right or wrong."""
        # With whether it passed, since a wrong object can print like the right value.
        did = tuple((not each.error, each.value or (each.error or "").partition(":")[0]) for each in self.trial.tests)
        return did if did and not self.trial.error else bare(self.code)

    @property
    def passed(self) -> tuple[int, int]:
        """How many of the examples, and how many of the tests."""
        passes, examples = [each.error is None for each in self.trial.tests], len(self.suite.examples)
        return sum(passes[:examples]), sum(passes[examples:])

    @property
    def score(self) -> str:
        if self.trial.error:
            return f"does not load: {self.trial.error}"
        totals = {"the question's examples": len(self.suite.examples), "the tester's tests": len(self.suite.tests)}
        parts = [
            f"{n} of {total} of {name}" for n, (name, total) in zip(self.passed, totals.items(), strict=True) if total
        ]
        return f"passes {' and '.join(parts)}" if parts else "was not tested"

    @property
    def failures(self) -> str:
        if self.trial.error:
            return f"It does not load: {self.trial.error}"
        failed = [(test, did) for test, did in zip(self.suite.all, self.trial.tests, strict=True) if did.error]
        told = (
            f"{test}\n  {f'Your code gave {did.value}' if did.value else did.error}"
            for test, did in failed[:MOST_REPORTED]
        )
        return "\n".join(told)


async def tried(run: Run, turn: Turn, suite: Suite) -> Candidate:
    """Without leave to run code, all that is found out is whether it parses."""
    code = turn.answer or ""
    program = answering_to(suite.name, run.question.text, code)
    if not run.team.run_code:
        return Candidate(turn, code, suite, Trial(None if parsed(program) else "SyntaxError", ()))
    request = (("program", program), ("tests", "\n\n".join(suite.all)))
    path = f"trials/{plain_digest([turn.member, turn.round, request])}"
    trial = await run.context.step_in_time(path, partial(run_in_sandbox, program, suite.all), Trial, request)
    return Candidate(turn, code, suite, trial or Trial(None, (Outcome("it was not run in time"),) * len(suite.all)))


def report(run: Run, candidate: Candidate) -> None:
    title = f"The code of {candidate.turn.member} from round {candidate.turn.round} {candidate.score}"
    run.context.note(
        "trials", Aside(run.context.next_round - 1, None, title, "" if candidate.trial.error else candidate.failures)
    )


def best(candidates: Sequence[Candidate], unsafe: Collection[str]) -> Candidate:
    """By the examples, the tests, the security review, and then by how many authors' code does the same."""

    def merit(candidate: Candidate) -> tuple[int, ...]:
        alike = {other.turn.member for other in candidates if other.behaviour == candidate.behaviour}
        return not candidate.trial.error, *candidate.passed, candidate.code not in unsafe, len(alike)

    return max(candidates, key=merit)


TESTS, MOST_TESTS = 4, 20
TEST = (
    f"Do not write that code. Write {TESTS} tests that correct code would pass, with usual and unusual inputs. "
    'Give each as one line of Python that starts with "assert", and nothing else.'
)
AUDIT = (
    "You are the security reviewer. Look only for what an attacker could use: injection, eval or exec of input, "
    "unsafe handling of paths or of pickles, or secrets in the code. A mere bug is not unsafe."
)
FINDING = ReplyFormat(
    {
        Line("Finding", opening="As to security, this code"): "the hole and how to close it, or that there is none",
        Line("Ruling", ("safe", "unsafe")): "safe or unsafe",
    },
    gist="Ruling",
)
MEND = "Mend your code. A test may itself be wrong: if so, follow the task and not the test."
NOT_RUN = "The code was reviewed, but never run."


def _turns(team: TeamConfig, question: Question, member: Member) -> TurnCount:
    authors = len(authors_among(team.members))
    return TurnCount.shared(team, authors + team.run_code + 1, 2 * authors * team.limits.rounds + team.run_code)


@protocol(kind="code", takes_recorded=False, turns=_turns)
async def code(run: Run, question: Question) -> Verdict:
    """Write code and tests blind; run them; review the best; and send what failed back to its author."""
    if question.is_pinned and question.kind != "code":
        raise InputError('the protocol "code" gives answers of the kind "code" only')
    question = replace(question, kind="code")
    authors = authors_among(run.members)
    rounds = [await run.ask_all(replace(blind(question), title="write code blind", members=authors))]
    if not any(turn.answer for turn in rounds[0]):
        return run.undecided(question, "No reply held any code.")
    suite = await _suite(run, question, rounds[0], authors) if run.team.run_code else Suite()
    candidates, findings = list[Candidate](), dict[str, str | None]()  # by code: its hole, if it has one
    while True:
        for candidate in await together([tried(run, turn, suite) for turn in rounds[-1] if turn.answer]):
            candidates.append(candidate)
            if run.team.run_code:
                report(run, candidate)
        leader = await _reviewed(run, question, candidates, findings, authors)
        sound = not (leader.failures or findings.get(leader.code))
        if sound or len(rounds) == run.limits.rounds:
            break
        if not (mended := await run.ask_all(_mending(question, candidates, findings, authors))):
            break
        rounds.append(mended)
    return _verdict(run, question, rounds, candidates, leader, findings)


def authors_among(members: Sequence[Member]) -> list[Member]:
    others = [member for member in members if member.role not in ("security", "tester")]
    return [member for member in others if member.role == "author"] or others or list(members)


async def _suite(run: Run, question: Question, written: Round, authors: Sequence[Member]) -> Suite:
    """The tester sees no candidate, but for the first line of one if the question gives no signature."""
    first = next(turn.answer for turn in written if turn.answer)
    name = entry_point(question.text, first)
    told = [] if not name or signature(name, question.text) else [f"The code will define: {signature(name, first)}"]
    prompt = Prompt(
        (PromptMessage("user", (*stated(question), *told, TEST)),),
        read=lambda reply, _: f"{len(tests)} tests" if (tests := read_tests(reply)) else None,
        shape=(Line("", opening=f"assert {name}(" if name else "assert ", form="statement"),) * TESTS,
        reask=TEST,
    )
    turn = await run.ask_one(run.in_role("tester", authors), "write tests blind", prompt)
    examples = examples_in(question.text)[:MOST_TESTS]
    tests = [test for test in read_tests(turn.text if turn else "") if test not in examples]
    return Suite(name, examples, tests[:MOST_TESTS])


async def _reviewed(
    run: Run,
    question: Question,
    candidates: Sequence[Candidate],
    findings: dict[str, str | None],
    authors: Sequence[Member],
) -> Candidate:
    """The best candidate, which the security reviewer has seen if it could be asked."""
    while (leader := best(candidates, [code for code, hole in findings.items() if hole])).code not in findings:
        prompt = FINDING.prompt(*stated(question), Quote(leader.code, "The code"), AUDIT)
        finding = FINDING.of(await run.ask_one(run.in_role("security", authors), "security review", prompt))
        if not finding:
            break
        findings[leader.code] = finding["Finding"] if finding["Ruling"] == "unsafe" else None
    return leader


def _mending(
    question: Question, candidates: Sequence[Candidate], findings: Mapping[str, str | None], authors: Sequence[Member]
) -> RoundPlan:
    latest = {candidate.turn.member: candidate for candidate in candidates}

    def prompt(member: Member) -> Prompt | None:
        if (own := latest.get(member.name)) is None:
            return None
        faults = {"It failed these tests": own.failures, "A security reviewer says": findings.get(own.code)}
        quotes = [Quote(text, label) for label, text in faults.items() if text]
        return opening(question).followed_by(own.turn.text, *quotes, f"{MEND} {ENDINGS['code']}") if quotes else None

    return RoundPlan("mend the code", prompt, members=authors)


def _verdict(
    run: Run,
    question: Question,
    rounds: Sequence[Round],
    candidates: Sequence[Candidate],
    leader: Candidate,
    findings: Mapping[str, str | None],
) -> Verdict:
    speaks_for = {each.behaviour: each.code for each in (*reversed(candidates), leader)}
    poll = Poll(tuple(rounds), {each.code: speaks_for[each.behaviour] for each in candidates})
    if not run.team.run_code:
        run.warn(NOT_RUN + by_front(command=" --run-code tests it in a sandbox.", page=""))
    elif not leader.suite.all:
        run.warn("The tester gave no test that could be run, so the code was only loaded.")
    if leader.failures:
        run.warn(f"The best code {leader.score}." + " The tester's tests may be wrong." * bool(leader.suite.tests))
    if (hole := findings.get(leader.code)) or leader.code not in findings:
        run.warn(f"The security reviewer found it unsafe: {hole}" if hole else "The code had no security review.")
    why = f"{leader.turn.member} wrote this in round {leader.turn.round}. It {leader.score}."
    if candidates[1:]:
        groups, by = len(speaks_for), "what they do" if leader.trial.tests else "their text"
        why += (
            f" By {by}, the {len(candidates)} candidates {f'fall into {groups} groups' if groups > 1 else 'are alike'}."
        )
    verdict = by_one(run, question, leader.turn, why, "rounds" if leader.failures or hole else "agreement", poll.turns)
    agreement = poll.agreement(leader.code) if len(rounds[0]) > 1 else None
    return replace(verdict, agreement=agreement, dissent=poll.dissent(leader.code))
