// The server's losses, and how each is named and drawn on every page.

import { SETTINGS } from "../state/settings.js";

/** @typedef {string} LossName the API's name for a loss, which is also that of its colour token */

const { losses } = SETTINGS;
// Losses differ in line style as well as colour. Dotted lines are kept for the test rows.
const DASHES = /** @type {const} */ (["solid", "dash", "dashdot", "longdash", "longdashdot"]);

/** The name of the loss that the user types, whose text is the state's `formula`. */
export const TYPED = "formula";
export const LOSSES = losses.map(({ name }) => name);
/** Those that race by default, and that the Loss page opens with. */
export const COMPARED_LOSSES = losses.filter((loss) => loss.isCompared).map(({ name }) => name);
/** Those with a hard threshold in place of the sigmoid, which learn only from wrong rows. */
export const MISTAKE_DRIVEN = losses.filter((loss) => loss.isMistakeDriven).map(({ name }) => name);

export const LOSS_NAMES = Object.fromEntries(losses.map(({ name, title }) => [name, title]));

/** A loss as a request names it. @param {LossName} loss @param {{formula: string}} state */
export const lossChoice = (loss, { formula }) =>
  /** @type {import("../net/api.js").BodyOf<"loss/minimiser">["loss"]} */ (
    loss === TYPED ? { formula } : loss
  );

/** @param {LossName} loss @returns {import("../chart/pen.js").LineStyle} */
export const lossLine = (loss) => ({
  color: loss,
  dash: DASHES[LOSSES.indexOf(loss) % DASHES.length],
});
