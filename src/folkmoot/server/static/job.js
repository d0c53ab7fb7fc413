// One job: its progress, and then its report.

import { download, get, isLive, path, poll, post } from "./api.js";
import { badge, button, count, deleteButton, errorBox, field, fill, h, link } from "./dom.js";
import { markup, prompt, sentence, table, when } from "./dom.js";
import { usageText } from "./format.js";
import { isCapped, raiseLimits } from "./limits.js";
import { progressCard } from "./progress.js";
import { resultRows } from "./results.js";

const POLL_INTERVAL = 500; // milliseconds
const RECORDED =
  "These members only play back the table's replies. To ask new questions, name a real model for each in the file.";

export async function jobScreen({ name, signal, refresh }) {
  const route = path`jobs/${name}`;
  const job = await get(route);
  const [problem, lost, progress] = [errorBox(), errorBox(), h("div")];
  const action = (label, verb, style) => problem.button(label, () => post(`${route}/${verb}`, {}).then(refresh), style);
  const gone = "Its runs, results and review go too, and its table if no other job has it. Teams that you saved stay.";
  const resume = (limits) => post(`${route}/resume`, limits).then(refresh);
  const task = job.status === "queued" ? "Waiting for an earlier job" : "Reading the table";
  const show = (now) => fill(progress, isLive(now) && progressCard(now, task));
  const look = async () => {
    const now = await get(route);
    if (now.status === job.status) show(now);
    else if (!signal.aborted) refresh();
  };
  show(job);
  if (isLive(job)) poll(lost.attempt(look), POLL_INTERVAL, signal);
  const failed = job.report?.failed_rows;
  const ending = job.table_name.replace(/\.gz$/i, "").split(".").pop();
  const saveFinished = () => download(`${route}/finished-rows`, `finished-rows.${ending}`);
  const hasSome = job.order.job === "batch" && !job.report && job.status !== "queued";
  return h(
    "div",
    {},
    h(
      "div.row",
      {},
      h("h1", {}, `${sentence(job.order.job)}: ${job.table_name}`),
      isLive(job) ? action("Stop", "stop") : deleteButton("this job", gone, route, "/evaluate"),
      hasSome && problem.button("Download the finished rows", saveFinished),
      isCapped(job.order) && !isLive(job) && button("Go on with other limits", () => raiseLimits(job.order, resume)),
      job.report?.can_run_again && action(failed ? `Retry ${count(failed, "failed row")}` : "Run again", "resume", ""),
      ["stopped", "failed"].includes(job.status) && action(job.error ? "Try again" : "Go on", "resume", ".primary"),
    ),
    h(
      "p.row.about",
      {},
      badge(job.status),
      [job.order.team, when(job.started)].filter(Boolean).join(" · "),
      link("Another job on this table", path`#/tables/${job.order.table}`),
    ),
    problem,
    lost,
    job.error && h("p.problem", {}, sentence(job.error)),
    job.status === "stopped" && h("p.notice", {}, "It was stopped. If it goes on, no reply is paid for twice."),
    progress,
    job.report && report(job, route, problem),
  );
}

function report(
  { id, order, can_answer: canAnswer, report: { summary, warnings, spent, files, sections, plots } },
  route,
  problem,
) {
  const saves = files.map((file) => problem.button(`Download ${file}`, () => download(`${route}/files/${file}`, file)));
  return [
    h(
      "section.verdict",
      {},
      h("h2", {}, "Result"),
      h("p.answer.plain", {}, summary),
      h("p.about", {}, `Spent: ${usageText(spent)}`),
      h(
        "div.row",
        {},
        files.includes("team.toml") && canAnswer && button("Use this team", () => saveTeam(route), ".primary"),
        order.job === "batch" &&
          order.kind !== "json" &&
          link("Review the answers", path`#/review/${id}`, ".button.primary"),
        saves,
      ),
    ),
    order.job === "fit" && !canAnswer && h("p.notice", {}, RECORDED),
    warnings.map((warning) => h("p.notice", {}, warning)),
    order.job === "batch" && resultRows(route),
    h("div.plots", {}, plots.map(plotCard)),
    sections.map(({ title, rows }) => h("section.card", {}, h("h2", {}, title), table(rows, title, ".numbers"))),
  ];
}

const plotCard = ({ title, svg }) => h("section.card", {}, h("h2", {}, title), markup("div", svg));

export function saveTeam(route) {
  const name = h("input", { value: "fitted", required: true });
  const save = () => post(`${route}/team`, { name: name.value.trim() }).then(() => (location.hash = "/teams"));
  prompt("Use this team", "Save team", save, field("Team name", name));
}
