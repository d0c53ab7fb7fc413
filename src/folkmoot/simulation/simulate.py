"""`simulate`: seeded rollouts of a scenario and of its what-ifs, as one job."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from folkmoot.display import plural
from folkmoot.errors import FolkmootError, InputError
from folkmoot.jobs.job import USUAL_CONCURRENCY, Job, Observer, digest_naming, run_sync
from folkmoot.jobs.options import Options, Settings, as_team
from folkmoot.jobs.outages import outages_of
from folkmoot.models.chat import Usage
from folkmoot.runtime.steps import codec
from folkmoot.simulation import findings
from folkmoot.simulation.actor_turn import fixed_part
from folkmoot.simulation.casting import EMBEDDED_PLAYERS, cast
from folkmoot.simulation.direct_forecast import direct_question
from folkmoot.simulation.environment import Environment
from folkmoot.simulation.findings import Simulation
from folkmoot.simulation.log import RolloutResult, RolloutSpec
from folkmoot.simulation.moves import InvalidMove, read_move
from folkmoot.simulation.records import load_simulation
from folkmoot.simulation.rollout import play_rollout, rollout_run
from folkmoot.simulation.scenario_file import located, read_scenario
from folkmoot.simulation.world import Rules
from folkmoot.store.history import UnknownRun
from folkmoot.team.team import StrPath
from folkmoot.types.config import TeamConfig
from folkmoot.types.digests import Digest, digest
from folkmoot.types.verdict import Verdict

MOST_ROLLOUTS = 10_000


@dataclass(frozen=True, kw_only=True)
class SimulationSettings:
    """The arguments of `simulate`, which describes each."""

    team: TeamConfig | None = None
    rollouts: int = 10
    seed: int = 0
    what_if: Sequence[str] = ()
    disguise: bool = False
    forecast: bool = True
    timeline: StrPath | None = None
    steps: int | None = None
    trust: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.rollouts <= MOST_ROLLOUTS:
            raise InputError(f'"rollouts" must be from 1 to {MOST_ROLLOUTS:,}, not {self.rollouts}')
        object.__setattr__(self, "what_if", [self.what_if] if isinstance(self.what_if, str) else self.what_if)


def simulate(
    scenario: StrPath,
    team: TeamConfig | StrPath | None = None,
    *,
    rollouts: int = 10,
    seed: int = 0,
    what_if: Sequence[str] = (),
    disguise: bool = False,
    forecast: bool = True,
    timeline: StrPath | None = None,
    steps: int | None = None,
    trust: bool = False,
    concurrency: int | None = None,
    max_calls: int | None = None,
    max_cost: float | None = None,
    timeout: float | None = None,
) -> Simulation:
    """Play a scenario out many times, with models as its actors.

    Calling it again resumes it, and pays only for rollouts that are new.

    Args:
        scenario: A scenario file, or the name of one that ships.
        team: The members who play the actors, as a `Team` or the path of a team file. The default is embedded.
        rollouts: How many times to play it.
        seed: The seed of the first rollout. The others follow it.
        what_if: Changes to try on the same seeds, each as PATH=VALUE, such as "state.tension=8".
        disguise: Replace names and dates, so that a model cannot recite what really happened.
        forecast: Also ask the team directly for the probability of each yes-or-no outcome.
        timeline: A table of dated events, in place of the scenario's own timeline and clock.
        steps: How many steps to play, in place of the scenario's own number.
        trust: Allow the scenario's rules to be a Python file, which runs with all your rights.
        concurrency: How many rollouts are played at once.
        max_calls: A limit on the model calls of the whole job, over all its resumptions.
        max_cost: The same, in US dollars.
        timeout: A limit on the seconds of this call.

    Returns:
        The frequency of each outcome, the effect of each what-if, and the typical paths.

    Example:
        >>> result = folkmoot.simulate("scenario.toml", team, rollouts=20, what_if=["state.tension=8"])
        >>> [(each.label, each.estimate.value) for each in result.outcomes]
    """
    settings = SimulationSettings(
        team=as_team(team) if team else None,
        rollouts=rollouts,
        seed=seed,
        what_if=what_if,
        disguise=disguise,
        forecast=forecast,
        timeline=timeline,
        steps=steps,
        trust=trust,
    )
    limits = Settings(concurrency=concurrency, max_calls=max_calls, max_cost=max_cost, timeout=timeout)
    return run_sync(partial(run_simulation, scenario, settings), limits)


@dataclass(frozen=True)
class _Variant:
    """The scenario as it is written, or under one what-if."""

    spec: RolloutSpec
    team: TeamConfig | None
    mark: str
    digest: Digest  # which made the mark


def _variant(path: Path, settings: SimulationSettings, what_if: str, by: Digest | None = None) -> _Variant:
    """Read and check the scenario, so that its errors show before anything is spent."""
    timeline = None if settings.timeline is None else Path(settings.timeline)
    scenario = read_scenario(path, [what_if] if what_if else [], timeline, settings.steps, settings.trust)
    parts, team = cast(scenario, settings.team or EMBEDDED_PLAYERS, trust=settings.trust)
    env = Environment(spec := RolloutSpec(scenario, parts, 0, settings.disguise, what_if))
    for actor in scenario.actors:
        try:
            for line in actor.script or ():
                read_move(line, scenario.actions_of(actor.name), scenario.contacts_of(actor.name))
        except InvalidMove as invalid:
            raise InputError(f'{path}: actor "{actor.name}" has "{line}" in its script. {invalid}') from None
        if actor.script is None:
            fixed_part(env, actor)
    subject = [scenario.model_dump_json(), parts, settings.disguise, team]
    by = by or digest_naming(lambda by: f"simulate-{by('scenario', subject, 8)}")
    return _Variant(spec, team, by("scenario", subject, 8), by)


def _variants(file: StrPath, settings: SimulationSettings) -> list[_Variant]:
    """The scenario as it is written, and then under each what-if."""
    usual = _variant(located(file), settings, "")
    changed = [
        _variant(located(file), settings, each, usual.digest) for each in dict.fromkeys(settings.what_if) if each
    ]
    variants = [usual, *changed]
    for variant in (
        variant for at, variant in enumerate(variants) if variant.mark in [each.mark for each in variants[:at]]
    ):
        raise InputError(f'the what-if "{variant.spec.what_if}" changes nothing')
    return variants


def simulation_id(file: StrPath, settings: SimulationSettings) -> str:
    """The id that it would have if it were started now. Raises `InputError` if it could not be."""
    usual, *changed = _variants(file, settings)
    return _job_id(f"simulate-{usual.mark}", settings, changed, _forecasts(settings, usual))


def _forecasts(settings: SimulationSettings, usual: _Variant) -> bool:
    return settings.forecast and bool(settings.team or usual.team)


async def run_simulation(
    file: StrPath, settings: SimulationSettings, options: Options, observer: Observer
) -> Simulation:
    usual, *changed = variants = _variants(file, settings)
    scenario, seeds = usual.spec.scenario, range(settings.seed, settings.seed + settings.rollouts)
    forecaster = replace(settings.team or EMBEDDED_PLAYERS, protocol="forecast", approval=False, memory=None)
    forecasts = _forecasts(settings, usual)
    teams = [*filter(None, [variant.team for variant in variants]), *([forecaster] * forecasts)]
    calls = len(seeds) * sum(_fewest_calls(variant.spec) for variant in variants)
    observer.tell(f"Rollouts: {len(variants) * len(seeds):,}, at {calls:,} calls or more, less any made earlier.")
    if options.max_calls and options.max_calls < 2 * USUAL_CONCURRENCY * _fewest_calls(usual.spec):
        # Side by side, they could spend it all before any ends.
        options = replace(options, concurrency=options.concurrency or 1)
    endings: dict[str, dict[int, tuple[str, RolloutResult]]] = {variant.mark: {} for variant in variants}
    shared_id = f"simulate-{usual.mark}"
    job_id = _job_id(shared_id, settings, changed, forecasts)
    async with Job("simulate", options, observer) as job:
        await job.start(job_id, scenario.title, teams)
        job.prefix = shared_id

        async def one(item: tuple[int, _Variant]) -> None:
            seed, variant = item
            run_id = f"{shared_id}.{seed}" if variant is usual else f"{shared_id}.{variant.mark}.{seed}"
            spec = replace(variant.spec, seed=seed)
            here = partial(play_rollout, run_id, spec, variant.team, job.parent, job.count_spending)
            endings[variant.mark][seed] = (
                run_id,
                await job.play(rollout_run(run_id, spec, variant.team), here, RolloutResult),
            )

        # A seed's variants together, so that a limit leaves pairs.
        planned = [(seed, variant) for seed in seeds for variant in variants]
        halts = (await job.map("Rolling out", planned, one)).halts
        done = {mark: dict(sorted(each.items())) for mark, each in endings.items()}
        if not done[usual.mark]:
            why = halts.most_common(1)[0][0].rstrip(".")
            raise FolkmootError(f"no rollout was finished: {why}. To go on, run it again, and raise any limit.")
        measures = list(findings.measures(scenario.outcomes, list(done.values())))
        asked = [each for each in measures if each.value is True and forecasts]
        direct = {each: await job.ask_once(forecaster, direct_question(usual.spec, each.label)) for each in asked}
        chances = {each: float(verdict.answer) for each, verdict in direct.items() if verdict.answer}
        ends = [end for variant in done.values() for _, end in variant.values()]
        result = Simulation(
            run_id=job.id,
            title=scenario.title,
            rollouts=len(done[usual.mark]),
            outcomes=[findings.figure(each, done[usual.mark], chances.get(each)) for each in measures],
            what_ifs=[
                findings.contrast(variant.spec.what_if, each, done[variant.mark], done[usual.mark])
                for variant in changed
                for each in measures
            ],
            paths=list(findings.paths(measures, done[usual.mark])),
            associations=[found for each in measures for found in findings.associations(each, done[usual.mark])],
            warnings=_warnings(usual.spec, ends, halts, list(direct.values())),
            is_unfinished=bool(halts)
            or any(each.stopped_by == "limit" or outages_of(each) for each in direct.values()),
            usage=sum([*(end.usage for end in ends), *(verdict.usage for verdict in direct.values())], Usage()),
            seed=settings.seed,
        )
        job.stored_result = codec(Simulation).dump_json(job.complete(result)).decode()
    return result


def _job_id(shared_id: str, settings: SimulationSettings, changed: Sequence[_Variant], forecasts: bool) -> str:
    """A scenario's first report has the shared id. One that would leave out any of that report has its own."""
    marks = sorted(variant.mark for variant in changed)
    own_id = f"{shared_id}-{digest('report', [marks, settings.seed, settings.rollouts, forecasts], 6)}"
    with suppress(UnknownRun):
        return load_simulation(own_id)[0].id
    with suppress(UnknownRun):
        if (first := load_simulation(shared_id)[1]) and not (
            {each.what_if for each in first.what_ifs} == {variant.spec.what_if for variant in changed}
            and first.seed == settings.seed
            and first.rollouts <= settings.rollouts
            and (forecasts or all(each.forecast is None for each in first.outcomes))
        ):
            return own_id
    return shared_id


