/**
 * One loss's part of a reply that has a field for each loss.
 * @template {{mse?: unknown}} Reply @param {Reply} reply @param {string} loss one that was asked for
 * @returns {NonNullable<Reply["mse"]>}
 */
export const partOf = (reply, loss) =>
  /** @type {NonNullable<Reply["mse"]>} */ (reply[/** @type {"mse"} */ (loss)]);
