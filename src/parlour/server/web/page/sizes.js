// @ts-check
// How large the cells are, and how a finger gets room enough on rows that are one cell high.

import { isTouch } from "./elements.js";

const FEWEST_COLUMNS = 40;
const FEWEST_ROWS = 18;
const ROWS_AROUND_A_LIST = 6;
const HIDDEN_KEY_BAR = 1;
const LOWEST_ROW = 16;
const LOWEST_TARGET = 34;
export const THUMB = 44;

/**
 * The columns and rows that suit the stage. A phone gets the 40-column screens.
 * @param {number} width @param {number} height @param {number} zoom
 */
export function sizeFor(width, height, zoom) {
  let cell = Math.min(Math.max(width / 130, 9), 14);
  if (isTouch) cell = Math.min(width / (width < 720 ? FEWEST_COLUMNS : 80), 12);
  // The window's height, and not the stage's, so that the keyboard does not shrink the text.
  const fitting = Math.min(width / FEWEST_COLUMNS, innerHeight / (2 * FEWEST_ROWS + 2));
  cell = Math.min(cell * zoom, fitting);
  const rowHeight = 2 * cell;
  const stretch = isTouch ? Math.max(THUMB - rowHeight, 0) : 0;
  const rows = Math.floor((height - stretch) / rowHeight) + (isTouch ? HIDDEN_KEY_BAR : 0);
  const listRows = Math.floor((height + ROWS_AROUND_A_LIST * stretch) / (rowHeight + stretch));
  return {
    columns: Math.max(Math.round(width / cell), FEWEST_COLUMNS),
    rows: Math.max(rows, FEWEST_ROWS),
    list_rows: Math.max(Math.min(listRows, rows), FEWEST_ROWS),
  };
}

/**
 * A height for each row. Rows to tap grow towards a thumb's size, at the cost of blank rows.
 * In a low window they may add up to more than the room, and then a swipe moves the page.
 * @param {("tap" | "blank" | "hidden" | "other")[]} kinds
 * @param {number} usual @param {number} room @param {boolean} fillsRoom
 */
export function rowHeights(kinds, usual, room, fillsRoom) {
  const wanted = { tap: Math.max(THUMB, usual), blank: usual, hidden: 0, other: usual };
  const heights = kinds.map((kind) => wanted[kind]);
  const spare = () => room - heights.reduce((sum, height) => sum + height);
  /** Shares out what is spare or lacking among some kinds of row. */
  const share = (/** @type {string[]} */ among, /** @type {number} */ least) => {
    const rows = [...kinds.keys()].filter((y) => among.includes(kinds[y]));
    const each = spare() / rows.length;
    for (const y of rows) heights[y] = Math.max(heights[y] + each, least);
  };
  if (spare() < 0) {
    const isMenu = kinds.filter((kind) => kind === "tap").length > 2;
    share(["blank"], usual / 3);
    share(["tap"], isMenu ? LOWEST_TARGET : usual);
    if (!isMenu) share(["other"], Math.min(LOWEST_ROW, usual));
  } else if (fillsRoom) {
    if (spare() > 2 * usual) share(["blank"], usual);
    share(["blank", "other"], usual);
  }
  return heights;
}
