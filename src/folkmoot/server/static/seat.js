// A person's seat in a game.

import { get, path, pause, post } from "./api.js";
import { Board, portrait, swatch, withSwatches } from "./board.js";
import { announce, button, errorBox, fill, h, prompt, refill, sentence } from "./dom.js";
import { consentScreen, endCard, ENDINGS, waitingRoom } from "./participant.js";
import { Talk } from "./talk.js";

const KEYS = {
  arrowup: "north",
  w: "north",
  arrowdown: "south",
  s: "south",
  arrowleft: "west",
  a: "west",
  arrowright: "east",
  d: "east",
};
const REPEAT = 110; // milliseconds between the steps of a key that is held down
const DOUBLE = 500; // milliseconds within which a second click or key is taken for a slip
const KINDS = {
  assisted: "a language model talks, and a script moves",
  model: "a language model",
  scripted: "scripted, not a model",
  random: "random moves",
  person: "a person",
};
const RULES = [
  "Each pedestal needs a secret colour. Only its reader can learn which, and someone else must paint it.",
  "A wrong colour loses the game, so talk. Everyone hears you, wherever they are.",
  "Click a thing to walk there and use it, or move with the arrow keys and press Space. Enter opens the chat, and Escape leaves it.",
];
const LATER_RULES = [
  "You hold two paints at most, and use or give the newest. Mix two at the bowl: red + yellow = orange, yellow + blue = green, red + blue = purple.",
  "You see only your room. A lever opens the door with its letter for good; a plate, only while someone stands on it.",
];

