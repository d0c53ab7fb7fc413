// A memory space: its notes, its lessons and its graph, to read, search and forget.

import { call, get, path, pause, post } from "./api.js";
import { announce, button, checkbox, count, day, errorBox, field, fill, h, link, prompt, select, tick } from "./dom.js";
import { graphOf } from "./graph.js";

const PAGE = 50;
const DRAWN = 60; // facts
const DEBOUNCE = 250; // milliseconds
const VIEWS = {
  Notes: [["note", "passage", "insight", "core", "scratch"], "Ask this team a question, or add a note."],
  Lessons: [["case", "lesson"], "Mark a run's right answer, and it is kept here as a case for like questions."],
  Graph: [["fact"], "Members add the facts that questions and their files state."],
};
const REMAINS =
  "It is erased, and what was derived from it is retired. " +
  "The journals of past runs still hold whatever those runs were asked, given or said.";

export async function memoryScreen({ name, refresh }) {
  const spaces = await get("memory");
  if (!spaces.length) {
    const how = ["To give a team a memory, put ", h("code", {}, 'memory = "NAME"'), " at the top of its team file."];
    return h("div.narrow", {}, h("h1", {}, "Memory"), h("p.empty", {}, "No team here has a memory. ", how));
  }
  const space = name ?? spaces[0].name;
  const [results, problem, tabs] = [h("div"), errorBox(), h("div.row.tabs", { role: "group", "aria-label": "View" })];
  const words = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the memory",
    maxLength: 500,
  });
  const retired = checkbox();
  const reload = () => problem.attempt(() => load())();
  let view = Object.hasOwn(VIEWS, sessionStorage.getItem("memory")) ? sessionStorage.getItem("memory") : "Notes";
  let latest;

  async function load(earlier = []) {
    const [[kinds, hint], query, mine] = [VIEWS[view], words.value.trim(), (latest = {})];
    const limit = view === "Graph" ? DRAWN : PAGE;
    const asked = path`q=${query}&retired=${retired.checked}&skip=${earlier.length}&limit=${limit}`;
    const found = await get(path`memory/${space}/notes?` + [asked, ...kinds.map((kind) => `kind=${kind}`)].join("&"));
    if (mine !== latest) return;
    const notes = [...earlier, ...found];
    const facts = notes.filter((note) => note.fact && note.state !== "retired").slice(0, DRAWN);
    const more = problem.attempt(() => load(notes));
    fill(tabs, Object.keys(VIEWS).map(tab), !query && h("span.end", {}, tick("Show retired", retired)));
    fill(
      results,
      facts.length > 0 && graphOf(facts, focus),
      facts.length === DRAWN &&
        h("p.about", {}, `The first ${DRAWN} facts are drawn. Search, or choose a name, for others.`),
      notes.length
        ? h("ul.list.remembered", {}, notes.map(item))
        : h("p.empty", {}, query ? "Nothing bears on that." : `Nothing yet. ${hint}`),
      found.length === limit && button("Show more", more),
    );
  }

  function tab(title) {
    const element = button(title, () => {
      sessionStorage.setItem("memory", (view = title));
      reload();
    });
    element.ariaPressed = title === view;
    return element;
  }

  function focus(entity) {
    words.value = entity;
    reload();
  }

  function item(note) {
    const forget = button("Forget", () => confirm(note), ".quiet");
    forget.ariaLabel = `Forget ${note.id}`;
    const remarks = [note.id, note.author, day(note.time), ...note.remarks].filter(
      (each) => each && each !== `from run ${note.run}`,
    );
    const about = h("small", {}, remarks.join(" · "), note.run && [" · ", link("its run", path`#/runs/${note.run}`)]);
    const flags = [note.private_to && "private", note.fact?.disputed_by.length && "disputed"].filter(Boolean);
    const text = h(
      "p",
      {},
      flags.map((flag) => h(`span.badge.${flag}`, {}, flag)),
      note.text,
    );
    return h(`li.${note.state}`, {}, text, forget, about);
  }

  function confirm(note) {
    const forget = async () => {
      const { retired } = await call("DELETE", path`memory/${space}/notes/${note.number}`);
      announce(`Forgotten, and ${count(retired, "derived note")} retired.`);
      await load();
    };
    prompt(
      "Forget this note?",
      "Forget",
      forget,
      h("blockquote", {}, note.text.slice(0, 300)),
      h("p.about", {}, REMAINS),
    );
  }

  function add() {
    const text = h("textarea", { required: true, rows: 3 });
    const member = select([["", "Nobody: share it"], ...(spaces.find((each) => each.name === space)?.members ?? [])]);
    const store = async () => {
      await post(path`memory/${space}/notes`, { text: text.value, private_to: member.value || null });
      sessionStorage.setItem("memory", "Notes");
      refresh();
    };
    prompt(
      "Add a note",
      "Add",
      store,
      field("Note", text),
      field("Private to", member, "Models are sent a note with questions that it bears on."),
    );
    text.focus();
  }

  const chosen = select(
    spaces.map((each) => each.name),
    space,
  );
  chosen.ariaLabel = "Space";
  chosen.onchange = () => (location.hash = path`#/memory/${chosen.value}`);
  retired.onchange = reload;
  words.oninput = async () => {
    const typed = words.value;
    await pause(DEBOUNCE);
    if (typed === words.value) reload();
  };
  await load();
  const title = h("div.row.title.spaces", {}, h("h1", {}, "Memory"), chosen, button("Add a note", add, ".primary"));
  return h("div.narrow", {}, title, words, tabs, problem, results);
}
