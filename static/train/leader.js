// Who is winning a race, judged by the share of the training points that each gets right.

// A smaller lead than this is a matter of a few points.
const CLEAR_LEAD = 0.05;
const CLEARLY_SOONER = 2;

/**
 * @param {{loss: string, frames: {step: number, train_accuracy: number}[]}[]} runs each up to the step on show
 * @returns {{loss: string, by: "accuracy" | "speed"} | null} null if none is clearly ahead
 */
export function leaderOf(runs) {
  const shares = runs.map(({ frames }) => frames[frames.length - 1].train_accuracy);
  const nearBest = Math.max(...shares) - CLEAR_LEAD;
  const [first, second] = runs
    .filter((_, at) => shares[at] > nearBest)
    .map(({ loss, frames }) => ({
      loss,
      step: frames.find((frame) => frame.train_accuracy > nearBest)?.step ?? 0,
    }))
    .sort((a, b) => a.step - b.step);
  if (!second) return { loss: first.loss, by: "accuracy" };
  const wasSooner = first.step > 0 && second.step > CLEARLY_SOONER * first.step;
  return wasSooner ? { loss: first.loss, by: "speed" } : null;
}
