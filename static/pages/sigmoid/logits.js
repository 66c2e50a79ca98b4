// Editing several logits. The state holds them before their shift, and the page shows them after it.

import { clamp } from "../../shared/ui/numbers.js";
import { LARGEST } from "./state.js";

/** @typedef {import("../../shared/state/store.js").State} State */

const limited = (/** @type {number} */ logit) => clamp(logit, -LARGEST, LARGEST);

/** What is added to every logit. @param {State} state @returns {number} */
export const offsetOf = ({ logits, shift, pinned }) => (pinned ? -logits.at(-1) : shift);

/** @param {State} state @returns {number[]} */
export const logitsOf = (state) => state.logits.map((logit) => logit + offsetOf(state));

/** The change that shows `value` in one row. @param {State} state @param {number} index @param {number} value */
export function withLogit(state, index, value) {
  const held = Number((value - offsetOf(state)).toPrecision(15));
  return { logits: state.logits.with(index, limited(held)) };
}

/** The change that adds an outcome at 0, and moves no other. @param {State} state */
export const withOutcome = (state) => ({ logits: [...state.logits, 0 - offsetOf(state)] });

/** The change that removes an outcome, and moves no other. A pin goes with its row. @param {State} state @param {number} index */
export function withoutOutcome(state, index) {
  const logits = state.logits.toSpliced(index, 1);
  const isPinned = state.pinned && index === logits.length;
  return isPinned ? { logits, pinned: false, shift: offsetOf(state) } : { logits };
}
