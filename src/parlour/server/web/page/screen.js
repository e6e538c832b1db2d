// @ts-check
// Shows the frames that the server sends. frames.py describes them.

import { element, isTouch } from "./elements.js";
import { Grid } from "./grid.js";
import { THUMB, rowHeights } from "./sizes.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Area In cells. */
/** @typedef {{label: string, key: string, is_general: boolean, types: boolean}} Button */
/**
 * @typedef {object} LayerFacts
 * @property {Area} area
 * @property {boolean} is_shaded
 * @property {number | null} key_bar_row
 * @property {boolean} has_cards
 * @property {number[]} tap_rows
 * @property {Area[]} typing_areas
 * @property {number | null} editor_row
 */

export const DOUBLE_TAP_MS = 400;

export const stage = element("stage", HTMLElement);
/** @type {string[]} The colours of the table and its panels. A row of nothing else is blank. */
let backgrounds = [];

/** A page of the app, or a dialog over it. */
export class Layer {
  constructor() {
    this.holder = stage.appendChild(document.createElement("div"));
    this.grid = new Grid(this.holder.appendChild(document.createElement("canvas")));
    this.text = this.holder.appendChild(document.createElement("pre"));
    this.text.className = "unseen";
    this.facts = /** @type {LayerFacts} */ ({});
    /** How far a layer that is higher than the stage has been moved up, and how far it can be. */
    this.raised = 0;
    this.overhang = 0;
  }

  /** @param {any} change @param {import("./grid.js").CellStyle[]} styles */
  update({ patches = [], ...facts }, styles) {
    if (facts.area) this.grid.rows = [];
    if (facts.tap_rows) this.raised = 0;
    Object.assign(this.facts, facts);
    for (const patch of patches) this.grid.patch(patch, styles);
    this.text.textContent = this.grid.rows.map((_, y) => this.grid.textOf(y)).join("\n");
    this.holder.classList.toggle("shaded", this.facts.is_shaded);
  }

  /**
   * Moves the layer up as far as it will go, and returns the distance that is left over.
   * @param {number} distance
   */
  raise(distance) {
    const before = this.raised;
    this.raised = Math.min(Math.max(before + distance, 0), this.overhang);
    return distance - (this.raised - before);
  }

  /** @param {number} y */
  kindOfRow(y) {
    if (!isTouch) return "other";
    // Under a finger, real buttons take the place of the key bar.
    if (y === this.facts.key_bar_row) return "hidden";
    if (this.facts.tap_rows.includes(y)) return "tap";
    const isBlank = this.grid.rows[y].every(({ text, style }) =>
      " │".includes(text) && backgrounds.includes(style.on));
    return isBlank ? "blank" : "other";
  }

  /** @param {Area} whole The area of the lowest layer, which fills the stage. */
  paint(whole) {
    const { area, editor_row: editorRow } = this.facts;
    const { width: stageWidth, height: room } = stage.getBoundingClientRect();
    const cell = stageWidth / whole.width;
    const kinds = this.grid.rows.map((_, y) => this.kindOfRow(y));
    this.grid.paint(cell * area.width, rowHeights(kinds, 2 * cell, room, area === whole));
    const height = this.grid.canvas.height / devicePixelRatio;
    const isAtFoot = area.y > 0 && area.y + area.height >= whole.height && !this.facts.is_shaded;
    this.overhang = Math.max(height - room, 0);
    this.raised = Math.min(this.raised, this.overhang);
    let top = Math.max(isAtFoot ? room - height : (room - height) / 2, 0) - this.raised;
    if (editorRow !== null && document.activeElement instanceof HTMLInputElement) {
      // A keyboard can leave too little room for every row, and this is the one that matters.
      top = Math.min(top, room - this.grid.tops[editorRow + 1] / devicePixelRatio);
    }
    this.grid.canvas.style.left = onWholePixel(cell * area.x);
    this.grid.canvas.style.top = onWholePixel(top);
  }
}

/** @param {number} length */
function onWholePixel(length) {
  return `${Math.round(length * devicePixelRatio) / devicePixelRatio}px`;
}

export class Screen {
  /** @param {(button: Button) => void} onButton */
  constructor(onButton) {
    this.onButton = onButton;
    /** @type {Layer[]} */
    this.layers = [];
    /** @type {import("./grid.js").CellStyle[]} */
    this.styles = [];
    /** @type {{key: string, event: MouseEvent} | null} */
    this.lastTap = null;
  }

  get top() {
    return this.layers.at(-1);
  }

  /** @param {any} frame */
  show(frame) {
    if (frame.is_first) this.styles = [];
    this.styles.push(...(frame.styles ?? []));
    for (const gone of this.layers.splice(frame.layers.length)) gone.holder.remove();
    for (const [at, change] of frame.layers.entries()) {
      (this.layers[at] ??= new Layer()).update(change, this.styles);
    }
    for (const [role, colour] of Object.entries(frame.colours ?? {})) {
      document.documentElement.style.setProperty(`--${role}`, colour);
    }
    if (frame.colours) backgrounds = [frame.colours.table, frame.colours.panel];
    if (frame.buttons && isTouch) this.showButtons(frame.buttons);
    this.paint();
  }

  paint() {
    for (const layer of this.layers) layer.paint(this.layers[0].facts.area);
  }

  /**
   * The second half of a double tap may land on a new button, such as "discard" after "take".
   * @param {Button} button @param {MouseEvent} event
   */
  tap(button, event) {
    const last = this.lastTap;
    const isSlip = last && last.key !== button.key &&
      event.timeStamp - last.event.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.x - last.event.x, event.y - last.event.y) < THUMB / 2;
    this.lastTap = { key: button.key, event };
    if (!isSlip) this.onButton(button);
  }

  /** @param {Button[]} buttons */
  showButtons(buttons) {
    const made = (/** @type {Button} */ button) => {
      const control = document.createElement("button");
      control.textContent = button.label;
      if (button.key.length === 1 && !button.is_general) control.dataset.key = button.key;
      control.classList.toggle("sign", button.label.length === 1);
      control.classList.toggle("chief", button.key === "enter");
      control.onclick = (event) => this.tap(button, event);
      return control;
    };
    const actions = buttons.filter((button) => !button.is_general);
    const general = buttons.filter((button) => button.is_general);
    element("actions", HTMLElement).replaceChildren(...actions.map(made));
    element("general", HTMLElement).replaceChildren(...general.map(made));
  }
}
