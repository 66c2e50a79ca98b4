// From the page's state to the API's requests.

import { isDrawable, problemOf } from "../shared/state/dataset.js";
import { NEWTON_LOSSES } from "../shared/ui/losses.js";
import { RACES, settingsOf } from "./state.js";

/** @typedef {import("../shared/state/store.js").State} State */
/** @typedef {{weights: number[], bias: number}} Parameters */

// Drawn and generated data share one wrong start, so that editing a point does not move it.
const WRONG_IN_PLANE = { weights: [-2.5, -1.5], bias: 0.5 };
const RANDOM_DEVIATION = 0.003;

/** @param {State} state @returns {import("../shared/ui/losses.js").LossName[]} */
export function lossesOf(state) {
  const chosen = RACES[state.losses];
  if (state.optimizer !== "newton") return chosen;
  const suited = chosen.filter((loss) => NEWTON_LOSSES.includes(loss));
  return suited.length ? suited : NEWTON_LOSSES.slice(0, 1);
}

/** The rate that was chosen for this step, or null. @param {State} state @param {number} step */
export const chosenRateAt = (state, step) =>
  state.rateChanges.findLast(([from]) => from <= step)?.[1] ?? state.rate;

/** @param {State} state @param {any} sample the reply of /points */
function startOf(state, sample) {
  const { start } = settingsOf(state);
  if (start === "random" && !state.ownStart) return { start_deviation: RANDOM_DEVIATION };
  const wrong = isDrawable(state) ? WRONG_IN_PLANE : sample.wrong_start;
  const chosen = state.ownStart ?? (start === "wrong" ? wrong : { weights: [], bias: 0 });
  const weights = sample.features.map((_, index) => chosen.weights[index] ?? 0);
  return { start: { weights, bias: chosen.bias } };
}

/** All that the engine's default rate and length depend on. @param {State} state */
const methodOf = (state) => ({
  ...problemOf(state),
  optimizer: state.optimizer,
  ...(state.optimizer !== "newton" && { batch_size: settingsOf(state).batch || null }),
});

/** A request for the engine's rate and length, or null if neither is needed. @param {State} state */
export function enquiryOf(state) {
  const { rate, epochs } = settingsOf(state);
  const isSettled = epochs && rate && state.optimizer !== "newton";
  return isSettled ? null : { ...methodOf(state), steps: 0 };
}

/**
 * @param {State} state @param {any} sample the reply of /points
 * @param {any} advice the reply to `enquiryOf`
 * @returns {{training: any, rate: number | null, totalSteps: number}} `training` is everything
 *   for /train but the loss and the rate
 */
export function planOf(state, sample, advice) {
  const method = methodOf(state);
  const settings = settingsOf(state);
  const isNewton = state.optimizer === "newton";
  const batches = Math.ceil(sample.train_rows / (method.batch_size ?? sample.train_rows));
  const wanted = settings.epochs ?? advice.total_steps / batches;
  // Newton's method gains nothing from more steps than the engine would give it.
  const epochs = isNewton ? Math.min(wanted, advice.total_steps) : wanted;
  return {
    training: { ...method, ...startOf(state, sample), epochs },
    rate: isNewton ? null : (settings.rate ?? advice.learning_rate),
    totalSteps: epochs * batches,
  };
}

/** @param {Parameters} parameters @param {number[]} inputs */
export const logitOf = ({ weights, bias }, inputs) =>
  weights.reduce((sum, weight, index) => sum + weight * inputs[index], bias);
