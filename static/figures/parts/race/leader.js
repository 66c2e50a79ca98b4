// Who is winning a race, judged by the share of the training points that each gets right.

/** @typedef {{loss: string, hasDiverged?: boolean, frames: import("./race.js").Frame[]}} Run up to the step on show */

// A smaller lead than this is a matter of a few points.
export const CLEAR_LEAD = 0.05;
const CLEARLY_SOONER = 2;
// Of a guess's mistakes. Some line mends fewer than this by chance.
const MIN_MENDED = 0.25;

/** The accuracy of always answering with the commonest class. @param {import("./race.js").Sample} sample */
export function guessOf({ y, is_test: isTest, classes }) {
  const labels = y.filter((_, row) => !isTest[row]);
  const counts = classes.map((_, index) => labels.filter((label) => label === index).length);
  const share = Math.max(...counts) / labels.length;
  // If all rows have one label, that label is the very thing to learn.
  return share === 1 ? 1 / classes.length : share;
}

/** @param {number} accuracy @param {number} guess */
export const beatsGuess = (accuracy, guess) => accuracy >= guess + MIN_MENDED * (1 - guess);

/** Weights that ran away flip sides at every step, so their last accuracy is luck. @param {Run} run */
const shareOf = ({ frames, hasDiverged }) =>
  hasDiverged ? -1 : frames[frames.length - 1].train_accuracy;

/**
 * @param {Run[]} runs @param {number} guess
 * @returns {{losses: string[], by: "accuracy" | "speed" | "level" | "unlearnt"}} the last two name no loss
 */
export function leaderOf(runs, guess) {
  const top = Math.max(...runs.map(shareOf));
  if (!beatsGuess(top, guess)) return { losses: [], by: "unlearnt" };
  const isThere = (/** @type {number} */ share) => share > top - CLEAR_LEAD;
  const best = runs
    .filter((run) => isThere(shareOf(run)))
    .map((run) => {
      const { frames } = run;
      const there = frames.map((frame) => isThere(frame.train_accuracy));
      // To pass through a good score is not to have arrived.
      const [first, arrival] = [there.indexOf(true), there.lastIndexOf(false) + 1];
      return { ...run, first: frames[first].step, arrival: frames[arrival].step };
    });
  const deadline = CLEARLY_SOONER * Math.min(...best.map(({ arrival }) => arrival));
  const quick = best.filter(({ first }) => first <= deadline);
  const leaders = quick.every(({ arrival }) => arrival <= deadline) ? quick : best;
  if (leaders.length === runs.length || leaders.some((run) => !beatsGuess(shareOf(run), guess)))
    return { losses: [], by: "level" };
  const losses = leaders.map(({ loss }) => loss);
  return { losses, by: leaders.length < best.length ? "speed" : "accuracy" };
}
