// @ts-check
// A grid of cells, painted on a canvas. cells.py describes the JSON that it is given.

import { drawGlyph } from "./glyphs.js";

/** @typedef {{colour: string, on: string, effects: string[]}} CellStyle */
/** @typedef {(number | string | string[])[]} Runs */
/** @typedef {{x: number, y: number, runs: Runs}} Patch */
/** @typedef {{text: string, style: CellStyle}} Cell A wide sign is followed by empty text. */

const FONTS = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", "Droid Sans Mono", monospace';
const LETTER_WIDTH = 0.6;
const CORNERS = [[-1, -1], [1, -1], [-1, 1], [1, 1]];
const AS_TEXT_NOT_EMOJI = "\ufe0e";

export class Grid {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {Cell[][]} */
    this.rows = [];
    /** Where each column starts, and the last one ends, in whole device pixels. */
    this.lefts = [0];
    /** The same for the rows. */
    this.tops = [0];
    /** @type {Set<number>} */
    this.rowsToPaint = new Set();
  }

  /** @param {Patch} patch @param {CellStyle[]} styles */
  patch({ x, y, runs }, styles) {
    const row = (this.rows[y] ??= []);
    for (let at = 0; at < runs.length; at += 2) {
      const style = styles[/** @type {number} */ (runs[at])];
      for (const text of /** @type {Iterable<string>} */ (runs[at + 1])) row[x++] = { text, style };
    }
    // A card's corners depend on the rows above and below.
    for (const near of [y - 1, y, y + 1]) this.rowsToPaint.add(near);
  }

  /** @param {number} y */
  textOf(y) {
    return this.rows[y].map((cell) => cell.text).join("");
  }

  /**
   * Sizes the canvas, in CSS pixels, and paints what has changed.
   * @param {number} width @param {number[]} rowHeights
   */
  paint(width, rowHeights) {
    const columns = this.rows[0].length;
    const lefts = edges(Array(columns).fill(width / columns));
    const tops = edges(rowHeights);
    if (String(lefts) !== String(this.lefts) || String(tops) !== String(this.tops)) {
      this.lefts = lefts;
      this.tops = tops;
      this.canvas.width = lefts[columns];
      this.canvas.height = tops[rowHeights.length];
      this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
      this.canvas.style.height = `${this.canvas.height / devicePixelRatio}px`;
      this.rowsToPaint = new Set(rowHeights.keys());
    }
    for (const y of this.rowsToPaint) {
      if (y in rowHeights) this.paintRow(y);
    }
    this.rowsToPaint.clear();
  }

  /** @param {number} y */
  paintRow(y) {
    const { pen, lefts } = this;
    const row = this.rows[y];
    const top = this.tops[y];
    const height = this.tops[y + 1] - top;
    const fontSize = Math.min(this.canvas.width / row.length / LETTER_WIDTH, height * 0.92);
    pen.save();
    pen.beginPath();
    pen.rect(0, top, this.canvas.width, height);
    pen.clip();
    row.forEach(({ style }, x) => {
      pen.fillStyle = style.on;
      pen.fillRect(lefts[x], top, lefts[x + 1] - lefts[x], height);
    });
    row.forEach((cell, x) => {
      const end = row[x + 1]?.text === "" ? x + 2 : x + 1;
      const box = { x: lefts[x], y: top, width: lefts[end] - lefts[x], height };
      if (cell.text.trim()) this.paintCell(cell, box, fontSize);
      if (cell.style.effects.includes("card")) this.roundCorners(x, y, box);
    });
    pen.restore();
  }

  /**
   * Rounds each corner of a card's cell that has the same background on both sides.
   * @param {number} x @param {number} y @param {import("./glyphs.js").Box} box
   */
  roundCorners(x, y, box) {
    const { pen } = this;
    const radius = (this.lefts[x + 1] - box.x) / 2;
    for (const [across, down] of CORNERS) {
      const beside = this.rows[y][x + across]?.style;
      const beyond = this.rows[y + down]?.[x]?.style;
      if (!beside || beside.effects.includes("card") || beside.on !== beyond?.on) continue;
      const cornerX = across < 0 ? box.x : this.lefts[x + 1];
      const cornerY = down < 0 ? box.y : box.y + box.height;
      pen.fillStyle = beside.on;
      pen.globalAlpha = 1;
      pen.beginPath();
      pen.moveTo(cornerX, cornerY);
      pen.lineTo(cornerX - across * radius, cornerY);
      pen.arcTo(cornerX, cornerY, cornerX, cornerY - down * radius, radius);
      pen.fill();
    }
  }

  /** @param {Cell} cell @param {import("./glyphs.js").Box} box @param {number} fontSize */
  paintCell({ text, style }, box, fontSize) {
    const { pen } = this;
    pen.fillStyle = pen.strokeStyle = style.colour;
    pen.globalAlpha = style.effects.includes("dim") ? 0.6 : 1;
    if (drawGlyph(pen, text, box)) return;
    const face = style.effects.filter((effect) => effect === "bold" || effect === "italic");
    const baseline = Math.round(box.y + box.height / 2 + fontSize * 0.35);
    const sign = "☺☹".includes(text) ? text + AS_TEXT_NOT_EMOJI : text;
    pen.font = `${face.join(" ")} ${fontSize}px ${FONTS}`;
    pen.textAlign = "center";
    pen.fillText(sign, box.x + box.width / 2, baseline, box.width * 1.1);
    if (style.effects.includes("underline")) {
      pen.fillRect(box.x, baseline + 2, box.width, Math.ceil(devicePixelRatio));
    }
  }

  /**
   * The column and row at a point of the window, with fractions. They may lie off the grid.
   * @param {{clientX: number, clientY: number}} point
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return {
      x: positionAmong(this.lefts, (clientX - left) * devicePixelRatio),
      y: positionAmong(this.tops, (clientY - top) * devicePixelRatio),
    };
  }
}

/**
 * Rounds the edges and not the sizes, so that the cells fill their room exactly.
 * @param {number[]} sizes
 */
function edges(sizes) {
  let total = 0;
  return [0, ...sizes.map((size) => Math.round((total += size) * devicePixelRatio))];
}

/** @param {number[]} edges @param {number} pixel */
function positionAmong(edges, pixel) {
  let at = 0;
  while (at < edges.length - 2 && pixel >= edges[at + 1]) at++;
  return at + (pixel - edges[at]) / (edges[at + 1] - edges[at]);
}
