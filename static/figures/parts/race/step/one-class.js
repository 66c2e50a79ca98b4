// An update, seen from one neuron. Each neuron of a softmax layer moves as a single one does.

import { neuronOf } from "../layer.js";

/** @import { Explained } from "./asking.js" */
/** @typedef {ReturnType<typeof ofOneClass>} Update */
/** @typedef {Update["rows"][0]} Row */

/** @param {Explained} update @param {number} index of a class, or 0 if there is one neuron */
export function ofOneClass(update, index) {
  const own = (/** @type {import("../layer.js").Parameters} */ all) => neuronOf(all, index);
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
    before: own(update.before),
    total: own(update.total),
    gradient: own(update.gradient),
    direction: update.direction && own(update.direction),
    change: own(update.change),
    after: own(update.after),
  };
}
