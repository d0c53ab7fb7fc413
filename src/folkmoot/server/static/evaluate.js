// Uploading a table, and the lists of jobs and tables.

import { get, path, poll, upload } from "./api.js";
import { badge, day, droppable, errorBox, h, listItem, refill } from "./dom.js";

const LARGEST_TABLE = 50; // megabytes
const PAGE = 50;
const POLL_INTERVAL = 1500; // milliseconds

export async function evaluateScreen({ signal }) {
  const [problem, lost, reading, lists] = [errorBox(), errorBox(), h("p.activity", { role: "status" }), h("div")];
  const take = ([file]) =>
    problem.attempt(async () => {
      reading.textContent = `Reading ${file.name}…`;
      const uploaded = await upload("tables", file, LARGEST_TABLE).finally(() => (reading.textContent = ""));
      location.hash = path`/tables/${uploaded.id}`;
    })();
  const picker = h("input.unseen", { type: "file", "aria-label": "Table" });
  picker.onchange = () => picker.files.length && take([...picker.files]).then(() => (picker.value = ""));
  const formats =
    "CSV, TSV, Excel, Parquet or JSON, with a column of questions, and one of right answers if you have them";
  let shown = PAGE;
  const more = lost.button("Show more", () => ((shown += PAGE), load()));

  async function load() {
    const [jobs, tables] = await Promise.all([get(`jobs?limit=${shown}`), get("tables")]);
    more.hidden = jobs.length < shown;
    refill(
      lists,
      h("h2", {}, "Jobs"),
      jobs.length
        ? h("ul.list", {}, jobs.map(job))
        : h("p.soft", {}, "None yet. A job goes on if you close this page."),
      more,
      tables.length > 0 && [h("h2", {}, "Tables"), h("ul.list", {}, tables.map(table))],
    );
  }

  await load();
  poll(lost.attempt(load), POLL_INTERVAL, signal);
  const drop = h(
    "label.empty.drop",
    {},
    picker,
    h("b", {}, "Choose a table"),
    ", or drop one here",
    h("br"),
    h("small", {}, formats),
  );
  return h(
    "div.narrow",
    {},
    h("h1", {}, "Label or evaluate a table"),
    droppable(drop, take),
    problem,
    reading,
    lost,
    lists,
  );
}

function job({ id, order, table_name: file, status, progress, started }) {
  const done = progress?.total > 1 && `${progress.done.toLocaleString()} of ${progress.total.toLocaleString()}`;
  const about = [order.team, done].filter(Boolean).join(" · ");
  return listItem(path`#/evaluate/${id}`, `${order.job} ${file}`, badge(status), about, day(started));
}

const table = ({ id, name, uploaded }) => listItem(path`#/tables/${id}`, name, h("small", {}, day(uploaded)));
