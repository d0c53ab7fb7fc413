// An uploaded table: what was read in it, and the form that starts a job on it.

import { get, path } from "./api.js";
import { count, deleteButton, errorBox, field, fill, h, select, table } from "./dom.js";
import { jobForm } from "./job-form.js";

export async function tableScreen({ name }) {
  const [route, key] = [path`tables/${name}`, `layout ${name}`];
  const [catalogue, first] = await Promise.all([get("teams"), get(route + (sessionStorage.getItem(key) ?? ""))]);
  const [problem, content] = [errorBox(), h("div")];
  const sheet = select(first.sheets, first.sheet);
  const header = h("input", { type: "number", min: 1, max: 50 });

  function show(read) {
    header.value = read.header_row ?? "";
    const unreadable = `${count(read.unreadable, "row")} cannot be read, and will get no answer.`;
    fill(
      content,
      h("p.about", { role: "status" }, `${count(read.rows, "row")} under ${count(read.columns.length, "heading")}`),
      table([read.columns, ...read.first_rows], "The first rows"),
      read.unreadable > 0 && h("p.notice.plain", {}, [unreadable, ...read.problems].join("\n")),
      read.warnings.map((warning) => h("p.notice", {}, warning)),
      read.rows > 0 && jobForm(catalogue, read),
    );
  }

  const reread = (layout) =>
    problem.attempt(async () => {
      const query = `?${new URLSearchParams(Object.entries(layout()).filter(([, value]) => value))}`;
      fill(content, h("p.activity", {}, "Reading…"));
      show(await get(route + query).finally(() => fill(content)));
      sessionStorage.setItem(key, query);
    });
  sheet.onchange = reread(() => ({ sheet: sheet.value }));
  header.onchange = reread(() => ({ sheet: sheet.value, header_row: header.value }));
  show(first);
  const gone = "Its jobs go too, with their runs, results and reviews. Teams that you saved from them stay.";
  return h(
    "div.narrow",
    {},
    h("div.row", {}, h("h1", {}, first.name), deleteButton("this table", gone, route, "/evaluate")),
    h(
      "div.fields.layout",
      {},
      first.sheets.length > 1 && field("Sheet", sheet),
      first.header_row && field("Header row", header),
    ),
    problem,
    content,
  );
}
