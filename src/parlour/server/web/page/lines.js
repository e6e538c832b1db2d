// @ts-check
// Line mode, as an ordinary page: a live region of sentences, and a field for commands.

import { element } from "./elements.js";

const MOST_LINES = 500;

export class Lines {
  /** @param {(message: object) => boolean} send */
  constructor(send) {
    this.log = element("log", HTMLElement);
    this.prompt = element("prompt", HTMLLabelElement);
    this.field = element("line", HTMLInputElement);
    element("command", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      if (!send({ type: "line", text: this.field.value })) return;
      // A screen reader has already read out what was typed.
      this.add(`> ${this.field.value}`).setAttribute("aria-hidden", "true");
      this.field.value = "";
    };
  }

  /** @param {{lines: string[], prompt: string | null, clears: boolean}} message */
  show({ lines, prompt, clears }) {
    if (clears) this.log.replaceChildren();
    for (const line of lines) this.add(line);
    if (prompt === null) return;
    const question = prompt.replace(/\s*>$/, "");
    this.prompt.textContent = question || "Command";
    if (question.includes(" ")) this.add(question);
  }

  /** @param {string} line */
  add(line) {
    const paragraph = this.log.appendChild(document.createElement("p"));
    paragraph.textContent = line;
    if (this.log.children.length > MOST_LINES) this.log.firstChild?.remove();
    this.log.scrollTop = this.log.scrollHeight;
    return paragraph;
  }
}
