// Pictures of a logit that varies over the plane: its shading and its zero line.

import { channels } from "../shared/chart/theme.js";
import { evenly } from "../shared/ui/numbers.js";

const CELLS = 72;
const DEEPEST_OPACITY = 0.3;

const picture = Object.assign(document.createElement("canvas"), { width: CELLS, height: CELLS });
const pixels = new ImageData(CELLS, CELLS);

/** @typedef {(x: number, y: number) => number} Field */

/** How far towards yes a logit is drawn, from 0 to 1. Only for drawing: never print it. @param {number} logit */
export const leaning = (logit) => (1 + Math.tanh(logit / 2)) / 2;

/** @param {import("../shared/chart/pen.js").Pen} pen @param {Field} field @param {boolean} [isHard] no sigmoid softens the answer */
export function shade(pen, field, isHard = false) {
  const [[left, right], [bottom, top]] = [pen.frame.xRange, pen.frame.yRange];
  const [yes, no] = [channels("yes"), channels("no-fill")];
  for (let row = 0; row < CELLS; row++) {
    const y = top + ((bottom - top) * (row + 0.5)) / CELLS;
    for (let column = 0; column < CELLS; column++) {
      const logit = field(left + ((right - left) * (column + 0.5)) / CELLS, y);
      const lean = 2 * (isHard ? Number(logit >= 0) : leaning(logit)) - 1;
      const at = 4 * (row * CELLS + column);
      pixels.data.set(lean > 0 ? yes : no, at);
      pixels.data[at + 3] = 255 * DEEPEST_OPACITY * Math.abs(lean);
    }
  }
  picture.getContext("2d").putImageData(pixels, 0, 0);
  pen.backdrop(picture);
}

/**
 * Where the field is 0, by marching squares, joined into runs so that dashes flow along them.
 * @param {import("../shared/chart/pen.js").Frame} frame @param {Field} field @returns {[number[], number[]]}
 */
export function zeroLine(frame, field) {
  const [xs, ys] = [evenly(...frame.xRange, CELLS), evenly(...frame.yRange, CELLS)];
  const values = new Float64Array(CELLS * CELLS);
  for (let at = 0; at < values.length; at++)
    values[at] = field(xs[at % CELLS], ys[Math.floor(at / CELLS)]);
  /** Each crossed edge of the grid, with its point and the edges that it joins. */
  const crossings = new Map();
  function crossing(/** @type {number} */ a, /** @type {number} */ b) {
    if (values[a] > 0 === values[b] > 0) return null;
    const key = a * values.length + b;
    if (!crossings.has(key)) {
      const share = values[a] / (values[a] - values[b]);
      const between = (/** @type {number} */ from, /** @type {number} */ to) =>
        from + share * (to - from);
      const y = between(ys[Math.floor(a / CELLS)], ys[Math.floor(b / CELLS)]);
      crossings.set(key, { x: between(xs[a % CELLS], xs[b % CELLS]), y, joins: [] });
    }
    return crossings.get(key);
  }
  for (let a = 0; a < values.length - CELLS; a++) {
    const [b, c, d, side] = [a + 1, a + CELLS, a + CELLS + 1, values[a] > 0];
    const isWhole = values[b] > 0 === side && values[c] > 0 === side && values[d] > 0 === side;
    if (isWhole || b % CELLS === 0) continue;
    const ends = [crossing(a, b), crossing(a, c), crossing(b, d), crossing(c, d)].filter(Boolean);
    for (const [index, end] of ends.entries()) end.joins.push(ends[index ^ 1]);
  }
  return joined([...crossings.values()]);
}

/** @param {{x: number, y: number, joins: any[]}[]} crossings @returns {[number[], number[]]} */
function joined(crossings) {
  const seen = new Set();
  const line = [];
  // Open runs go first, from their ends; what is left is loops.
  for (const first of crossings.sort((a, b) => a.joins.length - b.joins.length)) {
    if (seen.has(first)) continue;
    for (let at = first; at; at = at.joins.find((next) => !seen.has(next))) {
      seen.add(at);
      line.push(at);
    }
    if (first.joins.length > 1) line.push(first);
    line.push({ x: Number.NaN, y: Number.NaN });
  }
  return [line.map(({ x }) => x), line.map(({ y }) => y)];
}
