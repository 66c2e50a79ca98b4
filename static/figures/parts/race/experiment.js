// From the page's state to the API's requests.

import { isDrawable, problemOf } from "../../../shared/state/dataset.js";
import { t } from "../../../shared/ui/i18n.js";
import { TYPED } from "../../../shared/ui/losses.js";
import { rounded } from "../../../shared/ui/numbers.js";
import { fitted, hasManyClasses, layerOf } from "./layer.js";
import { optimizerOf, RACES, settingsOf } from "./state.js";

/** @import { BodyOf } from "../../../shared/net/api.js" */
/** @import { Sample, Trained } from "./race.js" */

/** @typedef {import("../../../shared/state/store.js").State} State */

// Drawn and generated data share one wrong start, so that editing a point does not move it.
const WRONG_IN_PLANE = { weights: [-2.5, -1.5], bias: 0.5 };
const WRONG_LENGTH = 1.8;
const RANDOM_DEVIATION = 0.003;

/** Generated clouds stand in a ring, and each class starts by claiming one across it. @param {Sample} sample */
function wrongInPlane(sample) {
  if (!hasManyClasses(sample)) return WRONG_IN_PLANE;
  const neurons = sample.classes.map((_, index, { length }) => {
    const angle = Math.PI * (0.5 + (2 * (index + Math.floor(length / 2))) / length);
    const weights = [Math.cos(angle), Math.sin(angle)].map((part) => rounded(WRONG_LENGTH * part));
    return { weights, bias: 0 };
  });
  return layerOf(neurons);
}

/** Why the typed loss cannot race, or "" if it can. @param {State} state @param {Sample} [sample] */
export function whyNotTyped(state, sample) {
  const { suits, title } = optimizerOf(state);
  if (!suits.includes(TYPED))
    return t("{name} cannot train your loss. Choose another optimiser.", { name: title });
  if (sample && hasManyClasses(sample))
    return t("Your loss is for yes and no, so it cannot train more than two classes.");
  return state.formula ? "" : t("Type a loss, and it joins the race.");
}

/** The chosen losses that can run. @param {State} state @param {Sample} [sample] */
export function lossesOf(state, sample) {
  const { suits } = optimizerOf(state);
  const suited = RACES[state.losses].filter((loss) =>
    loss === TYPED ? !whyNotTyped(state, sample) : suits.includes(loss),
  );
  return suited.length ? suited : suits.slice(0, 1);
}

/** The rate that was chosen for this step, or null. @param {State} state @param {number} step */
export const chosenRateAt = (state, step) =>
  state.rateChanges.findLast((/** @type {number[]} */ [from]) => from <= step)?.[1] ?? state.rate;

/** @param {State} state @param {Sample} sample */
function startOf(state, sample) {
  const { start } = settingsOf(state);
  if (start === "random" && !state.ownStart) return { start_deviation: RANDOM_DEVIATION };
  const wrong = isDrawable(state) ? wrongInPlane(sample) : sample.wrong_start;
  const chosen = state.ownStart ?? (start === "wrong" ? wrong : { weights: [], bias: 0 });
  return { start: fitted(chosen, sample) };
}

/** The data and all that shapes the objective. @param {State} state @param {Sample} sample */
export const objectiveOf = (state, sample) => ({
  ...problemOf(state),
  ...(optimizerOf(state).hasRate && state.l1 > 0 && { l1: state.l1 }),
  ...(hasManyClasses(sample) && state.smoothing > 0 && { label_smoothing: state.smoothing }),
});

/** All that the engine's default rate and length depend on. @param {State} state */
const methodOf = (state) => ({
  ...problemOf(state),
  optimizer: state.optimizer,
  ...(state.optimizer === "momentum" && { momentum: state.momentum }),
  ...(optimizerOf(state).hasRate && { batch_size: settingsOf(state).batch || null }),
});

/** A request for the engine's rate and length, or null if neither is needed. @param {State} state @param {Sample} sample */
export function enquiryOf(state, sample) {
  const { rate, epochs } = settingsOf(state);
  const isSettled = epochs && rate && optimizerOf(state).hasRate;
  if (isSettled) return null;
  // A sharply curved loss needs a lower rate, which all the racers then share.
  const isTyped = lossesOf(state, sample).includes(TYPED);
  return { ...methodOf(state), ...(isTyped && { loss: { formula: state.formula } }), steps: 0 };
}

/**
 * @param {State} state @param {Sample} sample
 * @param {Trained | null} advice the reply to `enquiryOf`
 * @returns {{training: BodyOf<"train"> & {epochs: number}, rate: number | null, totalSteps: number}} `training` is everything
 *   for /train but the loss and the rate
 */
export function planOf(state, sample, advice) {
  const method = methodOf(state);
  const settings = settingsOf(state);
  const { hasRate } = optimizerOf(state);
  const advisedSteps = advice?.total_steps ?? Infinity;
  const batches = Math.ceil(sample.train_rows / (method.batch_size ?? sample.train_rows));
  const wanted = settings.epochs ?? advisedSteps / batches;
  // An optimiser that finds its own step gains nothing from more steps than the engine would give it.
  const epochs = hasRate ? wanted : Math.min(wanted, advisedSteps);
  return {
    training: { ...objectiveOf(state, sample), ...method, ...startOf(state, sample), epochs },
    rate: hasRate ? (settings.rate ?? advice?.learning_rate ?? null) : null,
    totalSteps: epochs * batches,
  };
}
