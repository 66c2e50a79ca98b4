// The S-curve through points at 0 and 1, as the figure and Train both draw it.

import { classColor, classShape } from "../../../shared/chart/classes.js";
import { evenly } from "../../../shared/ui/numbers.js";
import { leaning } from "../race/shading.js";

/** @import { LineStyle, Pen } from "../../../shared/chart/pen.js" */
/** @typedef {{weight: number, bias: number, isHard?: boolean}} Curve a hard one is a step */

/** @param {Curve} curve @param {number} x */
export function heightAt({ weight, bias, isHard }, x) {
  const logit = weight * x + bias;
  return isHard ? Number(logit >= 0) : leaning(logit);
}

/** @param {string} title @param {number} [margin] beyond 0 and 1 */
export const outputAxis = (title, margin = 0.08) => ({
  title,
  range: [-margin, 1 + margin],
  tickvals: [0, 0.5, 1],
  zeroline: false,
});

/** @param {Curve} curve @param {[number, number]} range @returns {[number[], number[]]} */
export function trace(curve, [left, right]) {
  // A steep curve needs its own points around the jump.
  const logits = curve.isHard ? [-1e-9, 1e-9] : evenly(-8, 8, 65);
  const nearJump = logits.map((z) => (z - curve.bias) / curve.weight);
  const xs = [...evenly(left, right, 121), ...nearJump.filter((x) => x > left && x < right)];
  return [xs.sort((a, b) => a - b), xs.map((x) => heightAt(curve, x))];
}

/** The chance of yes lies under the curve, and the chance of no above it. @param {Pen} pen @param {Curve} curve */
export function paintChances(pen, curve) {
  const [left, right] = pen.frame.xRange;
  const [xs, ys] = trace(curve, [left, right]);
  const along = xs.map((x, index) => [x, ys[index]]);
  for (const label of [0, 1]) {
    const edge = [right, left].map((x) => [x, 1 - label]);
    pen.polygon([...along, ...edge], { fill: classColor(label), opacity: 0.12 });
  }
}

/** @param {Pen} pen @param {Curve} curve @param {LineStyle} style */
export const paintCurve = (pen, curve, style) => pen.line(...trace(curve, pen.frame.xRange), style);

/** @param {Pen} pen @param {Curve} curve @param {number} x @param {number} label @param {number} width */
export function paintStem(pen, curve, x, label, width) {
  pen.line([x, x], [label, heightAt(curve, x)], { color: classColor(label), width });
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} label @param {number} radius @param {boolean} [isHollow] */
export function paintPoint(pen, x, y, label, radius, isHollow) {
  const color = classColor(label);
  const paints = isHollow
    ? { fill: "panel", stroke: color, width: radius / 2.8 }
    : { fill: color, width: radius / 5 };
  pen.dot(x, y, { ...paints, radius, shape: classShape(label) });
}
