"""What a client asks of a `batch`, `fit` or `eval` job, checked and estimated."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from folkmoot.background import in_background
from folkmoot.errors import InputError
from folkmoot.evaluation.eval_job import goal_for
from folkmoot.fitting.fit_job import estimate_text
from folkmoot.fitting.fitter import FitGoal
from folkmoot.fitting.unlabelled import check_unlabelled, read_unlabelled
from folkmoot.jobs.batch import run_batch
from folkmoot.jobs.fitted_options import with_fitted_options
from folkmoot.jobs.job import Observer
from folkmoot.jobs.label_choices import read_examples_with_choices
from folkmoot.jobs.options import Options
from folkmoot.server import uploads
from folkmoot.server.questions import AnswerFormat, schema_text
from folkmoot.server.request_body import LimitsBody
from folkmoot.types.config import TeamConfig

DECLINE_CHOICES = 'To ask without them, set Answer to "A few words", under "Limits and options".'
DECLINE_EXAMPLES = 'To do without examples, untick "Try the rows as examples".'


class JobRequest(AnswerFormat, LimitsBody):
    job: Literal["batch", "fit", "eval"]
    table: Annotated[str, Field(description="The id that the upload returned.")]
    team: Annotated[str | None, Field(description="With none, the models whose replies the table holds.")] = None
    sheet: str | None = None
    header_row: int | None = None
    question_column: str | None = None
    answer_column: str | None = None
    template: str | None = None
    pair: Annotated[tuple[str, str] | None, Field(description="Two columns, to be shown in both orders.")] = None
    scale: Annotated[tuple[float, float] | None, Field(description="The lowest and the highest rating.")] = None
    json_schema: dict[str, JsonValue] | None = None
    fit: Annotated[bool, Field(description="For eval: measure the team as fitted, by cross-validation.")] = False
    target_accuracy: float | None = None
    examples: Annotated[bool, Field(description="When fitting: try the labelled rows as a member.")] = True
    reviewed: Annotated[str | None, Field(description="For fit: a batch job, whose review's labels it uses.")] = None

    @property
    def options(self) -> Options:
        schema_text(self.json_schema)  # which checks its size
        reading = self.model_dump(
            exclude={"job", "table", "team", "fit", "target_accuracy", "examples", "json_schema", "reviewed"}
        )
        return Options(**reading, schema=self.json_schema)


def check_request(request: JobRequest) -> None:
    request.options  # noqa: B018 (which checks them)
    if request.team is None and request.job == "batch":
        raise InputError('choose a team; only fit and eval can do without, on a table with "replies"')
    if request.job == "batch" and (request.fit or request.target_accuracy is not None):
        raise InputError('"fit" and "target_accuracy" do not go with a batch')
    if request.kind == "code" and request.job != "batch":
        raise InputError("code is scored by running it, which this server never does")
    if request.reviewed and request.job != "fit":
        raise InputError('"reviewed" goes with a fit only')
    goal_for(request.fit or request.job == "fit", request.target_accuracy)


async def estimate(request: JobRequest, team: TeamConfig) -> str:
    """Of asking the team each row once, after a notice of any choices that a fit or an eval would add."""
    data, notices = uploads.table_file(request.table), list[str]()
    options = await in_background(partial(with_fitted_options, request.options, data, [team]))
    if request.job == "fit" and (unlabelled := await in_background(lambda: read_unlabelled(data, options, []))):
        check_unlabelled(team, FitGoal(target_accuracy=request.target_accuracy))
        return await in_background(partial(estimate_text, team, unlabelled))
    if request.job != "batch":
        fits, refits = [team.fit] if team.fit else [], request.job == "fit" or request.fit
        options = options.for_protocols([team.protocol])
        read = partial(read_examples_with_choices, data, options, [], notices.append, fits, refits=refits)
        examples = await in_background(read)
        if notices:
            return f"{notices[0]} {DECLINE_CHOICES} {await in_background(partial(estimate_text, team, examples))}"
    return str((await run_batch(data, team, None, True, request.options, Observer())).estimate)
