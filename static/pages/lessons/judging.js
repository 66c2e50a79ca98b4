// Reading and judging a guess, and telling whether a page has reached a step's goal.

import { parseNumber, parseTyped } from "../../shared/ui/numbers.js";

/** @import { State } from "../../shared/state/store.js" */

const HEDGE = /^\s*(about|약|[~≈])/i;
const UNIT = /(bits?|nats?|비트|내트)\s*$/i;
// Half of the last digit that a drag writes into a table.
const CELL_TOLERANCE = 0.005;

/** A number, perhaps with its unit or an "about". @param {string} typed @returns {number} */
export const parseGuess = (typed) => parseTyped(typed.replace(HEDGE, "").replace(UNIT, ""));

/** @param {string[]} typed */
export const areNumbers = (typed) => !typed.map(parseGuess).some(Number.isNaN);

/** Several numbers are kept and handed in as one text. @param {string[]} typed */
export const joinGuesses = (typed) => typed.join("; ");

/** @param {string} guess */
export const splitGuess = (guess) => guess.split("; ");

/** @typedef {{right: number | null, answers: number[], tolerance: number}} Marking the right choice, or each number */

/** @param {Marking} marking @param {number | string | null} guess */
export function isRightGuess({ right, answers, tolerance }, guess) {
  if (typeof guess !== "string") return guess !== null && guess === right;
  const given = splitGuess(guess).map(parseGuess);
  return answers.every((truth, at) => {
    // In binary, 0.7% is not quite 0.007, and 0.51 is over 0.01 from 0.5.
    const rounding = Number.isFinite(truth) ? 1e-12 * Math.abs(truth) : 0;
    return given[at] === truth || Math.abs(given[at] - truth) <= tolerance + rounding;
  });
}

/** Cells hold what was typed, so ".9", "90%" and "9/10" are all 0.9.
 * @param {unknown} value @param {unknown} goal @returns {boolean} */
function isSame(value, goal) {
  if (goal?.constructor === Object)
    return Object.entries(goal).every(([key, part]) => isSame(Object(value)[key], part));
  if (!Array.isArray(goal)) {
    const gap = parseNumber(String(value)) - parseNumber(String(goal));
    return String(value) === String(goal) || Math.abs(gap) <= CELL_TOLERANCE;
  }
  if (!Array.isArray(value) || value.length !== goal.length) return false;
  return goal.every((part, at) => isSame(value[at], part));
}

/** A lone number meets its goal once it has moved from where it began to the goal or past it.
 * @param {State} goal @param {State} began
 * @param {State} state */
export const hasReached = (goal, began, state) =>
  Object.entries(goal).every(([key, wanted]) =>
    typeof wanted === "number" && Math.abs(began[key]) !== Infinity && wanted !== began[key]
      ? (state[key] - began[key]) / (wanted - began[key]) >= 0.98
      : isSame(state[key], wanted),
  );
