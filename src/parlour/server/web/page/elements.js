// @ts-check

/**
 * The element of index.html with an id.
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}.`);
  return found;
}

/** Whether the chief pointer is a finger. */
export const isTouch = matchMedia("(pointer: coarse)").matches;

/**
 * Reads what this browser has kept. A private window may refuse to keep anything.
 * @param {string} name
 */
export function recall(name) {
  try {
    return localStorage.getItem(location.pathname + name) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value */
export function keep(name, value) {
  try {
    localStorage.setItem(location.pathname + name, value);
  } catch {
    // The page works without it.
  }
}
