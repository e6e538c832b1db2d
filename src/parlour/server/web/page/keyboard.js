// @ts-check
// Keys from a real keyboard, and text from a phone's.

import { element, isTouch } from "./elements.js";

const NAMED_KEY = /^(arrow\w+|enter|escape|tab|backspace|delete|home|end|page\w+|f[1-46-9])$/;
const BROWSERS_OWN = "acflnrtvwx+-=0";
const LONGEST_PASTE = 2000;
// Stays in the field, so that Backspace always has something to delete and can be noticed.
const FILLER = " ";

export class Keyboard {
  /** @param {(message: object) => void} send */
  constructor(send) {
    this.send = send;
    this.field = element("typing", HTMLInputElement);
    this.button = element("keyboard", HTMLButtonElement);
    this.sent = FILLER;
    this.takesText = false;
    this.closing = 0;
    this.button.onclick = () => this.open();
    this.field.oninput = () => this.sendEdit();
    addEventListener("keydown", (event) => this.sendKey(event));
    addEventListener("paste", (event) => {
      if (!isForTheApp(event)) return;
      event.preventDefault();
      const text = event.clipboardData?.getData("text") ?? "";
      this.send({ type: "text", erase: 0, text: [...text].slice(0, LONGEST_PASTE).join("") });
    });
  }

  /** iOS opens its keyboard only if this is called from the handler of a tap. */
  open() {
    this.field.blur();
    this.field.focus({ preventScroll: true });
    this.empty();
    this.closeIfUnused(3000);
  }

  /** @param {number} wait Leaves time for a text field to open, or for one to follow another. */
  closeIfUnused(wait) {
    clearTimeout(this.closing);
    this.closing = setTimeout(() => this.takesText || this.field.blur(), wait);
  }

  /** @param {boolean} takesText Whether the app has a text field open. */
  follow(takesText) {
    this.takesText = takesText;
    this.button.hidden = !(takesText && isTouch);
    if (!takesText) this.closeIfUnused(200);
    else if (!isTouch) this.open();
  }

  empty() {
    this.field.value = this.sent = FILLER;
    if (document.activeElement === this.field) this.field.setSelectionRange(1, 1);
  }

  /** A phone's keyboard composes and corrects whole words, so send how the field has changed. */
  sendEdit() {
    const before = [...this.sent];
    const after = [...this.field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    const text = after.slice(same, same + LONGEST_PASTE).join("");
    this.send({ type: "text", erase: before.length - same, text });
    this.sent = this.field.value;
    if (!this.sent) this.empty();
  }

  /** @param {KeyboardEvent} event */
  sendKey(event) {
    const key = nameOf(event);
    if (!key || !isForTheApp(event)) return;
    const edits = key === "backspace" || key === "space" || [...key].length === 1;
    if (edits && isTouch && event.target === this.field) return;
    const pressesAButton = key === "enter" || key === "space";
    if (pressesAButton && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    this.send({ type: "key", key });
    this.empty();
  }
}

function isForTheApp(/** @type {Event} */ event) {
  const isCovered = document.querySelector("dialog[open], #screen[hidden], #notice:not([hidden])");
  return !isCovered && !event.defaultPrevented;
}

/**
 * The app's name for a key, or null for one that is left to the browser.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const isAltGraph = event.getModifierState("AltGraph");
  if (event.isComposing || event.metaKey || (event.altKey && !isAltGraph)) return null;
  const hasControl = event.ctrlKey && !isAltGraph;
  const name = event.key.toLowerCase();
  if (NAMED_KEY.test(name)) {
    const held = hasControl ? "ctrl+" : "";
    return held + (event.shiftKey && name === "tab" ? "shift+tab" : name.replace("arrow", ""));
  }
  if ([...name].length > 1) return null;
  if (hasControl) return /[a-z]/.test(name) && !BROWSERS_OWN.includes(name) ? `ctrl+${name}` : null;
  return name === " " ? "space" : event.key;
}
