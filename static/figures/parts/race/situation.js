// Which story is true at a step of a race. It rests on the conditions that the engine reports.

import { beatsGuess, CLEAR_LEAD, leaderOf } from "./leader.js";

/** @typedef {import("./race.js").Frame} Frame */

/**
 * @typedef {object} Scene
 * @property {import("./leader.js").Run[]} runs
 * @property {number} guess the accuracy of always answering with the commonest class
 * @property {number} rateSince the step at which the present rate was chosen
 * @property {boolean} hasEveryStep false if a long run records only every nth
 * @property {string[]} compared the loss that keeps pulling, and the one that can stall
 * @property {boolean} isAdaptive a small gradient does not hold the optimiser back
 * @property {{separates: boolean, accuracy: number} | null} bestFit
 */

/**
 * @typedef {{kind: "wrong_start" | "start" | "inseparable" | "stuck" | "standings"}
 *   | {kind: "overshooting" | "shorter_steps" | "better_fit" | "better_path"}
 *   | {kind: "caught_up", first: number, second: number}} Situation
 */

// A smaller lead in accuracy than this counts as a tie.
const PLAIN_LEAD = 0.1;
const GOOD_ACCURACY = 0.9;
// Above this, how the racers compare says more than that a few points must stay wrong.
export const POOR_FIT = 0.8;
// A run that overshoots does not do so at every step, and the sentence must not flicker.
const RECENT_FRAMES = 20;

/** @param {Frame[]} frames */
const latest = (frames) => frames[frames.length - 1];

/** @param {Scene} scene @returns {Situation} */
export function situationOf(scene) {
  const { runs, guess, rateSince, hasEveryStep, compared, isAdaptive, bestFit } = scene;
  // The frame at a change of rate was judged with the rate before.
  const overshoots = (/** @type {Frame[]} */ frames) =>
    frames
      .slice(-RECENT_FRAMES)
      .some(
        ({ condition, step }) =>
          condition === "overshooting" && (step > rateSince || rateSince === 0),
      );
  const [entropy, mse] = compared.map((name) => runs.find(({ loss }) => loss === name)?.frames);
  const { losses: leaders } = leaderOf(runs, guess);
  if (entropy && mse && leaders.includes(compared[1]) && !leaders.includes(compared[0])) {
    if (overshoots(entropy)) return { kind: overshoots(mse) ? "overshooting" : "shorter_steps" };
    const isOutOfReach = bestFit && latest(mse).train_accuracy - bestFit.accuracy >= CLEAR_LEAD;
    return { kind: isOutOfReach ? "better_fit" : "better_path" };
  }
  if (runs.some(({ frames }) => overshoots(frames))) return { kind: "overshooting" };

  const isStalled = mse && latest(mse).condition === "stalled" && !isAdaptive;
  if (runs.every(({ frames }) => frames.length === 1))
    return { kind: entropy && isStalled ? "wrong_start" : "start" };
  if (bestFit && !bestFit.separates && bestFit.accuracy <= POOR_FIT && !isStalled)
    return { kind: "inseparable" };
  if (!mse) return { kind: "standings" };

  const accuracy = latest(mse).train_accuracy;
  const isStuck = isStalled && accuracy - mse[0].train_accuracy < PLAIN_LEAD;
  if (!entropy) return { kind: isStuck ? "stuck" : "standings" };
  const isBehind = latest(entropy).train_accuracy - accuracy >= PLAIN_LEAD;
  if (isStuck && isBehind) return { kind: "stuck" };

  const [first, second] = [entropy, mse].map(
    (frames) => frames.find((frame) => frame.train_accuracy >= GOOD_ACCURACY)?.step,
  );
  const wasSlower = first && second && second > 2 * first;
  const areBothThere = Math.min(accuracy, latest(entropy).train_accuracy) >= GOOD_ACCURACY;
  if (wasSlower && hasEveryStep && areBothThere && beatsGuess(GOOD_ACCURACY, guess))
    return { kind: "caught_up", first, second };
  return { kind: "standings" };
}

/**
 * For a rule that learns only from its mistakes.
 * @param {Frame[]} frames @param {Scene["bestFit"]} bestFit
 * @returns {{kind: "stopped", since: number} | {kind: "restless"} | null}
 */
export function ruleSituationOf(frames, bestFit) {
  const now = latest(frames);
  const last = String([now.weights, now.bias]);
  // Momentum or a penalty moves the weights on even when no row is wrong.
  const isAsNow = (/** @type {Frame} */ { weights, bias }) => String([weights, bias]) === last;
  const since = frames[frames.findLastIndex((frame) => !isAsNow(frame)) + 1].step;
  if (now.train_accuracy === 1) return since < now.step ? { kind: "stopped", since } : null;
  // The wrong rows' pulls can cancel, and then it stands still.
  const isMoving = frames.length > 1 && since === now.step;
  return isMoving && bestFit && !bestFit.separates ? { kind: "restless" } : null;
}
