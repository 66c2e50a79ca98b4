// What the browser remembers. Where storage is blocked or full, values last until the page is left,
// and a template's `.if-unkept` shows in place of its `.if-kept`.

import { inherit } from "./outer-page.js";

/** Begins the keys of one course. Storage goes by host, and a host can have a course in each folder. */
export const COURSE = new URL(".", location.href).pathname;

/** @type {Map<string, string>} */
const unsaved = inherit("unsaved", () => new Map());
const root = document.documentElement;

/** @param {() => void} use */
function succeeds(use) {
  try {
    use();
    return true;
  } catch {
    root.dataset.unkept = "";
    return false;
  }
}

export const IS_STORAGE_BLOCKED = !succeeds(() => localStorage.length);
succeeds(() => {
  localStorage.setItem("logitlab.trial", "1");
  localStorage.removeItem("logitlab.trial");
});
if (unsaved.size) root.dataset.unkept = "";

export const isKept = () => !("unkept" in root.dataset);

/** @param {string} key @param {any} fallback @returns {any} */
export function recall(key, fallback) {
  try {
    const text = unsaved.get(key) ?? localStorage.getItem(`logitlab.${key}`);
    return JSON.parse(text ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  const text = JSON.stringify(value);
  if (succeeds(() => localStorage.setItem(`logitlab.${key}`, text))) unsaved.delete(key);
  else unsaved.set(key, text);
}
