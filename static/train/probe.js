// The neuron's output for the ringed point, from the API.

import { newest, post } from "../shared/net/api.js";
import { logitOf } from "./experiment.js";

/**
 * Asks for the outputs of all frames fetched so far at once, so playback needs no request per frame.
 * @param {() => {frames: import("./race.js").Frame[], inputs: number[]}} subject the run and the point
 * @param {() => void} onArrival
 * @returns {(logit: number) => number | undefined} undefined while the answer is on its way
 */
export function startProbe(subject, onArrival) {
  /** The probability for each logit. A logit that is no number has none to ask for. */
  let known = new Map([[Number.NaN, Number.NaN]]);

  function wanted() {
    const { frames, inputs } = subject();
    return frames.map((frame) => logitOf(frame, inputs));
  }

  const load = newest(async () => {
    const all = wanted();
    const logits = all.filter((logit) => !known.has(logit));
    if (logits.length === 0) return;
    const { probabilities } = await post("sigmoid", { logits });
    for (const [index, logit] of logits.entries()) known.set(logit, probabilities[index]);
    // Those of earlier runs and other points are dropped.
    known = new Map([Number.NaN, ...all].map((logit) => [logit, known.get(logit)]));
    onArrival();
  });

  return (logit) => {
    const { frames, inputs } = subject();
    if (!known.has(logit) || !known.has(logitOf(frames.at(-1), inputs))) load();
    return known.get(logit);
  };
}
