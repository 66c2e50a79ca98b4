// The numbers in the page's derivations, which work out as they are printed.

import { t } from "../../shared/ui/i18n.js";
import {
  bracketed,
  parseNumber,
  plain,
  powerOfTen,
  precise,
  working,
} from "../../shared/ui/numbers.js";

/** @import { Point } from "../../figures/parts/logit-axis.js" */

const sixDigits = (/** @type {number} */ value) => precise(value, 6);

/** In these formulas e is Euler's number, so it cannot also mark a power of ten. @param {string} text */
const spelledOut = (text) =>
  text.replace(/e(.+)/, (_, exponent) => `×${powerOfTen(parseNumber(exponent))}`);

/** @param {number[]} operands @param {(...operands: number[]) => number} combine @param {number} result */
const worked = (operands, combine, result) =>
  working(operands, combine, result, sixDigits).map(spelledOut);

/** @param {Point} point */
export function curveSlots(point) {
  const [x, odds] = worked([point.logit], Math.exp, point.odds);
  const [inverse, p] = worked([point.inverse], (power) => 1 / (1 + power), point.p);
  const [yes, no, slope] = worked([point.p, point.q], (a, b) => a * b, point.slope);
  const overflows = Number.isFinite(point.logit) && point.odds + point.inverse === Infinity;
  const rangeNote = overflows
    ? t("Here ∞ and 0 stand for numbers too large and too small for 64 bits.")
    : "";
  return { x, odds, inverse, p, q: sixDigits(point.q), yes, no, slope, rangeNote };
}

/** @param {{weight: number, input: number, bias: number}} state @param {{logit: number, output: number, slope: number}} neuron */
export function neuronSlots({ weight, input, bias }, { logit, output, slope }) {
  const texts = [...[weight, input, bias].map((value) => plain(value, 15)), plain(logit, 12)];
  const [w, u, b, neuronLogit] = texts.map(spelledOut);
  return {
    w,
    u: bracketed(u),
    b: bracketed(b),
    neuronLogit,
    neuronOutput: sixDigits(output),
    neuronSlope: sixDigits(slope),
  };
}
