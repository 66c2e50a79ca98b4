// The masthead's undo and redo buttons, and their keys.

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

/** @param {import("../state/store.js").Store} store */
export function startUndo(store) {
  byId("undo").addEventListener("click", () => store.undo());
  byId("redo").addEventListener("click", () => store.redo());
  store.watch(null, () => {
    byId("undo").disabled = !store.canUndo;
    byId("redo").disabled = !store.canRedo;
  });
  addEventListener("keydown", (event) => {
    const command = commandOf(event);
    if (!command || hasDraft(event.target)) return;
    event.preventDefault();
    store[command]();
  });
}
