// Past threads, searched as one types.

import { get, path, pause } from "./api.js";
import { badge, count, day, errorBox, fill, h, link, listItem } from "./dom.js";

const PAGE = 50;
const DEBOUNCE = 200; // milliseconds

export async function historyScreen() {
  const [results, problem] = [h("div"), errorBox()];
  const hint = "Search questions and answers";
  const words = h("input", { type: "search", placeholder: hint, "aria-label": hint, maxLength: 500, "data-first": "" });
  words.value = sessionStorage.getItem("search") ?? "";

  async function load(earlier = []) {
    const query = words.value;
    const found = await get(path`threads?q=${query}&skip=${earlier.length}&limit=${PAGE}`);
    if (query !== words.value) return;
    sessionStorage.setItem("search", query);
    const threads = [...earlier, ...found];
    const none = query ? `No run has all of “${query}”.` : ["No runs yet. ", link("Ask a question", "#/"), "."];
    fill(
      results,
      threads.length ? h("ul.list", {}, threads.map(item)) : h("p.empty", {}, none),
      found.length === PAGE && problem.button("Show more", () => load(threads)),
    );
    if (earlier.length) results.querySelectorAll("a")[earlier.length]?.focus();
  }

  words.oninput = async () => {
    const typed = words.value;
    await pause(DEBOUNCE);
    if (typed === words.value) problem.attempt(() => load())();
  };
  await load();
  return h("div.narrow", {}, h("h1", {}, "History"), words, problem, results);
}

function item({ question, runs, latest }) {
  const since = runs > 1 ? `${count(runs - 1, "follow-up")}, last: ${latest.question}` : latest.answer;
  return listItem(path`#/runs/${latest.run_id}`, question, badge(latest.status), since, day(latest.started));
}
