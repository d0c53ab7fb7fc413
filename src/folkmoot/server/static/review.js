// The review of a finished batch: one row at a time, and one key for each.

import { download, get, path, post } from "./api.js";
import { announce, count, errorBox, fill, h, link } from "./dom.js";
import { seatClass } from "./format.js";
import { saveTeam } from "./job.js";

const GLANCE = 200; // milliseconds; a key that comes sooner was not meant for the row
const MOST_MATCHES = 9;

export async function reviewScreen({ name, signal }) {
  const route = path`jobs/${name}/review`;
  const [job, first] = await Promise.all([get(path`jobs/${name}`), get(route)]);
  const [problem, news, card, side] = [errorBox(), h("p.news"), h("section.card.shown"), h("div")];
  let [keys, shownKey, shownAt, isBusy] = [new Map(), null, 0, false];

  const given = []; // the keys of the rows that were labelled here, so that another tab's labels are not undone

  async function undo() {
    const state = await post(`${route}/undo`, { key: given.at(-1) });
    given.pop();
    return state;
  }

  /** One request at a time, so that no key lands on a row that is not on the screen. */
  const act = (request) => (event) => {
    event?.preventDefault();
    if (isBusy || event?.detail > 1) return;
    isBusy = card.ariaBusy = true;
    problem
      .attempt(async () => show(await request()))()
      .finally(() => (isBusy = card.ariaBusy = false));
  };

  function keyed(key, label, action) {
    keys.set(key, action);
    return h("button", { type: "button", onclick: action, "aria-keyshortcuts": key }, h("kbd", {}, key), " ", label);
  }

  function show(state) {
    const { row } = state;
    const give = (label) =>
      act(async () => {
        const next = await post(`${route}/labels`, { key: row.key, label });
        given.push(row.key);
        return next;
      });
    keys = new Map();
    const typing = row && typedLabel(row, give);
    if (row) keys.set("/", () => typing.elements[0].focus());
    const shortcuts = Object.entries(row?.shortcuts ?? {}).map(([key, label]) => keyed(key, label, give(label)));
    const others = [
      row && keyed("s", "Skip", give(null)),
      keyed("u", "Undo", act(undo)),
      keyed(
        "d",
        `Disputed (${state.progress.disputed})`,
        act(() => get(`${route}?disputed=true`)),
      ),
    ];
    fill(
      card,
      h("h2", {}, state.title),
      row && h("blockquote.plain", { tabIndex: 0, "data-first": "" }, row.text),
      row?.label && h("p.notice", {}, h("b", {}, "Its label: "), row.label),
      row && h("p", {}, h("b", {}, "The team: "), state.team_says),
      h("div.row.labels", {}, shortcuts),
      typing,
      h("div.row.others", {}, others),
      row && votes(row),
    );
    const figures = state.figures.map(({ label, text }) => [h("dt", {}, label), h("dd", {}, text)]);
    fill(side, h("dl", {}, figures), chart(state.history));
    announce(`${(news.textContent = state.news)} ${state.title}`);
    if (row?.key !== shownKey) {
      scrollTo(0, 0);
      card.querySelector("blockquote")?.focus({ preventScroll: true }); // so that the arrow keys scroll a long text
    }
    shownKey = row?.key;
    shownAt = performance.now();
  }

  addEventListener(
    "keydown",
    (event) => {
      const action = keys.get(event.key.toLowerCase());
      if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("input, dialog")) return;
      event.preventDefault();
      if (event.key === "/" || (!event.repeat && performance.now() - shownAt > GLANCE)) action();
    },
    { signal },
  );
  show(first);
  const table = job.report.files[0].replace(".", ".reviewed.");
  const save = (label, which, file) =>
    problem.button(label, async () => {
      await download(`${route}/files/${which}`, file);
      show(await get(route));
    });
  return h(
    "div.review",
    {},
    h("div.row", {}, h("h1", {}, `Review: ${job.table_name}`), link("Back to the job", path`#/evaluate/${name}`)),
    first.warnings.map((warning) => h("p.notice", {}, warning)),
    problem,
    news,
    h(
      "div.panes",
      {},
      card,
      h(
        "section.card",
        {},
        h("h2", {}, "Progress"),
        side,
        h("p.about", {}, "Ranges are 95% intervals, from the random rows. Each label is kept as you give it."),
        h(
          "div.row",
          {},
          save("Download the table", "table", table),
          save("Download the team", "team", "fitted.toml"),
          job.can_answer && problem.button("Use this team", () => saveTeam(route)),
        ),
        h("p.about", {}, "If the review has no team to give, a fit job asks for the votes that are missing."),
        problem.button("Fit on these labels", async () => {
          location.hash = path`/evaluate/${(await post("jobs", { ...job.order, job: "fit", reviewed: name })).id}`;
        }),
      ),
    ),
  );
}

