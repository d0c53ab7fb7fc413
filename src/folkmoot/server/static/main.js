// The frame: which screen an address shows, the theme, and the token.

import { askScreen, threadScreen } from "./ask.js";
import { button, field, h, link, sentence } from "./dom.js";
import { evaluateScreen } from "./evaluate.js";
import { forecastScreen, newForecastScreen } from "./forecast.js";
import { historyScreen } from "./history.js";
import { jobScreen } from "./job.js";
import { labellingScreen } from "./labelling.js";
import { lobbyScreen } from "./lobby.js";
import { memoryScreen } from "./memory.js";
import { newSimulationScreen } from "./new-simulation.js";
import { replayScreen } from "./replay.js";
import { reviewScreen } from "./review.js";
import { seatScreen } from "./seat.js";
import { simulationScreen, simulationsScreen } from "./simulations.js";
import { tableScreen } from "./table.js";
import { timelineScreen } from "./timeline.js";
import { teamEditor, teamsScreen } from "./teams.js";

// By the address's first part: the screen, the screen if a name follows, and the tab that they are under.
const SCREENS = new Map([
  ["", [askScreen, null, "#/"]],
  ["runs", [null, threadScreen, "#/"]],
  ["history", [historyScreen, null, "#/history"]],
  ["teams", [teamsScreen, teamEditor, "#/teams"]],
  ["new-team", [teamEditor, null, "#/teams"]],
  ["memory", [memoryScreen, memoryScreen, "#/memory"]],
  ["evaluate", [evaluateScreen, jobScreen, "#/evaluate"]],
  ["tables", [null, tableScreen, "#/evaluate"]],
  ["review", [null, reviewScreen, "#/evaluate"]],
  ["simulations", [simulationsScreen, simulationScreen, "#/simulations"]],
  ["new-simulation", [newSimulationScreen, null, "#/simulations"]],
  ["forecasts", [newForecastScreen, forecastScreen, "#/simulations"]],
  ["rollouts", [null, timelineScreen, "#/simulations"]],
  ["game", [lobbyScreen, replayScreen, "#/game"]],
  ["seat", [null, seatScreen, "#/game"]],
  ["label", [labellingScreen, null, "#/game"]],
]);
const [main, brand] = ["main", ".brand"].map((selector) => document.querySelector(selector));
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [first = "", name] = location.hash.slice(2).split("/");
  const [plain, named, tab] = SCREENS.get(first) ?? [];
  for (const each of document.querySelectorAll("nav a")) each.ariaCurrent = each.hash === tab ? "page" : null;
  // A link to a seat leads nowhere else.
  document.querySelector("nav").hidden = first === "seat";
  if (first === "seat") brand.removeAttribute("href");
  else brand.href = "#/";
  let screen;
  try {
    const make = name ? named : plain;
    if (!make) throw new Error("There is no such page.");
    screen = await make({ name: name && decodeURIComponent(name), signal, refresh: show });
  } catch (error) {
    screen = error.status === 401 ? signIn(error.code === "participant") : failure(error, first !== "seat");
  }
  if (signal.aborted) return;
  main.replaceChildren(screen);
  document.title = `${(screen.dataset.title ?? screen.querySelector("h1").textContent).slice(0, 60)} · Folkmoot`;
  scrollTo(0, 0);
  const typed = matchMedia("(hover: hover)").matches && screen.querySelector("[data-first]");
  (typed || main).focus({ preventScroll: true });
  screen.shown?.();
}

function failure(error, mayLeave) {
  const ways = h(
    "div.row",
    {},
    button("Try again", show, ".primary"),
    mayLeave && link("Ask a question", "#/", ".button"),
  );
  return h("div.narrow", {}, h("h1", {}, "That did not load"), h("p.problem", {}, sentence(error.message)), ways);
}

function signIn(isLocked) {
  const token = h("input", { type: "password", required: true, pattern: "[ -~]+", "data-first": "" });
  const onsubmit = (event) => {
    event.preventDefault();
    localStorage.setItem("token", token.value.trim());
    show();
  };
  return h(
    "form.narrow",
    { onsubmit },
    h("h1", {}, isLocked ? "A participant's link opens only its game" : "This server needs its token"),
    isLocked
      ? field("Key", token, "If you run this server: it has just printed the key that unlocks this browser.")
      : field("Token", token, "The value of FOLKMOOT_TOKEN where the server was started. This browser will keep it."),
    localStorage.getItem("token") &&
      h("p.problem", { role: "alert" }, `That is not the ${isLocked ? "key" : "token"}.`),
    h("p", {}, h("button.primary", {}, "Go on")),
  );
}

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";
document.getElementById("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", (root.dataset.theme = next === system ? "" : next));
};
addEventListener("hashchange", show);
show();
