// The one box in which a person asks, follows up, interjects and answers.

import { isLive, path, post, upload } from "./api.js";
import { button, checkbox, droppable, errorBox, field, fill, h, lines, select, tick } from "./dom.js";
import { keepFields, keepFiles, keptFiles } from "./drafts.js";
import { KINDS, kindWith, protocolOptions } from "./format.js";

const LARGEST_FILE = 20; // megabytes

export class Composer {
  run = null;
  onChange = () => {};
  say = () => {};
  panel = null; // the thread's latest steered run
  reading = Promise.resolve();
  lastSaid = "";

  /** What is typed, chosen and attached is kept under `name` until it is sent. */
  static async open(catalogue, name) {
    const composer = new Composer(catalogue, `draft ${name}`);
    for (const document of await keptFiles(composer.key)) composer.add(document);
    return composer;
  }

  constructor(catalogue, key) {
    Object.assign(this, { catalogue, key, documents: [] });
    this.problem = errorBox();
    this.input = h("textarea", { name: "words", rows: 1, value: localStorage.getItem(this.key), "data-first": "" });
    this.input.oninput = () => localStorage.setItem(this.key, this.input.value);
    this.input.onkeydown = (event) => {
      const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
      if (sends && (matchMedia("(hover: hover)").matches || event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        this.element.requestSubmit();
      }
    };
    const names = catalogue.teams.filter((team) => team.can_answer).map((team) => team.name);
    this.team = select(names, localStorage.getItem("team"));
    this.team.ariaLabel = this.team.title = "Team";
    this.team.onchange = () => {
      localStorage.setItem("team", this.team.value);
      this.show(this.run);
      this.onChange();
    };
    this.to = h("select", { "aria-label": "To", title: "Whom to address" });
    this.files = h("div.row");
    const attach = (files) => (this.reading = this.reading.then(this.problem.attempt(() => this.attach(files))));
    const picker = h("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = () => attach([...picker.files]).then(() => (picker.value = ""));
    const options = this.options();
    const more = button("Options", () => (more.ariaExpanded = !(options.hidden = !options.hidden)), ".quiet");
    const untouched = JSON.stringify(this.chosen);
    this.forgetOptions = keepFields(options, `${key} options`, localStorage);
    more.ariaExpanded = !(options.hidden = JSON.stringify(this.chosen) === untouched);
    this.more = more;
    this.askControls = [this.team, button("Attach", () => picker.click(), ".quiet"), more, this.files];
    this.stop = this.problem.button("Stop", () => post(path`runs/${this.run.run_id}/stop`));
    this.send = h("button.primary");
    const controls = h(
      "div.row",
      {},
      this.team,
      this.to,
      this.askControls.slice(1, 3),
      h("span.end"),
      this.stop,
      this.send,
    );
    const onsubmit = this.problem.attempt(() => this.submit());
    const parts = [this.problem, this.files, this.input, controls, options, picker];
    this.element = droppable(h("form.composer", { onsubmit }, parts), attach);
    this.show(null);
  }

  options() {
    this.protocol = select([["", "The team's own"], ...protocolOptions(this.catalogue.protocols)]);
    this.kind = select(KINDS);
    this.choices = h("textarea", { rows: 1, placeholder: "One to a line, to have a vote" });
    [this.seat, this.approval] = [checkbox(), checkbox()];
    const ticks = [
      tick("Take a seat", this.seat, "Answer as a member, as blind as the others."),
      tick("Ask my approval", this.approval, "The verdict waits for your yes."),
    ];
    const fields = [field("Protocol", this.protocol), field("Answer", this.kind), field("Choices", this.choices)];
    return (this.optionsPanel = h("div.options", { hidden: true }, h("div.fields.ticks", {}, fields, ticks)));
  }

  get mode() {
    if (isLive(this.run)) return "remark";
    return this.run?.status === "waiting" ? "say" : "ask";
  }

  get chosen() {
    return [this.protocol.value, this.kind.value, this.choices.value, this.seat.checked, this.approval.checked];
  }

  get typed() {
    return this.input.value.trim();
  }

  get draft() {
    const { teams } = this.catalogue;
    return (teams.find((team) => team.name === this.team.value) ?? teams[0]).draft;
  }

  /** Fit it to the state of the latest run, if there is one. */
  show(run) {
    if (run?.is_steered) this.panel = run;
    const panel = this.panel?.team === run?.team ? this.panel : null;
    if (run && !this.run && this.catalogue.teams.some((team) => team.name === run.team && team.can_answer)) {
      this.team.value = run.team;
      if (panel && this.draft.protocol !== panel.protocol) this.protocol.value ||= panel.protocol;
    }
    const before = this.run && [this.mode, this.run.verdict?.waiting_for?.step].join();
    this.run = run;
    const { mode } = this;
    if (before && before !== [mode, run.verdict?.waiting_for?.step].join()) this.isStale = Boolean(this.typed);
    const awaited = mode === "say" && run.verdict.waiting_for;
    if (awaited.problem && this.lastSaid && !this.typed) {
      this.input.value = this.lastSaid; // which was not taken, and may need only a small change
      this.input.oninput();
    }
    if (mode !== "remark") this.lastSaid = "";
    const steers = awaited.kind === "steering";
    const answering = { steering: "Ask the panel your own question", approval: "Your reason, if you reject it" };
    const [label, verb] = {
      ask: [run ? "Ask a follow-up" : "Ask your question", "Ask"],
      remark: ["Put in a word while they work", "Interject"],
      say: [answering[awaited.kind] ?? "Your answer", "Send"],
    }[mode];
    this.input.placeholder = this.input.ariaLabel = label;
    this.send.textContent = verb;
    this.stop.hidden = mode !== "remark";
    for (const control of this.askControls) control.hidden = mode !== "ask";
    if (mode !== "ask") this.more.ariaExpanded = !(this.optionsPanel.hidden = true);
    this.to.hidden = !run || (mode === "say" && !steers);
    const own = panel && panel.team === this.team.value ? panel.members : this.draft.members.map((each) => each.name);
    const members = mode === "ask" ? own : run.members;
    const earlier = this.to.value;
    const addressees = members.filter((m) => m !== "You").map((m) => new Option(`To ${m}`, m));
    fill(this.to, new Option("Everyone", ""), addressees);
    if (members.includes(earlier)) this.to.value = earlier;
  }

  async attach(files) {
    for (const file of files) {
      const waiting = h("span.badge", {}, `Reading ${file.name}…`);
      this.files.append(waiting);
      const read = await upload("documents", file, LARGEST_FILE).finally(() => waiting.remove());
      await keepFiles(this.key, [...this.documents, read]).finally(() => this.add(read));
    }
  }

  add(document) {
    this.documents.push(document);
    const chip = this.problem.button(`${document.name} ×`, () => {
      this.documents.splice(this.documents.indexOf(document), 1);
      chip.remove();
      this.input.focus();
      return keepFiles(this.key, this.documents);
    });
    chip.ariaLabel = `Remove ${document.name}`;
    this.files.append(chip);
  }

  clear() {
    this.input.value = "";
    this.isStale = false;
    localStorage.removeItem(this.key);
  }

  async discard() {
    this.clear();
    this.forgetOptions();
    await keepFiles(this.key, []).catch(() => {});
  }

  async submit() {
    const wasReading = this.files.querySelector(".badge");
    await this.reading;
    if (wasReading && this.problem.textContent) return;
    if (this.isStale) {
      this.isStale = false;
      throw new Error(
        `The run moved on while you typed. Press ${this.send.textContent} again to send this all the same.`,
      );
    }
    const [text, to, { mode, run }] = [this.typed, (!this.to.hidden && this.to.value) || null, this];
    if (!text) return this.input.focus();
    const sent = await {
      remark: () => post(path`runs/${run.run_id}/remarks`, { text, to }),
      say: () => this.say(to ? `@${to} ${text}` : text),
      ask: () => post("runs", this.askRequest(text, to)),
    }[mode]();
    if (mode === "ask") return this.discard().then(() => (location.hash = path`/runs/${sent.run_id}`));
    this.clear();
    this.lastSaid = mode === "say" ? text : "";
    this.onChange(sent);
  }

  askRequest(question, to) {
    const choices = lines(this.choices);
    return {
      question,
      to,
      choices,
      team: this.team.value,
      protocol: this.protocol.value || null,
      kind: kindWith(choices, this.kind.value),
      documents: this.documents,
      follows: this.run?.run_id,
      seat: this.seat.checked,
      approval: this.approval.checked,
    };
  }
}
