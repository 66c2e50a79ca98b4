// Other ways to lay out the pasted numbers, for when their printout does not say what was meant.

/** @typedef {{logits: any[], labels: any[]}} Batch each a list of numbers, or of rows */

/** @param {any[]} numbers */
const hasRows = (numbers) => Array.isArray(numbers[0]);

/** @param {any[]} numbers @returns {number[]} */
export const shapeOf = (numbers) =>
  hasRows(numbers) ? [numbers.length, numbers[0].length] : [numbers.length];

/** @param {number[][]} rows */
const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));

/** @type {Record<string, (batch: Batch) => Batch>} */
const LAYOUTS = {
  flat: ({ logits, labels }) => ({ logits: logits.flat(), labels: labels.flat() }),
  rows({ logits, labels }) {
    const numbers = logits.flat();
    const width = numbers.length / labels.length;
    if (!Number.isInteger(width) || width === 1) return { logits, labels };
    const rows = labels.map((_, row) => numbers.slice(row * width, (row + 1) * width));
    return { logits: rows, labels };
  },
  transposed({ logits, labels }) {
    if (!hasRows(logits)) return { logits, labels };
    const areAlike = shapeOf(logits).join() === shapeOf(labels).join();
    return { logits: transposed(logits), labels: areAlike ? transposed(labels) : labels };
  },
};

/** A layout that does not fit the numbers leaves them as they are.
 * @param {Batch} batch @param {string} layout empty for the shape that was read @returns {Batch} */
export const laidOut = ({ logits, labels }, layout) =>
  layout ? LAYOUTS[layout]({ logits, labels }) : { logits, labels };
