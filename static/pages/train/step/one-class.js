// A softmax layer's update, seen from one class's neuron, which moves as a single neuron does.

import { neuronOf } from "../layer.js";

const PARTS = ["before", "total", "gradient", "direction", "change", "after"];

/** @param {any} update the reply of /train/explain @param {number} index of a class */
export function ofOneClass(update, index) {
  if (!update?.classes) return update;
  /** @param {any} owner @param {string[]} parts */
  const narrowed = (owner, parts) => ({
    ...owner,
    ...Object.fromEntries(parts.map((part) => [part, owner[part] && neuronOf(owner[part], index)])),
  });
  const rows = update.rows.map((/** @type {any} */ row) => ({
    ...narrowed(row, ["term"]),
    layer: { logits: row.logit, outputs: row.output, misses: row.miss },
    label: Number((row.output[index] - row.miss[index]).toFixed(12)),
    logit: row.logit[index],
    output: row.output[index],
    miss: row.miss[index],
    error: row.error[index],
  }));
  return {
    ...narrowed(update, PARTS),
    rows,
    rest: narrowed(update.rest, ["term"]),
    moments: update.moments.map((/** @type {any} */ one) => narrowed(one, ["before", "after"])),
  };
}
