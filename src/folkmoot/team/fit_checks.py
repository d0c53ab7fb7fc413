"""Whether a team's fit applies to a question, and whether its calibration still holds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from folkmoot.answers import Form, Kind
from folkmoot.answers.scales import stated_ends
from folkmoot.errors import InputError
from folkmoot.protocols.registry import built_in, protocol_of
from folkmoot.protocols.rounds import instruction
from folkmoot.runtime.choice_prompt import BY_LETTER, BY_NAME, BY_OUTCOME, any_vote_at_once, estimates_at_once
from folkmoot.team.fitted_wording import in_template, with_fitted_template, wording_doubt
from folkmoot.types.config import Member, TeamConfig
from folkmoot.types.digests import Digest, digest
from folkmoot.types.fit import FORMAT, AppliedFit, Fit, FitBasis
from folkmoot.types.format_5 import digest_5
from folkmoot.types.prompt import PLAIN_PERSONA, character
from folkmoot.types.question import Question
from folkmoot.types.template import columns_in, filled


def basis_of(
    team: TeamConfig, members: Sequence[Member], labelled: Sequence[Question], *, are_written: bool = False
) -> FitBasis:
    """What a new fit of these members on these questions holds for, but for its tally and its questions' marks.

    The votes `are_written` if they came from earlier runs in which no member voted by its probabilities.
    """
    labels = {_labels_digest(question, digest) for question in labelled if question.choices}
    kinds = tuple(sorted({question.form.kind for question in labelled}))
    pairs = {question.choices[: len(question.candidates)] for question in labelled}
    by_distribution = not are_written and any_vote_at_once(members, labelled)
    return FitBasis(
        format=FORMAT,
        protocol=team.protocol,
        kinds=kinds,
        prompts=_prompts_digest(kinds, digest, by_distribution),
        by_distribution=by_distribution,
        tally="",
        labels=labels.pop() if len(labels) == 1 else None,
        pair=pairs.pop() if len(pairs) == 1 else (),
        memory=team.memory_settings.space if team.memory_settings else None,
        examples=team.examples.mark if team.examples else None,
        members={member.name: digest("member", member) for member in members},
    )


def _prompts_digest(kinds: Iterable[Kind], by: Digest, by_distribution: bool = False) -> str:
    """In format 5, the wording of members' system messages was in their own digests."""
    characters = [] if by is digest_5 else [character("", "a field", "calm", None)]
    instructions = [instruction(Form(kind)) for kind in kinds] + [BY_LETTER, BY_NAME] * by_distribution
    return by("prompts", [PLAIN_PERSONA, *characters, *instructions])


def _labels_digest(question: Question, by: Digest) -> str:
    by_name = [] if question.form.is_lettered else ["by name"]
    by_name += ["both orders"] * question.is_pair
    return by("labels", [sorted(question.choices), sorted(filter(None, question.descriptions)), *by_name])


def pool_digest(team: TeamConfig, by: Digest = digest) -> str:
    """What a pool's sharpening holds for: after more talk, members' estimates share more, and need less of it."""
    protocol = built_in(team.protocol)  # the team may be that of a past run, whose code is not to be loaded
    rounds = 1 if protocol and protocol.has_one_round else team.limits.rounds
    asked = [1, BY_OUTCOME] if estimates_at_once(team) else [rounds, _prompts_digest(["probability"], by)]
    return by("pool", [{m.name: m for m in team.members}, *asked])


def has_stale_pool(team: TeamConfig) -> bool:
    """Whether it has a pool that was fitted for other members, rounds or prompts."""
    pool = team.pool
    return pool is not None and pool.holds_for not in ("", pool_digest(team, digest_5 if pool.format == 5 else digest))


def with_fitted_choices(team: TeamConfig, question: Question) -> Question:
    """A question with no choices or stated kind gets the choices or the schema that the team was fitted on.

    Its wording is not looked at, since a text to be labelled often reads like an open question.
    """
    fit = team.fit if team.fit and (protocol_of(team).uses_fit or protocol_of(team).counts_only) else None
    if fit and question.is_pair and {*fit.choices[:2]} == {*question.choices}:  # its labels may have had ties
        return replace(question, choices=(*question.choices, *fit.choices[2:]))
    if fit is None or fit.holds_for.pair or question.kind != "auto" or question.is_pinned:
        return question
    return replace(question, choices=fit.choices, descriptions=fit.descriptions, schema=fit.schema)


def with_fitted_form(team: TeamConfig, question: Question) -> Question:
    """A question gets the scale or the schema that the team was fitted on, unless it has its own, and its template."""
    is_plain = question.kind == "auto" and not question.is_pinned and not team.fit
    if (fit := team.ratings) and (is_plain or question.kind == "score") and not (question.choices or question.ends):
        question = _as_worded(fit.template, question)
        own = () if fit.choices else stated_ends(fit.template or question.text) or fit.scale
        return replace(question, kind="score", choices=fit.choices, descriptions=fit.descriptions, ends=own)
    if (records := team.records) and records.schema and is_plain:
        question = replace(question, schema=records.schema)
    if not (records and records.is_for(question.schema)):
        return question
    if records.attached and not question.has_files:
        raise InputError("the team was fitted to read these fields from a file, and none is attached")
    return _as_worded(records.template, question)


