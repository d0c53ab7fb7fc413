// Drawing a game's world, with figures that glide from tile to tile.

import { h } from "./dom.js";
import { LOOKS, PAINTS, sprite } from "./sprites.js";

const [TILE, ZOOM] = [16, 4];
const ROOM = [8, 6];
const SPEED = 8.5; // tiles a second
const SPEECH = 5000; // milliseconds that words hang over a speaker
const still = matchMedia("(prefers-reduced-motion: reduce)");
const speckle = (x, y, salt) => Math.abs(Math.imul(x * 73856093 + y * 19349663 + salt, 2654435761) >> 8) % 100;

/** A colour's name, with its sign on a chip of that colour. */
export const swatch = (colour) =>
  h("span.paint", {}, h(`i.${colour}`, { "aria-hidden": "true" }, PAINTS[colour].sign), colour);

/** Text, with each colour that it names as a swatch. */
export const withSwatches = (text) =>
  text
    .split(/\b(red|yellow|blue|orange|green|purple)\b/i)
    .map((part, at) => (at % 2 ? swatch(part.toLowerCase()) : part));

export function portrait(seat) {
  const canvas = h("canvas.portrait", { width: TILE, height: TILE });
  canvas.getContext("2d").drawImage(sprite("standing", LOOKS[seat]), 0, 0);
  return canvas;
}

