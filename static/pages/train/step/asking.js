// The engine's account of the update that follows the playhead, for each racing loss.

import { remembering } from "../../../shared/net/api.js";
import { LOSSES } from "../../../shared/ui/losses.js";

const LISTED_ROWS = 4;
const DRAWN_ROWS = 1000;

/** @typedef {import("../race.js").Race} Race */
/** @typedef {import("../layer.js").Neuron} Parameters */
/**
 * @typedef {{row: number, inputs: number[], label: number, logit: number, output: number,
 *   miss: number, slope: number, error: number, class_weight: number, term: Parameters,
 *   pull: number, layer?: {logits: number[], outputs: number[], misses: number[]}}} Row
 */
/**
 * @typedef {object} Account
 * @property {Race} race
 * @property {number} step
 * @property {{loss: string, update?: any, ending?: string}[]} racers each with its reply of
 *   /train/explain, or with the reason why it has stopped
 * @property {{loss: string, rows: Row[]} | null} lead the racer whose pulls are drawn
 * @property {number[]} listed the rows that every racer lists, in order
 */

const resumeOf = Object.fromEntries(LOSSES.map((loss) => [loss, remembering("train")]));
const updateOf = Object.fromEntries(LOSSES.map((loss) => [loss, remembering("train/explain")]));
const survey = remembering("train/explain");

/**
 * Only the end of a piece has the optimiser's state, so the steps since then are taken again.
 * Pieces end where the rate changes.
 * @param {Race} race @param {string} loss @param {number} step
 */
async function requestAt(race, loss, step) {
  let state = race.track(loss).pieces.findLast((piece) => piece.state.step <= step)?.state;
  const from = state?.step ?? 0;
  const run = { ...race.training, loss };
  if (from < step) {
    const gap = { steps: step - from, record_every: step, learning_rate: race.rateAt(from) };
    ({ state } = await resumeOf[loss]({ ...run, ...gap, state }));
  }
  return { ...run, state, learning_rate: race.rateAt(step) };
}

/**
 * @param {Race} race @param {number} step @param {string} focus a loss
 * @param {number} chosen a row to list besides the strongest @returns {Promise<Account>}
 */
export async function accountOf(race, step, focus, chosen) {
  const runs = await Promise.all(
    race.tracks.map(async (track) => {
      const { loss } = track;
      const ending = track.endingBy(step);
      if (ending && ending.status !== "finished") return { loss, ending: ending.message };
      return { loss, request: await requestAt(race, loss, step) };
    }),
  );
  const going = runs.filter((run) => run.request);
  const leader = going.find((run) => run.loss === focus) ?? going[0];
  const lead = leader ? await survey({ ...leader.request, most_rows: DRAWN_ROWS }) : null;
  const strongest = lead?.rows.slice(0, LISTED_ROWS).map((/** @type {Row} */ { row }) => row) ?? [];
  const listed = [...new Set([...strongest, chosen])];
  const racers = await Promise.all(
    runs.map(async ({ loss, ending, request }) => ({
      loss,
      ending,
      update: request && (await updateOf[loss]({ ...request, most_rows: 0, show_rows: listed })),
    })),
  );
  return /** @type {Account} */ ({ race, step, racers, lead, listed });
}
