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
  let latestY = 0;
  let hasMoved = false;
  let unscrolled = 0;

  /** @param {number} distance @param {number} distanceARow */
  function scroll(distance, distanceARow) {
    unscrolled += screen.top?.raise(distance) ?? 0;
    screen.paint();
    const rows = Math.trunc(unscrolled / distanceARow);
    unscrolled %= distanceARow;
    if (rows) send({ type: "scroll", rows });
  }

  /** A finger drags where there are cards, and scrolls everywhere else. */
  const isSwipe = (/** @type {PointerEvent} */ event) =>
    hasMoved && event.pointerType !== "mouse" && !screen.top?.facts.has_cards;

  stage.onpointerdown = (event) => {
    pressed = event.isPrimary && event.button === 0 ? event : null;
    latestY = event.y;
    hasMoved = false;
    unscrolled = 0;
  };
  stage.onpointercancel = () => (pressed = null);
  stage.onpointermove = (event) => {
    if (!pressed) return;
    hasMoved ||= Math.hypot(pressed.x - event.x, pressed.y - event.y) > WOBBLE;
    if (!isSwipe(event)) return;
    scroll(latestY - event.y, SWIPE_A_ROW);
    latestY = event.y;
  };
  stage.onpointerup = (event) => {
    const layer = screen.top;
    if (pressed && layer && !isSwipe(event)) {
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
    const distance = event.deltaMode ? Math.sign(event.deltaY) * WHEEL_A_ROW : event.deltaY;
    if (!event.ctrlKey) scroll(distance, WHEEL_A_ROW);
  }, { passive: true });
  // Otherwise a tap would take the focus from the hidden field, and close the keyboard.
  for (const name of ["mousedown", "contextmenu"]) {
    stage.parentElement?.addEventListener(name, (event) => event.preventDefault());
  }
}