export async function seatScreen({ name, signal, refresh }) {
  const route = path`seats/${name}`;
  let view = await get(route);
  if (view.is_study) localStorage.removeItem("token"); // the owner's, if this is the owner's browser
  if (view.consent) return consentScreen(route, view.consent, refresh);
  if (view.waiting_for) return waitingRoom(route, view, signal, refresh);
  const { briefing, you, title } = view.scene;
  const names = Object.keys(briefing.palettes);
  const [problem, notice, ending] = [errorBox(), h("p.hint", { role: "status" }), h("div")];
  const [goals, moves, team] = [h("div.row.goals"), h("div.row.moves", { tabIndex: -1 }), h("ul.party")];
  const [trouble, talk] = [h("p.problem", { role: "alert" }), new Talk(route, signal, (...said) => board.say(...said))];
  let [sending, waiting, stepped, lastUse] = [Promise.resolve(), 0, 0, {}];

  /** Whether this repeats the click or key just before, by when another move may have taken its place. */
  function isDouble({ detail, timeStamp, key, clientX, clientY }) {
    const [before, now] = [lastUse, (lastUse = { timeStamp, key, clientX, clientY })];
    const isSame = key ? key === before.key : Math.hypot(clientX - before.clientX, clientY - before.clientY) < 8;
    return detail > 1 || (isSame && now.timeStamp - before.timeStamp < DOUBLE);
  }

  /** One after another, so that they arrive in order. */
  function send(move) {
    waiting++;
    sending = sending.then(() => problem.attempt(() => post(`${route}/acts`, move))()).then(() => void waiting--);
  }

  /** The command that uses what is on a tile, if anything there can be used. */
  function useAt(x, y) {
    const { things, sight } = view.scene;
    const there = ({ at }) => at[0] === x && at[1] === y;
    const partner = names.find((each) => each !== you && sight.figures[each] && there(sight.figures[each]));
    const thing = things.find(there);
    const uses = {
      paint: `take ${thing?.colour}`,
      bowl: "mix",
      lever: `use ${thing?.name}`,
      pedestal: `use ${thing?.name}`,
    };
    if (partner && sight.figures[you].hands.length) return `give ${partner}`;
    return uses[thing?.kind];
  }

  /** What a click on a tile means. */
  function commandAt(x, y) {
    const thing = view.scene.things.find(({ at }) => at[0] === x && at[1] === y);
    return useAt(x, y) ?? `go to ${thing?.name ?? `${x},${y}`}`;
  }

  function useNearest() {
    const { things, sight } = view.scene;
    const [x, y] = sight.figures[you].at;
    const near = [...things, ...Object.values(sight.figures)].filter(
      ({ at }) => Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y)) <= 1,
    );
    const far = ({ at, kind }) => Math.hypot(at[0] - x, at[1] - y) + (kind ? 0 : 1);
    const commands = near.sort((a, b) => far(a) - far(b)).map(({ at }) => useAt(...at));
    const command = commands.find(Boolean);
    if (command) send({ command });
    else notice.textContent = "Nothing is within reach.";
  }

  const board = new Board(
    briefing,
    signal,
    (x, y, event) => view.ending || isDouble(event) || send({ command: commandAt(x, y) }),
  );

  function draw() {
    const { scene } = view;
    const { figures, clues, filled, area } = scene.sight;
    board.show({ ...scene, figures, area });
    fill(notice, view.notice !== view.problem && withSwatches(view.notice));
    if (trouble.textContent !== view.problem) trouble.textContent = view.problem;
    const numbers = Array.from({ length: briefing.pedestals }, (_, at) => `pedestal ${at + 1}`);
    const seen = (name) => scene.things.find((thing) => thing.name === name);
    const pedestals = numbers.map((each) => goal(each, seen(each), clues[each], filled.includes(each)));
    fill(goals, pedestals);
    const offered = view.ending ? [] : scene.moves;
    const moveButton = (command) =>
      button(withSwatches(sentence(command)), (event) => isDouble(event) || send({ command }));
    const hadFocus = moves.contains(document.activeElement);
    refill(moves, offered.map(moveButton));
    if (hadFocus && !moves.contains(document.activeElement)) moves.focus({ preventScroll: true });
    fill(
      team,
      names.map((each, seat) =>
        member(each, seat, scene.assisted.includes(each) ? "assisted" : scene.players[each], figures[each]),
      ),
    );
    talk.show(scene, Boolean(view.ending));
    if (view.ending) {
      fill(ending, endCard(route, view));
      quit.hidden = true;
      announce(ENDINGS[view.ending]);
      ending.scrollIntoView({ block: "nearest" });
    }
  }

  function goal(pedestal, seen, clue, isFilled) {
    const reader =
      seen &&
      (seen.reader === you
        ? "you can read it"
        : `${seen.reader} ${seen.state === "sealed" ? "must read it" : "knows"}`);
    const said = isFilled ? "done" : clue ? ["needs ", swatch(clue)] : (reader ?? "not found");
    return h(`span.goal${isFilled ? ".done" : ""}`, {}, h("b", {}, sentence(pedestal)), " ", said);
  }

  function member(who, seat, kind, figure) {
    const palette = briefing.palettes[who];
    const holds = figure ? ["Holds ", figure.hands.length ? figure.hands.map(swatch) : "nothing"] : "Out of sight";
    const name = h("div", {}, h("b", {}, who), " ", h("small", {}, who === you ? "you" : KINDS[kind]));
    return h(
      "li",
      {},
      portrait(seat),
      h(
        "div",
        {},
        name,
        h("small", {}, "Can take ", palette.length ? palette.map(swatch) : "no paint"),
        h("small", {}, holds, view.thinking?.includes(who) && h("i", {}, " · thinking…")),
      ),
    );
  }

  async function follow() {
    while (!signal.aborted && !view.ending) {
      try {
        view = await get(route + path`?after=${view.version}`, signal);
        if (view.waiting_for) return refresh();
        draw();
      } catch (error) {
        if (error.status === 404) return refresh();
        notice.textContent = `${sentence(error.message)} Trying again…`;
        view.version = "";
        await pause(2000);
      }
    }
  }

  function onKey(event) {
    const key = event.key.toLowerCase();
    if (event.target === talk.input) return key === "escape" && talk.input.blur();
    if (view.ending || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
    const isOnControl = event.target.closest("button, a, summary");
    if (KEYS[key]) {
      event.target.blur();
      if (!event.repeat || (!waiting && event.timeStamp - stepped >= REPEAT)) {
        [stepped, lastUse] = [event.timeStamp, {}];
        send({ step: KEYS[key] });
      }
    } else if (key === "e" || (key === " " && !isOnControl)) event.repeat || isDouble(event) || useNearest();
    else if (key === "enter" && !isOnControl) talk.input.focus();
    else return;
    event.preventDefault();
  }

  const quit = button(
    "Give up",
    () =>
      prompt(
        "Give up this game?",
        "Give up",
        () => post(`${route}/acts`, { give_up: true }),
        h("p", {}, "It ends for everyone in it."),
      ),
    ".quiet",
  );
  const rules = [...RULES, ...(briefing.hands > 1 ? LATER_RULES : [])].map((rule) => h("li", {}, withSwatches(rule)));
  addEventListener("keydown", onKey, { signal });
  draw();
  follow();
  return h(
    `div.game${briefing.size[0] > 17 ? ".broad" : ""}`,
    {},
    h("div.row.title", {}, h("h1", {}, title), goals, quit),
    ending,
    h("div.stage", {}, board.element, notice, trouble, problem, moves),
    h("div.side", {}, team, talk.element),
    h("details.rules", { open: true }, h("summary", {}, "How to play"), h("ul", {}, rules)),
  );
}
