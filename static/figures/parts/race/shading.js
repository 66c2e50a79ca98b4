// Pictures of logits that vary over the plane: which class leads, how surely, and the boundaries.

import { classColor } from "../../../shared/chart/classes.js";
import { channels } from "../../../shared/chart/theme.js";
import { html } from "../../../shared/ui/dom.js";
import { evenly } from "../../../shared/ui/numbers.js";

const CELLS = 72;
const DEEPEST_OPACITY = 0.3;
const GAP = { x: Number.NaN, y: Number.NaN };

/** @typedef {(x: number, y: number) => number} Field a class's logit */
/** @typedef {{x: number, y: number}} Point */

/** How far towards yes a logit is drawn, from 0 to 1. Only for drawing: never print it. @param {number} logit */
export const leaning = (logit) => (1 + Math.tanh(logit / 2)) / 2;

/** @returns {CanvasRenderingContext2D} */
export const scratchCanvas = () => html("canvas", { width: CELLS, height: CELLS }).getContext("2d");

/**
 * Each cell has the colour of the leading class, as deep as its lead in probability over the next.
 * @param {import("../../../shared/chart/pen.js").Pen} pen @param {Field[]} fields
 * @param {CanvasRenderingContext2D} scratch from `scratchCanvas`
 * @param {boolean} isHard the largest logit takes all
 */
export function shade(pen, fields, scratch, isHard) {
  const [[left, right], [bottom, top]] = [pen.frame.xRange, pen.frame.yRange];
  const colors = fields.map((_, index) => channels(classColor(index)));
  const pixels = scratch.createImageData(CELLS, CELLS);
  const { data } = pixels;
  const logits = new Float64Array(fields.length);
  // A tie goes to yes, or else to the first class.
  const favoured = fields.length === 2 ? 1 : 0;
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    const x = left + ((right - left) * ((cell % CELLS) + 0.5)) / CELLS;
    const y = top + ((bottom - top) * (Math.floor(cell / CELLS) + 0.5)) / CELLS;
    let leader = favoured;
    let next = 0;
    let total = 1;
    for (let k = 0; k < logits.length; k++) logits[k] = fields[k](x, y);
    for (let k = 0; k < logits.length; k++) if (logits[k] > logits[leader]) leader = k;
    for (let k = 0; k < logits.length && !isHard; k++) {
      const ratio = k === leader ? 0 : Math.exp(logits[k] - logits[leader]);
      next = Math.max(next, ratio);
      total += ratio;
    }
    for (let part = 0; part < 3; part++) data[4 * cell + part] = colors[leader][part];
    data[4 * cell + 3] = (255 * DEEPEST_OPACITY * (1 - next)) / total;
  }
  scratch.putImageData(pixels, 0, 0);
  pen.backdrop(scratch.canvas);
}

/**
 * Where two classes tie for the lead, as one line with gaps.
 * @param {import("../../../shared/chart/pen.js").Frame} frame @param {Field[]} fields
 * @param {boolean} isStraight then the plane's corners settle it @returns {[number[], number[]]}
 */
export function boundaries(frame, fields, isStraight) {
  const side = isStraight ? 2 : CELLS;
  const [xs, ys] = [evenly(...frame.xRange, side), evenly(...frame.yRange, side)];
  const grids = fields.map((field) => {
    const grid = new Float64Array(side * side);
    for (let at = 0; at < grid.length; at++)
      grid[at] = field(xs[at % side], ys[Math.floor(at / side)]);
    return grid;
  });
  const difference = new Float64Array(side * side);
  const line = fields.flatMap((field, a) =>
    grids.slice(0, a).flatMap((grid, b) => {
      for (let at = 0; at < grid.length; at++) difference[at] = grids[a][at] - grid[at];
      const rivals = fields.filter((_, index) => index !== a && index !== b);
      return rivals.reduce(
        (ties, rival) => clipped(ties, ({ x, y }) => field(x, y) - rival(x, y)),
        zeroLine(xs, ys, difference),
      );
    }),
  );
  return [line.map(({ x }) => x), line.map(({ y }) => y)];
}

/** The parts of a line where `lead` is not negative. @param {Point[]} line @param {(point: Point) => number} lead @returns {Point[]} */
function clipped(line, lead) {
  const leads = line.map(lead);
  return line.flatMap((to, at) => {
    const [from, before, now] = [line[at - 1], leads[at - 1], leads[at]];
    const kept = now >= 0 ? to : GAP;
    if (!(before * now < 0)) return kept;
    const share = before / (before - now);
    return [{ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }, kept];
  });
}

/**
 * Where a grid is 0, by marching squares, joined into runs so that dashes flow along them.
 * @param {number[]} xs @param {number[]} ys @param {Float64Array} values @returns {Point[]}
 */
function zeroLine(xs, ys, values) {
  const width = xs.length;
  /** Each crossed edge of the grid, with its point and the edges that it joins. */
  const crossings = new Map();
  function crossing(/** @type {number} */ a, /** @type {number} */ b) {
    if (values[a] > 0 === values[b] > 0) return null;
    const key = a * values.length + b;
    if (!crossings.has(key)) {
      const share = values[a] / (values[a] - values[b]);
      const between = (/** @type {number} */ from, /** @type {number} */ to) =>
        from + share * (to - from);
      const y = between(ys[Math.floor(a / width)], ys[Math.floor(b / width)]);
      crossings.set(key, { x: between(xs[a % width], xs[b % width]), y, joins: [] });
    }
    return crossings.get(key);
  }
  for (let a = 0; a < values.length - width; a++) {
    const [b, c, d, side] = [a + 1, a + width, a + width + 1, values[a] > 0];
    const isWhole = values[b] > 0 === side && values[c] > 0 === side && values[d] > 0 === side;
    if (isWhole || b % width === 0) continue;
    const ends = [crossing(a, b), crossing(a, c), crossing(b, d), crossing(c, d)].filter(Boolean);
    for (const [index, end] of ends.entries()) end.joins.push(ends[index ^ 1]);
  }
  return joined([...crossings.values()]);
}

/** @typedef {Point & {joins: Crossing[]}} Crossing */
/** @param {Crossing[]} crossings @returns {Point[]} */
function joined(crossings) {
  const seen = new Set();
  const line = [];
  // Open runs go first, from their ends; what is left is loops.
  for (const first of crossings.sort((a, b) => a.joins.length - b.joins.length)) {
    if (seen.has(first)) continue;
    for (
      let /** @type {Crossing | undefined} */ at = first;
      at;
      at = at.joins.find((next) => !seen.has(next))
    ) {
      seen.add(at);
      line.push(at);
    }
    if (first.joins.length > 1) line.push(first);
    line.push(GAP);
  }
  return line;
}
