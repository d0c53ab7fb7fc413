// Studies in the lobby: making one, its links, and withdrawing from it.

import { call, download, path, post, save } from "./api.js";
import { amount, button, count, deleteButton, dialog, errorBox, field, h, link, number, prompt } from "./dom.js";
import { keepFields } from "./drafts.js";

export const address = (each) => new URL(path`#/seat/${each.link}`, location.href).href;
const REACH = "Give each person their own. People on other machines can open them only if the server listens to those.";
const LOCKS = " Opening one in this browser locks it out of all else, until you enter the server's token or key.";

/** `settings` gives the level and the seats. */
export function newStudy(settings, refresh) {
  const [name, consent] = [h("input", { required: true, maxLength: 100 }), h("textarea", { required: true, rows: 5 })];
  const howMany = Object.assign(amount(10), { min: 1, max: 200, required: true });
  const make = async () => {
    await post("studies", { ...settings(), name: name.value, consent: consent.value, games: number(howMany) });
    forget();
    refresh();
  };
  const asked = prompt(
    "A new study",
    "Make the links",
    make,
    field("Name", name),
    field("Consent text", consent, "Who you are, what it is for, and how to withdraw."),
    field("Games", howMany, "Each has the level and seats chosen here, the next seed, and a link for each person."),
  );
  const forget = keepFields(asked, "study");
}

export function studyCard({ id, name, links }, refresh) {
  const [route, problem] = [path`studies/${id}`, errorBox()];
  const done = links.filter((each) => each.stage === "answered").length;

  function withdrawButton({ participant, game }) {
    const partners = links.filter((each) => each.game === game && each.participant !== participant);
    const shared = partners.length
      ? ` So do those of ${partners.map((each) => each.participant).join(" and ")}, who share it.`
      : "";
    const remove = () => call("DELETE", `${route}/participants/${participant}`).then(refresh);
    const gone = h("p", {}, `Their game, link and ratings are deleted.${shared} The others keep their numbers.`);
    const asking = button(
      "Withdraw",
      () => prompt(`Withdraw participant ${participant}?`, "Withdraw", remove, gone),
      ".quiet",
    );
    asking.ariaLabel = `Withdraw participant ${participant}`;
    return asking;
  }

  const rows = links.map((each) => [each.participant, each.game, each.seat, each.stage, address(each)]);
  const table = [["participant", "game", "seat", "stage", "link"], ...rows].map((row) => `${row.join()}\r\n`);
  const exporting = () =>
    h(
      "p",
      {},
      button("Download the links", () => save(table, "links.csv")),
    );
  return h(
    "section.card",
    { "aria-label": name },
    h(
      "div.row",
      {},
      h("b", {}, name),
      h("span.soft", {}, `${done} of ${count(links.length, "participant")} finished`),
      button("Links", () => showLinks(links, withdrawButton, exporting()), ".end"),
      problem.button("Download CSV", () => download(`${route}/results.csv`, "study.csv")),
      deleteButton(`the study ${name}`, "Its games, links and ratings go too.", route, refresh),
    ),
    problem,
  );
}

/** For a study, `action` gives a button for each link, and `above` stands over them. */
export function showLinks(links, action, above) {
  const rows = links.map((each, at) => {
    const stage = each.stage !== "new" && ` (${each.stage})`;
    return h(
      "li",
      {},
      `${each.participant ?? at + 1}. ${each.seat}: `,
      link(address(each), address(each)),
      stage,
      action?.(each),
    );
  });
  return dialog("A link for each person", h("p.about", {}, REACH, action && LOCKS), above, h("ul.links", {}, rows));
}
