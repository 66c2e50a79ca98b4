// Who is winning a race, judged by the share of the training points that each gets right.

// A smaller lead than this is a matter of a few points.
const CLEAR_LEAD = 0.05;
const CLEARLY_SOONER = 2;

/**
 * @param {{loss: string, hasDiverged?: boolean, frames: {step: number, train_accuracy: number}[]}[]} runs each up to the step on show
 * @returns {{losses: string[], by: "accuracy" | "speed"} | null} null if all are level
 */
export function leaderOf(runs) {
  // Weights that ran away flip sides at every step, so their last accuracy is luck.
  const shares = runs.map(({ frames, hasDiverged }) =>
    hasDiverged ? -1 : frames[frames.length - 1].train_accuracy,
  );
  const nearBest = Math.max(...shares) - CLEAR_LEAD;
  const best = runs
    .filter((_, at) => shares[at] > nearBest)
    .map(({ loss, frames }) => ({
      loss,
      step: frames.find((frame) => frame.train_accuracy > nearBest)?.step ?? 0,
    }))
    .sort((a, b) => a.step - b.step);
  const soonest = best[0].step;
  const leaders = best.filter(({ step }) => soonest === 0 || step <= CLEARLY_SOONER * soonest);
  if (leaders.length === runs.length) return null;
  const losses = runs
    .map(({ loss }) => loss)
    .filter((loss) => leaders.some((leader) => leader.loss === loss));
  return { losses, by: leaders.length < best.length ? "speed" : "accuracy" };
}
