// What comes before and after a person's game: consent, the waiting room, the ending and the questionnaire.

import { call, get, path, pause, post } from "./api.js";
import { checkbox, count, errorBox, field, h, link, tick } from "./dom.js";
import { keepFields } from "./drafts.js";

const SCALE = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"];
export const ENDINGS = {
  won: "Every pedestal has its colour!",
  cracked: "Wrong colour: the pedestal cracked.",
  "out of turns": "The turns ran out, so the game can no longer be won.",
  "given up": "The game was given up.",
};

export function waitingRoom(route, view, signal, refresh) {
  const [names, lost] = [h("p", { role: "status" }), errorBox()];
  const look = lost.attempt(async () => (view = await get(route + path`?after=${view.version}`, signal)));
  const about = h("p.about", {}, "Keep this page open. The game, and its clock, begin when everyone is here.");
  const screen = h(
    "div.narrow",
    {},
    h("h1", {}, "Waiting room"),
    names,
    h("progress", { "aria-label": "Waiting" }),
    about,
    lost,
  );
  screen.shown = async () => {
    while (view.waiting_for && !signal.aborted) {
      names.textContent = `Waiting for ${view.waiting_for.join(" and ")}.`;
      await look();
      if (lost.textContent) await pause(2000);
    }
    if (!signal.aborted) refresh();
  };
  return screen;
}

export function consentScreen(route, text, refresh) {
  const [problem, agreed] = [errorBox(), Object.assign(checkbox(), { required: true })];
  const onsubmit = problem.attempt(async () => {
    await post(`${route}/consent`);
    refresh();
  });
  const stored =
    "Your moves, your messages and your answers to a few questions are stored. If a partner is a language model, what you say is sent to it.";
  return h(
    "form.narrow",
    { onsubmit },
    h("h1", {}, "Before you play"),
    h("div.card.plain", {}, text),
    h("p.about", {}, stored, " To decline, close this page."),
    tick("I have read this, and agree to take part.", agreed),
    problem,
    h("p", {}, h("button.primary", {}, "Begin")),
  );
}

export function endCard(route, { ending, steps, statements, replay }) {
  const card = h(`div.card.ending${ending === "won" ? ".won" : ""}`, {}, h("h2", {}, ENDINGS[ending]));
  if (ending === "won")
    card.append(
      h("p", {}, `Your team took ${count(steps[0], "step")}. A script that sees every room takes ${steps[1]}.`),
    );
  const thanks = h("p", {}, "Thank you for taking part. You can close this page.");
  if (replay)
    card.append(
      h(
        "div.row",
        {},
        link("Play again", "#/game", ".button.primary"),
        link("Watch the replay", path`#/game/${replay}`, ".button"),
      ),
    );
  else card.append(statements ? questionnaire(route, statements, thanks) : thanks);
  return card;
}

function questionnaire(route, statements, thanks) {
  const [problem, comment] = [errorBox(), h("textarea", { maxLength: 2000, rows: 2 })];
  const rating = ([name, statement]) =>
    h(
      "fieldset",
      {},
      h("legend", {}, statement),
      h(
        "div.row",
        {},
        SCALE.map((label, at) => tick(label, h("input", { type: "radio", name, value: at + 1, required: true }))),
      ),
    );
  const onsubmit = problem.attempt(async () => {
    const ratings = [...new FormData(form)].map(([name, value]) => [name, Number(value)]);
    await call("PUT", `${route}/answers`, { ...Object.fromEntries(ratings), comment: comment.value });
    forget();
    form.replaceWith(thanks);
  });
  const form = h(
    "form",
    { onsubmit },
    Object.entries(statements).map(rating),
    field("Anything else?", comment),
    problem,
    h("p", {}, h("button.primary", {}, "Send")),
  );
  const forget = keepFields(form, `answers ${route}`);
  return form;
}
