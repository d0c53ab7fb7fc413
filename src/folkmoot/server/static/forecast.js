// A forecast: the form that starts one, and its runs side by side as they go.

import { get, path, post } from "./api.js";
import { amount, deleteButton, errorBox, field, fill, h, lines, number, table } from "./dom.js";
import { keepFields } from "./drafts.js";
import { teamChoice } from "./format.js";
import { RunView } from "./run.js";

export async function newForecastScreen() {
  const [problem, team] = [errorBox(), teamChoice(await get("teams"))];
  const question = h("textarea", {
    required: true,
    rows: 2,
    placeholder: "Will the bridge open by June?",
    "data-first": "",
  });
  const prior = Object.assign(amount(null, "any"), { max: 100 });
  const whatIfs = h("textarea", { rows: 2, placeholder: "The builders go on strike." });
  const onsubmit = problem.attempt(async () => {
    const start = number(prior) === null ? null : number(prior) / 100;
    const { id } = await post("forecasts", {
      question: question.value,
      team: team.value,
      prior: start,
      what_if: lines(whatIfs),
    });
    forget();
    location.hash = path`/forecasts/${id}`;
  });
  const form = h(
    "form.narrow",
    { onsubmit },
    h("h1", {}, "New forecast"),
    field("Question", question, "One of yes or no, with a date."),
    h(
      "div.fields.ticks",
      {},
      field("Team", team),
      field("Starting chance, in percent", prior, "Such as a market's price."),
    ),
    field("What-ifs", whatIfs, "One supposition to a line. The question is asked again under each."),
    problem,
    h("p", {}, h("button.primary", {}, "Start")),
  );
  const forget = keepFields(form, "forecast");
  return form;
}

export async function forecastScreen({ name, signal }) {
  const route = path`forecasts/${name}`;
  const { runs } = await get(route);
  const chances = h("section.card");
  const percent = (run) => (run.verdict?.answer ? Math.round(100 * run.verdict.answer) : null);

  function row(run, at) {
    const [own, usual] = [percent(run), percent(runs[0])];
    const change =
      at && own !== null && usual !== null ? (own - usual).toLocaleString([], { signDisplay: "exceptZero" }) : "";
    return [at ? run.question.split("\n")[0] : "As things stand", own === null ? run.status : `${own}%`, change];
  }

  const views = runs.map((first, at) => {
    const onChange = (run) => {
      runs[at] = run;
      fill(chances, table([["Case", "Chance", "Points"], ...runs.map(row)], "The chances", ".numbers"));
    };
    return new RunView(first, signal, { onChange }).element;
  });
  const remove = deleteButton("this forecast", "Its what-ifs go too.", route, "/simulations");
  return h("div", {}, h("div.row", {}, h("h1", {}, runs[0].question), remove), chances, views);
}
