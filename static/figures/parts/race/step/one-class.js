// An update, seen from one neuron. Each neuron of a softmax layer moves as a single one does.

import { neuronOf } from "../layer.js";

/** @import { Explained } from "./asking.js" */
/** @typedef {ReturnType<typeof ofOneClass>} Update */
/** @typedef {Update["rows"][0]} Row */

// A number this much smaller than those that it was worked out from is only their rounding.
const ROUNDING = 1e-14;

/** @param {import("../layer.js").Neuron} neuron @param {number} scale */
function withoutRounding({ weights, bias }, scale) {
  const clean = (/** @type {number} */ value) => (Math.abs(value) < ROUNDING * scale ? 0 : value);
  return { weights: weights.map(clean), bias: clean(bias) };
}

/** @param {Explained} update @param {number} index of a class, or 0 if there is one neuron */
export function ofOneClass(update, index) {
  const own = (/** @type {import("../layer.js").Parameters} */ all) => neuronOf(all, index);
  // Adam magnifies rounding into real steps, so an optimiser with moments shows it.
  const scale = update.moments.length ? 0 : Math.min(1, update.largest_pull);
  const clean = (/** @type {import("../layer.js").Parameters} */ all) =>
    withoutRounding(own(all), scale);
  const rows = update.rows.map((row) => {
    const [logits, outputs, misses, slopes, errors] = [
      row.logit,
      row.output,
      row.miss,
      row.slope,
      row.error,
    ].map((values) => [values].flat());
    return {
      ...row,
      term: own(row.term),
      layer: { logits, outputs, misses },
      label: update.classes ? Number((outputs[index] - misses[index]).toFixed(12)) : row.label,
      logit: logits[index],
      output: outputs[index],
      miss: misses[index],
      slope: slopes[index],
      error: errors[index],
    };
  });
  return {
    ...update,
    rows,
    rest: { ...update.rest, term: own(update.rest.term) },
    moments: update.moments.map((one) => ({
      ...one,
      before: own(one.before),
      after: own(one.after),
    })),
    before: clean(update.before),
    total: clean(update.total),
    gradient: clean(update.gradient),
    direction: update.direction && clean(update.direction),
    shrinking: update.shrinking && {
      ...update.shrinking,
      moved: own(update.shrinking.moved),
      amount: own(update.shrinking.amount),
    },
    change: clean(update.change),
    after: clean(update.after),
  };
}
