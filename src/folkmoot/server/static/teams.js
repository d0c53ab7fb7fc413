// The server's teams, and the editor that builds one from the server's models.

import { call, get, path } from "./api.js";
import { button, checkbox, deleteButton, errorBox, field, h, link, select, sentence, tick } from "./dom.js";
import { limitFields } from "./limits.js";
import { GUARDS, protocolOptions, PROTOCOLS } from "./format.js";

export async function teamsScreen({ refresh }) {
  const catalogue = await get("teams");
  const deleting = (name) => {
    const derived = checkbox(true);
    const also = tick("Also delete what it did here", derived, "Its conversations, jobs and simulations.");
    const route = () => path`teams/${name}?derived=${derived.checked}`;
    return deleteButton(name, "Teams that hold a copy of it keep that.", route, refresh, also);
  };
  const cards = catalogue.teams.map(
    ({ name, draft, is_editable: isEditable, is_fitted: isFitted, can_answer: canAnswer }) => {
      const ask = () => {
        localStorage.setItem("team", name);
        location.hash = "/";
      };
      const edit = link(isEditable ? "Edit" : "Edit a copy", path`#/teams/${name}`, ".button");
      const members = draft.members.map((member, at) =>
        h(
          `li.seat-${at % 8}`,
          {},
          h("b", {}, member.name),
          " ",
          h("small", {}, member.model === "team" ? "a copy of a team" : member.model),
          " ",
          member.persona,
        ),
      );
      return h(
        "section.card",
        { "aria-label": name },
        h(
          "div.row",
          {},
          h("h2", {}, name, " ", isFitted && h("span.badge.done", {}, "fitted")),
          isEditable && deleting(name),
          edit,
          canAnswer ? button("Ask", ask) : h("span.badge", {}, "recorded replies only"),
        ),
        h("small", {}, [draft.protocol, PROTOCOLS[draft.protocol]].filter(Boolean).join(": ")),
        h("ul.members", {}, members),
      );
    },
  );
  const unusable = Object.entries(catalogue.unusable).map(([name, why]) =>
    h("section.card", {}, h("div.row", {}, h("h2", {}, name), deleting(name)), h("p.notice", {}, `${sentence(why)}.`)),
  );
  return h(
    "div.narrow",
    {},
    h("div.row.title", {}, h("h1", {}, "Teams"), link("New team", "#/new-team", ".button.primary")),
    cards,
    unusable,
    h(
      "p.about",
      {},
      "Teams are built from the models that the server was started with. To seat others, start it with those.",
    ),
  );
}

