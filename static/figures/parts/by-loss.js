/**
 * One loss's part of a reply that has a field for each loss.
 * @template {{mse?: unknown}} Reply @param {Reply} reply @param {string} loss one that the engine compares
 * @returns {NonNullable<Reply["mse"]>}
 */
export const partOf = (reply, loss) =>
  /** @type {NonNullable<Reply["mse"]>} */ (reply[/** @type {"mse"} */ (loss)]);
