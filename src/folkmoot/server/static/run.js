// One run: its question, its verdict, its exchange, and the input that it is waiting for.

import { get, isLive, path, post, watch } from "./api.js";
import { announce, badge, button, count, errorBox, fill, h, markup, sentence, when } from "./dom.js";
import { Exchange } from "./exchange.js";
import { raiseLimits } from "./limits.js";
import { showCalls, tools } from "./run-tools.js";
import { lettered, usageText } from "./format.js";

const atBottom = () => innerHeight + scrollY >= document.body.scrollHeight - 120;

export class RunView {
  /** Only a thread's latest run has a `composer`. The exchange of any other is fetched once it is opened or live. */
  constructor(run, signal, { onChange, composer } = {}) {
    Object.assign(this, { signal, onChange, composer });
    this.problem = errorBox();
    [this.head, this.outcome, this.inputRequest] = [h("div"), h("div"), h("div")];
    this.activity = h("div.activity", { hidden: true });
    const inspect = (turn) => this.problem.attempt(() => showCalls(this.run, turn))();
    this.exchange = new Exchange(() => this.run.members, inspect);
    this.details = h("details", { open: Boolean(composer) }, h("summary", {}, "The exchange"), this.exchange.element);
    this.details.ontoggle = () => this.details.open && this.follow();
    this.outcome.onclick = (event) => this.trace(event);
    this.element = h(
      "article.run",
      {},
      this.head,
      this.outcome,
      this.details,
      this.activity,
      this.inputRequest,
      this.problem,
    );
    this.update(run);
  }

  update(run) {
    const isResumed = isLive(run) && this.hasEnded;
    this.run = run;
    const files = run.files.map((name) => h("span.badge", {}, name));
    const about = [run.team, run.protocol, count(run.members.length, "member"), when(run.started)].filter(Boolean);
    fill(
      this.head,
      markup("div.asked.prose", run.question_html),
      run.choices.length > 0 && h("p.soft", {}, `Choices: ${run.choices.join(" · ")}`),
      h(
        "div.row.about",
        {},
        badge(run.status),
        run.verdict?.stopped_by === "limit" && badge("unfinished"),
        about.join(" · "),
        files,
      ),
      run.remarks.map(({ text, to }) => h("p.remark.plain", {}, to && h("b", {}, `To ${to}: `), text)),
    );
    fill(this.outcome, run.verdict_html && [markup("section.verdict", run.verdict_html), tools(this)]);
    fill(this.inputRequest, run.status === "waiting" && this.requestCard(run.verdict.waiting_for));
    if (run.can_resume && run.status !== "waiting") this.outcome.append(this.unfinished(run));
    else if (run.outages.length)
      (run.status === "waiting" ? this.inputRequest : this.outcome).prepend(this.outages(run));
    if (run.error && run.status === "waiting") this.problem.textContent = sentence(run.error);
    this.showActivity(run.status === "queued" && !this.calls ? "Starting…" : "");
    this.onChange?.(run);
    if (isResumed) this.following = this.hasEnded = null;
    if (this.details.open || isLive(run)) this.follow();
  }

  follow() {
    const attempt = this.problem.attempt(() =>
      watch(this.run.run_id, (name, data) => this.on(name, data), this.signal),
    );
    return (this.following ??= attempt());
  }

  on(name, data) {
    const follows = this.composer && isLive(this.run) && atBottom();
    if (["started", "round", "text", "again", "turn", "aside", "end"].includes(name)) this.exchange[name](data);
    if (name === "started") [this.calls, this.cost] = [0, 0];
    if (name === "disconnected") this.showActivity("The connection is lost. The run is safe; trying again…");
    if (name === "connected") this.showActivity("");
    if (name === "progress") this.showProgress(data);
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
    const isStale =
      this.run.status === "queued" || (round === 1 && !members.every((m) => this.run.members.includes(m)));
    const run = isStale && (await get(path`runs/${this.run.run_id}`).catch(() => null));
    if (!run || !isLive(run) || this.hasEnded) return;
    this.update(run);
    this.exchange.recolour();
  }

