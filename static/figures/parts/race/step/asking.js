// The engine's account of the update that follows the playhead, for each racing loss.

import { remembering } from "../../../../shared/net/api.js";
import { LOSSES } from "../../../../shared/ui/losses.js";

const LISTED_ROWS = 4;
const DRAWN_ROWS = 1000;

/** @typedef {import("../race.js").Race} Race */
/** @typedef {import("../../../../shared/net/api.js").ReplyOf<"train/explain">} Explained */
/**
 * @typedef {object} Account
 * @property {Race} race
 * @property {number} step
 * @property {{loss: string, update?: Explained, ending?: string}[]} racers each with its reply of
 *   /train/explain, or with the reason why it has stopped
 * @property {Explained | null} lead the racer whose pulls are drawn
 * @property {number[]} listed the rows that every racer lists, in order
 */

/** Each link of the chain remembers its last reply, so only what has changed is asked again. */
export const newMemory = () => ({
  resumeOf: Object.fromEntries(LOSSES.map((loss) => [loss, remembering("train")])),
  updateOf: Object.fromEntries(LOSSES.map((loss) => [loss, remembering("train/explain")])),
  survey: remembering("train/explain"),
});
/** @typedef {ReturnType<typeof newMemory>} Memory */

/**
 * Only the end of a piece has the optimiser's state, so the steps since then are taken again.
 * Pieces end where the rate changes.
 * @param {Memory} memory @param {Race} race @param {string} loss @param {number} step
 */
async function requestAt({ resumeOf }, race, loss, step) {
  let state = race.shown(loss).pieces.findLast((piece) => piece.state.step <= step)?.state;
  const from = state?.step ?? 0;
  if (from < step) {
    const gap = { steps: step - from, record_every: step };
    ({ state } = await resumeOf[loss]({ ...race.request(loss, from), ...gap, state }));
  }
  return { ...race.request(loss, step), state };
}

/**
 * @param {Memory} memory @param {Race} race @param {number} step @param {string} focus a loss
 * @param {number} chosen a row to list besides the strongest @returns {Promise<Account>}
 */
export async function accountOf(memory, race, step, focus, chosen) {
  const runs = await Promise.all(
    race.tracks.map(async (track) => {
      const { loss } = track;
      const ending = track.endingBy(step);
      if (ending && ending.status !== "finished") return { loss, ending: ending.message };
      return { loss, request: await requestAt(memory, race, loss, step) };
    }),
  );
  const going = runs.filter((run) => run.request);
  const leader = going.find((run) => run.loss === focus) ?? going[0];
  const lead = leader?.request
    ? await memory.survey({ ...leader.request, most_rows: DRAWN_ROWS })
    : null;
  const strongest = lead?.rows.slice(0, LISTED_ROWS).map(({ row }) => row) ?? [];
  const listed = [...new Set([...strongest, chosen])];
  const racers = await Promise.all(
    runs.map(async ({ loss, ending, request }) => ({
      loss,
      ending,
      update:
        request && (await memory.updateOf[loss]({ ...request, most_rows: 0, show_rows: listed })),
    })),
  );
  return { race, step, racers, lead, listed };
}