def _fixed_text(template: str | None) -> str:
    """What a template that names no column asks of every file."""
    return filled(template, {}) if template and not columns_in(template) else ""


def _as_worded(template: str | None, question: Question) -> Question:
    if not (fixed := _fixed_text(template)):
        return in_template(template, question)
    return replace(question, template=template or "") if question.text == fixed else question


def shares_facts(team: TeamConfig, question: Question) -> bool:
    """Whether the guard "facts" changes what members are shown for this question."""
    return "facts" in team.guards and bool(question.private or any(member.documents for member in team.members))


class CheckedFit:
    """A team's fit, checked once for all the questions that it is asked."""

    def __init__(self, team: TeamConfig, fit: Fit) -> None:
        self._team, self._names = team, {member.name for member in team.members}
        self._fixed = _fixed_text(fit.template)
        self._fit = replace(fit, template=None) if self._fixed else fit
        basis = fit.holds_for
        self._digest: Digest = digest_5 if basis.format == 5 else digest
        newcomers = sorted(self._names - basis.members.keys())
        changed = [m.name for m in team.members if basis.members.get(m.name) != self._digest("member", m)]
        changed += sorted(basis.members.keys() - self._names)
        self._unused = self._doubt = None
        if not protocol_of(team).uses_fit:
            self._unused = f'the protocol "{team.protocol}" does not use it'
        elif newcomers:
            self._unused = f"it has no weight for {', '.join(newcomers)}; fit the team again"
        elif not fit.labelled:
            self._doubt = "its weights were learned from how the members agree, with no right answers to check them"
        elif changed:
            self._doubt = f"the members have changed ({', '.join(changed)}); fit the team again"
        elif team.protocol != basis.protocol:
            self._doubt = f'it was made for the protocol "{basis.protocol}"'
        elif basis.memory != (team.memory_settings.space if team.memory_settings else None):
            self._doubt = "it was made with another memory, or with none"
        elif basis.examples != (team.examples.mark if team.examples else None):
            self._doubt = "the examples have changed; fit the team again"
        elif basis.prompts != _prompts_digest(basis.kinds, self._digest, basis.by_distribution):
            self._doubt = "the prompts have changed since it was made; fit the team again"
        elif basis.tally != self._digest("tally", fit.tally):
            self._doubt = "its weights or stopping rule have been edited"

    def posed(self, question: Question, *, even_if_open: bool) -> Question:
        """A question of no stated kind is taken to be like those that were fitted on, unless it is plainly open."""
        kinds = [kind for kind in self._fit.holds_for.kinds if kind != "choice"]
        unlike = ("choice", "json") if even_if_open else ("choice", "json", "open")
        if question.is_conversation and not even_if_open:
            return question
        if kinds and question.kind == "auto" and question.form.kind not in unlike:
            question = replace(question, kind=kinds[0])
        return question if self._unused else with_fitted_template(self._fit, question)

    def applied(self, question: Question) -> AppliedFit | str:
        """The fit for this question, or why there is none."""
        basis, kind, weighing = self._fit.holds_for, question.form.kind, self._fit.weighing(question.topic)
        weights = {name: weight for name, weight in weighing.weights.items() if name in self._names}
        kind = "open" if question.kind == "score" else kind
        if self._unused or kind in ("open", "json", "code", "probability") or not weights:
            return self._unused or ("it is not for such a question" if weights else "its members are gone")
        if question.has_files and self._team.needs_examples:
            return "its examples cannot read attached files"
        doubt = self._doubt
        if not doubt and self._fit.attached and not question.has_files:
            doubt = "it was made on questions with a file attached"
        if not doubt and self._fixed not in ("", question.text):
            doubt = "it was made with another question about each file"
        if not doubt and shares_facts(self._team, question):
            doubt = 'it was made without the guard "facts"'
        if not doubt and kind not in basis.kinds:
            doubt = f'it was made on questions of the kind "{basis.kinds[0]}", not "{kind}"'
        if not doubt and kind == "choice" and basis.labels not in (None, _labels_digest(question, self._digest)):
            doubt = "it was made on other choices, or they were described or shown otherwise"
        habits = weighing.habits if weighing.habits and {*weighing.habits.base_rates} == {*question.choices} else None
        if not doubt and weighing.habits and not habits:
            doubt = "it was made on other choices"
        weighing, doubt = replace(weighing, weights=weights, habits=habits), doubt or wording_doubt(self._fit, question)
        return AppliedFit(weighing, doubt, by_distribution=basis.by_distribution)
