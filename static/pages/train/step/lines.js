// An update as lines of arithmetic that multiply out as they are printed.

import { bracketed, plain, precise, working } from "../../../shared/ui/numbers.js";
import { BIAS } from "../state.js";

// Closer to its label than this, an output has lost the digits that their difference needs.
const LEAST_PRINTED_MISS = 1e-9;
const MOST_LISTED_CLASSES = 6;
// As in the engine's Adam.
const EPSILON = 1e-8;
const MOMENT_SYMBOLS = { velocity: "v", average: "m", squares: "s" };

/** @typedef {import("./asking.js").Row} Row */
/** @typedef {[name: string, working: string]} Line */

/** @param {import("../layer.js").Neuron} parameters @param {number} which */
export const pick = ({ weights, bias }, which) => (which === BIAS ? bias : weights[which]);

/** @param {number} which */
export const symbolOf = (which) => (which === BIAS ? "b" : `w${which + 1}`);

/** @param {number[]} values */
const sum = (...values) => values.reduce((total, value) => total + value, 0);

/** a × b + c × d + … @param {number[]} factors */
const sumOfProducts = (factors) =>
  sum(...factors.map((factor, at) => (at % 2 ? factors[at - 1] * factor : 0)));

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
 * @param {string} pattern with # for each operand @param {number[]} operands
 * @param {(...operands: number[]) => number} combine @param {number} result
 * @param {(value: number) => string} [write]
 */
function equation(pattern, operands, combine, result, write = short) {
  const texts = working(operands, combine, result, write, 4);
  const filled = pattern.replace(/#²?/g, (mark, at) => {
    const text = texts.shift();
    const isBare = mark === "#" && (at === 0 || pattern[at - 1] === "(");
    return (isBare ? text : bracketed(text)) + mark.slice(1);
  });
  return `${filled} = ${texts[0]}`;
}

/** Terms with the digits that make them add up, then their sum. @param {number[]} terms @param {number} total */
export const column = (terms, total) => working(terms, sum, total, short, 4);

/** The softmax of a row's logits, for one class. @param {Row} row @returns {Line} */
function shareLine({ logit, output, layer: { logits } }) {
  const top = Math.max(...logits);
  if (logits.length > MOST_LISTED_CLASSES || !Number.isFinite(top))
    return ["q", `exp(x) ÷ Σ exp(x) = ${short(output)}`];
  const pattern = `exp(#) ÷ (${logits.map(() => "exp(#)").join(" + ")})`;
  const share = (/** @type {number} */ own, /** @type {number[]} */ ...all) =>
    1 / sum(...all.map((other) => Math.exp(other - own)));
  return ["q", equation(pattern, [logit, ...logits], share, output)];
}

/** MSE's error for one class, which every class's miss has a part in. @param {Row} row @param {string} name @returns {Line[]} */
function squaredLines({ output, miss, error, layer: { outputs, misses } }, name) {
  const pairs = outputs.flatMap((one, at) => [one, misses[at]]);
  const mean = sumOfProducts(pairs);
  const added =
    outputs.length > MOST_LISTED_CLASSES
      ? short(mean)
      : equation(
          outputs.map(() => "# × #").join(" + "),
          pairs,
          (...all) => sumOfProducts(all),
          mean,
        );
  const worked =
    Math.abs(miss - mean) > LEAST_PRINTED_MISS
      ? equation("2 × # × (# − #)", [output, miss, mean], (q, a, b) => 2 * q * (a - b), error)
      : short(error);
  return [
    ["A", added],
    [name, worked],
  ];
}

/**
 * From one row's inputs to its error.
 * @param {any} update @param {Row} row @param {number[]} shown the weights that are written out
 * @param {{output: string, label: string, isSoft: boolean, isSquared: boolean, error: string}} words @returns {Line[]}
 */
