// What can be done with a finished run: look at its calls, mark the right answer, export it.

import { call, download, get, path } from "./api.js";
import { dialog, field, h, prompt, select } from "./dom.js";
import { lettered } from "./format.js";

export function tools(view) {
  const { run, problem } = view;
  const action = (label, work) => problem.button(label, work, ".quiet");
  const saving = (ending) => () =>
    download(path`runs/${run.run_id}/export.${ending}`, `folkmoot-${run.run_id}.${ending}`);
  const marked = run.right_answer === null ? "Mark the right answer" : `Right answer: ${run.right_answer.slice(0, 40)}`;
  const { answer, kind } = run.verdict;
  return h(
    "div.row.tools",
    {},
    answer !== null &&
      navigator.clipboard &&
      action("Copy", async ({ target }) => {
        await navigator.clipboard.writeText(answer);
        target.textContent = "Copied";
      }),
    !["open", "code"].includes(kind) && action(marked, () => mark(view)),
    action("All calls", () => showCalls(run)),
    action("Export Markdown", saving("md")),
    action("Export page", saving("html")),
  );
}

/** Those of one turn, or else all. */
export async function showCalls(run, turn) {
  const ofTurn = ({ path: place }) => {
    const [round, member] = place.split("/");
    return round === `round-${turn.round}` && decodeURIComponent(member) === turn.member;
  };
  const calls = (await get(path`runs/${run.run_id}/calls`)).filter((each) => !turn || ofTurn(each));
  const said = (role, text) => [h("small", {}, role), h("pre", {}, text)];
  const shown = calls.map(({ member, round, model, seconds, usage, messages, reply, error }) => {
    const tokens = usage.input_tokens === null ? "" : ` · ${usage.input_tokens} tokens in, ${usage.output_tokens} out`;
    return h(
      "details",
      { open: Boolean(turn) },
      h("summary", {}, `${member}, round ${round} · ${model} · ${seconds.toFixed(1)} s${tokens}`),
      messages.map(({ role, content }) => said(role, content)),
      error ? said("error", error) : said("reply", reply),
    );
  });
  const title = turn ? `What ${turn.member} was sent` : "Every call to a model";
  dialog(title, shown.length ? shown : h("p.soft", {}, "No model was called."));
}

function mark(view) {
  const { run_id: id, choices, right_answer: marked, verdict } = view.run;
  const options = choices.map((choice, at) => [lettered(choice, at), choice]);
  const likely = marked ?? verdict.answer ?? "";
  const outcomes = [
    ["1", "Yes, it happened"],
    ["0", "No, it did not"],
  ];
  const input =
    verdict.kind === "probability"
      ? select(outcomes, marked)
      : choices.length
        ? select(options, options[choices.indexOf(likely)]?.[0])
        : h("input", { value: likely, required: true });
  const save = async () => view.update(await call("PUT", path`runs/${id}/right-answer`, { answer: input.value }));
  prompt(
    "Mark the right answer",
    "Save",
    save,
    field("Right answer", input, "A fit on feedback learns from these, and so does a team's memory."),
  );
}
