// A page may draw with the browser's fonts, but may not read their files, and the panels need a file. So the signs are
// drawn large on a canvas, and their pixels become the outlines of a small TrueType font.
// The format: https://learn.microsoft.com/typography/opentype/spec/otff

// In pixels of that canvas, which are also the font's units. The line has the proportions of Inter's.
const EM = 96;
const ASCENT = 93;
const DESCENT = 23;
const WIDEST = 2 * EM;

// TrueType is written in words of 16 bits.
const long = (number) => [number >>> 16, number & 0xffff];
const zeros = (count) => Array(count).fill(0);

export function traceFont(text) {
  const sheet = Object.assign(document.createElement("canvas"), { width: WIDEST, height: ASCENT + DESCENT });
  const context = sheet.getContext("2d", { willReadFrequently: true });
  context.font = `${EM}px sans-serif`;
  const signs = [...text].sort((a, b) => a.codePointAt(0) - b.codePointAt(0));
  // Glyph 0 stands for a sign that the font lacks.
  const glyphs = ["", ...signs].map((sign) => outline(inkRuns(context, sign)));
  const advances = ["", ...signs].map((sign) => Math.round(context.measureText(sign).width));
  const ranges = signs.flatMap((sign, index) => [sign.codePointAt(0), sign.codePointAt(0), index + 1].flatMap(long));
  let end = 0;
  return fontFile({
    cmap: [0, 1, 3, 10, ...long(12), 12, 0, ...long(16 + 2 * ranges.length), 0, 0, ...long(signs.length), ...ranges],
    glyf: glyphs.flat(),
    head: [1, 0, ...zeros(4), ...long(0x5f0f3cf5), 0, EM, ...zeros(8), 0, -DESCENT, WIDEST, ASCENT, 0, 0, 2, 1, 0],
    hhea: [1, 0, ASCENT, -DESCENT, 0, WIDEST, ...zeros(11), glyphs.length],
    hmtx: advances.flatMap((advance) => [advance, 0]),
    loca: [0, ...glyphs.map((glyph) => (end += 2 * glyph.length))].flatMap(long),
    maxp: [1, 0, glyphs.length, ...zeros(13)],
  });
}

// Each unbroken run of dark pixels in a row of the sign.
function inkRuns(context, sign) {
  context.clearRect(0, 0, WIDEST, ASCENT + DESCENT);
  context.fillText(sign, 0, ASCENT);
  const { data } = context.getImageData(0, 0, WIDEST, ASCENT + DESCENT);
  const runs = [];
  for (let row = 0; row < ASCENT + DESCENT; row++) {
    const isInk = (x) => x >= 0 && x < WIDEST && data[4 * (row * WIDEST + x) + 3] >= 128;
    for (let x = 0; x < WIDEST; x++) {
      if (isInk(x) && !isInk(x - 1)) runs.push({ left: x, top: ASCENT - row });
      if (isInk(x)) runs.at(-1).right = x + 1;
    }
  }
  return runs;
}

// A glyph with a rectangle for each run. Its corners are stored as the steps from one to the next.
function outline(runs) {
  if (runs.length === 0) return [];
  const steps = (places) => places.map((place, index) => place - (places[index - 1] ?? 0));
  const lastCorners = runs.map((_, index) => 4 * index + 3);
  // A byte for each corner says that the outline passes through it.
  const flags = runs.flatMap(() => [0x0101, 0x0101]);
  const xs = steps(runs.flatMap(({ left, right }) => [left, right, right, left]));
  const ys = steps(runs.flatMap(({ top }) => [top, top, top - 1, top - 1]));
  return [runs.length, 0, -DESCENT, WIDEST, ASCENT, lastCorners, 0, flags, xs, ys].flat();
}

// The tables must be in the order of their names.
function fontFile(tables) {
  const names = Object.keys(tables);
  const padded = names.map((name) => tables[name].concat(zeros(tables[name].length % 2)));
  let offset = 12 + 16 * names.length;
  const directory = names.flatMap((name, index) => {
    const tag = [0, 2].map((at) => (name.charCodeAt(at) << 8) | name.charCodeAt(at + 1));
    const entry = [...tag, 0, 0, ...long(offset), ...long(2 * tables[name].length)];
    offset += 2 * padded[index].length;
    return entry;
  });
  const words = [[1, 0, names.length, 0, 0, 0], directory, ...padded].flat();
  return Uint8Array.from(words.flatMap((word) => [word >> 8, word]));
}
