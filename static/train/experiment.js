// From the page's state to the API's requests.

import { LOSSES } from "../shared/losses.js";

/** @typedef {import("../shared/store.js").State} State */
/** @typedef {{weights: number[], bias: number}} Parameters */

export const GENERATED = ["blobs", "overlap", "imbalanced", "outliers", "xor", "circle", "moons"];
// Every start in the plane is the same, so that editing a point does not move it.
const WRONG_IN_PLANE = { weights: [-2.5, -1.5], bias: 0.5 };
const RANDOM_DEVIATION = 0.003;
const MOST_NEWTON_STEPS = 100;

/** Drawn or generated: its points can be edited, and are never standardised. @param {State} state */
export const isDrawable = (state) => state.points !== null || GENERATED.includes(state.data);

/** @param {State} state */
export const hasTwoCoordinates = (state) => isDrawable(state) && state.points?.[0].length !== 3;

/** The pairs of coordinates whose products are features. @param {State} state @returns {number[][]} */
export const productsOf = (state) =>
  hasTwoCoordinates(state) ? state.terms.map((term) => [term[0] - 1, term[1] - 1]) : [];

/** @param {State} state @returns {import("../shared/losses.js").LossName[]} */
export function lossesOf(state) {
  if (state.optimizer === "newton") return ["cross_entropy"];
  return state.losses === "both" ? LOSSES : [state.losses];
}

/** @param {State} state @param {number} step */
export const rateAt = (state, step) =>
  state.rateChanges.findLast(([from]) => from <= step)?.[1] ?? state.rate;

/** The data and the options that shape the objective. @param {State} state */
export function problemOf(state) {
  const options = {
    seed: state.seed,
    standardize: state.standardize && !isDrawable(state),
    l2: state.l2,
    class_weight: state.balance ? "balanced" : null,
  };
  const products = productsOf(state);
  if (state.points) {
    const x = state.points.map((point) => point.slice(2));
    const y = state.points.map(([label]) => label);
    const testRows = state.points.flatMap(([, isTest], index) => (isTest ? [index] : []));
    return { dataset: { x, y, test_rows: testRows, products }, ...options };
  }
  const { size, noise, seed } = state;
  const dataset = { id: state.data, ...(isDrawable(state) && { size, noise, seed, products }) };
  return { dataset, test_fraction: state.test, ...options };
}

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
