// Simulations and forecasts: the list of them, and one simulation's progress, outcomes and rollouts.

import { get, isLive, path, poll, post } from "./api.js";
import { badge, button, count, day, deleteButton, errorBox, fill, h, link, listItem } from "./dom.js";
import { markup, refill, sentence, table, when } from "./dom.js";
import { usageText } from "./format.js";
import { isCapped, raiseLimits } from "./limits.js";
import { progressCard } from "./progress.js";

const POLL_INTERVAL = 1000; // milliseconds
const PAGE = 200;

export async function simulationsScreen({ signal }) {
  const [lists, lost] = [h("div"), errorBox()];

  async function load() {
    const [played, forecasts] = await Promise.all([get("simulations"), get("forecasts")]);
    const asked = forecasts.map(({ run_id: id, question, status, verdict, started }) => {
      const chance = verdict?.answer && `${Math.round(100 * verdict.answer)}%`;
      return listItem(path`#/forecasts/${id}`, question, badge(status), chance, day(started));
    });
    refill(
      lists,
      played.length > 0 && [
        h("h2", {}, "Simulations"),
        h(
          "ul.list",
          {},
          played.map((each) => item(each, "simulations")),
        ),
      ],
      asked.length > 0 && [h("h2", {}, "Forecasts"), h("ul.list", {}, asked)],
      played.length + asked.length === 0 && h("p.empty", {}, "None yet."),
    );
  }

  await load();
  poll(lost.attempt(load), 3 * POLL_INTERVAL, signal);
  return h(
    "div.narrow",
    {},
    h("h1", {}, "Simulate or forecast"),
    h(
      "p.soft",
      {},
      "In a simulation, actors play a situation out many times. A forecast asks the team for a probability.",
    ),
    h(
      "div.row",
      {},
      link("New simulation", "#/new-simulation", ".button.primary"),
      link("New forecast", "#/forecasts", ".button"),
    ),
    lost,
    lists,
  );
}

const item = ({ id, title, status, started, outcomes }, screen) =>
  listItem(`#/${screen}/${encodeURIComponent(id)}`, title, badge(status), outcomes || id, day(started));

export async function simulationScreen({ name, signal, refresh }) {
  const route = path`simulations/${name}`;
  const state = await get(route);
  const { about, report, order, error } = state;
  const [list, progress, problem, lost] = [h("ul.list"), h("div"), errorBox(), errorBox()];
  const more = problem.button("Show more", async () => {
    const { rollouts } = await get(`${route}?skip=${list.children.length}`);
    list.append(...rollouts.map((each) => item(each, "rollouts")));
    more.hidden = rollouts.length < PAGE;
  });
  const show = (now) => {
    if (list.children.length <= PAGE) {
      refill(
        list,
        now.rollouts.map((each) => item(each, "rollouts")),
      );
      more.hidden = now.rollouts.length < PAGE;
    }
    fill(progress, isLive(about) && progressCard(now, "Playing"));
  };
  show(state);
  const look = async () => {
    const now = await get(route);
    if (now.about.status === about.status) show(now);
    else if (!signal.aborted) refresh();
  };
  if (isLive(about)) poll(lost.attempt(look), POLL_INTERVAL, signal);
  const resume = (limits) => post(`${route}/resume`, limits).then(refresh);
  const canResume = order && !isLive(about) && (!report || report.is_unfinished);
  const startedElsewhere = order ? "" : " To go on, start it again where it was started.";
  return h(
    "div.narrow",
    {},
    h(
      "div.row",
      {},
      h("h1", {}, about.title),
      isLive(about) && order && problem.button("Stop", () => post(`${route}/stop`).then(refresh)),
      !isLive(about) &&
        deleteButton(
          "this simulation",
          "Its rollouts go too, and so do other simulations of this scenario by this team, which share them.",
          route,
          "/simulations",
        ),
      canResume && isCapped(order) && button("Go on with other limits", () => raiseLimits(order, resume)),
      canResume && problem.button(error ? "Try again" : "Go on", () => resume({}), ".primary"),
    ),
    h(
      "p.row.about",
      {},
      badge(about.status),
      [when(about.started), report && usageText(report.usage)].filter(Boolean).join(" · "),
    ),
    problem,
    lost,
    error && h("p.problem", {}, sentence(error)),
    !report &&
      !error &&
      !isLive(about) &&
      h("p.notice", {}, `It was stopped before it had a report.${startedElsewhere}`),
    progress,
    report && findings(state),
    h("h2", {}, "Rollouts"),
    list,
    more,
  );
}

function findings({ report, plot, sections }) {
  return [
    [report.caveat, ...report.warnings].map((warning) => h("p.notice", {}, warning)),
    plot && h("div.plots", {}, h("section.card", {}, markup("div", plot))),
    sections.map(({ title, rows }) => h("section.card", {}, h("h2", {}, title), table(rows, title, ".numbers"))),
    report.paths.map(({ ending, rollouts: size, run_id: id, steps }) =>
      h(
        "section.card.path",
        {},
        h("h2", {}, `Typical of ${count(size, "rollout")} with ${ending}`),
        steps.length ? steps.slice(0, 12).map((step) => h("p", {}, step)) : h("p", {}, "Nobody took an action."),
        link("Its timeline", path`#/rollouts/${id}`),
      ),
    ),
  ];
}
