// @ts-check
// Draws blocks, box lines and suits as shapes. A font would leave gaps between cells, and some
// phones would turn a heart into an emoji.

/** @typedef {{x: number, y: number, width: number, height: number}} Box In device pixels. */
/** @typedef {CanvasRenderingContext2D} Pen */

/** Each block as rectangles of left, top, right and bottom, in eighths of its cell. */
const BLOCKS = new Map([
  ["▀", [[0, 0, 8, 4]]],
  ["▔", [[0, 0, 8, 1]]],
  ["▐", [[4, 0, 8, 8]]],
  ["▕", [[7, 0, 8, 8]]],
  ["▖", [[0, 4, 4, 8]]],
  ["▗", [[4, 4, 8, 8]]],
  ["▘", [[0, 0, 4, 4]]],
  ["▝", [[4, 0, 8, 4]]],
  ["▚", [[0, 0, 4, 4], [4, 4, 8, 8]]],
  ["▞", [[4, 0, 8, 4], [0, 4, 4, 8]]],
]);
[..."▁▂▃▄▅▆▇█"].forEach((sign, at) => BLOCKS.set(sign, [[0, 7 - at, 8, 8]]));
[..."▏▎▍▌▋▊▉"].forEach((sign, at) => BLOCKS.set(sign, [[0, 0, at + 1, 8]]));

/** The sides of its cell that each box line reaches: up, down, left and right. */
const LINES = new Map(Object.entries({
  "─": "lr", "━": "lr", "╌": "lr", "┄": "lr", "│": "ud", "┃": "ud",
  "╭": "dr", "╮": "dl", "╰": "ur", "╯": "ul", "┌": "dr", "┐": "dl", "└": "ur", "┘": "ul",
}));

/** Outlines in a square of 100, each with the sign that fills it and the sign that traces it. */
const OUTLINES = {
  "♥♡": "M50 98C28 70 2 54 2 28C2 0 42-6 50 26C58-6 98 0 98 28C98 54 72 70 50 98Z",
  "♦♢": "M50-4Q68 26 94 50Q68 74 50 104Q32 74 6 50Q32 26 50-4Z",
  "♠♤": "M50-4C68 24 98 36 98 60C98 84 64 88 55 68Q56 90 68 102H32Q44 90 45 68" +
    "C36 88 2 84 2 60C2 36 32 24 50-4Z",
  "♣♧": "M38 40A23 23 0 1 1 62 40A23 23 0 1 1 55 66Q56 90 68 102H32Q44 90 45 66" +
    "A23 23 0 1 1 38 40Z",
  "★☆": "M50 0L62 35L100 36L70 59L81 96L50 74L19 96L30 59L0 36L38 35Z",
  "●○": "M8 50A42 42 0 1 1 92 50A42 42 0 1 1 8 50Z",
  "■□": "M10 10H90V90H10Z",
  "▲△": "M50 6L98 92H2Z",
  "▼▽": "M50 94L98 8H2Z",
  "▶▷": "M94 50L10 98V2Z",
  "◀◁": "M6 50L90 98V2Z",
};
const SHAPES = new Map(Object.entries(OUTLINES).flatMap(([signs, outline]) =>
  [...signs].map((sign, at) => [sign, { path: new Path2D(outline), isHollow: at === 1 }])));

/** How much of its cell each shade covers. */
const SHADES = new Map([["░", 0.45], ["▒", 0.7], ["▓", 1]]);

/**
 * Draws a sign in the pen's colour. Returns false for one that is left to the font.
 * @param {Pen} pen @param {string} sign @param {Box} box
 */
export function drawGlyph(pen, sign, box) {
  const block = BLOCKS.get(sign);
  const sides = LINES.get(sign);
  const shape = SHAPES.get(sign);
  const shade = SHADES.get(sign);
  if (block) drawBlock(pen, block, box);
  else if (sides) drawLine(pen, sign, sides, box);
  else if (shape) drawShape(pen, shape.path, shape.isHollow, box);
  else if (shade) drawShade(pen, shade, box);
  else return false;
  return true;
}

/** @param {Pen} pen @param {number[][]} parts @param {Box} box */
function drawBlock(pen, parts, { x, y, width, height }) {
  const across = (/** @type {number} */ eighths) => Math.round((width * eighths) / 8);
  const down = (/** @type {number} */ eighths) => Math.round((height * eighths) / 8);
  for (const [left, top, right, bottom] of parts) {
    const wide = across(right) - across(left);
    pen.fillRect(x + across(left), y + down(top), wide, down(bottom) - down(top));
  }
}

/** @param {Pen} pen @param {string} sign @param {string} sides @param {Box} box */
function drawLine(pen, sign, sides, { x, y, width, height }) {
  const thin = Math.max(Math.round(devicePixelRatio), 1);
  const thickness = "━┃".includes(sign) ? thin * 3 : thin;
  const middleX = x + Math.floor((width - thickness) / 2) + thickness / 2;
  const middleY = y + Math.floor((height - thickness) / 2) + thickness / 2;
  /** @type {Record<string, [number, number]>} */
  const ends = {
    u: [middleX, y], d: [middleX, y + height], l: [x, middleY], r: [x + width, middleY],
  };
  const radius = "╭╮╰╯".includes(sign) ? (width - thickness) / 2 : 0;
  pen.lineWidth = thickness;
  pen.setLineDash("╌┄".includes(sign) ? [width / 4] : []);
  pen.beginPath();
  pen.moveTo(...ends[sides[0]]);
  pen.arcTo(middleX, middleY, ...ends[sides[1]], radius);
  pen.lineTo(...ends[sides[1]]);
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {Path2D} path @param {boolean} isHollow @param {Box} box */
function drawShape(pen, path, isHollow, { x, y, width, height }) {
  const side = Math.min(width * 0.98, height);
  pen.save();
  pen.translate(x + (width - side) / 2, y + (height - side) / 2);
  pen.scale(side / 100, side / 100);
  pen.lineWidth = 10;
  if (isHollow) pen.stroke(path);
  else pen.fill(path);
  pen.restore();
}

/**
 * Two diamonds to a cell, which join into the lattice on the back of a card.
 * @param {Pen} pen @param {number} share @param {Box} box
 */
function drawShade(pen, share, { x, y, width, height }) {
  const middleX = x + width / 2;
  const across = (width / 2) * share;
  const down = (height / 4) * share;
  pen.beginPath();
  for (const middleY of [y + height / 4, y + (height * 3) / 4]) {
    pen.moveTo(middleX - across, middleY);
    pen.lineTo(middleX, middleY - down);
    pen.lineTo(middleX + across, middleY);
    pen.lineTo(middleX, middleY + down);
  }
  pen.fill();
}
