// Caps on calls, cost and time, as fields.

import { amount, field, h, number, prompt } from "./dom.js";

export function limitFields(limits = {}) {
  const [calls, cost, time] = [amount(limits.max_calls), amount(limits.max_cost, "any"), amount(limits.timeout, "any")];
  return {
    fields: [field("Most calls", calls), field("Most dollars", cost), field("Most seconds", time)],
    values: () => ({ max_calls: number(calls), max_cost: number(cost), timeout: number(time) }),
  };
}

export const isCapped = (limits) => ["max_calls", "max_cost", "timeout"].some((cap) => limits[cap] !== null);

export function raiseLimits(earlier, resume) {
  const limits = limitFields(earlier);
  const note = h("p.soft", {}, "No reply is paid for twice. The server's own caps still hold.");
  prompt("Go on with other limits", "Go on", () => resume(limits.values()), h("div.fields", {}, limits.fields), note);
}
