// From the page's state to the API's requests.

import { isDrawable, problemOf } from "../shared/dataset.js";
import { LOSSES } from "../shared/losses.js";

/** @typedef {import("../shared/store.js").State} State */
/** @typedef {{weights: number[], bias: number}} Parameters */

// Every start in the plane is the same, so that editing a point does not move it.
const WRONG_IN_PLANE = { weights: [-2.5, -1.5], bias: 0.5 };
const RANDOM_DEVIATION = 0.003;
const MOST_NEWTON_STEPS = 100;

/** @param {State} state @returns {import("../shared/losses.js").LossName[]} */
export function lossesOf(state) {
  if (state.optimizer === "newton") return ["cross_entropy"];
  return state.losses === "both" ? LOSSES : [state.losses];
}

/** @param {State} state @param {number} step */
export const rateAt = (state, step) =>
  state.rateChanges.findLast(([from]) => from <= step)?.[1] ?? state.rate;

/** @param {State} state @param {any} sample the reply of /points */
function startOf(state, sample) {
  if (state.start === "random" && !state.ownStart) return { start_deviation: RANDOM_DEVIATION };
  const wrong = isDrawable(state) ? WRONG_IN_PLANE : sample.wrong_start;
  const chosen = state.ownStart ?? (state.start === "wrong" ? wrong : { weights: [], bias: 0 });
  const weights = sample.features.map((_, index) => chosen.weights[index] ?? 0);
  return { start: { weights, bias: chosen.bias } };
}

/** Everything for /train but the loss and the rate. @param {State} state @param {any} sample */
export function trainingOf(state, sample) {
  const length =
    state.optimizer === "newton"
      ? { epochs: Math.min(state.epochs, MOST_NEWTON_STEPS) }
      : { epochs: state.epochs, batch_size: state.batch || null };
  return { ...problemOf(state), ...startOf(state, sample), optimizer: state.optimizer, ...length };
}

/** @param {Parameters} parameters @param {number[]} inputs */
export const logitOf = ({ weights, bias }, inputs) =>
  weights.reduce((sum, weight, index) => sum + weight * inputs[index], bias);
