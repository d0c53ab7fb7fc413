// The game's pixel art. Each letter of a picture is a colour in INKS, or in the inks that it is drawn with.

/** Each paint has a sign too, for those who cannot tell its colour. */
export const PAINTS = {
  red: { fill: "#e5484d", shade: "#a82a3a", ink: "#fff", sign: "▲", glyph: "..#.. ..#.. .###. .###. #####" },
  yellow: { fill: "#ffd93d", shade: "#cf9a1b", ink: "#3b2a10", sign: "▪", glyph: "..... .###. .###. .###. ....." },
  blue: { fill: "#3e8bf0", shade: "#2756b0", ink: "#fff", sign: "□", glyph: "##### #...# #...# #...# #####" },
  orange: { fill: "#ff9238", shade: "#c65d16", ink: "#3b1c08", sign: "◆", glyph: "..#.. .###. ##### .###. ..#.." },
  green: { fill: "#3fba62", shade: "#22793f", ink: "#06280f", sign: "✚", glyph: "..#.. ..#.. ##### ..#.. ..#.." },
  purple: { fill: "#9a5ce0", shade: "#6433a3", ink: "#fff", sign: "✖", glyph: "#...# .#.#. ..#.. .#.#. #...#" },
};

/** Hair, skin, coat and its shadow, by seat. No coat is the colour of a paint. */
export const LOOKS = [
  { h: "#e9e4d4", s: "#f6cfae", c: "#2fb5b0", C: "#1c7a80" },
  { h: "#3a2a22", s: "#a9704b", c: "#f0e9dc", C: "#b5aa99" },
  { h: "#b5541f", s: "#f3c09a", c: "#59627a", C: "#3b4256" },
  { h: "#1e1a26", s: "#7b4b31", c: "#f28fb1", C: "#bd5a82" },
  { h: "#8e8e9a", s: "#e2b088", c: "#9a7448", C: "#6a4c2c" },
];

const INKS = {
  k: "#221d2e",
  w: "#fffaf0",
  l: "#d9d3c7",
  m: "#a49da8",
  d: "#6c6579",
  o: "#b97f48",
  O: "#7d4f2b",
  y: "#f4cf6b",
  x: "#0000002e",
};

const HEAD = `
.....kkkkkk.....
....khhhhhhk....
...khhhhhhhhk...
...khhhhhshhk...
...khsssssshk...
...khsksskshk...
...khsksskshk...
....kssssssk....
....kcCwwCck....
...kcccccccck...
..kscccccccCsk..
..kkCccccccCkk..
....kCCCCCCk....`;

const PICTURES = {
  standing: `${HEAD}
....kOOkkOOk....
...xkkkxxkkkx...
....xxxxxxxx....`,
  striding: `${HEAD}
...kOOk..kOk....
...kkkxxxkOOk...
....xxxxxxkkx...`,
  paint: `
................
.....kkkkkk.....
...kkmllllmkk...
..kmffwwffffmk..
..kmffffffffmk..
..kdmmffffmmdk..
..kddlmmffmddk..
..kffffffffFFk..
..kfffffffffFk..
..kfffffffffFk..
..kfffffffffFk..
..kfffffffffFk..
..kFfffffffFFk..
..xkdmmmmmmdkx..
..xxkkkkkkkkxx..
...xxxxxxxxxx...`,
  flask: `
...kkk...
...kOk...
.kkfffkk.
kfffffffk
kfffffffk
kfffffffk
kfffffffk
kFfffffFk
.kkkkkkk.`,
  bowl: `
............kk..
...........kok..
..........kok...
...kkkkkkkokk...
..kllllllokllk..
.klddddddokddlk.
.kldwddddddwdlk.
.kllddddddddllk.
.kmllllllllllmk.
.kmmwmmmmmmmddk.
..kmmmmmmmmddk..
...kdmmmmdddk...
....kkddddkk....
...kOkkkkkkOk...
..xkOOoyyoOOkx..
...xkkkkkkkkx...`,
  pedestal: `
.....kkkkkk.....
....kwffffFk....
...kwffffffFk...
...kfffffffFk...
...kfffffffFk...
...kfffffffFk...
...kFfffffFFk...
..kkkkkkkkkkkk..
..kwllllllllmk..
...kkkkkkkkkk...
....klwllmdk....
....klwllmdk....
....klwllmdk....
...kkkkkkkkkk...
..xklllllmmdkx..
..xkkkkkkkkkkx..`,
  lever: `
................
...kkk..........
..kyywk.........
..kyyyk.........
...kkok.........
.....kok........
......kok.......
......kok.......
.....kkkokk.....
....kmllokmk....
...kmllkkkmdk...
...kmlmmmmmdk...
..kkkkkkkkkkkk..
..kOoooooooOOk..
..xkkkkkkkkkkx..
...xxxxxxxxxx...`,
  plate: `
................
................
..kkkkkkkkkkkk..
.kllllllllllllk.
.klmmmmmmmmmmdk.
.klmyymmmmyymdk.
.klmymmmmmmymdk.
.klmmmmmmmmmmdk.
.klmmmmmmmmmmdk.
.klmymmmmmmymdk.
.klmyymmmmyymdk.
.klmmmmmmmmmmdk.
.kddddddddddddk.
..kkkkkkkkkkkk..`,
  door: `
kkkkkkkkkkkkkkkk
kOOOOOOOOOOOOOOk
kOooOoooOoooOoOk
kOooOoooOoooOoOk
kddddddddddddddk
kdlddddddddddldk
kOooOoooOoooOoOk
kOooOoooOoooOoOk
kOooOoooOoooOoOk
kOooOoooOoooOoOk
kOooOoooOoooOoOk
kddddddddddddddk
kdlddddddddddldk
kOooOoooOoooOoOk
kOOOOOOOOOOOOOOk
kkkkkkkkkkkkkkkk`,
  torch: `
................
.......y........
......yfy.......
......fwf.......
.....yfwfy......
......fff.......
.....kkkkk......
......kOk.......
......kOk.......
.......k........`,
};

const drawn = new Map();

/** A canvas with one pixel for each letter. The sign of its `paint` goes `at` that place. */
export function sprite(name, inks = {}, paint = null, at = [0, 0]) {
  const key = JSON.stringify([name, inks, paint]);
  if (!drawn.has(key)) {
    const rows = PICTURES[name].trim().split("\n");
    const canvas = Object.assign(document.createElement("canvas"), { width: rows[0].length, height: rows[0].length });
    const pen = canvas.getContext("2d");
    const { fill, shade, ink, glyph } = PAINTS[paint] ?? {};
    const stamp = (lines, colours, [left, top]) =>
      lines.forEach((line, y) =>
        [...line].forEach((letter, x) => {
          pen.fillStyle = colours[letter] ?? "transparent";
          pen.fillRect(left + x, top + y, 1, 1);
        }),
      );
    stamp(rows, { ...INKS, f: fill, F: shade, ...inks }, [0, 0]);
    if (glyph) stamp(glyph.split(" "), { "#": ink }, at);
    drawn.set(key, canvas);
  }
  return drawn.get(key);
}