def _fewest_calls(spec: RolloutSpec) -> int:
    steps, scenario = len(spec.scenario.times), spec.scenario
    return len(spec.cast.parts) * (steps * (1 + scenario.talk) + (scenario.reflect and (steps - 1) // scenario.reflect))


def _warnings(
    spec: RolloutSpec, ends: Sequence[RolloutResult], halts: Counter[str], direct: Sequence[Verdict]
) -> list[str]:
    found = [
        f"{plural(count, 'rollout')} {'is' if count == 1 else 'are'} unfinished and left out, "
        f"which may skew the rest: {why}"
        for why, count in halts.items()
    ]
    if scripted := len(spec.scenario.actors) - len(spec.cast.parts):
        found.append(f"Actors that follow a script, and are no model: {scripted:,} of {len(spec.scenario.actors):,}.")
    scenario = spec.scenario
    late = (e for e in scenario.events if (e.step or 0) > len(scenario.times) or (e.at and e.at > scenario.times[-1]))
    if unplayed := scenario.later_rows + sum(1 for _ in late):
        found.append(f'Events and rows of the timeline that come after the last step: {unplayed:,}. Raise "steps".')
    if ruled := Rules(scenario).refereed(scenario):
        found.append(f"Outcomes that a model ruled on, as no rule or key of the state is so named: {', '.join(ruled)}.")
    if abridged := sum(end.is_abridged for end in ends):
        found.append(
            f'In {plural(abridged, "rollout")} the referee had no room to read all that happened. Raise "budget".'
        )
    if lost := sum(end.forfeits for end in ends):
        found.append(f"{lost:,} of {sum(end.turns for end in ends):,} turns were lost for want of a valid reply.")
    if unread := sum(value is None for end in ends for value in end.outcomes.values()):
        found.append(f"The referee gave no ruling on {plural(unread, 'outcome')}, left out of the figures.")
    for verdict in [each for each in direct if each.answer is None or each.stopped_by == "limit"][:1]:
        found.append(f"A direct forecast is missing or was cut short; its run is {verdict.run_id}.")
    for member, error in {m: error for verdict in direct for m, error in outages_of(verdict).items()}.items():
        found.append(f"In a direct forecast, {member} failed: {error}")
    return found