export class Board {
  /** `onTile(x, y)` makes it clickable. */
  constructor({ size, palettes }, signal, onTile) {
    this.element = h("canvas.board", { role: "img", "aria-label": "The game's world" });
    Object.assign(this, { size, names: Object.keys(palettes), places: new Map(), speech: new Map() });
    this.pen = this.element.getContext("2d");
    const tileAt = (event) => {
      const box = this.element.getBoundingClientRect();
      return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map(
        (share, axis) => this.corner[axis] + Math.floor(share * this.extent[axis]),
      );
    };
    if (onTile) {
      this.element.classList.add("playable");
      this.element.onclick = (event) => onTile(...tileAt(event), event);
      this.element.onmousemove = (event) => ((this.pointed = tileAt(event)), (this.isStale = true));
      this.element.onmouseleave = () => ((this.pointed = null), (this.isStale = true));
    }
    let last = performance.now();
    const frame = (now) => {
      if (signal.aborted) return;
      if (this.scene && (this.glide((now - last) / 1000, now) || this.isStale)) this.draw(now);
      last = now;
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  /** It frames the known `rooms`. With none all are known, and with no `area` all are lit. */
  show({ things, figures, rooms, area, you }) {
    this.scene = { things, figures, rooms, area, you };
    const ends = ROOM.map(
      (span, axis) =>
        rooms?.flatMap((room) => [room[axis] * span, (room[axis] + 1) * span]) ?? [0, this.size[axis] - 1],
    );
    this.corner = ends.map((each) => Math.min(...each));
    this.extent = ends.map((each, axis) => Math.max(...each) + 1 - this.corner[axis]);
    const [width, height] = this.extent.map((tiles) => tiles * TILE * ZOOM);
    if (this.element.width !== width || this.element.height !== height) Object.assign(this.element, { width, height });
    for (const name of this.places.keys()) if (!figures[name]) this.places.delete(name);
    this.isStale = true;
  }

  say(name, words) {
    this.speech.set(name, { words, until: performance.now() + SPEECH });
    this.isStale = true;
  }

  /** Whether anything moved. */
  glide(seconds, now) {
    let moved = false;
    for (const [name, { at }] of Object.entries(this.scene.figures)) {
      const from = this.places.get(name) ?? at;
      const far = Math.hypot(at[0] - from[0], at[1] - from[1]);
      const share = still.matches || far > 3 ? 1 : Math.min(1, (Math.max(1, far) * SPEED * seconds) / (far || 1));
      this.places.set(name, far && share < 1 ? from.map((each, axis) => each + (at[axis] - each) * share) : at);
      moved ||= far > 0;
    }
    for (const [name, { until }] of this.speech) if (until < now) moved = this.speech.delete(name);
    return moved;
  }

  draw(now) {
    const { pen, scene } = this;
    this.isStale = false;
    pen.setTransform(ZOOM, 0, 0, ZOOM, ...this.corner.map((tiles) => -tiles * TILE * ZOOM));
    pen.imageSmoothingEnabled = false;
    this.box("#14121c", 0, 0, this.size[0] * TILE, this.size[1] * TILE);
    const doors = new Set(scene.things.filter((thing) => thing.kind === "door").map((door) => String(door.at)));
    this.eachKnown((x, y) =>
      (x % ROOM[0] && y % ROOM[1]) || doors.has(`${x},${y}`) ? this.floor(x, y) : this.wall(x, y),
    );
    for (const thing of scene.things) this.thing(thing);
    const [left, top, right, bottom] = scene.area ?? [0, 0, ...this.size];
    this.eachKnown(
      (x, y) =>
        (x < left || x > right || y < top || y > bottom) && this.box("#14121c99", x * TILE, y * TILE, TILE, TILE),
    );
    if (this.pointed) {
      Object.assign(pen, { strokeStyle: "#fffaf0aa", lineWidth: 1 });
      pen.strokeRect(this.pointed[0] * TILE + 0.5, this.pointed[1] * TILE + 0.5, TILE - 1, TILE - 1);
    }
    const standing = [...this.places].map(([name, at]) => [name, ...this.apart(name, at)]).sort((a, b) => a[2] - b[2]);
    for (const [name, x, y] of standing) this.figure(name, x, y, now);
    for (const [name, x, y] of standing) {
      this.tag(name === scene.you ? "You" : name, x + 8, y + 18, name === scene.you ? "#f4cf6b" : "#fffaf0");
      if (this.speech.has(name))
        this.tag(this.speech.get(name).words.replace(/^(.{34}).{2,}/su, "$1…"), x + 8, y - 5, "#221d2e", "#fffaf0");
    }
  }

  eachKnown(visit) {
    const { rooms } = this.scene;
    const within = (at, room, size) => at >= room * size && at <= (room + 1) * size;
    for (let y = 0; y < this.size[1]; y++)
      for (let x = 0; x < this.size[0]; x++)
        if (!rooms || rooms.some((room) => within(x, room[0], ROOM[0]) && within(y, room[1], ROOM[1]))) visit(x, y);
  }

  /** In pixels, moved a little aside if another stands on the same tile. */
  apart(name, [x, y]) {
    const { figures } = this.scene;
    const sharing = Object.keys(figures).filter((other) => String(figures[other].at) === String(figures[name].at));
    const shift = sharing.indexOf(name) - (sharing.length - 1) / 2;
    return [x * TILE + 7 * shift, y * TILE - 2 + 5 * shift];
  }

  box(colour, ...rectangle) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(...rectangle);
  }

  floor(x, y) {
    const [left, top] = [x * TILE, y * TILE];
    const isRug = [3, 4, 5].includes(x % ROOM[0]) && y % ROOM[1] === 3;
    this.box((x + y) % 2 ? "#cdb894" : "#c5af8a", left, top, TILE, TILE);
    this.box("#b39c77", left, top + 15, TILE, 1);
    this.box("#b39c77", left + 15, top, 1, TILE);
    if (speckle(x, y, 1) < 45)
      this.box("#b39c77", left + 2 + (speckle(x, y, 2) % 10), top + 3 + (speckle(x, y, 3) % 9), 2, 1);
    if (y % ROOM[1] === 1) this.box("#00000022", left, top, TILE, 3);
    if (!isRug) return;
    this.box("#8c6f66", left, top + 1, TILE, 14);
    for (const row of [2, 13]) this.box("#d9c7a4", left, top + row, TILE, 1);
    for (const [dx, dy] of [
      [7, 5],
      [5, 7],
      [9, 7],
      [7, 9],
    ])
      this.box("#d9c7a4", left + dx, top + dy, 2, 2);
  }

  wall(x, y) {
    const [left, top] = [x * TILE, y * TILE];
    const hasFace = x % ROOM[0] && y < this.size[1] - 1;
    this.box("#3a3550", left, top, TILE, TILE);
    if (!hasFace) {
      for (const row of [0, 8]) this.box("#454060", left + 1, top + row + 1, 14, 6);
      return;
    }
    for (const row of [4, 8, 12])
      for (const start of row === 8 ? [-4, 4, 12] : [0, 8]) {
        const [from, to] = [Math.max(0, start), Math.min(TILE, start + 7)];
        this.box(speckle(x * 3 + start, y, row) < 30 ? "#7d7593" : "#6b6483", left + from, top + row, to - from, 3);
      }
    if (x % 4 === 2) this.pen.drawImage(sprite("torch", { f: "#ff9238" }), left, top + 3);
  }

  thing({ name, kind, at, state, colour }) {
    const [x, y] = at.map((tile) => tile * TILE);
    const { pen } = this;
    if (kind === "paint") pen.drawImage(sprite(kind, {}, colour, [5, 8]), x, y);
    else if (kind === "pedestal") this.pedestal(x, y, state, colour);
    else if (kind === "lever" && state === "pulled") {
      pen.save();
      pen.scale(-1, 1);
      pen.drawImage(sprite(kind, { y: "#6c6579" }), -x - TILE, y);
      pen.restore();
    } else if (kind !== "door" || state === "closed") pen.drawImage(sprite(kind), x, y);
    else for (const dx of [0, 14]) for (const dy of [0, 14]) this.box("#7d4f2b", x + dx, y + dy, 2, 2);
    if (!["paint", "bowl"].includes(kind)) this.tag(name.at(-1), x + 13.5, y + 13, "#fffaf0");
  }

  /** Its orb is stone until it is read, and then glass until it is painted. Its reader sees the colour beside it. */
  pedestal(x, y, state, colour) {
    const orb = state === "sealed" ? { f: "#6c6579", F: "#4d475c", w: "#a49da8" } : { f: "#dff1f7", F: "#a9c9d6" };
    if (state === "filled") this.box(`${PAINTS[colour].fill}55`, x - 1, y - 3, 18, 12);
    this.pen.drawImage(state === "filled" ? sprite("pedestal", {}, colour, [5, 1]) : sprite("pedestal", orb), x, y - 1);
    if (state === "filled") return;
    if (colour) this.pen.drawImage(sprite("flask", {}, colour, [2, 3]), x + 3.5, y - 10);
    this.tag("?", x + 8, y + 3, state === "sealed" ? "#d9d3c7" : "#4d475c", null);
  }

  figure(name, x, y, now) {
    const { at, hands } = this.scene.figures[name];
    const strides = String(this.places.get(name)) !== String(at) && Math.floor(now / 110) % 2;
    this.pen.drawImage(sprite(strides ? "striding" : "standing", LOOKS[this.names.indexOf(name)]), x, y - strides);
    hands
      .toReversed()
      .forEach((colour, hand) => this.pen.drawImage(sprite("flask", {}, colour, [2, 3]), x + (hand ? -4 : 11), y + 5));
  }

  tag(text, x, y, colour, ground = "#221d2ecc") {
    const { pen } = this;
    const size = this.extent[0] > 20 ? 5 : 4;
    Object.assign(pen, { font: `700 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    const half = pen.measureText(text).width / 2 + 1.5;
    const middle = Math.max(this.corner[0] * TILE + half, Math.min(x, (this.corner[0] + this.extent[0]) * TILE - half));
    if (ground) {
      pen.fillStyle = ground;
      pen.beginPath();
      pen.roundRect(middle - half, y - size * 0.7, 2 * half, size * 1.4, 1.5);
      pen.fill();
    }
    pen.fillStyle = colour;
    pen.fillText(text, middle, y + 0.3);
  }
}
