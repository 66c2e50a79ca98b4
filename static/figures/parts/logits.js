// Editing several logits. The state holds them before their shift, and the page shows them after it.

import { number } from "../../shared/state/schema.js";
import { clamp } from "../../shared/ui/numbers.js";

/** @typedef {{logits: number[], shift: number, pinned: boolean}} State */

export const MAX_LOGITS = 8;
export const LARGEST = 1e6;
export const moderate = number(-LARGEST, LARGEST);
export const limited = (/** @type {number} */ value) => clamp(value, -LARGEST, LARGEST);

/** @param {State} state @param {number} index */
export const isPinned = ({ logits, pinned }, index) => pinned && index === logits.length - 1;

/** What is added to every logit. @param {State} state @returns {number} */
export const offsetOf = ({ logits, shift, pinned }) =>
  pinned ? -logits[logits.length - 1] : shift;

/** @param {State} state @returns {number[]} */
export const logitsOf = (state) => state.logits.map((logit) => logit + offsetOf(state));

/** The change that shows `value` in one row. @param {State} state @param {number} index @param {number} value */
export function withLogit(state, index, value) {
  if (isPinned(state, index)) return {};
  const held = Number((value - offsetOf(state)).toPrecision(15));
  return { logits: state.logits.with(index, limited(held)) };
}

/** The change that adds an outcome at 0, and moves no other. @param {State} state */
export const withOutcome = (state) => ({ logits: [...state.logits, 0 - offsetOf(state)] });

/** The change that removes an outcome, and moves no other. A pin goes with its row. @param {State} state @param {number} index */
export function withoutOutcome(state, index) {
  const logits = state.logits.toSpliced(index, 1);
  return isPinned(state, index) ? { logits, pinned: false, shift: offsetOf(state) } : { logits };
}
