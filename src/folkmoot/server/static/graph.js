// Facts, drawn as names joined by labelled arrows.

import { h } from "./dom.js";

const [ROW, COLUMN, MARGIN] = [46, 270, 16];
const [LONGEST, LETTER] = [20, 7.4]; // characters of a name, and the pixels of each
const keyOf = (name) =>
  name
    .toLowerCase()
    .replace(/^(?:the|an?) /, "")
    .replace(/[^\p{L}\p{N}+#]+/gu, " ")
    .trim();
const cut = (text) => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

/** Arrows run left to right where they can, and names that are linked stay together. */
function arrange(nodes) {
  const deepen = (node, above) => {
    if (node.column === undefined) {
      node.column = 0;
      for (const { from } of node.arriving)
        if (!above.has(from)) node.column = Math.max(node.column, 1 + deepen(from, new Set([...above, from])));
    }
    return node.column;
  };
  for (const node of nodes) deepen(node, new Set([node]));
  let rows = 0;
  for (const first of nodes.toSorted((a, b) => a.column - b.column)) {
    const filled = [];
    const place = (node, wanted) => {
      if (node.row !== undefined) return;
      node.row = Math.max(wanted, filled[node.column] ?? 0);
      filled[node.column] = node.row + 1;
      for (const { to } of node.leaving) place(to, node.row);
      for (const { from } of node.arriving) place(from, node.row);
    };
    place(first, rows);
    rows = Math.max(rows, ...Object.values(filled));
  }
  for (const node of nodes) {
    node.half = 10 + (cut(node.name).length * LETTER) / 2;
    [node.x, node.y] = [MARGIN + 85 + node.column * COLUMN, MARGIN + (node.row + 0.5) * ROW];
  }
  return [2 * (MARGIN + 85) + COLUMN * Math.max(...nodes.map((node) => node.column)), 2 * MARGIN + rows * ROW];
}

function arrow({ from, to, note: { fact, text, remarks } }) {
  const way = from.x <= to.x ? 1 : -1;
  const [start, end] = [from.x + way * from.half, to.x - way * (to.half + 3)];
  const twins = to.arriving.filter((each) => each.from === from).findIndex((each) => each.note.fact === fact);
  const ended = fact.until && new Date(fact.until) < new Date();
  const middle = (start + end) / 2;
  // A label sits by the end that has fewer arrows, where they are furthest apart.
  const isFan = from.leaving.length >= to.arriving.length;
  const [x, y] =
    from.y === to.y ? [middle, to.y] : isFan ? [(middle + end) / 2 - 8, to.y] : [(start + middle) / 2 + 8, from.y];
  const curve = `M${start} ${from.y}C${isFan ? start + way * 30 : middle + way * 20} ${from.y} ${isFan ? middle - way * 40 : end - way * 30} ${to.y} ${end} ${to.y}`;
  return svg(
    "g",
    { class: `edge ${ended ? "ended" : fact.disputed_by.length ? "disputed" : ""}` },
    svg("title", {}, [text, ...remarks].join("\n")),
    svg("path", { d: curve }),
    svg("path", { d: `M${end - way * 7} ${to.y - 4}l${way * 7} 4l${-way * 7} 4`, class: "tip" }),
    svg("text", { x, y: y - 7 + 20 * twins }, cut(fact.relation)),
  );
}

/** `choose(name)` is called when a name is clicked. */
export function graphOf(notes, choose) {
  const named = new Map();
  const nodeFor = (name) => {
    if (!named.has(keyOf(name))) named.set(keyOf(name), { name, arriving: [], leaving: [] });
    return named.get(keyOf(name));
  };
  const edges = notes.map((note) => ({ note, from: nodeFor(note.fact.subject), to: nodeFor(note.fact.object) }));
  for (const edge of edges) {
    edge.from.leaving.push(edge);
    edge.to.arriving.push(edge);
  }
  const nodes = [...named.values()];
  const [width, height] = arrange(nodes);
  const boxes = nodes.map(({ name, x, y, half }) => {
    const box = svg("rect", { x: x - half, y: y - 14, width: 2 * half, height: 28, rx: 14 });
    const node = svg(
      "g",
      { class: "node", role: "button", tabindex: 0 },
      svg("title", {}, name),
      box,
      svg("text", { x, y: y + 4.5 }, cut(name)),
    );
    node.onclick = () => choose(name);
    node.onkeydown = (event) => event.key === "Enter" && choose(name);
    return node;
  });
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "The graph of facts" },
    ...edges.map(arrow),
    ...boxes,
  );
  // It shrinks to fit, but not until it cannot be read.
  Object.assign(drawing.style, { maxWidth: `${width}px`, minWidth: `${0.7 * width}px` });
  const key = h("figcaption.about", {}, "A dotted arrow no longer holds. An amber one is disputed.");
  return h("figure.graph.card", {}, h("div", { tabIndex: 0 }, drawing), key);
}
