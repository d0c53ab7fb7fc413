// How protocols, guards, kinds of answer, members and usage are shown.

import { count, select } from "./dom.js";

export const PROTOCOLS = {
  moot: "Answer blind, and debate only on disagreement",
  vote: "Answer blind, and count",
  debate: "All read all, and answer again",
  council: "Rank each other, and a chair sums up",
  duel: "One proposes, one objects, one judges",
  mixture: "Rewrite each other's answers in layers",
  brainstorm: "List ideas from different angles, and rank them",
  specialists: "Divide the task by expertise",
  code: "Write and review code, which is not run here",
  hive: "A panel that you steer",
  forecast: "Estimate a probability, exchange reasons, and pool",
};

export const GUARDS = {
  dissenter: ["Assign a dissenter", "If all agree at once."],
  facts: ["Share private facts first", "This discloses private documents."],
  reasons: ["Ask for reasons", "A change of vote with none counts for half."],
};

export const KINDS = [
  ["auto", "Whatever suits"],
  ["number", "A number"],
  ["math", "Mathematics"],
  ["text", "A few words"],
  ["probability", "A probability"],
  ["score", "A rating on a scale"],
  ["open", "Open advice"],
  ["code", "Python code"],
];

/** Choices say what kind of answer it is, unless they are the steps of a scale. */
export const kindWith = (choices, kind) => (choices.length && kind !== "score" ? "auto" : kind);

export const protocolOptions = (names) =>
  names.map((name) => [name, PROTOCOLS[name] ? `${name}: ${PROTOCOLS[name]}` : name]);

/** A choice among the teams that can work with nobody there. */
export function teamChoice({ teams }) {
  const names = teams.filter((team) => team.can_answer && !team.needs_a_person).map((team) => team.name);
  return select(names, localStorage.getItem("team"));
}

/** A choice as a reply that names it. */
export const lettered = (choice, at) => (at < 26 ? `${String.fromCharCode(65 + at)}. ${choice}` : choice);

export function seatClass(member, members) {
  const at = Math.max(members.indexOf(member), members.indexOf(member.replace(/ as \w+$/, "")));
  return at < 0 ? "seat-none" : `seat-${at % 8}`;
}

export function usageText({ calls, cost, known_cost, unknown_calls }) {
  const partly = known_cost && `$${known_cost.toFixed(4)} plus the unknown cost of ${count(unknown_calls, "call")}`;
  const price = cost === null ? partly || "cost unknown" : cost ? `$${cost.toFixed(4)}` : "no cost";
  return calls ? `${count(calls, "call")}, ${price}` : "no calls";
}