export function rowLines({ before }, row, shown, words) {
  const factors = shown.flatMap((which) => [before.weights[which], row.inputs[which]]);
  const products = (/** @type {number[]} */ all) => sumOfProducts(all.slice(0, factors.length));
  const others =
    shown.length < before.weights.length ? [row.logit - before.bias - products(factors)] : [];
  const added = [...others, before.bias];
  const logit = equation(
    [...shown.map(() => "# × #"), ...added.map(() => "#")].join(" + "),
    [...factors, ...added],
    (...all) => products(all) + sum(...all.slice(factors.length)),
    row.logit,
  );
  const miss =
    row.miss === 0 || Math.abs(row.miss) > LEAST_PRINTED_MISS
      ? equation("# − #", [row.output, row.label], (a, b) => a - b, row.miss)
      : short(row.miss);
  /** @type {Line[]} */
  const lines = [
    ["x", logit],
    ...(row.layer && words.isSoft ? [shareLine(row)] : []),
    [words.isSquared ? `${words.output} − ${words.label}` : words.error, miss],
  ];
  if (!words.isSquared) return lines;
  if (row.layer) return [...lines, ...squaredLines(row, words.error)];
  const error = equation("2 × # × #", [row.miss, row.slope], (a, b) => 2 * a * b, row.error);
  return [...lines, [words.error, error]];
}

/** From the sum of the terms to one parameter's gradient. @param {any} update @param {number} which */
export function gradientLine({ total, divisor, l2, before, gradient }, which) {
  const [added, result] = [pick(total, which), pick(gradient, which)];
  if (!l2 || which === BIAS) return equation(`# ÷ ${divisor}`, [added], (a) => a / divisor, result);
  const operands = [added, l2, pick(before, which)];
  return equation(`# ÷ ${divisor} + # × #`, operands, (a, b, c) => a / divisor + b * c, result);
}

/** One parameter before and after. @param {any} update @param {number} which */
export function outcomeOf({ before, change, after }, which) {
  const digits = digitsFor(pick(after, which), pick(change, which));
  const [from, to] = [before, after].map((part) => plain(pick(part, which), digits));
  return `${symbolOf(which)}: ${from} → ${to}`;
}

/** The optimiser's own lines for one parameter, and then its new value. @param {any} update @param {number} which @returns {Line[]} */
export function updateLines(update, which) {
  const [before, gradient, change, after] = ["before", "gradient", "change", "after"].map((part) =>
    pick(update[part], which),
  );
  const write = (/** @type {number} */ value) => plain(value, digitsFor(after, change));
  const name = symbolOf(which);
  if (!update.direction)
    return [[name, equation("# + #", [before, change], (a, b) => a + b, after, write)]];
  const direction = pick(update.direction, which);
  /** @type {Line[]} */
  const lines = update.moments.map((/** @type {any} */ moment) => {
    const { decay, gain, power } = moment;
    const gained = `${gain === 1 ? "" : `${plain(gain)} × `}#${power === 2 ? "²" : ""}`;
    const kept = equation(
      `${plain(decay)} × # + ${gained}`,
      [pick(moment.before, which), gradient],
      (old, fresh) => decay * old + gain * fresh ** power,
      pick(moment.after, which),
    );
    return [MOMENT_SYMBOLS[moment.name], kept];
  });
  if (update.optimizer === "adam") {
    const operands = update.moments.flatMap((/** @type {any} */ moment) => [
      pick(moment.after, which),
      moment.correction,
    ]);
    const divided = equation(
      `(# ÷ #) ÷ (√(# ÷ #) + ${plain(EPSILON)})`,
      operands,
      (m, early, s, earlier) => m / early / (Math.sqrt(s / earlier) + EPSILON),
      direction,
    );
    lines.push(["d", divided]);
  }
  if (update.ending === "diverged") return lines;
  const operands = [before, update.learning_rate, direction];
  return [...lines, [name, equation("# − # × #", operands, (a, b, c) => a - b * c, after, write)]];
}
