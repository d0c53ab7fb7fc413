// A finished batch's rows, a page at a time.

import { get, path } from "./api.js";
import { checkbox, errorBox, fill, h, link, table, tick } from "./dom.js";

const PAGE = 50;
const HEADINGS = {
  __proto__: null,
  folkmoot_answer: "The team",
  folkmoot_confidence: "Confidence",
  folkmoot_status: "Status",
  folkmoot_note: "Note",
};

export function resultRows(route) {
  const [problem, rows, range, noted] = [errorBox(), h("div"), h("span.about", { role: "status" }), checkbox()];
  const from = h("input.place", { type: "number", min: 1, value: 1, "aria-label": "From row" });
  let [skip, total] = [0, 0];

  const show = (start) =>
    problem.attempt(async () => {
      const wanted = Math.max(0, Math.min(start(), total - 1));
      const page = await get(`${route}/rows?skip=${wanted}&limit=${PAGE}&noted=${noted.checked}`);
      [skip, total, from.value] = [wanted, page.total, wanted + 1];
      const headings = page.columns.map((column) => HEADINGS[column] ?? column);
      const cells = page.rows.map(({ number, run_id: run, cells: own }) => [
        run ? link(number.toLocaleString(), path`#/runs/${run}`) : number.toLocaleString(),
        ...own,
      ]);
      fill(
        rows,
        total ? table([["Row", ...headings], ...cells], "The answers") : h("p.soft", {}, "No row has a note."),
      );
      const [first, last, all] = [skip + 1, skip + page.rows.length, total].map((each) => each.toLocaleString());
      range.textContent = total ? `${first} to ${last} of ${all}` : "";
      pager.hidden = total <= PAGE;
    });
  const turn = (label, start) => h("button", { type: "button", onclick: show(start) }, label);
  const next = () => (skip + PAGE < total ? skip + PAGE : skip);
  const pager = h(
    "span.row",
    { hidden: true },
    turn("Previous", () => skip - PAGE),
    from,
    turn("Next", next),
  );
  from.onchange = show(() => Math.floor(from.value) - 1);
  noted.onchange = show(() => 0);
  noted.onchange();
  const filter = tick("Only rows that failed or have a note", noted);
  return h(
    "section.card.results",
    {},
    h("div.row", {}, h("h2", {}, "Answers"), filter),
    problem,
    rows,
    h("div.row", {}, pager, range),
  );
}
