// An update as lines of arithmetic that multiply out as they are printed.

import { bracketed, plain, precise, working } from "../../../../shared/ui/numbers.js";
import { BIAS } from "../state.js";
import { evaluate } from "./arithmetic.js";

// A difference of nearly equal numbers has lost its digits, and then only the result is printed.
const MAX_RELATIVE_ERROR = 1e-7;
// Near the best fit the terms cancel. Below this share of them, no reader would add the digits.
const MIN_SUM = 1e-5;
const MAX_LISTED_CLASSES = 6;

/** @import { Row, Update } from "./one-class.js" */
/** @typedef {[name: string, working: string]} Line */

/** @param {import("../layer.js").Neuron} parameters @param {number} which */
export const pick = ({ weights, bias }, which) => (which === BIAS ? bias : weights[which]);

/** @param {number} which */
export const symbolOf = (which) => (which === BIAS ? "b" : `w${which + 1}`);

/** @param {number[]} values */
const sum = (...values) => values.reduce((total, value) => total + value, 0);

/** Powers of ten are written as 1e−6, since × would read as part of the working. @param {number} value @param {number} [digits] */
export function short(value, digits = 4) {
  const text = precise(value, digits);
  return Number.isInteger(value) || text.includes("×") ? plain(value, digits) : text;
}

/** Enough digits to show a small change in a large value. @param {number} value @param {number} change */
function digitsFor(value, change) {
  const lost = Math.floor(Math.log10(Math.abs(value / change)));
  return Number.isFinite(lost) ? Math.min(12, Math.max(4, lost + 3)) : 4;
}

/**
 * @param {string} pattern with # for each operand @param {number[]} operands @param {number} result
 * @param {(value: number) => string} [write] @param {(...operands: number[]) => number} [combine]
 */
function equation(
  pattern,
  operands,
  result,
  write = short,
  combine = (...all) => evaluate(pattern, all),
) {
  const texts = working(operands, combine, result, write, 4);
  const filled = pattern.replace(/#[²^]?/g, (mark, at) => {
    const text = String(texts.shift());
    const isBare = mark === "#" && (at === 0 || "([".includes(pattern[at - 1]));
    return (isBare ? text : bracketed(text)) + mark.slice(1);
  });
  return `${filled} = ${texts[0]}`;
}

/** Terms with the digits that make them add up, then their sum. @param {number[]} terms @param {number} total */
export function column(terms, total) {
  const haveCancelled = Math.abs(total) < MIN_SUM * Math.max(...terms.map(Math.abs));
  if (haveCancelled && total !== 0) return [...terms.map((term) => plain(term, 4)), "≈ 0"];
  return working(terms, sum, total, short, 4);
}

/** The softmax of a row's logits, for one class. @param {Row} row @returns {Line} */
function shareLine({ logit, output, layer: { logits } }) {
  const top = Math.max(...logits);
  if (logits.length > MAX_LISTED_CLASSES || !Number.isFinite(top))
    return ["q", `exp(z) ÷ Σ exp(z) = ${short(output)}`];
  const pattern = `exp(#) ÷ (${logits.map(() => "exp(#)").join(" + ")})`;
  const share = (/** @type {number} */ own, /** @type {number[]} */ ...all) =>
    1 / sum(...all.map((other) => Math.exp(other - own)));
  return ["q", equation(pattern, [logit, ...logits], output, short, share)];
}

/**
 * One of the engine's workings with numbers for its names, or the result alone if they do not give it.
 * @param {string} template @param {Record<string, number[]>} values each a number, or a quotient's two
 * @param {number} result
 */
function filledIn(template, values, result) {
  /** @type {number[]} */
  const operands = [];
  const pattern = template
    .replace(/[\d.]+e-\d+/g, (number) => plain(Number(number)))
    .replace(/\(\{(\w+)\}\)|\{(\w+)\}/g, (_, enclosed, bare, at, whole) => {
      const value = values[enclosed ?? bare] ?? [Number.NaN];
      operands.push(...value);
      if (value.length > 1) return "(# ÷ #)";
      return enclosed && /[a-z√σ]/.test(whole.charAt(at - 1)) ? "(#)" : "#";
    });
  const holds =
    Math.abs(evaluate(pattern, operands) - result) <= MAX_RELATIVE_ERROR * Math.abs(result);
  return holds ? equation(pattern, operands, result) : short(result);
}

/** @param {Row} row @returns {Line} */
function meanMissLine({ mean_miss: mean, layer: { outputs, misses } }) {
  if (outputs.length > MAX_LISTED_CLASSES) return ["A", short(mean)];
  const pairs = outputs.flatMap((output, at) => [output, misses[at]]);
  return ["A", equation(outputs.map(() => "# × #").join(" + "), pairs, mean)];
}

