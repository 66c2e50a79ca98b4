// Reading and judging a guess, and telling whether a page has reached a step's goal.

import { parseNumber, parseTyped } from "../../shared/ui/numbers.js";

const HEDGE = /^\s*(about|약|[~≈])/i;
const UNIT = /(bits?|nats?|비트|내트)\s*$/i;
// Half of the last digit that a drag writes into a table.
const CELL_TOLERANCE = 0.005;

/** A number, perhaps with its unit or an "about". @param {string} typed @returns {number} */
export const parseGuess = (typed) => parseTyped(typed.replace(HEDGE, "").replace(UNIT, ""));

/** The place of the right choice. @param {import("./course.js").Step} step @param {unknown} answer the engine's */
export const rightChoice = ({ check, choices }, answer) =>
  choices.findIndex(({ right, above, below, equals }) => {
    if (!check) return right;
    if (equals !== null) return String(answer) === equals;
    return (above === null || Number(answer) > above) && (below === null || Number(answer) < below);
  });

/** @param {import("./course.js").Step} step @param {number | string | null} guess @param {unknown} answer */
export function isRightGuess(step, guess, answer) {
  if (typeof guess !== "string") return guess === rightChoice(step, answer);
  const [given, truth] = [parseGuess(guess), Number(answer)];
  // In binary, 0.7% is not quite 0.007, and 0.51 is over 0.01 from 0.5.
  const rounding = Number.isFinite(truth) ? 1e-12 * Math.abs(truth) : 0;
  return given === truth || Math.abs(given - truth) <= step.tolerance + rounding;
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
 * @param {import("./course.js").State} goal @param {import("./course.js").State} began
 * @param {import("./course.js").State} state */
export const hasReached = (goal, began, state) =>
  Object.entries(goal).every(([key, wanted]) =>
    typeof wanted === "number" && Math.abs(began[key]) !== Infinity && wanted !== began[key]
      ? (state[key] - began[key]) / (wanted - began[key]) >= 0.98
      : isSame(state[key], wanted),
  );
