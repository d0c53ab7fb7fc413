// Watching a game from above, as it goes or afterwards, with every clue and scratchpad shown.

import { get, path, pause, post } from "./api.js";
import { Board, portrait, withSwatches } from "./board.js";
import { button, count, errorBox, fill, h, sentence } from "./dom.js";
import { ENDINGS } from "./participant.js";

const [STEP, SPEECH, POLL] = [130, 1100, 1000]; // milliseconds
const ROLES = { scripted: "scripted, not a model", random: "random moves", person: "a person" };

export async function replayScreen({ name, signal }) {
  const route = path`games/${name}`;
  const { frames, briefing, seed, ...rest } = await get(route);
  let { game } = rest;
  const board = new Board(briefing, signal);
  const [problem, state, pads, log] = [
    errorBox(),
    h("div.row"),
    h("div.pads"),
    h("ol.chat", { "aria-label": "Messages" }),
  ];
  const slider = h("input", { type: "range", min: 0, value: 0, "aria-label": "Moment" });
  const toggle = button("", () => play(!isPlaying), ".primary");
  let [at, isPlaying] = [0, true];

  function play(on) {
    if (on && at === frames.length - 1 && game.result) go(0);
    toggle.textContent = (isPlaying = on) ? "Pause" : "Play";
  }

  function go(moment) {
    const isNext = moment === at + 1;
    slider.max = frames.length - 1;
    slider.value = at = moment;
    const past = frames.slice(0, at + 1);
    const { figures, player, said } = frames[at];
    board.show({ figures, things: past.findLast((frame) => frame.things).things });
    if (!isNext) board.speech.clear();
    if (said) board.say(player, said);
    fill(
      pads,
      game.seats.map((seat, number) =>
        pad(
          seat,
          number,
          past.filter((frame) => frame.player === seat.name),
        ),
      ),
    );
    const messages = past.filter((frame) => frame.said).slice(-100);
    fill(
      log,
      messages.map((frame) => h("li", {}, h("b", {}, frame.player), " ", withSwatches(frame.said))),
    );
    log.scrollTop = log.scrollHeight;
    showState();
  }

  function pad({ name, kind, model }, number, own) {
    const { scratchpad } = own.findLast((frame) => frame.scratchpad) ?? {};
    const { command, refusal, probe } = own.findLast((frame) => frame.command !== null || frame.refusal) ?? {};
    const belief = probe && `${probe.question} It believes: ${probe.answer ?? "no answer"}. The truth: ${probe.truth}.`;
    const lines = Object.entries({ ...scratchpad, does: command, refused: refusal, probe: belief }).filter(
      ([, text]) => text,
    );
    const head = h(
      "header",
      {},
      portrait(number),
      h("div", {}, h("b", {}, name), h("small", {}, ROLES[kind] ?? model)),
    );
    return h(
      "article.card.pad",
      {},
      head,
      h(
        "dl",
        {},
        lines.map(([key, text]) => [h("dt", {}, sentence(key)), h("dd", {}, withSwatches(text))]),
      ),
    );
  }

  function showState() {
    const { result, status } = game;
    const isAtEnd = at === frames.length - 1;
    const key = [status, isAtEnd, game.problem].join();
    if (state.dataset.key === key) return;
    state.dataset.key = key;
    const order = (label, verb) =>
      problem.button(label, async () => {
        game = await post(`${route}/${verb}`);
        showState();
      });
    fill(
      state,
      result &&
        isAtEnd &&
        h("b", {}, `${ENDINGS[result.ending]} ${count(result.steps, "step")}; the solver takes ${result.par}.`),
      status === "running" && [
        h("span.soft", {}, isAtEnd ? "Waiting for the next move…" : "Under way."),
        order("Stop", "stop"),
      ],
      status === "paused" && [
        h("span.soft", {}, game.problem ? `Stopped: ${game.problem}` : "Stopped."),
        order("Go on", "resume"),
      ],
    );
  }

  async function advance() {
    while (!signal.aborted) {
      await pause(frames[at].said || frames[at].scratchpad ? SPEECH : STEP);
      if (isPlaying && at < frames.length - 1) go(at + 1);
      else if (isPlaying && game.result) play(false);
    }
  }

  async function follow() {
    while (!signal.aborted && !game.result) {
      await pause(POLL);
      await problem.attempt(async () => {
        const more = await get(route + path`?skip=${frames.length}`);
        frames.push(...more.frames);
        game = more.game;
        slider.max = frames.length - 1;
        showState();
      })();
    }
  }

  slider.oninput = () => {
    play(false);
    go(Number(slider.value));
  };
  go(0);
  toggle.textContent = "Pause";
  advance();
  follow();
  return h(
    `div.game${briefing.size[0] > 17 ? ".broad" : ""}`,
    {},
    h("div.row.title", {}, h("h1", {}, `Level ${game.level}, seed ${seed}`), state),
    h("div.stage", {}, board.element, h("div.row.scrubber", {}, toggle, slider), problem),
    h("div.side", {}, h("div.talk", {}, log)),
    pads,
  );
}