/**
 * From one row's inputs to its error.
 * @param {Update} update @param {Row} row @param {number[]} shown the weights that are written out
 * @param {{miss: string, isSoft: boolean, error: string}} words @returns {Line[]}
 */
export function rowLines({ before, classes, formulas }, row, shown, words) {
  const factors = shown.flatMap((which) => [before.weights[which], row.inputs[which]]);
  const listed = sum(...shown.map((which) => before.weights[which] * row.inputs[which]));
  const others = shown.length < before.weights.length ? [row.logit - before.bias - listed] : [];
  const added = [...others, before.bias];
  const pattern = [...shown.map(() => "# × #"), ...added.map(() => "#")].join(" + ");
  const values = Object.fromEntries(
    Object.entries(row).flatMap(([name, value]) =>
      typeof value === "number" ? [[name, [value]]] : [],
    ),
  );
  const template = formulas.error_working;
  /** @type {Line[]} */
  const lines = [["z", equation(pattern, [...factors, ...added], row.logit)]];
  if (classes && words.isSoft) lines.push(shareLine(row));
  if (template.includes("{margin}") && !classes)
    lines.push(["m", equation("(2 × # − 1) × #", [row.label, row.logit], row.margin)]);
  if (template.includes("{miss}"))
    lines.push([words.miss, filledIn("{output} − {label}", values, row.miss)]);
  if (template.includes("{mean_miss}")) lines.push(meanMissLine(row));
  return [...lines, [words.error, filledIn(template, values, row.error)]];
}

/** From the sum of the terms to one parameter's gradient. @param {Update} update @param {number} which */
export function gradientLine({ total, divisor, l2, before, gradient }, which) {
  const [added, result] = [pick(total, which), pick(gradient, which)];
  if (!l2 || which === BIAS) return equation(`# ÷ ${divisor}`, [added], result);
  const operands = [added, l2, pick(before, which)];
  return equation(`# ÷ ${divisor} + # × #`, operands, result);
}

/** One parameter before and after. @param {Update} update @param {number} which */
export function outcomeOf({ before, change, after }, which) {
  const digits = digitsFor(pick(after, which), pick(change, which));
  const [from, to] = [before, after].map((part) => plain(pick(part, which), digits));
  return `${symbolOf(which)}: ${from} → ${to}`;
}

/** The optimiser's own lines for one parameter, and then its new value. @param {Update} update @param {number} which @returns {Line[]} */
export function updateLines(update, which) {
  const [before, gradient, change, after] = [
    update.before,
    update.gradient,
    update.change,
    update.after,
  ].map((part) => pick(part, which));
  const write = (/** @type {number} */ value) => plain(value, digitsFor(after, change));
  const name = symbolOf(which);
  if (!update.direction) return [[name, equation("# + #", [before, change], after, write)]];
  const direction = pick(update.direction, which);
  /** @type {Line[]} */
  const lines = update.moments.map((moment) => {
    const { decay, gain, power } = moment;
    const gained = `${gain === 1 ? "" : `${plain(gain)} × `}#${power === 2 ? "²" : ""}`;
    const kept = equation(
      `${plain(decay)} × # + ${gained}`,
      [pick(moment.before, which), gradient],
      pick(moment.after, which),
    );
    return [moment.symbol, kept];
  });
  const template = update.formulas.direction_working;
  const corrected = Object.fromEntries(
    update.moments.map((one) => [one.name, [pick(one.after, which), one.correction]]),
  );
  // A direction that is just the gradient or a moment has its line already.
  if (template && !/^\{\w+\}$/.test(template))
    lines.push(["d", filledIn(template, { gradient: [gradient], ...corrected }, direction)]);
  if (update.ending === "diverged") return lines;
  const { shrinking } = update;
  const rate = Number(update.learning_rate);
  const move = (/** @type {number} */ to) =>
    equation("# − # × #", [before, rate, direction], to, write);
  if (!shrinking || which === BIAS) return [...lines, [name, move(after)]];
  const [moved, amount] = [pick(shrinking.moved, which), pick(shrinking.amount, which)];
  const values = { rate: [rate], l1: [shrinking.l1], ...corrected };
  const shrunk = moved < 0 ? "min(0, # + #)" : "max(0, # − #)";
  return [
    ...lines,
    [`${name}′`, move(moved)],
    ["δ", filledIn(`{rate} × ${shrinking.working}`, values, amount)],
    [name, equation(shrunk, [moved, amount], after, write)],
  ];
}
