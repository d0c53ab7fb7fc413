// The fields of a job whose rows are pairs to compare, things to rate, or texts to extract fields from.

import { checkbox, field, h, number, select, tick } from "./dom.js";

const TASKS = [
  ["answer", "Answer or label each row"],
  ["pair", "Compare pairs"],
  ["rating", "Rate on a scale"],
  ["record", "Extract fields"],
];

/** `question` is the form's choice of a column, which cannot be one of a pair. */
export function judgingFields(columns, question) {
  const task = select(TASKS);
  const [pair, ties] = [[0, 1].map(() => select([["", "Choose a column"], ...columns])), checkbox()];
  const ends = [0, 1].map(() => h("input", { type: "number", step: "any", placeholder: "As in the question" }));
  const schema = h("textarea", { rows: 3, placeholder: '{"properties": {"total": {"type": "number"}}}' });
  const fields = {
    pair: [
      field("One candidate", pair[0]),
      field("The other", pair[1]),
      tick("Allow a tie", ties, "Also if the order decides a vote."),
    ],
    rating: [field("Lowest rating", ends[0]), field("Highest rating", ends[1])],
    record: [h("div.wide", {}, field("JSON Schema", schema, "Leave it empty if the right answers are JSON objects."))],
  };
  const readers = {
    answer: (given) => given,
    pair({ choices }) {
      if (!pair.every((column) => column.value)) throw new Error("Choose the two columns to compare.");
      return { pair: pair.map((column) => column.value), choices: ties.checked ? [...choices, "tie"] : choices };
    },
    rating({ choices }) {
      const scale = ends.map(number).filter((end) => end !== null);
      if (scale.length === 1) throw new Error("Give both the lowest and the highest rating, or neither.");
      return { choices, kind: "score", scale: scale.length ? scale : null };
    },
    record({ choices }) {
      try {
        return { choices, kind: "json", json_schema: schema.value.trim() ? JSON.parse(schema.value) : null };
      } catch (error) {
        throw new Error(`The schema is not JSON: ${error.message}`);
      }
    },
  };
  return {
    element: h("div.fields", {}, field("Task", task), Object.values(fields)),
    values: (given) => readers[task.value](given),
    isPlain: () => task.value === "answer",
    update() {
      for (const [name, own] of Object.entries(fields)) for (const each of own) each.hidden = name !== task.value;
      if (task.value === "pair" && pair.some((column) => column.value === question.value)) question.value = "";
    },
  };
}