export async function teamEditor({ name }) {
  const catalogue = await get("teams");
  const team = catalogue.teams.find((each) => each.name === name);
  if (name && !team) throw new Error(`There is no team “${name}”.`);
  const fresh = (at) => ({ name: `member ${at + 1}`, model: catalogue.models[at % catalogue.models.length] });
  const key = `team ${name ?? ""}`;
  const unsaved = JSON.parse(sessionStorage.getItem(key));
  const draft = unsaved?.draft ??
    team?.draft ?? { members: [0, 1, 2].map(fresh), protocol: "moot", rounds: 2, guards: [] };
  const replaces = Boolean(team?.is_editable);
  const copy = name && `${name.toLowerCase().replace(/[^a-z0-9_-]+/g, "-")}-copy`;
  const title = h("input", {
    value: unsaved?.title ?? (replaces ? name : copy),
    required: true,
    readOnly: replaces,
    "data-first": "",
  });
  const protocol = select(protocolOptions([...new Set([...catalogue.protocols, draft.protocol])]), draft.protocol);
  const rounds = h("input", { type: "number", min: 1, max: 100, value: draft.rounds, required: true });
  const [limits, approval, autopilot] = [limitFields(draft), checkbox(draft.approval), checkbox(draft.autopilot)];
  const guards = catalogue.guards.map((guard) => [guard, checkbox(draft.guards.includes(guard))]);
  const seats = h(
    "div",
    {},
    draft.members.map((member, at) => seat(catalogue, name, member, at)),
  );
  let added = draft.members.length;
  const add = () => {
    seats.append(seat(catalogue, name, fresh(added), added++));
    seats.lastChild.querySelector("input").select();
  };
  const problem = errorBox();
  const values = () => ({
    members: [...seats.children].map((each) => each.values()),
    protocol: protocol.value,
    rounds: Number(rounds.value),
    ...limits.values(),
    guards: guards.filter(([, box]) => box.checked).map(([guard]) => guard),
    approval: approval.checked,
    autopilot: autopilot.checked,
    based_on: name,
  });
  const keep = () => sessionStorage.setItem(key, JSON.stringify({ title: title.value, draft: values() }));
  const leave = () => {
    sessionStorage.removeItem(key);
    location.hash = "/teams";
  };
  new MutationObserver(keep).observe(seats, { childList: true });
  const onsubmit = problem.attempt(async () => {
    const saved =
      title.value
        .trim()
        .toLowerCase()
        .replace(/[\s/.]+/g, "-") || "-";
    await call(replaces ? "PUT" : "POST", path`teams/${saved}`, values());
    leave();
  });
  return h(
    "form.narrow",
    { onsubmit, oninput: keep },
    h("h1", {}, replaces ? `Edit ${name}` : "New team"),
    team?.is_fitted &&
      h(
        "p.notice",
        {},
        "This team is fitted. With other members or another protocol, it gives no confidence until it is fitted again.",
      ),
    h("div.fields.ticks", {}, field("Team name", title), field("Protocol", protocol)),
    h("h2", {}, "Members"),
    seats,
    button("Add a member", add),
    h("h2", {}, "Limits on one question"),
    h("div.fields", {}, field("Most rounds", rounds), limits.fields),
    h("h2", {}, "Guards and people"),
    h(
      "div.fields.ticks",
      {},
      guards.map(([guard, box]) => tick(GUARDS[guard][0], box, GUARDS[guard][1])),
      tick("Ask for approval", approval, "Each verdict waits for a person."),
      tick("Autopilot", autopilot, "A panel picks its own questions."),
    ),
    problem,
    h("div.row", {}, h("button.primary", {}, "Save team"), button("Cancel", leave)),
  );
}

function seat(catalogue, own, member, at) {
  const teams = catalogue.teams
    .filter((team) => team.name !== own && team.can_answer)
    .map(({ name }) => [`team:${name}`, `A copy of the team ${name}`]);
  const options = [...catalogue.models, ["human", "A person"], ...teams];
  const isKnown = !member.model || options.some((option) => [option].flat()[0] === member.model);
  const model = select(
    isKnown ? options : [[member.model, member.model === "team" ? "Its copy of a team" : member.model], ...options],
    member.model,
  );
  const name = h("input", { value: member.name, required: true, maxLength: 100 });
  const persona = h("textarea", { value: member.persona, rows: 1, placeholder: "A careful, honest expert" });
  const expertise = h("input", { value: member.expertise, maxLength: 200, placeholder: "None" });
  const role = select([["", "None"], ...catalogue.roles], member.role);
  const copied = h(
    "p.about",
    {},
    "This is a copy: later changes to that team do not reach it. Choose it again to take them.",
  );
  model.onchange = () => (copied.hidden = !/^team(:|$)/.test(model.value));
  model.onchange();
  const element = h(
    `section.card.member.seat-${at % 8}`,
    {},
    h(
      "div.fields",
      {},
      field("Name", name),
      field("Model", model),
      field("Expertise", expertise),
      field("Role", role),
      h("div.wide", {}, field("Persona", persona)),
    ),
    copied,
    button("Remove", () => element.remove(), ".quiet"),
  );
  element.values = () => ({
    name: name.value,
    model: model.value,
    persona: persona.value,
    expertise: expertise.value,
    role: role.value || null,
    was: member.was,
  });
  return element;
}
