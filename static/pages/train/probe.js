// The outputs for the ringed point, from the API.

import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { byId } from "../../shared/ui/dom.js";

/** @param {number[][]} rows each with one logit, or one for every class @returns {Promise<number[][]>} */
async function outputsOf(rows) {
  if (rows[0].length > 1)
    return /** @type {number[][]} */ ((await post("softmax", { logits: rows })).probabilities);
  const { probabilities } = await post("sigmoid", { logits: rows.flat() });
  return probabilities.map((/** @type {number} */ probability) => [probability]);
}

/** A logit that is no number has no output to ask for. @param {number[]} logits */
const isUndefined = (logits) => logits.some(Number.isNaN);

/**
 * Asks for the outputs of all frames fetched so far at once, so playback needs no request per frame.
 * @param {import("../../shared/state/store.js").Store} store
 * @param {(from: number) => number[][]} wanted the point's logits in each frame from that one on
 * @param {() => void} onArrival
 * @returns {(logits: number[]) => number[] | undefined} undefined while the answer is on its way
 */
export function startProbe(store, wanted, onArrival) {
  /** @type {Map<string, number[] | undefined>} */
  let known = new Map();
  const outputs = (/** @type {number[]} */ logits) =>
    isUndefined(logits) ? logits.map(() => Number.NaN) : known.get(String(logits));

  async function ask() {
    const all = wanted(0);
    const rows = all.filter((logits) => !outputs(logits));
    if (rows.length === 0) return;
    for (const [index, found] of (await outputsOf(rows)).entries())
      known.set(String(rows[index]), found);
    // Those of earlier runs and other points are dropped.
    known = new Map(all.map((logits) => [String(logits), outputs(logits)]));
  }
  const view = new View(store, { keys: [], within: byId("neuron-panel"), ask, show: onArrival });

  return (logits) => {
    if (![logits, ...wanted(-1)].every(outputs)) view.refresh();
    return outputs(logits);
  };
}
