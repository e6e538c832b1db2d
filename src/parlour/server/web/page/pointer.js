// @ts-check
// Taps, drags, swipes and the wheel.

import { stage } from "./screen.js";
import { THUMB } from "./sizes.js";

const WOBBLE = 12;
const SWIPE_A_ROW = 28;
const WHEEL_A_ROW = 50;

/**
 * @param {import("./screen.js").Screen} screen
 * @param {import("./keyboard.js").Keyboard} keyboard
 * @param {(message: object) => void} send
 */
export function followPointer(screen, keyboard, send) {
  /** @type {PointerEvent | null} */
  let pressed = null;
  let rowsSwiped = 0;
  let hasMoved = false;
  let wheeled = 0;

  stage.onpointerdown = (event) => {
    pressed = event.isPrimary && event.button === 0 ? event : null;
    rowsSwiped = 0;
    hasMoved = false;
  };
  stage.onpointercancel = () => (pressed = null);
  stage.onpointermove = (event) => {
    if (!pressed) return;
    const upwards = pressed.clientY - event.clientY;
    hasMoved ||= Math.hypot(pressed.clientX - event.clientX, upwards) > WOBBLE;
    if (event.pointerType === "mouse" || screen.top?.facts.has_cards) return;
    const rows = Math.trunc(upwards / SWIPE_A_ROW);
    if (rows !== rowsSwiped) send({ type: "scroll", rows: rows - rowsSwiped });
    rowsSwiped = rows;
  };
  stage.onpointerup = (event) => {
    const layer = screen.top;
    if (pressed && layer && !rowsSwiped) {
      const start = layer.grid.cellAt(pressed);
      const end = hasMoved ? layer.grid.cellAt(event) : start;
      const cell = layer.grid.lefts[1] / devicePixelRatio;
      const reach = event.pointerType === "mouse" ? 0 : THUMB / 2 / cell;
      send({ type: "pointer", start, end, reach });
      const isForTyping = layer.facts.typing_areas.some(({ x, y, width, height }) =>
        start.x >= x && start.x < x + width && start.y >= y && start.y < y + height);
      if (isForTyping && !hasMoved) keyboard.open();
    }
    pressed = null;
  };
  stage.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return;
    wheeled += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_A_ROW : event.deltaY;
    const rows = Math.trunc(wheeled / WHEEL_A_ROW);
    wheeled %= WHEEL_A_ROW;
    if (rows) send({ type: "scroll", rows });
  }, { passive: true });
  // Otherwise a tap would take the focus from the hidden field, and close the keyboard.
  for (const name of ["mousedown", "contextmenu"]) {
    stage.parentElement?.addEventListener(name, (event) => event.preventDefault());
  }
}
