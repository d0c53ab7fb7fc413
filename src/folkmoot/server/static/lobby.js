// Starting a game or a study, and the list of those so far.

import { get, path, post } from "./api.js";
import { portrait } from "./board.js";
import {
  amount,
  button,
  count,
  day,
  deleteButton,
  errorBox,
  field,
  fill,
  h,
  link,
  listItem,
  number,
  select,
} from "./dom.js";
import { address, newStudy, showLinks, studyCard } from "./studies.js";

const NAMES = ["Eira", "Harry", "James", "Jeannette", "Martha"];
const PLAYERS = { person: "A person", scripted: "A script (no model)", random: "Random moves" };
const playerLabel = (each) => PLAYERS[each] ?? each.replace(/^unassisted:(.*)/, "$1, with no script to move for it");

export async function lobbyScreen({ refresh }) {
  const { levels, players, games, studies } = await get("games");
  const problem = errorBox();
  const level = select(
    Object.entries(levels).map(([each, title]) => [each, `${each}: ${title}`]),
    sessionStorage.getItem("level"),
  );
  const size = select(["2", "3", "4", "5"]);
  const seed = Object.assign(amount(""), { placeholder: "Random" });
  const choices = players.map((each) => [each, playerLabel(each)]);
  const seats = NAMES.map((_, at) => select(choices, at ? "scripted" : "person"));
  const rows = h("div.fields.seats");
  const taken = () => seats.slice(0, Number(size.value));
  const settings = () => ({
    players: taken().map((seat) => seat.value),
    level: Number(level.value),
    seed: number(seed),
  });
  size.onchange = () =>
    fill(
      rows,
      taken().map((seat, at) => h("div.row", {}, portrait(at), field(NAMES[at], seat))),
    );
  size.onchange();

  const onsubmit = problem.attempt(async () => {
    const game = await post("games", settings());
    sessionStorage.setItem("level", level.value);
    if (game.links.length > 1) showLinks(game.links).addEventListener("close", refresh);
    else location.hash = game.links.length ? path`#/seat/${game.links[0].link}` : path`#/game/${game.id}`;
  });

  return h(
    "div.narrow",
    {},
    h("h1", {}, "The colour game"),
    h(
      "p.soft",
      {},
      "Bring the right colour to every pedestal. Whoever can read a clue cannot make its colour, so you will have to talk. Play beside people, models or a script, or leave the seats to models and watch.",
    ),
    h(
      "form.card",
      { onsubmit },
      h("div.fields", {}, field("Level", level), field("Players", size), field("Seed", seed)),
      rows,
      problem,
      h(
        "div.row",
        {},
        h("button.primary", {}, "Start"),
        button("Make a study of this", () => newStudy(settings, refresh)),
        link("Label turns", "#/label", ".button.end"),
      ),
    ),
    studies.length > 0 && [h("h2", {}, "Studies"), studies.map((each) => studyCard(each, refresh))],
    games.length > 0 && [
      h("h2", {}, "Games"),
      h(
        "ul.list.removable",
        {},
        games.map((each) => item(each, refresh)),
      ),
    ],
  );
}

function item({ id, level, seats, status, started, result, links }, refresh) {
  const who = seats.map((seat) => seat.model || seat.kind).join(", ");
  const style = { won: ".decided", running: ".running", paused: ".waiting" }[status] ?? "";
  const about = result ? `${count(result.steps, "step")}, ${count(result.messages, "message")}` : id;
  const own = !result && links.length > 0;
  const href = own ? address(links[0]) : path`#/game/${id}`;
  const row = listItem(href, `Level ${level}: ${who}`, h(`span.badge${style}`, {}, status), about, day(started));
  if (own && links.length > 1)
    row.firstChild.onclick = (event) => {
      event.preventDefault();
      showLinks(links);
    };
  row.append(
    deleteButton("this game", "Its links, and any ratings and labels of it, go too.", path`games/${id}`, refresh),
  );
  return row;
}
