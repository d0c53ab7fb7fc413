// A player's chat. A message is kept, also over a reload, until the server has it.

import { pause, post } from "./api.js";
import { withSwatches } from "./board.js";
import { button, errorBox, fill, h, refill, sentence } from "./dom.js";
import { keepFields } from "./drafts.js";

const RETRY = 1000; // milliseconds

export class Talk {
  heard = null;
  isSending = false;

  /** `onHeard(speaker, text)` is called for each message that comes while the page is open. */
  constructor(route, signal, onHeard) {
    Object.assign(this, { route, signal, onHeard, problem: errorBox() });
    this.outbox = JSON.parse(localStorage.getItem(route) ?? "[]");
    this.log = h("ol", { "aria-label": "Messages" });
    this.scroller = h("div.chat", { role: "log", tabIndex: 0, "aria-label": "Chat" }, this.log);
    [this.unsent, this.clues] = [h("div.unsent", { role: "status" }), h("div.row")];
    this.input = h("input", {
      maxLength: 200,
      placeholder: "Say something",
      "aria-label": "Say something",
      autocomplete: "off",
    });
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.input.value.trim()) this.say(this.input.value);
      this.input.value = "";
      forget();
      this.input.focus();
    };
    const typing = h("div.row", {}, this.input, h("button", {}, "Say"));
    this.element = h("form.talk", { onsubmit }, this.scroller, this.unsent, this.problem, this.clues, typing);
    const forget = keepFields(this.element, `typing ${route}`);
    this.flush();
  }

  say(text) {
    this.outbox.push({ say: text, id: crypto.getRandomValues(new Uint32Array(2)).join("-") });
    this.flush();
  }

  tell(clue, { detail, pointerType }) {
    if (detail <= 1) this.say(clue);
    if (pointerType === "mouse") this.input.focus(); // or what is typed next would play moves
  }

  async flush() {
    this.keep();
    if (this.isSending) return;
    this.isSending = true;
    while (this.outbox.length && !this.signal.aborted) {
      const error = await post(`${this.route}/acts`, this.outbox[0]).catch((failure) => failure);
      if (error && (error.status === 0 || error.status === 429 || error.status >= 500)) {
        fill(
          this.unsent,
          this.outbox.map(({ say }) => h("p.about", {}, `Not sent yet, and being tried again: ${say}`)),
        );
        await pause(RETRY);
        continue;
      }
      const { say } = this.outbox.shift();
      this.problem.textContent = error ? `${sentence(error.message)}. Not sent: ${say}` : "";
      this.keep();
    }
    fill(this.unsent);
    this.isSending = false;
  }

  keep() {
    if (this.outbox.length) localStorage.setItem(this.route, JSON.stringify(this.outbox));
    else localStorage.removeItem(this.route);
  }

  show({ messages, heard, you, sight }, isOver) {
    const fresh = messages.slice(Math.max(0, messages.length - (heard - (this.heard ?? 0))));
    for (const { speaker, text } of fresh) {
      this.log.append(h("li", {}, h("b", {}, speaker === you ? "You" : speaker), " ", withSwatches(text)));
      if (this.heard !== null) this.onHeard(speaker, text);
    }
    if (fresh.length) this.scroller.scrollTop = this.scroller.scrollHeight;
    this.heard = heard;
    const open = Object.entries(sight.clues).filter(([pedestal]) => !isOver && !sight.filled.includes(pedestal));
    const clues = open.map(([pedestal, colour]) => `${sentence(pedestal)} needs ${colour}.`);
    refill(
      this.clues,
      clues.map((clue) => button(["Tell: ", withSwatches(clue)], (event) => this.tell(clue, event))),
    );
    this.input.disabled = isOver;
  }
}
