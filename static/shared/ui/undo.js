// The masthead's undo and redo buttons, and their keys.

import { Store } from "../state/store.js";
import { hasDraft } from "./controls.js";
import { byId } from "./dom.js";

/** @param {KeyboardEvent} event @returns {"undo" | "redo" | null} */
function commandOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  // On a Korean keyboard the key is a Hangul letter, so its place decides.
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey ? "redo" : null;
}

export function startUndo() {
  byId("undo").addEventListener("click", () => Store.travel("undo"));
  byId("redo").addEventListener("click", () => Store.travel("redo"));
  Store.changes.onChange(() => {
    byId("undo").disabled = Store.history.past.length === 0;
    byId("redo").disabled = Store.history.future.length === 0;
  });
  addEventListener("keydown", (event) => {
    const command = commandOf(event);
    if (!command || hasDraft(event.target)) return;
    event.preventDefault();
    Store.travel(command);
  });
}
