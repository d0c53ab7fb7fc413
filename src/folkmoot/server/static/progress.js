// How far a job or a simulation has got.

import { h } from "./dom.js";
import { usageText } from "./format.js";

/** `task` is what it is doing until it has reported anything. */
export function progressCard({ progress, notes }, task) {
  const { done, total, spent, task: title = task } = progress ?? {};
  return h(
    "section.card",
    {},
    h("h2", {}, title),
    h("progress", { "aria-label": title, ...(total && { max: total, value: done }) }),
    total > 1 && h("p", {}, `${done.toLocaleString()} of ${total.toLocaleString()}; ${usageText(spent)} so far`),
    notes.map((note) => h("p.about", {}, note)),
  );
}
