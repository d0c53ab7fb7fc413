// One run: its question, its verdict, its exchange, and whatever it wants from a person.

import { get, isLive, path, post, watch } from "./api.js";
import { announce, badge, button, count, fill, h, markup, problems, sentence, when } from "./dom.js";
import { Exchange } from "./exchange.js";
import { raiseLimits } from "./limits.js";
import { showCalls, tools } from "./run-tools.js";
import { usageText } from "./words.js";

const atBottom = () => innerHeight + scrollY >= document.body.scrollHeight - 120;

export class RunView {
  /** One with no `onChange` is an earlier run of the thread, whose exchange is fetched when it is opened. */
  constructor(run, signal, onChange) {
    Object.assign(this, { signal, onChange });
    this.problem = problems();
    [this.head, this.outcome, this.wanted] = [h("div"), h("div"), h("div")];
    this.activity = h("div.activity", { hidden: true });
    const inspect = (turn) => this.problem.attempt(() => showCalls(this.run, turn))();
    this.exchange = new Exchange(() => this.run.members, inspect);
    this.fold = h("details", { open: Boolean(onChange) }, h("summary", {}, "The exchange"), this.exchange.element);
    this.fold.ontoggle = () => this.fold.open && this.follow();
    this.outcome.onclick = (event) => this.trace(event);
    this.element = h("article.run", {}, this.head, this.outcome, this.fold, this.activity, this.wanted, this.problem);
    this.update(run);
  }

  update(run) {
    const goesOn = isLive(run) && this.hasEnded;
    this.run = run;
    const files = run.files.map((name) => h("span.badge", {}, name));
    const about = [run.team, run.protocol, count(run.members.length, "member"), when(run.started)].filter(Boolean);
    fill(
      this.head,
      markup("div.asked.prose", run.question_html),
      run.choices.length > 0 && h("p.soft", {}, `Choices: ${run.choices.join(" · ")}`),
      h("div.row.about", {}, badge(run.status), about.join(" · "), files),
      run.remarks.map(({ text, to }) => h("p.remark.plain", {}, to && h("b", {}, `To ${to}: `), text)),
    );
    fill(this.outcome, run.verdict_html && [markup("section.verdict", run.verdict_html), tools(this)]);
    fill(this.wanted, run.status === "waiting" && this.awaited(run.verdict.waiting_for));
    if (run.can_resume && run.status !== "waiting") this.outcome.append(this.unfinished(run));
    if (run.error && run.status === "waiting") this.problem.textContent = sentence(run.error);
    this.tell(run.status === "queued" && !this.calls ? "Starting…" : "");
    this.onChange?.(run);
    if (goesOn) this.following = this.hasEnded = null;
    if (this.fold.open || goesOn) this.follow();
  }

  follow() {
    const attempt = this.problem.attempt(() =>
      watch(this.run.run_id, (name, data) => this.on(name, data), this.signal),
    );
    return (this.following ??= attempt());
  }

  on(name, data) {
    const follows = isLive(this.run) && atBottom();
    if (["started", "round", "text", "again", "turn", "aside", "end"].includes(name)) this.exchange[name](data);
    if (name === "started") [this.calls, this.cost] = [0, 0];
    if (name === "disconnected") this.tell("The connection is lost. The run is safe; trying again…");
    if (name === "connected") this.tell("");
    if (name === "progress")
      this.tell(data.task, h("progress", data.total > 1 ? { max: data.total, value: data.done } : {}));
    if (name === "round" && isLive(this.run)) this.roundBegan(data);
    if (name === "spent") {
      this.calls += 1;
      this.cost = data.usage.cost === null || this.cost === null ? null : this.cost + data.usage.cost;
      this.working();
    }
    if (name === "end") this.ended(data);
    else if (follows && this.element.isConnected) scrollTo(0, document.body.scrollHeight);
  }

  async roundBegan({ round, members }) {
    this.working();
    announce(`Round ${round}`);
    const isNews = this.run.status === "queued" || (round === 1 && !members.every((m) => this.run.members.includes(m)));
    const run = isNews && (await get(path`runs/${this.run.run_id}`).catch(() => null));
    if (!run || !isLive(run) || this.hasEnded) return;
    this.update(run);
    this.exchange.recolour();
  }

  working() {
    this.tell(`Working… ${this.calls ? `(${usageText(this)})` : ""}`);
  }

  ended(run) {
    const wasLive = isLive(this.run);
    this.hasEnded = true;
    this.update(run);
    this.exchange.recolour();
    if (run.status === "waiting" && this.onChange) this.wanted.scrollIntoView({ block: "nearest" });
    else if (wasLive) this.element.scrollIntoView();
    if (wasLive)
      announce(
        run.status === "waiting" ? "The run is waiting for you" : `Verdict: ${run.verdict?.answer ?? run.status}`,
      );
  }

  tell(...parts) {
    fill(this.activity, parts);
    this.activity.hidden = !parts[0];
  }

  async trace(event) {
    const cite = event.target.closest("a.cite");
    if (!cite) return;
    event.preventDefault();
    this.fold.open = true;
    await this.follow();
    this.exchange.point(cite.getAttribute("href").slice(1), cite.title);
  }

  async resume(body) {
    const route = path`runs/${this.run.run_id}`;
    try {
      this.update(await post(`${route}/resume`, { ...body, step: this.run.verdict?.waiting_for?.step }));
    } catch (error) {
      if (error.status === 409) {
        this.following = null;
        this.update(await get(route));
      }
      throw error;
    }
  }

  unfinished(run) {
    const isLimited = run.verdict?.stopped_by === "limit";
    const go = isLimited
      ? () => raiseLimits(run.limits, (limits) => this.resume(limits))
      : this.problem.attempt(() => this.resume({}));
    const label = isLimited ? "Go on with other limits" : run.error || run.status === "failed" ? "Try again" : "Go on";
    const why = run.error
      ? h("p.problem", {}, sentence(run.error))
      : !run.verdict && h("p.notice", {}, "It was stopped before it had a verdict.");
    return h("div", {}, why, h("p", {}, button(label, go)));
  }

  awaited({ member, prompt, step }) {
    const say = (label, words, style) =>
      button(
        label,
        this.problem.attempt(() => this.resume({ say: words })),
        style,
      );
    const card = (title, ...parts) => h("section.card.awaited", {}, h("h2", {}, title), parts);
    const asked = h("p.plain", { tabIndex: 0 }, prompt);
    if (step.startsWith("approval-")) {
      return card(
        "Does this verdict stand?",
        asked,
        h("div.row", {}, say("Approve", "yes", ".primary"), say("Reject", "no")),
      );
    }
    if (!step.includes("/steer/")) {
      const choices = this.run.choices
        .slice(0, 26)
        .map((choice, at) => say(choice, `${String.fromCharCode(65 + at)}. ${choice}`));
      const isVote = prompt.includes("of your choice");
      return card(
        member === "You" ? "Your turn" : `${member}'s turn`,
        asked,
        h("div.row", {}, isVote && choices, say("Pass", "pass")),
      );
    }
    const all = prompt.split("\n");
    const suggested = all.map((line) => line.match(/^(\d)\. (.*)/)).filter(Boolean);
    return card(
      "What should the panel discuss next?",
      h(
        "div.suggestions",
        {},
        suggested.map(([, number, question]) => say(question, number)),
      ),
      all.slice(suggested.length + 1).map((complaint) => h("p.notice", {}, complaint)),
      say("End with a brief", "end", ".primary"),
    );
  }
}
