// @ts-check
// Joins the parts of the page. It knows no rules: the guest's app runs on the server.

import { Connection } from "./connection.js";
import { element, isTouch, keep, recall } from "./elements.js";
import { Keyboard } from "./keyboard.js";
import { Lines } from "./lines.js";
import { followPointer } from "./pointer.js";
import { Screen, stage } from "./screen.js";
import { sizeFor } from "./sizes.js";

const CUT_OFF = "The connection is lost. Your matches are saved. Trying again…";
const ASK_AGAIN = "This link does not work. Ask your host for a new one.";
const LATER_MS = 5000;
const MOST_WAITING_SENTENCES = 4;

// The token stays in the address, because a page on an iPhone's home screen has its own storage.
const token = location.hash.slice(1) || recall("token");
const notice = element("notice", HTMLElement);
const comeBack = element("come-back", HTMLButtonElement);
const modeSwitch = element("switch", HTMLButtonElement);
const aloud = element("aloud", HTMLButtonElement);

let isInLines = recall("mode") === "lines";
let readsAloud = recall("aloud") === "true";
let zoom = Number(recall("zoom")) || 1;
let waitingSentences = 0;
let sentSize = "";
let reasonForCut = "";
/** Whether the match on the screen waits for the guest, and whether any shared match does. */
const turn = { is_my_turn: false, is_awaited: false };

const connection = new Connection(greeting, receive, () => tell(reasonForCut || CUT_OFF));
const send = connection.send.bind(connection);
const keyboard = new Keyboard(send);
const lines = new Lines(send);
export const screen = new Screen(({ key, types }) => {
  send({ type: "key", key });
  if (types) keyboard.open();
});

function size() {
  // In line mode the stage is hidden, and has no size.
  return sizeFor(stage.clientWidth || innerWidth, stage.clientHeight || innerHeight, zoom);
}

function greeting() {
  turn.is_my_turn = turn.is_awaited = false;
  sentSize = JSON.stringify(size());
  // The tab's own history holds the match, so that a reload finds it and a new visit does not.
  const match = history.state?.match ?? null;
  return { type: "hello", token, in_lines: isInLines, size: size(), aloud: readsAloud, match };
}

/** @param {any} message */
function receive(message) {
  if (message.type === "frame" || message.type === "lines") showNews(message);
  else if (message.type === "bell") navigator.vibrate?.(200);
  else if (message.type === "download") offerDownload(message);
  else if (message.type === "end") end(message);
  if ("match" in message) history.replaceState({ match: message.match }, "");
  turn.is_my_turn = message.is_my_turn ?? turn.is_my_turn;
  turn.is_awaited = message.is_awaited ?? turn.is_awaited;
  const title = turn.is_my_turn || turn.is_awaited ? "Your turn · Parlour" : "Parlour";
  if (connection.isAnswered && document.title !== title) document.title = title;
}

/** @param {any} message */
function showNews(message) {
  if (!notice.hidden) keep("token", token);
  notice.hidden = true;
  reasonForCut = "";
  if (message.type === "lines") lines.show(message);
  else screen.show(message);
  if (message.is_first) fitWindow();
  if ("takes_text" in message) keyboard.follow(message.takes_text);
  if ("is_locked" in message) document.body.classList.toggle("locked", message.is_locked);
  if (readsAloud) (message.spoken ?? message.lines ?? []).forEach(speak);
}

/** @param {{then: "reconnect" | "retry later" | "wait" | "refuse", text: string}} ending */
function end({ then, text }) {
  if (then === "reconnect" || then === "retry later") {
    reasonForCut = text;
    connection.cutOff(then === "reconnect" ? undefined : LATER_MS);
    return;
  }
  connection.close();
  if (then === "refuse") refuse();
  else tell(text, true);
}

/** @param {string} text */
function tell(text, offersReturn = false) {
  const paragraph = element("notice-text", HTMLElement);
  if (paragraph.textContent !== text) paragraph.textContent = text;
  document.title = "Not connected · Parlour";
  notice.hidden = false;
  comeBack.hidden = !offersReturn;
}

function refuse() {
  const paragraph = document.createElement("p");
  paragraph.className = "refused";
  paragraph.textContent = ASK_AGAIN;
  document.title = "Parlour";
  document.documentElement.removeAttribute("style");
  document.body.replaceChildren(paragraph);
}

/** @param {{address: string, name: string}} file */
function offerDownload({ address, name }) {
  const link = element("file", HTMLAnchorElement);
  link.href = address;
  link.textContent = `Download ${name}`;
  element("download", HTMLDialogElement).showModal();
}

/** @param {string} sentence */
function speak(sentence) {
  if (waitingSentences >= MOST_WAITING_SENTENCES && !isInLines) speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(sentence);
  utterance.lang = "en";
  utterance.onend = utterance.onerror = () => waitingSentences--;
  waitingSentences++;
  speechSynthesis.speak(utterance);
}

/** Fits the page above a phone's keyboard. Pinching leaves the size as it is. */
function fitWindow() {
  if (!stage.isConnected) return;
  const height = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
  for (const main of document.querySelectorAll("main")) main.style.height = `${height}px`;
  document.body.classList.toggle("typing", height < innerHeight * 0.75);
  if (isInLines) return;
  screen.paint();
  const wanted = JSON.stringify(size());
  if (wanted !== sentSize && send({ type: "size", size: size() })) sentSize = wanted;
}

/** @param {boolean} inLines */
function start(inLines) {
  isInLines = inLines;
  keep("mode", inLines ? "lines" : "screen");
  document.body.classList.toggle("lines", inLines);
  element("screen", HTMLElement).hidden = inLines;
  element("lines", HTMLElement).hidden = !inLines;
  modeSwitch.textContent = inLines ? "Show the table" : "Switch to line mode, for a screen reader";
  modeSwitch.blur();
  if (inLines) lines.field.focus();
  fitWindow();
  connection.open();
}

/** @param {number} factor */
function changeZoom(factor) {
  zoom = Math.min(Math.max(zoom * factor, 0.6), 2);
  keep("zoom", String(zoom));
  fitWindow();
}

aloud.hidden = !("speechSynthesis" in window);
aloud.setAttribute("aria-pressed", String(readsAloud));
aloud.onclick = () => {
  readsAloud = !readsAloud;
  keep("aloud", String(readsAloud));
  aloud.setAttribute("aria-pressed", String(readsAloud));
  speechSynthesis.cancel();
  // A browser holds speech back until some has been started by a tap.
  if (readsAloud) speak("Reading aloud.");
  send({ type: "aloud", aloud: readsAloud });
};
addEventListener("click", () => readsAloud && speak(""), { once: true });

const options = element("options", HTMLDialogElement);
const openOptions = element("open-options", HTMLButtonElement);
openOptions.onclick = () => options.showModal();
options.onclose = () => openOptions.blur();
element("larger", HTMLElement).onclick = () => changeZoom(1.15);
element("smaller", HTMLElement).onclick = () => changeZoom(1 / 1.15);
element("to-lines", HTMLElement).onclick = () => start(true);
modeSwitch.onclick = () => start(!isInLines);
comeBack.onclick = () => {
  tell("Connecting…");
  connection.open();
};
followPointer(screen, keyboard, send);
(visualViewport ?? window).addEventListener("resize", fitWindow);
addEventListener("hashchange", () => location.reload());
document.body.classList.toggle("touch", isTouch);
if (/^[\w-]{1,200}$/.test(token)) start(isInLines);
else refuse();
