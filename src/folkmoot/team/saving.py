"""Writing a team file that a person can read."""

import textwrap
from collections.abc import Mapping
from dataclasses import fields

import tomlkit
from tomlkit.items import InlineTable, Table

from folkmoot.errors import InputError
from folkmoot.tally.habits import Habits
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.examples import ExampleSet
from folkmoot.types.fit import Fit, Pool, RatingFit, RecordFit

REMARKS = {
    "labelled": "learned from how the members agree, with no right answers; it gives no confidence",
    "ask_everyone": "true asks every member at once",
    "stop_at_lead": "asking stops when an answer leads by this much weight",
    "none_of_these": "the score of an answer that nobody gave",
    "choices": "shown with a question that has no choices or kind of its own",
    "template": "for a table or a question that is given none; with another, verdicts have no confidence",
    "attached": "each question had a file attached; without one, verdicts have no confidence",
    "familiar": "a question unlike the fitted ones has no confidence; delete this table to give it one",
    "shortlist": "the other members are shown this many choices, and the nearest examples",
    "texts": "copied from the labelled rows; whoever has this file can read them",
    "weights": "what each vote counts for, in the order of asking",
    "scale": "multiplies all the points when this member is the last one asked",
    "probability": "points for the member's own probability, by its log-odds",
    "votes": "the points that each vote gives to each label",
    "trust": "from the votes to a confidence",
    "answer_above": "below this confidence the team abstains; delete the line to answer everything",
    "holds_for": "if any of this changes, verdicts have no confidence until you fit again",
}
# A team's other settings are plain values, and are written as they are.
NOT_PLAIN = ("limits", "memory", "members", "fit", "pool", "examples", "ratings", "records", "run_code")


def check_saveable(team: TeamConfig) -> None:
    """Raise now what `team_file_text` would raise of this team."""
    _team_table(team)


def team_file_text(team: TeamConfig, summary: str = "") -> str:
    """The team as TOML, under the `summary` as a comment."""
    document = tomlkit.document()
    for paragraph in summary.splitlines():
        # A comment may hold no control character, and the summary holds names from the user's table.
        for line in textwrap.wrap("".join(filter(str.isprintable, paragraph)), 110):
            document.add(tomlkit.comment(line))
    if summary:
        document.add(tomlkit.nl())
    document.update(_team_table(team))
    return tomlkit.dumps(document)


def _team_table(team: TeamConfig) -> dict[str, object]:
    """Teams that sit in it, and documents, are written out in full. Leave to run code is not, as no file gives it."""
    return {
        "protocol": team.protocol,
        **{key: value for key, value in _set(team).items() if key not in NOT_PLAIN},
        "limits": {"rounds": team.limits.rounds, **_set(team.limits)},
        **({"memory": _set(team.memory)} if team.memory else {}),
        "members": [_member_table(member) for member in team.members],
        **({"fit": _fit_table(team.fit)} if team.fit else {}),
        **({"pool": _pool_table(team.pool)} if team.pool else {}),
        **({"examples": _examples_table(team.examples)} if team.examples else {}),
        **{key: _learned_table(fit) for key, fit in (("ratings", team.ratings), ("records", team.records)) if fit},
    }


def _member_table(member: Member) -> dict[str, object]:
    if member.tools:
        raise InputError(f'member "{member.name}" has tools, which are Python and cannot be saved in a team file')
    table = {key: value for key, value in _set(member).items() if key not in ("documents", "team")}
    if member.mcp:
        table["mcp"] = list(map(_set, member.mcp))
    if member.held:
        table["documents"] = [{"name": each.name, "text": each.text} for each in member.held]
    return {**table, "team": _team_table(member.team)} if member.team else table


def _fit_table(fit: Fit) -> Table:
    basis = {**_set(fit.holds_for), "questions": tomlkit.string(fit.holds_for.questions, multiline=True)}
    trust = {case: _table(_set(each)) for case, each in fit.trust.items()}
    values = {"ask_everyone": fit.ask_everyone, **_set(fit), "trust": trust, "holds_for": basis}
    if fit.familiar:
        packed = {
            key: tomlkit.string(text, multiline=True)
            for key, text in _set(fit.familiar).items()
            if isinstance(text, str)
        }
        values["familiar"] = _table({**_set(fit.familiar), **packed})
    if fit.habits:
        values["habits"] = _habits_table(fit.habits)
    for key in values.keys() & {"choices", "descriptions"}:
        values[key] = tomlkit.item(list(getattr(fit, key))).multiline(True)
    return _table({key: value for key, value in values.items() if value != {}})


def _examples_table(examples: ExampleSet) -> Table:
    texts = {label: tomlkit.item(list(own)).multiline(True) for label, own in examples.texts.items()}
    return _table({**_set(examples), "texts": texts})


def _habits_table(habits: Habits) -> dict[str, object]:
    def inline(values: Mapping[str, float]) -> InlineTable:
        table = tomlkit.inline_table()
        table.update(values)
        return table

    members = {}
    for name, own in habits.members.items():
        probability = {"probability": inline(vars(own.probability))} if own.probability else {}
        votes = _labelled({vote: inline(points) for vote, points in own.votes.items()})
        members[name] = _table({"scale": own.scale, **probability, "votes": votes})
    rates = _labelled(habits.base_rates).comment("how common each label is")
    return {"ask_at_least": habits.ask_at_least, "base_rates": rates, "members": members}


def _labelled(values: Mapping[str, object]) -> Table:
    """A table whose keys are the user's labels, and so get no remarks."""
    table = tomlkit.table()
    table.update(values)
    return table


def _pool_table(pool: Pool) -> dict[str, object]:
    return {**vars(pool), "questions": tomlkit.string(pool.questions, multiline=True)}


def _learned_table(fit: RatingFit | RecordFit) -> dict[str, object]:
    table = {**_set(fit), "questions": tomlkit.string(fit.questions, multiline=True)}
    if isinstance(fit, RecordFit):
        table |= {"familiar": _set(fit.familiar)} if fit.familiar else {}
        table |= {"shared": _set(fit.shared), "fields": {path: _set(each) for path, each in fit.fields.items()}}
    return table


def _table(values: Mapping[str, object]) -> Table:
    table = tomlkit.table()
    for key, value in values.items():
        item = tomlkit.item(value)
        if key in REMARKS:
            item.comment(REMARKS[key])
        table[key] = item
    return table


def _set(settings: object) -> dict[str, object]:
    """The fields of a dataclass that are not at their defaults."""
    known = fields(settings)  # type: ignore[arg-type]
    return {field.name: value for field in known if (value := getattr(settings, field.name)) != field.default}
