"""What a fit remembers of how its questions were put: their template and their schema."""

import json
from dataclasses import replace

from folkmoot.types.fit import Fit
from folkmoot.types.prompt import shorten
from folkmoot.types.question import Question
from folkmoot.types.template import cells_in, columns_in, filled, wording


def with_fitted_template(fit: Fit, question: Question) -> Question:
    """A bare text is put into the fit's template, if that names one column and the question is of the fit's sort."""
    is_other = question.form.kind not in fit.holds_for.kinds or (fit.choices and {*fit.choices} != {*question.choices})
    return question if is_other else in_template(fit.template, question)


def in_template(template: str | None, question: Question) -> Question:
    if not template or question.template:
        return question
    if cells_in(question.text, template) is not None:
        return replace(question, template=template)
    columns = columns_in(template)
    if len(columns) != 1:
        return question
    return replace(question, text=filled(template, {columns[0]: question.text}), template=template)


def wording_doubt(fit: Fit, question: Question) -> str | None:
    """Why the calibration does not hold for a question that is put in this way, if it does not."""
    if fit.schema and question.schema and json.loads(fit.schema) != json.loads(question.schema):
        return "it was made with another schema"
    if fit.template is None or wording(with_fitted_template(fit, question).template) == wording(fit.template):
        return None
    if not fit.template:
        return "it was made without a template"
    return f"it was made with the template {json.dumps(shorten(fit.template, 200), ensure_ascii=False)}"
