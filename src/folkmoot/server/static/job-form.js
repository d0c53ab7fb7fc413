// The form that starts a batch, a fit or an eval on a table. It starts from what the server suggests for that table.

import { path, post } from "./api.js";
import { amount, checkbox, errorBox, field, fill, h, lines, number, select, tick } from "./dom.js";
import { keepFields } from "./drafts.js";
import { KINDS, kindWith } from "./format.js";
import { judgingFields } from "./judging.js";
import { limitFields } from "./limits.js";

const JOBS = [
  ["batch", "Batch", "Answer or label every row."],
  ["eval", "Evaluate", "Is the team worth more than one model? Needs right answers."],
  ["fit", "Fit", "Learn whom to trust. Right answers also give a confidence."],
];
const FEWEST_TO_FIT = 50; // rows, for "As fitted" to be ticked at first

export function jobForm(catalogue, read) {
  const { columns, suggested } = read;
  const named = (wanted) => columns.find((column) => column.trim().toLowerCase() === wanted);
  const recorded = suggested.has_replies ? [["", "The models in the table's replies"]] : [];
  const teams = catalogue.teams.filter((each) => !each.needs_a_person && (each.can_answer || suggested.has_replies));
  const team = select(
    [...recorded, ...teams.map((each) => each.name)],
    recorded.length ? "" : localStorage.getItem("team"),
  );
  const question = select([...columns, ["", "None, or as the team was fitted"]], suggested.question_column ?? "");
  const answer = select([["", "None"], ...columns], suggested.answer_column);
  const [kind, limits] = [select(KINDS), limitFields()];
  const [fit, target] = [checkbox(recorded.length > 0 && read.rows >= FEWEST_TO_FIT), amount(null, "any")];
  const choices = h("textarea", { rows: 2, placeholder: "One to a line" });
  const judging = judgingFields(columns, question);
  const example = `Is this spam? {${suggested.question_column ?? columns[0]}}`;
  const template = h("textarea", { rows: 2, placeholder: example });
  const kinds = JOBS.map(([value, label, hint]) =>
    tick(label, h("input", { type: "radio", name: "job", value, checked: value === suggested.job }), hint),
  );
  const fitting = h("div.fields.ticks", {}, tick("As fitted", fit, "Measure the fitted team, by cross-validation."));
  const examples = checkbox(true);
  const entails = "They vote at no cost. This downloads a 90 MB model once, and a fitted team may hold their texts.";
  const trying = h("div.fields.ticks", {}, tick("Try the rows as examples", examples, entails));
  const aiming = field("Target accuracy, in percent", target, "The team abstains as needed.");
  const [problem, estimate] = [errorBox(), h("p.about", { "aria-live": "polite" })];

  const values = () => {
    const job = form.elements.job.value;
    return {
      job,
      table: read.id,
      sheet: read.sheet,
      header_row: read.header_row,
      team: team.value || null,
      question_column: template.value ? null : question.value || null,
      template: template.value || null,
      answer_column: answer.value || null,
      ...judging.values({ choices: lines(choices), kind: kindWith(lines(choices), kind.value) }),
      fit: job === "eval" && fit.checked,
      examples: examples.checked,
      target_accuracy: aiming.hidden || number(target) === null ? null : number(target) / 100,
      ...limits.values(),
    };
  };

  /** Puts a value in a field, unless the person has typed another there. */
  function offer(input, value) {
    if (input.value === (input.offered ?? "")) input.value = value;
    input.offered = value;
  }

  function onchange() {
    const job = form.elements.job.value;
    if (recorded.length) team.options[0].disabled = job === "batch";
    if (job === "batch" && !team.value) team.value = teams[0]?.name ?? "";
    const chosen = teams.find((each) => each.name === team.value);
    offer(template, chosen?.columns.every((column) => named(column.trim().toLowerCase())) ? chosen.template : "");
    const isOpen = job === "batch" && !chosen?.is_fitted && judging.isPlain();
    offer(choices, isOpen ? suggested.choices.join("\n") : "");
    [fitting.hidden, aiming.hidden] = [job !== "eval", job === "batch" || (job === "eval" && !fit.checked)];
    kind.querySelector("[value=code]").disabled = job !== "batch";
    judging.update();
    trying.hidden = aiming.hidden || !answer.value;
    question.disabled = Boolean(template.value);
    estimating.hidden = !team.value;
    fill(estimate);
  }

  const onsubmit = problem.attempt(async () => (location.hash = path`/evaluate/${(await post("jobs", values())).id}`));
  const estimating = problem.button("Estimate the cost", async () => {
    const more = values().job === "eval" ? " An evaluation may take up to three times that, for its comparisons." : "";
    fill(estimate, await post("estimates", values()), more);
  });
  const form = h(
    "form.card",
    { onsubmit, onchange },
    h("div.fields.ticks", { role: "radiogroup", "aria-label": "Job" }, kinds),
    h("div.fields", {}, field("Team", team), field("Questions", question), field("Right answers", answer)),
    judging.element,
    h(
      "div.fields.ticks",
      {},
      field("Choices", choices, "The labels to choose from, if there is a list."),
      field("Template", template, "If the rows are not questions: what to ask, with columns in braces."),
    ),
    fitting,
    trying,
    h(
      "details",
      {},
      h("summary", {}, "Limits and options"),
      h("div.fields.ticks", {}, limits.fields, field("Answer", kind), aiming),
    ),
    estimate,
    problem,
    h("div.row", {}, h("button.primary", {}, "Start"), estimating),
  );
  onchange();
  keepFields(form, `job ${read.id} ${read.sheet} ${read.header_row}`);
  onchange();
  return form;
}
