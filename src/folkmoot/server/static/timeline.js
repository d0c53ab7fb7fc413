// One rollout, step by step: all of it, or only what one actor knew.

import { get, isLive, path, poll } from "./api.js";
import { badge, errorBox, field, fill, h, link, select, table } from "./dom.js";
import { seatClass } from "./format.js";

const POLL_INTERVAL = 1000; // milliseconds
const VERBS = { action: "does", plan: "plans", insight: "concludes", ruling: "the referee rules", refusal: "" };

export async function timelineScreen({ name, signal, refresh }) {
  const [route, lost] = [path`rollouts/${name}`, errorBox()];
  const { about, simulation, setting, actors, moments, outcomes } = await get(route);
  const names = actors.map((actor) => actor.name);
  const [viewer, steps] = [select([["", "Everything"], ...names.map((each) => [each, `What ${each} knew`])]), h("div")];
  const draw = () =>
    fill(
      steps,
      moments.map((moment) => step(moment, names, viewer.value)),
    );
  viewer.onchange = draw;
  draw();
  const look = async () => {
    const now = await get(route);
    if (now.about.status !== about.status && !signal.aborted) refresh();
    else if (now.moments.length > moments.length) {
      moments.push(...now.moments.slice(moments.length));
      draw();
    }
  };
  if (isLive(about)) poll(lost.attempt(look), POLL_INTERVAL, signal);
  const cast = actors.map(({ name: who, profile, goal, script }) =>
    h(
      `p.entry.${seatClass(who, names)}`,
      {},
      h("b", {}, who),
      script && h("small", {}, " scripted, not a model"),
      ` ${profile}`,
      goal && h("small", {}, ` In private: ${goal}`),
    ),
  );
  return h(
    "div.narrow.timeline",
    {},
    h("h1", {}, about.title),
    h("p.row.about", {}, badge(about.status), link("All the rollouts", path`#/simulations/${simulation}`)),
    outcomes.length > 0 && h("section.card", {}, table([["Outcome", "Result"], ...outcomes], "Outcomes", ".numbers")),
    h("details.card", {}, h("summary", {}, "The setting and the actors"), h("p", {}, setting), cast),
    field("Show", viewer),
    steps,
    lost,
  );
}

function step({ label, entries, state, own }, names, viewer) {
  const known = entries.filter(({ to }) => !viewer || !to || to.includes(viewer));
  const values = Object.entries({ ...state, ...(Object.hasOwn(own, viewer) && own[viewer]) });
  return h(
    "section.card",
    {},
    h("h2", {}, label),
    known.length ? known.map((each) => entry(each, names)) : h("p.soft", {}, "Nothing happened."),
    values.length > 0 &&
      h("p.about", {}, values.map(([key, value]) => `${key.replaceAll("_", " ")}: ${value}`).join(" · ")),
  );
}

function entry({ kind, text, actor, to }, names) {
  const others = to?.filter((each) => each !== actor).join(", ");
  const deed =
    kind === "message"
      ? to
        ? `to ${others}, in private`
        : "says"
      : kind === "event"
        ? to && `Only to ${others}`
        : VERBS[kind];
  return h(
    `p.entry.${kind}.${actor ? seatClass(actor, names) : "seat-none"}${to ? ".private" : ""}`,
    {},
    actor && kind !== "refusal" && h("b", {}, `${actor} `),
    deed && h("small", {}, `${deed}${kind === "action" && to ? ", in secret" : ""}: `),
    h("span", {}, text),
  );
}