  working() {
    this.showActivity(`Working… ${this.calls ? `(${usageText(this)})` : ""}`);
  }

  ended(run) {
    const wasLive = isLive(this.run);
    this.hasEnded = true;
    this.update(run);
    this.exchange.recolour();
    if (run.status === "waiting" && this.composer) this.inputRequest.scrollIntoView({ block: "nearest" });
    else if (wasLive && this.composer) this.element.scrollIntoView();
    if (wasLive)
      announce(
        run.status === "waiting" ? "The run is waiting for you" : `Verdict: ${run.verdict?.answer ?? run.status}`,
      );
  }

  // One with no total is a message, which stays in view while the models are made ready.
  showProgress({ task, done, total }) {
    if (total === null) this.notice = task;
    const text = [...new Set([this.notice, task])].filter(Boolean).join(" ");
    this.showActivity(text, h("progress", total > 1 ? { max: total, value: done } : {}));
  }

  showActivity(...parts) {
    fill(this.activity, parts);
    this.activity.hidden = !parts[0];
  }

  async trace(event) {
    const cite = event.target.closest("a.cite");
    if (!cite) return;
    event.preventDefault();
    this.details.open = true;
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

  outages({ outages }) {
    const byError = Map.groupBy(outages, ({ error }) => error);
    const who = (failures) => failures.map(({ member }) => member).join(", ");
    const retry = this.problem.button("Ask them again", () => this.resume({ retry: true }));
    const reasons = [...byError].map(([error, failures]) =>
      h("p", {}, `${who(failures)} could not be reached: ${error}`),
    );
    return h("div.problem.outages", { role: "alert" }, reasons, retry);
  }

  /** With the reason that is typed in the box, if there is one. */
  async reject() {
    const reason = this.composer?.typed.replace(/^no\b[\s,.!:;]+(?=because\b|$)|^no[,.!:;]\s*|^no$/i, "");
    await this.resume({ say: reason ? `no, ${reason}` : "no" });
    this.composer?.clear();
  }

  unfinished(run) {
    const isLimited = run.verdict?.stopped_by === "limit";
    const resume = isLimited
      ? () => raiseLimits(run.limits, (limits) => this.resume(limits))
      : this.problem.attempt(() => this.resume({}));
    const label = isLimited ? "Go on with other limits" : run.error || run.status === "failed" ? "Try again" : "Go on";
    const why = run.error
      ? h("p.problem", {}, sentence(run.error))
      : !run.verdict && h("p.notice", {}, "It was stopped before it had a verdict.");
    return h("div", {}, why, h("p", {}, button(label, resume)));
  }

  requestCard({ member, kind, options, problem }) {
    const say = (label, words, style) => this.problem.button(label, () => this.resume({ say: words }), style);
    const card = (title, ...parts) => h("section.card.awaited", {}, h("h2", {}, title), parts);
    const asked = h("div.prose.request", {
      innerHTML: this.run.request_html,
      tabIndex: 0,
      role: "group",
      "aria-label": "The request",
    });
    if (kind === "approval") {
      return card(
        "Do you approve?",
        asked,
        h(
          "div.row",
          {},
          say("Approve", "yes", ".primary"),
          this.problem.button("Reject", () => this.reject()),
        ),
      );
    }
    if (kind === "reply") {
      const choices = options.slice(0, 26).map((choice, at) => say(choice, lettered(choice, at)));
      const title = member === "You" ? "Your turn" : `${member}'s turn`;
      return card(title, asked, h("div.row", {}, choices, say("Pass", "pass")));
    }
    const suggestions = options.map((question, at) => say(question, `${at + 1}`));
    return card(
      "What should the panel discuss next?",
      h("div.suggestions", {}, suggestions),
      problem && h("p.notice", {}, problem),
      say("End with a brief", "end", ".primary"),
    );
  }
}