/** A box for a free answer, or to search the labels. Enter takes the first that is listed. */
function typedLabel({ choices }, give) {
  const name = choices.length ? "Search the labels" : "Type the right answer";
  const [box, listed] = [h("input", { "aria-label": name, placeholder: `${name} (press /)` }), h("div.row.matches")];
  const matches = () => {
    const typed = box.value.trim().toLowerCase();
    const found = choices.filter((choice) => typed.split(/\s+/).every((word) => choice.toLowerCase().includes(word)));
    return typed ? found.sort((a, b) => a.length - b.length) : [];
  };
  box.oninput = () => {
    const found = matches().slice(0, MOST_MATCHES);
    const offer = (label, at) => h(at ? "button" : "button.primary", { type: "button", onclick: give(label) }, label);
    fill(listed, found.map(offer), choices.length > 0 && box.value && !found.length && "No label has that.");
  };
  box.addEventListener("keydown", (event) => event.key === "Escape" && box.blur());
  const onsubmit = (event) => {
    event.preventDefault();
    const label = choices.length ? matches()[0] : box.value.trim();
    if (label) give(label)();
  };
  return h("form", { onsubmit }, box, listed);
}

function votes({ votes, reasons }) {
  const members = Object.keys(votes);
  const item = (member) =>
    h(
      `li.${seatClass(member, members)}`,
      {},
      h("b", {}, member),
      h("span", {}, votes[member] ?? "no answer"),
      Object.hasOwn(reasons, member) && h("p.plain.soft", {}, reasons[member]),
    );
  return h("ul.ballots", { "aria-label": "Votes" }, members.map(item));
}

/** Accuracy and coverage, from 0 to 100%, label by label. */
function chart(history) {
  if (history.length < 2) return null;
  const shape = (tag, attributes, ...children) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const each of Object.entries(attributes)) element.setAttribute(...each);
    element.append(...children);
    return element;
  };
  const [x, y] = [(at) => 34 + (262 * at) / (history.length - 1), (share) => 108 - 100 * share];
  const lines = ["Accuracy", "Coverage"].map((title, column) => {
    const points = history.flatMap((both, at) => (both[column] === null ? [] : `${x(at)},${y(both[column])}`));
    const legend = shape("text", { x: 34 + 70 * column, y: 124 }, title);
    return shape("g", { class: `seat-${column}` }, shape("polyline", { points: points.join(" ") }), legend);
  });
  const grid = [0, 0.5, 1].flatMap((share) => [
    shape("line", { x1: 34, x2: 296, y1: y(share), y2: y(share) }),
    shape("text", { x: 30, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
  ]);
  const end = shape("text", { x: 296, y: 124, "text-anchor": "end" }, count(history.length - 1, "label"));
  const about = { viewBox: "0 0 300 130", role: "img", "aria-label": "Accuracy and coverage, label by label" };
  return shape("svg", about, ...grid, ...lines, end);
}
