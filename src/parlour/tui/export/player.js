// @ts-check
// Steps through the pictures of an exported match. It knows no rules. document.py joins this file
// to those that it imports, so that the page needs nothing else.

import { Grid } from "../browser/grid.js";

/** @typedef {{rows: import("../browser/grid.js").Runs[], pictures: number[][]}} Reel */
/**
 * @typedef {object} Film One round.
 * @property {import("../browser/grid.js").CellStyle[]} styles
 * @property {string[]} sentences
 * @property {Reel} wide
 * @property {Reel} narrow
 */

const NARROWEST_WIDE_TABLE = 640;
const ROOM_FOR_THE_REST = 250;
const SMALLEST_CELL = 8;
const PLAYING_MS = 900;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/**
 * @type {{last: number, deals: number[], turns: number[], films: string[],
 *   log?: {name: string, content: string}}}
 */
const match = JSON.parse(byId("data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const grid = new Grid(/** @type {HTMLCanvasElement} */ (byId("picture")));
/** @type {Promise<Film>[]} Each is unpacked when it is first shown. */
const films = [];
let step = 1;
let playing = 0;

/** @param {string} text */
function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @param {number} wanted */
async function goTo(wanted) {
  step = Math.min(Math.max(wanted, 1), match.last);
  if (step === match.last) pause();
  const shown = step;
  const round = match.deals.filter((deal) => deal <= shown).length;
  const film = await (films[round] ??= unpacked(match.films[round - 1]).json());
  if (shown !== step) return;

  const at = step - match.deals[round - 1];
  const notes = document.querySelectorAll(`li[data-step="${step}"] span`);
  paint(film, at);
  slider.value = String(step);
  byId("position").textContent = `Round ${round} · ${step} of ${match.last}`;
  byId("sentence").textContent = film.sentences[at];
  byId("note").textContent = [...notes].map((note) => note.textContent).join("\n");
  document.querySelectorAll("tbody tr").forEach((row, index) => {
    row.classList.toggle("current", index === round - 1);
  });
}

/** @param {Film} film @param {number} at */
function paint(film, at) {
  const room = byId("table").clientWidth;
  const reel = room < NARROWEST_WIDE_TABLE ? film.narrow : film.wide;
  const picture = reel.pictures[at];
  grid.rows = [];
  picture.forEach((row, y) => grid.patch({ x: 0, y, runs: reel.rows[row] }, film.styles));
  const columns = grid.rows[0].length;
  const fittingHeight = (innerHeight - ROOM_FOR_THE_REST) / picture.length / 2;
  const cell = Math.min(room / columns, Math.max(fittingHeight, SMALLEST_CELL));
  grid.paint(cell * columns, picture.map(() => 2 * cell));
  byId("picture-text").textContent = picture.map((_, y) => grid.textOf(y)).join("\n");
}

function pause() {
  clearInterval(playing);
  playing = 0;
  byId("play").textContent = "Play";
}

function play() {
  playing = setInterval(() => goTo(step + 1), PLAYING_MS);
  byId("play").textContent = "Pause";
  goTo(step === match.last ? 1 : step + 1);
}

const before = (/** @type {number[]} */ stops) => stops.filter((stop) => stop < step).pop() ?? 1;
const after = (/** @type {number[]} */ stops) => stops.find((stop) => stop > step) ?? match.last;

/** @type {Record<string, () => number>} The step that each key leads to. */
const STEPS = {
  ArrowLeft: () => step - 1,
  ArrowRight: () => step + 1,
  ArrowUp: () => before(match.turns),
  ArrowDown: () => after(match.turns),
  PageUp: () => before(match.deals),
  PageDown: () => after(match.deals),
  Home: () => 1,
  End: () => match.last,
};

/** @param {string} key */
function press(key) {
  if (key === " " && !playing) {
    play();
    return;
  }
  pause();
  if (key in STEPS) goTo(STEPS[key]());
}

addEventListener("keydown", (event) => {
  const isOurs = event.key in STEPS || event.key === " ";
  if (!isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  press(event.key);
});
for (const button of document.querySelectorAll("button")) {
  button.onclick = () => press(button.dataset.key ?? "");
}
for (const link of document.querySelectorAll("a")) {
  if (!link.hash) continue;
  link.onclick = (event) => {
    event.preventDefault();
    pause();
    goTo(Number(link.hash.slice(1)));
    byId("player").scrollIntoView({ block: "nearest" });
  };
}
slider.max = String(match.last);
slider.oninput = () => {
  pause();
  goTo(slider.valueAsNumber);
};
addEventListener("resize", () => goTo(step));

if ("DecompressionStream" in window) {
  byId("player").hidden = false;
  byId("no-player").hidden = true;
  goTo(Number.parseInt(location.hash.slice(1)) || 1);
  if (match.log) {
    const link = /** @type {HTMLAnchorElement} */ (byId("log"));
    const content = await unpacked(match.log.content).arrayBuffer();
    link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    link.download = match.log.name;
    link.hidden = false;
  }
}
