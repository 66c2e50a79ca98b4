// The neuron's output for the ringed point, from the API.

import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";

/**
 * Asks for the outputs of all frames fetched so far at once, so playback needs no request per frame.
 * @param {import("../shared/state/store.js").Store} store
 * @param {() => number[]} wanted the point's logit in each frame
 * @param {() => void} onArrival
 * @returns {(logit: number) => number | undefined} undefined while the answer is on its way
 */
export function startProbe(store, wanted, onArrival) {
  /** The probability for each logit. A logit that is no number has none to ask for. */
  let known = new Map([[Number.NaN, Number.NaN]]);

  async function ask() {
    const all = wanted();
    const logits = all.filter((logit) => !known.has(logit));
    if (logits.length === 0) return;
    const { probabilities } = await post("sigmoid", { logits });
    for (const [index, logit] of logits.entries()) known.set(logit, probabilities[index]);
    // Those of earlier runs and other points are dropped.
    known = new Map([Number.NaN, ...all].map((logit) => [logit, known.get(logit)]));
  }
  const view = new View(store, { keys: [], within: "#neuron-panel", ask, show: onArrival });

  return (logit) => {
    if (!known.has(logit) || !known.has(wanted().at(-1))) view.refresh();
    return known.get(logit);
  };
}
