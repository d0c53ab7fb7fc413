// The screens for asking: the first question, and a thread of runs.

import { get, path } from "./api.js";
import { Composer } from "./composer.js";
import { button, deleteButton, fill, h, link } from "./dom.js";
import { RunView } from "./run.js";
import { PROTOCOLS } from "./format.js";

const MOST_EARLIER = 10;
const EXAMPLES = [
  ["Check an answer", "What is 17% of 240?", ""],
  ["Steer a panel", "Should our bakery open a second shop?", "hive"],
  ["Find ideas", "How could a library attract teenagers?", "brainstorm"],
];

export async function askScreen() {
  const composer = await Composer.open(await get("teams"), "new");
  const about = h("p.about");
  composer.onChange = composer.protocol.onchange = () => {
    const protocol = composer.protocol.value || composer.draft.protocol;
    const names = composer.draft.members.map((member) => member.name).join(", ");
    fill(about, `${names} · ${protocol}${PROTOCOLS[protocol] ? `: ${PROTOCOLS[protocol].toLowerCase()}` : ""}`);
  };
  composer.onChange();
  const examples = EXAMPLES.map(([title, question, protocol]) =>
    button([h("b", {}, title), h("small", {}, question)], () => {
      [composer.input.value, composer.protocol.value] = [question, protocol];
      composer.onChange();
      for (const each of [composer.input, composer.protocol]) each.dispatchEvent(new Event("input", { bubbles: true }));
      composer.input.focus();
    }),
  );
  return h(
    "div.narrow.welcome",
    {},
    h("h1", {}, "Ask a team"),
    h("p.soft", {}, "You get one answer, the dissent, and everything that was said."),
    composer.element,
    about,
    h("div.examples", {}, examples),
  );
}

export async function threadScreen({ name, signal }) {
  const [catalogue, latest] = await Promise.all([get("teams"), get(path`runs/${name}`)]);
  const runs = [latest];
  while (runs[0].follows && runs.length <= MOST_EARLIER) runs.unshift(await get(path`runs/${runs[0].follows}`));
  const composer = await Composer.open(catalogue, name);
  composer.panel = runs.findLast((run) => run.is_steered);
  composer.say = (words) => view.resume({ say: words });
  const view = new RunView(runs.pop(), signal, { composer, onChange: (run) => composer.show(run) });
  composer.onChange = (run) => run && view.update(run);
  const first = runs[0]?.follows;
  const gone = "All its questions and replies go, with the notes that a memory made of them.";
  const remove = deleteButton("this conversation", gone, path`runs/${name}?thread=true`, () =>
    composer.discard().then(() => (location.hash = "/history")),
  );
  const screen = h(
    "div.thread",
    { "data-title": latest.question },
    h("h1.unseen", {}, "Run"),
    h("div.row", {}, first && link("Earlier questions", path`#/runs/${first}`), h("span.end"), remove),
    runs.map((run) => new RunView(run, signal).element),
    view.element,
    h("div.dock", {}, composer.element),
  );
  screen.shown = () => runs.length && view.element.scrollIntoView();
  return screen;
}
