// Reading a guess, and telling whether a page has reached a step's goal.

import { parseNumber, parseTyped } from "../shared/ui/numbers.js";

const HEDGE = /^\s*(about|약|[~≈])/i;
const UNIT = /(bits?|nats?|비트|내트)\s*$/i;
// Half of the last digit that a drag writes into a table.
const CELL_TOLERANCE = 0.005;

/** A number, perhaps with its unit or an "about". @param {string} typed @returns {number} */
export const parseGuess = (typed) => parseTyped(typed.replace(HEDGE, "").replace(UNIT, ""));

/** Cells hold what was typed, so ".9", "90%" and "9/10" are all 0.9.
 * @param {unknown} value @param {unknown} goal @returns {boolean} */
function isSame(value, goal) {
  if (!Array.isArray(goal)) {
    const gap = parseNumber(String(value)) - parseNumber(String(goal));
    return value === goal || Math.abs(gap) <= CELL_TOLERANCE;
  }
  if (!Array.isArray(value) || value.length !== goal.length) return false;
  return goal.every((part, at) => isSame(value[at], part));
}

/** A lone number meets its goal once it has moved from where it began to the goal or past it.
 * @param {import("./course.js").State} goal @param {import("./course.js").State} began
 * @param {import("./course.js").State} state */
export const hasReached = (goal, began, state) =>
  Object.entries(goal).every(([key, wanted]) =>
    typeof wanted === "number" && wanted !== began[key]
      ? (state[key] - began[key]) / (wanted - began[key]) >= 0.98
      : isSame(state[key], wanted),
  );
