// The form that starts a simulation, from a scenario that ships, a file, or a model's draft.

import { get, path, post } from "./api.js";
import { amount, button, checkbox, errorBox, field, h, lines, number, prompt, select, tick } from "./dom.js";
import { keepFields } from "./drafts.js";
import { teamChoice } from "./format.js";
import { limitFields } from "./limits.js";

const LARGEST_SCENARIO = 1e6; // bytes

export async function newSimulationScreen() {
  const [catalogue, shipped] = await Promise.all([get("teams"), get("scenarios")]);
  const [problem, team, limits] = [errorBox(), teamChoice(catalogue), limitFields()];
  const source = select([...Object.keys(shipped), ["", "My own"]]);
  const scenario = h("textarea.code", { value: shipped[source.value], required: true, spellcheck: false });
  const whatIfs = h("textarea", { rows: 2, placeholder: "state.tension=8" });
  const [rollouts, steps] = [Object.assign(amount(5), { min: 1, required: true }), amount(null)];
  steps.placeholder = "As written";
  const [disguise, forecast] = [checkbox(), checkbox(true)];
  let own = "";

  function useOwn(text) {
    [source.value, scenario.value, own] = ["", text, text];
    form.dispatchEvent(new Event("change"));
  }

  source.onchange = () => (scenario.value = shipped[source.value] ?? own);
  scenario.oninput = () => ([source.value, own] = ["", scenario.value]);
  const picker = h("input", { type: "file", accept: ".toml", hidden: true });
  picker.onchange = problem.attempt(async () => {
    const [file] = picker.files;
    if (file?.size > LARGEST_SCENARIO) throw new Error(`${file.name} is over the limit of 1 MB.`);
    if (file) useOwn(await file.text());
    picker.value = "";
  });

  function draft() {
    const description = h("textarea", { required: true, rows: 4, maxLength: 20_000 });
    const waiting = h("p.activity", { role: "status" });
    const write = async () => {
      waiting.textContent = "Writing… It takes about seven calls.";
      const asked = post("scenarios/drafts", { description: description.value, team: team.value });
      useOwn((await asked.finally(() => (waiting.textContent = ""))).scenario);
    };
    const about = field("The situation", description, "Who is involved, what each wants, and what is in question.");
    keepFields(prompt("Draft a scenario", "Write it", write, about, waiting), "scenario's description");
  }

  const onsubmit = problem.attempt(async () => {
    const started = await post("simulations", {
      scenario: scenario.value,
      team: team.value,
      rollouts: number(rollouts),
      steps: number(steps),
      what_if: lines(whatIfs),
      disguise: disguise.checked,
      forecast: forecast.checked,
      ...limits.values(),
    });
    location.hash = path`/simulations/${started.about.id}`;
  });
  const changes =
    "One change to a line, such as state.KEY=8 or actors.NAME.goal=TEXT. Each is played on the same seeds.";
  const form = h(
    "form.narrow",
    { onsubmit },
    h("h1", {}, "New simulation"),
    h(
      "div.fields",
      {},
      field("Start from", source),
      field("Team", team),
      field("Rollouts", rollouts),
      field("Steps", steps),
    ),
    field("Scenario", scenario),
    h(
      "p.row",
      {},
      button("Open a file", () => picker.click()),
      button("Draft from a description", draft),
      picker,
    ),
    field("What-ifs", whatIfs, changes),
    h(
      "div.fields.ticks",
      {},
      tick("Disguise names and dates", disguise, "So that a model cannot recite what happened."),
      tick("Also forecast directly", forecast, "The team's own estimate of each outcome."),
    ),
    h("details", {}, h("summary", {}, "Limits"), h("div.fields", {}, limits.fields)),
    problem,
    h("p", {}, h("button.primary", {}, "Start")),
  );
  keepFields(form, "simulation");
  own = source.value ? "" : scenario.value;
  return form;
}
