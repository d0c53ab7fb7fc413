// A person labels turns, without seeing a judge's labels or who spoke.

import { call, get, path } from "./api.js";
import { button, checkbox, count, errorBox, field, fill, h, tick } from "./dom.js";

const GLANCE = 400; // milliseconds; a key that comes sooner was not meant for the turn

export function labellingScreen({ signal }) {
  const [problem, content] = [errorBox(), h("div")];
  const name = h("input", {
    required: true,
    maxLength: 60,
    value: localStorage.getItem("labeller") ?? "",
    "data-first": "",
  });
  let [boxes, before, shownAt] = [[], null, 0];

  function show({ rubric, turn, done, left }, ticked = []) {
    boxes = turn ? rubric.map(({ key }) => Object.assign(checkbox(ticked.includes(key)), { value: key })) : [];
    const back =
      before &&
      button("Back", () => {
        const [earlier, shown] = before;
        before = null;
        show(earlier, shown);
      });
    if (!turn) {
      const none = done
        ? `You have labelled ${count(done, "turn")}, and none is left.`
        : "There are no turns to label yet.";
      return fill(
        content,
        h(
          "p.empty",
          {},
          `${none} Turns are offered here once a judge has read them, and its next report says how well you agree.`,
        ),
        back,
      );
    }
    shownAt = performance.now();
    const onsubmit = problem.attempt(async () => {
      const shown = boxes.filter((box) => box.checked).map((box) => box.value);
      if (!shown.length && performance.now() - shownAt < GLANCE) return;
      const next = await call("PUT", path`labels/${turn.id}`, { labeller: name.value, shown });
      before = [{ rubric, turn, done, left }, shown];
      show(next);
    });
    const example = ({ examples }) =>
      examples
        .map(([text, isShown]) => `“${text}” ${isShown ? "shows it" : "does not"}.`)
        .slice(0, 2)
        .join(" ");
    const save = h("button.primary", {}, "Save and go on");
    fill(
      content,
      h(
        "form.card.labelling",
        { onsubmit },
        turn.context && h("p.plain.soft", {}, turn.context),
        h("blockquote.plain", {}, h("b", {}, turn.speaker), "\n", turn.text),
        h("p.about", {}, "Tick all that this turn shows, or none. The keys 1 to 5 tick, and Enter saves."),
        rubric.map((each, at) =>
          tick(`${at + 1}. ${each.title}`, boxes[at], `${each.definition} For example: ${example(each)}`),
        ),
        h("div.row", {}, save, back, h("span.about.end", {}, `${done} done, ${left} left`)),
      ),
    );
    save.focus({ preventScroll: true });
  }

  const onsubmit = problem.attempt(async () => {
    localStorage.setItem("labeller", name.value);
    show(await get(path`labels?labeller=${name.value}`));
    who.hidden = true;
  });
  const who = h(
    "form",
    { onsubmit },
    field("Your name", name, "Your labels are stored and reported under it."),
    h("p", {}, h("button.primary", {}, "Begin")),
  );
  addEventListener(
    "keydown",
    (event) => {
      if (event.target === name || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!event.repeat) boxes[event.key - 1]?.click();
      else if (["Enter", " "].includes(event.key)) event.preventDefault(); // held down, it would label turns unread
    },
    { signal },
  );
  return h("div.narrow", {}, h("h1", {}, "Label turns"), who, problem, content);
}
